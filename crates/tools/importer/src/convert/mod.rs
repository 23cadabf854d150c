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
pub mod glue;
pub mod manifest;
mod publish;
mod redirect;
mod root;
mod strip;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

use syn::Item;

use crate::form::Form;
use crate::read::tree::{bytes, child};
use crate::read::{Dependency, File, Module, Solution, Source, Tokens, below};
use edits::{Edited, Edits};

const HEADER: &str =
    "// Imported code is not held to this workspace's lints. Delete the next line to see them.";
const RUSTFMT: &str =
    "# Imported code keeps its author's layout. Delete this file to have it formatted.
disable_all_formatting = true
";

/// A crate to be made: one day of a source, or what is left of a source without its days.
pub struct Crate {
    pub id: String,
    pub source: Rc<Source>,
    /// The index of the crate's solution in the source.
    pub day: Option<usize>,
    /// What the crate may depend on. It does depend on those that its code names.
    pub offered: Vec<Dependency>,
    /// For a day that is split off, the crate that has the rest of the source.
    pub shared: Option<String>,
    /// For a library, the checksum of its code.
    pub checksum: String,
    pub fixes: Fixes,
    /// The contents as of the last [`Crate::redraft`].
    pub draft: Draft,
    /// Why the crate is not imported.
    pub fault: Option<String>,
}

/// What the compiler's errors and the trial runs have shown to be needed.
#[derive(Default)]
pub struct Fixes {
    /// The names of dependencies that only a macro's output uses.
    pub dependencies: BTreeSet<String>,
    /// Lints that are errors by default.
    pub allowed: BTreeSet<String>,
    /// The error in each item that does not compile, by the file's module and the item's first byte.
    pub left_out: BTreeMap<(Module, usize), String>,
    /// Why a dependency or an item is gone, by its name in the code.
    pub lost: BTreeMap<String, String>,
    /// The day has its own copy of the modules around it, and calls its functions step by step.
    pub has_own_helpers: bool,
    /// The statements from the author's `main` do not compile in `PUZZLE`.
    pub without_replay: bool,
    /// The error in the unit tests.
    pub without_tests: Option<String>,
    pub form: Form,
}

/// The contents of a crate, except for its manifest.
#[derive(Default)]
pub struct Draft {
    /// The source files, by their paths in the crate.
    pub code: BTreeMap<PathBuf, Edited>,
    /// The other files, by their paths in the crate.
    pub copies: BTreeMap<PathBuf, Vec<u8>>,
    /// The files that git must not see, by their paths under `inputs/`.
    pub private_files: BTreeMap<String, Vec<u8>>,
    pub dependencies: Vec<Dependency>,
}

impl Crate {
    pub fn new(source: Rc<Source>, day: Option<usize>, offered: Vec<Dependency>) -> Self {
        let id = day.map(|day| source.solutions[day].id()).unwrap_or_default();
        let (shared, checksum, fixes, draft, fault) = Default::default();
        Self { id, source, day, offered, shared, checksum, fixes, draft, fault }
    }

    pub fn solution(&self) -> Option<&Solution> {
        self.day.map(|day| &self.source.solutions[day])
    }

    /// The ids of the crates in this workspace that the crate depends on.
    pub fn needs(&self) -> impl Iterator<Item = &str> {
        self.draft.dependencies.iter().filter_map(|dependency| dependency.entry.path.as_deref())
    }

    /// Whether the crate is a day whose module gets a new root.
    pub fn is_split(&self) -> bool {
        self.solution().is_some_and(|day| !day.owns(&[])) && !self.fixes.has_own_helpers
    }

    /// The author's files that go into the crate.
    pub fn files(&self) -> Vec<&File> {
        let source = &*self.source;
        let is_shared = |file: &&File| !strip::is_template_tool(&file.module);
        let mut files = Vec::from_iter(source.helpers().filter(is_shared));
        files.retain(|_| !self.is_split());
        // A day with its own helpers also gets each other day that one of its files names.
        let mut days = Vec::from_iter(self.solution());
        let mut others = Vec::from_iter(source.solutions.iter());
        while let Some(day) = days.pop() {
            others.retain(|other| other.id() != day.id());
            files.extend(source.files.iter().filter(|file| day.owns(&file.module)));
            let is_used = |other: &mut &Solution| files.iter().any(|file| other.is_named_in(file));
            days.extend(others.extract_if(.., is_used).filter(|_| !self.is_split()));
        }
        files
    }

