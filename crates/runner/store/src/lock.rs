//! One process at a time, for whoever reads a file, changes it and writes it back.
//!
//! A write puts a new file in place of the old one, so the file itself cannot hold the lock. Its
//! folder does. The system lets go when the process ends, however it ends.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use cli_base::output;

use crate::file::behind_links;

/// Held until it is dropped. A second one for the same place waits, in the same process too.
pub struct Lock(pub File);

impl Lock {
    /// Waits for the lock on the folder of `file`, which need not exist.
    pub fn for_file(file: &Path) -> Result<Self> {
        let lock = || {
            let target = behind_links(file)?;
            let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
            hold(folder.unwrap_or(Path::new(".")))
        };
        let held = saying_so(&format!("is writing beside {}", file.display()), lock);
        Ok(Self(held.with_context(|| format!("cannot write {}", file.display()))?))
    }

    /// Waits for the lock of a file that serves for nothing else. Whoever has it is `doing` this.
    pub fn named(path: &Path, doing: &str) -> Result<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.with_context(|| format!("cannot lock {}", path.display()))?;
        // Some network drives have no locks. Working there without one beats not working.
        let _ = file.try_lock().or_else(|_| saying_so(doing, || file.lock()));
        Ok(Self(file))
    }
}

fn saying_so<T>(doing: &str, wait: impl FnOnce() -> T) -> T {
    let note = format!("waiting for another command, which {doing}");
    output::note_if_slow(note, Duration::from_millis(300), wait)
}

#[cfg(not(windows))]
fn hold(folder: &Path) -> io::Result<File> {
    let folder = File::open(folder)?;
    let _ = folder.lock();
    Ok(folder)
}

/// Windows locks no folders. Here the lock is a file that nobody else may open, and that is gone
/// once it is closed.
#[cfg(windows)]
fn hold(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    // A file that is being deleted denies access for a moment, and a read-only folder for good.
    let mut denials = 0..100;
    loop {
        match options.open(folder.join(".lock.tmp")) {
            Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => {}
            Err(error)
                if error.kind() == io::ErrorKind::PermissionDenied && denials.next().is_some() => {}
            opened => return opened,
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}
