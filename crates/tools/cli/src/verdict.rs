//! How a finding compares with a known answer or with another engine's, and how that is put to the user.

use cli_base::Verdict;
use cli_base::difference::Difference;
use console::style;
use puzzle::host::{Finding, Outcome};
use store::same_answer;

use crate::cell;

/// Whether two answers are the same, or one is a picture of the other's letters.
pub fn agree(one: &str, other: &str) -> bool {
    let reads_as = |picture: &str, text: &str| {
        util::letters(picture).is_some_and(|letters| same_answer(&letters, text))
    };
    same_answer(one, other) || reads_as(one, other) || reads_as(other, one)
}

/// Whether the part's answer is the `expected` one.
pub fn gives(finding: &Finding, expected: &str) -> bool {
    finding.answer().is_some_and(|actual| agree(expected, actual))
}

/// Holds a finding to the answer that is expected of it. A part that `was_solved` on a real input
/// is written, so `None` from it is a failure.
pub fn judge(finding: &Finding, expected: &str, was_solved: bool) -> Verdict {
    if gives(finding, expected) {
        return Verdict::Passed;
    }
    match finding.outcome {
        Outcome::Unsolved => Verdict::Unsolved,
        Outcome::NoAnswer if !was_solved => Verdict::Unsolved,
        _ => Verdict::Failed,
    }
}

/// The verdict on a finding of which no answer is expected.
pub fn without_answer(finding: &Finding) -> Verdict {
    match finding.outcome {
        Outcome::Answer(_) | Outcome::Streamed => Verdict::Unchecked,
        Outcome::Unsolved | Outcome::NoAnswer => Verdict::Unsolved,
        Outcome::Failed(_) => Verdict::Failed,
    }
}

/// Says so if a part that has returned does not give its stored answer for a real input.
pub fn mismatch(finding: &Finding, stored: &str) -> Option<String> {
    let opening = format!("part {} is stored as {}", finding.part, cell::brief(stored));
    if finding.outcome == Outcome::NoAnswer {
        return Some(format!("{opening}, and gives `None`"));
    }
    let actual = finding.answer()?;
    if agree(stored, actual) {
        return None;
    }
    Some(format!("{opening}, and gives {}{}", cell::brief(actual), closer_look(stored, actual)))
}

/// Says so if two engines give different answers for one part of the puzzle `id`. An answer that
/// may rely on a failed part is left out of this.
pub fn disagreement(id: &str, one: &Finding, other: &Finding) -> Option<String> {
    let (first, second) = (one.sound_answer()?, other.sound_answer()?);
    if agree(first, second) {
        return None;
    }
    Some(format!(
        "the engines disagree on part {}: {} gives {}, and {} gives {}{}; \
         `cargo xtask compare {id}` finds a small input that shows why",
        one.part,
        one.engine,
        cell::brief(first),
        other.engine,
        cell::brief(second),
        closer_look(first, second),
    ))
}

/// A remark on where two answers differ, unless their brief forms show that plainly.
fn closer_look(expected: &str, actual: &str) -> String {
    if cell::is_plain(expected) && cell::is_plain(actual) {
        return String::new();
    }
    format!(" ({})", Difference::between(expected, actual))
}

pub fn coloured(verdict: Verdict) -> String {
    let styled = match verdict {
        Verdict::Passed | Verdict::Agrees => style(verdict).green(),
        Verdict::Failed => style(verdict).red().bold(),
        _ => style(verdict).yellow(),
    };
    styled.to_string()
}
