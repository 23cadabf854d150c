//! The file that `--gif` names. It replaces an earlier GIF, and no other kind of file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

/// Refuses a path that has no folder, or that holds anything but an earlier GIF.
pub fn check(path: &Path) -> Result<()> {
    let name = path.display();
    ensure!(path.with_file_name(".").is_dir(), "cannot write {name}: there is no such folder");
    store::check_replaceable(path)?;
    let mut start = Vec::new();
    if path.exists() {
        File::open(path)?.take(4).read_to_end(&mut start)?;
    }
    ensure!(
        matches!(&start[..], b"" | b"GIF8"),
        "{name} exists and is no GIF, so it is left as it is"
    );
    Ok(())
}

pub fn write(path: &Path, gif: &[u8]) -> Result<()> {
    check(path)?;
    store::replace(path, gif)
}
