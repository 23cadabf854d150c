//! `runner list`: a row for each puzzle.

use anyhow::Result;
use cli_base::{Table, output};
use puzzle::Puzzle;

use crate::catalogue::day;
use crate::status::Status;

pub fn run(puzzles: &[Puzzle], json: bool) -> Result<Status> {
    let mut rows = Vec::new();
    for puzzle in puzzles {
        let (id, title, day) =
            (puzzle.id(), puzzle.title(), day(puzzle).map(|day| day.to_string()));
        let engines: Vec<&str> = puzzle.engines().collect();
        if json {
            output::print(jzon::object! { id: id, title: title, engines: engines, day: day })?;
        } else {
            let title = output::printable(title);
            rows.push([id.to_owned(), title, engines.join(", "), day.unwrap_or_default()]);
        }
    }
    if !json {
        output::print(Table::whole(["id", "title", "engines", "day"], &rows))?;
    }
    Ok(Status::Done)
}
