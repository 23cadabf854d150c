//! The workspace that a command works on: its files, its crates, and which of them are puzzles.

mod choice;
mod export;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cli_base::Catalogue;
use store::Workspace;

use crate::manifest::{Crate, lookup, text_at};
use crate::register::registry::Registry;
pub use choice::CURRENT;
pub use export::Export;

pub const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";
/// The plain folder in which a clone has the tools.
pub const TOOLS: &str = "crates/tools";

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

    /// A text under `[workspace]` in the root manifest, by its path of keys.
    pub fn setting(&self, keys: &str) -> Option<String> {
        let root = store::read_toml(&self.path("Cargo.toml")).ok()?;
        text_at(&root, &format!("workspace.{keys}")).map(String::from)
    }

    /// The repository of the tools, in a workspace that has them as git dependencies.
    pub fn tools_url(&self) -> Option<String> {
        self.setting("dependencies.puzzle.git")
    }

    /// Whether the tools lie in this workspace. Elsewhere, `tools` may be a crate of the user's.
    pub(crate) fn has_tools(&self) -> bool {
        let folder = self.path(TOOLS);
        folder.is_dir() && !folder.join("Cargo.toml").exists()
    }

    /// The crates that lie directly under `crates/`.
    pub fn crates(&self) -> Result<Catalogue<Crate>> {
        let mut crates = Vec::new();
        for folder in store::list(&self.path("crates"))? {
            if folder.join("Cargo.toml").is_file() {
                crates.push(Crate::read(&folder)?);
            }
        }
        Ok(Catalogue::new(crates, Crate::key))
    }

    pub fn puzzles(&self) -> Result<Catalogue<Crate>> {
        Ok(self.puzzles_among(self.crates()?.all))
    }

    /// A puzzle is a crate that depends on `puzzle` and exports `PUZZLE`. A registered crate counts
    /// as a puzzle while its code is being rewritten, until `cargo xtask register` takes it out.
    fn puzzles_among(&self, mut crates: Vec<Crate>) -> Catalogue<Crate> {
        let registry = Registry::read(self);
        crates.retain(|krate| lookup(&krate.manifest, "dependencies.puzzle").is_some());
        crates.retain(|krate| registry.has_id(&krate.id) || Export::of(krate) == Export::Present);
        Catalogue::new(crates, Crate::key)
    }
}
