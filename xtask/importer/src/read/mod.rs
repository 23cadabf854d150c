//! Finds the solved days of a repository. Nothing here writes a file or runs a program.

pub mod cargo_aoc;
pub mod data;
pub mod package;
pub mod solution;
pub mod template;
pub mod tokens;
pub mod tree;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use store::Day;

use crate::Usage;
use package::Package;
use solution::Solution;
use tree::{File, Module};
use xtask::manifest::{lookup, read_toml};

/// A library or a program of the other repository, with the days that it solves.
pub struct Source {
    pub package: Rc<Package>,
    /// The root comes first.
    pub files: Vec<File>,
    pub solutions: Vec<Solution>,
    pub is_library: bool,
}

impl Source {
    /// A package's library, taken as a whole.
    pub fn library(package: Rc<Package>) -> Option<Self> {
        let files = tree::read(&package.library()?);
        Some(Self { package, files, solutions: Vec::new(), is_library: true })
    }

    /// The day that this module is part of. A helper is part of none.
    pub fn owner(&self, module: &[String]) -> Option<&Solution> {
        self.solutions.iter().find(|solution| solution.owns(module))
    }

    /// The files that a day may need: its own and the helpers, and of the other days and the
    /// `broken` helpers those that it leads to.
    pub fn reached_by(&self, solution: &Solution, broken: &[Module]) -> Vec<&File> {
        let others = self.solutions.iter().flat_map(|other| &other.modules);
        let mut out: Vec<&Module> = others.chain(broken).filter(|it| !solution.owns(it)).collect();
        let serves_all = |file: &File| !broken.contains(&file.module) && self.serves_all(file);
        out.retain(|module| !self.files.iter().any(|it| it.module == **module && serves_all(it)));
        loop {
            let is_in = |file: &&File| !out.iter().any(|module| file.module.starts_with(module));
            let reached: Vec<&File> = self.files.iter().filter(is_in).collect();
            let is_named = |module: &Module| reached.iter().any(|file| file.refers_to(module));
            let Some(next) = out.iter().position(|module| is_named(module)) else { return reached };
            out.swap_remove(next);
        }
    }

    /// Whether others can use the file without naming it: through a macro, or through a method that
    /// it adds to a type from elsewhere.
    fn serves_all(&self, file: &File) -> bool {
        let tokens = &file.tokens;
        let defines =
            |name| ["struct", "enum", "trait"].iter().any(|it| tokens.has(&format!("{it} {name}")));
        let is_used_elsewhere = |name: String| {
            let call = format!("{name} !");
            self.files.iter().any(|other| other.module != file.module && other.tokens.has(&call))
        };
        file.top_items().iter().any(|item| match item {
            syn::Item::Impl(block) => {
                let header = file.tokens_of(&block.impl_token).start..;
                !header.map(|at| tokens.text(at)).take_while(|&text| text != "{").any(defines)
            }
            _ => tree::defined_macro(item).is_some_and(is_used_elsewhere),
        })
    }
}

pub struct Repository {
    /// Those that solve a day.
    pub sources: Vec<Rc<Source>>,
    /// The only year that is wanted of several.
    pub only_year: Option<u16>,
    /// Why a package could not be read.
    pub faults: Vec<anyhow::Error>,
}

/// Reads every package under `path`, but none under `workspace`. A `year` names the year of a
/// repository that has one, and picks one from a repository that has several.
pub fn repository(path: &Path, workspace: &Path, year: Option<u16>) -> Result<Repository> {
    fs::read_dir(path).with_context(|| format!("cannot read the folder {}", path.display()))?;
    let workspace = workspace.canonicalize()?;
    let is_ours = |path: &Path| path.canonicalize().is_ok_and(|path| path == workspace);
    ensure!(!is_ours(path), Usage("name the other repository, not this workspace".into()));

    let (mut sources, mut faults) = (Vec::new(), Vec::new());
    for folder in data::walk(path, is_ours).filter(|path| path.join("Cargo.toml").is_file()) {
        match Package::read(&folder, vec!["default".into()]) {
            Ok(package) => sources.extend(package.into_iter().flat_map(sources_of)),
            Err(fault) => faults.push(fault),
        }
    }
    if sources.is_empty() {
        faults.into_iter().try_for_each(Err)?;
        bail!(
            "{}: found no solved day; expected src/bin/01.rs with `solution!`, or functions \
             marked `#[aoc(day1, part1)]`",
            path.display()
        );
    }
    let only_year = settle_years(&mut sources, path, year)?;
    Ok(Repository { sources: sources.into_iter().map(Rc::new).collect(), only_year, faults })
}

