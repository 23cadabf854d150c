//! Makes cargo see a source that has changed and still looks old.
//!
//! Cargo builds a crate again only if a source is newer than the last build. A file that was moved back
//! or copied with its time is older, and so is every file of a second clone with the same target folder.
//! So before a build we compare each source with a note from the last look. One that has changed without
//! getting a new time is given the present time.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};

use crate::Project;
use crate::cargo::own_file;
use crate::files::files_under;

/// The first line of the notes. Each further one is a file's mark, a tab, and its path from the root.
const FORMAT: &str = "format 2";
/// An editor may write a file and rename it this much later. No build fits in between.
const SAVING: Duration = Duration::from_millis(100);

/// Looks at the files under `crates/`, at `more` from elsewhere, and at those that earlier looks were given.
pub fn renew(project: &Project, more: &[PathBuf]) -> Result<()> {
    let path = own_file("sources.txt")?;
    let _turn = cli_base::take_turn(&own_file("locks/sources")?, "is looking at the sources")?;
    let last_look = store::stamp(&path).map_or(UNIX_EPOCH, |(time, _)| time);
    let old = fs::read_to_string(&path).unwrap_or_default();
    let old = old.strip_prefix(FORMAT).unwrap_or_default().lines();
    let old = old.filter_map(|line| line.split_once('\t'));
    let old = BTreeMap::from_iter(old.map(|(mark, file)| (project.root.join(file), mark)));

    // The runner computes no answer, and the xtask itself is made of the crates beneath it.
    let mut folders = store::list(&project.root.join("crates"))?;
    folders.retain(|folder| !folder.ends_with("runner") && !folder.ends_with("tools"));
    let usual = BTreeSet::from_iter(folders.iter().flat_map(|folder| files_under(folder)));

    let mut notes = FORMAT.to_owned();
    for file in BTreeSet::from_iter(usual.iter().chain(old.keys()).chain(more)) {
        let Ok(mut about) = file.metadata() else { continue };
        // The build that has just named a further file has read it as it is.
        let has_changed = old.get(file).map_or(usual.contains(file), |old| *old != mark(&about));
        let due = arrival(&about).map_or(last_look, |arrival| last_look.max(arrival - SAVING));
        if has_changed && about.modified()? < due {
            about = touch(file).context(format!("cannot mark {} as changed", file.display()))?;
        }
        let name = file.strip_prefix(&project.root).unwrap_or(file).display();
        notes += &format!("\n{}\t{name}", mark(&about));
    }
    fs::write(&path, notes).with_context(|| format!("cannot write {}", path.display()))
}

fn mark(about: &Metadata) -> String {
    let nanos = |time: Option<SystemTime>| time?.duration_since(UNIX_EPOCH).ok();
    let times = [about.modified().ok(), arrival(about)];
    let [modified, arrived] = times.map(|time| nanos(time).unwrap_or_default().as_nanos());
    format!("{modified} {arrived} {}", about.len())
}

/// When a file was last written, moved or copied. With this time, Unix also shows a file that was
/// moved back after a build by plain cargo, of which we have no note.
#[cfg(unix)]
fn arrival(about: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    UNIX_EPOCH.checked_add(Duration::new(about.ctime().try_into().ok()?, about.ctime_nsec() as u32))
}

#[cfg(not(unix))]
fn arrival(_: &Metadata) -> Option<SystemTime> {
    None
}

fn touch(path: &Path) -> std::io::Result<Metadata> {
    let file = File::options().write(true).open(path).or_else(|_| File::open(path))?;
    file.set_modified(SystemTime::now())?;
    file.metadata()
}
