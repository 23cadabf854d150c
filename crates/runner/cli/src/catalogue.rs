//! The puzzles that this runner was built with, sorted, and found by the names that people use.

use std::ffi::OsString;

use anyhow::Result;
use cli_base::which::{self, Listed};
use cli_base::{Table, output};
use puzzle::{Puzzle, Unfit};
use serde::Serialize;
use store::Day;

use crate::args::Name;
use crate::status::Status;

/// One entry of the runner's registry. It does not compile if an option of the puzzle has a name
/// that the runner or the xtask has taken.
pub const fn register(puzzle: Puzzle, id: &'static str, day: Option<(u16, u8)>) -> Puzzle {
    let mut options = puzzle.options;
    while let [option, rest @ ..] = options {
        #[rustfmt::skip]
        let is_taken = matches!(
            option.spec.name.as_bytes(),
            b"debug" | b"engine" | b"example" | b"file" | b"help" | b"input" | b"json"
                | b"max-memory" | b"part" | b"release" | b"save" | b"time" | b"timeout"
        );
        assert!(
            !is_taken,
            "the runner has taken the name of one of this puzzle's options; it has debug, engine, \
             example, file, help, input, json, max-memory, part, release, save, time and timeout"
        );
        options = rest;
    }
    puzzle.renamed(id, day)
}

pub struct Catalogue(Vec<Entry>);

struct Entry(Puzzle);

impl Listed for Entry {
    fn id(&self) -> &str {
        self.0.id()
    }

    fn day(&self) -> Option<Day> {
        self.0.day.map(|(year, day)| Day { year, day })
    }
}

impl Catalogue {
    pub fn new(puzzles: &[Puzzle]) -> Self {
        let mut entries: Vec<Entry> = puzzles.iter().copied().map(Entry).collect();
        entries.sort_by(Listed::order);
        Self(entries)
    }

    /// The puzzles that an id, a `YEAR/DAY` or a `YEAR` names; without a name, all.
    pub fn choose(&self, name: Option<&str>) -> Result<Vec<Puzzle>> {
        Ok(which::choose(&self.0, name).map_err(Unfit)?.iter().map(|entry| entry.0).collect())
    }

    pub fn choose_one(&self, name: &str) -> Result<Puzzle> {
        Ok(which::choose_one(&self.0, name).map_err(Unfit)?.0)
    }

    pub fn ids(&self) -> Vec<Name> {
        self.0
            .iter()
            .map(|&Entry(puzzle)| Name { word: puzzle.id(), puzzle: Some(puzzle) })
            .collect()
    }

    /// The grammar gets only the puzzles that the command line names. With hundreds of them, that
    /// keeps the start quick and the help short.
    pub fn names_among(&self, words: &[OsString]) -> Vec<Name> {
        /// With more puzzles than this, `--help` would outgrow a screen.
        const MOST_IN_HELP: usize = 4;
        let mut names: Vec<Name> = Vec::new();
        for word in words.iter().skip(1).filter_map(|word| word.to_str()) {
            if !which::named(&self.0, word).is_empty() && names.iter().all(|it| it.word != word) {
                names.push(Name {
                    word: word.to_owned().leak(),
                    puzzle: self.choose_one(word).ok(),
                });
            }
        }
        if names.is_empty() && self.0.len() <= MOST_IN_HELP { self.ids() } else { names }
    }
}

/// `runner list`
pub fn list(puzzles: &[Puzzle], as_json: bool) -> Result<Status> {
    #[derive(Serialize)]
    struct Row {
        id: &'static str,
        title: &'static str,
        engines: Vec<&'static str>,
        day: Option<String>,
    }
    let mut rows = puzzles.iter().map(|puzzle| Row {
        id: puzzle.id(),
        title: puzzle.title(),
        engines: puzzle.engines().collect(),
        day: Entry(*puzzle).day().map(|day| day.to_string()),
    });
    let cells = |Row { id, title, engines, day }| {
        [id.to_owned(), output::printable(title), engines.join(", "), day.unwrap_or_default()]
    };
    if as_json {
        rows.try_for_each(|row| output::print_json(&row))?;
    } else {
        let rows = Vec::from_iter(rows.map(cells));
        output::print(Table::whole(["id", "title", "engines", "day"], &rows))?;
    }
    Ok(Status::Done)
}
