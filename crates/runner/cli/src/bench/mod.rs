//! `runner bench`: the time from text in memory to all answers, for each engine.
//!
//! An engine first solves its job as in any other command, and its answers are judged. Then one worker
//! repeats the job. A solver that keeps results from run to run would look far too quick there, so such
//! a solver is timed in a new process for each run.

mod history;
pub mod measure;

use std::time::Duration;

use anyhow::{Error, Result, bail, ensure};
use clap::ArgMatches;
use cli_base::output;
use cli_base::report::{BenchRow, Verdict};
use puzzle::host::{Finding, Report};
use puzzle::{Puzzle, Unfit};
use serde::Serialize;
use store::{Answers, Source};

use crate::args::{self, Limits};
use crate::cell::{self, TIME};
use crate::listing::{Listing, PART_3};
use crate::status::{self, Status};
use crate::supervisor::{Event, Mode, Task};
use crate::{input, options, verdict};
use measure::{FEWEST_RUNS, Sample, summary};

const TOO_LONG_TO_REPEAT: Duration = Duration::from_secs(3);

pub fn run(puzzles: &[Puzzle], matches: &ArgMatches, limits: Limits) -> Result<Status> {
    let (file, wanted) = (args::file(matches), matches.get_one::<String>("engine"));
    let needs_a_puzzle = Unfit("--input needs a puzzle: runner bench ID -i FILE".into());
    ensure!(file.is_none() || puzzles.len() <= 1, needs_a_puzzle);
    let engines = |puzzle: &Puzzle| -> Vec<&'static str> {
        puzzle.engines().filter(|engine| wanted.is_none_or(|wanted| wanted == engine)).collect()
    };
    let fitting = Vec::from_iter(puzzles.iter().filter(|puzzle| !engines(puzzle).is_empty()));
    if let Some(wanted) = wanted.filter(|_| fitting.is_empty()) {
        bail!(Unfit(format!("there is no engine {wanted:?}; `runner list` names them")));
    }

    #[rustfmt::skip]
    let columns = [
        ("id", 0), ("engine", 0), ("median", TIME), ("10% to 90%", 2 * TIME + 4), ("parse", TIME),
        ("part 1", TIME), ("part 2", TIME), (PART_3, TIME), ("runs", 6), ("memory", 9), ("change", 0),
    ];
    let listing = Listing::new(&columns, puzzles, matches.get_flag("json"));
    let mut rows = Rows { listing, has_default_input: file.is_none(), status: Status::Done };
    for puzzle in fitting {
        let Some(source) = file.clone().map(Source::File).or_else(|| input::default(puzzle)) else {
            output::note(format!("{} has no input to time", puzzle.id()));
            continue;
        };
        match prepare(Task::new(puzzle, source, args::job(puzzle, matches, limits), limits.timeout))
        {
            Ok((task, stored)) => rows.add_engines(task, &engines(puzzle), stored.as_ref())?,
            Err(error) => rows.fail(&error),
        }
    }
    Ok(rows.status)
}

/// Gives the task an input that can be read again and again, which a pipe cannot, and finds its answers.
fn prepare(mut task: Task) -> Result<(Task, Option<Answers>)> {
    if let Some(file) = task.source.file().filter(|file| file.is_file()) {
        let stored = options::answers_beside(&task.puzzle, file)?;
        return Ok((task, Some(stored)));
    }
    let text = task.jobs_with_texts()?.remove(0).1;
    task.source = Source::Text { name: task.source.to_string(), text };
    Ok((task, None))
}

/// The time of a wrong answer is no result.
fn ensure_right(task: &Task, report: &Report, stored: Option<&Answers>) -> Result<()> {
    let failure = report.failure.as_ref().map(|failure| task.error_of(failure, None));
    failure
        .or(report.findings.iter().find_map(|finding| task.error_in(finding)))
        .map_or(Ok(()), Err)?;
    let options = options::stored(&task.puzzle, &task.order.job.options);
    for finding in report.asked() {
        if let Some(stored) = stored.and_then(|answers| answers.get(&options, finding.part)) {
            let is_wrong = verdict::judge(finding, Some(stored), true) == Verdict::Failed;
            ensure!(!is_wrong, "{}: {}", task.source, verdict::mismatch(finding, stored));
        }
    }
    Ok(())
}

