//! `cargo xtask new`: a registered puzzle crate, or no change at all.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use anyhow::{Context, Result, bail};
use store::Day;
use toml_edit::{InlineTable, Item, Value, value};

use crate::project::{Project, RUNNER_MANIFEST, cargo};
use crate::{Usage, id};

const REGISTRY: &str = "crates/runner/src/registry.rs";

pub fn add(project: &Project, name: &str) -> Result<ExitCode> {
    let refuse = |why: String| Usage(format!("cannot add {name:?}: {why}"));
    let day = name.contains('/').then(|| name.parse::<Day>()).transpose();
    let day = day.map_err(|error| refuse(error.to_string()))?;
    let id = &day.map_or(name.to_owned(), |Day { year, day }| format!("y{year}-day{day:02}"));
    if let Ok(puzzle) = project.puzzle(name) {
        bail!(refuse(format!("it exists already, in crates/{}", puzzle.id)));
    }
    let lock = project.manifest("Cargo.lock")?;
    let packages = lock.get("package").and_then(Item::as_array_of_tables).into_iter().flatten();
    if let Some(why) = id::refusal(id, packages.filter_map(|package| package.get("name")?.as_str()))
    {
        bail!(refuse(why));
    }
    if project.path(&format!("crates/{id}")).symlink_metadata().is_ok() {
        bail!(refuse(format!("crates/{id} exists already")));
    }

    let mut changes = Changes::default();
    if let Err(error) = write(project, id, day, &mut changes) {
        changes.undo();
        return Err(error.context(format!("{id} was not added")));
    }
    // Should this fail, the next cargo command brings the lock file up to date.
    let _ = cargo("update --workspace --offline --quiet").output();

    let fetch = day.map_or(String::new(), |day| format!(", or `cargo xtask fetch {day}`"));
    println!(
        "Added {id}.\n  \
         code     crates/{id}/src/lib.rs\n  \
         example  inputs/examples/{id}/example.txt, with its answers in example.toml\n  \
         input    inputs/{id}.txt{fetch}\n  \
         run      cargo xtask watch {id}"
    );
    Ok(ExitCode::SUCCESS)
}

/// The workspace builds after each of these steps, so even a killed run breaks nothing.
fn write(project: &Project, id: &str, day: Option<Day>, changes: &mut Changes) -> Result<()> {
    let (manifest, registry) = (with_dependency(project, id)?, with_entry(project, id)?);
    let title = day.map_or("Untitled".to_owned(), |Day { year, day }| format!("{year}, day {day}"));
    let metadata =
        day.map_or(String::new(), |day| format!("\n[package.metadata]\nadvent = \"{day}\"\n"));
    let fill = |text: &str| {
        text.replace("{id}", id).replace("{title}", &title).replace("{metadata}", &metadata)
    };

    // A half-made folder under crates/ would break every cargo command, so it is made elsewhere.
    let staged = project.path(&format!(".new-{}", process::id()));
    changes.make_folder(&staged)?;
    fs::create_dir(staged.join("src"))?;
    store::create(
        &staged.join("Cargo.toml"),
        fill(include_str!("../template/manifest.toml")).as_bytes(),
    )?;
    store::create(&staged.join("src/lib.rs"), fill(include_str!("../template/lib.rs")).as_bytes())?;
    let folder = project.path(&format!("crates/{id}"));
    fs::rename(&staged, &folder).with_context(|| format!("cannot create {}", folder.display()))?;
    changes.made.push(folder);

    changes.replace(project.path(RUNNER_MANIFEST), &manifest)?;
    changes.replace(project.path(REGISTRY), &registry)?;

    let examples = project.workspace.example_folder(id);
    if project.workspace.examples(id)?.is_empty() {
        if !examples.is_dir() {
            changes.make_folder(&examples)?;
        }
        changes.make_file(examples.join("example.txt"), "")?;
        changes
            .make_file(examples.join("example.toml"), include_str!("../template/example.toml"))?;
    }
    Ok(())
}

/// The runner's manifest, with the puzzle as a default feature.
fn with_dependency(project: &Project, id: &str) -> Result<String> {
    let mut manifest = project.manifest(RUNNER_MANIFEST)?;
    let mut dependency =
        InlineTable::from_iter([("path", format!("../{id}")), ("version", "=0.1.0".to_owned())]);
    dependency.insert("optional", true.into());
    manifest["dependencies"][id] = value(dependency);
    let features = manifest["features"]["default"].as_array_mut();
    let features =
        features.with_context(|| format!("{RUNNER_MANIFEST} has no list of default features"))?;
    features.push_formatted(Value::from(id).decorated("\n    ", ""));
    Ok(manifest.to_string())
}

fn with_entry(project: &Project, id: &str) -> Result<String> {
    let mut registry = project.read(REGISTRY)?;
    let end = registry
        .rfind("];")
        .with_context(|| format!("{REGISTRY} has no list that ends in `];`"))?;
    registry.insert_str(
        end,
        &format!("    #[cfg(feature = \"{id}\")]\n    &{}::PUZZLE,\n", id::in_code(id)),
    );
    Ok(registry)
}

/// What has been done so far, for taking it back.
#[derive(Default)]
struct Changes {
    made: Vec<PathBuf>,
    replaced: Vec<(PathBuf, Vec<u8>)>,
}

impl Changes {
    fn make_folder(&mut self, path: &Path) -> Result<()> {
        let make =
            || path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::create_dir(path));
        make().with_context(|| format!("cannot create {}", path.display()))?;
        self.made.push(path.to_owned());
        Ok(())
    }

    fn make_file(&mut self, path: PathBuf, text: &str) -> Result<()> {
        store::create(&path, text.as_bytes())?;
        self.made.push(path);
        Ok(())
    }

    fn replace(&mut self, path: PathBuf, text: &str) -> Result<()> {
        let old = fs::read(&path)?;
        store::replace(&path, text.as_bytes())?;
        self.replaced.push((path, old));
        Ok(())
    }

    fn undo(self) {
        for (path, old) in self.replaced.iter().rev() {
            if let Err(error) = store::replace(path, old) {
                // The runner still names the crate, so that has to stay.
                return eprintln!("error: {error:#}");
            }
        }
        for path in self.made {
            let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
        }
    }
}
