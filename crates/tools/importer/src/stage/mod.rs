//! A temporary workspace in which the new crates are built, so that the real one is never broken.
//!
//! ```text
//! Cargo.toml, Cargo.lock   the lock file starts as the real one
//! crates/ID/               the new crates; each day also has a program, for the trial runs
//! crates/dependency-N/     a crate that has nothing but one dependency, to see whether that builds
//! inputs/                  the private files that the crates read
//! present/                 depends on every real member, so that versions are chosen as they will
//!                          be there; it is never built
//! ```

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::Metadata;
use store::Staged;
use toml_edit::{Array, Value};
use xtask_core::cargo::cargo;
use xtask_core::manifest::lookup;

use crate::Crate;
use crate::cargo::Build;
use crate::convert::manifest::manifest;
use crate::read::Dependency;

pub struct Stage<'a> {
    folder: Staged,
    /// The real workspace.
    metadata: &'a Metadata,
    /// The real workspace's line for the crate `puzzle`, with a whole path if it has a path.
    puzzle: Value,
}

impl<'a> Stage<'a> {
    pub fn new(metadata: &'a Metadata) -> Result<Self> {
        let folder = Staged::in_folder(metadata.target_directory.as_ref())?;
        let root = &metadata.workspace_root;
        let real = store::read_toml(root.join("Cargo.toml").as_ref())?;
        let puzzle = lookup(&real, "workspace.dependencies.puzzle");
        let puzzle = puzzle.and_then(|entry| entry.clone().into_value().ok());
        let mut puzzle = puzzle.context("Cargo.toml: expected the dependency `puzzle`")?;
        if let Some(path) = puzzle.as_inline_table_mut().and_then(|entry| entry.get_mut("path")) {
            *path = root.join(path.as_str().unwrap_or_default()).as_str().into();
        }

        let mut present = "[package]\nname = \"present-members\"\nedition = \"2021\"\n".to_owned();
        let rust_version = lookup(&real, "workspace.package.rust-version");
        present.extend(rust_version.map(|version| format!("rust-version = {version}\n")));
        present += "[dependencies]\n";
        for member in &metadata.packages {
            // An optional dependency counts for the versions, but nothing is downloaded for it.
            let path = Value::from(member.manifest_path.with_file_name("").as_str());
            present += &format!("{} = {{ path = {path}, optional = true }}\n", member.name);
        }
        write(&folder.0.join("present/Cargo.toml"), present)?;
        write(&folder.0.join("present/src/lib.rs"), "")?;
        Ok(Self { folder, metadata, puzzle })
    }

    fn folder_of(&self, id: &str) -> PathBuf {
        self.folder.0.join("crates").join(id)
    }

    pub fn put(&self, krate: &Crate) -> Result<()> {
        let (folder, inputs) = (self.folder_of(&krate.id), self.folder.0.join("inputs"));
        let mut manifest = manifest(krate, |id| {
            let member = self.metadata.packages.iter().find(|member| member.name == id)?;
            member.manifest_path.as_std_path().parent()
        });
        if let Some(day) = krate.solution() {
            let (name, main) = (&krate.id, include_str!("trial.rs.txt"));
            manifest += &format!("[[bin]]\nname = {name:?}\npath = 'trial.rs'\ntest = false\n");
            write(&folder.join("trial.rs"), main.replace("DAY", &name.replace('-', "_")))?;
            if let Some((_, text)) = &day.input {
                write(&inputs.join(format!("{}.txt", krate.id)), text)?;
            }
        }
        for (name, contents) in &krate.draft.private_files {
            write(&inputs.join(name), contents)?;
        }
        write_crate(&folder, krate, &manifest)
    }

    /// Adds a crate that has only this dependency, and gives the crate's id.
    pub fn put_dependency(&self, dependency: &Dependency) -> Result<String> {
        let table = dependency.table.replace("dev-dependencies", "dependencies");
        let line = dependency.line();
        let id = format!("dependency-{:x}", md5::compute(&line));
        let manifest =
            format!("package = {{ name = {id:?}, edition = '2021' }}\n[{table}]\n{line}");
        write(&self.folder_of(&id).join("Cargo.toml"), manifest)?;
        write(&self.folder_of(&id).join("src/lib.rs"), "")?;
        Ok(id)
    }

    /// Makes these crates the members. The crates in `unchecked` get no overflow checks.
    pub fn set_members(&self, ids: &[&str], unchecked: BTreeSet<String>) -> Result<()> {
        let members = ids.iter().map(|id| format!("crates/{id}")).chain(["present".to_owned()]);
        let (members, puzzle) = (Array::from_iter(members), &self.puzzle);
        let mut root = format!("[workspace]\nresolver = \"3\"\nmembers = {members}\n");
        root += &format!("dependencies.puzzle = {puzzle}\n");
        root += include_str!("profile.toml");
        for id in unchecked {
            root += &format!("{id} = {{ overflow-checks = false, debug-assertions = false }}\n");
        }
        write(&self.folder.0.join("Cargo.toml"), root)?;
        let lock_file = fs::read(self.metadata.workspace_root.join("Cargo.lock"));
        write(&self.folder.0.join("Cargo.lock"), lock_file.unwrap_or_default())
    }

    /// Runs a command such as `build` on some members. Cargo runs in the user's folder, so that it
    /// has the same configuration and toolchain as ever.
    pub fn run(&self, command: &str, ids: &[&str]) -> Result<Build> {
        if ids.is_empty() {
            return Ok(Build::default());
        }
        let mut cargo = cargo(&format!("{command} --profile=import"));
        cargo.arg("--manifest-path").arg(self.folder.0.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(&self.metadata.target_directory);
        cargo.args(ids.iter().flat_map(|id| ["--package", id]));
        crate::doing(format!("cargo {command}, for {} crates", ids.len()));
        Build::run(&mut cargo)
    }
}

/// Writes a crate into a folder of the importer's own.
pub fn write_crate(folder: &Path, krate: &Crate, manifest: &str) -> Result<()> {
    krate.draft.copies.iter().try_for_each(|(path, bytes)| write(&folder.join(path), bytes))?;
    krate.draft.code.iter().try_for_each(|(path, code)| write(&folder.join(path), &code.text))?;
    write(&folder.join("Cargo.toml"), manifest)
}

/// A file that is right already keeps its time, so that cargo does not build it again.
fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| fs::write(path, contents));
    written.with_context(|| format!("cannot write {}", path.display()))
}
