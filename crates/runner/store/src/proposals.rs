//! Examples that were guessed from a puzzle's page. They are kept apart from the user's own, where
//! git ignores them, and can be made again from the page at any time.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use crate::{Toml, replace};

/// A block of the page, and a value that the page highlights in that part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    /// 1 or 2.
    pub part: usize,
    pub input: String,
    pub answer: String,
}

impl Proposal {
    /// The likeliest come first within each part. There are none if the file is missing.
    pub fn read_all(path: &Path) -> Result<Vec<Self>> {
        let toml = Toml::read(path)?;
        let tables = toml.root().get("proposal").and_then(Item::as_array_of_tables);
        let read = |table| {
            Self::read(table).with_context(|| {
                let (path, place) = (path.display(), toml.place(table, "part"));
                format!("{path}: {place}: expected a part, an input and an answer")
            })
        };
        tables.into_iter().flatten().map(read).collect()
    }

    /// Those of one part with their numbers, which count from 1. Those with one input are together.
    pub fn by_input(all: &[Self], part: usize) -> Vec<Vec<(usize, &Self)>> {
        let mut groups: Vec<Vec<(usize, &Self)>> = Vec::new();
        for (number, one) in (1..).zip(all).filter(|(_, one)| one.part == part) {
            match groups.iter_mut().find(|group| group[0].1.input == one.input) {
                Some(group) => group.push((number, one)),
                None => groups.push(vec![(number, one)]),
            }
        }
        groups
    }

    pub fn write_all(path: &Path, proposals: &[Self]) -> Result<()> {
        let mut document = DocumentMut::new();
        document["format"] = value(1);
        document["proposal"] = ArrayOfTables::from_iter(proposals.iter().map(Self::table)).into();
        replace(path, document.to_string().as_bytes())
    }

    fn read(table: &Table) -> Option<Self> {
        let text = |key| Some(table.get(key)?.as_str()?.to_owned());
        let part = table.get("part")?.as_integer().filter(|part| (1..=2).contains(part))?;
        Some(Self { part: part as usize, input: text("input")?, answer: text("answer")? })
    }

    fn table(&self) -> Table {
        Table::from_iter([
            ("part", value(self.part as i64)),
            ("answer", value(&self.answer)),
            ("input", value(&self.input)),
        ])
    }
}
