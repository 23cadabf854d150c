//! `runner bench`: the time from text in memory to all answers, for each engine.
//!
//! An engine first solves its job as in any other command, and its answers are judged. Then one worker
//! repeats the job. A solver that keeps results from run to run would look far too quick there, so such
//! a solver is timed in a new process for each run.

mod history;
pub mod measure;

use std::time::Duration;

use anyhow::{Error, Result, bail, ensure};
use cli_base::exit::{self, usage};
use cli_base::{BenchRow, Verdict, output};
use puzzle::Puzzle;
use puzzle::host::Report;
use store::{Answers, Source};

use crate::{Args, Listing, Mode, Task, cell, input, options, verdict};
use measure::{FEWEST_RUNS, Sample, summary};

const TOO_LONG_TO_REPEAT: Duration = Duration::from_secs(3);
#[rustfmt::skip]
const HEADINGS: [&str; 11] = [
    "id", "engine", "median", "10% to 90%", "parse", "part 1", "part 2", "part 3", "runs", "memory", "change",
];

pub fn run(puzzles: &[Puzzle], args: &Args) -> Result<()> {
    let (file, wanted) = (args.file(), args.get::<String>("engine"));
    let advice = "--input needs a puzzle: runner bench ID -i FILE";
    ensure!(file.is_none() || puzzles.len() <= 1, usage(advice));
    let is_wanted = |engine: &str| wanted.as_ref().is_none_or(|wanted| wanted == engine);
    let fitting = Vec::from_iter(puzzles.iter().filter(|puzzle| puzzle.engines().any(is_wanted)));
    if let Some(wanted) = wanted.as_ref().filter(|_| fitting.is_empty()) {
        bail!(usage(format!("there is no engine {wanted:?}; `runner list` names them")));
    }

    let listing = Listing::new(&HEADINGS, cell::TIME, puzzles, args.has("json"));
    let mut rows = Rows { listing, has_default_input: file.is_none(), status: 0 };
    for puzzle in fitting {
        let engines = Vec::from_iter(puzzle.engines().filter(|engine| is_wanted(engine)));
        let source = file.clone().map(Source::File).or_else(|| input::default(puzzle));
        match source.map(|source| Bench::new(args.task(puzzle, source))) {
            Some(Ok(bench)) => rows.add_engines(bench, &engines)?,
            Some(Err(error)) => rows.fail(error),
            None => output::note(format!("{} has no input to time", puzzle.id())),
        }
    }
    exit::with(rows.status)
}

/// A job whose input can be read again and again, which a pipe cannot, with its stored answers.
struct Bench {
    task: Task,
    stored: Option<Answers>,
}

impl Bench {
    fn new(mut task: Task) -> Result<Self> {
        let Some(file) = task.source.file().filter(|file| file.is_file()) else {
            let text = crate::supervisor::jobs_with_texts(&task)?.remove(0).text;
            task.source = Source::Text { name: task.source.to_string(), text };
            return Ok(Self { task, stored: None });
        };
        let mut answers = Answers::beside(file)?;
        answers.respell(|stored| options::respelled(&task.puzzle, stored));
        Ok(Self { task, stored: Some(answers) })
    }

    /// The times of a run. It is an error if an answer is wrong, since its time is no result.
    fn sample(&self, report: &Report) -> Result<Sample> {
        let Self { task, stored } = self;
        report
            .failure
            .iter()
            .try_for_each(|failure| Err(crate::blame::whole_job(&task, failure)))?;
        report
            .findings
            .iter()
            .filter_map(|finding| crate::blame::part(&task, finding))
            .try_for_each(Err)?;
        let options = options::stored(&task.puzzle, &task.job.options);
        for finding in report.asked() {
            if let Some(stored) = stored.iter().find_map(|all| all.get(&options, finding.part)) {
                let is_wrong = verdict::judge(finding, Some(stored), true) == Verdict::Failed;
                ensure!(!is_wrong, "{}: {}", task.source, verdict::mismatch(finding, stored));
            }
        }
        Ok(Sample::of(report))
    }

