//! What came of one part, in the words of a table, and how that compares with a stored answer.

use std::fmt;

use anyhow::Error;
use console::style;
use puzzle::host::{Finding, Outcome};

use crate::source::{Source, is_refusal};
use crate::status::Status;
use crate::supervisor::CutShort;

/// An error is its whole message, with the input and the part.
pub enum Attempt {
    Answer(String),
    Unsolved,
    /// The engine declined the job, which another may still do.
    Refused(String),
    TimedOut(String),
    Failed(String),
}

impl Attempt {
    pub fn found(finding: &Finding, source: &Source) -> Self {
        match &finding.outcome {
            Outcome::Failed(error) => Self::failed(error, source, Some(finding)),
            Outcome::Unsolved => Self::Unsolved,
            answer => Self::Answer(answer.text().to_owned()),
        }
    }

    pub fn failed(error: &Error, source: &Source, finding: Option<&Finding>) -> Self {
        let place = source.place(error, finding).map_or(String::new(), |place| place + ": ");
        let message = format!("{place}{error:#}");
        match error {
            _ if is_refusal(error) => Self::Refused(message),
            _ if matches!(error.downcast_ref(), Some(CutShort::TimedOut(_))) => {
                Self::TimedOut(message)
            }
            _ => Self::Failed(message),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Answer(answer) => answer,
            Self::Unsolved => "unsolved",
            Self::Refused(_) | Self::TimedOut(_) | Self::Failed(_) => "failed",
        }
    }

    pub fn answer(&self) -> Option<&str> {
        if let Self::Answer(answer) = self { Some(answer) } else { None }
    }

    pub fn error(&self) -> Option<&str> {
        match self {
            Self::Answer(_) | Self::Unsolved => None,
            Self::Refused(error) | Self::TimedOut(error) | Self::Failed(error) => Some(error),
        }
    }

    /// Whether it is the stored answer, or a picture of those letters.
    pub fn gives(&self, stored: &str) -> bool {
        self.answer().is_some_and(|actual| {
            store::same_answer(stored, actual) || util::letters(actual).as_deref() == Some(stored)
        })
    }

    pub fn verdict(&self, stored: Option<&str>) -> Verdict {
        match (self, stored) {
            (Self::Unsolved, _) => Verdict::Unsolved,
            (Self::Answer(_), None) => Verdict::Unchecked,
            (_, Some(stored)) if self.gives(stored) => Verdict::Passed,
            _ => Verdict::Failed,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    Unsolved,
    /// There is no stored answer to compare with.
    Unchecked,
    /// The engine cannot run the case. It is counted, but gets no row.
    Skipped,
    /// On a block of the puzzle's page, the solver gives a value that the page highlights.
    Agrees,
    /// It does not, and the block may well be no example.
    Differs,
}

const NAMES: [&str; 7] =
    ["passed", "failed", "unsolved", "unchecked", "skipped", "agrees", "differs"];

impl Verdict {
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    pub fn coloured(self) -> String {
        match self {
            Self::Passed | Self::Agrees => style(self.name()).green(),
            Self::Failed => style(self.name()).red().bold(),
            _ => style(self.name()).yellow(),
        }
        .to_string()
    }
}

/// How often each verdict was given. It displays as `3 passed, 0 failed, 1 unsolved`.
#[derive(Default)]
pub struct Totals([usize; NAMES.len()]);

impl Totals {
    pub fn add(&mut self, verdict: Verdict) {
        self.0[verdict as usize] += 1;
    }

    pub fn status(&self) -> Status {
        if self.0[Verdict::Failed as usize] > 0 { Status::Failed } else { Status::Done }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.0[0], self.0[1])?;
        // Proposals are guesses, and count for nothing.
        let mut others = self.0.iter().zip(NAMES).take(Verdict::Agrees as usize).skip(2);
        others.try_for_each(|(&n, name)| if n > 0 { write!(f, ", {n} {name}") } else { Ok(()) })
    }
}
