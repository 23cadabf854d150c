//! The timing itself, which a worker does: one job, again and again.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cli_base::report::BenchRow;
use puzzle::Puzzle;
use puzzle::host::{Finding, Host, Input, Report};
use store::Times;

use crate::status;
use crate::supervisor::Repeated;

const WARM_UP: Duration = Duration::from_millis(100);
const MEASURING: Duration = Duration::from_millis(500);
pub const FEWEST_RUNS: usize = 5;
const MOST_RUNS: usize = 200_000;
/// `--timeout` is for one run. Quick runs are told to the runner in batches of this length.
const LAP: Duration = Duration::from_millis(5);

/// The times of one run.
#[derive(Clone, Default)]
pub struct Sample {
    total: Duration,
    parse: Duration,
    parts: [Option<Duration>; 3],
}

impl Sample {
    pub fn of(report: &Report) -> Self {
        let mut sample = Self::default();
        sample.add(report, report.total_time);
        sample
    }

    fn add(&mut self, report: &Report, total: Duration) {
        self.total += total;
        self.parse += report.parse_time;
        for finding in report.findings.iter().filter(|finding| !finding.is_unsolved()) {
            self.parts[finding.part - 1] = Some(finding.time);
        }
    }
}

struct Stopwatch;

impl Host for Stopwatch {
    fn wants_total_time(&self) -> bool {
        false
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
            let (sample, answers) = sample(puzzle, jobs)?;
            ensure!(
                *first_answers.get_or_insert_with(|| answers.clone()) == answers,
                "its answers change"
            );
            samples.push(sample);
        }
        Ok(samples)
    };
    samples(1, WARM_UP)?;
    let samples = samples(FEWEST_RUNS, MEASURING)?;
    lap();
    Ok(summary(&samples))
}

/// Solves each job once, and gives the times and the answers.
pub fn sample(puzzle: &Puzzle, jobs: &[Repeated]) -> Result<(Sample, Vec<String>)> {
    let (mut sample, mut answers) = (Sample::default(), Vec::new());
    for (job, text) in jobs {
        let start = Instant::now();
        let report = job.run(puzzle, Input::Memory(text), &Stopwatch);
        sample.add(&report, start.elapsed());
        if let Some(failure) =
            report.findings.iter().find_map(Finding::failure).or(report.failure.as_ref())
        {
            return Err(status::error_of(failure, ""));
        }
        answers.extend(report.asked().map(|finding| finding.text().to_owned()));
    }
    Ok((sample, answers))
}

/// The times of a row, from at least one sample.
pub fn summary(samples: &[Sample]) -> BenchRow {
    // The time that so many percent of the runs stayed within.
    let within = |percent: usize, time: &dyn Fn(&Sample) -> Option<Duration>| {
        let mut times =
            Vec::from_iter(samples.iter().filter_map(time).map(|it| it.as_nanos() as u64));
        let place = times.len() * percent / 100;
        (place < times.len()).then(|| *times.select_nth_unstable(place).1)
    };
    let [p10_ns, median_ns, p90_ns] =
        [10, 50, 90].map(|at| within(at, &|run| Some(run.total)).unwrap_or(0));
    let [part1_ns, part2_ns, part3_ns] = [0, 1, 2].map(|index| within(50, &|run| run.parts[index]));
    let parse_ns = within(50, &|run| Some(run.parse)).unwrap_or(0);
    let times = Times { p10_ns, median_ns, p90_ns };
    BenchRow {
        times,
        parse_ns,
        part1_ns,
        part2_ns,
        part3_ns,
        runs: samples.len(),
        ..BenchRow::default()
    }
}
