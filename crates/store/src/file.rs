//! Reading and writing whole files. A write goes through a temporary file and a rename, so an
//! interruption leaves the old file whole.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;
use toml_edit::DocumentMut;

/// Writes `path`, in place of what it held. A link is followed, and permissions are kept.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&target).ok();
        ensure!(old.as_ref().is_none_or(|old| old.is_file()), "it is not a regular file");
        let staged = stage(&target, bytes)?;
        if let Some(old) = old {
            staged.as_file().set_permissions(old.permissions())?;
        }
        staged.persist(&target).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes `path`, which must not exist.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    stage(path, bytes)
        .and_then(|staged| Ok(staged.persist_noclobber(path).map_err(|failure| failure.error)?))
        .map(drop)
        .with_context(|| format!("cannot create {}", path.display()))
}

fn stage(target: &Path, bytes: &[u8]) -> Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Opened like any new file, so that it gets the usual permissions.
    let mut staged = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |path| fs::File::create_new(path))?;
    staged.as_file_mut().write_all(bytes)?;
    staged.as_file().sync_all()?;
    Ok(staged)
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
