//! The answers that were sent for one input, with their verdicts. The format is in `docs/site.md`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use store::{Lock, Toml};
use toml_edit::{ArrayOfTables, Item, Table, Value, value};

use crate::reply::SiteVerdict;

pub struct Guesses {
    all: Vec<Guess>,
}

pub struct Guess {
    pub part: usize,
    pub answer: String,
    pub verdict: SiteVerdict,
    /// The fingerprint of the token for which alone the verdict holds, if the site has hinted that
    /// the account may be the wrong one.
    pub token: Option<String>,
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

    /// The answer that was right.
    pub fn right(&self, part: usize) -> Option<&str> {
        let is_right = |guess: &&Guess| guess.part == part && guess.verdict == SiteVerdict::Right;
        self.all.iter().rfind(is_right).map(|guess| &*guess.answer)
    }

    /// It is an error if `answer` is known to be wrong for the token with this fingerprint.
    pub fn ensure_untried(&self, part: usize, answer: &str, token: Option<&str>) -> Result<()> {
        let holds = |guess: &&Guess| guess.token.is_none() || guess.token.as_deref() == token;
        let mut guesses = self.all.iter().filter(|guess| guess.part == part).filter(holds);
        let Some(guess) = guesses.find(|guess| guess.rules_out(answer)) else { return Ok(()) };
        let hint =
            guess.token.as_ref().map_or("", |_| " with this token, but right for someone else");
        bail!("{answer} was not sent, because {} was {}{hint}", guess.answer, guess.verdict.name())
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
        let verdict =
            SiteVerdict::ALL.into_iter().find(|known| Some(known.name()) == text("verdict"));
        Ok(Self {
            part: part.with_context(|| expected("part", "1 or 2"))? as usize,
            answer: text("answer").with_context(|| expected("answer", "a string"))?.to_owned(),
            verdict: verdict.with_context(|| {
                expected("verdict", r#""right", "wrong", "too high" or "too low""#)
            })?,
            token: text("token").map(str::to_owned),
        })
    }

    /// Adds it to the file, which is read again under a lock so that an edit in between is kept.
    pub fn record(&self, path: &Path) -> Result<()> {
        let Self { part, answer, verdict, token } = self;
        let values = [value(*part as i64), value(answer), value(verdict.name())];
        let mut table = Table::from_iter(FIELDS.into_iter().zip(values));
        table.extend(token.as_ref().map(|token| ("token", value(token))));
        let add = || {
            let _lock = Lock::for_file(path)?;
            let mut document = Toml::read(path)?.into_editable();
            let tables = document.entry("guess").or_insert(ArrayOfTables::new().into());
            tables.as_array_of_tables_mut().context("write each guess as [[guess]]")?.push(table);
            document.entry("format").or_insert(value(1));
            store::replace(path, document.to_string().as_bytes())
        };
        add().with_context(|| format!("{answer} is {}, but that was not recorded", verdict.name()))
    }

    fn rules_out(&self, answer: &str) -> bool {
        let numbers = answer.parse::<i128>().ok().zip(self.answer.parse::<i128>().ok());
        match (self.verdict, numbers) {
            (SiteVerdict::TooHigh, Some((new, old))) => new >= old,
            (SiteVerdict::TooLow, Some((new, old))) => new <= old,
            _ => answer == self.answer,
        }
    }
}
