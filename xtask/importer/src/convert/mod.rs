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

mod edits;
pub mod examples;
mod glue;
pub mod manifest;
mod named_files;
mod publish;
mod root;
mod strip;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use syn::Item;

use crate::read::package::Dependency;
use crate::read::solution::Solution;
use crate::read::tokens::Tokens;
use crate::read::tree::{File, Module};
use crate::read::{Source, template};
use edits::Edits;
pub use named_files::Place;

const RUSTFMT: &str =
    "# Imported code keeps its author's layout. Delete this file to have it formatted.
disable_all_formatting = true
";

/// A crate to be made: one day of a source, or what is left of a source without its days.
pub struct Crate {
    pub id: String,
    pub source: Rc<Source>,
    /// The index of its solution in the source.
    pub day: Option<usize>,
    /// What it may depend on. It does depend on those that its code names.
    pub offered: Vec<Dependency>,
    /// For a day that is split off, the crate that has the rest of its source.
    pub shared: Option<String>,
    /// For a library, the checksum of its code.
    pub checksum: String,
    pub fixes: Fixes,
    /// Why it is not imported.
    pub fault: Option<String>,
}

/// What had to be done about the compiler's errors.
#[derive(Default)]
pub struct Fixes {
    /// The keys of dependencies that its code does not name, but a macro's output does.
    pub dependencies: BTreeSet<String>,
    /// Lints that are errors by default.
    pub allowed: BTreeSet<String>,
    /// Modules that do not compile, each with the error.
    pub broken: BTreeMap<Module, String>,
    /// The day is as near as can be to what it was: it has its own copy of the modules around it,
    /// and its functions are called step by step.
    pub literal: bool,
    /// The call of the template's macro is taken out, since a fork's may need what is left behind.
    pub without_macro: bool,
    /// It was made `literal` for the sake of its unit tests alone.
    pub only_tests_failed: bool,
    /// The error in its unit tests.
    pub without_tests: Option<String>,
}

/// The contents of a crate.
pub struct Draft {
    /// The text of each file but the manifest, by its path in the crate.
    pub files: BTreeMap<PathBuf, String>,
    /// The files that go as they are, each with its path in the other repository.
    pub copies: BTreeMap<Place, PathBuf>,
    pub dependencies: Vec<Dependency>,
}

impl Draft {
    /// The ids of the crates here that it depends on.
    pub fn needs(&self) -> impl Iterator<Item = &str> {
        self.dependencies.iter().filter_map(|dependency| dependency.folder.as_ref()?.to_str())
    }
}

impl Crate {
    pub fn solution(&self) -> Option<&Solution> {
        self.day.map(|day| &self.source.solutions[day])
    }

    /// Whether it is a day whose module gets a new root.
    pub fn is_split(&self) -> bool {
        self.solution().is_some_and(|solution| !solution.is_program()) && !self.fixes.literal
    }

    /// The author's files that it has.
    pub fn files(&self) -> Vec<&File> {
        let source = &*self.source;
        let mut broken: Vec<Module> = self.fixes.broken.keys().cloned().collect();
        broken.extend(template::tools(&source.files));
        let is_shared = |module: &Module| {
            source.owner(module).is_none() && !broken.iter().any(|it| module.starts_with(it))
        };
        match self.solution() {
            None => source.files.iter().filter(|file| is_shared(&file.module)).collect(),
            Some(day) if self.is_split() => {
                source.files.iter().filter(|it| day.owns(&it.module)).collect()
            }
            Some(day) => source.reached_by(day, &broken),
        }
    }

