//! What a file says besides its cells, in the parts that several formats share.

use puzzle::{Result, bail};
use util::Point;
use util::parse::quote;

use crate::rule::RuleAndSurface;
use crate::symbols::{
    DIGITS, begins_with_any, has_any, skip_any, skip_space, split_before_any, without,
};

#[derive(Default)]
pub struct Head {
    /// The width and the height that the file states, which the cells need not fill or keep to.
    pub size: (usize, usize),
    /// Where the top-left cell of the file's rows lies.
    pub position: Option<Point>,
    pub rule: Option<RuleAndSurface>,
    /// Whether the rule's name ends in `History`. Such a rule runs like the one without that ending,
    /// and has more states to mark cells for the eye.
    pub has_marks: bool,
    pub generation: Option<u128>,
}

impl Head {
    /// Takes the rule at the start of `text`.
    #[inline(never)]
    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        let text = skip_space(text);
        let plain = without_history(text);
        match RuleAndSurface::at_start_of(plain.as_deref().unwrap_or(text)) {
            Ok(rule) => self.rule = Some(rule),
            Err(why) => bail!(why),
        }
        self.has_marks = plain.is_some();
        Ok(())
    }

    /// Takes what follows `#R` or `#r`: a rule, with or without a space, or the rest of a word.
    pub fn set_rule_unless_remark(&mut self, text: &str) -> Result<()> {
        if text.starts_with("ule") {
            return self.set_rule_if_any(text);
        }
        // No rule of ours begins with a vowel, so this is a word such as `#Remark`.
        if begins_with_any(text, "aeiou") {
            return Ok(());
        }
        self.set_rule(text)
    }

    /// Takes what follows `#R` where that may be any remark: `#Rule: B36/S23` names a rule, and
    /// `#Rule of thumb` does not. A rule that cannot be run is an error and not a remark.
    pub fn set_rule_if_any(&mut self, mut text: &str) -> Result<()> {
        if let Some(rest) = text.strip_prefix("ule")
            && begins_with_any(rest, " :=")
        {
            text = rest;
        }
        let text = skip_any(text, " \t:=");
        let (word, _) = split_before_any(skip_space(text), " \t\u{a0}");
        let looks_like_rule = has_any(word, "/") && has_any(word, DIGITS);
        let result = self.set_rule(text);
        if looks_like_rule { result } else { Ok(()) }
    }

    pub fn set_generation(&mut self, text: &str) -> Result<()> {
        // Any number of steps can be added to this without an overflow.
        const MOST: u128 = 10u128.pow(38);
        let Ok(number @ ..=MOST) = without(text.trim(), ",").parse() else {
            bail!("expected a generation from 0 to 10^38, found {}", quote(text));
        };
        self.generation = Some(number);
        Ok(())
    }

    /// Whether a cell is live, where a file gives the number of its `state`.
    pub fn is_live(&self, state: usize) -> Result<bool> {
        match (state, self.has_marks) {
            (0 | 1, _) | (2..=5, true) => Ok(state % 2 == 1),
            (6, true) => bail!(
                "the boundary state 6 of a History rule is not supported, since it kills its neighbours"
            ),
            (_, true) => bail!("a History rule has the states 0 to 6, found state {state}"),
            _ => bail!("patterns with more than two states are not supported, found state {state}"),
        }
    }
}

/// `text` without the ending `History` of its rule's name, if the name is one of ours with that ending.
fn without_history(text: &str) -> Option<String> {
    let (name, rest) = split_before_any(text, ": \t,;");
    let name = name.to_ascii_lowercase();
    let plain = name.strip_suffix("history")?;
    plain.parse::<RuleAndSurface>().ok()?;
    Some(format!("{plain}{rest}"))
}
