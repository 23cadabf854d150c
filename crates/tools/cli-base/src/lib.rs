//! What the runner and the xtask share. This crate is no part of the public interface.

mod catalogue;
pub mod difference;
pub mod exit;
pub mod output;
mod pool;
pub mod process;
pub mod progress;
mod report;
mod table;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use store::Lock;

pub use catalogue::{Catalogue, RUNNER_COMMANDS};
pub use pool::{Sink, cores, in_order};
pub use report::{BenchRow, CheckRow, Solved, SolvedPart, Totals, Verdict};
pub use table::Table;

/// Reads the value of `--timeout`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected seconds above 0, such as 10 or 0.5";
    let seconds: f64 = text.parse().map_err(|_| EXPECTED)?;
    let time = Duration::try_from_secs_f64(seconds).map_err(|_| EXPECTED)?;
    if time.is_zero() {
        return Err(EXPECTED);
    }
    Ok(time)
}

/// Lets one command at a time do work that can take long, such as a build or a request to the site.
///
/// The turn lasts until the lock on `folder` is dropped. During a long wait, a note says what the
/// other command is `doing`.
pub fn take_turn(folder: &Path, doing: &str) -> Result<Lock> {
    let note = format!("waiting for another command, which {doing}");
    output::note_if_slow(note, Duration::from_millis(300), || Lock::on_folder(folder))
}
