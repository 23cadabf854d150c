//! One command at a time, for work that can take long, such as a build or a request to the site.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::output;

/// Waits for the lock of a file that serves for nothing else, and holds it until the file is dropped.
/// A long wait is explained by what the other command is `doing`.
pub fn take_turn(path: &Path, doing: &str) -> Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(path);
    let file = file.with_context(|| format!("cannot lock {}", path.display()))?;
    if file.try_lock().is_err() {
        let note = format!("waiting for another command, which {doing}");
        // Some network drives have no locks. The command then goes on without one.
        let _ = output::note_if_slow(note, Duration::from_millis(300), || file.lock());
    }
    Ok(file)
}
