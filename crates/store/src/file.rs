//! Reading and writing whole files. A write goes through a temporary file and a rename, so an
//! interruption leaves the old file whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::DocumentMut;

/// Writes `path`, in place of what it held. A link is followed, and permissions are kept.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&target).ok();
        ensure!(old.as_ref().is_none_or(|old| old.is_file()), "it is not a regular file");
        let staged = Staged::beside(&target, bytes)?;
        if let Some(old) = old {
            fs::set_permissions(&staged.0, old.permissions())?;
        }
        Ok(fs::rename(&staged.0, &target)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes `path`, which must not exist.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let staged = Staged::beside(path, bytes)?;
        // A link fails if the name is taken. Not every file system has links, though.
        fs::hard_link(&staged.0, path).or_else(|error| match path.symlink_metadata() {
            Ok(_) => Err(error),
            Err(_) => fs::rename(&staged.0, path),
        })
    };
    write().with_context(|| format!("cannot create {}", path.display()))
}

/// A temporary file that is removed unless it has been renamed. The `tempfile` crate does the same,
/// but would add a tenth to the runner's cold build.
struct Staged(PathBuf);

impl Staged {
    fn beside(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        let mut attempt = 0;
        let (mut file, staged) = loop {
            let path = target.with_file_name(format!(".{}-{attempt}.tmp", process::id()));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => attempt += 1,
                file => break (file?, Self(path)),
            }
        };
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(staged)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// Reads one of our TOML formats. A missing file is an empty document, and one from a later
/// release is an error.
pub fn read_toml(path: &Path) -> Result<DocumentMut> {
    let read = || {
        let document: DocumentMut = match fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(DocumentMut::new()),
            text => text?.parse()?,
        };
        match document.get("format") {
            Some(format) if format.as_integer() != Some(1) => {
                bail!("expected format 1, found {}", format.to_string().trim())
            }
            _ => Ok(document),
        }
    };
    read().with_context(|| path.display().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn create_keeps_what_is_there_and_replace_leaves_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        create(&path, b"one").unwrap();
        assert!(create(&path, b"two").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"one");
        replace(&path, b"three").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"three");
        assert!(replace(folder.path(), b"four").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn the_old_file_is_never_written_to() {
        let folder = tempfile::tempdir().unwrap();
        let (path, twin) = (folder.path().join("a.txt"), folder.path().join("b.txt"));
        fs::write(&path, "old").unwrap();
        fs::hard_link(&path, &twin).unwrap();
        replace(&path, b"new").unwrap();
        assert_eq!(fs::read(&twin).unwrap(), b"old");
    }
}
