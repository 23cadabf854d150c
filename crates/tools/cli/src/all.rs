//! `runner all`: each puzzle on its default input, marked against the stored answers.

use std::num::NonZero;
use std::time::Duration;

use anyhow::Result;
use cli_base::{Sink, Verdict, in_order, output};
use puzzle::Puzzle;
use puzzle::host::{Finding, Report};

use crate::args::{Batch, JobArgs};
use crate::known::Stored;
use crate::listing::{Column, Listing};
use crate::task::Task;
use crate::{blame, cell, input, json, supervisor, verdict};

/// What came of one puzzle.
struct Row {
    puzzle: Puzzle,
    report: Report,
    marks: Marks,
    /// The cell of each part.
    answers: [String; 3],
}

/// What `all` adds to a puzzle's JSON.
#[derive(Default, serde::Serialize)]
struct Marks {
    has_input: bool,
    results: Vec<Verdict>,
    errors: Vec<String>,
}

pub fn run(batch: Batch) -> Result<()> {
    let mut listing = Listing::new(columns(&batch.puzzles), batch.format);
    let mut total_time = Duration::ZERO;
    let mut with_input = 0;

    // One puzzle at a time keeps the times clean.
    let threads = batch.threads.unwrap_or(NonZero::<usize>::MIN);
    let work = move |puzzle, send: Sink<Row>| send(solve(puzzle, &batch.job));
    in_order(batch.puzzles, threads, work, |row| {
        if row.marks.has_input {
            with_input += 1;
            total_time += row.report.total_time;
        }
        print(&row, &mut listing)
    })?;

    let puzzles = if with_input == 1 { "puzzle" } else { "puzzles" };
    listing.end(&format!("\n{with_input} {puzzles} in {}: ", cell::time(total_time)))
}

fn columns(puzzles: &[Puzzle]) -> Vec<Column> {
    vec![
        Column::ids(puzzles),
        Column::engines(puzzles),
        Column::new("part 1", cell::ANSWER),
        Column::new("part 2", cell::ANSWER),
        Column::third_part(cell::ANSWER),
        Column::new("time", cell::TIME),
        Column::new("memory", cell::MEMORY),
        Column::new("stored", 0),
    ]
}

fn solve(puzzle: Puzzle, args: &JobArgs) -> Row {
    let mut row = Row {
        puzzle,
        report: Report::default(),
        marks: Marks::default(),
        answers: Default::default(),
    };
    match input::default(&puzzle) {
        Some(source) => row.fill_from_run(&args.task(&puzzle, source)),
        None => row.fill_without_input(args),
    }
    row
}

impl Row {
    /// A puzzle that is not written yet shows as unsolved, and any other as lacking its input.
    fn fill_without_input(&mut self, args: &JobArgs) {
        let job = args.job(&self.puzzle);
        let Some(report) = supervisor::report_if_unwritten(&self.puzzle, job) else {
            self.answers[0] = "no input".to_owned();
            return;
        };
        for finding in report.findings {
            self.answers[finding.part - 1] = finding.outcome.to_string();
            self.marks.results.push(Verdict::Unsolved);
        }
    }

    fn fill_from_run(&mut self, task: &Task) {
        self.marks.has_input = true;
        let stored = Stored::read(task).unwrap_or_else(|error| {
            self.marks.errors.push(format!("{error:#}"));
            Stored::default()
        });
        self.report = supervisor::solve_quietly(task);

        let mut by_part = self.report.clone();
        supervisor::blame_a_part(task, &mut by_part);
        for finding in by_part.asked() {
            self.add_part(task, finding, stored.of_part(finding.part));
        }
    }

    fn add_part(&mut self, task: &Task, finding: &Finding, stored: Option<&str>) {
        self.answers[finding.part - 1] = cell::brief(&finding.outcome.to_string());
        self.marks.results.push(match stored {
            Some(stored) => verdict::judge(finding, stored, true),
            None => verdict::without_answer(finding),
        });
        let id = self.puzzle.id();
        if let Some(error) = blame::part(task, finding) {
            self.marks.errors.push(format!("{id}: {error}"));
        } else if let Some(mismatch) = stored.and_then(|stored| verdict::mismatch(finding, stored))
        {
            self.marks.errors.push(format!("{id}: {mismatch}"));
        }
    }
}

/// Prints a puzzle's row and its errors, and counts its results.
fn print(row: &Row, listing: &mut Listing) -> Result<()> {
    let Row { puzzle, report, marks, answers } = row;
    for &verdict in &marks.results {
        listing.totals.add(verdict, 1);
    }
    // A damaged file of answers is an error that belongs to no part, and it fails the command too.
    if !marks.errors.is_empty() && !marks.results.contains(&Verdict::Failed) {
        listing.totals.add(Verdict::Failed, 1);
    }

    let engine = if report.findings.is_empty() { "" } else { &report.engine };
    let time = cell::time(report.total_time);
    let memory = cell::memory(report.peak_memory);
    let results = Vec::from_iter(marks.results.iter().copied().map(verdict::coloured)).join(", ");
    let mut cells = vec![puzzle.id(), engine, &answers[0], &answers[1], &answers[2]];
    if marks.has_input {
        cells.extend([&*time, &memory, &results]);
    }
    listing.add(&json::solved(puzzle, report, marks), &cells)?;

    for error in &marks.errors {
        output::error(error);
    }
    Ok(())
}
