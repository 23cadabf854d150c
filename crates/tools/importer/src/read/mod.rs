//! Finds the solved days of a repository. Nothing here writes a file or runs the author's code.

pub mod callers;
pub mod cargo_aoc;
mod claims;

pub mod days;
mod inputs;
mod inventory;
mod mentions;
mod package;
pub mod paths;
mod solution;
mod tokens;
pub mod tree;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, bail};
use cli_base::exit::usage;
use store::{Day, read_toml};
use xtask_core::manifest::lookup;

pub use claims::Claim;
pub use inventory::{Data, below};
pub use mentions::{Kind, Mention};
pub use package::{Dependency, Package};
pub use solution::{Function, Gives, Replay, Solution, Solver};
pub use tokens::Tokens;
pub use tree::{File, Module};

/// Where errors send a user whose day cannot be taken.
pub const RECIPE: &str = "see \"Bring a day over by hand\" in docs/importing.md";

/// A library or a program of the other repository, with the days that it solves.
pub struct Source {
    pub package: Rc<Package>,
    /// The root comes first.
    pub files: Vec<File>,
    pub solutions: Vec<Solution>,
    pub is_library: bool,
}

impl Source {
    /// The code from `root` down, with no day told apart yet.
    pub fn read(package: Rc<Package>, root: &Path, data: &Data) -> Self {
        let files = tree::read(root, &package.folder, data);
        let is_library = package.library.is_some() && package.roots[0] == root;
        Self { package, files, solutions: Vec::new(), is_library }
    }

    /// The day that this module is part of. A helper is part of none.
    pub fn owner(&self, module: &[String]) -> Option<&Solution> {
        self.solutions.iter().find(|solution| solution.owns(module))
    }

    pub fn helpers(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| self.owner(&file.module).is_none())
    }
}

pub struct Repository {
    pub data: Data,
    /// The libraries and programs that have a day.
    pub sources: Vec<Rc<Source>>,
    /// The only year that is wanted of several.
    pub only_year: Option<u16>,
    /// Why a package could not be read.
    pub faults: Vec<anyhow::Error>,
}

/// Reads every package under `path`. A `year` names the year of a repository that has one or none,
/// and picks one from a repository that has several.
pub fn repository(path: &Path, workspace: &Path, year: Option<u16>) -> Result<Repository> {
    let data = Data::read(path, workspace)?;
    let (mut sources, mut faults) = (Vec::new(), Vec::new());
    for manifest in data.files.iter().filter(|path| path.ends_with("Cargo.toml")) {
        match Package::read(&manifest.with_file_name(""), vec!["default".into()]) {
            Ok(package) => sources.extend(package.into_iter().flat_map(|it| sources_of(it, &data))),
            Err(fault) => faults.push(fault),
        }
    }
    if sources.is_empty() {
        faults.into_iter().try_for_each(Err)?;
        let expected = "a Cargo package with a file, module or crate named like `day01`";
        bail!("{}: found no solved day; expected {expected}; {RECIPE}", path.display());
    }
    let only_year = settle_years(&mut sources, &data, year)?;
    Ok(Repository { data, sources: sources.into_iter().map(Rc::new).collect(), only_year, faults })
}

