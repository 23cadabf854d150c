//! The timing itself, which a worker does: one job, again and again.

use std::time::{Duration, Instant};

use anyhow::Result;
use cli_base::output;
use jzon::JsonValue;
use puzzle::Puzzle;
use puzzle::host::{Host, Input, Job, Outcome};

use crate::supervisor::{duration, nanos};
use crate::system;

const WARM_UP: Duration = Duration::from_millis(100);
const MEASURING: Duration = Duration::from_millis(500);
const TOO_LONG_TO_REPEAT: Duration = Duration::from_secs(3);
const FEWEST_RUNS: usize = 5;
const MOST_RUNS: usize = 200_000;
/// `--timeout` is for one run. Quick runs are told to the runner in batches of this length.
const LAP: Duration = Duration::from_millis(5);

pub struct Timing {
    /// The 10th percentile, the median and the 90th percentile of whole runs.
    pub totals: [Duration; 3],
    /// The medians of parsing and of the two parts.
    pub stages: [Option<Duration>; 3],
    pub runs: usize,
    /// After the first run, when the samples take no room yet.
    pub peak_memory: Option<u64>,
}

/// The times of one run.
struct Sample {
    total: Duration,
    stages: [Option<Duration>; 3],
}

struct Stopwatch;

impl Host for Stopwatch {
    fn keeps_files(&self) -> bool {
        false
    }
}

/// Calls `lap` between runs.
pub fn measure(puzzle: &Puzzle, job: &Job, text: &str, lap: &dyn Fn()) -> Result<Timing> {
    let (first, first_answers) = sample(puzzle, job, text)?;
    let peak_memory = system::peak_memory();
    if first.total > TOO_LONG_TO_REPEAT {
        return Ok(Timing::of(&[first], peak_memory));
    }
    let mut steady = true;
    let mut repeat = |fewest: usize, span: Duration| {
        let (start, mut samples) = (Instant::now(), Vec::new());
        let mut next_lap = start;
        while samples.len() < fewest || (start.elapsed() < span && samples.len() < MOST_RUNS) {
            if Instant::now() >= next_lap {
                lap();
                next_lap = Instant::now() + LAP;
            }
            let (sample, answers) = sample(puzzle, job, text)?;
            steady &= answers == first_answers;
            samples.push(sample);
        }
        anyhow::Ok(samples)
    };
    repeat(0, WARM_UP.saturating_sub(first.total))?;
    let samples = repeat(FEWEST_RUNS, MEASURING)?;
    if !steady {
        let id = puzzle.id();
        output::note(format!("{id} gives other answers when run again, so it may keep state"));
    }
    lap();
    Ok(Timing::of(&samples, peak_memory))
}

fn sample(puzzle: &Puzzle, job: &Job, text: &str) -> Result<(Sample, Vec<String>)> {
    let start = Instant::now();
    let report = job.run(puzzle, Input::Memory(text), &Stopwatch);
    let mut sample =
        Sample { total: start.elapsed(), stages: [Some(report.parse_time), None, None] };
    let mut answers = Vec::new();
    for finding in report.into_result()?.findings {
        if !matches!(finding.outcome, Outcome::Unsolved) {
            sample.stages[finding.part] = Some(finding.time);
        }
        answers.push(finding.outcome.into_text()?);
    }
    Ok((sample, answers))
}

impl Timing {
    fn of(samples: &[Sample], peak_memory: Option<u64>) -> Self {
        let totals = percentiles(samples.iter().map(|run| run.total).collect());
        let median = |stage: usize| {
            percentiles(samples.iter().filter_map(|run| run.stages[stage]).collect())
                .map(|at| at[1])
        };
        let (totals, stages) = (totals.unwrap_or_default(), [0, 1, 2].map(median));
        Self { totals, stages, runs: samples.len(), peak_memory }
    }

    /// Adds the keys of `runner bench --json`.
    pub fn write_to(&self, json: &mut JsonValue) {
        let [p10, median, p90] = self.totals.map(Some);
        let times = [median, p10, p90].into_iter().chain(self.stages);
        KEYS.into_iter().zip(times).for_each(|(key, time)| json[key] = time.map(nanos).into());
        json["runs"] = self.runs.into();
        json["peak_memory"] = self.peak_memory.into();
    }

    pub fn from_json(json: &JsonValue) -> Option<Self> {
        let [median, p10, p90, stages @ ..] = KEYS.map(|key| duration(&json[key]));
        let (runs, peak_memory) = (json["runs"].as_usize()?, json["peak_memory"].as_u64());
        Some(Self { totals: [p10?, median?, p90?], stages, runs, peak_memory })
    }
}

const KEYS: [&str; 6] = ["median_ns", "p10_ns", "p90_ns", "parse_ns", "part1_ns", "part2_ns"];

/// The times that 10%, 50% and 90% of the runs stayed within.
fn percentiles(mut times: Vec<Duration>) -> Option<[Duration; 3]> {
    times.sort_unstable();
    (!times.is_empty()).then(|| [10, 50, 90].map(|percent| times[times.len() * percent / 100]))
}
