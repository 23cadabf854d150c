//! `cargo xtask register`: the runner's list of puzzles, made from the crates that are there.
//!
//! Two files hold it. The registry is written whole. In the runner's manifest, all entries of
//! puzzles are, what this release needs is added, and anything that a user has put there stays.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use store::{Day, Lock};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value, value};

use crate::cargo::cargo;
use crate::exit::Usage;
use crate::id;
use crate::manifest::{self, Crate, lookup};
use crate::project::{Project, REGISTRY, RUNNER_MANIFEST, is_in};

/// What the runner's manifest needs for `cargo xtask profile`. One from an earlier release lacks it.
const PROFILER: &str = r#"
dependencies.profiler = { workspace = true, optional = true }

[[bin]]
name = "profiled"
path = "src/profiled.rs"
test = false
required-features = ["profiler"]
"#;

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
    let puzzles = project.puzzles()?;
    let changed = registration.write(&puzzles)?;
    registration.update_lock_file();
    let count = puzzles.len();
    Ok(if changed {
        format!("Registered {count} puzzles.")
    } else {
        format!("All {count} puzzles are registered.")
    })
}

pub fn check(project: &Project) -> Result<()> {
    let stale = stale_files(project, &project.puzzles()?)?;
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
    let mut puzzles = puzzles.to_vec();
    puzzles.sort_by(|a, b| a.id.cmp(&b.id));
    for (index, puzzle) in puzzles.iter().enumerate() {
        let (id, folder) = (&puzzle.id, puzzle.folder.display());
        if let Some(twin) = puzzles.get(index + 1).filter(|next| next.id == *id) {
            let twin = twin.folder.display();
            bail!("{twin} and {folder} are both named {id}; change one name in its Cargo.toml");
        } else if let Some(why) = id::clash_in_runner(id) {
            bail!(Usage(format!("{folder} cannot be named {id}: {why}")));
        }
    }
    let mut files =
        vec![(RUNNER_MANIFEST, manifest(project, &puzzles)?), (REGISTRY, registry(&puzzles))];
    let lines_differ = |old: String, new: &str| !old.lines().eq(new.lines());
    files.retain(|(path, text)| project.read(path).map_or(true, |old| lines_differ(old, text)));
    Ok(files)
}

fn entry(puzzle: &Crate) -> String {
    let day = puzzle.day.map(|Day { year, day }| (year, day));
    format!("cli::register({}::PUZZLE, {:?}, {day:?})", puzzle.library(), puzzle.id)
}

fn registry(puzzles: &[Crate]) -> String {
    let lines =
        |puzzle: &Crate| format!("    #[cfg(feature = {:?})]\n    {},\n", puzzle.id, entry(puzzle));
    format!(
        "//! Every puzzle that the runner knows. `cargo xtask register` writes this file.\n\n\
         #[rustfmt::skip]\npub const PUZZLES: &[puzzle::Puzzle] = &[\n{}];\n",
        puzzles.iter().map(lines).collect::<String>()
    )
}

/// The runner's manifest, with each puzzle as an optional dependency and a default feature.
fn manifest(project: &Project, puzzles: &[Crate]) -> Result<String> {
    let mut manifest = manifest::read_toml(&project.path(RUNNER_MANIFEST))?;
    let (workspace, registry) = (
        manifest::read_toml(&project.path("Cargo.toml"))?,
        project.read(REGISTRY).unwrap_or_default(),
    );
    if lookup(&manifest, &["dependencies", "profiler"]).is_none() {
        let needed: DocumentMut = PROFILER.parse()?;
        manifest["dependencies"]["profiler"] = needed["dependencies"]["profiler"].clone();
        let programs = manifest.get_mut("bin").and_then(Item::as_array_of_tables_mut);
        let programs = programs.with_context(|| format!("{RUNNER_MANIFEST} has no [[bin]]"))?;
        programs.extend(
            needed["bin"]
                .as_array_of_tables()
                .into_iter()
                .flatten()
                .map(|it| Table::from_iter(it.clone())),
        );
    }
    let dependencies = manifest.entry("dependencies").or_insert(toml_edit::table());
    let dependencies = dependencies.as_table_mut();
    let dependencies =
        dependencies.with_context(|| format!("{RUNNER_MANIFEST} has no [dependencies]"))?;

    // An entry is ours if it is a puzzle's, was one's, or leads nowhere.
    let runner = project.path("crates/runner");
    dependencies.retain(|name, item| {
        let Some(folder) = item.get("path").and_then(Item::as_str) else { return true };
        let is_puzzle = |puzzle: &Crate| puzzle.id == name || folder == path_to(puzzle);
        !(puzzles.iter().any(is_puzzle)
            || is_in(&registry, name)
            || !runner.join(folder).join("Cargo.toml").is_file())
    });
    let foreign: Vec<String> = dependencies.iter().map(|(name, _)| name.to_owned()).collect();
    for puzzle in puzzles {
        dependencies.insert(&puzzle.id, value(dependency(puzzle, &workspace)));
    }

    let is_foreign = |name: &&str| {
        let stem = name.split(['/', '?']).next().unwrap_or_default().trim_start_matches("dep:");
        foreign.iter().any(|other| other == stem)
            || lookup(&manifest, &["features", name]).is_some()
    };
    let old = lookup(&manifest, &["features", "default"]).and_then(Item::as_array).into_iter();
    let kept = old.flatten().filter_map(Value::as_str).filter(is_foreign);
    let mut default = Array::new();
    for name in kept.chain(puzzles.iter().map(|puzzle| &*puzzle.id)) {
        default.push_formatted(Value::from(name).decorated("\n    ", ""));
    }
    default.set_trailing_comma(true);
    default.set_trailing("\n");
    let features = manifest.entry("features").or_insert(toml_edit::table()).as_table_like_mut();
    let features = features.with_context(|| format!("{RUNNER_MANIFEST} has no [features]"))?;
    *features.entry("default").or_insert(Item::None) = value(default);
    Ok(manifest.to_string())
}

fn path_to(puzzle: &Crate) -> String {
    format!("../{}", puzzle.folder_name())
}

/// The exact version keeps a package from taking a stranger's crate of the same name.
fn dependency(puzzle: &Crate, workspace: &DocumentMut) -> InlineTable {
    let inherited = || lookup(workspace, &["workspace", "package", "version"])?.as_str();
    let version =
        puzzle.get(&["package", "version"]).and_then(|own| own.as_str().or_else(inherited));
    let mut entry = InlineTable::from_iter([("path", path_to(puzzle))]);
    entry.extend(version.map(|version| ("version", format!("={version}"))));
    entry.insert("optional", true.into());
    entry
}
