//! `cargo xtask remove`: a crate and its registration. Inputs, examples and answers stay.

use std::process::{self, Command};
use std::{fs, path::Path};

use anyhow::{Context, Result, bail};

use crate::Usage;
use crate::manifest::Crate;
use crate::project::{Project, TOOLS};
use crate::register::Registration;

pub fn run(project: &Project, name: &str, force: bool) -> Result<String> {
    let registration = Registration::lock(project)?;
    let crates = project.crates()?;
    let doomed = store::choose_one(&crates, name).map_err(Usage)?;
    let (id, folder) = (&doomed.id, &doomed.folder);
    let refusal = |why: &str| Usage(format!("cannot remove {id}: {why}"));
    if TOOLS.contains(&&**id) {
        bail!(refusal("it is one of the workspace's own tools"));
    }
    if let Some(user) = user_of(project, doomed, &crates)? {
        bail!(refusal(&format!("{user} depends on it")));
    }
    if !force && !is_safe_in_git(folder) {
        bail!(refusal("git could not bring all of it back; commit it first, or add --force"));
    }

    // A dependency whose folder is gone would break every cargo command, and so would half a folder.
    let mut puzzles = project.puzzles_among(crates.clone());
    puzzles.retain(|puzzle| puzzle.id != *id);
    registration.write(&puzzles)?;
    let aside = project.path(&format!(".removed-{}", process::id()));
    let removed = fs::rename(folder, &aside).and_then(|()| fs::remove_dir_all(&aside));
    removed.with_context(|| format!("cannot remove {}", folder.display()))?;
    registration.update_lock_file();
    Ok(format!("Removed {id}. What it has under inputs/ stays."))
}

/// A crate that needs `doomed`. The runner's need of a puzzle ends with its registration.
fn user_of(project: &Project, doomed: &Crate, crates: &[Crate]) -> Result<Option<String>> {
    let (folder, dependencies) = (doomed.folder.canonicalize()?, project.dependency_finder()?);
    let xtask_crates = project.xtask_crates()?;
    let mut others = crates.iter().chain(&xtask_crates);
    let is_registration = |other: &Crate| other.id == "runner" && project.is_registered(doomed);
    let user =
        others.find(|other| !is_registration(other) && dependencies(other).contains(&folder));
    Ok(user.map(|user| user.id.clone()))
}

/// Whether every file in `folder` is as it was committed. Ignored files count too.
fn is_safe_in_git(folder: &Path) -> bool {
    let status = ["status", "--porcelain", "--ignored", "--untracked-files=all", "--", "."];
    let output = Command::new("git").args(status).current_dir(folder).output();
    // A repository of its own would go with the folder.
    !folder.join(".git").exists()
        && output.is_ok_and(|output| output.status.success() && output.stdout.is_empty())
}
