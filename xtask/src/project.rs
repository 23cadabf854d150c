//! The crates that are there, and which of them are puzzles.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cli_base::output;
use store::{Day, Listed, Workspace};

use crate::exit::Usage;
use crate::manifest::Crate;

pub const REGISTRY: &str = "crates/runner/src/registry.rs";
pub const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";

/// The folders of the workspace's own tools. Every other crate is a puzzle or what one calls.
const TOOLS: [&str; 4] = ["crates/puzzle", "crates/runner", "crates/util/vector", "xtask"];

/// Holds the id of the puzzle that was last started or added.
const CURRENT: &str = "inputs/.current";

pub struct Project {
    pub workspace: Workspace,
}

impl Project {
    pub fn open() -> Result<Self> {
        let project = Self { workspace: Workspace::find() };
        ensure!(
            project.path(RUNNER_MANIFEST).is_file(),
            "run this inside the workspace, which has an inputs folder"
        );
        Ok(project)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.workspace.path(path)
    }

    pub fn read(&self, path: &str) -> Result<String> {
        fs::read_to_string(self.path(path)).with_context(|| format!("cannot read {path}"))
    }

    /// The crates that lie directly under `crates/`, sorted.
    pub fn crates(&self) -> Result<Vec<Crate>> {
        let mut folders = store::list(&self.path("crates"))?;
        folders.retain(|folder| folder.join("Cargo.toml").is_file());
        let mut crates: Vec<_> =
            folders.iter().map(|one| Crate::read(one)).collect::<Result<_>>()?;
        crates.sort_by(Listed::order);
        Ok(crates)
    }

    pub fn is_tool(&self, krate: &Crate) -> bool {
        let folders = TOOLS.iter().flat_map(|tools| self.path(tools).canonicalize());
        folders.into_iter().any(|tools| krate.folder.starts_with(tools))
    }

    /// All puzzles, sorted.
    pub fn puzzles(&self) -> Result<Vec<Crate>> {
        Ok(self.puzzles_among(self.crates()?))
    }

    /// A puzzle depends on `puzzle` and has a `PUZZLE`. One that is registered stays one while its
    /// code is being rewritten.
    pub fn puzzles_among(&self, mut crates: Vec<Crate>) -> Vec<Crate> {
        let registry = self.read(REGISTRY).unwrap_or_default();
        let has_constant = |krate: &Crate| {
            let code = fs::read_to_string(krate.source()).unwrap_or_default();
            let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
            let is_apart = |c: char| !c.is_alphanumeric() && c != '_';
            lines.flat_map(|line| line.split(is_apart)).any(|word| word == "PUZZLE")
        };
        crates.retain(|krate| {
            krate.get(&["dependencies", "puzzle"]).is_some()
                && (is_in(&registry, &krate.id) || has_constant(krate) && !self.is_tool(krate))
        });
        crates
    }

    pub fn is_registered(&self, puzzle: &Crate) -> bool {
        self.read(REGISTRY).is_ok_and(|registry| is_in(&registry, &puzzle.id))
    }

    /// The puzzles that an id, a `YEAR/DAY` or a `YEAR` names; without a name, the current one.
    pub fn choose(&self, which: Option<&str>) -> Result<Vec<Crate>> {
        let Some(which) = which else { return Ok(vec![self.current()?]) };
        Ok(store::choose(&self.candidates(which)?, which)
            .map_err(Usage)?
            .into_iter()
            .cloned()
            .collect())
    }

    /// The puzzle that an id or a `YEAR/DAY` names; without a name, the current one.
    pub fn puzzle(&self, name: Option<&str>) -> Result<Crate> {
        let Some(name) = name else { return self.current() };
        Ok(store::choose_one(&self.candidates(name)?, name).map_err(Usage)?.clone())
    }

    /// The puzzle in the folder that `which` suggests, or else all. Reading hundreds of manifests
    /// would double the time from an edit to its answer.
    fn candidates(&self, which: &str) -> Result<Vec<Crate>> {
        let id = Day::named(which).map_or(which.to_owned(), Day::id);
        let namesake = Crate::read(&self.path("crates").join(id)).into_iter().collect();
        let namesake = self.puzzles_among(namesake);
        if store::named(&namesake, which).is_empty() { self.puzzles() } else { Ok(namesake) }
    }

    /// The puzzle whose folder the user is in, or else the one last started or added.
    fn current(&self) -> Result<Crate> {
        let (root, here) = (self.path(".").canonicalize()?, env::current_dir()?.canonicalize()?);
        let inside = |parent| here.strip_prefix(root.join(parent)).ok()?.iter().next();
        let in_crate = || Crate::read(&self.path("crates").join(inside("crates")?)).ok();
        let ids = [
            (in_crate().map(|krate| krate.id), "whose folder this is"),
            (
                inside("inputs/examples").and_then(|id| id.to_str()).map(String::from),
                "whose folder this is",
            ),
            (self.read(CURRENT).ok(), "which was started or added last"),
        ];
        for (id, why) in ids {
            if let Some(puzzle) = id.and_then(|id| self.puzzle(Some(id.trim())).ok()) {
                output::note(format!("taking {}, {why}", puzzle.id));
                return Ok(puzzle);
            }
        }
        bail!(Usage("name a puzzle, or run this in its folder".into()))
    }

    /// Makes this the puzzle that commands take when none is named.
    pub fn set_current(&self, id: &str) -> Result<()> {
        store::replace(&self.path(CURRENT), format!("{id}\n").as_bytes())
    }
}

pub fn is_in(registry: &str, id: &str) -> bool {
    registry.contains(&format!("feature = {id:?}"))
}
