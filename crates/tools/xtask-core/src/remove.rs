//! `cargo xtask remove`: a crate and its registration. Inputs, examples and answers stay.

use anyhow::{Context, Result, bail, ensure};
use cli_base::{exit, output};

use crate::cargo::{git, members};
use crate::manifest::table_at;
use crate::{Project, Registration, Staged};

pub fn run(project: &Project, name: &str, force: bool) -> Result<()> {
    let registration = Registration::lock(project)?;
    let unwanted = project.crates()?.choose_one(name)?;
    let (id, folder) = (&unwanted.id, &unwanted.folder);
    let refusal = |why: &str| exit::usage(format!("cannot remove {id}: {why}"));
    let advice = "`cargo xtask init DIR` makes a workspace of your crates alone";
    ensure!(!project.is_ours(&unwanted), refusal(&format!("it comes with the tools; {advice}")));
    for (user, package) in members()?.into_iter().filter(|(user, _)| user.id != "runner") {
        let paths = package.dependencies.into_iter().filter_map(|needed| needed.path);
        if paths.flat_map(|path| path.canonicalize()).any(|path| path == *folder) {
            bail!(refusal(&format!("{} depends on it", user.id)));
        }
    }
    // Every file must be as it was committed, ignored ones too. A repository of its own would go with the folder.
    let changes = git(folder, "status --porcelain --ignored --untracked-files=all -- .");
    let is_safe = changes.is_ok_and(|changes| changes.is_empty()) && !folder.join(".git").exists();
    let advice = "git could not bring all of it back; commit it first, or add --force";
    ensure!(force || is_safe, refusal(advice));

    // A dependency whose folder is gone would break every cargo command, and so would half a folder.
    let mut puzzles = project.puzzles()?.all;
    puzzles.retain(|puzzle| puzzle.id != *id);
    registration.write(&puzzles)?;
    let bin = Staged::in_folder(&project.root)?;
    store::rename(folder, &bin.0.join(id)).context(format!("cannot remove {id}"))?;
    // The runner may have named a shared crate too. Cargo also warns of settings for a crate that is
    // gone, such as those that `import` has written.
    registration.write(&puzzles)?;
    store::edit_toml(&project.path("Cargo.toml"), |root| {
        table_at(root, "profile.dev.package").map(|packages| packages.remove(id));
    })?;
    registration.update_lock_file();
    output::print(format!("Removed {id}. What it has under inputs/ stays."))
}
