//! One process at a time, for whoever reads a file, changes it and writes it back.
//!
//! A write puts a new file in place of the old one, so the file itself cannot hold the lock. Its
//! folder does. The system lets go when the process ends, however it ends.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};

use crate::file::behind_links;

/// Held until it is dropped. A second one for the same place waits, in the same process too.
pub struct Lock {
    _folder: File,
}

impl Lock {
    /// Waits for the lock on a folder that exists only to be locked, and makes it if it is missing.
    pub fn on_folder(folder: &Path) -> Result<Self> {
        let held = std::fs::create_dir_all(folder).and_then(|()| hold(folder));
        Ok(Self { _folder: held.with_context(|| format!("cannot lock {}", folder.display()))? })
    }

    /// Waits for the lock on the folder of `file`, which need not exist.
    pub fn for_file(file: &Path) -> Result<Self> {
        let lock = || {
            let target = behind_links(file)?;
            let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
            hold(folder.unwrap_or(Path::new(".")))
        };
        Ok(Self { _folder: lock().with_context(|| format!("cannot write {}", file.display()))? })
    }
}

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

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    // Another command's lock is waited for, however long that takes.
    loop {
        match crate::file::while_busy_on_windows(|| options.open(folder.join(".lock.tmp"))) {
            Err(error) if error.raw_os_error() == Some(crate::file::SHARING_VIOLATION) => {}
            opened => return opened,
        }
    }
}
