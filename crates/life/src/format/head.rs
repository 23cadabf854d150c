//! What a file says besides its cells, in the parts that several formats share.

use puzzle::{Context, Result, anyhow, bail};
use util::Point;
use util::parse::quote;

use crate::rule::{Rule, RuleAndSurface, without};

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
    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        let text = text.trim_start();
        let end = text.find([':', ' ', '\t', ',', ';']).unwrap_or(text.len());
        let name = text[..end].to_ascii_lowercase();
        let plain = name.strip_suffix("history").filter(|plain| plain.parse::<Rule>().is_ok());
        let text = plain.map_or(text.to_owned(), |plain| plain.to_owned() + &text[end..]);
        self.rule = Some(RuleAndSurface::at_start_of(&text).map_err(|why| anyhow!(why))?);
        self.has_marks = plain.is_some();
        Ok(())
    }

    /// Takes what follows `#R` or `#r`: a rule, with or without a space, or the rest of a word.
    pub fn set_rule_unless_remark(&mut self, text: &str) -> Result<()> {
        // No rule of ours begins with a vowel, so this is a word such as `#Remark`.
        if !text.starts_with(['a', 'e', 'i', 'o', 'u']) {
            return self.set_rule(text);
        }
        if text.starts_with("ule") { self.set_rule_if_any(text) } else { Ok(()) }
    }

    /// Takes what follows `#R` where that may be any remark: `#Rule: B36/S23` names a rule, and
    /// `#Rule of thumb` does not. A rule that cannot be run is an error and not a remark.
    pub fn set_rule_if_any(&mut self, text: &str) -> Result<()> {
        let after_word = text.strip_prefix("ule").filter(|rest| rest.starts_with([' ', ':', '=']));
        let text = after_word.unwrap_or(text).trim_start_matches([' ', '\t', ':', '=']);
        let word = text.split_whitespace().next().unwrap_or_default();
        let is_rule = word.contains('/') && word.contains(|c: char| c.is_ascii_digit());
        self.set_rule(text).or_else(|error| if is_rule { Err(error) } else { Ok(()) })
    }

    pub fn set_generation(&mut self, text: &str) -> Result<()> {
        // Any number of steps can be added to this without an overflow.
        const MOST: u128 = 10u128.pow(38);
        let number = without(text.trim(), ",").parse().ok().filter(|&number| number <= MOST);
        let expected = || format!("expected a generation from 0 to 10^38, found {}", quote(text));
        self.generation = Some(number.with_context(expected)?);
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
