//! The answers that were sent for one input, with their verdicts. The format is in `docs/files.md`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use toml_edit::{ArrayOfTables, Item, Table, Value};

use crate::Lock;
use crate::toml::{self, Toml};

#[derive(Deserialize)]
pub struct SentAnswers {
    #[serde(default)]
    guess: Vec<SentAnswer>,
}

#[derive(Serialize, Deserialize)]
pub struct SentAnswer {
    pub part: usize,
    pub answer: String,
    pub verdict: SiteVerdict,
    /// The fingerprint of the token for which alone the verdict holds, if the site has hinted that
    /// the account may be the wrong one.
    pub token: Option<String>,
}

/// What the site has said of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SiteVerdict {
    Right,
    Wrong,
    #[serde(rename = "too high")]
    TooHigh,
    #[serde(rename = "too low")]
    TooLow,
}

impl std::fmt::Display for SiteVerdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

impl SentAnswers {
    pub fn read(path: &Path) -> Result<Self> {
        Toml::read(path, |toml| check_layout(&toml).and_then(|()| toml.parse()))
    }

    /// The answer that was right.
    pub fn right(&self, part: usize) -> Option<&str> {
        let is_right =
            |guess: &&SentAnswer| guess.part == part && guess.verdict == SiteVerdict::Right;
        self.guess.iter().rfind(is_right).map(|guess| &*guess.answer)
    }

    /// The guess that shows `answer` to be wrong, for the token with this fingerprint.
    pub fn against(&self, part: usize, answer: &str, token: Option<&str>) -> Option<&SentAnswer> {
        let holds = |guess: &&SentAnswer| guess.token.is_none() || guess.token.as_deref() == token;
        let mut guesses = self.guess.iter().filter(|guess| guess.part == part).filter(holds);
        guesses.find(|guess| guess.rules_out(answer)).filter(|_| self.right(part) != Some(answer))
    }
}

/// A guess that is passed over would be sent again, so whatever may be a mistyped one is an error.
/// Other plain keys are the user's notes.
fn check_layout(toml: &Toml) -> Result<()> {
    let root = toml.0.as_table();
    let guesses = root.get("guess").and_then(Item::as_array_of_tables);
    for (key, item) in root.iter().filter(|&(key, _)| key != "guess" || guesses.is_none()) {
        let is_ours = ["guess", "part", "answer", "verdict"].contains(&key);
        let is_note = item.as_value().is_some_and(is_plain) && !is_ours;
        ensure!(is_note, "{}: expected [[guess]], found `{key}`", toml.place(root, key));
    }
    for guess in guesses.into_iter().flatten() {
        for (key, item) in guess {
            let place = toml.place(guess, key);
            let is_part = matches!(item.as_integer(), Some(1 | 2));
            let is_flat = item.as_value().is_some_and(is_plain);
            ensure!(is_flat, "{place}: expected [[guess]], found a table `{key}` in one");
            ensure!(key != "part" || is_part, "{place}: expected part = 1 or 2");
        }
    }
    Ok(())
}

/// Whether `value` is no table, and holds none.
fn is_plain(value: &Value) -> bool {
    !value.is_inline_table() && value.as_array().is_none_or(|list| list.iter().all(is_plain))
}

impl SentAnswer {
    /// Adds the guess to the file, which is read again under a lock so that an edit in between is kept.
    pub fn record(&self, path: &Path) -> Result<()> {
        let _lock = Lock::for_file(path)?;
        let mut document = Toml::read(path, |toml| Ok(toml.0.into_mut()))?;
        let tables = document.entry("guess").or_insert(ArrayOfTables::new().into());
        let tables = tables.as_array_of_tables_mut().context("write each guess as [[guess]]")?;
        tables.push(Table::from_iter(toml_edit::ser::to_document(self)?.into_table()));
        toml::write(path, &mut document)
    }

    fn rules_out(&self, answer: &str) -> bool {
        let numbers = answer.parse::<i128>().ok().zip(self.answer.parse::<i128>().ok());
        match (self.verdict, numbers) {
            (SiteVerdict::Right, _) => false,
            (SiteVerdict::TooHigh, Some((new, old))) => new >= old,
            (SiteVerdict::TooLow, Some((new, old))) => new <= old,
            _ => answer == self.answer,
        }
    }
}
