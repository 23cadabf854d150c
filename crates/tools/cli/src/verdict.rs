//! How a finding compares with the answer that is expected of it, and how that is put to the user.

use cli_base::Verdict;
use console::style;
use puzzle::host::{Finding, Outcome};

use crate::cell;

/// Whether the part's answer is the `expected` one, or a picture of those letters.
pub fn gives(finding: &Finding, expected: &str) -> bool {
    finding.answer().is_some_and(|actual| {
        store::same_answer(expected, actual) || util::letters(actual).as_deref() == Some(expected)
    })
}

/// A part that `was_solved` on a real input is written, so `None` from it is a failure.
pub fn judge(finding: &Finding, expected: Option<&str>, was_solved: bool) -> Verdict {
    match (&finding.outcome, expected) {
        (Outcome::NoAnswer, Some(_)) if was_solved => Verdict::Failed,
        (Outcome::Unsolved | Outcome::NoAnswer, _) => Verdict::Unsolved,
        (Outcome::Answer(_), None) => Verdict::Unchecked,
        (_, Some(expected)) if gives(finding, expected) => Verdict::Passed,
        _ => Verdict::Failed,
    }
}

/// Says that a part does not give its stored answer.
pub fn mismatch(finding: &Finding, stored: &str) -> String {
    let actual = finding.answer().map_or("`None`".to_owned(), cell::brief);
    format!("part {} is stored as {}, and gives {actual}", finding.part, cell::brief(stored))
}

pub fn coloured(verdict: &Verdict) -> String {
    let styled = match verdict {
        Verdict::Passed | Verdict::Agrees => style(verdict).green(),
        Verdict::Failed => style(verdict).red().bold(),
        _ => style(verdict).yellow(),
    };
    styled.to_string()
}
