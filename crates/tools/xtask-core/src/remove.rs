//! `cargo xtask remove`: a crate and its registration. Inputs, examples and answers stay.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Error, Result, bail, ensure};
use cli_base::{exit, output};
use store::Staged;

use crate::args::Remove;
use crate::manifest::table_at;
use crate::register::Registration;
use crate::{Crate, Project, files, git, members};

pub fn run(project: &Project, args: &Remove) -> Result<()> {
    let registration = Registration::lock(project)?;
    let unwanted = project.crates()?.choose_one(&args.id)?;
    let id = &unwanted.id;
    check_is_not_needed(project, &unwanted)?;
    if !args.force
        && let Err(why) = check_git_has_all(&project.path("crates"), unwanted.folder_name())
    {
        let advice = "commit it first, or add --force";
        bail!(refusal(id, format!("git could not bring all of it back: {why:#}; {advice}")));
    }

    // A dependency whose folder is gone would break every cargo command, so the entry goes first.
    let mut puzzles = project.puzzles()?.all;
    puzzles.retain(|puzzle| puzzle.id != *id);
    registration.write(&puzzles)?;
    // Half a folder would break them too, so the crate is moved away whole, and deleted there. Of a
    // link, only the link goes.
    let bin = Staged::in_folder(&project.root)?;
    let folder = project.path("crates").join(unwanted.folder_name());
    store::rename(&folder, &bin.path.join(id)).with_context(|| format!("cannot remove {id}"))?;
    // The runner may have named a shared crate, and that entry leads nowhere now.
    registration.write(&puzzles)?;

    // Cargo warns of settings for a crate that is gone, such as those that `import` has written.
    store::edit_toml(&project.path("Cargo.toml"), |root| {
        if let Some(packages) = table_at(root, "profile.dev.package") {
            packages.remove(id);
        }
    })?;
    registration.update_lock_file();
    output::print(format!("Removed {id}. What it has under inputs/ stays."))
}

fn refusal(id: &str, why: impl Display) -> Error {
    exit::usage_error(format!("cannot remove {id}: {why}"))
}

/// Refuses a crate that comes with the tools, or that another crate depends on.
fn check_is_not_needed(project: &Project, unwanted: &Crate) -> Result<()> {
    let members = members::all(project)?;
    if members.iter().any(|member| member.is_ours() && member.folder == unwanted.folder) {
        let advice = "`cargo xtask init DIR` makes a workspace of your crates alone";
        bail!(refusal(&unwanted.id, format!("it comes with the tools; {advice}")));
    }
    for member in members {
        let name = &member.package.name;
        if *name != "runner" && member.path_dependencies().contains(&unwanted.folder) {
            bail!(refusal(&unwanted.id, format!("{name} depends on it")));
        }
    }
    Ok(())
}

/// Fails unless each file in the folder `name` of `parent` is as it was committed.
fn check_git_has_all(parent: &Path, name: &str) -> Result<()> {
    ensure!(!holds_repository(&parent.join(name))?, "it holds a repository of its own");

    let pathspec = format!(":(literal){name}");
    let status = ["status", "--porcelain", "--ignored", "--untracked-files=all", "--", &pathspec];
    let changes = git::run(parent, &status)?;
    ensure!(changes.is_empty(), "it has files that are changed, new or ignored");

    // The status leaves out a file that git was told not to look at. Any other file has the tag `H`.
    for line in git::run(parent, &["ls-files", "-v", "--", &pathspec])?.lines() {
        let (tag, file) = line.split_once(' ').unwrap_or_default();
        ensure!(tag == "H", "{file} is marked skip-worktree or assume-unchanged");
    }
    Ok(())
}

/// Whether there is a `.git` in a folder, however deep.
fn holds_repository(folder: &Path) -> Result<bool> {
    if !files::is_real_folder(folder) {
        return Ok(false);
    }
    for entry in files::entries(folder)? {
        if entry.ends_with(".git") || holds_repository(&entry)? {
            return Ok(true);
        }
    }
    Ok(false)
}
