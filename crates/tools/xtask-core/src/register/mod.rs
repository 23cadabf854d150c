//! `cargo xtask register`: the runner's list of puzzles, made from the crates that are there.
//!
//! Two files hold it. The registry is written whole. In the runner's manifest, all entries of
//! puzzles are, what this release needs is added, and anything that a user has put there stays.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use store::{Day, Lock};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Value, table, value};

use crate::cargo::cargo;
use crate::id;
use crate::manifest::{Crate, lookup, table_at, text_at};
use crate::project::{Project, REGISTRY, RUNNER_MANIFEST, is_in};

/// What the runner's manifest needs for `cargo xtask profile`. One from an earlier release lacks it.
const PROFILER: &str = include_str!("../../template/profiler.toml");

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
        let stale = stale_files(self.project, puzzles)?;
        for (path, text) in &stale {
            store::replace(&self.project.path(path), text.as_bytes())?;
        }
        Ok(!stale.is_empty())
    }

    /// Any command that resolves the workspace brings the lock file up to date, so should this fail,
    /// the next one does. `cargo update` takes three times as long, since it looks for newer versions.
    pub fn update_lock_file(&self) {
        let _ = cargo("tree --package xtask --depth 0 --offline").output();
    }
}

pub fn run(project: &Project) -> Result<String> {
    let registration = Registration::lock(project)?;
    // What git leaves of a deleted crate would stop every cargo command.
    store::list(&project.path("crates"))?.iter().for_each(|folder| remove_if_empty(folder));
    let puzzles = project.puzzles()?.all;
    let changed = registration.write(&puzzles)?;
    registration.update_lock_file();
    let all = format!("{} puzzles", puzzles.len());
    Ok(if changed { format!("Registered {all}.") } else { format!("All {all} are registered.") })
}

pub fn check(project: &Project) -> Result<()> {
    let stale = stale_files(project, &project.puzzles()?.all)?;
    let paths: Vec<&str> = stale.iter().map(|(path, _)| *path).collect();
    ensure!(paths.is_empty(), "out of date: {}; run `cargo xtask register`", paths.join(", "));
    Ok(())
}

/// Registers a crate that was copied in or has changed its day, before it is built.
pub fn ensure_registered(project: &Project, puzzles: &[Crate]) -> Result<()> {
    let registry = project.read(REGISTRY).unwrap_or_default();
    if !puzzles.iter().all(|puzzle| registry.contains(&entry(puzzle))) {
        cli_base::output::note(run(project)?);
    }
    Ok(())
}

/// Removes a folder that has no file in it, however deep.
fn remove_if_empty(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders.for_each(|entry| remove_if_empty(&entry.path()));
    let _ = fs::remove_dir(folder);
}

/// The files that are not as they should be, each with its right text.
fn stale_files(project: &Project, puzzles: &[Crate]) -> Result<Vec<(&'static str, String)>> {
    let mut by_id = BTreeMap::new();
    for puzzle in puzzles {
        let (id, folder) = (&puzzle.id, puzzle.folder.display());
        if let Some(twin) = by_id.insert(id, puzzle).map(|twin| twin.folder.display()) {
            bail!("{folder} and {twin} are both named {id}; change one name in its Cargo.toml");
        } else if let Some(why) = id::clash_in_runner(id) {
            bail!(cli_base::exit::usage(format!("{folder} cannot be named {id}: {why}")));
        }
    }
    let puzzles = Vec::from_iter(by_id.into_values());
    let manifest = manifest(project, &puzzles).context(RUNNER_MANIFEST)?;
    let mut files = vec![(RUNNER_MANIFEST, manifest), (REGISTRY, registry(&puzzles))];
    files.retain(|(path, new)| !project.read(path).is_ok_and(|old| old.lines().eq(new.lines())));
    Ok(files)
}

fn entry(puzzle: &Crate) -> String {
    let day = puzzle.day.map(|Day { year, day }| (year, day));
    let library = id::in_code(text_at(&puzzle.manifest, "lib.name").unwrap_or(&puzzle.id));
    format!("cli::register({library}::PUZZLE, {:?}, {day:?})", puzzle.id)
}

fn registry(puzzles: &[&Crate]) -> String {
    let lines = |it: &&Crate| format!("    #[cfg(feature = {:?})]\n    {},\n", it.id, entry(it));
    let entries: String = puzzles.iter().map(lines).collect();
    let head = "//! Every puzzle that the runner knows. `cargo xtask register` writes this file.";
    format!("{head}\n\n#[rustfmt::skip]\npub const PUZZLES: &[puzzle::Puzzle] = &[\n{entries}];\n")
}

/// The runner's manifest, with each puzzle as an optional dependency and a default feature.
fn manifest(project: &Project, puzzles: &[&Crate]) -> Result<String> {
    let text = project.read(RUNNER_MANIFEST)?;
    let mut manifest: DocumentMut = text.parse()?;
    if lookup(&manifest, "dependencies.profiler").is_none() {
        manifest = (text + PROFILER).parse()?;
    }
    let dependencies = manifest["dependencies"].as_table_mut().context("no [dependencies]")?;

    // An entry is ours if it is a puzzle's, was one's, or leads nowhere.
    let registry = project.read(REGISTRY).unwrap_or_default();
    dependencies.retain(|name, item| {
        let Some(folder) = item.get("path").and_then(Item::as_str) else { return true };
        let is_puzzle = puzzles.iter().any(|puzzle| puzzle.id == name || folder == path_to(puzzle));
        let is_there = project.path("crates/runner").join(folder).join("Cargo.toml").is_file();
        is_there && !is_puzzle && !is_in(&registry, name)
    });
    let foreign: Vec<String> = dependencies.iter().map(|(name, _)| name.to_owned()).collect();
    let inherited = project.setting("package.version");
    dependencies.extend(puzzles.iter().map(|it| (&it.id, dependency(it, inherited.as_deref()))));

    manifest.entry("features").or_insert(table());
    let features = table_at(&mut manifest, "features").context("no [features]")?;
    let is_foreign = |name: &&str| {
        let stem = name.split(['/', '?']).next().unwrap_or_default().trim_start_matches("dep:");
        foreign.iter().any(|other| other == stem) || features.contains_key(name)
    };
    let old = features.get("default").and_then(Item::as_array).into_iter().flatten();
    let names = old.filter_map(Value::as_str).filter(is_foreign);
    let names = names.chain(puzzles.iter().map(|puzzle| &*puzzle.id));
    let mut default = Array::from_iter(names.map(|it| Value::from(it).decorated("\n    ", "")));
    default.set_trailing_comma(true);
    default.set_trailing("\n");
    *features.entry("default").or_insert(Item::None) = value(default);
    Ok(manifest.to_string())
}

fn path_to(puzzle: &Crate) -> String {
    format!("../{}", puzzle.folder_name())
}

/// The exact version keeps a package from taking a stranger's crate of the same name.
fn dependency(puzzle: &Crate, inherited: Option<&str>) -> InlineTable {
    let own = lookup(&puzzle.manifest, "package.version");
    let version = own.and_then(|own| own.as_str().or(inherited));
    let mut entry = InlineTable::from_iter([("path", path_to(puzzle))]);
    entry.extend(version.map(|version| ("version", format!("={version}"))));
    entry.insert("optional", true.into());
    entry
}
