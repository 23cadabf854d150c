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
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cli_base::output;
use store::{Stars, Workspace};

use crate::cargo::{cargo, output_of};
use crate::exit::Usage;
use crate::files::{Staged, copy};
use crate::project::Project;
use crate::register::Registration;

/// What every workspace has, beside its root manifest. One that is missing here is left out.
const COMMON: [&str; 11] = [
    ".cargo/config.toml",
    ".gitattributes",
    ".gitignore",
    "Cargo.lock",
    "crates/runner/Cargo.toml",
    "crates/runner/src",
    "rust-toolchain.toml",
    "rustfmt.toml",
    "xtask/Cargo.toml",
    "xtask/src",
    "xtask/template",
];

const WRITTEN: [(&str, &str); 2] = [
    ("README.md", include_str!("../../template/README.md")),
    (".github/workflows/puzzles.yml", include_str!("../../template/workflow.yml")),
];

pub fn run(project: &Project, folder: &Path, git: Option<String>) -> Result<String> {
    let (name, target) = (folder.display(), path::absolute(folder)?);
    let is_free = target.symlink_metadata().is_err()
        || target.read_dir().is_ok_and(|mut all| all.next().is_none());
    ensure!(is_free, Usage(format!("{name} exists, and is no empty folder")));
    let nearest =
        target.ancestors().skip(1).find(|it| it.is_dir()).context("there is no such drive")?;
    let is_in =
        |copied| nearest.canonicalize().is_ok_and(|it| it.starts_with(project.root.join(copied)));
    ensure!(
        !is_in("crates") && !is_in("inputs"),
        Usage(format!("{name} lies among this workspace's own files"))
    );
    let (url, whence) = source::choose(project, git)?;

    // The workspace is made aside and then moved, so that a failure leaves nothing.
    let staged = Staged::in_folder(nearest)?;
    let moved = fill(project, &staged.0, &url).with_context(|| format!("{name} was not made"))?;
    let target = target.canonicalize().unwrap_or(target);
    fs::create_dir_all(target.with_file_name(""))?;
    // Windows renames nothing onto a folder, even an empty one.
    let _ = fs::remove_dir(&target);
    store::rename(&staged.0, &target).with_context(|| format!("cannot create {name}"))?;

    if url.starts_with("file:") {
        output::to_stderr(
            "warning: the tools come from a local path, which a second machine will not have; \
             name a URL with --git, or put one into the new Cargo.toml",
        );
    }
    let moved =
        if moved.is_empty() { String::new() } else { format!("\n  copied  {}", moved.join(", ")) };
    Ok(format!(
        "Made {name}.\n  tools   {url}, {whence}{moved}\n  next    cd {name}, and then cargo xtask start YEAR/DAY"
    ))
}

/// Makes the workspace in an empty folder, and gives the ids of the user's crates.
fn fill(project: &Project, root: &Path, url: &str) -> Result<Vec<String>> {
    for path in COMMON.iter().filter(|path| project.path(path).exists()) {
        copy(&project.path(path), &root.join(path))?;
    }
    for (path, text) in WRITTEN {
        store::create(&root.join(path), text.as_bytes())?;
    }
    let (ours, own): (Vec<_>, Vec<_>) =
        project.crates()?.into_iter().partition(|it| project.is_ours(it));
    manifests::move_out(project, &own, root, url)?;

    // The files of a puzzle are `ID`, `ID.…` and `examples/ID`.
    let is_ours = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name == "examples" || ours.iter().any(|it| name.split('.').next() == Some(&it.id))
    };
    for folder in ["inputs", "inputs/examples"] {
        for path in store::list(&project.path(folder))?.into_iter().filter(|path| !is_ours(path)) {
            copy(&path, &root.join(folder).join(path.file_name().unwrap_or_default()))?;
        }
    }
    let workspace = Workspace::at(root);
    store::create(&workspace.stars(), b"format = 1\n")?;
    for hidden in [".stars.toml", ".lock-out.toml", ".current"].map(|name| format!("inputs/{name}"))
    {
        project
            .path(&hidden)
            .exists()
            .then(|| copy(&project.path(&hidden), &root.join(&hidden)))
            .transpose()?;
    }
    ours.iter().try_for_each(|krate| Stars::open(&workspace)?.set(&krate.id, None))?;

    let new = Project::at(workspace)?;
    Registration::lock(&new)?.write(&new.puzzles()?)?;
    // The other crates keep the versions that they have here.
    let slow = format!("fetching the tools from {url}");
    let mut update = cargo("update --workspace");
    let locked = output::note_if_slow(slow, std::time::Duration::from_secs(3), || {
        output_of(update.current_dir(root))
    });
    locked.with_context(|| format!("cargo cannot take the tools from {url}"))?;

    // Only the files that were not the user's are added. Git ignored some of theirs here, and may not there.
    let git = |args: &[&str]| output_of(Command::new("git").args(args).current_dir(root));
    git(&["init", "--quiet"])?;
    let generated = COMMON
        .into_iter()
        .chain(WRITTEN.map(|(path, _)| path))
        .chain(["Cargo.toml", "inputs/.stars.toml"]);
    git(&Vec::from_iter(
        ["add", "--force"].into_iter().chain(generated.filter(|path| root.join(path).exists())),
    ))?;
    Ok(own.into_iter().map(|krate| krate.id).collect())
}
