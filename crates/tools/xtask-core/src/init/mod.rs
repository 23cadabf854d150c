//! `cargo xtask init`: a workspace of the same shape as this one, which holds only the user's work.
//!
//! ```text
//! here                                      there
//! the runner's and the xtask's thin crates  copied as they are
//! the user's crates and inputs              copied as they are
//! the tools and the shipped crates          git dependencies, pinned by Cargo.lock
//! ```

mod manifests;
mod source;

use std::fs;
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use cli_base::exit::usage;
use cli_base::output;
use store::{LockOut, Staged, Stars, Workspace};

use crate::Registration;
use crate::cargo::{PATIENCE, cargo, git, output_of};
use crate::files::copy;
use crate::project::{CURRENT, Project};

/// What every workspace has, beside its root manifest. One that is missing here is left out.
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

const WRITTEN: [(&str, &str); 3] = [
    ("README.md", include_str!("../../template/README.md")),
    (".github/workflows/puzzles.yml", include_str!("../../template/workflow.yml")),
    (Stars::FILE, "format = 1\n"),
];

pub fn run(project: &Project, folder: &Path, git: Option<String>) -> Result<()> {
    let (name, target) = (folder.display(), path::absolute(folder)?);
    let is_empty = target.read_dir().is_ok_and(|mut all| all.next().is_none());
    let is_free = is_empty || target.symlink_metadata().is_err();
    ensure!(is_free, usage(format!("{name} exists, and is no empty folder")));
    let nearest = target.ancestors().skip(1).find(|folder| folder.is_dir());
    let nearest = nearest.context("there is no such drive")?;
    let real = nearest.canonicalize()?;
    let is_copied = ["crates", "inputs"].iter().any(|it| real.starts_with(project.root.join(it)));
    ensure!(!is_copied, usage(format!("{name} lies among this workspace's own files")));
    let (url, whence) = source::choose(project, git)?;

    // The workspace is made aside and then moved, so that a failure leaves nothing.
    let staged = Staged::in_folder(nearest)?;
    let ids = fill(project, &staged.0, &url).with_context(|| format!("{name} was not made"))?;
    let target = target.canonicalize().unwrap_or(target);
    fs::create_dir_all(target.with_file_name(""))?;
    // Windows renames nothing onto a folder, even an empty one.
    let _ = fs::remove_dir(&target);
    store::rename(&staged.0, &target).with_context(|| format!("cannot create {name}"))?;

    if url.starts_with("file:") {
        let risk = "the tools come from a local path, which a second machine will not have";
        let advice = "name a URL with --git, or put one into the new Cargo.toml";
        output::to_stderr(format!("warning: {risk}; {advice}"));
    }
    let copied = if ids.is_empty() { "" } else { &format!("\n  copied  {}", ids.join(", ")) };
    let next = format!("cd {name}, and then cargo xtask start YEAR/DAY");
    output::print(format!("Made {name}.\n  tools   {url}, {whence}{copied}\n  next    {next}"))
}

/// Makes the workspace in an empty folder, and gives the ids of the user's crates.
fn fill(project: &Project, root: &Path, url: &str) -> Result<Vec<String>> {
    WRITTEN.iter().try_for_each(|(path, text)| store::create(&root.join(path), text.as_bytes()))?;
    let is_there = |path: &&str| project.path(path).exists();
    let common = Vec::from_iter(COMMON.into_iter().filter(is_there));
    let hidden = [Stars::FILE, LockOut::FILE, CURRENT].into_iter().filter(is_there);
    hidden.chain(common.clone()).try_for_each(|it| copy(&project.path(it), &root.join(it)))?;
    let crates = project.crates()?.all.into_iter();
    let (ours, own): (Vec<_>, Vec<_>) = crates.partition(|krate| project.is_ours(krate));
    manifests::move_out(project, &own, root, url)?;

    // The files of a puzzle are `ID`, `ID.…` and `examples/ID`.
    for folder in ["inputs", "inputs/examples"] {
        for path in store::list(&project.path(folder))? {
            let name = path.file_name().unwrap_or_default();
            let is_of = |id: &str| name.to_string_lossy().split('.').next() == Some(id);
            if name != "examples" && !ours.iter().any(|krate| is_of(&krate.id)) {
                copy(&path, &root.join(folder).join(name))?;
            }
        }
    }
    let new = Project::at(Workspace::at(root))?;
    ours.iter().try_for_each(|krate| Stars::open(&new.workspace)?.set(&krate.id, None))?;
    Registration::lock(&new)?.write(&new.puzzles()?.all)?;

    // The other crates keep the versions that they have here.
    let update = || output_of(cargo("update --workspace").current_dir(root));
    let locked = output::note_if_slow(format!("fetching the tools from {url}"), PATIENCE, update);
    locked.with_context(|| format!("cargo cannot take the tools from {url}"))?;

    // Only the files that were not the user's are added. Git ignored some of theirs here, and may not there.
    let generated = [&common[..], &WRITTEN.map(|(path, _)| path)].concat().join(" ");
    git(root, "init --quiet")?;
    git(root, &format!("add --force Cargo.toml {generated}"))?;
    Ok(own.into_iter().map(|krate| krate.id).collect())
}