    pub fn draft(&self) -> Draft {
        let (source, kept) = (&*self.source, self.files());
        let modules = source.files.iter().map(|file| file.module.clone());
        let left_out: Vec<Module> =
            modules.filter(|it| kept.iter().all(|file| file.module != *it)).collect();
        let (mut files, mut copies) = (BTreeMap::new(), BTreeMap::new());
        for file in &kept {
            let mut edits = Edits::of(&file.text);
            strip::strip(file, &left_out, &mut edits);
            copies.extend(named_files::redirect(source, file, &mut edits));
            publish::publish(self, file, &mut edits);
            if self.fixes.without_macro {
                strip::template_macro(file, &mut edits);
            }
            files.insert(file.place(), edits.apply());
        }

        let mut root = files.remove(&source.files[0].place()).unwrap_or_default();
        if let Some(solution) = self.solution() {
            root = if self.is_split() {
                root::new(self, solution)
            } else {
                root + &root::undeclared(&kept)
            };
            let puzzle = glue::puzzle(solution, source, self.fixes.literal);
            match solution.main_file(&source.files).filter(|file| !file.module.is_empty()) {
                Some(file) => {
                    add_code(files.entry(file.place()).or_default(), &puzzle);
                    root = format!(
                        "{}\n\npub use self::{}::PUZZLE;\n",
                        root.trim_end(),
                        file.module.join("::")
                    );
                }
                None => add_code(&mut root, &puzzle),
            }
            // Tests find these by paths that they put together, from the crate's folder.
            for path in &solution.examples {
                let from = source.package.folder.join(path);
                let to = named_files::place(source, &from);
                copies.extend(matches!(to, Place::InCrate(_)).then_some((to, from)));
            }
        }
        files.insert(source.files[0].place(), self.lint_header() + &root);

        let dependencies = self.dependencies(files.values());
        files.insert("rustfmt.toml".into(), RUSTFMT.to_owned());
        Draft { files, copies, dependencies }
    }

    fn lint_header(&self) -> String {
        let more: String = self.fixes.allowed.iter().map(|lint| format!(", {lint}")).collect();
        format!(
            "// Imported code is not held to this workspace's lints. Delete the next line to see them.\n\
             #![allow(warnings, clippy::all, rustdoc::all{more})]\n\n"
        )
    }

    fn dependencies<'a>(&self, code: impl Iterator<Item = &'a String>) -> Vec<Dependency> {
        let named: BTreeSet<String> = code.flat_map(|code| Tokens::of(code).path_names()).collect();
        let is_needed = |dependency: &&Dependency| {
            let is_used = named.contains(&dependency.name_in_code())
                || self.fixes.dependencies.contains(&dependency.key);
            is_used && !(dependency.is_for_tests() && self.fixes.without_tests.is_some())
        };
        self.offered.iter().filter(is_needed).cloned().collect()
    }
}

/// Whether anything is left of the source without its days.
pub fn has_shared_code(source: &Source) -> bool {
    let days: Vec<Module> = source.solutions.iter().flat_map(|day| day.modules.clone()).collect();
    let is_code = |file: &File, module: &Module, item: &Item| {
        !matches!(item, Item::ExternCrate(_) | Item::Mod(_))
            && !strip::is_unwanted(file, module, item, &days)
    };
    let mut helpers = source.files.iter().filter(|file| source.owner(&file.module).is_none());
    helpers.any(|file| file.items().iter().any(|(module, item)| is_code(file, module, item)))
}

/// Adds code at the end of a file, but above the tests that end it.
fn add_code(file: &mut String, code: &str) {
    let tokens = Tokens::of(file);
    let tests = tokens
        .find("# [ cfg ( test ) ] mod")
        .find(|&at| tokens.closing(at + 9) + 1 == tokens.all().end);
    // Another attribute or a comment above would be cut off from the tests.
    let start = tests
        .map(|at| tokens.bytes(at, at).start)
        .filter(|&at| file[..at].replace('\r', "").ends_with("\n\n"));
    *file = match start {
        Some(start) => format!("{}{code}\n{}", &file[..start], &file[start..]),
        None => format!("{}\n\n{code}", file.trim_end()).trim_start_matches('\n').to_owned(),
    };
}
