//! The puzzles of the workspace, as its manifests list them, and the cargo commands that run them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use store::{Day, Workspace};
use toml_edit::{DocumentMut, Item};

use crate::Usage;

pub const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";

pub struct Project {
    pub workspace: Workspace,
    pub puzzles: Vec<Puzzle>,
}

pub struct Puzzle {
    pub id: String,
    /// Its day of Advent of Code, if it is from there.
    pub day: Option<Day>,
}

impl Project {
    pub fn open() -> Result<Self> {
        let mut project = Self { workspace: Workspace::find(), puzzles: Vec::new() };
        ensure!(
            project.path(RUNNER_MANIFEST).is_file(),
            "run this inside the workspace, which has an inputs folder"
        );
        // The puzzles are the runner's optional dependencies.
        let runner = project.manifest(RUNNER_MANIFEST)?;
        let dependencies =
            runner.get("dependencies").and_then(Item::as_table).into_iter().flatten();
        for (id, _) in dependencies.filter(|(_, item)| item.get("optional").is_some()) {
            let path = format!("crates/{id}/Cargo.toml");
            let manifest = project.manifest(&path)?;
            let day = ["package", "metadata", "advent"]
                .iter()
                .try_fold(manifest.as_item(), |item, key| item.get(key));
            let day = day.and_then(Item::as_str).map(str::parse).transpose().context(path)?;
            project.puzzles.push(Puzzle { id: id.to_owned(), day });
        }
        Ok(project)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.workspace.path(path)
    }

    pub fn read(&self, path: &str) -> Result<String> {
        fs::read_to_string(self.path(path)).with_context(|| format!("cannot read {path}"))
    }

    pub fn manifest(&self, path: &str) -> Result<DocumentMut> {
        self.read(path)?.parse().with_context(|| path.to_owned())
    }

    /// The puzzle that an id or `YEAR/DAY` names.
    pub fn puzzle(&self, name: &str) -> Result<&Puzzle> {
        let day = name.parse::<Day>().ok();
        let found = self
            .puzzles
            .iter()
            .find(|puzzle| puzzle.id == name || (day.is_some() && puzzle.day == day));
        let unknown = || match day {
            Some(day) => {
                format!("there is no puzzle for {day}; add it with `cargo xtask new {day}`")
            }
            None => store::unknown_id(name, self.puzzles.iter().map(|puzzle| &*puzzle.id)),
        };
        Ok(found.ok_or_else(|| Usage(unknown()))?)
    }
}

impl Puzzle {
    /// The runner, built with this puzzle alone.
    pub fn runner(&self, release: bool) -> Command {
        let (id, profile) = (&self.id, if release { "release" } else { "dev" });
        cargo(&format!(
            "run -q -p runner --bin solo --no-default-features -F solo,{id} --profile {profile} --"
        ))
    }

    /// `runner ID ARGS`, where `--release` is cargo's.
    pub fn solve(&self, args: &[OsString]) -> Command {
        let (release, args): (Vec<_>, Vec<_>) = args.iter().partition(|&arg| arg == "--release");
        let mut command = self.runner(!release.is_empty());
        command.arg(&self.id).args(args);
        command
    }
}

/// The cargo that started us, with `args` split at spaces.
pub fn cargo(args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(args.split_whitespace());
    // Cargo tells us about our own package. Passed on, that would look like a change to build
    // scripts that watch these variables, and they would run again.
    let is_ours =
        |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        command.env_remove(name);
    }
    command
}
