//! The answers that were sent for one input, with their verdicts. The format is in `docs/files.md`.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use toml_edit::{ArrayOfTables, Item, Table, Value};

use crate::toml::{self, Toml};
use crate::{Lock, same_answer};

/// The file calls each sent answer a `[[guess]]`.
const ENTRY: &str = "guess";

#[derive(Deserialize)]
pub struct SentAnswers {
    /// The oldest come first.
    #[serde(default, rename = "guess")]
    all: Vec<SentAnswer>,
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

impl fmt::Display for SiteVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl SentAnswers {
    pub fn read(path: &Path) -> Result<Self> {
        Toml::read(path, |toml| {
            check_layout(&toml)?;
            toml.parse()
        })
    }

    /// The answer that the site has called right.
    pub fn right(&self, part: usize) -> Option<&str> {
        let is_right = |sent: &&SentAnswer| sent.part == part && sent.verdict == SiteVerdict::Right;
        let sent = self.all.iter().rfind(is_right)?;
        Some(&sent.answer)
    }

    /// A sent answer whose verdict shows `answer` to be wrong. A few verdicts hold for one session
    /// token only, and they count if `token` is the fingerprint of that one.
    pub fn ruling_out(
        &self,
        part: usize,
        answer: &str,
        token: Option<&str>,
    ) -> Option<&SentAnswer> {
        if self.right(part).is_some_and(|right| same_answer(right, answer)) {
            return None;
        }
        let mut of_part = self.all.iter().filter(|sent| sent.part == part);
        of_part.find(|sent| sent.holds_for(token) && sent.rules_out(answer))
    }
}

impl SentAnswer {
    /// Adds this answer to the file, which is read again under a lock so that an edit in between is kept.
    pub fn record(&self, path: &Path) -> Result<()> {
        let _lock = Lock::for_file(path)?;
        let mut document = Toml::read(path, |toml| Ok(toml.document.into_mut()))?;
        let entries = document.entry(ENTRY).or_insert(ArrayOfTables::new().into());
        let advice = || format!("{}: write each sent answer as [[{ENTRY}]]", path.display());
        let entries = entries.as_array_of_tables_mut().with_context(advice)?;
        let fields = toml_edit::ser::to_document(self)?.into_table();
        entries.push(Table::from_iter(fields));
        toml::write(path, &mut document)
    }

    fn holds_for(&self, token: Option<&str>) -> bool {
        self.token.is_none() || self.token.as_deref() == token
    }

    /// Whether `answer` was rejected here, or lies past the bound that this verdict sets.
    fn rules_out(&self, answer: &str) -> bool {
        match (self.verdict, number(answer), number(&self.answer)) {
            (SiteVerdict::Right, _, _) => false,
            (SiteVerdict::TooHigh, Some(new), Some(sent)) => new >= sent,
            (SiteVerdict::TooLow, Some(new), Some(sent)) => new <= sent,
            _ => same_answer(answer, &self.answer),
        }
    }
}

fn number(answer: &str) -> Option<i128> {
    answer.trim_end().parse().ok()
}

/// Refuses whatever may be a mistyped entry, since an answer that is passed over would be sent again.
/// Other plain keys are the user's notes.
fn check_layout(toml: &Toml) -> Result<()> {
    let root = toml.document.as_table();
    for (key, item) in root {
        if key == ENTRY
            && let Some(entries) = item.as_array_of_tables()
        {
            for entry in entries {
                check_entry(toml, entry)?;
            }
        } else {
            let is_our_key = [ENTRY, "part", "answer", "verdict"].contains(&key);
            let is_note = !is_our_key && is_plain(item);
            ensure!(is_note, "{}: expected [[{ENTRY}]], found `{key}`", toml.place(root, key));
        }
    }
    Ok(())
}

fn check_entry(toml: &Toml, entry: &Table) -> Result<()> {
    for (key, item) in entry {
        let place = toml.place(entry, key);
        ensure!(is_plain(item), "{place}: expected [[{ENTRY}]], found a table `{key}` in one");
        if key == "part" {
            ensure!(matches!(item.as_integer(), Some(1 | 2)), "{place}: expected part = 1 or 2");
        }
    }
    Ok(())
}

/// Whether `item` is no table, and holds none.
fn is_plain(item: &Item) -> bool {
    item.as_value().is_some_and(|value| !has_table(value))
}

fn has_table(value: &Value) -> bool {
    match value {
        Value::InlineTable(_) => true,
        Value::Array(values) => values.iter().any(has_table),
        _ => false,
    }
}
