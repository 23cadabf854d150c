//! The times and sizes of some files, by which `watch` sees a save.
//!
//! A build reads few files, so they are simply polled. Polling also works on network drives and in
//! containers, where change events get lost.

use std::collections::BTreeMap;
use std::path::PathBuf;

use store::Stamp;

use crate::files::files_under;

pub struct Snapshot {
    /// Files and folders, of which any may be missing.
    watched: Vec<PathBuf>,
    stamps: BTreeMap<PathBuf, Stamp>,
}

impl Snapshot {
    pub fn of(watched: Vec<PathBuf>) -> Self {
        Self { stamps: stamps(&watched), watched }
    }

    pub fn has_changed(&self) -> bool {
        stamps(&self.watched) != self.stamps
    }

    /// Watches other paths from now on. A file that was watched before keeps its stamp, so that no
    /// save is missed.
    pub fn watch_instead(&mut self, watched: Vec<PathBuf>) {
        let mut next = Self::of(watched);
        for (file, stamp) in &mut next.stamps {
            if let Some(earlier) = self.stamps.remove(file) {
                *stamp = earlier;
            }
        }
        *self = next;
    }
}

fn stamps(watched: &[PathBuf]) -> BTreeMap<PathBuf, Stamp> {
    let mut stamps = BTreeMap::new();
    for file in watched.iter().flat_map(|path| files_under(path)) {
        if let Some(stamp) = store::stamp(&file) {
            stamps.insert(file, stamp);
        }
    }
    stamps
}
