//! The answers that were sent for one input, with their verdicts. The format is in `docs/site.md`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use toml_edit::{ArrayOfTables, DocumentMut, Table, value};

use crate::reply::Verdict;

pub struct Guesses {
    path: PathBuf,
    document: DocumentMut,
    all: Vec<Guess>,
}

struct Guess {
    part: usize,
    answer: String,
    verdict: Verdict,
}

impl Guesses {
    pub fn open(path: PathBuf) -> Result<Self> {
        let mut document = store::Toml::read(&path)?.into_editable();
        let read = |(table, number): (&Table, usize)| {
            Guess::read(table).with_context(|| {
                format!("[[guess]] {number}: expected a part, an answer and a verdict")
            })
        };
        let all =
            tables(&mut document).and_then(|tables| tables.iter().zip(1..).map(read).collect());
        Ok(Self { all: all.with_context(|| path.display().to_string())?, path, document })
    }

    /// Whether `answer` is known to be right. It is an error if it is known to be wrong.
    pub fn is_known_right(&self, part: usize, answer: &str) -> Result<bool> {
        let guesses = || self.all.iter().filter(|guess| guess.part == part);
        if guesses().any(|guess| guess.verdict == Verdict::Right && guess.answer == answer) {
            return Ok(true);
        }
        match guesses().find(|guess| guess.rules_out(answer)) {
            Some(guess) => bail!(
                "{answer} was not sent, because {} was {}",
                guess.answer,
                guess.verdict.name()
            ),
            None => Ok(false),
        }
    }

    pub fn record(&mut self, part: usize, answer: &str, verdict: Verdict) -> Result<()> {
        let fields = [
            ("part", value(part as i64)),
            ("answer", value(answer)),
            ("verdict", value(verdict.name())),
        ];
        tables(&mut self.document)?.push(Table::from_iter(fields));
        self.document.entry("format").or_insert(value(1));
        let saved = store::replace(&self.path, self.document.to_string().as_bytes());
        saved.with_context(|| format!("{answer} is {}, but that was not recorded", verdict.name()))
    }
}

fn tables(document: &mut DocumentMut) -> Result<&mut ArrayOfTables> {
    let item = document.entry("guess").or_insert(ArrayOfTables::new().into());
    item.as_array_of_tables_mut().context("write each guess as [[guess]]")
}

impl Guess {
    fn read(table: &Table) -> Option<Self> {
        let name = table.get("verdict")?.as_str()?;
        Some(Self {
            part: table.get("part")?.as_integer()?.try_into().ok()?,
            answer: table.get("answer")?.as_str()?.to_owned(),
            verdict: Verdict::ALL.into_iter().find(|verdict| verdict.name() == name)?,
        })
    }

    fn rules_out(&self, answer: &str) -> bool {
        let numbers = answer.parse::<i128>().ok().zip(self.answer.parse::<i128>().ok());
        match (self.verdict, numbers) {
            (Verdict::Right, _) => answer != self.answer,
            (Verdict::TooHigh, Some((new, old))) => new >= old,
            (Verdict::TooLow, Some((new, old))) => new <= old,
            _ => answer == self.answer,
        }
    }
}