    /// Times an engine whose `first` run gave this report.
    fn time(&self, first: &Report) -> Result<BenchRow> {
        let mut fresh = vec![self.sample(first)?];
        if first.total_time > TOO_LONG_TO_REPEAT {
            return Ok(summary(&fresh));
        }
        let repeated = crate::supervisor::repeat(&self.task, Mode::Bench);
        // One slow run may be chance, so more of them are made before the repeats are doubted.
        let why = loop {
            match repeated {
                Ok(repeated) if !is_far_quicker(&repeated, &summary(&fresh)) => {
                    return Ok(repeated);
                }
                Ok(_) if fresh.len() == FEWEST_RUNS => break "is far quicker".to_owned(),
                Err(error) if fresh.len() == FEWEST_RUNS => break format!("fails ({error})"),
                _ => fresh.push(self.sample(&crate::supervisor::solve_quietly(&self.task))?),
            }
        };
        let advice = "so it may keep state; each run gets a fresh process";
        output::note(format!("{} {why} when run again, {advice}", self.task.puzzle.id()));
        Ok(BenchRow { fresh_processes: true, ..summary(&fresh) })
    }
}

/// Whether any stage gains more by being repeated than warm caches and mapped pages explain.
fn is_far_quicker(repeated: &BenchRow, fresh: &BenchRow) -> bool {
    const FACTOR: u64 = 4;
    const SLACK_NS: u64 = 1_000_000;
    let mut pairs = repeated.stages().into_iter().zip(fresh.stages());
    pairs.any(|(repeated, fresh)| fresh > repeated.map(|time| FACTOR * time + SLACK_NS))
}

/// The JSON of an engine that has no times.
#[derive(serde::Serialize)]
struct Failed<'a> {
    id: &'a str,
    engine: &'a str,
    error: String,
}

/// The output, a row at a time.
struct Rows {
    listing: Listing,
    has_default_input: bool,
    status: u8,
}

impl Rows {
    /// Times those of `engines` that can do the job. It is a failure if none can.
    fn add_engines(&mut self, mut bench: Bench, engines: &[&str]) -> Result<()> {
        let (id, mut refusals) = (bench.task.puzzle.id(), Vec::new());
        for &engine in engines {
            bench.task.job.engine = Some(engine.to_owned());
            let first = crate::supervisor::solve_quietly(&bench.task);
            if let Some(refusal) = first.failures().find(|failure| failure.cause.is_refusal()) {
                output::note(format!(
                    "{engine} is left out: {}",
                    crate::blame::without_place(refusal)
                ));
                refusals.push(crate::blame::whole_job(&bench.task, refusal));
                continue;
            }
            match bench.time(&first) {
                Ok(row) => {
                    let row = BenchRow { id: id.to_owned(), engine: engine.to_owned(), ..row };
                    self.add(&bench.task, BenchRow { peak_memory: first.peak_memory, ..row })?;
                }
                Err(error) => {
                    let json = Failed { id, engine, error: error.to_string() };
                    self.listing.add(&json, &[id, engine, "failed"])?;
                    self.fail(error.context(format!("{id}, engine {engine}")));
                }
            }
        }
        if refusals.len() == engines.len() {
            self.fail(refusals.remove(0));
        }
        Ok(())
    }

    fn add(&mut self, task: &Task, mut row: BenchRow) -> Result<()> {
        let previous = history::swap_times(task, self.has_default_input, &row);
        let not_kept = |error| output::note(format!("the times were not kept: {error:#}"));
        let previous = previous.map_err(not_kept).unwrap_or_default();
        row.previous_median_ns = previous.map(|times| times.median_ns);

        let [median, parse, one, two, three] = row.stages().map(BenchRow::cell);
        let three = if row.part3_ns.is_some() { &three } else { "" };
        let spread = [row.times.p10_ns, row.times.p90_ns].map(|time| BenchRow::cell(Some(time)));
        let change = previous.map_or("-".to_owned(), |old| history::in_words(old, row.times));
        let (runs, memory) = (row.runs.to_string(), cell::memory(row.peak_memory));
        let times = [&median, &spread.join(" to "), &parse, &one, &two, three];
        let cells = [&[&*row.id, &row.engine][..], &times, &[&runs, &memory, &change]].concat();
        self.listing.add(&row, &cells)
    }

    /// Of several failures, the one with the highest status counts.
    fn fail(&mut self, error: Error) {
        self.status = self.status.max(exit::report(error));
    }
}
