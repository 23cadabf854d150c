//! `cargo xtask remove`: a crate and its registration. Inputs, examples and answers stay.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Dependency;
use cli_base::which;

use crate::cargo::{self, output_of};
use crate::exit::Usage;
use crate::files::Staged;
use crate::manifest;
use crate::project::Project;
use crate::register::Registration;

pub fn run(project: &Project, name: &str, force: bool) -> Result<String> {
    let registration = Registration::lock(project)?;
    let crates = project.crates()?;
    let unwanted = which::choose_one(&crates, name).map_err(Usage)?;
    let (id, folder) = (&unwanted.id, &unwanted.folder);
    let refusal = |why: &str| Usage(format!("cannot remove {id}: {why}"));
    let advice =
        "it comes with the tools; `cargo xtask init DIR` makes a workspace of your crates alone";
    ensure!(!project.is_ours(unwanted), refusal(advice));

    let is_it = |needed: &Dependency| {
        needed.path.iter().flat_map(|path| path.canonicalize()).any(|it| it == *folder)
    };
    let mut members = cargo::members()?.into_iter().filter(|member| member.name != "runner");
    if let Some(user) = members.find(|member| member.dependencies.iter().any(is_it)) {
        bail!(refusal(&format!("{} depends on it", user.name)));
    }
    let advice = "git could not bring all of it back; commit it first, or add --force";
    ensure!(force || is_safe_in_git(folder), refusal(advice));

    // A dependency whose folder is gone would break every cargo command, and so would half a folder.
    let mut puzzles = project.puzzles_among(crates.clone());
    puzzles.retain(|puzzle| puzzle.id != *id);
    registration.write(&puzzles)?;
    let bin = Staged::in_folder(&project.root)?;
    store::rename(folder, &bin.0.join(id))
        .with_context(|| format!("cannot remove {}", folder.display()))?;
    // The runner may have named a shared crate too, and cargo warns of settings for no crate.
    registration.write(&puzzles)?;
    forget_settings(&project.path("Cargo.toml"), id)?;
    registration.update_lock_file();
    Ok(format!("Removed {id}. What it has under inputs/ stays."))
}

/// Takes `id` out of `[profile.dev.package]`, where `import` may have put it.
fn forget_settings(path: &Path, id: &str) -> Result<()> {
    let mut root = manifest::read_toml(path)?;
    if manifest::lookup(&root, &["profile", "dev", "package", id]).is_none() {
        return Ok(());
    }
    root["profile"]["dev"]["package"].as_table_like_mut().map(|packages| packages.remove(id));
    store::replace(path, root.to_string().as_bytes())
}

/// Whether every file in `folder` is as it was committed. Ignored files count too.
fn is_safe_in_git(folder: &Path) -> bool {
    let status = ["status", "--porcelain", "--ignored", "--untracked-files=all", "--", "."];
    let changes = output_of(Command::new("git").args(status).current_dir(folder));
    // A repository of its own would go with the folder.
    !folder.join(".git").exists() && changes.is_ok_and(|changes| changes.is_empty())
}
