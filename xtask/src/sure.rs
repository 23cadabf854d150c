//! A build that surely matches the source files as they are now, for `submit`.
//!
//! Cargo builds a crate again only if a source is newer than the last build. A file that was moved
//! back or copied with its time is older, and so is every file of a second clone with the same target
//! folder. So we note which contents each library was built from, and where we have no such note,
//! cargo is told to forget the library.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use store::digest;

use crate::cargo::{Build, cargo, folder_of, own_file};
use crate::files::{files_under, stamps};
use crate::manifest::Crate;

/// The first line of our notes. Each further one is a digest and a library's file.
const FORMAT: &str = "format 1";

/// The library of a crate that the puzzle reaches by path, or its own.
struct Library {
    folder: PathBuf,
    file: String,
    /// The line of the notes that holds for its sources and its file as they are now.
    note: String,
    /// Whether this build has compiled it, with no old output of a build script.
    is_new: bool,
}

/// Has `run` carry out the command `solo`, and once more if that may have left something stale.
pub fn build(solo: &mut Command, run: fn(&mut Command) -> Result<Build>) -> Result<Build> {
    let path = own_file("sources.txt")?;
    let notes = fs::read_to_string(&path).unwrap_or_default();
    let mut notes: Vec<&str> = notes.strip_prefix(FORMAT).unwrap_or_default().lines().collect();
    let mut again = cargo("");
    again.args(solo.get_args());

    let mut built = run(solo)?;
    let mut current = libraries(&built)?;
    let doubtful: Vec<&Library> =
        current.iter().filter(|one| !one.is_new && !notes.contains(&&*one.note)).collect();
    if !doubtful.is_empty() {
        let mut clean = cargo("clean -q");
        for library in &doubtful {
            clean.args(["-p", &Crate::read(&library.folder)?.id]);
        }
        let cleaned = Build::of(&mut clean, "the puzzle")?;
        ensure!(cleaned.succeeded, "{}", cleaned.log);
        built = run(&mut again)?;
        let mut old = built.local_artifacts().filter(|one| one["fresh"] == true).map(folder_of);
        let is_doubtful = |folder| doubtful.iter().any(|library| library.folder == folder);
        ensure!(!old.any(is_doubtful), "another command built the puzzle meanwhile; try again");
        current = libraries(&built)?;
    }

    notes.retain(|note| !note.is_empty() && current.iter().all(|one| !note.ends_with(&one.file)));
    notes.extend(current.iter().map(|library| &*library.note));
    store::replace(&path, format!("{FORMAT}\n{}\n", notes.join("\n")).as_bytes())?;
    Ok(built)
}

/// There are none if the build has failed. The runner's own crates compute no answer.
fn libraries(build: &Build) -> Result<Vec<Library>> {
    if !build.succeeded {
        return Ok(Vec::new());
    }
    let (scripted, sources) = (build.scripted(), build.sources()?);
    let sources: Vec<PathBuf> =
        sources.iter().chain(&scripted).flat_map(|one| files_under(one)).collect();
    let folders: Vec<PathBuf> = build.local_artifacts().map(folder_of).collect();
    // A source belongs to the nearest crate above it. One that lies elsewhere may be any crate's.
    let owner = |file: &Path| folders.iter().filter(|folder| file.starts_with(folder)).max();
    let runner = build.local_artifacts().find(|one| one["executable"].is_string()).map(folder_of);

    let library = |artifact: &jzon::JsonValue| {
        let (folder, file) = (folder_of(artifact), artifact["filenames"][0].to_string());
        let own = sources.iter().filter(|file| owner(file).is_none_or(|owner| *owner == folder));
        let contents: Vec<_> = own.map(|file| (file, fs::read(file).ok())).collect();
        let note = format!("{:x} {file}", digest(&(contents, stamps(&[file.clone().into()]))));
        let is_new = artifact["fresh"] == false && !scripted.contains(&folder);
        Library { folder, file, note, is_new }
    };
    let is_runners =
        |folder: PathBuf| runner.as_ref().is_some_and(|runner| folder.starts_with(runner));
    Ok(build.local_artifacts().filter(|one| !is_runners(folder_of(one))).map(library).collect())
}
