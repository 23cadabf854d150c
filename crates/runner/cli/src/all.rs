//! `runner all`: each puzzle on its default input, marked against the stored answers.

use std::num::NonZero;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};
use cli_base::{Table, in_order, output};
use puzzle::Puzzle;
use puzzle::host::Silent;
use store::{Answers, Workspace};

use crate::args::Limits;
use crate::attempt::{Attempt, Totals, Verdict};
use crate::cell::{self, USUAL_ANSWER, USUAL_MEMORY, USUAL_TIME};
use crate::json;
use crate::source::{self, Source};
use crate::status::Status;
use crate::supervisor::{Solved, Supervised};

struct Row {
    puzzle: Puzzle,
    /// `None` if there is no input.
    solved: Option<Solved>,
    parts: [Option<(Attempt, Verdict)>; 2],
    stored: [Option<String>; 2],
    /// What is wrong with the file of stored answers.
    fault: Option<Error>,
}

pub fn run(
    puzzles: Vec<Puzzle>,
    limits: Limits,
    jobs: NonZero<usize>,
    as_json: bool,
) -> Result<Status> {
    let mut table = Table::new(["id", "engine", "part 1", "part 2", "time", "memory", "stored"]);
    for puzzle in &puzzles {
        for engine in puzzle.engines() {
            let (id, answer) = (puzzle.id(), USUAL_ANSWER);
            table.make_room([id, engine, answer, answer, USUAL_TIME, USUAL_MEMORY, ""]);
        }
    }
    if !as_json {
        output::print(table.headings())?;
    }
    let (mut totals, mut time, mut ran) = (Totals::default(), Duration::ZERO, 0);
    let solve = move |puzzle, send: &dyn Fn(Row)| send(Row::solve(puzzle, limits));
    in_order(puzzles, jobs, solve, |row| {
        output::print(if as_json { row.json().dump() } else { row.line(&mut table) })?;
        row.verdicts().for_each(|verdict| totals.add(verdict));
        row.errors().iter().for_each(|error| output::error(&anyhow!("{error}")));
        if let Some(solved) = &row.solved {
            (time, ran) = (time + solved.report.total_time, ran + 1);
        }
        Ok(())
    })?;
    if !as_json {
        let puzzles = if ran == 1 { "puzzle" } else { "puzzles" };
        output::print(format_args!("\n{ran} {puzzles} in {}: {totals}", cell::time(time)))?;
    }
    Ok(if totals.any_failed() { Status::Failed } else { Status::Done })
}

impl Row {
    fn solve(puzzle: Puzzle, limits: Limits) -> Self {
        let workspace = Workspace::find();
        let (solved, parts, stored, fault) = Default::default();
        let mut row = Self { puzzle, solved, parts, stored, fault };
        let Some(source) = Source::stored(&puzzle, &workspace) else {
            if source::is_untouched(&puzzle, &workspace) {
                row.parts.fill_with(|| Some((Attempt::Unsolved, Verdict::Unsolved)));
            }
            return row;
        };
        if let Source::File(input) = &source {
            match Answers::beside(input) {
                Ok(answers) => {
                    row.stored = [1, 2].map(|part| answers.plain(part).map(String::from))
                }
                Err(fault) => row.fault = Some(fault),
            }
        }
        let solved = Supervised::new(&puzzle, &source, limits.job(), limits.timeout).solve(&Silent);
        for finding in &solved.report.findings {
            row.mark(finding.part, Attempt::found(finding, &source));
        }
        if let Some(failure) = &solved.report.failure {
            let part = if row.parts[0].is_some() { 2 } else { 1 };
            row.mark(part, Attempt::failed(failure, &source, None));
        }
        Self { solved: Some(solved), ..row }
    }

    fn mark(&mut self, part: usize, attempt: Attempt) {
        let verdict = attempt.verdict(self.stored[part - 1].as_deref());
        self.parts[part - 1] = Some((attempt, verdict));
    }

    fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        let parts = self.parts.iter().flatten().map(|(_, verdict)| *verdict);
        parts.chain(self.fault.as_ref().map(|_| Verdict::Failed))
    }

    fn errors(&self) -> Vec<String> {
        let id = self.puzzle.id();
        let of_part = |part: usize| {
            let (attempt, verdict) = self.parts[part - 1].as_ref()?;
            let wrong = || {
                let stored =
                    self.stored[part - 1].as_deref().filter(|_| *verdict == Verdict::Failed);
                Some(format!("part {part} is stored as {}", cell::brief(stored?)))
            };
            Some(format!("{id}: {}", attempt.error().map(String::from).or_else(wrong)?))
        };
        let fault = self.fault.as_ref().map(|fault| format!("{fault:#}"));
        [of_part(1), of_part(2), fault].into_iter().flatten().collect()
    }

    fn line(&self, table: &mut Table<7>) -> String {
        let [one, two] = self.parts.each_ref().map(|part| match part {
            Some((attempt, _)) => cell::brief(attempt.text()),
            None => String::new(),
        });
        let id = self.puzzle.id();
        let Some(Solved { report, peak_memory, .. }) = &self.solved else {
            let one = if one.is_empty() { "no input" } else { &one };
            return table.row([&id, &"", &one, &two, &"", &"", &""]);
        };
        let marks = self.parts.iter().flatten().map(|(_, verdict)| verdict.coloured().to_string());
        let marks = marks.collect::<Vec<_>>().join(", ");
        let (time, memory) = (cell::time(report.total_time), cell::memory(*peak_memory));
        table.row([&id, &report.engine, &one, &two, &time, &memory, &marks])
    }

    fn json(&self) -> jzon::JsonValue {
        let mut json =
            json::solved(&self.puzzle, self.solved.as_ref().unwrap_or(&Solved::default()));
        let results = self.parts.iter().flatten().map(|(_, verdict)| verdict.name());
        json["has_input"] = self.solved.is_some().into();
        json["results"] = results.collect::<Vec<_>>().into();
        json["errors"] = self.errors().into();
        json
    }
}
