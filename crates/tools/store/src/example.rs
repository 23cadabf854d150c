//! An input together with the answers that it should give, as it is stored or was guessed from the page.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::toml::{Format, Record};
use crate::{Answers, Case, Options};

/// Where the text of an input comes from.
#[derive(Clone, PartialEq)]
pub enum Source {
    File(PathBuf),
    StandardInput,
    Text { name: String, text: String },
}

/// One case of a stored input, or a guess at one.
#[derive(Clone)]
pub struct Example {
    pub source: Source,
    pub options: Options,
    /// A guessed example may have several for a part, the likeliest first.
    pub expected: Vec<Expected>,
}

#[derive(Clone)]
pub struct Expected {
    pub part: usize,
    pub answer: String,
    /// The mark of a guess: the number by which the user keeps or drops it.
    pub guess: Option<usize>,
}

impl Example {
    /// The cases that are stored beside `input`, or else one without answers.
    pub fn stored(input: &Path) -> Result<Vec<Self>> {
        let mut cases: Vec<Case> = Answers::beside(input)?.cases().cloned().collect();
        cases.resize(cases.len().max(1), Case::default());
        let expected = |(part, answer)| Expected { part, answer, guess: None };
        let example = |case: Case| Self {
            source: Source::File(input.to_owned()),
            options: case.options,
            expected: case.answers.into_iter().map(expected).collect(),
        };
        Ok(cases.into_iter().map(example).collect())
    }

    /// One example for each text that is proposed for `part` and is not dropped.
    pub fn guessed(proposals: &[Guess], part: usize) -> Vec<Self> {
        let mut examples: Vec<Self> = Vec::new();
        let numbered = (1..).zip(proposals).filter(|(_, one)| one.part == part && !one.dropped);
        for (number, Guess { input, answer, .. }) in numbered {
            let name = format!("page, guess {number}");
            let known = examples.iter().position(|example| example.source.text() == Some(input));
            let index = known.unwrap_or_else(|| {
                let source = Source::Text { name, text: input.clone() };
                examples.push(Self { source, options: Options::new(), expected: Vec::new() });
                examples.len() - 1
            });
            let expected = Expected { part, answer: answer.clone(), guess: Some(number) };
            examples[index].expected.push(expected);
        }
        examples
    }

    pub fn is_guess(&self) -> bool {
        self.expected.iter().any(|expected| expected.guess.is_some())
    }

    pub fn has_answer(&self, part: usize) -> bool {
        self.expected.iter().any(|expected| expected.part == part)
    }
}

impl Source {
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The text, if it is held in memory.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text { text, .. } = self { Some(text) } else { None }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::StandardInput => f.write_str("standard input"),
            Self::Text { name, .. } => f.write_str(name),
        }
    }
}

/// Whether two texts are one input, however each ends.
pub fn same_input(a: &str, b: &str) -> bool {
    a.trim_end().lines().eq(b.trim_end().lines())
}

/// The examples that were guessed from a puzzle's page. The format is in `docs/files.md`.
///
/// Any other key is an error, since a mistyped one may be a drop that would be forgotten.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guesses {
    #[serde(default)]
    format: Format,
    /// The likeliest come first within each part. A proposal's number is its place, from 1.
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
    /// The user has hidden this proposal. It keeps its place, so that the others keep their numbers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dropped: bool,
}

impl Guess {
    /// Whether both propose the same text for the same part.
    pub fn is_like(&self, other: &Self) -> bool {
        self.part == other.part && self.input == other.input
    }
}
