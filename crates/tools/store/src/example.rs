//! An input together with the answers that it should give, as it is stored or was guessed from the page.

use std::path::Path;

use anyhow::Result;

use crate::{Answers, Case, Guess, Options, Source};

/// One case of a stored input, or one text that was guessed from the page.
#[derive(Clone)]
pub struct Example {
    pub source: Source,
    pub options: Options,
    /// A guessed example may have several answers for a part, the likeliest first.
    pub expected: Vec<Expected>,
}

/// An answer that one part should give.
#[derive(Clone)]
pub struct Expected {
    pub part: usize,
    pub answer: String,
    /// If the answer is a guess, this is the number by which the user keeps or drops it.
    pub guess: Option<usize>,
}

impl Example {
    /// One example for each case that is stored beside `input`, or else one without answers.
    pub fn stored(input: &Path) -> Result<Vec<Self>> {
        let answers = Answers::beside(input)?;
        let mut examples = Vec::from_iter(answers.cases().map(|case| Self::of_case(input, case)));
        if examples.is_empty() {
            examples.push(Self::of_case(input, &Case::default()));
        }
        Ok(examples)
    }

    fn of_case(input: &Path, case: &Case) -> Self {
        let mut expected = Vec::new();
        for (&part, answer) in &case.answers {
            expected.push(Expected { part, answer: answer.clone(), guess: None });
        }
        Self { source: Source::File(input.to_owned()), options: case.options.clone(), expected }
    }

    /// One example for each text that was guessed for `part` and is not dropped. Guesses that share
    /// their text become one example with several answers.
    pub fn guessed(guesses: &[Guess], part: usize) -> Vec<Self> {
        let mut examples: Vec<Self> = Vec::new();
        for (number, guess) in (1..).zip(guesses) {
            if guess.part != part || guess.dropped {
                continue;
            }
            let expected = Expected { part, answer: guess.answer.clone(), guess: Some(number) };
            match examples.iter_mut().find(|known| known.source.text() == Some(&guess.input)) {
                Some(example) => example.expected.push(expected),
                None => {
                    let name = format!("page, guess {number}");
                    examples.push(Self {
                        source: Source::Text { name, text: guess.input.clone() },
                        options: Options::new(),
                        expected: vec![expected],
                    });
                }
            }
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
