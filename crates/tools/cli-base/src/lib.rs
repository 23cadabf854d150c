//! What the runner and the xtask share. This crate is no part of the public interface.

mod catalogue;
pub mod exit;
pub mod output;
mod pool;
pub mod process;
pub mod progress;
mod report;
mod table;

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

pub use catalogue::{Catalogue, RUNNER_COMMANDS};
pub use pool::{Sink, cores, in_order};
pub use report::{BenchRow, CheckRow, Totals, Verdict};
pub use table::Table;

/// Reads the value of `--timeout`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected seconds above 0, such as 10 or 0.5")
}

/// Lets one command at a time do work that can take long, such as a build or a request to the site.
///
/// It waits for the lock of a file that serves for nothing else, and holds it until the file is
/// dropped. A long wait is explained by what the other command is `doing`.
pub fn take_turn(path: &Path, doing: &str) -> Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(path);
    let file = file.with_context(|| format!("cannot lock {}", path.display()))?;
    let note = format!("waiting for another command, which {doing}");
    // Some network drives have no locks. The command then goes on without one.
    let _ = output::note_if_slow(note, Duration::from_millis(300), || file.lock());
    Ok(file)
}
