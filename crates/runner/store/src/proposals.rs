//! The examples that were guessed from a puzzle's page. The format is in `docs/files.md`.

use serde::{Deserialize, Serialize};

use crate::toml::{Format, Record};

/// Whether two texts are one input, however each ends.
pub fn same_input(a: &str, b: &str) -> bool {
    a.trim_end().lines().eq(b.trim_end().lines())
}

/// Any other key is an error, since a mistyped one may be a drop that would be forgotten.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proposals {
    #[serde(default)]
    format: Format,
    /// The likeliest come first within each part. A proposal's number is its place, from 1.
    #[serde(default, rename = "proposal")]
    pub all: Vec<Proposal>,
}

impl Record for Proposals {}

/// A text, and a value that one part may give for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proposal {
    pub part: usize,
    pub answer: String,
    pub input: String,
    /// The user has hidden this proposal. It keeps its place, so that the others keep their numbers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dropped: bool,
}

impl Proposal {
    /// Whether both propose the same text for the same part.
    pub fn is_like(&self, other: &Self) -> bool {
        self.part == other.part && self.input == other.input
    }
}
