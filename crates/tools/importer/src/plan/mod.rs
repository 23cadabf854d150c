//! Decides which crates to make, what they are called, and what each may depend on.
//!
//! ```text
//! there                          here
//! a day                          y2019-day01
//! the helpers of the days        y2019-shared, or imported-shared if they serve several years
//! a path dependency `intcode`    imported-intcode
//! ```
//!
//! A crate is only offered its dependencies here. It takes those that its converted code names.

mod choose;
mod existing;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::convert::{self, Destination, Kind, NewCrate};
use crate::read::{Dependency, Package, Repository, Solution, Source, cargo_aoc};
pub use existing::Existing;

pub struct Plan<'a> {
    /// The new crates. A library comes before the crates that depend on it.
    pub crates: Vec<NewCrate>,
    /// The days that have a crate already.
    pub kept: Vec<&'a Solution>,
    /// What a day's row says about the choice of its code, by the day's id.
    pub remarks: BTreeMap<String, String>,
}

impl<'a> Plan<'a> {
    /// Plans a crate for each day that the workspace lacks, and for the libraries of those days.
    pub fn new(repository: &'a Repository, existing: Existing) -> Self {
        let mut kept = Vec::new();
        let mut remarks = BTreeMap::new();
        // The indices of the new days, by the index of their source.
        let mut new_days: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for choice in choose::best_of_each_day(repository) {
            let day = &repository.sources[choice.source].solutions[choice.solution];
            if let Some(remark) = choice.remark {
                remarks.insert(day.id(), remark);
            }
            if existing.names.contains(&day.id()) {
                kept.push(day);
            } else {
                new_days.entry(choice.source).or_default().push(choice.solution);
            }
        }

        let mut planner =
            Planner { repository, existing, crates: Vec::new(), libraries: BTreeMap::new() };
        for (source, days) in new_days {
            planner.add_days(&repository.sources[source], &days);
        }
        Self { crates: planner.crates, kept, remarks }
    }
}

/// The days that are not given up, and the libraries that they need, in the order of the plan.
pub fn wanted(crates: &[NewCrate]) -> Vec<&NewCrate> {
    let mut needed = BTreeSet::new();
    let mut wanted = Vec::new();
    // Backwards, each crate comes before the crates that it needs.
    for krate in crates.iter().rev() {
        if krate.fault.is_none() && (krate.is_day() || needed.contains(krate.id.as_str())) {
            needed.extend(krate.needs());
            wanted.push(krate);
        }
    }
    wanted.reverse();
    wanted
}

/// Collects the new crates, each after the crates that it may depend on.
struct Planner<'a> {
    repository: &'a Repository,
    existing: Existing,
    crates: Vec<NewCrate>,
    /// The id of each package's library, by the library's first file. There is no id while the
    /// library is being planned, which ends a circle of dependencies.
    libraries: BTreeMap<PathBuf, Option<String>>,
}

