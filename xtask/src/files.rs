//! Telling whether files have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// When each file was changed, and its size.
pub type Stamps = BTreeMap<PathBuf, (SystemTime, u64)>;

pub fn stamps(watched: &[PathBuf]) -> Stamps {
    let stamp = |file: PathBuf| {
        let about = file.metadata().ok()?;
        Some((file, (about.modified().ok()?, about.len())))
    };
    watched.iter().flat_map(|path| files_under(path)).filter_map(stamp).collect()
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
