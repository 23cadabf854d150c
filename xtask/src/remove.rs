//! `cargo xtask remove`: a crate and its registration. Inputs, examples and answers stay.

use std::process::{self, Command};
use std::{fs, path::Path};

use anyhow::{Context, Result, bail};

use crate::cargo;
use crate::exit::Usage;
use crate::manifest::{self, Crate};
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
    // The tools need a shipped puzzle only for its own tests, and the runner any only to run it.
    let (tools, needs): (Vec<_>, Vec<_>) = users_of(unwanted)?
        .into_iter()
        .partition(|(user, is_optional)| *is_optional && project.is_tool(user));
    if let Some((user, _)) = needs.first() {
        bail!(refusal(&format!("{} depends on it", user.id)));
    }
    if !force && !is_safe_in_git(folder) {
        bail!(refusal("git could not bring all of it back; commit it first, or add --force"));
    }

    // A dependency whose folder is gone would break every cargo command, and so would half a folder.
    let mut puzzles = project.puzzles_among(crates.clone());
    puzzles.retain(|puzzle| puzzle.id != *id);
    registration.write(&puzzles)?;
    for (tool, _) in tools {
        forget(&tool.folder.join("Cargo.toml"), &["dependencies"], id)?;
    }
    forget(&project.path("Cargo.toml"), &["profile", "dev", "package"], id)?;
    for profile in ["dev", "debugging", "timing"] {
        forget(&project.path(".cargo/config.toml"), &["profile", profile, "package"], id)?;
    }
    let aside = project.path(&format!(".removed-{}.tmp", process::id()));
    let removed = fs::rename(folder, &aside).and_then(|()| fs::remove_dir_all(&aside));
    removed.with_context(|| format!("cannot remove {}", folder.display()))?;
    registration.update_lock_file();
    Ok(format!("Removed {id}. What it has under inputs/ stays."))
}

/// Each crate that depends on `unwanted`, and whether that is optional.
fn users_of(unwanted: &Crate) -> Result<Vec<(Crate, bool)>> {
    let mut users = Vec::new();
    for member in cargo::members()? {
        for needed in member["dependencies"].members() {
            let folder = needed["path"].as_str().and_then(|path| fs::canonicalize(path).ok());
            if folder.as_ref() == Some(&unwanted.folder) {
                users.push((Crate::read(&cargo::folder_of(&member))?, needed["optional"] == true));
            }
        }
    }
    Ok(users)
}

/// Takes `id` out of a table of one of cargo's files, and out of the default features.
fn forget(file: &Path, table: &[&str], id: &str) -> Result<()> {
    let Some(mut document) = file.is_file().then(|| manifest::read_toml(file)).transpose()? else {
        return Ok(());
    };
    if manifest::lookup(&document, &[table, &[id]].concat()).is_none() {
        return Ok(());
    }
    let table = table.iter().fold(document.as_item_mut(), |item, &key| &mut item[key]);
    table.as_table_like_mut().map(|table| table.remove(id));
    let default =
        document.get_mut("features").and_then(|all| all.get_mut("default")?.as_array_mut());
    default.into_iter().for_each(|default| default.retain(|feature| feature.as_str() != Some(id)));
    store::replace(file, document.to_string().as_bytes())
}

/// Whether every file in `folder` is as it was committed. Ignored files count too.
fn is_safe_in_git(folder: &Path) -> bool {
    let status = ["status", "--porcelain", "--ignored", "--untracked-files=all", "--", "."];
    let output = Command::new("git").args(status).current_dir(folder).output();
    // A repository of its own would go with the folder.
    !folder.join(".git").exists()
        && output.is_ok_and(|output| output.status.success() && output.stdout.is_empty())
}
