//! `cargo xtask new`: a registered puzzle or a shared crate, or no change at all.

use std::fs;

use anyhow::{Context, Error, Result};
use store::Day;
use toml_edit::Item;

use crate::project::{Project, RUNNER_MANIFEST};
use crate::{Registration, Staged, id};

struct NewCrate<'a> {
    /// What the user has typed, which may be a `YEAR/DAY`.
    name: &'a str,
    id: &'a str,
    manifest: String,
    code: String,
    is_puzzle: bool,
}

/// Adds a puzzle for an id or a `YEAR/DAY`, and says what to do next.
pub fn puzzle(project: &Project, name: &str) -> Result<String> {
    let day = name.contains('/').then(|| name.parse::<Day>()).transpose();
    let day = day.map_err(|error| refusal(name, error))?;
    let id = &day.map_or(name.to_owned(), Day::id);
    let advent = day.map(|day| format!("\n[package.metadata]\nadvent = \"{day}\"\n"));
    let manifest = manifest_of(id, &day.map_or("Untitled".into(), Day::title), advent);
    let code = project.read("xtask/template/lib.rs")?;
    add(project, NewCrate { name, id, manifest, code, is_puzzle: true })?;
    project.set_current(id)?;

    let fetch = day.map_or(String::new(), |day| format!(", or `cargo xtask fetch {day}`"));
    Ok(format!(
        "Added {id}.\n  \
         code     crates/{id}/src/lib.rs\n  \
         example  inputs/examples/{id}/example.txt, with its answers in example.toml\n  \
         input    inputs/{id}.txt{fetch}\n  \
         run      cargo xtask watch {id}"
    ))
}

/// Adds a crate that puzzles share.
pub fn library(project: &Project, id: &str) -> Result<String> {
    let code = include_str!("../template/shared.rs").replace("{id}", id);
    let manifest = manifest_of(id, "Code that puzzles share", None);
    add(project, NewCrate { name: id, id, manifest, code, is_puzzle: false })?;
    Ok(format!("Added {id}.\n  code  crates/{id}/src/lib.rs\n  use   cargo add -p ID {id}"))
}

fn manifest_of(id: &str, title: &str, metadata: Option<String>) -> String {
    let manifest = include_str!("../template/manifest.toml").replace("{id}", id);
    manifest.replace("{title}", title).replace("{metadata}", &metadata.unwrap_or_default())
}

fn refusal(name: &str, why: impl std::fmt::Display) -> Error {
    cli_base::exit::usage(format!("cannot add {name:?}: {why}"))
}

/// Makes and registers the crate, or takes it all back.
fn add(project: &Project, new: NewCrate) -> Result<()> {
    let NewCrate { name, id, manifest, code, is_puzzle } = new;
    let (registration, before) = (Registration::lock(project)?, project.puzzles()?);
    let namesake = before.named(name).pop().filter(|_| name.parse::<u16>().is_err());
    let exists = namesake.map(|it| format!("it exists already, in crates/{}", it.folder_name()));
    let lock = store::read_toml(&project.path("Cargo.lock"))?;
    let packages = lock.get("package").and_then(Item::as_array_of_tables).into_iter().flatten();
    let locked = packages.filter_map(|package| package.get("name")?.as_str());
    let folder = project.path("crates").join(id);
    let taken = folder.symlink_metadata().ok().map(|_| format!("crates/{id} exists already"));
    exists.or(id::refusal(id, locked)).or(taken).map_or(Ok(()), |why| Err(refusal(name, why)))?;

    // A half-made folder under `crates/` would break every cargo command, so it is made elsewhere.
    let staged = Staged::in_folder(&project.root)?;
    let make = || {
        store::create(&staged.0.join("Cargo.toml"), manifest.as_bytes())?;
        store::create(&staged.0.join("src/lib.rs"), code.as_bytes())?;
        store::rename(&staged.0, &folder)?;
        registration.write(&project.puzzles()?.all)?;
        if is_puzzle { add_empty_example(project, id) } else { Ok(()) }
    };
    let made = make().with_context(|| format!("{id} was not added"));
    if made.is_err() {
        let _ = registration.write(&before.all);
        // The crate has to stay for as long as the runner names it.
        if !project.read(RUNNER_MANIFEST)?.contains(&format!("\"../{id}\"")) {
            let _ = fs::remove_dir_all(&folder);
        }
    }
    made.map(|()| registration.update_lock_file())
}

fn add_empty_example(project: &Project, id: &str) -> Result<()> {
    let examples = project.workspace.files(id).examples;
    if !store::inputs_in(&examples)?.is_empty() {
        return Ok(());
    }
    store::create(&examples.join("example.txt"), b"")?;
    store::create(&examples.join("example.toml"), include_bytes!("../template/example.toml"))
}
