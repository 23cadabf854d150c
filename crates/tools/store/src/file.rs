//! Reading and writing whole files. A write goes through a temporary file and a rename, so an
//! interruption leaves the old file whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Staged;

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_as_utf8(path).with_context(|| path.display().to_string())?;
    String::from_utf8(bytes).map_err(|error| {
        let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let line = valid.split(|&byte| byte == b'\n').count();
        let cause = format!("expected UTF-8 text, found the byte {:#04x}", rest[0]);
        anyhow!("{}: line {line}: {cause}", path.display())
    })
}

/// The bytes of a file without its byte-order mark. UTF-16 is converted, and all else is left as it is.
fn read_as_utf8(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    let mut bytes = Vec::new();
    decoder.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Renames a file or a folder. Windows refuses that while another program has a file in it open,
/// as a virus scanner or an editor does with new files.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    while_busy_on_windows(|| fs::rename(from, to))
}

/// The code by which Windows says that another program has a file open.
pub(crate) const SHARING_VIOLATION: i32 = 32;

/// Tries `work` for up to ten seconds, while Windows says that another program has the file.
pub(crate) fn while_busy_on_windows<T>(work: impl Fn() -> io::Result<T>) -> io::Result<T> {
    const RETRIES: u32 = 1000;
    const PAUSE: Duration = Duration::from_millis(10);
    for _ in 0..RETRIES {
        match work() {
            Err(error) if is_busy_on_windows(&error) => thread::sleep(PAUSE),
            result => return result,
        }
    }
    work()
}

fn is_busy_on_windows(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

/// Writes `path`, in place of what it held. A link is followed, and permissions are kept.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    check_replaceable(path)?;
    stage_and_rename(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn stage_and_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = behind_links(path)?;
    let staged = stage(&target, bytes)?;
    if let Ok(old) = target.metadata() {
        fs::set_permissions(&staged.path, old.permissions())?;
    }
    rename(&staged.path, &target)
}

/// Refuses what [`replace`] must leave alone. A rename alone would replace a read-only file too.
pub fn check_replaceable(path: &Path) -> Result<()> {
    let Ok(old) = path.metadata() else { return Ok(()) };
    ensure!(old.is_file(), "cannot write {}: it is not a regular file", path.display());
    ensure!(!old.permissions().readonly(), "cannot write {}: it is read-only", path.display());
    Ok(())
}

/// Where `path` leads, even if nothing is there yet.
pub(crate) fn behind_links(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        // A relative target counts from the folder of the link.
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Writes `path`, which must not exist, and makes its folder if that is missing.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    stage_and_link(path, bytes).with_context(|| format!("cannot create {}", path.display()))
}

/// Gives the new file its name by a hard link, which unlike a rename fails if the name is taken.
fn stage_and_link(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let staged = stage(path, bytes)?;
    let Err(error) = fs::hard_link(&staged.path, path) else { return Ok(()) };
    let is_taken = path.symlink_metadata().is_ok();
    if is_taken {
        return Err(error);
    }
    // Not every file system has hard links.
    rename(&staged.path, path)
}

/// Writes `bytes` into a temporary file beside `target`, and waits until they are on the disk.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<Staged> {
    let (staged, mut file) = Staged::beside(target)?;
    file.write_all(bytes)?;
    // Some network drives cannot promise that a file is on the disk, and write it all the same.
    // After any other failure, such as a full disk, the file may not be whole.
    if let Err(error) = file.sync_all()
        && !is_unsupported(&error)
    {
        return Err(error);
    }
    Ok(staged)
}

/// Whether an error only says that the drive does not have the operation.
fn is_unsupported(error: &io::Error) -> bool {
    /// On macOS this differs from `EOPNOTSUPP`, and has no `ErrorKind`.
    const ENOTSUP: i32 = 45;
    if cfg!(target_vendor = "apple") && error.raw_os_error() == Some(ENOTSUP) {
        return true;
    }
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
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
    fn a_drive_that_cannot_sync_fails_no_save_and_a_full_one_does() {
        assert!(is_unsupported(&ErrorKind::Unsupported.into()));
        assert!(!is_unsupported(&ErrorKind::StorageFull.into()));
        #[cfg(unix)]
        assert!(is_unsupported(&io::Error::from_raw_os_error(libc::ENOTSUP)));
    }

    #[test]
    fn a_read_only_file_stays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        fs::write(&path, "old").unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(replace(&path, b"new").unwrap_err().to_string().contains("a.txt: it is read-only"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }

    #[test]
    #[cfg(unix)]
    fn a_dangling_link_is_followed_and_a_circle_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for (link, target) in [("a", "b"), ("b", "c"), ("circle", "circle")] {
            std::os::unix::fs::symlink(target, path(link)).unwrap();
        }
        replace(&path("a"), b"new").unwrap();
        assert!(path("a").is_symlink() && fs::read(path("c")).unwrap() == b"new");
        assert!(replace(&path("circle"), b"new").is_err());
    }

    #[test]
    fn the_old_file_is_never_written_to() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        let twin = folder.path().join("b.txt");
        fs::write(&path, "old").unwrap();
        fs::hard_link(&path, &twin).unwrap();
        replace(&path, b"new").unwrap();
        assert_eq!(fs::read(&twin).unwrap(), b"old");
    }
}
