//! The timing itself, which a worker does: one job, again and again.

use std::time::{Duration, Instant};

use anyhow::Result;
use cli_base::output;
use jzon::JsonValue;
use puzzle::Puzzle;
use puzzle::host::{Host, Input, Job, Outcome};

use crate::cell::nanos;
use crate::system;

const WARM_UP: Duration = Duration::from_millis(100);
const MEASURING: Duration = Duration::from_millis(500);
const TOO_LONG_TO_REPEAT: Duration = Duration::from_secs(3);
const FEWEST_RUNS: usize = 5;
const MOST_RUNS: usize = 200_000;
/// `--timeout` is for one run. Quick runs are told to the runner in batches of this length.
const LAP: Duration = Duration::from_millis(5);

/// What the parts that were asked for gave.
type Answers = [Option<String>; 2];

/// The times of one run.
pub struct Sample {
    total: Duration,
    stages: [Option<Duration>; 3],
}

struct Stopwatch;

impl Host for Stopwatch {
    fn wants_total_time(&self) -> bool {
        false
    }

    fn keeps_files(&self) -> bool {
        false
    }
}

/// Gives the keys of `runner bench --json` and the `answers`, and calls `lap` between runs.
pub fn measure(puzzle: &Puzzle, job: &Job, text: &str, lap: &dyn Fn()) -> Result<JsonValue> {
    let (first, first_answers) = sample(puzzle, job, text)?;
    // Later the samples take room too.
    let peak_memory = system::peak_memory();
    if first.total > TOO_LONG_TO_REPEAT {
        return Ok(timing(&[first], first_answers, peak_memory));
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
    Ok(timing(&samples, first_answers, peak_memory))
}

pub fn sample(puzzle: &Puzzle, job: &Job, text: &str) -> Result<(Sample, Answers)> {
    let start = Instant::now();
    let report = job.run(puzzle, Input::Memory(text), &Stopwatch);
    let mut sample =
        Sample { total: start.elapsed(), stages: [Some(report.parse_time), None, None] };
    let mut answers = Answers::default();
    for finding in report.into_result()?.findings {
        if !matches!(finding.outcome, Outcome::Unsolved) {
            sample.stages[finding.part] = Some(finding.time);
            answers[finding.part - 1] =
                Some(finding.outcome.into_text()?).filter(|_| finding.asked);
        }
    }
    Ok((sample, answers))
}

fn timing(samples: &[Sample], answers: Answers, peak_memory: Option<u64>) -> JsonValue {
    // The time that so many percent of the runs stayed within.
    let within = |percent: usize, time: &dyn Fn(&Sample) -> Option<Duration>| {
        let mut times: Vec<u64> = samples.iter().filter_map(time).map(nanos).collect();
        let place = times.len() * percent / 100;
        (place < times.len()).then(|| *times.select_nth_unstable(place).1)
    };
    let [p10, median, p90] = [10, 50, 90].map(|percent| within(percent, &|run| Some(run.total)));
    let [parse, one, two] = [0, 1, 2].map(|stage| within(50, &|run| run.stages[stage]));
    jzon::object! {
        median_ns: median, p10_ns: p10, p90_ns: p90, parse_ns: parse, part1_ns: one, part2_ns: two,
        runs: samples.len(), peak_memory: peak_memory, answers: Vec::from(answers),
    }
}
