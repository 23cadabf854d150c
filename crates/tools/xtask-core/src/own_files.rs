//! Where the xtask keeps files of its own. `cargo clean` deletes them all, and nothing is lost.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;

use crate::{Project, cargo};

/// A path beside the xtask's program. All checkouts that share a target folder share this path.
pub fn beside_xtask(name: &str) -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(format!("xtask-{name}")))
}

/// The folder in which cargo keeps what it has compiled: `build.build-dir`, or else the target folder.
///
/// Asking cargo before every build would lengthen the way from an edit to its answer. So the answer
/// is kept until the xtask is built anew, which a change of that folder brings about.
pub fn build_folder(project: &Project) -> Result<PathBuf> {
    let xtask = store::stamp(&env::current_exe()?);
    let setting = env::var_os("CARGO_BUILD_BUILD_DIR");
    let key = store::digest(format!("{xtask:?} {setting:?} {}", project.root.display()));

    // The file has the key on its first line, and the folder on its second.
    let path = beside_xtask("build-folder.txt")?;
    let kept = fs::read_to_string(&path).unwrap_or_default();
    if let Some(folder) = kept.strip_prefix(&format!("{key}\n")) {
        return Ok(folder.into());
    }

    let metadata = cargo::metadata()?;
    let folder = metadata.build_directory.unwrap_or(metadata.target_directory);
    store::replace(&path, format!("{key}\n{folder}").as_bytes())?;
    Ok(folder.into())
}
