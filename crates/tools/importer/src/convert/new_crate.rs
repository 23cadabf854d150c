//! A crate that the import is going to make, with all that the steps of the import have learnt of it.
//!
//! ```text
//! id, source, kind, offered   set by `plan`
//! fixes                       added to by `repair`, and given the form that `trial` has chosen
//! draft                       made by `convert` from all of the above, and anew after each fix
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use syn::Item;

use super::edits::Edited;
use crate::form::Form;
use crate::read::syntax::bytes;
use crate::read::{Dependency, File, Module, Solution, Source, template};

pub struct NewCrate {
    pub id: String,
    pub source: Rc<Source>,
    pub kind: Kind,
    /// What the crate may depend on. The draft has those of them that the code names.
    pub offered: Vec<Dependency>,
    pub fixes: Fixes,
    /// The contents as of the last [`super::redraft`].
    pub draft: Draft,
    /// Why the crate is not imported.
    pub fault: Option<String>,
}

pub enum Kind {
    /// One day of the source.
    Day {
        /// The index of the day's solution in the source.
        index: usize,
        /// The id of the crate that has the source's helpers, if there is one.
        shared: Option<String>,
    },
    /// What is left of the source without its days.
    Library { checksum: String },
}

/// What the compiler's errors and the trial runs have shown to be needed.
#[derive(Default)]
pub struct Fixes {
    /// The names of dependencies that only a macro's output uses.
    pub dependencies: BTreeSet<String>,
    /// Lints that are errors by default.
    pub allowed_lints: BTreeSet<String>,
    /// The items that do not compile, each with its error.
    pub left_out: BTreeMap<ItemPlace, String>,
    /// Why a dependency or an item is gone, by its name in the code.
    pub lost: BTreeMap<String, String>,
    /// The day has its own copy of the modules around it, and calls its functions step by step.
    pub has_own_helpers: bool,
    /// The statements from the author's `main` do not compile in `PUZZLE`.
    pub without_replay: bool,
    /// The error in the unit tests.
    pub without_tests: Option<String>,
    pub text_form: Form,
}

/// Names one item of the author's code, by the module of its file and by its first byte.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct ItemPlace {
    module: Module,
    byte: usize,
}

impl ItemPlace {
    pub fn of(file: &File, item: &Item) -> Self {
        Self { module: file.module.clone(), byte: bytes(item).start }
    }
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

impl Draft {
    /// The checksum of the code and the dependencies.
    pub fn checksum(&self) -> String {
        let mut contents = String::new();
        for code in self.code.values() {
            contents += &code.text;
        }
        for dependency in &self.dependencies {
            contents += &dependency.line();
        }
        format!("{:x}", md5::compute(contents))
    }
}

impl NewCrate {
    /// Makes a crate with no fixes and an empty draft.
    pub fn new(id: String, source: Rc<Source>, kind: Kind, offered: Vec<Dependency>) -> Self {
        let fixes = Fixes::default();
        let draft = Draft::default();
        Self { id, source, kind, offered, fixes, draft, fault: None }
    }

    pub fn is_day(&self) -> bool {
        self.solution().is_some()
    }

    pub fn solution(&self) -> Option<&Solution> {
        match self.kind {
            Kind::Day { index, .. } => Some(&self.source.solutions[index]),
            Kind::Library { .. } => None,
        }
    }

    /// For a day, the id of the crate that has the helpers of its source.
    pub fn shared_crate(&self) -> Option<&str> {
        match &self.kind {
            Kind::Day { shared, .. } => shared.as_deref(),
            Kind::Library { .. } => None,
        }
    }

    /// The ids of the imported crates that this crate depends on.
    pub fn needs(&self) -> impl Iterator<Item = &str> {
        self.draft.dependencies.iter().filter_map(Dependency::imported_id)
    }

    /// Whether the crate is a day that is taken out of its source, and so needs a new root.
    pub fn is_split_off(&self) -> bool {
        self.solution().is_some_and(|day| !day.owns_root()) && !self.fixes.has_own_helpers
    }

    /// The author's files that go into the crate.
    pub fn files(&self) -> Vec<&File> {
        let Some(day) = self.solution() else { return self.helpers() };
        if self.is_split_off() { self.source.files_of(day) } else { self.files_to_stand_alone(day) }
    }

    /// The source's helpers, without the template's own tools.
    fn helpers(&self) -> Vec<&File> {
        self.source.helpers().filter(|file| !template::is_tool(&file.module)).collect()
    }

    /// The helpers, the day's own files, and the files of each other day that any of them names.
    fn files_to_stand_alone<'a>(&'a self, day: &'a Solution) -> Vec<&'a File> {
        let mut files = self.helpers();
        let mut to_add = vec![day];
        let mut not_named: Vec<&Solution> = self.source.solutions.iter().collect();
        while let Some(next) = to_add.pop() {
            files.extend(self.source.files_of(next));
            not_named.retain(|other| other.id() != next.id());
            let is_named = |other: &Solution| files.iter().any(|file| other.may_be_used_by(file));
            to_add.extend(not_named.extract_if(.., |other| is_named(other)));
        }
        files
    }
}
