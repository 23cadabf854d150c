//! Decides which crates to make, what they are called, and what each may depend on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use cargo_toml::DependencyDetail;

use crate::read::{Dependency, Package, Repository, Solution, Source, cargo_aoc};
use crate::{Crate, convert};

/// What the workspace has already.
#[derive(Default)]
pub struct Existing {
    /// The names of its packages and of the folders under `crates/`.
    pub names: BTreeSet<String>,
    /// The ids of the libraries that were imported before, by their checksums.
    pub libraries: BTreeMap<String, String>,
}

pub struct Plan<'a> {
    /// The new crates. A library comes before the crates that depend on it.
    pub crates: Vec<Crate>,
    /// The days that have a crate already.
    pub kept: Vec<&'a Solution>,
    /// What a day's row says about the choice of its code, by the day's id.
    pub remarks: BTreeMap<String, String>,
    repository: &'a Repository,
    existing: Existing,
    /// The id of each library, by its first file. There is no id while the library is being planned.
    libraries: BTreeMap<PathBuf, Option<String>>,
}

impl<'a> Plan<'a> {
    pub fn new(repository: &'a Repository, existing: Existing) -> Self {
        let (crates, kept, remarks, libraries) = Default::default();
        let mut plan = Self { crates, kept, remarks, repository, existing, libraries };
        for (number, days) in plan.choose() {
            plan.add_days(&repository.sources[number], days);
        }
        plan
    }

    /// Picks one solution for each day, and gives the indices of the picks in each source.
    fn choose(&mut self) -> BTreeMap<usize, Vec<usize>> {
        let mut all = Vec::new();
        for (number, source) in self.repository.sources.iter().enumerate() {
            // A library and a program in one folder can both seem to have a day with no `mod` line.
            let declared = Reverse(source.files[0].tokens.find("mod").count());
            for (index, day) in source.solutions.iter().enumerate() {
                let file = source.files.iter().find(|file| day.owns(&file.module));
                let name = &file.unwrap_or(&source.files[0]).name;
                let rank = (day.fault.is_some(), day.solvers.len() < 2, name.len(), name);
                if self.repository.only_year.is_none_or(|year| year == day.year) {
                    all.push((day.id(), rank, declared, number, index));
                }
            }
        }
        all.sort();
        let mut chosen: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for rivals in all.chunk_by(|one, other| one.0 == other.0) {
            let (id, (.., name), _, number, index) = &rivals[0];
            let rival = rivals.iter().map(|it| it.1).find(|it| !it.0 && it.3 != *name);
            let remark = rival.map(|(.., other)| format!("its code is {name}, not {other}"));
            self.remarks.extend(remark.map(|remark| (id.clone(), remark)));
            match self.existing.names.contains(id) {
                true => self.kept.push(&self.repository.sources[*number].solutions[*index]),
                false => chosen.entry(*number).or_default().push(*index),
            }
        }
        chosen
    }

    fn add_days(&mut self, source: &Rc<Source>, days: Vec<usize>) {
        let (package, sources) = (&source.package, &self.repository.sources);
        let of_package = sources.iter().filter(|it| Rc::ptr_eq(&it.package, package));
        let years = BTreeSet::from_iter(of_package.flat_map(|it| &it.solutions).map(|it| it.year));
        let name = match Vec::from_iter(years)[..] {
            _ if self.repository.data.day_of(&package.folder).is_some() => library_id(package),
            [year] => format!("y{year}-shared"),
            _ => "imported-shared".to_owned(),
        };
        let (mut offered, library) = (self.dependencies_of(package), package.library_name());
        if !source.is_library && source.files.iter().any(|it| it.path_names.contains(&library)) {
            offered.extend(self.library_of(package.clone(), &name).map(|id| local(&library, &id)));
        }
        let shared = convert::has_shared_code(source)
            .then(|| self.add_library(source.clone(), offered.clone(), &name));
        offered.extend(shared.iter().map(|id| local(id, id)));

        for index in days {
            let day = &source.solutions[index];
            let mut krate = Crate::new(source.clone(), Some(index), offered.clone());
            (krate.shared, krate.fault) = (shared.clone(), day.fault.clone());
            // A day depends only on earlier days, so no circle can come about. A day that uses a
            // later one fails to build, and then gets its own copy.
            let own = Vec::from_iter(source.files.iter().filter(|file| day.owns(&file.module)));
            let is_used = |other: &Solution| own.iter().any(|file| other.is_named_in(file));
            let earlier = self.crates.iter().filter(|it| Rc::ptr_eq(&it.source, source));
            let used = earlier.filter(|earlier| earlier.solution().is_some_and(is_used));
            krate.offered.extend(used.map(|other| local(&other.id, &other.id)));
            self.crates.push(krate);
        }
    }

