//! `cargo xtask register`: the runner's list of puzzles, made from the crates that are there.
//!
//! Two files hold the list: the runner's manifest and its registry. Each has a module here.

mod manifest;
pub(crate) mod registry;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use cli_base::{exit, output};
use store::Lock;

use crate::project::{Export, RUNNER_MANIFEST};
use crate::{Crate, Project, cargo, files, id};
use registry::{REGISTRY, Registry};

/// Registers the crates that are puzzles now, and no others. Gives a sentence about that.
pub fn run(project: &Project) -> Result<String> {
    let registration = Registration::lock(project)?;
    let (puzzles, former): (Vec<_>, Vec<_>) =
        project.puzzles()?.all.into_iter().partition(is_still_a_puzzle);
    for krate in former {
        let file = krate.library_file();
        output::note(format!("{} is no puzzle: {} exports no PUZZLE", krate.id, file.display()));
    }
    registration.update(&puzzles)
}

/// Fails if [`run`] would change the list.
pub fn check(project: &Project) -> Result<()> {
    let mut puzzles = project.puzzles()?.all;
    puzzles.retain(is_still_a_puzzle);
    let puzzles = sorted_by_id(&puzzles)?;

    let mut stale = Vec::new();
    let old_manifest = project.read(RUNNER_MANIFEST)?;
    let new_manifest = manifest::with_puzzles(project, &puzzles).context(RUNNER_MANIFEST)?;
    if !manifest::same_but_for_versions(&old_manifest, &new_manifest)? {
        stale.push(RUNNER_MANIFEST);
    }
    if !has_text(project, REGISTRY, &registry::with_puzzles(&puzzles)) {
        stale.push(REGISTRY);
    }
    ensure!(stale.is_empty(), "out of date: {}; run `cargo xtask register`", stale.join(", "));
    Ok(())
}

/// Registers a crate that was copied in or has changed its day, before it is built.
pub fn ensure_registered(project: &Project, puzzles: &[Crate]) -> Result<()> {
    let registry = Registry::read(project);
    if puzzles.iter().all(|puzzle| registry.has_entry(puzzle)) {
        return Ok(());
    }
    let registration = Registration::lock(project)?;
    output::note(registration.update(&project.puzzles()?.all)?);
    Ok(())
}

fn is_still_a_puzzle(registered: &Crate) -> bool {
    Export::of(registered) != Export::Absent
}

/// The right to change which crates there are. One process has it at a time.
pub struct Registration<'a> {
    project: &'a Project,
    _lock: Lock,
}

impl<'a> Registration<'a> {
    pub fn lock(project: &'a Project) -> Result<Self> {
        Ok(Self { project, _lock: Lock::for_file(&project.path(RUNNER_MANIFEST))? })
    }

    /// Registers `puzzles` and no others, and gives whether that changed anything. The workspace
    /// builds after each step, so even a killed run breaks nothing.
    pub fn write(&self, puzzles: &[Crate]) -> Result<bool> {
        let puzzles = sorted_by_id(puzzles)?;
        let manifest = manifest::with_puzzles(self.project, &puzzles).context(RUNNER_MANIFEST)?;
        let registry = registry::with_puzzles(&puzzles);

        let mut has_changed = false;
        for (path, text) in [(RUNNER_MANIFEST, manifest), (REGISTRY, registry)] {
            if !has_text(self.project, path, &text) {
                store::replace(&self.project.path(path), text.as_bytes())?;
                has_changed = true;
            }
        }
        Ok(has_changed)
    }

    /// Brings Cargo.lock up to date. If that fails, the next build does it.
    pub fn update_lock_file(&self) {
        // Any command that resolves the workspace will do. `cargo update` takes three times as long,
        // since it looks for newer versions.
        let _ = cargo::command(&["tree", "--package=xtask", "--depth=0", "--offline"]).output();
    }

    /// Registers `puzzles`, leaves the workspace fit for cargo, and gives a sentence about that.
    fn update(&self, puzzles: &[Crate]) -> Result<String> {
        remove_leftovers(self.project)?;
        let has_changed = self.write(puzzles)?;
        self.update_lock_file();
        let count = puzzles.len();
        if has_changed {
            Ok(format!("Registered {count} puzzles."))
        } else {
            Ok(format!("All {count} puzzles are registered."))
        }
    }
}

/// Sorts the puzzles, and refuses an id that the runner cannot take.
fn sorted_by_id(puzzles: &[Crate]) -> Result<Vec<&Crate>> {
    let mut by_id = BTreeMap::new();
    for puzzle in puzzles {
        let id = &puzzle.id;
        let folder = puzzle.folder.display();
        if let Some(twin) = by_id.insert(id, puzzle) {
            let twin = twin.folder.display();
            bail!("{folder} and {twin} are both named {id}; change one name in its Cargo.toml");
        }
        if let Some(why) = id::clash_in_runner(id) {
            bail!(exit::usage_error(format!("{folder} cannot be named {id}: {why}")));
        }
    }
    Ok(by_id.into_values().collect())
}

/// Whether a file has this text, with whatever line ends.
fn has_text(project: &Project, path: &str, text: &str) -> bool {
    project.read(path).is_ok_and(|old| old.lines().eq(text.lines()))
}

/// Removes each folder under `crates/` that has no file in it at all. Git may leave such a folder of
/// a deleted crate, and it would stop every cargo command.
fn remove_leftovers(project: &Project) -> Result<()> {
    for folder in store::list(&project.path("crates"))? {
        if has_only_folders(&folder) {
            let cannot_remove = || format!("cannot remove the empty folder {}", folder.display());
            fs::remove_dir_all(&folder).with_context(cannot_remove)?;
        }
    }
    Ok(())
}

/// Whether `path` is a folder with no file and no link in it, however deep.
fn has_only_folders(path: &Path) -> bool {
    if !files::is_real_folder(path) {
        return false;
    }
    let Ok(entries) = files::entries(path) else { return false };
    entries.iter().all(|entry| has_only_folders(entry))
}
