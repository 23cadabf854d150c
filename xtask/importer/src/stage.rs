//! A temporary workspace in which the new crates are built, so that the real one is never broken.
//!
//! ```text
//! Cargo.toml, Cargo.lock   the lock file starts as the real one
//! crates/ID/               the new crates
//! present/                 depends on every real member, so that versions are chosen as they will
//!                          be there; it is never built
//! ```

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use store::Workspace;
use tempfile::TempDir;
use toml_edit::{Array, DocumentMut, InlineTable, value};
use xtask::manifest::{lookup, read_toml};

use crate::cargo::{self, Build, Metadata, cargo};
use crate::convert::manifest::{manifest, table};
use crate::convert::{Crate, Draft, Place};

/// A real build finds what a check does not, such as a missing C library. This is the quickest.
const ROOT: &str = r#"
[workspace]
resolver = "3"

[profile.import]
inherits = "release"
opt-level = 0
lto = false
codegen-units = 4
"#;

pub struct Stage<'a> {
    folder: TempDir,
    workspace: &'a Workspace,
    metadata: &'a Metadata,
    progress: &'a ProgressBar,
}

impl<'a> Stage<'a> {
    pub fn new(
        workspace: &'a Workspace,
        metadata: &'a Metadata,
        progress: &'a ProgressBar,
    ) -> Result<Self> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let mut present = DocumentMut::new();
        let package = table(&mut present, &["package"]);
        package.extend([("name", "present-members"), ("edition", "2021")]);
        let real = read_toml(&workspace.path("Cargo.toml"))?;
        let rust_version = lookup(&real, &["workspace", "package", "rust-version"]);
        package.extend(rust_version.map(|version| ("rust-version", version.clone())));
        for (name, folder) in metadata.members() {
            // An optional dependency counts for the versions, but nothing is downloaded for it.
            let mut dependency = by_path(folder);
            dependency.insert("optional", true.into());
            table(&mut present, &["dependencies"])[name] = value(dependency);
        }
        write(&folder.path().join("present/Cargo.toml"), present.to_string().as_bytes())?;
        write(&folder.path().join("present/src/lib.rs"), b"")?;
        Ok(Self { folder, workspace, metadata, progress })
    }

    pub fn put(&self, krate: &Crate, draft: &Draft) -> Result<()> {
        let (mut dependencies, members) = (draft.dependencies.clone(), self.metadata.members());
        for dependency in &mut dependencies {
            let id = dependency.folder.as_ref().and_then(|id| id.to_str());
            if let Some(real) = id.and_then(|id| members.get(id)) {
                dependency.entry.extend(by_path(real));
            }
        }
        let folder = self.folder.path().join("crates").join(&krate.id);
        write_crate(&folder, &manifest(krate, &dependencies), draft)
    }

    /// Makes these crates the members, and has cargo choose the versions of their dependencies.
    /// The result is its complaint.
    pub fn resolve(&self, ids: &[&str]) -> Result<Option<String>> {
        self.progress.set_message("finding the dependencies");
        let mut root: DocumentMut = ROOT.parse()?;
        let members = ids.iter().map(|id| format!("crates/{id}")).chain(["present".to_owned()]);
        root["workspace"]["members"] = value(Array::from_iter(members));
        let puzzle =
            *self.metadata.members().get("puzzle").context("the crate `puzzle` is missing")?;
        table(&mut root, &["workspace", "dependencies"])["puzzle"] = value(by_path(puzzle));
        write(&self.folder.path().join("Cargo.toml"), root.to_string().as_bytes())?;
        let lock_file = fs::read(self.workspace.path("Cargo.lock")).unwrap_or_default();
        write(&self.folder.path().join("Cargo.lock"), &lock_file)?;
        // This resolves every member, whichever it is asked to print.
        let resolved = cargo::output(&mut self.cargo("tree --package=present-members"));
        Ok(resolved.err().map(|error| error.to_string()))
    }

    /// Builds the libraries of these members, or their `tests`.
    pub fn build(&self, ids: &[&str], tests: bool) -> Result<Build> {
        let (targets, what) =
            if tests { ("--tests", "building the tests") } else { ("--lib", "building") };
        let mut command = self.cargo(&format!("build --profile=import {targets}"));
        command.arg("--target-dir").arg(self.metadata.target_folder());
        command.args(ids.iter().flat_map(|id| ["--package", id]));

        self.progress.set_length(ids.len() as u64);
        self.progress.set_position(0);
        self.progress.set_message(what);
        let mut waiting = ids.to_vec();
        Build::run(&mut command, |name| {
            self.progress.set_message(format!("{what}: {name}"));
            waiting.retain(|id| *id != name);
            self.progress.set_position((ids.len() - waiting.len()) as u64);
        })
    }

    /// It runs in the user's folder, so that it has the same configuration and toolchain as ever.
    fn cargo(&self, args: &str) -> Command {
        let mut command = cargo(args);
        command.arg("--manifest-path").arg(self.folder.path().join("Cargo.toml"));
        command
    }
}

fn by_path(folder: &Path) -> InlineTable {
    InlineTable::from_iter([("path", &*folder.to_string_lossy())])
}

/// Writes a crate into a folder of ours.
pub fn write_crate(folder: &Path, manifest: &DocumentMut, draft: &Draft) -> Result<()> {
    let mut files: BTreeMap<PathBuf, Vec<u8>> = BTreeMap::new();
    for (place, from) in &draft.copies {
        if let Place::InCrate(name) = place {
            let bytes = fs::read(from);
            files.insert(
                name.into(),
                bytes.with_context(|| format!("cannot read {}", from.display()))?,
            );
        }
    }
    files.extend(draft.files.iter().map(|(path, text)| (path.clone(), text.clone().into_bytes())));
    files.insert("Cargo.toml".into(), manifest.to_string().into_bytes());
    files.iter().try_for_each(|(path, bytes)| write(&folder.join(path), bytes))
}

/// A file that is right already keeps its time, so that cargo does not build it again.
fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}
