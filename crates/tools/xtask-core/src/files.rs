//! Whole folders: their files and their copies.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use store::{Stamp, stamp};

pub type Stamps = BTreeMap<PathBuf, Stamp>;

pub fn stamps(watched: &[PathBuf]) -> Stamps {
    let stamped = |file: PathBuf| stamp(&file).map(|stamp| (file, stamp));
    watched.iter().flat_map(|path| files_under(path)).filter_map(stamped).collect()
}

/// Every file under `path`, but for build output and what editors keep beside the real ones.
pub fn files_under(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let is_real = |path: &&PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('#') && !name.ends_with('~') && name != "target"
    };
    store::list(path).iter().flatten().filter(is_real).flat_map(|path| files_under(path)).collect()
}

/// Copies a file or a folder, hidden files too, but no build output and no repository. Links are followed.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        let copied = fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::copy(from, to));
        return copied.map(drop).with_context(|| format!("cannot copy {}", from.display()));
    }
    for entry in fs::read_dir(from).with_context(|| from.display().to_string())? {
        let name = entry?.file_name();
        if name != ".git" && !(name == "target" && from.join("Cargo.toml").exists()) {
            copy(&from.join(&name), &to.join(name))?;
        }
    }
    Ok(())
}
