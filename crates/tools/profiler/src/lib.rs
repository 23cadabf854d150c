//! The runner with a profiler. This is a crate of its own, so that no other command has to build it.
//!
//! The profiler walks the stack inside a signal handler. Doing so is tested on Linux and known to crash
//! on macOS, so on other systems the solver is only repeated, while samply takes the samples from outside.

#[cfg(target_os = "linux")]
mod names;
#[cfg(target_os = "linux")]
mod samples;
#[cfg(target_os = "linux")]
mod summary;

use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use puzzle::Puzzle;

/// Some systems give only 250 samples a second, and this is enough to tell a share to a few percent.
const ENOUGH: Duration = Duration::from_secs(2);
/// A solver that has not ended by now is profiled as far as it has come.
const LONGEST: Duration = Duration::from_secs(20);
/// How often to look whether a long first run has ended.
const POLL: Duration = Duration::from_millis(20);

/// Profiles the puzzle that the command line names. `runner` is the folder of the calling crate, and
/// the code in the folders beside it counts as the solver's.
#[cfg(target_os = "linux")]
pub fn main(puzzles: &[Puzzle], runner: &str) -> ExitCode {
    let crates = std::path::Path::new(runner).with_file_name("");
    let profile = |id: &str, runs: &AtomicU64| {
        samples::start()?;
        let runs = wait_for_enough(runs);
        let samples = samples::stop();
        let profile = summary::of(&samples, id, &crates, runs)?;
        Ok(Some(profile))
    };
    cli::main_with(puzzles, Some(&profile))
}

/// Repeats the puzzle that the command line names, for as long as a profile needs.
#[cfg(not(target_os = "linux"))]
pub fn main(puzzles: &[Puzzle], _runner: &str) -> ExitCode {
    let only_wait = |_id: &str, runs: &AtomicU64| {
        wait_for_enough(runs);
        Ok(None)
    };
    cli::main_with(puzzles, Some(&only_wait))
}

/// Waits while another thread solves the puzzle, and gives the number of runs that have ended.
fn wait_for_enough(runs: &AtomicU64) -> u64 {
    let start = Instant::now();
    sleep(ENOUGH);
    while runs.load(Ordering::Relaxed) == 0 && start.elapsed() < LONGEST {
        sleep(POLL);
    }
    runs.load(Ordering::Relaxed)
}
