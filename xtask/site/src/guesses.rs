//! The answers that were sent for one input, with their verdicts. The format is in `docs/site.md`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use store::{Lock, Toml};
use toml_edit::{ArrayOfTables, Item, Table, Value, value};

use crate::reply::Verdict;

pub struct Guesses {
    all: Vec<Guess>,
}

struct Guess {
    part: usize,
    answer: String,
    verdict: Verdict,
}

const FIELDS: [&str; 3] = ["part", "answer", "verdict"];

impl Guesses {
    /// There are none if the file is missing.
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(&Toml::read(path)?).with_context(|| path.display().to_string())
    }

    /// A guess that is passed over would be sent again, so whatever may be one is an error.
    /// Other plain keys are the user's notes.
    fn read(toml: &Toml) -> Result<Self> {
        let mut all = Vec::new();
        for (key, item) in toml.root() {
            let place = toml.place(toml.root(), key);
            ensure!(!FIELDS.contains(&key), "{place}: expected [[guess]] above `{key}`");
            match item.as_array_of_tables() {
                Some(tables) if key == "guess" => {
                    all = tables
                        .iter()
                        .map(|table| Guess::read(toml, table))
                        .collect::<Result<_>>()?;
                }
                _ if key == "guess" => bail!("{place}: write each guess as [[guess]]"),
                _ => ensure!(is_plain(item), "{place}: expected [[guess]], found a table `{key}`"),
            }
        }
        Ok(Self { all })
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

    /// Adds a guess. The file is read again under a lock, so that an edit in between is kept.
    pub fn record(path: &Path, part: usize, answer: &str, verdict: Verdict) -> Result<()> {
        let add = || {
            let _lock = Lock::for_file(path)?;
            let mut document = Toml::read(path)?.into_editable();
            let values = [value(part as i64), value(answer), value(verdict.name())];
            let tables = document.entry("guess").or_insert(ArrayOfTables::new().into());
            let tables =
                tables.as_array_of_tables_mut().context("write each guess as [[guess]]")?;
            tables.push(Table::from_iter(FIELDS.into_iter().zip(values)));
            document.entry("format").or_insert(value(1));
            store::replace(path, document.to_string().as_bytes())
        };
        add().with_context(|| format!("{answer} is {}, but that was not recorded", verdict.name()))
    }
}

/// Whether there is no table in `item`.
fn is_plain(item: &Item) -> bool {
    fn has_table(value: &Value) -> bool {
        value.is_inline_table() || value.as_array().is_some_and(|list| list.iter().any(has_table))
    }
    item.as_value().is_some_and(|value| !has_table(value))
}

impl Guess {
    fn read(toml: &Toml, table: &Table) -> Result<Self> {
        if let Some((key, _)) = table.iter().find(|(_, item)| !is_plain(item)) {
            bail!("{}: expected [[guess]], found a table `{key}` in one", toml.place(table, key));
        }
        let expected = |key, what| format!("{}: expected {key} = {what}", toml.place(table, key));
        let text = |key| table.get(key).and_then(Item::as_str);
        let part =
            table.get("part").and_then(Item::as_integer).filter(|part| matches!(part, 1 | 2));
        let verdict = Verdict::ALL.into_iter().find(|known| Some(known.name()) == text("verdict"));
        Ok(Self {
            part: part.with_context(|| expected("part", "1 or 2"))? as usize,
            answer: text("answer").with_context(|| expected("answer", "a string"))?.to_owned(),
            verdict: verdict.with_context(|| {
                expected("verdict", r#""right", "wrong", "too high" or "too low""#)
            })?,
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
