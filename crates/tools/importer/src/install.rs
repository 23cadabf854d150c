//! Puts the crates that build into the workspace. The workspace is sound after each step, and a
//! crate comes after all that belongs to it, so that a second run finishes what an interrupted one
//! began.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use store::Staged;
use store::{Answers, Workspace};
use toml_edit::{InlineTable, value};

use crate::Crate;
use crate::convert::manifest::manifest;
use crate::form::as_the_runner_reads;
use crate::read::{Claim, Solution};
use crate::stage::write_crate;

/// Lets a crate's arithmetic wrap, as in a release build. Only the root manifest can say that.
pub fn turn_off_checks(workspace: &Workspace, id: &str) -> Result<()> {
    let checks = InlineTable::from_iter([("overflow-checks", false), ("debug-assertions", false)]);
    store::edit_toml(&workspace.path("Cargo.toml"), |root| {
        root["profile"]["dev"]["package"][id].or_insert(value(checks));
    })
}

/// Copies the day's input, unless there is one. The result is what the user should know.
pub fn input(workspace: &Workspace, solution: &Solution) -> Result<Option<&'static str>> {
    let path = workspace.files(&solution.id()).input;
    Ok(match &solution.input {
        None => path.symlink_metadata().is_err().then_some("it has no input yet"),
        Some((_, text)) => {
            let is_same = create_if_missing(&path, text.as_bytes())?;
            (!is_same).then_some("it keeps the other input that was here")
        }
    })
}

/// Stores the public texts of the claims as examples, with their answers.
pub fn examples(workspace: &Workspace, id: &str, claims: &[Claim]) -> Result<()> {
    let mut texts = Vec::new();
    for Claim { part, text, answer, .. } in claims.iter().filter(|claim| claim.is_public) {
        let text = as_the_runner_reads(text);
        // The runner refuses a blank text, and would not pass the others on as they are.
        if text.trim().is_empty() || text.contains(['\r', '\0']) {
            continue;
        }
        texts.extend((!texts.contains(&text)).then(|| text.clone()));
        let number = 1 + texts.iter().take_while(|earlier| **earlier != text).count();
        let path = workspace.files(id).examples.join(format!("example{number}.txt"));
        if create_if_missing(&path, text.as_bytes())? {
            Answers::add_if_missing(&path, usize::from(*part), answer)?;
        }
    }
    Ok(())
}

pub fn krate(workspace: &Workspace, krate: &Crate) -> Result<()> {
    for (name, contents) in &krate.draft.private_files {
        create_if_missing(&workspace.path("inputs").join(name), contents)?;
    }
    // Half a folder under `crates/` would break every cargo command, so the crate is made beside that.
    let aside = Staged::in_folder(&workspace.path("."))?;
    let folder = workspace.path("crates").join(&krate.id);
    write_crate(&aside.0, krate, &manifest(krate, |_| None))?;
    store::rename(&aside.0, &folder).with_context(|| format!("cannot create {}", folder.display()))
}

/// Gives whether the file now has these contents.
fn create_if_missing(path: &Path, contents: &[u8]) -> Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(fs::read(path).is_ok_and(|old| old == contents));
    }
    store::create(path, contents).map(|()| true)
}
