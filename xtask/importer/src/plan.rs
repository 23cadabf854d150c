//! Decides which crates to make, what they are called, and what each may depend on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use toml_edit::InlineTable;

use crate::convert::{self, Crate, Fixes};
use crate::read::package::{Dependency, Package};
use crate::read::{Repository, Source, cargo_aoc};

/// What the workspace has already.
#[derive(Default)]
pub struct Existing {
    /// The names of its packages and of the folders under `crates/`.
    pub names: BTreeSet<String>,
    /// The ids of the libraries that were imported before, by their checksums.
    pub libraries: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Plan {
    /// The new crates. A library comes before those that depend on it.
    pub crates: Vec<Crate>,
    /// The days that have a crate already, each as its source and its index there.
    pub kept: Vec<(Rc<Source>, usize)>,
    pub notes: Vec<String>,
    existing: Existing,
    /// The id of each library, by its first file. There is none while it is being planned.
    libraries: BTreeMap<PathBuf, Option<String>>,
}

impl Plan {
    pub fn new(repository: &Repository, existing: Existing) -> Self {
        let mut plan = Self { existing, ..Self::default() };
        let mut seen = BTreeSet::new();
        for source in &repository.sources {
            let mut new = Vec::new();
            for (index, day) in source.solutions.iter().enumerate() {
                if repository.only_year.is_some_and(|year| year != day.year) {
                    continue;
                } else if !seen.insert(day.id()) && day.year != 0 {
                    let path = source.files[0].path.display();
                    plan.notes.push(format!("{path} is left out, as a second {}", day.id()));
                } else if plan.existing.names.contains(&day.id()) {
                    plan.kept.push((source.clone(), index));
                } else {
                    new.push(index);
                }
            }
            if !new.is_empty() {
                let of_package =
                    repository.sources.iter().filter(|it| Rc::ptr_eq(&it.package, &source.package));
                let years = BTreeSet::from_iter(
                    of_package.flat_map(|it| &it.solutions).map(|day| day.year),
                );
                let name = match Vec::from_iter(years)[..] {
                    [year] => format!("y{year}-shared"),
                    _ => "imported-shared".to_owned(),
                };
                plan.add_days(source, &new, &name);
            }
        }
        plan
    }

    /// `name` is the one wanted for their shared crate.
    fn add_days(&mut self, source: &Rc<Source>, days: &[usize], name: &str) {
        let package = &source.package;
        let mut offered = self.dependencies_of(package);
        if !source.is_library {
            let library = self.library_of(package.clone(), name);
            offered.extend(library.map(|id| local(&package.library_name(), &id)));
        }
        let shared = convert::has_shared_code(source)
            .then(|| self.add_library(source.clone(), offered.clone(), name));
        let ids: Vec<String> = days.iter().map(|&day| source.solutions[day].id()).collect();
        offered.extend(shared.iter().chain(&ids).map(|id| local(id, id)));

        for (&index, id) in days.iter().zip(ids) {
            let fault = source.solutions[index].fault.clone();
            let mut offered = offered.clone();
            offered.retain(|dependency| dependency.key != id);
            let (source, shared, day) = (source.clone(), shared.clone(), Some(index));
            let (checksum, fixes) = Default::default();
            self.crates.push(Crate { id, source, day, offered, shared, checksum, fixes, fault });
        }
    }

    /// Those of the package, with a crate here for each that it names by path.
    fn dependencies_of(&mut self, package: &Package) -> Vec<Dependency> {
        let mut dependencies = Vec::new();
        for dependency in &package.dependencies {
            if cargo_aoc::CRATES.contains(&&*dependency.package().replace('-', "_")) {
                continue;
            }
            let Some(folder) = &dependency.folder else {
                dependencies.push(dependency.clone());
                continue;
            };
            let other = Package::read(folder, dependency.features()).unwrap_or_else(|error| {
                let note = format!("the dependency {} is left out: {error:#}", dependency.key);
                self.notes.extend((!self.notes.contains(&note)).then_some(note));
                None
            });
            let Some(other) = other else { continue };
            let key = if dependency.key == other.name {
                other.library_name()
            } else {
                dependency.key.clone()
            };
            let name = format!("imported-{}", other.name.to_lowercase().replace('_', "-"));
            if let Some(id) = self.library_of(Rc::new(other), &name) {
                dependencies
                    .push(Dependency { table: dependency.table.clone(), ..local(&key, &id) });
            }
        }
        dependencies
    }

    /// The id of a package's library.
    fn library_of(&mut self, package: Rc<Package>, name: &str) -> Option<String> {
        let root = package.library()?.canonicalize().ok()?;
        if let Some(known) = self.libraries.get(&root) {
            return known.clone();
        }
        self.libraries.insert(root.clone(), None);
        let offered = self.dependencies_of(&package);
        let id = self.add_library(Rc::new(Source::library(package)?), offered, name);
        self.libraries.insert(root, Some(id.clone()));
        Some(id)
    }

    /// Gives the id of a crate with this code. One of that name with other code is left alone,
    /// since the days that use it could get other answers from the new code, and the reverse.
    fn add_library(&mut self, source: Rc<Source>, offered: Vec<Dependency>, name: &str) -> String {
        let (id, checksum, fixes) = (String::new(), String::new(), Fixes::default());
        let mut krate =
            Crate { id, source, day: None, offered, shared: None, checksum, fixes, fault: None };
        let draft = krate.draft();
        let entries = draft.dependencies.iter().map(|dependency| dependency.entry.to_string());
        let contents: String = draft.files.into_values().chain(entries).collect();
        krate.checksum = format!("{:x}", md5::compute(contents));
        if let Some(id) = self.existing.libraries.get(&krate.checksum) {
            return id.clone();
        }
        let mut names =
            [name.to_owned()].into_iter().chain((2..).map(|count| format!("{name}{count}")));
        let id = names
            .find(|name| self.existing.names.insert(name.clone()))
            .expect("there is no last name");
        self.existing.libraries.insert(krate.checksum.clone(), id.clone());
        self.crates.push(Crate { id: id.clone(), ..krate });
        id
    }
}

/// A dependency on a crate beside this one, which the code calls `key`.
fn local(key: &str, id: &str) -> Dependency {
    let renamed = (key != id).then(|| ("package", id.to_owned()));
    let place = [("path", format!("../{id}")), ("version", "=0.1.0".to_owned())];
    let entry = InlineTable::from_iter(renamed.into_iter().chain(place));
    let folder = Some(id.into());
    Dependency { key: key.to_owned(), table: vec!["dependencies".to_owned()], entry, folder }
}
