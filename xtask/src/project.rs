//! The crates that are there, and which of them are puzzles.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cli_base::output;
use store::{Day, Listed, Workspace};

use crate::Usage;
use crate::manifest::{self, Crate};
use crate::register::{REGISTRY, RUNNER_MANIFEST};

/// The workspace's own crates under `crates/`. Those under `xtask/` are all its own.
pub const TOOLS: [&str; 7] = ["cli", "cli-base", "draw", "puzzle", "runner", "store", "vector"];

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

    /// The crates in `parent` whose manifests have `text` in them, sorted. Looking for a text is far
    /// quicker than parsing hundreds of manifests.
    fn crates_with(&self, parent: &str, text: &str) -> Result<Vec<Crate>> {
        let mut crates = Vec::new();
        for entry in fs::read_dir(self.path(parent)).with_context(|| parent.to_owned())? {
            let folder = entry?.path();
            let manifest = fs::read(folder.join("Cargo.toml"));
            if manifest.is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(text)) {
                crates.push(Crate::read(&folder)?);
            }
        }
        crates.sort_by(Listed::order);
        Ok(crates)
    }

    /// All crates under `crates/`, sorted.
    pub fn crates(&self) -> Result<Vec<Crate>> {
        self.crates_with("crates", "")
    }

    /// The xtask and the crates in its folder.
    pub fn xtask_crates(&self) -> Result<Vec<Crate>> {
        let mut crates = self.crates_with("xtask", "")?;
        crates.push(Crate::read(&self.path("xtask"))?);
        Ok(crates)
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
                && !TOOLS.contains(&krate.id())
                && (is_in(&registry, &krate.id) || has_constant(krate))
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

    /// Some puzzles among which are all that `which` names. If there is none, they are all puzzles,
    /// so that the message can suggest one.
    fn candidates(&self, which: &str) -> Result<Vec<Crate>> {
        let namesake = Crate::read(&self.path("crates").join(which)).ok();
        let namesake =
            self.puzzles_among(Vec::from_iter(namesake.filter(|krate| krate.id == which)));
        if !namesake.is_empty() {
            return Ok(namesake);
        }
        let text = Day::named(which).map_or(which.to_owned(), |day| format!("{}/", day.year));
        let few = self.puzzles_among(self.crates_with("crates", &text)?);
        if store::named(&few, which).is_empty() { self.puzzles() } else { Ok(few) }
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

    /// The folder of a crate, and those of all crates that it reaches by path. A manifest that cannot
    /// be read leads no further, and is left for cargo to explain.
    pub fn reach(&self, krate: &Crate) -> Vec<PathBuf> {
        let mut folders = Vec::from_iter(krate.folder.canonicalize());
        let Ok(dependencies) = self.dependency_finder() else { return folders };
        let mut next = 0;
        while let Some(folder) = folders.get(next) {
            for folder in Crate::read(folder).iter().flat_map(&dependencies) {
                folders.extend((!folders.contains(&folder)).then_some(folder));
            }
            next += 1;
        }
        folders
    }

    /// A function that gives the folders of a crate's path dependencies.
    pub fn dependency_finder(&self) -> Result<impl Fn(&Crate) -> Vec<PathBuf>> {
        let workspace = manifest::read(&self.path("Cargo.toml"))?;
        Ok(move |krate: &Crate| krate.path_dependencies(&self.path("."), &workspace))
    }
}

pub fn is_in(registry: &str, id: &str) -> bool {
    registry.contains(&format!("feature = {id:?}"))
}
