//! `runner bench`: the time from text in memory to all answers, for each engine.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::ArgMatches;
use puzzle::host::{Input, Job, Outcome, Silent};
use puzzle::{MemoryLimit, Puzzle, Unfit};
use store::Workspace;

use crate::args;
use crate::output::{self, Status};
use crate::source::{Source, is_refusal};
use crate::table::{Table, time};

const WARM_UP: Duration = Duration::from_millis(100);
const MEASURING: Duration = Duration::from_millis(500);
const TOO_LONG_TO_REPEAT: Duration = Duration::from_secs(3);
const FEWEST_RUNS: usize = 5;
const MOST_RUNS: usize = 200_000;

/// The times of one run.
struct Sample {
    total: Duration,
    parse: Duration,
    parts: [Option<Duration>; 2],
}

struct Timing {
    id: &'static str,
    engine: &'static str,
    samples: Vec<Sample>,
}

pub fn run(puzzles: &[&Puzzle], matches: &ArgMatches, memory: MemoryLimit) -> Result<Status> {
    let (file, wanted) = (args::file(matches), matches.get_one::<String>("engine"));
    if file.is_some() && puzzles.len() > 1 {
        bail!(Unfit("--input needs a puzzle: runner bench ID -i FILE".into()));
    }
    let engines = |puzzle: &Puzzle| -> Vec<&'static str> {
        puzzle.engines().filter(|engine| wanted.is_none_or(|wanted| wanted == engine)).collect()
    };
    if let Some(wanted) = wanted.filter(|_| puzzles.iter().all(|puzzle| engines(puzzle).is_empty()))
    {
        bail!(Unfit(format!("there is no engine {wanted:?}; `runner list` names them")));
    }

    let (mut timings, mut status) = (Vec::new(), Status::Done);
    for puzzle in puzzles.iter().filter(|puzzle| !engines(puzzle).is_empty()) {
        let named = file.clone().map(Source::File);
        let Some(source) = named.or_else(|| Source::stored(puzzle, &Workspace::find())) else {
            output::note(format!("{} has no input to time", puzzle.id()));
            continue;
        };
        match time_engines(puzzle, &engines(puzzle), &args::job(puzzle, matches, memory), &source) {
            Ok(more) => timings.extend(more),
            Err(error) => status = status.max(output::report(&error)),
        }
    }
    if matches.get_flag("json") {
        timings.iter().try_for_each(|timing| output::print(timing.json()))?;
    } else if !timings.is_empty() {
        output::print(table(&timings))?;
    }
    Ok(status)
}

/// Times those of `engines` that can do the job. It is an error if none can.
fn time_engines(
    puzzle: &Puzzle,
    engines: &[&'static str],
    job: &Job,
    source: &Source,
) -> Result<Vec<Timing>> {
    let text = source.open(job.memory)?.into_string().with_context(|| source.to_string())?;
    let (mut timings, mut refusal) = (Vec::new(), None);
    for &engine in engines {
        let job = Job { engine: Some(engine.to_owned()), ..job.clone() };
        match measure(puzzle, &job, &text).with_context(|| source.to_string()) {
            Ok(samples) => timings.push(Timing { id: puzzle.id(), engine, samples }),
            Err(error) if is_refusal(&error) => {
                output::note(format!("{engine} is left out: {}", error.root_cause()));
                refusal.get_or_insert(error);
            }
            Err(error) => return Err(error),
        }
    }
    refusal.filter(|_| timings.is_empty()).map_or(Ok(timings), Err)
}

fn measure(puzzle: &Puzzle, job: &Job, text: &str) -> Result<Vec<Sample>> {
    let repeat = |fewest: usize, span: Duration| {
        let (start, mut samples) = (Instant::now(), Vec::new());
        while samples.len() < fewest || (start.elapsed() < span && samples.len() < MOST_RUNS) {
            samples.push(sample(puzzle, job, text)?);
        }
        anyhow::Ok(samples)
    };
    let warm_up: Vec<Sample> = repeat(1, WARM_UP)?;
    if warm_up[0].total > TOO_LONG_TO_REPEAT { Ok(warm_up) } else { repeat(FEWEST_RUNS, MEASURING) }
}

fn sample(puzzle: &Puzzle, job: &Job, text: &str) -> Result<Sample> {
    let start = Instant::now();
    let report = job.run(puzzle, Input::Memory(text), &Silent)?;
    let mut sample = Sample { total: start.elapsed(), parse: report.parse_time, parts: [None; 2] };
    for finding in report.findings {
        match finding.outcome {
            Outcome::Failed(error) => return Err(error),
            Outcome::Unsolved => {}
            _ => sample.parts[finding.part - 1] = Some(finding.time),
        }
    }
    Ok(sample)
}

impl Timing {
    /// The time that `percent` of the runs stayed within.
    fn percentile(
        &self,
        percent: usize,
        of: impl Fn(&Sample) -> Option<Duration>,
    ) -> Option<Duration> {
        let mut times: Vec<Duration> = self.samples.iter().filter_map(of).collect();
        times.sort();
        times.get(times.len() * percent / 100).copied()
    }

    /// The 10th percentile, the median and the 90th percentile of whole runs.
    fn totals(&self) -> [Duration; 3] {
        [10, 50, 90]
            .map(|percent| self.percentile(percent, |run| Some(run.total)).unwrap_or_default())
    }

    /// The medians of parsing and of the two parts.
    fn stages(&self) -> [Option<Duration>; 3] {
        let part = |index: usize| self.percentile(50, |run| run.parts[index]);
        [self.percentile(50, |run| Some(run.parse)), part(0), part(1)]
    }

    fn json(&self) -> jzon::JsonValue {
        let nanos = |time: Duration| time.as_nanos() as u64;
        let [p10, median, p90] = self.totals().map(nanos);
        let [parse, part1, part2] = self.stages().map(|stage| stage.map(nanos));
        jzon::object! {
            id: self.id, engine: self.engine, median_ns: median, p10_ns: p10, p90_ns: p90,
            parse_ns: parse, part1_ns: part1, part2_ns: part2, runs: self.samples.len(),
        }
    }
}

fn table(timings: &[Timing]) -> Table<8> {
    let mut table =
        Table::new(["id", "engine", "median", "10% to 90%", "parse", "part 1", "part 2", "runs"]);
    for timing in timings {
        let [p10, median, p90] = timing.totals().map(time);
        let [parse, one, two] = timing.stages().map(|stage| stage.map_or("-".to_owned(), time));
        let (spread, runs) = (format!("{p10} to {p90}"), timing.samples.len());
        table.row([&timing.id, &timing.engine, &median, &spread, &parse, &one, &two, &runs]);
    }
    table
}
