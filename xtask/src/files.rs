//! Telling whether files have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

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
