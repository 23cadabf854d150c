//! Whole folders: their files and their copies.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Every file under `path`, but for build output and what editors keep beside the real files.
pub fn files_under(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let mut files = Vec::new();
    for entry in store::list(path).unwrap_or_default() {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        let is_editors = name.starts_with('#') || name.ends_with('~');
        if !is_editors && name != "target" {
            files.extend(files_under(&entry));
        }
    }
    files
}

/// All that a folder holds, hidden files too.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let cannot_read = || format!("cannot read {}", folder.display());
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).with_context(cannot_read)? {
        paths.push(entry.with_context(cannot_read)?.path());
    }
    Ok(paths)
}

/// Whether `path` is a folder, and no link to one.
pub fn is_real_folder(path: &Path) -> bool {
    path.is_dir() && !path.is_symlink()
}

/// Copies a file or a folder, hidden files too, but no build output and no repository. A link is
/// followed.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        let cannot_copy = || format!("cannot copy {}", from.display());
        fs::create_dir_all(to.with_file_name("")).with_context(cannot_copy)?;
        fs::copy(from, to).with_context(cannot_copy)?;
        return Ok(());
    }
    for entry in entries(from)? {
        let name = entry.file_name().unwrap_or_default();
        let is_build_output = name == "target" && from.join("Cargo.toml").exists();
        if name != ".git" && !is_build_output {
            copy(&entry, &to.join(name))?;
        }
    }
    Ok(())
}