    /// Makes the contents anew, with the fixes so far. `is_trial` is for the stage.
    pub fn redraft(&mut self, is_trial: bool) {
        let lints: String = self.fixes.allowed.iter().map(|lint| format!(", {lint}")).collect();
        let header = format!("{HEADER}\n#![allow(warnings, clippy::all, rustdoc::all{lints})]\n\n");
        let (source, mut draft) = (&*self.source, self.authors_code(&header));
        if let Some(solution) = self.solution() {
            let root = draft.code.entry(source.files[0].place()).or_default();
            if self.is_split() {
                root.append(&(header + &root::new(self, solution)));
            }
            if !solution.home.is_empty() {
                root.append(&format!("pub use self::{}::PUZZLE;\n", solution.home.join("::")));
            }
            let home = source.files.iter().find(|file| file.module == solution.home);
            let home = draft.code.entry(home.unwrap_or(&source.files[0]).place()).or_default();
            home.append(&glue::puzzle(self, solution, is_trial));
            // Tests find the examples by paths that they put together, from the crate's folder.
            for path in &solution.examples {
                let name = below(&source.package.folder, path).into();
                draft.copies.extend(fs::read(path).map(|bytes| (name, bytes)));
            }
        }
        // A file that only the removed code named, such as the session cookie, stays behind.
        draft.private_files.retain(|name, _| draft.code.values().any(|it| it.text.contains(name)));
        draft.copies.insert("rustfmt.toml".into(), RUSTFMT.into());

        let mut named = self.fixes.dependencies.clone();
        named.extend(draft.code.values().flat_map(|code| Tokens::of(&code.text).path_names()));
        let is_used = |it: &&Dependency| named.contains(&it.name_in_code());
        draft.dependencies = self.offered.iter().filter(is_used).cloned().collect();
        self.draft = draft;
    }

    /// The author's files, each with its edits.
    fn authors_code(&self, header: &str) -> Draft {
        let (source, kept, mut draft) = (&*self.source, self.files(), Draft::default());
        let is_left_out = |module: &Module| kept.iter().all(|file| file.module != *module);
        let modules = source.files.iter().map(|file| file.module.clone());
        let left_out: Vec<Module> = modules.filter(is_left_out).collect();
        let readers = redirect::private_readers(source.helpers().chain(kept.clone()).collect());
        for file in kept {
            let mut edits = Edits::of(if file.fault.is_some() { "" } else { &file.text });
            if file.fault.is_none() {
                strip::strip(file, &left_out, &mut edits);
                redirect::mentions(self, file, &mut edits, &mut draft);
                redirect::ignore_tests(file, &readers, &mut edits);
                publish::publish(self, file, &mut edits);
                let is_harness = self.day.is_none() && strip::is_harness(file, source);
                for (_, item) in file.items() {
                    let place = (file.module.clone(), bytes(item).start);
                    if self.fixes.left_out.contains_key(&place) || (is_harness && is_code(item)) {
                        edits.remove(bytes(item));
                    }
                }
            }
            let mut code = edits.apply(if file.module.is_empty() { header } else { "" });
            let is_kept = |name: &&String| !left_out.contains(&child(&file.module, name));
            for name in file.undeclared.iter().filter(is_kept) {
                code.append(&format!("pub mod {name};\n"));
            }
            draft.code.insert(file.place(), code);
        }
        draft
    }
}

fn is_code(item: &Item) -> bool {
    !matches!(item, Item::ExternCrate(_) | Item::Mod(_))
}

/// Whether anything is left of the source without its days.
pub fn has_shared_code(source: &Source) -> bool {
    let days: Vec<Module> = source.solutions.iter().flat_map(|day| day.modules.clone()).collect();
    source.helpers().filter(|file| !strip::is_harness(file, source)).any(|file| {
        let mut items = file.items().into_iter();
        items.any(|(module, item)| is_code(item) && !strip::is_unwanted(file, &module, item, &days))
    })
}
