//! A number of generations, as people write it.

use std::fmt;
use std::str::FromStr;

use crate::symbols::{DIGITS, begins_with_any, cut_at_any, without};

/// `1000000`, `1_000_000`, `1e6` or `2.5e6`. One that is too large for the type reads as its most.
#[derive(Clone, Copy)]
pub struct Steps(pub u64);

impl FromStr for Steps {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a whole number such as 1000, 1_000_000 or 1e9";
        let text = text.strip_prefix('+').unwrap_or(text);
        let (number, exponent) = cut_at_any(text, "eE").unwrap_or((text, "0"));
        let (whole, fraction) = cut_at_any(number, ".").unwrap_or((number, ""));
        if !begins_with_any(whole, DIGITS) {
            return Err(EXPECTED);
        }
        let power: u32 = exponent.parse().or(Err(EXPECTED))?;
        // `1.000` is a thousand in many countries, so a point needs an exponent.
        let shift = power.checked_sub(fraction.len() as u32).ok_or(EXPECTED)?;
        let mut steps = 0u64;
        for symbol in format!("{}{fraction}", without(whole, "_")).bytes() {
            let digit = char::from(symbol).to_digit(10).ok_or(EXPECTED)?;
            steps = steps.saturating_mul(10).saturating_add(digit.into());
        }
        Ok(Self(steps.saturating_mul(10u64.saturating_pow(shift))))
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
