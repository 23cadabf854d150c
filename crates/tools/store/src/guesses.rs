//! The examples that were guessed from a puzzle's page. The format is in `docs/files.md`.

use serde::{Deserialize, Serialize};

use crate::toml::{Format, Record};

/// All guesses of one puzzle. In the file, each is a `[[proposal]]`.
///
/// Any other key is an error, since a mistyped one may be a drop that would be forgotten.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guesses {
    #[serde(default)]
    format: Format,
    /// The likeliest come first within each part. A guess's number is its place, from 1.
    #[serde(default, rename = "proposal")]
    pub all: Vec<Guess>,
}

impl Record for Guesses {}

/// A text, and a value that one part may give for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guess {
    pub part: usize,
    pub input: String,
    pub answer: String,
    /// The user has hidden this guess. A hidden guess stays, so that the others keep their numbers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dropped: bool,
}

impl Guess {
    /// Whether both guesses have the same text for the same part.
    pub fn is_like(&self, other: &Self) -> bool {
        self.part == other.part && self.input == other.input
    }
}
