//! `runner all`: each puzzle on its default input, marked against the stored answers.

use std::num::NonZero;
use std::time::Duration;

use anyhow::Result;
use cli_base::report::{Totals, Verdict};
use cli_base::{in_order, output};
use puzzle::Puzzle;
use puzzle::host::Report;
use serde::Serialize;
use store::Answers;

use crate::args::Limits;
use crate::cell::{self, ANSWER, TIME};
use crate::listing::{Listing, PART_3};
use crate::status::Status;
use crate::supervisor::Task;
use crate::{input, json, verdict};

#[derive(Default, Serialize)]
struct Row {
    has_input: bool,
    results: Vec<Verdict>,
    errors: Vec<String>,
    #[serde(skip)]
    report: Report,
    #[serde(skip)]
    answers: [String; 3],
}

pub fn run(
    puzzles: Vec<Puzzle>,
    limits: Limits,
    jobs: NonZero<usize>,
    json: bool,
) -> Result<Status> {
    #[rustfmt::skip]
    let columns = [
        ("id", 0), ("engine", 0), ("part 1", ANSWER), ("part 2", ANSWER), (PART_3, ANSWER),
        ("time", TIME), ("memory", 9), ("stored", 0),
    ];
    let mut listing = Listing::new(&columns, &puzzles, json);
    let (mut totals, mut time, mut ran) = (Totals::default(), Duration::ZERO, 0);
    let solve = move |puzzle, send: &dyn Fn(_)| send((puzzle, Row::solve(&puzzle, limits)));
    in_order(puzzles, jobs, solve, |(puzzle, row)| {
        row.results.iter().for_each(|&verdict| totals.add(verdict, 1));
        let is_faulty = !row.errors.is_empty() && !row.results.contains(&Verdict::Failed);
        totals.add(Verdict::Failed, usize::from(is_faulty));
        time += row.report.total_time;
        ran += usize::from(row.has_input);
        row.print(&puzzle, &mut listing)
    })?;
    let puzzles = if ran == 1 { "puzzle" } else { "puzzles" };
    listing.end(&format!("\n{ran} {puzzles} in {}: ", cell::time(time)), &totals)?;
    Ok((&totals).into())
}

impl Row {
    fn solve(puzzle: &Puzzle, limits: Limits) -> Self {
        let mut row = Self::default();
        let Some(source) = input::default(puzzle) else {
            row.answers[0] = "no input".to_owned();
            for finding in
                Task::if_unwritten(puzzle, limits.job(puzzle)).unwrap_or_default().findings
            {
                row.answers[finding.part - 1] = finding.text().to_owned();
                row.results.push(Verdict::Unsolved);
            }
            return row;
        };
        let answers = source.file().map(Answers::beside).transpose();
        let task = Task::new(puzzle, source, limits.job(puzzle), limits.timeout);
        let report = task.solve_quietly();

        // A failure of the whole job takes the place of one part's finding.
        let failure = task.failure_as_finding(&report);
        let is_kept = |part| failure.as_ref().is_none_or(|failure| failure.part != part);
        let mut findings =
            Vec::from_iter(report.asked().filter(|it| is_kept(it.part)).chain(&failure));
        findings.sort_by_key(|finding| finding.part);
        for finding in findings {
            let stored = answers.iter().flatten().find_map(|answers| answers.plain(finding.part));
            let verdict = verdict::judge(finding, stored, true);
            let wrong = stored.filter(|_| verdict == Verdict::Failed);
            let why = task.error_in(finding).map(|error| error.to_string());
            let why = why.or(wrong.map(|stored| verdict::mismatch(finding, stored)));
            row.errors.extend(why.map(|why| format!("{}: {why}", puzzle.id())));
            row.answers[finding.part - 1] = cell::brief(finding.text());
            row.results.push(verdict);
        }
        row.errors.extend(answers.err().map(|fault| format!("{fault:#}")));
        Self { has_input: true, report, ..row }
    }

    fn print(&self, puzzle: &Puzzle, listing: &mut Listing) -> Result<()> {
        let (report, [one, two, three]) = (&self.report, &self.answers);
        let marks = Vec::from_iter(self.results.iter().copied().map(verdict::coloured)).join(", ");
        let (time, memory) = (cell::time(report.total_time), cell::memory(report.peak_memory));
        let engine = if report.findings.is_empty() { "" } else { &report.engine };
        let cells = [puzzle.id(), engine, one, two, three, &time, &memory, &marks];
        let filled = if self.has_input { &cells } else { &cells[..5] };
        listing.add(&json::solved(puzzle, report, self), filled)?;
        self.errors.iter().for_each(output::error);
        Ok(())
    }
}
