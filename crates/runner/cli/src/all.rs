//! `runner all`: each puzzle on its default input, marked against the stored answers.

use std::num::NonZero;
use std::time::Duration;

use anyhow::{Result, anyhow};
use cli_base::{in_order, output};
use puzzle::Puzzle;
use puzzle::host::Silent;
use store::{Answers, Workspace};

use crate::args::Limits;
use crate::attempt::{Attempt, Totals, Verdict};
use crate::listing::Listing;
use crate::source::Source;
use crate::status::Status;
use crate::supervisor::{Solved, Supervised};
use crate::{cell, json};

#[derive(Default)]
struct Row {
    /// `None` if there is no input.
    solved: Option<Solved>,
    answers: [String; 2],
    verdicts: Vec<Verdict>,
    errors: Vec<String>,
    /// Whether the file of stored answers cannot be read.
    is_faulty: bool,
}

pub fn run(
    puzzles: Vec<Puzzle>,
    limits: Limits,
    jobs: NonZero<usize>,
    as_json: bool,
) -> Result<Status> {
    #[rustfmt::skip]
    let columns = [
        ("id", 0), ("engine", 0), ("part 1", cell::ANSWER), ("part 2", cell::ANSWER),
        ("time", cell::TIME), ("memory", 9), ("stored", 0),
    ];
    let mut listing = Listing::new(columns, &puzzles, as_json);
    let (mut totals, mut time, mut ran) = (Totals::default(), Duration::ZERO, 0);
    let solve = move |puzzle, send: &dyn Fn(_)| send((puzzle, Row::solve(&puzzle, limits)));
    in_order(puzzles, jobs, solve, |(puzzle, row)| {
        row.print(&puzzle, &mut listing)?;
        let fault = row.is_faulty.then_some(Verdict::Failed);
        row.verdicts.into_iter().chain(fault).for_each(|verdict| totals.add(verdict));
        if let Some(solved) = row.solved {
            (time, ran) = (time + solved.report.total_time, ran + 1);
        }
        Ok(())
    })?;
    let puzzles = if ran == 1 { "puzzle" } else { "puzzles" };
    listing.end(format!("\n{ran} {puzzles} in {}: {totals}", cell::time(time)))?;
    Ok(totals.status())
}

impl Row {
    fn solve(puzzle: &Puzzle, limits: Limits) -> Self {
        let (id, mut row) = (puzzle.id(), Self::default());
        let Some(source) = Source::stored(puzzle, &Workspace::find()) else {
            row.answers[0] = "no input".to_owned();
            if Supervised::if_unwritten(puzzle, limits.job(puzzle)).is_some() {
                row.answers.fill("unsolved".to_owned());
                row.verdicts = vec![Verdict::Unsolved; 2];
            }
            return row;
        };
        let (answers, fault) = match source.file().map(Answers::beside).transpose() {
            Ok(answers) => (answers, None),
            Err(fault) => (None, Some(format!("{fault:#}"))),
        };
        let solved =
            Supervised::new(puzzle, &source, limits.job(puzzle), limits.timeout).solve(&Silent);
        // A failure of the whole job counts for part 2, or for part 1 if it has no result.
        let found = |part| solved.report.findings.iter().find(|finding| finding.part == part);
        let failed_part = if found(1).is_some() { 2 } else { 1 };
        for part in [1, 2] {
            let attempt =
                match (solved.report.failure.as_ref().filter(|_| part == failed_part), found(part))
                {
                    (Some(failure), _) => Attempt::failed(failure, &source, None),
                    (None, Some(finding)) => Attempt::found(finding, &source),
                    (None, None) => continue,
                };
            let stored = answers.as_ref().and_then(|answers| answers.plain(part));
            let verdict = attempt.verdict(stored);
            let wrong = stored.filter(|_| verdict == Verdict::Failed).map(cell::brief);
            let wrong = wrong.map(|stored| format!("part {part} is stored as {stored}"));
            row.errors
                .extend(attempt.error().or(wrong.as_deref()).map(|why| format!("{id}: {why}")));
            row.answers[part - 1] = cell::brief(attempt.text());
            row.verdicts.push(verdict);
        }
        row.errors.extend(fault.clone());
        Self { solved: Some(solved), is_faulty: fault.is_some(), ..row }
    }

    fn print(&self, puzzle: &Puzzle, listing: &mut Listing<7>) -> Result<()> {
        let mut json = json::solved(puzzle, self.solved.as_ref().unwrap_or(&Solved::default()));
        json["has_input"] = self.solved.is_some().into();
        json["results"] = Vec::from_iter(self.verdicts.iter().map(|one| one.name())).into();
        json["errors"] = self.errors.clone().into();
        let marks = Vec::from_iter(self.verdicts.iter().map(|one| one.coloured())).join(", ");
        let cells = self.solved.as_ref().map(|Solved { report, peak_memory, .. }| {
            [
                report.engine.clone(),
                cell::time(report.total_time),
                cell::memory(*peak_memory),
                marks,
            ]
        });
        let ([engine, time, memory, marks], [one, two]) =
            (&cells.unwrap_or_default(), &self.answers);
        listing.add(json, Some([puzzle.id(), engine, one, two, time, memory, marks]))?;
        self.errors.iter().for_each(|error| output::error(&anyhow!("{error}")));
        Ok(())
    }
}
