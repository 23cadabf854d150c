//! An input together with the answers that it should give, as it is stored or was guessed from the page.

use std::path::Path;

use anyhow::Result;

use crate::{Answers, Case, Guess, Options, Source};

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
