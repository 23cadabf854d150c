//! A number of generations, as people write it.

use std::fmt;
use std::str::FromStr;

/// `1000000`, `1_000_000`, `1e6` or `2.5e6`. One that is too large for the type reads as its most.
#[derive(Clone, Copy)]
pub struct Steps(pub u64);

impl FromStr for Steps {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a whole number such as 1000, 1_000_000 or 1e9";
        let text = text.strip_prefix('+').unwrap_or(text);
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        // `1.000` is a thousand in many countries, so a point needs an exponent.
        let shift =
            exponent.parse::<u32>().ok().and_then(|power| power.checked_sub(fraction.len() as u32));
        let (Some(shift), true) = (shift, whole.starts_with(|c: char| c.is_ascii_digit())) else {
            return Err(EXPECTED);
        };
        let mut steps = 0u64;
        for digit in whole.chars().filter(|&c| c != '_').chain(fraction.chars()) {
            steps =
                steps.saturating_mul(10).saturating_add(digit.to_digit(10).ok_or(EXPECTED)?.into());
        }
        Ok(Self(steps.saturating_mul(10u64.saturating_pow(shift))))
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
