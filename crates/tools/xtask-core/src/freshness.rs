//! Makes cargo see a source that has changed and still looks old.
//!
//! Cargo builds a crate again only if a source is newer than the last build. A file that was moved
//! back or copied with its time is older, and so is every file of a second checkout with the same
//! build folder. So before a build we compare each source with a note from the last look. A source
//! that has changed without getting a new time is given the present time.
//!
//! The notes describe what cargo has compiled, so they lie in its build folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};

use crate::files::files_under;
use crate::project::TOOLS;
use crate::{Project, own_files};

/// The first line of the notes. Each further one is a file's mark, a tab, and its path from the root.
const FORMAT: &str = "format 2";
/// An editor may write a file and rename it this much later. No build fits in between.
const SAVING: Duration = Duration::from_millis(100);

/// The [`mark`] of each file.
type Notes = BTreeMap<PathBuf, String>;

/// Gives the present time to each source that has changed and looks old.
///
/// The sources are the files under `crates/`, the `further` files that a build has just read, and
/// those that earlier looks were given.
pub fn renew(project: &Project, further: &[PathBuf]) -> Result<()> {
    let folder = match own_files::build_folder(project) {
        Ok(folder) => folder,
        // Cargo cannot read the workspace. So it will build nothing, and say why.
        Err(error) if error.is::<cargo_metadata::Error>() => return Ok(()),
        Err(error) => return Err(error),
    };
    let lock = folder.join("xtask-locks/sources");
    let _turn = cli_base::take_turn(&lock, "is looking at the sources")?;
    let path = folder.join("xtask-sources.txt");
    let last_look = store::stamp(&path).map_or(UNIX_EPOCH, |(time, _size)| time);
    let old_notes = read_notes(project, &path);

    let in_crates = files_in_crates(project)?;
    let sources = BTreeSet::from_iter(in_crates.iter().chain(old_notes.keys()).chain(further));
    let mut notes = Notes::new();
    for file in sources {
        let Ok(mut about) = file.metadata() else { continue };
        let has_changed = match old_notes.get(file) {
            Some(old_mark) => *old_mark != mark(&about),
            // The build that has just named a further file has read that file as it is now.
            None => in_crates.contains(file),
        };
        if has_changed && looks_old(&about, last_look)? {
            let cannot_touch = || format!("cannot mark {} as changed", file.display());
            about = touch(file).with_context(cannot_touch)?;
        }
        notes.insert(file.clone(), mark(&about));
    }
    write_notes(project, &path, &notes)
}

/// The files under `crates/`. The tools' sources are skipped: they cannot change an answer, and
/// touching them would rebuild the xtask while it runs.
fn files_in_crates(project: &Project) -> Result<BTreeSet<PathBuf>> {
    let mut files = BTreeSet::new();
    for folder in store::list(&project.root.join("crates"))? {
        let is_tools = folder.ends_with(TOOLS) && project.has_tools();
        if !is_tools {
            files.extend(files_under(&folder));
        }
    }
    Ok(files)
}

/// Notes that are missing, or in another format, count as empty.
fn read_notes(project: &Project, path: &Path) -> Notes {
    let text = fs::read_to_string(path).unwrap_or_default();
    let mut notes = Notes::new();
    for line in text.strip_prefix(FORMAT).unwrap_or_default().lines() {
        if let Some((mark, file)) = line.split_once('\t') {
            notes.insert(project.root.join(file), mark.to_owned());
        }
    }
    notes
}

fn write_notes(project: &Project, path: &Path, notes: &Notes) -> Result<()> {
    let mut text = FORMAT.to_owned();
    for (file, mark) in notes {
        let from_root = file.strip_prefix(&project.root).unwrap_or(file);
        text += &format!("\n{mark}\t{}", from_root.display());
    }
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

/// A text that changes whenever the file does: its two times, and its size.
fn mark(about: &Metadata) -> String {
    let modified = about.modified().map_or(0, nanos_since_1970);
    let arrived = arrival(about).map_or(0, nanos_since_1970);
    format!("{modified} {arrived} {}", about.len())
}

fn nanos_since_1970(time: SystemTime) -> u128 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos()
}

/// Whether the time of a changed file may lie before a build that did not see the change.
fn looks_old(about: &Metadata, last_look: SystemTime) -> io::Result<bool> {
    let modified = about.modified()?;
    let was_moved_in = arrival(about).is_some_and(|arrived| modified < arrived - SAVING);
    Ok(modified < last_look || was_moved_in)
}

/// When a file was last written, moved or copied. With this time, Unix also shows a file that was
/// moved back after a build by plain cargo, of which we have no note.
#[cfg(unix)]
fn arrival(about: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;

    let seconds = about.ctime().try_into().ok()?;
    let nanos = about.ctime_nsec().try_into().ok()?;
    UNIX_EPOCH.checked_add(Duration::new(seconds, nanos))
}

#[cfg(not(unix))]
fn arrival(_: &Metadata) -> Option<SystemTime> {
    None
}

/// Gives a file the present time.
fn touch(path: &Path) -> io::Result<Metadata> {
    // Windows needs the file open for writing. Unix also lets the owner touch a read-only file.
    let file = File::options().write(true).open(path).or_else(|_| File::open(path))?;
    file.set_modified(SystemTime::now())?;
    file.metadata()
}
