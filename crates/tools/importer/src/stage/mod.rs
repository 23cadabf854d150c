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

mod built;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::Metadata;
use store::Staged;
use toml_edit::{Array, DocumentMut, Value};
use xtask_core::manifest::lookup;
use xtask_core::{Build, Messages, cargo};

use crate::convert::{self, NewCrate};
use crate::read::Dependency;
use crate::report;
pub use built::{Built, CompileError};

/// The source of a day's program, with `DAY` in place of the name of the day's library.
const TRIAL_PROGRAM: &str = include_str!("trial.rs.txt");
/// The end of the stage's root manifest.
const PROFILE: &str = include_str!("profile.toml");

pub struct Stage<'a> {
    folder: Staged,
    /// The real workspace.
    metadata: &'a Metadata,
    /// The folders of the real workspace's members, by their names.
    real_members: BTreeMap<String, PathBuf>,
    /// The real workspace's entry for the crate `puzzle`.
    puzzle: Value,
}

/// What cargo is asked to do on the stage.
#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Build,
    CheckTests,
}

impl<'a> Stage<'a> {
    /// Makes a stage with no new crates, in the real workspace's target folder.
    pub fn new(metadata: &'a Metadata) -> Result<Self> {
        let folder = Staged::in_folder(metadata.target_directory.as_ref())?;
        let real_manifest = store::read_toml(metadata.workspace_root.join("Cargo.toml").as_ref())?;
        let puzzle = puzzle_entry(&real_manifest, metadata)?;
        let mut real_members = BTreeMap::new();
        for member in &metadata.packages {
            let mut member_folder = PathBuf::from(&member.manifest_path);
            member_folder.pop();
            real_members.insert(member.name.to_string(), member_folder);
        }

        let stage = Self { folder, metadata, real_members, puzzle };
        stage.put_present_members(&real_manifest)?;
        Ok(stage)
    }

    fn path(&self, inner: &str) -> PathBuf {
        self.folder.path.join(inner)
    }

    /// Writes the crate `present/`, which depends on every member of the real workspace.
    fn put_present_members(&self, real_manifest: &DocumentMut) -> Result<()> {
        let mut manifest = "[package]\nname = \"present-members\"\nedition = \"2021\"\n".to_owned();
        if let Some(version) = lookup(real_manifest, "workspace.package.rust-version") {
            manifest += &format!("rust-version = {version}\n");
        }
        manifest += "[dependencies]\n";
        for (name, folder) in &self.real_members {
            // An optional dependency counts for the versions, but nothing is downloaded for it.
            let path = Value::from(folder.to_string_lossy().into_owned());
            manifest += &format!("{name} = {{ path = {path}, optional = true }}\n");
        }
        write(&self.path("present/Cargo.toml"), manifest)?;
        write(&self.path("present/src/lib.rs"), "")
    }

    /// Writes the crate's draft and its private files. A day also gets its program and its input.
    pub fn put(&self, krate: &NewCrate) -> Result<()> {
        let id = &krate.id;
        let folder = self.path("crates").join(id);
        let inputs = self.path("inputs");
        let mut manifest = convert::manifest(krate, &self.real_members);
        if let Some(day) = krate.solution() {
            manifest += &format!("[[bin]]\nname = {id:?}\npath = 'trial.rs'\ntest = false\n");
            write(&folder.join("trial.rs"), TRIAL_PROGRAM.replace("DAY", &id.replace('-', "_")))?;
            if let Some(input) = &day.input {
                write(&inputs.join(format!("{id}.txt")), &input.text)?;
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
        let package = format!("package = {{ name = {id:?}, edition = '2021' }}");
        let folder = self.path("crates").join(&id);
        write(&folder.join("Cargo.toml"), format!("{package}\n[{table}]\n{line}"))?;
        write(&folder.join("src/lib.rs"), "")?;
        Ok(id)
    }

    /// Makes these crates the members. The crates in `unchecked` get no overflow checks.
    pub fn set_members(&self, ids: &[String], unchecked: &BTreeSet<String>) -> Result<()> {
        let mut members: Array = ids.iter().map(|id| format!("crates/{id}")).collect();
        members.push("present");
        let mut manifest = format!("[workspace]\nresolver = \"3\"\nmembers = {members}\n");
        manifest += &format!("dependencies.puzzle = {}\n", self.puzzle);
        manifest += PROFILE;
        for id in unchecked {
            manifest +=
                &format!("{id} = {{ overflow-checks = false, debug-assertions = false }}\n");
        }
        write(&self.path("Cargo.toml"), manifest)?;

        let lock_file = fs::read(self.metadata.workspace_root.join("Cargo.lock"));
        write(&self.path("Cargo.lock"), lock_file.unwrap_or_default())
    }

    /// Runs cargo on some members, and lets it go on after an error. Cargo runs in the user's
    /// folder, so that it has the same configuration and toolchain as ever.
    pub fn run(&self, task: Task, ids: &[String]) -> Result<Built> {
        // With no package named, cargo would build them all.
        if ids.is_empty() {
            return Ok(Built::default());
        }
        let words: &[&str] = match task {
            Task::Build => &["build"],
            Task::CheckTests => &["check", "--tests"],
        };
        let mut command = cargo::command(words);
        command.args(["--profile=import", "--keep-going"]);
        command.arg("--manifest-path").arg(self.path("Cargo.toml"));
        command.arg("--target-dir").arg(&self.metadata.target_directory);
        for id in ids {
            command.args(["--package", id]);
        }
        report::busy_with(format!("cargo {}, for {} crates", words.join(" "), ids.len()));
        Ok(Built::from(Build::run(command, Messages::Parsed)?))
    }
}

/// The real workspace's entry for the crate `puzzle`, with a whole path if it has a path.
fn puzzle_entry(real_manifest: &DocumentMut, metadata: &Metadata) -> Result<Value> {
    let item = lookup(real_manifest, "workspace.dependencies.puzzle");
    let entry = item.and_then(|item| item.clone().into_value().ok());
    let mut entry = entry.context("Cargo.toml: expected the dependency `puzzle`")?;
    if let Some(table) = entry.as_inline_table_mut()
        && let Some(path) = table.get_mut("path")
    {
        let whole = metadata.workspace_root.join(path.as_str().unwrap_or_default());
        *path = Value::from(whole.as_str());
    }
    Ok(entry)
}

/// Writes a crate into a folder of the importer's own.
pub fn write_crate(folder: &Path, krate: &NewCrate, manifest: &str) -> Result<()> {
    for (path, contents) in &krate.draft.copies {
        write(&folder.join(path), contents)?;
    }
    for (path, code) in &krate.draft.code {
        write(&folder.join(path), &code.text)?;
    }
    write(&folder.join("Cargo.toml"), manifest)
}

/// Writes a file, with its folders. A file that is right already keeps its time, so that cargo does
/// not build it again.
fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    let cannot_write = || format!("cannot write {}", path.display());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(cannot_write)?;
    }
    fs::write(path, contents).with_context(cannot_write)
}