    /// The package's dependencies, with a crate here for each that the package names by path.
    fn dependencies_of(&mut self, package: &Package) -> Vec<Dependency> {
        let mut dependencies = Vec::new();
        for dependency in package.dependencies.iter().filter(|it| !cargo_aoc::is_the_tool(it)) {
            let Some(path) = &dependency.entry.path else {
                dependencies.push(dependency.clone());
                continue;
            };
            let folder = package.folder.join(path);
            let mut features = dependency.entry.features.clone();
            features.extend(dependency.entry.default_features.then(|| "default".into()));
            // If the package cannot be read, the compiler will name it to the days that use it.
            let Ok(Some(other)) = Package::read(&folder, features) else { continue };
            let is_renamed = dependency.key != other.about.name;
            let key = if is_renamed { dependency.key.clone() } else { other.library_name() };
            let (name, table) = (library_id(&other), dependency.table.clone());
            let id = self.library_of(Rc::new(other), &name);
            dependencies.extend(id.map(|id| Dependency { table, ..local(&key, &id) }));
        }
        dependencies
    }

    /// Plans a crate for a package's whole library, once, and gives the crate's id.
    fn library_of(&mut self, package: Rc<Package>, name: &str) -> Option<String> {
        let root = package.library.as_ref().and(package.roots.first())?.clone();
        if let Some(known) = self.libraries.get(&root) {
            return known.clone();
        }
        self.libraries.insert(root.clone(), None);
        let offered = self.dependencies_of(&package);
        let source = Source::read(package, &root, &self.repository.data);
        let id = self.add_library(Rc::new(source), offered, name);
        self.libraries.insert(root, Some(id.clone()));
        Some(id)
    }

    /// Gives the id of a crate with this code. A crate of that name with other code is left alone,
    /// since the days that use it could get other answers from the new code, and the reverse.
    fn add_library(&mut self, source: Rc<Source>, offered: Vec<Dependency>, name: &str) -> String {
        let mut krate = Crate::new(source, None, offered);
        krate.redraft(false);
        let code = krate.draft.code.values().map(|code| code.text.clone());
        let contents = code.chain(krate.draft.dependencies.iter().map(Dependency::line));
        krate.checksum = format!("{:x}", md5::compute(String::from_iter(contents)));
        if let Some(id) = self.existing.libraries.get(&krate.checksum) {
            return id.clone();
        }
        let numbered = (2..).map(|count| format!("{name}{count}"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        let id = names.find(|it| self.existing.names.insert(it.clone())).expect("names never end");
        self.existing.libraries.insert(krate.checksum.clone(), id.clone());
        self.crates.push(Crate { id: id.clone(), ..krate });
        id
    }
}

fn library_id(package: &Package) -> String {
    format!("imported-{}", package.about.name.to_lowercase().replace('_', "-"))
}

/// A dependency on a crate beside this one, which the code calls `key`.
fn local(key: &str, id: &str) -> Dependency {
    let (package, version) = ((key != id).then(|| id.to_owned()), "=0.1.0".parse().ok());
    let entry = DependencyDetail { package, version, path: Some(id.into()), ..Default::default() };
    Dependency { key: key.to_owned(), table: "dependencies".to_owned(), entry }
}

/// The days that are not given up, and the libraries that they need.
pub fn wanted(crates: &[Crate]) -> Vec<&Crate> {
    let (mut needed, mut wanted) = (BTreeSet::new(), Vec::new());
    for krate in crates.iter().rev().filter(|krate| krate.fault.is_none()) {
        if krate.day.is_some() || needed.contains(&*krate.id) {
            needed.extend(krate.needs());
            wanted.insert(0, krate);
        }
    }
    wanted
}
