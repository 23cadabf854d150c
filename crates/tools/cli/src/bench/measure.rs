//! The timing itself, which a worker does: one job, again and again.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cli_base::BenchRow;
use puzzle::Puzzle;
use puzzle::host::{Input, Outcome, Report, Silent};
use store::Times;

use crate::blame;
use crate::supervisor::Repeated;

const WARM_UP: Duration = Duration::from_millis(100);
const MEASURING: Duration = Duration::from_millis(500);
pub const FEWEST_RUNS: usize = 5;
const MOST_RUNS: usize = 200_000;
/// `--timeout` is for one run. Telling the runner of each would slow quick runs down, so their
/// deadline is started anew only this often.
const RESTART_INTERVAL: Duration = Duration::from_millis(5);

/// The times of one run.
pub struct Sample {
    total: Duration,
    parse: Duration,
    /// A part that is not written has no time.
    parts: [Option<Duration>; 3],
}

impl Sample {
    pub fn of(report: &Report) -> Self {
        let mut parts = [None; 3];
        for finding in &report.findings {
            if !finding.is_unsolved() {
                parts[finding.part - 1] = Some(finding.time);
            }
        }
        Self { total: report.total_time, parse: report.parse_time, parts }
    }
}

/// Times the jobs, and calls `restart_deadline` between runs. It is an error if their answers change.
pub fn repeat(puzzle: &Puzzle, jobs: &[Repeated], restart_deadline: &dyn Fn()) -> Result<BenchRow> {
    let mut series = Series { puzzle, jobs, restart_deadline, first_outcomes: None };
    series.run_for(WARM_UP, 1)?;
    let samples = series.run_for(MEASURING, FEWEST_RUNS)?;
    restart_deadline();
    Ok(summary(&samples))
}

/// The runs of one benchmark.
struct Series<'a> {
    puzzle: &'a Puzzle,
    jobs: &'a [Repeated],
    restart_deadline: &'a dyn Fn(),
    /// What the first run gave, and each later one must give.
    first_outcomes: Option<Vec<Outcome>>,
}

impl Series<'_> {
    /// Runs the jobs until `span` has passed, and at least `fewest` times.
    fn run_for(&mut self, span: Duration, fewest: usize) -> Result<Vec<Sample>> {
        let start = Instant::now();
        let mut next_restart = start;
        let mut samples = Vec::new();
        while samples.len() < fewest || (start.elapsed() < span && samples.len() < MOST_RUNS) {
            if Instant::now() >= next_restart {
                (self.restart_deadline)();
                next_restart = Instant::now() + RESTART_INTERVAL;
            }
            let report = run_once(self.puzzle, self.jobs)?;
            samples.push(Sample::of(&report));

            let outcomes = Vec::from_iter(report.findings.into_iter().map(|found| found.outcome));
            let first = self.first_outcomes.get_or_insert_with(|| outcomes.clone());
            ensure!(*first == outcomes, "its answers change");
        }
        Ok(samples)
    }
}

/// Solves each job once. It is an error if a part fails.
pub fn run_once(puzzle: &Puzzle, jobs: &[Repeated]) -> Result<Report> {
    let mut whole = Report::default();
    for Repeated { job, text } in jobs {
        let start = Instant::now();
        let report = job.run(puzzle, Input::Memory(text), &Silent);
        whole.extend(Report { total_time: start.elapsed(), ..report });
    }
    if let Some(failure) = whole.failures().next() {
        return Err(blame::without_place(failure));
    }
    Ok(whole)
}

/// The times of a row, from at least one sample.
pub fn summary(samples: &[Sample]) -> BenchRow {
    let total = |percent| percentile(samples, percent, |run| Some(run.total)).unwrap_or(0);
    BenchRow {
        times: Times { p10_ns: total(10), median_ns: total(50), p90_ns: total(90) },
        parse_ns: percentile(samples, 50, |run| Some(run.parse)).unwrap_or(0),
        part1_ns: percentile(samples, 50, |run| run.parts[0]),
        part2_ns: percentile(samples, 50, |run| run.parts[1]),
        part3_ns: percentile(samples, 50, |run| run.parts[2]),
        runs: samples.len(),
        ..BenchRow::default()
    }
}

/// The nanoseconds that one stage stayed within, in so many percent of the runs that have that stage.
fn percentile(
    samples: &[Sample],
    percent: usize,
    stage: fn(&Sample) -> Option<Duration>,
) -> Option<u64> {
    let mut times = Vec::from_iter(samples.iter().filter_map(stage));
    if times.is_empty() {
        return None;
    }
    let place = times.len() * percent / 100;
    let (_, time, _) = times.select_nth_unstable(place);
    Some(time.as_nanos() as u64)
}
