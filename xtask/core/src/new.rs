//! `cargo xtask new`: a registered puzzle or a shared crate, or no change at all.

use std::fs;

use anyhow::{Result, bail};
use cli_base::which;
use store::Day;
use toml_edit::Item;

use crate::exit::Usage;
use crate::files::Staged;
use crate::project::{Project, RUNNER_MANIFEST};
use crate::register::Registration;
use crate::{id, manifest};

/// Adds a puzzle for an id or a `YEAR/DAY`, and says what to do next.
pub fn puzzle(project: &Project, name: &str) -> Result<String> {
    let day = name.contains('/').then(|| name.parse::<Day>()).transpose();
    let day = day.map_err(|error| refusal(name, error))?;
    let id = &day.map_or(name.to_owned(), Day::id);
    let title = day.map_or("Untitled".to_owned(), |Day { year, day }| format!("{year}, day {day}"));
    let metadata =
        day.map_or(String::new(), |day| format!("\n[package.metadata]\nadvent = \"{day}\"\n"));
    let files = [manifest_of(id, &title, &metadata), project.read("xtask/template/lib.rs")?];
    add(project, name, id, &files, &|| add_empty_example(project, id))?;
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
    add(project, id, id, &[manifest_of(id, "Code that puzzles share", ""), code], &|| Ok(()))?;
    Ok(format!("Added {id}.\n  code  crates/{id}/src/lib.rs\n  use   cargo add -p ID {id}"))
}

fn manifest_of(id: &str, title: &str, metadata: &str) -> String {
    let template = include_str!("../template/manifest.toml");
    template.replace("{id}", id).replace("{title}", title).replace("{metadata}", metadata)
}

fn refusal(name: &str, why: impl std::fmt::Display) -> Usage {
    Usage(format!("cannot add {name:?}: {why}"))
}

/// Makes the crate of its manifest and its code, and what `besides` makes, or takes it all back.
fn add(
    project: &Project,
    name: &str,
    id: &str,
    files: &[String; 2],
    besides: &dyn Fn() -> Result<()>,
) -> Result<()> {
    let registration = Registration::lock(project)?;
    let before = project.puzzles()?;
    if let [puzzle, ..] = which::named(&before, name)[..]
        && name.parse::<u16>().is_err()
    {
        bail!(refusal(name, format!("it exists already, in crates/{}", puzzle.folder_name())));
    }
    let lock = manifest::read_toml(&project.path("Cargo.lock"))?;
    let packages = lock.get("package").and_then(Item::as_array_of_tables).into_iter().flatten();
    let locked = packages.filter_map(|package| package.get("name")?.as_str());
    if let Some(why) = id::refusal(id, locked) {
        bail!(refusal(name, why));
    }
    let folder = project.path(&format!("crates/{id}"));
    if folder.symlink_metadata().is_ok() {
        bail!(refusal(name, format!("crates/{id} exists already")));
    }

    // A half-made folder under `crates/` would break every cargo command, so it is made elsewhere.
    let staged = Staged::in_folder(&project.root)?;
    let make = || {
        store::create(&staged.0.join("Cargo.toml"), files[0].as_bytes())?;
        store::create(&staged.0.join("src/lib.rs"), files[1].as_bytes())?;
        store::rename(&staged.0, &folder)?;
        registration.write(&project.puzzles()?)?;
        besides()
    };
    if let Err(error) = make() {
        let _ = registration.write(&before);
        // The crate has to stay for as long as the runner names it.
        if !project.read(RUNNER_MANIFEST)?.contains(&format!("\"../{id}\"")) {
            let _ = fs::remove_dir_all(&folder);
        }
        return Err(error.context(format!("{id} was not added")));
    }
    registration.update_lock_file();
    Ok(())
}

fn add_empty_example(project: &Project, id: &str) -> Result<()> {
    let examples = project.workspace.example_folder(id);
    if !project.workspace.examples(id)?.is_empty() {
        return Ok(());
    }
    store::create(&examples.join("example.txt"), b"")?;
    store::create(&examples.join("example.toml"), include_bytes!("../template/example.toml"))
}
