//! What a check wants of one part on one input.
//!
//! | goal | the part has … | its time | its rows | what fails the check |
//! |---|---|---|---|---|
//! | `Stored` | a stored answer | `--timeout` | one for each engine | any other answer, or an error |
//! | `Guessed` | values that were guessed from the page | a short try | one | nothing |
//! | `Open` | no answer, and nor has any other part | a short try | one | an error; engines that disagree |
//! | `Shown` | no answer for any input of the puzzle | a short try | one | engines that disagree |
//! | `Compared` | no answer for this real input | a short try | none | engines that disagree |
//!
//! A part that has no goal may still run unseen, because a later part may rely on it.

use puzzle::host::Finding;
use store::Expected;

use crate::verdict;

pub enum Goal {
    Stored(String),
    /// The likeliest value comes first.
    Guessed(Vec<Expected>),
    /// Nothing says that the input is meant for another part, so an error is the solver's fault.
    Open,
    /// The input is meant for another part, and this part is run only to show how it stands.
    Shown,
    Compared,
}

impl Goal {
    /// The answers that would meet this goal.
    pub fn answers(&self) -> Vec<&str> {
        match self {
            Self::Stored(answer) => vec![answer],
            Self::Guessed(values) => values.iter().map(|value| &*value.answer).collect(),
            Self::Open | Self::Shown | Self::Compared => Vec::new(),
        }
    }

    pub fn expects_answer(&self) -> bool {
        matches!(self, Self::Stored(_) | Self::Guessed(_))
    }

    pub fn is_met_by(&self, finding: &Finding) -> bool {
        self.answers().iter().any(|answer| verdict::gives(finding, answer))
    }
}
