//! `cargo xtask new`: a registered puzzle or a shared crate, or no change at all.

use std::fmt::Display;
use std::fs;

use anyhow::{Context, Error, Result, bail};
use store::{Day, Staged};
use toml_edit::{DocumentMut, Item, table, value};

use crate::manifest::table_at;
use crate::project::{Project, RUNNER_MANIFEST};
use crate::register::Registration;
use crate::{cargo, id};

/// The user's templates for a puzzle.
const CODE_TEMPLATE: &str = "xtask/template/lib.rs";
pub(crate) const MANIFEST_TEMPLATE: &str = "xtask/template/manifest.toml";

/// The manifest of a shared crate, and of a puzzle where the user has no template for it. The user's
/// template may name the shared crates, so those cannot start from it.
const PLAIN_MANIFEST: &str = include_str!("../template/manifest.toml");

struct NewCrate<'a> {
    /// What the user has typed, which may be a `YEAR/DAY`.
    name: &'a str,
    id: &'a str,
    kind: Kind,
    manifest: DocumentMut,
    code: String,
}

#[derive(PartialEq)]
enum Kind {
    Puzzle,
    Shared,
}

/// Adds a puzzle for an id or a `YEAR/DAY`, and says what to do next.
pub fn puzzle(project: &Project, name: &str) -> Result<String> {
    let day = day_in(name)?;
    let id = &day.map_or(name.to_owned(), Day::id);
    let manifest = puzzle_manifest(project, id, day)?;
    let code = project.read(CODE_TEMPLATE)?;
    add(project, &NewCrate { name, id, kind: Kind::Puzzle, manifest, code })?;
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

/// Adds a crate that puzzles share, and says what to do next.
pub fn library(project: &Project, id: &str) -> Result<String> {
    let mut manifest: DocumentMut = PLAIN_MANIFEST.parse()?;
    manifest["package"]["name"] = value(id);
    manifest["package"]["description"] = value("Code that puzzles share");
    let code = include_str!("../template/shared.rs").replace("{id}", id);
    add(project, &NewCrate { name: id, id, kind: Kind::Shared, manifest, code })?;
    Ok(format!("Added {id}.\n  code  crates/{id}/src/lib.rs\n  use   cargo add -p ID {id}"))
}

/// The day that a name with a slash stands for. Any other name is an id.
fn day_in(name: &str) -> Result<Option<Day>> {
    if !name.contains('/') {
        return Ok(None);
    }
    let day = name.parse::<Day>().map_err(|why| refusal(name, why))?;
    Ok(Some(day))
}

/// The template of the manifest, with the puzzle's name, title and day filled in.
fn puzzle_manifest(project: &Project, id: &str, day: Option<Day>) -> Result<DocumentMut> {
    let template = project.path(MANIFEST_TEMPLATE);
    let mut manifest =
        if template.exists() { store::read_toml(&template)? } else { PLAIN_MANIFEST.parse()? };
    let expected = |name| format!("{MANIFEST_TEMPLATE}: expected a table [{name}]");

    let package = table_at(&mut manifest, "package").with_context(|| expected("package"))?;
    store::set_text(package.entry("name").or_insert(Item::None), id);
    if let Some(day) = day {
        store::set_text(package.entry("description").or_insert(Item::None), &day.title());
        let metadata = package.entry("metadata").or_insert(table()).as_table_like_mut();
        let metadata = metadata.with_context(|| expected("package.metadata"))?;
        metadata.insert("advent", value(day.to_string()));
    }
    Ok(manifest)
}

fn refusal(name: &str, why: impl Display) -> Error {
    cli_base::exit::usage_error(format!("cannot add {name:?}: {why}"))
}

/// Makes and registers the crate, or takes it all back.
fn add(project: &Project, new: &NewCrate) -> Result<()> {
    let registration = Registration::lock(project)?;
    let puzzles_before = project.puzzles()?;
    // A year names many puzzles, and is refused as an id below.
    let is_year = new.name.parse::<u16>().is_ok();
    if !is_year && let Some(namesake) = puzzles_before.named(new.name).pop() {
        let why = format!("it exists already, in crates/{}", namesake.folder_name());
        bail!(refusal(new.name, why));
    }
    check_id_is_free(project, new)?;

    let Err(error) = make(project, &registration, new) else { return Ok(()) };
    let _ = registration.write(&puzzles_before.all);
    // The crate has to stay for as long as the runner names it.
    if !project.read(RUNNER_MANIFEST)?.contains(&format!("\"../{}\"", new.id)) {
        let _ = fs::remove_dir_all(project.path("crates").join(new.id));
    }
    Err(error.context(format!("{} was not added", new.id)))
}

fn check_id_is_free(project: &Project, &NewCrate { name, id, .. }: &NewCrate) -> Result<()> {
    let lock_file = store::read_toml(&project.path("Cargo.lock"))?;
    let mut crates = Vec::new();
    if let Some(packages) = lock_file.get("package").and_then(Item::as_array_of_tables) {
        crates.extend(packages.iter().filter_map(|package| package.get("name")?.as_str()));
    }
    if let Some(why) = id::refusal(id, &crates) {
        bail!(refusal(name, why));
    }
    if project.path("crates").join(id).symlink_metadata().is_ok() {
        bail!(refusal(name, format!("crates/{id} exists already")));
    }
    Ok(())
}

fn make(project: &Project, registration: &Registration, new: &NewCrate) -> Result<()> {
    // A half-made folder under `crates/` would break every cargo command, so it is made elsewhere.
    let staged = Staged::in_folder(&project.root)?;
    store::create(&staged.path.join("Cargo.toml"), new.manifest.to_string().as_bytes())?;
    store::create(&staged.path.join("src/lib.rs"), new.code.as_bytes())?;
    store::rename(&staged.path, &project.path("crates").join(new.id))?;
    registration.write(&project.puzzles()?.all)?;

    if new.kind == Kind::Puzzle {
        // A mistake in the user's template would break every cargo command too.
        let unreadable = || format!("cargo cannot read what was made from {MANIFEST_TEMPLATE}");
        cargo::metadata().with_context(unreadable)?;
        add_empty_example(project, new.id)?;
    }
    registration.update_lock_file();
    Ok(())
}

/// Gives a puzzle that has no example a file to paste one into.
fn add_empty_example(project: &Project, id: &str) -> Result<()> {
    let examples = project.workspace.files(id).examples;
    if !store::inputs_in(&examples)?.is_empty() {
        return Ok(());
    }
    store::create(&examples.join("example.txt"), b"")?;
    store::create(&examples.join("example.toml"), include_bytes!("../template/example.toml"))
}
