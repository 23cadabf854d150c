//! A file or a folder that is made under a temporary name, and renamed once it is whole.
//!
//! The `tempfile` crate does the same, but would add a tenth to the runner's first build.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process;

use anyhow::{Context, Result};

/// A temporary file or folder, which git ignores. Dropping this deletes whatever is still there.
pub struct Staged {
    pub path: PathBuf,
}

impl Staged {
    /// Makes an empty folder in `parent`.
    pub fn in_folder(parent: &Path) -> Result<Self> {
        let (staged, ()) = Self::create(parent, |path| fs::create_dir(path))
            .with_context(|| format!("cannot create a folder in {}", parent.display()))?;
        Ok(staged)
    }

    /// Makes an empty file in the folder of `target`, and opens it for writing.
    pub(crate) fn beside(target: &Path) -> io::Result<(Self, File)> {
        let folder = target.with_file_name("");
        Self::create(&folder, |path| File::create_new(path))
    }

    /// Calls `create` with one name after another, until it finds a free one. A command that was
    /// killed may have left a name taken, and its process id may be ours now.
    fn create<T>(parent: &Path, create: fn(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        let mut attempt = 0;
        loop {
            let path = parent.join(format!(".{}-{attempt}.tmp", process::id()));
            match create(&path) {
                Ok(created) => return Ok((Self { path }, created)),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => attempt += 1,
                Err(error) => return Err(error),
            }
        }
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        // After a rename there is nothing to delete, so a failure is usual.
        if self.path.is_dir() {
            let _ = fs::remove_dir_all(&self.path);
        } else {
            let _ = fs::remove_file(&self.path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_was_left_behind_stops_no_other() {
        let parent = tempfile::tempdir().unwrap();
        let first = Staged::in_folder(parent.path()).unwrap();
        let second = Staged::in_folder(parent.path()).unwrap();
        assert!(first.path != second.path && second.path.is_dir());
    }
}
