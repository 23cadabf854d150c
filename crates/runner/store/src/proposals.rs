//! Examples that were guessed from a puzzle's page. They are kept apart from the user's own, where
//! git ignores them, and can be made again from the page at any time.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use crate::{Toml, replace};

/// Whether two texts are one input, however each ends.
pub fn same_input(a: &str, b: &str) -> bool {
    a.trim_end() == b.trim_end()
}

/// A block of the page, and a value that the page highlights in that part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    /// 1 or 2.
    pub part: usize,
    pub input: String,
    pub answer: String,
    /// The user has hidden it. It keeps its place, so that the others keep their numbers.
    pub dropped: bool,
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

    /// Those that are shown for a part, with their numbers from 1, in a group for each input.
    pub fn by_input(all: &[Self], part: usize) -> Vec<Vec<(usize, &Self)>> {
        let mut groups: Vec<Vec<(usize, &Self)>> = Vec::new();
        for (number, one) in (1..).zip(all).filter(|(_, one)| one.part == part && !one.dropped) {
            match groups.iter_mut().find(|group| group[0].1.input == one.input) {
                Some(group) => group.push((number, one)),
                None => groups.push(vec![(number, one)]),
            }
        }
        groups
    }

    /// Drops all with the part and the input of `like`, and tells whether there are any.
    pub fn drop_alike(all: &mut [Self], like: &Self) -> bool {
        let alike = all.iter_mut().filter(|one| one.part == like.part && one.input == like.input);
        alike.map(|one| one.dropped = true).count() > 0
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
        let dropped = table.get("dropped").map_or(Some(false), Item::as_bool)?;
        Some(Self { part: part as usize, input: text("input")?, answer: text("answer")?, dropped })
    }

    fn table(&self) -> Table {
        let mut table = Table::from_iter([
            ("part", value(self.part as i64)),
            ("answer", value(&self.answer)),
            ("input", value(&self.input)),
        ]);
        table.extend(self.dropped.then(|| ("dropped", value(true))));
        table
    }
}
