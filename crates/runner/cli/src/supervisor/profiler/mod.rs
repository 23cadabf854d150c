//! The profiling itself, which a worker does: one job again and again, while a timer notes where it is.

mod samples;
mod summary;

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use jzon::JsonValue;
use puzzle::Puzzle;
use puzzle::host::Job;

use super::measure::sample;

/// Some systems give only 250 samples a second, and this is enough to tell a share to a few percent.
const ENOUGH: Duration = Duration::from_secs(2);
/// A solver that has not ended by now is profiled as far as it has come.
const LONGEST: Duration = Duration::from_secs(20);

/// Returns only with an error. Another thread gives `done` the profile, and the runner then ends
/// the process.
pub fn profile(
    puzzle: &Puzzle,
    job: &Job,
    text: &str,
    done: impl FnOnce(Result<JsonValue>) + Send + 'static,
) -> Result<()> {
    static RUNS: AtomicU64 = AtomicU64::new(0);
    samples::start().context("cannot take samples here; try samply or perf")?;
    let (start, id) = (Instant::now(), puzzle.id());
    thread::spawn(move || {
        thread::sleep(ENOUGH);
        while RUNS.load(Ordering::Relaxed) == 0 && start.elapsed() < LONGEST {
            thread::sleep(ENOUGH / 100);
        }
        let runs = RUNS.load(Ordering::Relaxed);
        done(summary::of(&samples::stop(), id, runs));
    });
    loop {
        sample(puzzle, job, text)?;
        RUNS.fetch_add(1, Ordering::Relaxed);
    }
}
