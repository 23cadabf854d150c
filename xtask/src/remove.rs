//! `cargo xtask remove`: a crate and its registration. Inputs, examples and answers stay.

use std::process::{self, Command};
use std::{fs, path::Path};

use anyhow::{Context, Result, bail};
use jzon::JsonValue;

use crate::cargo;
use crate::exit::Usage;
use crate::manifest::Crate;
use crate::project::Project;
use crate::register::Registration;

pub fn run(project: &Project, name: &str, force: bool) -> Result<String> {
    let registration = Registration::lock(project)?;
    let crates = project.crates()?;
    let unwanted = store::choose_one(&crates, name).map_err(Usage)?;
    let (id, folder) = (&unwanted.id, &unwanted.folder);
    let refusal = |why: &str| Usage(format!("cannot remove {id}: {why}"));
    if project.is_tool(unwanted) {
        bail!(refusal("it is one of the workspace's own tools"));
    }
    if let Some(user) = user_of(project, unwanted)? {
        bail!(refusal(&format!("{user} depends on it")));
    }
    if !force && !is_safe_in_git(folder) {
        bail!(refusal("git could not bring all of it back; commit it first, or add --force"));
    }

    // A dependency whose folder is gone would break every cargo command, and so would half a folder.
    let mut puzzles = project.puzzles_among(crates.clone());
    puzzles.retain(|puzzle| puzzle.id != *id);
    registration.write(&puzzles)?;
    let aside = project.path(&format!(".removed-{}.tmp", process::id()));
    let removed = fs::rename(folder, &aside).and_then(|()| fs::remove_dir_all(&aside));
    removed.with_context(|| format!("cannot remove {}", folder.display()))?;
    registration.update_lock_file();
    Ok(format!("Removed {id}. What it has under inputs/ stays."))
}

/// A crate that needs `unwanted`. The runner's need of a puzzle ends with its registration.
fn user_of(project: &Project, unwanted: &Crate) -> Result<Option<String>> {
    let mut members = cargo::members()?;
    members.retain(|member| member["name"] != "runner" || !project.is_registered(unwanted));
    let needs_it = |member: &&JsonValue| {
        let paths = member["dependencies"].members().filter_map(|needed| needed["path"].as_str());
        paths.flat_map(fs::canonicalize).any(|folder| folder == unwanted.folder)
    };
    Ok(members.iter().find(needs_it).map(|user| user["name"].to_string()))
}

/// Whether every file in `folder` is as it was committed. Ignored files count too.
fn is_safe_in_git(folder: &Path) -> bool {
    let status = ["status", "--porcelain", "--ignored", "--untracked-files=all", "--", "."];
    let output = Command::new("git").args(status).current_dir(folder).output();
    // A repository of its own would go with the folder.
    !folder.join(".git").exists()
        && output.is_ok_and(|output| output.status.success() && output.stdout.is_empty())
}
