//! One process at a time, for whoever reads a file, changes it and writes it back.
//!
//! A write puts a new file in place of the old one, so the file itself cannot hold the lock. The
//! lock is on its folder. The system releases the lock when the process ends, however it ends.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};

use crate::file::behind_links;

/// A lock that is held until it is dropped. A second lock for the same place waits, in the same process too.
pub struct Lock {
    _folder: File,
}

impl Lock {
    /// Waits for the lock on a folder that exists only to be locked, and makes it if it is missing.
    pub fn on_folder(folder: &Path) -> Result<Self> {
        let failure = || format!("cannot lock {}", folder.display());
        fs::create_dir_all(folder).with_context(failure)?;
        let held = hold(folder).with_context(failure)?;
        Ok(Self { _folder: held })
    }

    /// Waits for the lock on the folder of `file`. The file need not exist.
    pub fn for_file(file: &Path) -> Result<Self> {
        let failure = || format!("cannot write {}", file.display());
        let target = behind_links(file).with_context(failure)?;
        let held = hold(folder_of(&target)).with_context(failure)?;
        Ok(Self { _folder: held })
    }
}

/// The folder that holds `file`. The parent of a bare name is empty, and so cannot be opened.
fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Waits for the lock on `folder`, which lasts until the result is closed.
#[cfg(not(windows))]
fn hold(folder: &Path) -> io::Result<File> {
    let folder = File::open(folder)?;
    // Some network drives have no locks. The command then goes on without one.
    let _ = folder.lock();
    Ok(folder)
}

/// Windows locks no folders. Here the lock is a file that nobody else may open, and that is gone
/// once it is closed.
#[cfg(windows)]
fn hold(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    use crate::file::{SHARING_VIOLATION, while_busy_on_windows};

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let path = folder.join(".lock.tmp");
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    // Another command's lock is waited for, however long that takes.
    loop {
        match while_busy_on_windows(|| options.open(&path)) {
            Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => {}
            opened => return opened,
        }
    }
}
