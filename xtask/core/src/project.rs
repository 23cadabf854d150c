//! The crates that are there, and which of them are puzzles.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, bail, ensure};
use cli_base::output;
use cli_base::which::{self, Listed};
use store::{Day, Workspace};

use crate::cargo;
use crate::exit::Usage;
use crate::manifest::{self, Crate};

pub const REGISTRY: &str = "crates/runner/src/registry.rs";
pub const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";

/// The folders of the workspace's own tools. Every other crate is a puzzle or what one calls.
const TOOLS: [&str; 5] =
    ["crates/puzzle", "crates/runner", "crates/util/draw", "crates/util/vector", "xtask"];

/// Holds the id of the puzzle that was last started or added.
const CURRENT: &str = "inputs/.current";

pub struct Project {
    pub workspace: Workspace,
    /// The whole path of the workspace, without links.
    pub root: PathBuf,
}

impl Project {
    /// The workspace around the current folder.
    pub fn open() -> Result<Self> {
        Self::at(Workspace::find())
    }

    pub fn at(workspace: Workspace) -> Result<Self> {
        let has_runner = workspace.path(RUNNER_MANIFEST).is_file();
        ensure!(has_runner, "run this inside the workspace, which has an inputs folder");
        Ok(Self { root: workspace.path(".").canonicalize()?, workspace })
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.workspace.path(path)
    }

    pub fn read(&self, path: &str) -> Result<String> {
        store::read_text(&self.path(path))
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

    /// All crates of the workspace, as cargo finds them.
    pub fn members(&self) -> Result<Vec<Crate>> {
        let folders = cargo::members()?.into_iter().map(|it| it.manifest_path.with_file_name(""));
        folders.map(|folder| Crate::read(folder.as_std_path())).collect()
    }

    pub fn is_tool(&self, krate: &Crate) -> bool {
        TOOLS.iter().any(|tools| krate.folder.starts_with(self.root.join(tools)))
    }

    /// Whether a crate comes with the tools, and so is not the user's.
    pub fn is_ours(&self, krate: &Crate) -> bool {
        self.is_tool(krate) || krate.is_marked("shipped")
    }

    /// The repository of the tools, in a workspace that has them as git dependencies.
    pub fn tools_url(&self) -> Option<String> {
        let root = manifest::read_toml(&self.path("Cargo.toml")).ok()?;
        Some(
            manifest::lookup(&root, &["workspace", "dependencies", "puzzle", "git"])?
                .as_str()?
                .to_owned(),
        )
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

    /// The puzzles that an id, a `YEAR/DAY` or a `YEAR` names; without a name, all.
    pub fn named_or_all(&self, name: Option<&str>) -> Result<Vec<Crate>> {
        let candidates = name.map_or_else(|| self.puzzles(), |name| self.candidates(name))?;
        Ok(which::choose(&candidates, name).map_err(Usage)?.into_iter().cloned().collect())
    }

    pub fn named_or_current(&self, name: Option<&str>) -> Result<Vec<Crate>> {
        if name.is_some() { self.named_or_all(name) } else { Ok(vec![self.current()?]) }
    }

    /// The puzzle that an id or a `YEAR/DAY` names; without a name, the current one.
    pub fn puzzle(&self, name: Option<&str>) -> Result<Crate> {
        let Some(name) = name else { return self.current() };
        Ok(which::choose_one(&self.candidates(name)?, name).map_err(Usage)?.clone())
    }

    /// The puzzle in the folder that `name` suggests, or else all. Reading hundreds of manifests
    /// would double the time from an edit to its answer.
    fn candidates(&self, name: &str) -> Result<Vec<Crate>> {
        let id = Day::named(name).map_or(name.to_owned(), Day::id);
        let namesake = Crate::read(&self.path("crates").join(id)).into_iter().collect();
        let namesake = self.puzzles_among(namesake);
        if which::named(&namesake, name).is_empty() { self.puzzles() } else { Ok(namesake) }
    }

    /// The puzzle whose folder the user is in, or else the one last started or added.
    fn current(&self) -> Result<Crate> {
        let here = env::current_dir()?.canonicalize()?;
        let inside = |parent| here.strip_prefix(self.root.join(parent)).ok()?.iter().next();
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
