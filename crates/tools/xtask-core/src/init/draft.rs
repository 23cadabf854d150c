//! The new workspace without its inputs, made in our own target folder.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cli_base::{output, take_turn};
use store::{Lock, Stars, Workspace};

use super::{Crates, manifests};
use crate::register::Registration;
use crate::{Project, cargo, files, own_files};

/// What every workspace has, beside its root manifest. A file that is missing here is left out.
const COMMON: [&str; 11] = [
    ".cargo/config.toml",
    ".gitattributes",
    ".gitignore",
    "Cargo.lock",
    "rust-toolchain.toml",
    "rustfmt.toml",
    "crates/runner/Cargo.toml",
    "crates/runner/src",
    "xtask/Cargo.toml",
    "xtask/src",
    "xtask/template",
];

/// The files that are new in the new workspace, each with its text.
const WRITTEN: [(&str, &str); 3] = [
    ("README.md", include_str!("../../template/README.md")),
    (".github/workflows/puzzles.yml", include_str!("../../template/workflow.yml")),
    (Stars::FILE, "format = 1\n"),
];

/// The draft always lies in the same place, so the next `init` clears what an interruption has left.
pub struct Draft {
    pub root: PathBuf,
    /// The files and folders that are not the user's work, from the root.
    pub generated: Vec<&'static str>,
    _turn: Lock,
}

impl Draft {
    /// Makes a workspace that takes the tools from `url`.
    pub fn make(project: &Project, crates: &Crates, url: &str) -> Result<Self> {
        let turn = take_turn(&own_files::beside_xtask("locks/init")?, "is making a workspace")?;
        let root = own_files::beside_xtask("init")?;
        if root.exists() {
            fs::remove_dir_all(&root)
                .with_context(|| format!("cannot clear {}", root.display()))?;
        }
        let mut draft = Self { root, generated: vec!["Cargo.toml"], _turn: turn };

        for (path, text) in WRITTEN {
            store::create(&draft.root.join(path), text.as_bytes())?;
            draft.generated.push(path);
        }
        for path in COMMON {
            if project.path(path).exists() {
                files::copy(&project.path(path), &draft.root.join(path))?;
                draft.generated.push(path);
            }
        }
        manifests::move_out(project, crates, &draft.root, url)?;

        let new = Project::at(Workspace::at(&draft.root))?;
        Registration::lock(&new)?.write(&new.puzzles()?.all)?;
        draft.pin_tools(url)?;
        Ok(draft)
    }

    /// Fetches the tools, and enters their commit in Cargo.lock. All other crates keep their versions.
    fn pin_tools(&self, url: &str) -> Result<()> {
        let mut update = cargo::command(&["update", "--workspace"]);
        update.current_dir(&self.root);
        let note = format!("fetching the tools from {url}");
        output::note_if_slow(note, cargo::PATIENCE, || cargo::output_of(&mut update))
            .with_context(|| format!("cargo cannot take the tools from {url}"))?;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.root);
    }
}
