//! `runner bench`: the time from text in memory to all answers, for each engine.
//!
//! An engine first solves its job as in any other command, and its answers are judged, since the time
//! of a wrong answer is no result. Then `timing` has the job repeated.

mod history;
pub mod measure;
mod rows;
mod timing;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use cli_base::exit::usage_error;
use cli_base::{BenchRow, output};
use puzzle::Puzzle;
use puzzle::host::{Finding, Report};
use store::Source;

use crate::args::Batch;
use crate::known::Stored;
use crate::task::Task;
use crate::{blame, input, supervisor, verdict};
use rows::Rows;

/// Times the puzzles on `file`, or else each on its default input.
pub fn run(batch: &Batch, file: Option<PathBuf>) -> Result<()> {
    let advice = "--input needs a puzzle: runner bench ID -i FILE";
    ensure!(file.is_none() || batch.puzzles.len() <= 1, usage_error(advice));
    if let Some(wanted) = &batch.job.engine
        && batch.puzzles.iter().all(|puzzle| engines_to_time(puzzle, batch).is_empty())
    {
        bail!(usage_error(format!("there is no engine {wanted:?}; `cargo xtask list` names them")));
    }

    let mut rows = Rows::new(batch, file.is_none());
    for puzzle in &batch.puzzles {
        let engines = engines_to_time(puzzle, batch);
        if engines.is_empty() {
            continue;
        }
        let Some(source) = file.clone().map(Source::File).or_else(|| input::default(puzzle)) else {
            output::note(format!("{} has no input to time", puzzle.id()));
            continue;
        };
        match Bench::new(batch.job.task(puzzle, source)) {
            Ok(bench) => bench.time_engines(&engines, &mut rows)?,
            Err(error) => rows.fail(error),
        }
    }
    rows.end()
}

/// All engines of a puzzle, or the one that `--engine` names if the puzzle has it.
fn engines_to_time(puzzle: &Puzzle, batch: &Batch) -> Vec<&'static str> {
    let is_wanted = |engine: &&str| batch.job.engine.as_deref().is_none_or(|name| name == *engine);
    puzzle.engines().filter(is_wanted).collect()
}

/// One puzzle on one input, with the answers that its engines are held to.
struct Bench {
    task: Task,
    stored: Stored,
    /// What the engines so far have found.
    earlier: Vec<Finding>,
}

impl Bench {
    fn new(mut task: Task) -> Result<Self> {
        // The input is read again and again, which a pipe cannot be.
        if !task.source.file().is_some_and(|file| file.is_file()) {
            let text = supervisor::jobs_with_texts(&task)?.remove(0).text;
            task.source = Source::Text { name: task.source.to_string(), text };
        }
        let stored = Stored::read(&task)?;
        Ok(Self { task, stored, earlier: Vec::new() })
    }

    /// Adds a row for each of `engines` that can do the job. It is a failure if none can.
    fn time_engines(mut self, engines: &[&str], rows: &mut Rows) -> Result<()> {
        let mut refusals = Vec::new();
        for engine in engines {
            let task = self.task.with_engine(engine);
            let first = supervisor::solve_quietly(&task);
            if let Some(refusal) = first.failures().find(|failure| failure.cause.is_refusal()) {
                output::note(format!("{engine} is left out: {}", blame::without_place(refusal)));
                refusals.push(blame::whole_job(&task, refusal));
                continue;
            }
            match timing::time(&task, &first, &|report| self.judge(report)) {
                Ok(times) => {
                    let row = BenchRow {
                        id: task.puzzle.id().to_owned(),
                        engine: engine.to_string(),
                        peak_memory: first.peak_memory,
                        ..times
                    };
                    rows.add(&task, row)?;
                    self.earlier.extend(first.findings);
                }
                Err(error) => rows.add_failed(task.puzzle.id(), engine, error)?,
            }
        }
        if refusals.len() == engines.len() {
            rows.fail(refusals.remove(0));
        }
        Ok(())
    }

    /// Fails a run that has an error, or an answer that differs from the stored one or another engine's.
    fn judge(&self, report: &Report) -> Result<()> {
        if let Some(failure) = &report.failure {
            return Err(blame::whole_job(&self.task, failure));
        }
        for finding in &report.findings {
            if let Some(error) = blame::part(&self.task, finding) {
                return Err(error);
            }
            if let Some(why) = self.why_wrong(finding) {
                bail!("{}: {why}", self.task.source);
            }
        }
        Ok(())
    }

    fn why_wrong(&self, finding: &Finding) -> Option<String> {
        if !finding.asked {
            return None;
        }
        if let Some(stored) = self.stored.of_part(finding.part) {
            return verdict::mismatch(finding, stored);
        }
        let mut of_same_part = self.earlier.iter().filter(|earlier| earlier.part == finding.part);
        of_same_part
            .find_map(|earlier| verdict::disagreement(self.task.puzzle.id(), earlier, finding))
    }
}
