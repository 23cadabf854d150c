//! The crates that are there, and which of them are puzzles.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};
use cli_base::{Catalogue, exit, output};
use store::{Day, Workspace};

use crate::manifest::{Crate, lookup, text_at};

pub const REGISTRY: &str = "crates/runner/src/registry.rs";
pub const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";

/// The folders of the workspace's own tools. Every other crate is a puzzle or what one calls.
const TOOLS: [&str; 5] =
    ["crates/puzzle", "crates/runner", "crates/tools", "crates/vector", "xtask"];

/// Holds the id of the puzzle that was last started or added.
pub const CURRENT: &str = "inputs/.current";

#[derive(Clone)]
pub struct Project {
    pub workspace: Workspace,
    /// The whole path of the workspace, without links.
    pub root: PathBuf,
}

impl Project {
    pub fn at(workspace: Workspace) -> Result<Self> {
        let has_runner = workspace.path(RUNNER_MANIFEST).is_file();
        ensure!(has_runner, "run this inside the workspace, which has an inputs folder");
        Ok(Self { root: workspace.path(".").canonicalize()?, workspace })
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.workspace.path(path)
    }

    pub fn read(&self, path: &str) -> Result<String> {
        store::read_text(&self.path(path))
    }

    /// The crates that lie directly under `crates/`.
    pub fn crates(&self) -> Result<Catalogue<Crate>> {
        let mut folders = store::list(&self.path("crates"))?;
        folders.retain(|folder| folder.join("Cargo.toml").is_file());
        let crates = folders.iter().map(|folder| Crate::read(folder)).collect::<Result<_>>()?;
        Ok(Catalogue::new(crates, Crate::key))
    }

    pub fn is_tool(&self, krate: &Crate) -> bool {
        TOOLS.iter().any(|tools| krate.folder.starts_with(self.root.join(tools)))
    }

    /// Whether a crate comes with the tools, and so is not the user's.
    pub fn is_ours(&self, krate: &Crate) -> bool {
        self.is_tool(krate) || krate.is_marked("shipped")
    }

    /// A text under `[workspace]` in the root manifest, by its path of keys.
    pub fn setting(&self, keys: &str) -> Option<String> {
        let root = store::read_toml(&self.path("Cargo.toml")).ok()?;
        text_at(&root, &format!("workspace.{keys}")).map(String::from)
    }

    /// The repository of the tools, in a workspace that has them as git dependencies.
    pub fn tools_url(&self) -> Option<String> {
        self.setting("dependencies.puzzle.git")
    }

    pub fn puzzles(&self) -> Result<Catalogue<Crate>> {
        Ok(self.puzzles_among(self.crates()?.all))
    }

    /// A puzzle depends on `puzzle` and has a `PUZZLE`. One that is registered stays one while its
    /// code is being rewritten.
    pub fn puzzles_among(&self, mut crates: Vec<Crate>) -> Catalogue<Crate> {
        let registry = self.read(REGISTRY).unwrap_or_default();
        let has_constant = |krate: &Crate| {
            let source = text_at(&krate.manifest, "lib.path").unwrap_or("src/lib.rs");
            let code = fs::read_to_string(krate.folder.join(source)).unwrap_or_default();
            let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
            let is_apart = |c: char| !c.is_alphanumeric() && c != '_';
            lines.flat_map(|line| line.split(is_apart)).any(|word| word == "PUZZLE")
        };
        crates.retain(|krate| lookup(&krate.manifest, "dependencies.puzzle").is_some());
        crates.retain(|it| is_in(&registry, &it.id) || has_constant(it) && !self.is_tool(it));
        Catalogue::new(crates, Crate::key)
    }

    /// The puzzles that an id, a `YEAR/DAY` or a `YEAR` names; without a name, all.
    pub fn named_or_all(&self, name: Option<&str>) -> Result<Vec<Crate>> {
        name.map_or_else(|| self.puzzles(), |name| self.candidates(name))?.choose(name)
    }

    pub fn named_or_current(&self, name: Option<&str>) -> Result<Vec<Crate>> {
        if name.is_some() { self.named_or_all(name) } else { Ok(vec![self.current()?]) }
    }

    /// The puzzle that an id or a `YEAR/DAY` names; without a name, the current one.
    pub fn puzzle(&self, name: Option<&str>) -> Result<Crate> {
        name.map_or_else(|| self.current(), |name| self.candidates(name)?.choose_one(name))
    }

    /// The puzzle in the folder that `name` suggests, or else all. Reading hundreds of manifests
    /// would double the time from an edit to its answer.
    fn candidates(&self, name: &str) -> Result<Catalogue<Crate>> {
        let folder = self.path("crates").join(Day::named(name).map_or(name.to_owned(), Day::id));
        let namesake = self.puzzles_among(Crate::read(&folder).into_iter().collect());
        if namesake.named(name).is_empty() { self.puzzles() } else { Ok(namesake) }
    }

    /// The puzzle whose folder the user is in, or else the one last started or added.
    fn current(&self) -> Result<Crate> {
        let here = env::current_dir()?.canonicalize()?;
        let inside = |parent| here.strip_prefix(self.root.join(parent)).ok()?.iter().next();
        let in_crate = || Crate::read(&self.path("crates").join(inside("crates")?)).ok();
        let in_examples = inside("inputs/examples").map(|id| id.to_string_lossy().into_owned());
        let ids = [
            (in_crate().map(|krate| krate.id).or(in_examples), "whose folder this is"),
            (self.read(CURRENT).ok(), "which was started or added last"),
        ];
        let known = |id: Option<String>| self.puzzle(Some(id?.trim())).ok();

        let found = ids.into_iter().find_map(|(id, why)| known(id).zip(Some(why)));
        let (puzzle, why) = found.ok_or(exit::usage("name a puzzle, or run this in its folder"))?;
        output::note(format!("taking {}, {why}", puzzle.id));
        Ok(puzzle)
    }

    /// Makes this the puzzle that commands take when none is named.
    pub fn set_current(&self, id: &str) -> Result<()> {
        store::replace(&self.path(CURRENT), format!("{id}\n").as_bytes())
    }
}

pub fn is_in(registry: &str, id: &str) -> bool {
    registry.contains(&format!("feature = {id:?}"))
}
