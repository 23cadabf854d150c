//! The timing itself, which a worker does: one job, again and again.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cli_base::BenchRow;
use puzzle::Puzzle;
use puzzle::host::{Input, Report, Silent};
use store::Times;

use crate::Repeated;

const WARM_UP: Duration = Duration::from_millis(100);
const MEASURING: Duration = Duration::from_millis(500);
pub const FEWEST_RUNS: usize = 5;
const MOST_RUNS: usize = 200_000;
/// `--timeout` is for one run. Quick runs are told to the runner in batches of this length.
const LAP: Duration = Duration::from_millis(5);

/// The times of one run.
pub struct Sample {
    total: Duration,
    parse: Duration,
    parts: [Option<Duration>; 3],
}

impl Sample {
    pub fn of(report: &Report) -> Self {
        let time = |part| report.finding(part).filter(|it| !it.is_unsolved()).map(|it| it.time);
        Self { total: report.total_time, parse: report.parse_time, parts: [1, 2, 3].map(time) }
    }
}

/// Times the jobs, and calls `lap` between runs. It is an error if their answers change.
pub fn repeat(puzzle: &Puzzle, jobs: &[Repeated], lap: &dyn Fn()) -> Result<BenchRow> {
    let mut first_answers = None;
    let mut samples = |fewest: usize, span: Duration| {
        let (start, mut samples) = (Instant::now(), Vec::new());
        let mut next_lap = start;
        while samples.len() < fewest || (start.elapsed() < span && samples.len() < MOST_RUNS) {
            if Instant::now() >= next_lap {
                lap();
                next_lap = Instant::now() + LAP;
            }
            let report = run_once(puzzle, jobs)?;
            samples.push(Sample::of(&report));
            let answers = Vec::from_iter(report.findings.into_iter().map(|it| it.outcome));
            let first = first_answers.get_or_insert_with(|| answers.clone());
            ensure!(*first == answers, "its answers change");
        }
        Ok(samples)
    };
    samples(1, WARM_UP)?;
    let samples = samples(FEWEST_RUNS, MEASURING)?;
    lap();
    Ok(summary(&samples))
}

/// Solves each job once. It is an error if a part fails.
pub fn run_once(puzzle: &Puzzle, jobs: &[Repeated]) -> Result<Report> {
    let mut whole = Report::default();
    for Repeated { job, text } in jobs {
        let start = Instant::now();
        let report = job.run(puzzle, Input::Memory(text), &Silent);
        whole.extend(Report { total_time: start.elapsed(), ..report });
    }
    let error = whole.failures().next().map(|failure| crate::blame::without_place(failure));
    error.map_or(Ok(whole), Err)
}

/// The times of a row, from at least one sample.
pub fn summary(samples: &[Sample]) -> BenchRow {
    // The time that so many percent of the runs stayed within.
    let within = |percent: usize, time: &dyn Fn(&Sample) -> Option<Duration>| {
        let mut times = Vec::from_iter(samples.iter().filter_map(time));
        let place = times.len() * percent / 100;
        (place < times.len()).then(|| times.select_nth_unstable(place).1.as_nanos() as u64)
    };
    let total = |percent| within(percent, &|run| Some(run.total)).unwrap_or(0);
    let times = Times { p10_ns: total(10), median_ns: total(50), p90_ns: total(90) };
    let [part1_ns, part2_ns, part3_ns] = [0, 1, 2].map(|index| within(50, &|run| run.parts[index]));
    let parse_ns = within(50, &|run| Some(run.parse)).unwrap_or(0);
    let runs = samples.len();
    BenchRow { times, parse_ns, part1_ns, part2_ns, part3_ns, runs, ..BenchRow::default() }
}