/// Times an engine whose `first` run gave this report.
fn time(task: &Task, first: &Report, stored: Option<&Answers>) -> Result<BenchRow> {
    ensure_right(task, first, stored)?;
    let mut fresh = vec![Sample::of(first)];
    if first.total_time > TOO_LONG_TO_REPEAT {
        return Ok(summary(&fresh));
    }
    let repeated = task.repeat(Mode::Bench).map(|event| match event {
        Event::Timed(row) => row,
        _ => unreachable!("a worker that benches ends with its times"),
    });
    // One slow run may be chance, so more of them are made before the repeats are doubted.
    loop {
        match repeated {
            Ok(repeated) if !is_far_quicker(&repeated, &summary(&fresh)) => return Ok(repeated),
            _ if fresh.len() == FEWEST_RUNS => break,
            _ => {}
        }
        let report = task.solve_quietly();
        ensure_right(task, &report, stored)?;
        fresh.push(Sample::of(&report));
    }
    let why =
        repeated.map_or_else(|error| format!("fails ({error})"), |_| "is far quicker".to_owned());
    let id = task.puzzle.id();
    output::note(format!(
        "{id} {why} when run again, so it may keep state; each run gets a fresh process"
    ));
    Ok(BenchRow { fresh_processes: true, ..summary(&fresh) })
}

/// Whether any stage gains more by being repeated than warm caches and mapped pages explain.
fn is_far_quicker(repeated: &BenchRow, fresh: &BenchRow) -> bool {
    const FACTOR: u64 = 4;
    const SLACK_NS: u64 = 1_000_000;
    let stages = |row: &BenchRow| {
        [Some(row.times.median_ns), Some(row.parse_ns), row.part1_ns, row.part2_ns, row.part3_ns]
    };
    let mut pairs = stages(repeated).into_iter().zip(stages(fresh));
    pairs.any(|(repeated, fresh)| fresh > repeated.map(|time| FACTOR * time + SLACK_NS))
}

/// The output, a row at a time.
struct Rows {
    listing: Listing,
    has_default_input: bool,
    status: Status,
}

impl Rows {
    /// Times those of `engines` that can do the job. It is a failure if none can.
    fn add_engines(
        &mut self,
        mut task: Task,
        engines: &[&str],
        stored: Option<&Answers>,
    ) -> Result<()> {
        #[derive(Serialize)]
        struct Failed<'a> {
            id: &'a str,
            engine: &'a str,
            error: String,
        }
        let (id, mut refusals) = (task.puzzle.id(), Vec::new());
        for &engine in engines {
            task.order.job.engine = Some(engine.to_owned());
            let first = task.solve_quietly();
            let mut failures =
                first.failure.iter().chain(first.findings.iter().filter_map(Finding::failure));
            if let Some(refusal) = failures.find(|failure| failure.cause.is_refusal()) {
                output::note(format!("{engine} is left out: {}", status::error_of(refusal, "")));
                refusals.push(task.error_of(refusal, None));
                continue;
            }
            match time(&task, &first, stored) {
                Ok(row) => {
                    let (id, engine) = (id.to_owned(), engine.to_owned());
                    self.add(
                        &task,
                        BenchRow { id, engine, peak_memory: first.peak_memory, ..row },
                    )?;
                }
                Err(error) => {
                    self.listing.add(
                        &Failed { id, engine, error: error.to_string() },
                        &[id, engine, "failed"],
                    )?;
                    self.fail(&error.context(format!("{id}, engine {engine}")));
                }
            }
        }
        if refusals.len() == engines.len() {
            self.fail(&refusals[0]);
        }
        Ok(())
    }

    fn add(&mut self, task: &Task, mut row: BenchRow) -> Result<()> {
        let previous = history::swap_times(task, self.has_default_input, &row);
        let not_kept = |error| output::note(format!("the times were not kept: {error:#}"));
        let previous = previous.map_err(not_kept).unwrap_or_default();
        row.previous_median_ns = previous.map(|times| times.median_ns);

        let time = |nanos| cell::time(Duration::from_nanos(nanos));
        let spread = format!("{} to {}", time(row.times.p10_ns), time(row.times.p90_ns));
        let [one, two] =
            [row.part1_ns, row.part2_ns].map(|nanos| nanos.map_or("-".to_owned(), time));
        let three = row.part3_ns.map(time).unwrap_or_default();
        let change = previous.map_or("-".to_owned(), |old| history::in_words(old, row.times));
        let [median, parse] = [row.times.median_ns, row.parse_ns].map(time);
        let (runs, memory) = (row.runs.to_string(), cell::memory(row.peak_memory));
        let cells = [
            &row.id,
            &row.engine,
            &median,
            &spread,
            &parse,
            &one,
            &two,
            &three,
            &runs,
            &memory,
            &change,
        ];
        self.listing.add(&row, &cells.map(String::as_str))
    }

    fn fail(&mut self, error: &Error) {
        self.status = self.status.max(status::report(error));
    }
}
