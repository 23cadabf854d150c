//! The puzzles that this runner was built with.

use anyhow::Result;
use cli_base::{Catalogue, Table, output};
use puzzle::Puzzle;
use store::Day;

use crate::args::{Batch, Format};

/// One entry of the runner's registry. It does not compile if an option of the puzzle has a name
/// that the runner or the xtask has taken.
pub const fn register(mut puzzle: Puzzle, id: &'static str, day: Option<(u16, u8)>) -> Puzzle {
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
    // A copy of a shipped puzzle has its promise of good behaviour too, but is the user's to change.
    if !matches!(id.as_bytes(), b"day17" | b"life") {
        puzzle.well_behaved = false;
    }
    puzzle.renamed(id, day)
}

pub fn catalogue(puzzles: &[Puzzle]) -> Catalogue<Puzzle> {
    Catalogue::new(puzzles.to_vec(), |puzzle| (day_of(puzzle), puzzle.id()))
}

fn day_of(puzzle: &Puzzle) -> Option<Day> {
    puzzle.day.map(|(year, day)| Day { year, day })
}

/// One puzzle, as `runner list` shows it.
#[derive(serde::Serialize)]
struct Row {
    id: &'static str,
    title: &'static str,
    engines: Vec<&'static str>,
    day: Option<String>,
}

impl Row {
    fn of(puzzle: &Puzzle) -> Self {
        Self {
            id: puzzle.id(),
            title: puzzle.title(),
            engines: puzzle.engines().collect(),
            day: day_of(puzzle).map(|day| day.to_string()),
        }
    }

    fn into_cells(self) -> [String; 4] {
        let title = output::printable(self.title);
        [self.id.to_owned(), title, self.engines.join(", "), self.day.unwrap_or_default()]
    }
}

/// `runner list`
pub fn list(batch: &Batch) -> Result<()> {
    let rows = batch.puzzles.iter().map(Row::of);
    if batch.format == Format::ForPeople {
        let cells = Vec::from_iter(rows.map(Row::into_cells));
        return output::print(Table::whole(["id", "title", "engines", "day"], &cells));
    }
    for row in rows {
        output::print_json(&row)?;
    }
    Ok(())
}
