//! A source is one library or one program of a package, with its files and its days.
//!
//! ```text
//! src/lib.rs, src/grid.rs    a source with two helpers and no day
//! src/bin/01.rs              a source that is one day
//! src/main.rs, src/day2.rs   a source with a helper and a day
//! ```

use std::path::Path;
use std::rc::Rc;

use super::callers::{self, Role};
use super::{File, Inventory, Package, Solution, claims, days, parts, paths, tree};

pub struct Source {
    pub package: Rc<Package>,
    /// The root comes first.
    pub files: Vec<File>,
    pub solutions: Vec<Solution>,
    pub is_library: bool,
}

impl Source {
    /// Reads the code from `root` down, with no day told apart yet.
    pub fn read(package: Rc<Package>, root: &Path, inventory: &Inventory) -> Self {
        let files = tree::read(root, &package.folder, inventory);
        let is_library = package.library_root() == Some(root);
        Self { package, files, solutions: Vec::new(), is_library }
    }

    /// The first file, such as `lib.rs` or `main.rs`.
    pub fn root(&self) -> &File {
        &self.files[0]
    }

    /// The files that are the day's own.
    pub fn files_of(&self, day: &Solution) -> Vec<&File> {
        self.files.iter().filter(|file| day.owns(&file.module)).collect()
    }

    /// The name by which a message refers to the day's code.
    pub fn file_name_of(&self, day: &Solution) -> &str {
        let first = self.files.iter().find(|file| day.owns(&file.module));
        &first.unwrap_or(self.root()).name
    }

    /// Whether the file belongs to no day.
    pub fn is_helper(&self, file: &File) -> bool {
        !self.solutions.iter().any(|day| day.owns(&file.module))
    }

    pub fn helpers(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| self.is_helper(file))
    }
}

/// Reads the package's library and programs, and gives those that have a day.
pub fn with_days(package: Package, inventory: &Inventory) -> Vec<Source> {
    let package = Rc::new(package);
    let mut sources = Vec::new();
    for root in &package.roots {
        sources.push(Source::read(package.clone(), root, inventory));
    }
    let tests = integration_tests(&package, inventory);

    for index in 0..sources.len() {
        let source = &sources[index];
        let mut solutions = days::find(source);
        for day in &mut solutions {
            // The attributes of cargo-aoc say all about how a part is called.
            if !day.uses_cargo_aoc() {
                follow_callers(day, source, &sources);
            }
            add_claims(day, source, &tests);
            day.fault = fault_of(day, source);
        }
        sources[index].solutions = solutions;
    }
    sources.retain(|source| !source.solutions.is_empty());
    sources
}

/// The files under `tests/` that name a day. They stay behind, but their answers are of use.
fn integration_tests(package: &Package, inventory: &Inventory) -> Vec<File> {
    let folder = package.folder.join("tests");
    let mut files = Vec::new();
    for path in &inventory.files {
        if path.starts_with(&folder) && paths::is_rust(path) && inventory.day_of(path).is_some() {
            files.extend(tree::read(path, &package.folder, inventory));
        }
    }
    files
}

/// Looks for calls of the day's parts, first in its own files and then in the rest of the package.
fn follow_callers(day: &mut Solution, source: &Source, all_sources: &[Source]) {
    let own = source.files_of(day);
    for file in &own {
        callers::follow(day, file, Role::OwnFile);
    }
    for file in all_sources.iter().flat_map(|other| &other.files) {
        if may_refer_to(file, day, &own, &source.package) {
            callers::follow(day, file, Role::Dispatcher);
        }
    }
}

/// Collects the answers that the day's own files and its integration tests state.
fn add_claims(day: &mut Solution, source: &Source, tests: &[File]) {
    let own = source.files_of(day);
    let mut files = own.clone();
    files.extend(tests.iter().filter(|test| may_refer_to(test, day, &own, &source.package)));
    for file in files {
        if file.fault.is_none() {
            let claims = claims::in_file(day, file);
            day.claims.extend(claims);
        }
    }
}

/// Whether the file is none of the day's `own`, and its path names no other day and no other year.
fn may_refer_to(file: &File, day: &Solution, own: &[&File], package: &Package) -> bool {
    file.day.is_none_or(|named| named == day.day)
        && day.fits_year(paths::year_in(&paths::below(&package.folder, &file.path)))
        && own.iter().all(|own_file| own_file.path != file.path)
}

/// The first reason why the day cannot be converted.
fn fault_of(day: &Solution, source: &Source) -> Option<String> {
    if let Some(fault) = source.files_of(day).iter().find_map(|file| file.fault.clone()) {
        return Some(fault);
    }
    if day.solvers.is_empty() {
        let file = source.file_name_of(day);
        return Some(format!("{file}: found no free function named like `part1`"));
    }
    day.solvers.iter().find_map(parts::fault_of)
}
