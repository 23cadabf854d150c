//! Reading, planning and converting, on small repositories. The workflow tests build the result.
//!
//! A repository is written as one text, in which a line `=== PATH` starts each file. Most tests
//! take one of the three layouts here, and write a few files over it.

mod crates;
mod days;
mod edits;
mod glue;
mod privacy;
mod replay;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use xtask_core::git;

use crate::convert::{self, Destination, NewCrate};
use crate::plan::{Existing, Plan};
use crate::read::{self, Solution};

/// A library for cargo-aoc, with one day.
const CARGO_AOC: &str = r#"
=== Cargo.toml
[package]
name = "mine"
edition = "2018"
[dependencies]
aoc-runner-derive = "0.3"
=== src/lib.rs
use aoc_runner_derive::aoc_lib;
mod day1;
aoc_lib! { year = 2019 }
=== src/main.rs
aoc_main! { lib = aoc_2019 }
=== src/day1.rs
#[aoc(day1, part1)]
fn part1(text: &str) -> usize { text.len() }
"#;

/// fspoettel's template, with one day.
const TEMPLATE: &str = r#"
=== Cargo.toml
[package]
name = "advent_of_code"
edition = "2021"
=== .cargo/config.toml
env.AOC_YEAR = "2023"
=== src/lib.rs
pub mod template;
=== src/template/mod.rs
pub mod runner;
pub fn read_file(folder: &str, day: u8) -> String { load(folder, day) }
macro_rules! solution { ($day:expr) => { const DAY: u8 = $day; fn main() { runner::run() } }; }
=== src/template/runner.rs
=== src/bin/01.rs
advent_of_code::solution!(1);
pub fn part_one(input: &str) -> Option<u32> { None }
pub fn part_two(input: &str) -> Option<u32> { None }
"#;

/// A program that has a module for each day, and a dispatcher of its own.
const PLAIN: &str = r#"
=== Cargo.toml
[package]
name = "aoc2020"
edition = "2021"
=== src/main.rs
mod day01;
fn main() { println!("{}", day01::part1(&load(1))); }
=== src/day01.rs
pub fn part1(text: &str) -> usize { text.len() }
pub fn part2(text: &str) -> usize { text.len() }
"#;

/// The drafts that an import would put into the workspace.
struct Import {
    crates: Vec<NewCrate>,
    /// The plan's remarks on its choices.
    choices: Vec<String>,
    _repository: tempfile::TempDir,
}

/// Plans the import of a layout, with `changes` written over its files. Git tracks all that
/// `.gitignore` allows, unless there is a file `no-git`. The workspace is the folder `../ours`.
fn import(layout: &str, changes: &str) -> Import {
    import_with(layout, changes, None, Existing::default()).unwrap()
}

/// The same as [`import`], with `--year` and with what the workspace has already.
fn import_with(
    layout: &str,
    changes: &str,
    year: Option<u16>,
    existing: Existing,
) -> Result<Import> {
    let outer = tempfile::tempdir()?;
    let folder = outer.path().join("repository");
    let workspace = outer.path().join("ours");
    fs::create_dir(&workspace)?;
    write_files(&folder, layout);
    write_files(&folder, changes);
    if !folder.join("no-git").exists() {
        git::run(&folder, &["init"]).unwrap();
        git::run(&folder, &["add", "."]).unwrap();
    }

    let repository = read::repository(&folder, &workspace, year)?;
    let Plan { mut crates, remarks, .. } = Plan::new(&repository, existing);
    for krate in crates.iter_mut().filter(|krate| krate.fault.is_none()) {
        convert::redraft(krate, Destination::Workspace);
    }
    Ok(Import { crates, choices: remarks.into_values().collect(), _repository: outer })
}

fn write_files(folder: &Path, files: &str) {
    for file in files.split("=== ").skip(1) {
        let (name, text) = file.split_once('\n').unwrap();
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

impl Import {
    fn ids(&self) -> Vec<&str> {
        self.crates.iter().map(|krate| krate.id.as_str()).collect()
    }

    fn krate(&self, id: &str) -> &NewCrate {
        self.crates.iter().find(|krate| krate.id == id).unwrap()
    }

    fn day(&self, id: &str) -> &Solution {
        self.krate(id).solution().unwrap()
    }

    fn fault(&self, id: &str) -> &str {
        self.krate(id).fault.as_deref().unwrap_or("none")
    }

    /// Changes a crate, and makes its draft anew.
    fn change(&mut self, id: &str, change: impl FnOnce(&mut NewCrate)) {
        let krate = self.crates.iter_mut().find(|krate| krate.id == id).unwrap();
        change(krate);
        convert::redraft(krate, Destination::Workspace);
    }

    /// The text of `ID/PATH`.
    fn file(&self, path: &str) -> String {
        let (id, path) = path.split_once('/').unwrap();
        match path {
            "Cargo.toml" => convert::manifest(self.krate(id), &BTreeMap::new()),
            _ => self.krate(id).draft.code[Path::new(path)].text.clone(),
        }
    }

    /// Checks which phrases `ID/PATH` has, with each run of white space counted as one space.
    #[track_caller]
    fn expect(&self, path: &str, present: &[&str], absent: &[&str]) {
        let text = self.file(path);
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        for phrase in present {
            assert!(words.contains(phrase), "{phrase} is not in\n{text}");
        }
        for phrase in absent {
            assert!(!words.contains(phrase), "{phrase} is in\n{text}");
        }
    }

    /// The names of the crate's files that are not code.
    fn copies(&self, id: &str) -> Vec<String> {
        let names = self.krate(id).draft.copies.keys().map(|path| path.display().to_string());
        names.filter(|name| name != "rustfmt.toml").collect()
    }

    /// The names of the crate's files under `inputs/imported/ID/`.
    fn private_files(&self, id: &str) -> Vec<&str> {
        let names = self.krate(id).draft.private_files.keys();
        names.map(|name| name.strip_prefix(&format!("imported/{id}/")).unwrap()).collect()
    }

    /// Checks that nothing that git would track has this text.
    #[track_caller]
    fn keeps_private(&self, secret: &str) {
        for krate in self.crates.iter().filter(|krate| krate.fault.is_none()) {
            for text in public_texts(krate) {
                assert!(!text.contains(secret), "{secret} is in\n{text}");
            }
        }
    }

    /// Each claim as `PART TEXT ANSWER`.
    fn claims(&self, id: &str) -> Vec<String> {
        let claims = self.day(id).claims.iter();
        claims.map(|claim| format!("{} {} {}", claim.part, claim.text, claim.answer)).collect()
    }
}

/// The crate's code, its other files, and the texts that may become its stored examples.
fn public_texts(krate: &NewCrate) -> Vec<String> {
    let mut texts = Vec::new();
    for code in krate.draft.code.values() {
        texts.push(code.text.clone());
    }
    for contents in krate.draft.copies.values() {
        texts.push(String::from_utf8_lossy(contents).into_owned());
    }
    if let Some(day) = krate.solution() {
        let public = day.claims.iter().filter(|claim| claim.is_public);
        texts.extend(public.map(|claim| claim.text.clone()));
    }
    texts
}
