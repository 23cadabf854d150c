//! The file that `--gif` names. It replaces an earlier GIF, and no other kind of file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use puzzle::host::NoPicture;
use puzzle::{Error, Opt, Result, Run, ensure};

/// The file that a puzzle's own option names, if a GIF is to be made. A path that cannot take it is
/// refused now, before any work is done.
pub fn gif_path(run: &Run, option: &Opt<PathBuf>) -> Result<Option<PathBuf>> {
    let path = option.get()?.filter(|_| run.host().keeps_files());
    path.as_deref().map(check_gif).transpose()?;
    Ok(path)
}

/// Refuses a path that has no folder, or that holds anything but an earlier GIF.
pub fn check_gif(path: &Path) -> Result<()> {
    let (name, folder) = (path.display(), path.parent().unwrap_or(path));
    let has_folder = folder.as_os_str().is_empty() || folder.is_dir();
    ensure!(has_folder, NoPicture(format!("cannot write {name}: there is no such folder")));
    let refusal = || NoPicture(format!("{name} exists and is no GIF, so it is left as it is"));
    ensure!(is_free_or_gif(path), refusal());
    store::check_replaceable(path).map_err(no_picture)
}

pub fn save_gif(path: &Path, gif: &[u8]) -> Result<()> {
    check_gif(path)?;
    store::replace(path, gif).map_err(no_picture)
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