fn sources_of(package: Package) -> Vec<Source> {
    let package = Rc::new(package);

    // Where several years share the template, it is a package of its own.
    let others = package.dependencies.iter().filter_map(|dependency| dependency.folder.as_ref());
    let others = others.filter_map(|folder| Package::read(folder, Vec::new()).ok()??.library());
    let libraries: Vec<File> =
        package.library().into_iter().chain(others).flat_map(|root| tree::read(&root)).collect();
    let mut sources = Vec::new();
    for root in package.programs() {
        let mut files = tree::read(&root);
        let mut solutions = cargo_aoc::solutions(&package, &mut files);
        if solutions.is_empty() {
            let name = root.strip_prefix(&package.folder).unwrap_or(&root).to_string_lossy();

            solutions = template::solutions(&name, &files, &libraries);
        }
        sources.push(Source { package: package.clone(), files, solutions, is_library: false });
    }
    let mut library = Source::library(package.clone());
    if let Some(library) = &mut library {
        library.solutions = cargo_aoc::solutions(&package, &mut library.files);
    }
    library.into_iter().chain(sources).filter(|source| !source.solutions.is_empty()).collect()
}

/// Gives each day its year and its files. The result is the year that was picked of several.
fn settle_years(sources: &mut [Source], top: &Path, given: Option<u16>) -> Result<Option<u16>> {
    let mut years = BTreeSet::new();
    for source in &mut *sources {
        let stated = year_of(&source.package, top).unwrap_or(0);
        for solution in &mut source.solutions {
            solution.year = if solution.year == 0 { stated } else { solution.year };
            years.extend((solution.year != 0).then_some(solution.year));
        }
    }
    let picked = given.filter(|_| years.len() > 1);
    if let Some(year) = picked.filter(|year| !years.contains(year)) {
        bail!(Usage(format!("{} has no day of {year}; its years are {years:?}", top.display())));
    } else if years.is_empty() && given.is_none() {
        bail!(Usage(format!("cannot tell the year of {}; add --year YEAR", top.display())));
    }

    for Source { package, files, solutions, .. } in sources {
        let data = data::files(&package.folder, top);
        for solution in solutions {
            let stated = solution.year;
            if picked.is_none() {
                solution.year = given.unwrap_or(stated);
            }
            find_files(solution, &package.folder, &data, [solution.year, stated]);
            let day = format!("{}/{}", solution.year, solution.day).parse::<Day>();
            let place = files[0].path.display();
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
    let inside = || package.folder.ancestors().take_while(|folder| folder.starts_with(top));
    let configured = |folder: &Path| {
        let mut paths = ["config.toml", "config"].into_iter();
        let config = paths.find_map(|name| read_toml(&folder.join(".cargo").join(name)).ok())?;
        data::year_in(lookup(&config, &["env", "AOC_YEAR"])?.to_string().split('#').next()?)
    };
    let named =
        |folder: &Path| data::year_in_name(folder.canonicalize().ok()?.file_name()?.to_str()?);
    let titled = |folder: &Path| {
        let readme = fs::read_to_string(folder.join("README.md")).ok()?.to_lowercase();
        data::year_in(readme.lines().find(|line| line.starts_with('#') && line.contains("advent"))?)
    };
    configured(&package.folder)
        .or_else(|| data::year_in_name(&package.name))
        .or_else(|| inside().find_map(|folder| configured(folder).or_else(|| named(folder))))
        .or_else(|| inside().find_map(titled))
}

fn find_files(solution: &mut Solution, package: &Path, files: &[PathBuf], years: [u16; 2]) {
    let day = solution.day;
    let inputs = files.iter().filter(|path| years.iter().any(|&it| data::is_input(path, it, day)));
    let inputs = inputs.filter_map(|path| Some((path.clone(), data::text(&package.join(path))?)));
    // The path that says the year is the surer one, and after that the plainer.
    solution.input = inputs.min_by_key(|(path, _)| {
        let path = path.to_string_lossy();
        (data::year_in(&path).is_none(), path.len())
    });
    solution.crlf = solution.input.as_ref().is_some_and(|(_, text)| text.contains("\r\n"));

    let is_of_day = |path: &Path| years.iter().any(|&year| data::is_of_day(path, year, day));
    let examples = files.iter().filter(|path| data::is_example(path) && is_of_day(path));
    solution.examples = examples.cloned().collect();
}
