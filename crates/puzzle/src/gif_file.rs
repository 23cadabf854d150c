//! The file that `--gif` names. It replaces an earlier GIF, and no other kind of file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::NoPicture;
use crate::{Error, Result, ensure};

/// Refuses a path that has no folder, or that holds anything but an earlier GIF.
pub fn check_gif(path: &Path) -> Result<()> {
    check(path).map_err(no_picture)
}

fn check(path: &Path) -> Result<()> {
    let (name, folder) = (path.display(), path.parent().unwrap_or(path));
    ensure!(
        folder.as_os_str().is_empty() || folder.is_dir(),
        "cannot write {name}: there is no such folder"
    );
    ensure!(is_free_or_gif(path), "{name} exists and is no GIF, so it is left as it is");
    store::check_replaceable(path)
}

pub(crate) fn write(path: &Path, gif: &[u8]) -> Result<()> {
    check(path).and_then(|()| store::replace(path, gif)).map_err(no_picture)
}

fn no_picture(error: Error) -> Error {
    NoPicture(format!("{error:#}")).into()
}

fn is_free_or_gif(path: &Path) -> bool {
    let Ok(metadata) = path.metadata() else { return true };
    let mut magic = [0; 4];
    let mut is_gif = || {
        File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
            && &magic == b"GIF8"
    };
    metadata.is_file() && (metadata.len() == 0 || is_gif())
}
