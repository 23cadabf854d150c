//! Puts the crates that build into the workspace. It is sound after each step, and a crate comes
//! after all that belongs to it, so that a second run finishes what an interrupted one began.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use store::{Answers, Lock, Options, Workspace};
use toml_edit::{InlineTable, Item, value};

use crate::convert::manifest::manifest;
use crate::convert::{Crate, Place, examples};
use crate::read::solution::Solution;
use crate::stage::write_crate;
use xtask::manifest::read_toml;

/// The days that build and the libraries that they need, each after its dependencies.
pub fn in_order(crates: &[Crate]) -> Vec<&Crate> {
    fn add<'a>(
        id: &str,
        crates: &'a [Crate],
        seen: &mut BTreeSet<String>,
        order: &mut Vec<&'a Crate>,
    ) {
        let krate = crates.iter().find(|krate| krate.id == id && krate.fault.is_none());
        if let Some(krate) = krate.filter(|_| seen.insert(id.to_owned())) {
            krate.draft().needs().for_each(|id| add(id, crates, seen, order));
            order.push(krate);
        }
    }
    let (mut seen, mut order) = (BTreeSet::new(), Vec::new());
    for day in crates.iter().filter(|krate| krate.day.is_some()) {
        add(&day.id, crates, &mut seen, &mut order);
    }
    order
}

/// The authors ran release builds, in which arithmetic wraps around, and some solutions rely on it.
/// Only the workspace's manifest can say that of a crate.
pub fn turn_off_checks(workspace: &Workspace, crates: &[&Crate]) -> Result<()> {
    let path = workspace.path("Cargo.toml");
    let _lock = Lock::for_file(&path)?;
    let mut root = read_toml(&path)?;
    let mut item = root.as_item_mut();
    for key in ["profile", "dev", "package"] {
        let table =
            item.as_table_like_mut().context("Cargo.toml: expected [profile.dev.package]")?;
        item = table.entry(key).or_insert(toml_edit::table());
    }
    let packages =
        item.as_table_like_mut().context("Cargo.toml: expected [profile.dev.package]")?;
    for krate in crates {
        let checks = [("overflow-checks", false), ("debug-assertions", false)];
        let checks: Item = value(InlineTable::from_iter(checks));
        packages.entry(&krate.id).or_insert(checks);
    }
    store::replace(&path, root.to_string().as_bytes())
}

/// Copies the day's input, unless there is one. The result is what the user should know.
pub fn input(workspace: &Workspace, solution: &Solution) -> Result<Option<&'static str>> {
    let path = workspace.input(&solution.id());
    let is_there = path.symlink_metadata().is_ok();
    Ok(match &solution.input {
        None => (!is_there).then_some("it has no input yet"),
        Some((_, text)) if is_there => {
            let is_same = fs::read_to_string(&path).is_ok_and(|old| old == *text);
            (!is_same).then_some("it keeps the other input that was here")
        }
        Some((_, text)) => store::create(&path, text.as_bytes()).map(|()| None)?,
    })
}

pub fn krate(workspace: &Workspace, krate: &Crate) -> Result<()> {
    let draft = krate.draft();
    for (place, from) in &draft.copies {
        // A day's own input comes with that day.
        if let Place::InInputs(name) = place
            && name.contains('/')
        {
            let bytes = fs::read(from).with_context(|| from.display().to_string())?;
            create_if_missing(&workspace.path("inputs").join(name), &bytes)?;
        }
    }
    if let Some(solution) = krate.solution() {
        store_examples(workspace, krate, solution)?;
    }

    // Half a folder under `crates/` would break every cargo command, so it is made beside that.
    let mut builder = tempfile::Builder::new();
    let aside = builder.prefix(".import-").tempdir_in(workspace.path("."))?;
    let (made, folder) = (aside.path().join("crate"), workspace.path("crates").join(&krate.id));
    write_crate(&made, &manifest(krate, &draft.dependencies), &draft)?;
    fs::rename(&made, &folder).with_context(|| format!("cannot create {}", folder.display()))
}

fn store_examples(workspace: &Workspace, krate: &Crate, solution: &Solution) -> Result<()> {
    for (number, example) in (1..).zip(examples::stated(solution, &krate.source)) {
        let path = workspace.example_folder(&krate.id).join(format!("example{number}.txt"));
        create_if_missing(&path, example.text.as_bytes())?;
        if fs::read(&path).is_ok_and(|text| text == example.text.as_bytes()) {
            Answers::update(&path, |answers| {
                for (part, answer) in (1..).zip(&example.answers) {
                    if let Some(answer) = answer.as_ref().filter(|_| answers.plain(part).is_none())
                    {
                        answers.set(&Options::new(), part, answer);
                    }
                }
            })?;
        }
    }
    Ok(())
}

fn create_if_missing(path: &Path, bytes: &[u8]) -> Result<()> {
    if path.symlink_metadata().is_ok() {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    store::create(path, bytes)
}
