//! `runner list` and `runner all`: a row for each puzzle.

use anyhow::Result;
use puzzle::host::{Job, Report, Silent};
use puzzle::{MemoryLimit, Puzzle};
use store::Workspace;

use crate::output::{self, Status};
use crate::solve::report_failures;
use crate::source::{self, Source};
use crate::table::{self, Table};

pub fn list(puzzles: &[&Puzzle]) -> Result<Status> {
    let mut table = Table::new(["id", "title", "engines"]);
    for puzzle in puzzles {
        let engines = puzzle.engines().collect::<Vec<_>>().join(", ");
        table.row([&puzzle.id(), &puzzle.title(), &engines]);
    }
    output::print(table)?;
    Ok(Status::Done)
}

pub fn all(puzzles: &[&Puzzle], memory: MemoryLimit) -> Result<Status> {
    let (workspace, job) = (Workspace::find(), Job { memory, ..Job::default() });
    let mut table = Table::new(["id", "engine", "part 1", "part 2", "time"]);
    let mut status = Status::Done;
    for puzzle in puzzles {
        let id = puzzle.id();
        let Some(source) = Source::stored(puzzle, &workspace) else {
            match source::still_unsolved(puzzle, &job) {
                Some(report) => add_row(&mut table, id, &report),
                None => table.row([&id, &"", &"no input", &"", &""]),
            }
            continue;
        };
        let outcome = match source.solve(puzzle, &job, &Silent) {
            Ok(report) => {
                add_row(&mut table, id, &report);
                report_failures(&source, report)
            }
            Err(error) => {
                table.row([&id, &"", &"failed", &"", &""]);
                output::report(&error)
            }
        };
        status = status.max(outcome.min(Status::Failed));
    }
    output::print(table)?;
    Ok(status)
}

fn add_row(table: &mut Table<5>, id: &str, report: &Report) {
    let [one, two] = [1, 2].map(|part| {
        let finding = report.findings.iter().find(|finding| finding.part == part);
        finding.map_or(String::new(), |finding| table::brief(finding.outcome.text()))
    });
    table.row([&id, &report.engine, &one, &two, &table::time(report.elapsed())]);
}
