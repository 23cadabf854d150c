//! Makes the files of each crate, in memory.
//!
//! A day that was a program keeps its files, with the first as `lib.rs`. A crate that held many
//! days is split, and each day gets a root that makes the old paths lead to the same things:
//!
//! ```text
//! src/lib.rs       mod intcode; mod day5; mod day7;
//!
//! y2019-shared     pub mod intcode;
//! y2019-day05      use y2019_shared::*;  pub mod day5;
//! y2019-day07      use y2019_shared::*;  use y2019_day05::day5;  pub mod day7;
//! ```
//!
//! `strip`, `redirect`, `private_tests` and `publish` edit the author's files. `root`, `glue` and
//! `manifest` write what is new.

mod edits;
mod glue;
mod manifest;
mod new_crate;
mod private_tests;
mod publish;
mod redirect;
mod root;
mod strip;

use std::collections::BTreeSet;
use std::fs;

use crate::read::syntax::bytes;
use crate::read::{Dependency, File, Module, Solution, Tokens, paths, submodule};
use edits::Edits;
pub use glue::engine_of_part;
pub use manifest::{CHECKSUM_KEY, manifest};
pub use new_crate::{Draft, ItemPlace, Kind, NewCrate};
pub use strip::has_shared_code;

const HEADER: &str =
    "// Imported code is not held to this workspace's lints. Delete the next line to see them.";
const RUSTFMT: &str =
    "# Imported code keeps its author's layout. Delete this file to have it formatted.
disable_all_formatting = true
";

/// Where a draft is going to be built.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    /// On the stage, a day's `PUZZLE` is made for the trial runs.
    Stage,
    Workspace,
}

/// Makes the crate's draft anew, with the fixes so far.
pub fn redraft(krate: &mut NewCrate, destination: Destination) {
    let mut draft = Draft::default();
    add_authors_files(krate, &mut draft);
    if let Some(day) = krate.solution() {
        add_puzzle(krate, day, destination, &mut draft);
        add_examples(krate, day, &mut draft);
    }
    draft.copies.insert("rustfmt.toml".into(), RUSTFMT.into());

    // A file that only the removed code named, such as the session cookie, stays behind.
    draft.private_files.retain(|name, _| draft.code.values().any(|code| code.text.contains(name)));
    draft.dependencies = used_dependencies(krate, &draft);
    krate.draft = draft;
}

/// The lines at the top of a crate's root, which turn the lints off.
fn header(krate: &NewCrate) -> String {
    let mut lints = vec!["warnings", "clippy::all", "rustdoc::all"];
    lints.extend(krate.fixes.allowed_lints.iter().map(String::as_str));
    format!("{HEADER}\n#![allow({})]\n\n", lints.join(", "))
}

/// Adds the author's files to the draft, each with its edits.
fn add_authors_files(krate: &NewCrate, draft: &mut Draft) {
    let files = krate.files();
    let absent = absent_modules(krate, &files);
    let mut files_and_helpers = files.clone();
    files_and_helpers.extend(krate.source.helpers());
    let readers = private_tests::private_readers(&files_and_helpers);

    for file in files {
        // A file with a fault stays as an empty module, so that its `mod` line still compiles.
        let edits = match file.fault {
            Some(_) => Edits::of(""),
            None => edits_for(krate, file, &absent, &readers, draft),
        };
        let header = if file.is_root() { header(krate) } else { String::new() };
        let mut code = edits.apply(&header);
        for name in &file.undeclared {
            if !absent.contains(&submodule(&file.module, name)) {
                code.append(&format!("pub mod {name};\n"));
            }
        }
        draft.code.insert(file.path_in_crate(), code);
    }
}

/// The modules of the crate's source that are not among the crate's `files`.
fn absent_modules(krate: &NewCrate, files: &[&File]) -> Vec<Module> {
    let mut absent = Vec::new();
    for file in &krate.source.files {
        if files.iter().all(|present| present.module != file.module) {
            absent.push(file.module.clone());
        }
    }
    absent
}

/// Collects all the edits to one file. The files that its code names are added to the draft.
fn edits_for<'a>(
    krate: &NewCrate,
    file: &'a File,
    absent: &[Module],
    private_readers: &BTreeSet<String>,
    draft: &mut Draft,
) -> Edits<'a> {
    let mut edits = Edits::of(&file.text);
    strip::remove_unwanted(file, absent, &mut edits);
    redirect::mentions(krate, file, &mut edits, draft);
    private_tests::ignore(file, private_readers, &mut edits);
    publish::open_to_other_crates(krate, file, &mut edits);
    if !krate.is_day() {
        strip::empty_if_harness(file, &krate.source, &mut edits);
    }
    for item in file.items() {
        if krate.fixes.left_out.contains_key(&ItemPlace::of(file, item)) {
            edits.remove(bytes(item));
        }
    }
    edits
}

/// Adds the constant `PUZZLE` to the day's home, and makes sure that the crate's root has it too.
fn add_puzzle(krate: &NewCrate, day: &Solution, destination: Destination, draft: &mut Draft) {
    let source = &krate.source;
    let root_code = draft.code.entry(source.root().path_in_crate()).or_default();
    if krate.is_split_off() {
        root_code.append(&(header(krate) + &root::code(krate, day)));
    }
    if !day.puzzle_module.is_empty() {
        root_code.append(&format!("pub use self::{}::PUZZLE;\n", day.puzzle_module.join("::")));
    }

    let home =
        source.files.iter().find(|file| file.module == day.puzzle_module).unwrap_or(source.root());
    let home_code = draft.code.entry(home.path_in_crate()).or_default();
    home_code.append(&glue::puzzle(krate, day, destination));
}

/// Copies the day's examples into the crate, since a test may put their paths together at run time.
fn add_examples(krate: &NewCrate, day: &Solution, draft: &mut Draft) {
    for path in &day.examples {
        if let Ok(contents) = fs::read(path) {
            draft.copies.insert(paths::below(&krate.source.package.folder, path).into(), contents);
        }
    }
}

/// The offered dependencies that the draft's code names, or that the compiler has missed.
fn used_dependencies(krate: &NewCrate, draft: &Draft) -> Vec<Dependency> {
    let mut names = krate.fixes.dependencies.clone();
    for code in draft.code.values() {
        names.extend(Tokens::of(&code.text).path_names());
    }
    let mut used = krate.offered.clone();
    used.retain(|dependency| names.contains(&dependency.name_in_code()));
    used
}