fn sources_of(package: Package, data: &Data) -> Vec<Source> {
    let (folder, package) = (package.folder.clone(), Rc::new(package));
    let read = |root: &PathBuf| Source::read(package.clone(), root, data);
    let mut sources = Vec::from_iter(package.roots.iter().map(read));
    // The folder `tests` stays behind, but the answers that it states are of use.
    let is_test = |it: &&PathBuf| it.starts_with(folder.join("tests")) && inventory::is_rust(it);
    let tests = data.files.iter().filter(is_test).filter(|path| data.day_of(path).is_some());
    let tests = Vec::from_iter(tests.flat_map(|path| tree::read(path, &folder, data)));

    for index in 0..sources.len() {
        let mut solutions = days::solutions(&package, &sources[index].files);
        for solution in &mut solutions {
            let (day, year) = (solution.day, solution.year);
            let files = &sources[index].files;
            let own = Vec::from_iter(files.iter().filter(|file| solution.owns(&file.module)));
            let is_related = |file: &&File| {
                file.day.is_none_or(|named| named == day)
                    && paths::year_in(&below(&folder, &file.path)).is_none_or(|it| it == year)
                    && own.iter().all(|own| own.path != file.path)
            };
            let others = sources.iter().flat_map(|source| &source.files).filter(is_related);
            if solution.cargo_aoc_form.is_none() {
                own.iter().for_each(|file| callers::follow(solution, file, true));
                others.for_each(|file| callers::follow(solution, file, false));
            }
            let tested = own.iter().copied().chain(tests.iter().filter(is_related));
            let tested = tested.filter(|file| file.fault.is_none());
            solution.claims = tested.flat_map(|file| claims::in_file(solution, file)).collect();

            let name = &own.first().unwrap_or(&&files[0]).name;
            let no_part = format!("{name}: found no free function named like `part1`");
            let faults = own.iter().filter_map(|file| file.fault.clone());
            let mut faults = faults.chain(solution.solvers.iter().filter_map(days::fault_of));
            solution.fault = faults.next().or(solution.solvers.is_empty().then_some(no_part));
        }
        sources[index].solutions = solutions;
    }
    sources.retain(|source| !source.solutions.is_empty());
    sources
}

/// Gives each day its year and its files. The result is the year that was picked of several.
fn settle_years(sources: &mut [Source], data: &Data, given: Option<u16>) -> Result<Option<u16>> {
    let mut years = BTreeSet::new();
    for source in &mut *sources {
        let of_package = year_of(&source.package, &data.top).unwrap_or(0);
        for solution in &mut source.solutions {
            solution.year = if solution.year == 0 { of_package } else { solution.year };
            years.extend((solution.year != 0).then_some(solution.year));
        }
    }
    let (picked, top) = (given.filter(|_| years.len() > 1), data.top.display());
    if let Some(year) = picked.filter(|year| !years.contains(year)) {
        bail!(usage(format!("{top} has no day of {year}; its years are {years:?}")));
    } else if years.is_empty() && given.is_none() {
        bail!(usage(format!("cannot tell the year of {top}; add --year YEAR")));
    }

    for Source { package, files, solutions, .. } in sources {
        for solution in solutions {
            let stated = solution.year;
            solution.year = given.filter(|_| picked.is_none()).unwrap_or(stated);
            let known = [solution.year, stated];
            inputs::assign(solution, &package.folder, data, |year, is_inside| {
                year.map_or(is_inside || years.len() < 2, |year| known.contains(&year))
            });
            let day = format!("{}/{}", solution.year, solution.day).parse::<Day>();
            let place = &files[0].name;
            if solution.year == 0 {
                let advice = "import its package alone, with --year YEAR";
                solution.fault = Some(format!("{place}: cannot tell its year; {advice}"));
            } else if let Err(error) = day {
                solution.fault = Some(format!("{place}: {error}"));
            }
        }
    }
    Ok(picked)
}

/// The year of a package whose code names none. `top` is the folder of the whole repository.
fn year_of(package: &Package, top: &Path) -> Option<u16> {
    let folders = || package.folder.ancestors().take_while(|folder| folder.starts_with(top));
    let configured = |folder: &Path| {
        let mut names = ["config.toml", "config"].into_iter();
        let config = names.find_map(|name| read_toml(&folder.join(".cargo").join(name)).ok())?;
        paths::year_in(lookup(&config, "env.AOC_YEAR")?.to_string().split('#').next()?)
    };
    let named = |folder: &Path| paths::year_in_name(folder.file_name()?.to_str()?);
    let titled = |folder: &Path| {
        let readme = fs::read_to_string(folder.join("README.md")).ok()?.to_lowercase();
        paths::year_in(readme.lines().find(|it| it.starts_with('#') && it.contains("advent"))?)
    };
    configured(&package.folder)
        .or_else(|| paths::year_in_name(&package.about.name))
        .or_else(|| folders().find_map(|folder| configured(folder).or_else(|| named(folder))))
        .or_else(|| folders().find_map(titled))
}