impl Planner<'_> {
    /// Plans the source's solutions that have these indices, after the libraries that they may use.
    fn add_days(&mut self, source: &Rc<Source>, indices: &[usize]) {
        let package = &source.package;
        let shared_name = self.name_for_shared_code(package);
        let mut offered = self.dependencies_of(package);

        // A program may use the library of its own package.
        let library_name = package.library_name();
        let names_library = source.files.iter().any(|file| file.path_names.contains(&library_name));
        if !source.is_library
            && names_library
            && let Some(id) = self.library_of(package.clone(), &shared_name)
        {
            offered.push(Dependency::on_imported(&library_name, &id));
        }

        let mut shared = None;
        if convert::has_shared_code(source) {
            let id = self.add_library(source.clone(), offered.clone(), &shared_name);
            offered.push(Dependency::on_imported(&id, &id));
            shared = Some(id);
        }

        for &index in indices {
            let day = &source.solutions[index];
            let kind = Kind::Day { index, shared: shared.clone() };
            let mut krate = NewCrate::new(day.id(), source.clone(), kind, offered.clone());
            krate.offered.extend(self.earlier_days_used_by(day, source));
            krate.fault = day.fault.clone();
            self.crates.push(krate);
        }
    }

    /// The name of a crate for the code that the package's days share.
    fn name_for_shared_code(&self, package: &Rc<Package>) -> String {
        let is_package_of_one_day = self.repository.inventory.day_of(&package.folder).is_some();
        if is_package_of_one_day {
            return name_for_library(package);
        }
        let mut years = BTreeSet::new();
        for source in &self.repository.sources {
            if Rc::ptr_eq(&source.package, package) {
                years.extend(source.solutions.iter().map(|day| day.date().year));
            }
        }
        match Vec::from_iter(years)[..] {
            [year] => format!("y{year}-shared"),
            _ => "imported-shared".to_owned(),
        }
    }

    /// A dependency on each day of the same source that is planned already, and that `day` names.
    ///
    /// A day depends only on earlier days, so no circle can come about. A day that uses a later one
    /// fails to build, and then gets its own copy.
    fn earlier_days_used_by(&self, day: &Solution, source: &Rc<Source>) -> Vec<Dependency> {
        let own = source.files_of(day);
        let mut dependencies = Vec::new();
        for earlier in self.crates.iter().filter(|krate| Rc::ptr_eq(&krate.source, source)) {
            let Some(earlier_day) = earlier.solution() else { continue };
            if own.iter().any(|file| earlier_day.may_be_used_by(file)) {
                dependencies.push(Dependency::on_imported(&earlier.id, &earlier.id));
            }
        }
        dependencies
    }

    /// The package's dependencies, with a crate here for each that the package names by path.
    fn dependencies_of(&mut self, package: &Package) -> Vec<Dependency> {
        let mut dependencies = Vec::new();
        for dependency in &package.dependencies {
            if cargo_aoc::is_the_tool(dependency) {
                continue;
            }
            if let Some(path) = &dependency.entry.path {
                let imported = self.import_dependency(dependency, &package.folder.join(path));
                dependencies.extend(imported);
            } else {
                dependencies.push(dependency.clone());
            }
        }
        dependencies
    }

    /// Plans a crate for the package in `folder`, and gives a dependency on that crate in place of
    /// the author's. If there is no such package, the compiler will say so where it is used.
    fn import_dependency(&mut self, original: &Dependency, folder: &Path) -> Option<Dependency> {
        let mut features = original.entry.features.clone();
        if original.entry.default_features {
            features.push("default".to_owned());
        }
        let Ok(Some(package)) = Package::read(folder, features) else { return None };

        // Code calls a dependency by the name of its library, unless the manifest renames it.
        let is_renamed = original.key != package.about.name;
        let key = if is_renamed { original.key.clone() } else { package.library_name() };
        let name = name_for_library(&package);
        let id = self.library_of(Rc::new(package), &name)?;
        Some(Dependency { table: original.table.clone(), ..Dependency::on_imported(&key, &id) })
    }

    /// Plans a crate for a package's whole library, once, and gives the crate's id.
    fn library_of(&mut self, package: Rc<Package>, name: &str) -> Option<String> {
        let root = package.library_root()?.to_owned();
        if let Some(known) = self.libraries.get(&root) {
            return known.clone();
        }
        self.libraries.insert(root.clone(), None);
        let offered = self.dependencies_of(&package);
        let source = Source::read(package, &root, &self.repository.inventory);
        let id = self.add_library(Rc::new(source), offered, name);
        self.libraries.insert(root, Some(id.clone()));
        Some(id)
    }

    /// Gives the id of a crate that has the source's helpers, and plans one if there is none.
    ///
    /// A crate that has this name but other code is left alone, since the days that use it could
    /// get other answers from the new code, and the reverse.
    fn add_library(&mut self, source: Rc<Source>, offered: Vec<Dependency>, name: &str) -> String {
        // The id depends on the checksum, so the first draft is made without either.
        let kind = Kind::Library { checksum: String::new() };
        let mut krate = NewCrate::new(String::new(), source, kind, offered);
        convert::redraft(&mut krate, Destination::Workspace);
        let checksum = krate.draft.checksum();
        if let Some(id) = self.existing.libraries.get(&checksum) {
            return id.clone();
        }

        let id = self.existing.add_library(name, &checksum);
        krate.id = id.clone();
        krate.kind = Kind::Library { checksum };
        self.crates.push(krate);
        id
    }
}

fn name_for_library(package: &Package) -> String {
    format!("imported-{}", package.about.name.to_lowercase().replace('_', "-"))
}
