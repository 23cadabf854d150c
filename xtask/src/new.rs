//! `cargo xtask new`: a registered puzzle or a shared crate, or no change at all.

use std::path::{Path, PathBuf};
use std::{fs, process};

use anyhow::{Context, Result, bail};
use store::Day;
use toml_edit::Item;

use crate::project::Project;
use crate::register::{RUNNER_MANIFEST, Registration};
use crate::{Usage, id, manifest};

/// Adds a puzzle for an id or a `YEAR/DAY`, and says what to do next.
pub fn puzzle(project: &Project, name: &str) -> Result<String> {
    let day = name.contains('/').then(|| name.parse::<Day>()).transpose();
    let day = day.map_err(|error| refusal(name, error))?;
    let id = &day.map_or(name.to_owned(), |Day { year, day }| format!("y{year}-day{day:02}"));
    let title = day.map_or("Untitled".to_owned(), |Day { year, day }| format!("{year}, day {day}"));
    let metadata =
        day.map_or(String::new(), |day| format!("\n[package.metadata]\nadvent = \"{day}\"\n"));
    let files = [manifest_of(id, &title, &metadata), include_str!("../template/lib.rs").to_owned()];
    add(project, name, id, &files, &|made| add_empty_example(project, id, made))?;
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
    add(project, id, id, &[manifest_of(id, "Code that puzzles share", ""), code], &|_| Ok(()))?;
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
    besides: &dyn Fn(&mut Made) -> Result<()>,
) -> Result<()> {
    let registration = Registration::lock(project)?;
    let before = project.puzzles()?;
    if let [puzzle, ..] = store::named(&before, name)[..]
        && name.parse::<u16>().is_err()
    {
        bail!(refusal(name, format!("it exists already, in crates/{}", puzzle.folder_name())));
    }
    let lock = manifest::read(&project.path("Cargo.lock"))?;
    let packages = lock.get("package").and_then(Item::as_array_of_tables).into_iter().flatten();
    if let Some(why) = id::refusal(id, packages.filter_map(|package| package.get("name")?.as_str()))
    {
        bail!(refusal(name, why));
    }
    let folder = project.path(&format!("crates/{id}"));
    if folder.symlink_metadata().is_ok() {
        bail!(refusal(name, format!("crates/{id} exists already")));
    }

    let mut made = Made::default();
    let mut make = || {
        besides(&mut made)?;
        make_crate(project, &folder, files, &mut made)?;
        registration.write(&project.puzzles()?)
    };
    if let Err(error) = make() {
        let _ = registration.write(&before);
        // While the runner names the crate, that has to stay.
        if !project.read(RUNNER_MANIFEST)?.contains(&format!("\"../{id}\"")) {
            made.undo();
        }
        return Err(error.context(format!("{id} was not added")));
    }
    registration.update_lock_file();
    Ok(())
}

/// A half-made folder under `crates/` would break every cargo command, so it is made elsewhere.
fn make_crate(
    project: &Project,
    folder: &Path,
    files: &[String; 2],
    made: &mut Made,
) -> Result<()> {
    let staged = project.path(&format!(".new-{}", process::id()));
    made.folder(&staged)?;
    fs::create_dir(staged.join("src"))?;
    for (name, text) in ["Cargo.toml", "src/lib.rs"].into_iter().zip(files) {
        store::create(&staged.join(name), text.as_bytes())?;
    }
    fs::rename(&staged, folder).with_context(|| format!("cannot create {}", folder.display()))?;
    made.0.push(folder.to_owned());
    Ok(())
}

fn add_empty_example(project: &Project, id: &str, made: &mut Made) -> Result<()> {
    let examples = project.workspace.example_folder(id);
    if !project.workspace.examples(id)?.is_empty() {
        return Ok(());
    } else if !examples.is_dir() {
        made.folder(&examples)?;
    }
    made.file(examples.join("example.txt"), "")?;
    made.file(examples.join("example.toml"), include_str!("../template/example.toml"))
}

/// What has been made so far, for taking it back.
#[derive(Default)]
struct Made(Vec<PathBuf>);

impl Made {
    fn folder(&mut self, path: &Path) -> Result<()> {
        let make =
            || path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::create_dir(path));
        make().with_context(|| format!("cannot create {}", path.display()))?;
        self.0.push(path.to_owned());
        Ok(())
    }

    fn file(&mut self, path: PathBuf, text: &str) -> Result<()> {
        store::create(&path, text.as_bytes())?;
        self.0.push(path);
        Ok(())
    }

    fn undo(self) {
        for path in self.0 {
            let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
        }
    }
}
