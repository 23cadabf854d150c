//! The puzzles that this runner was built with.

use anyhow::Result;
use cli_base::{Catalogue, Table, output};
use puzzle::Puzzle;
use store::Day;

use crate::Args;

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

pub fn catalogue(puzzles: &[Puzzle]) -> Catalogue<Puzzle> {
    Catalogue::new(puzzles.to_vec(), |puzzle| (day_of(puzzle), puzzle.id()))
}

fn day_of(puzzle: &Puzzle) -> Option<Day> {
    puzzle.day.map(|(year, day)| Day { year, day })
}

/// `runner list`
pub fn list(puzzles: &[Puzzle], args: &Args) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Row {
        id: &'static str,
        title: &'static str,
        engines: Vec<&'static str>,
        day: Option<String>,
    }
    let mut rows = puzzles.iter().map(|puzzle| {
        let day = day_of(puzzle).map(|day| day.to_string());
        Row { id: puzzle.id(), title: puzzle.title(), engines: puzzle.engines().collect(), day }
    });
    if args.has("json") {
        return rows.try_for_each(|row| output::print_json(&row));
    }
    let rows = rows.map(|Row { id, title, engines, day }| {
        [id.to_owned(), output::printable(title), engines.join(", "), day.unwrap_or_default()]
    });
    output::print(Table::whole(["id", "title", "engines", "day"], &Vec::from_iter(rows)))
}
