//! Gives each day its year, and then its input, since the choice of an input depends on the year.
//!
//! A day whose code names no year has the year of its package. The option `--year` has two
//! meanings:
//!
//! ```text
//! the repository names   --year 2022 …
//! no year                makes every day one of 2022; the option is needed
//! one year               makes every day one of 2022
//! several years          picks the days of 2022
//! ```

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use cli_base::exit::usage_error;
use store::{Day, read_toml};
use xtask_core::manifest::lookup;

use super::inputs::{self, YearFilter};
use super::{Inventory, Package, Solution, Source, paths};

/// Gives each day its year and its input. The result is the year that `--year` picks of several.
pub fn settle(
    sources: &mut [Source],
    inventory: &Inventory,
    option: Option<u16>,
) -> Result<Option<u16>> {
    let years = fill_in_from_packages(sources, &inventory.top);
    let picked = picked_year(&years, option, &inventory.top)?;

    for source in sources {
        let root_name = source.root().name.clone();
        for day in &mut source.solutions {
            let stated = day.year;
            if option.is_some() && picked.is_none() {
                day.year = option;
            }
            let filter = YearFilter { stated, settled: day.year, is_one_of_many: years.len() > 1 };
            inputs::assign(day, &source.package.folder, inventory, &filter);
            if let Some(problem) = problem_with_date(day) {
                day.fault = Some(format!("{root_name}: {problem}"));
            }
        }
    }
    Ok(picked)
}

/// Gives each day without a year the year of its package. The result has the years of all days.
fn fill_in_from_packages(sources: &mut [Source], top: &Path) -> BTreeSet<u16> {
    let mut years = BTreeSet::new();
    for source in sources {
        let of_package = year_of_package(&source.package, top);
        for day in &mut source.solutions {
            day.year = day.year.or(of_package);
            if let Some(year) = day.year {
                years.insert(year);
            }
        }
    }
    years
}

/// Checks `--year` against the repository's `years`, and gives the year if it picks one of several.
fn picked_year(years: &BTreeSet<u16>, option: Option<u16>, top: &Path) -> Result<Option<u16>> {
    let top = top.display();
    let Some(year) = option else {
        if years.is_empty() {
            bail!(usage_error(format!("cannot tell the year of {top}; add --year YEAR")));
        }
        return Ok(None);
    };
    if years.len() < 2 {
        return Ok(None);
    }
    if !years.contains(&year) {
        bail!(usage_error(format!("{top} has no day of {year}; its years are {years:?}")));
    }
    Ok(Some(year))
}

/// Says so if the day has no year, or if its year has no such day.
fn problem_with_date(day: &Solution) -> Option<String> {
    let Some(year) = day.year else {
        return Some("cannot tell its year; import its package alone, with --year YEAR".to_owned());
    };
    let error = format!("{year}/{}", day.day).parse::<Day>().err()?;
    Some(error.to_string())
}

/// The year that the package or a folder around it names. `top` is the outermost folder to ask.
fn year_of_package(package: &Package, top: &Path) -> Option<u16> {
    if let Some(year) = year_in_cargo_config(&package.folder) {
        return Some(year);
    }
    if let Some(year) = paths::year_in_name(&package.about.name) {
        return Some(year);
    }
    let folders: Vec<&Path> =
        package.folder.ancestors().take_while(|folder| folder.starts_with(top)).collect();
    for folder in &folders {
        if let Some(year) = year_in_cargo_config(folder).or_else(|| year_in_folder_name(folder)) {
            return Some(year);
        }
    }
    folders.into_iter().find_map(year_in_readme)
}

/// The year in the line `AOC_YEAR = "2023"` of the folder's cargo configuration.
fn year_in_cargo_config(folder: &Path) -> Option<u16> {
    let read = |name| read_toml(&folder.join(".cargo").join(name));
    let config = read("config.toml").or_else(|_| read("config")).ok()?;
    let value = lookup(&config, "env.AOC_YEAR")?.to_string();
    let without_comment = value.split('#').next()?;
    paths::year_in(without_comment)
}

fn year_in_folder_name(folder: &Path) -> Option<u16> {
    paths::year_in_name(folder.file_name()?.to_str()?)
}

/// The year in a heading such as `# Advent of Code 2022`.
fn year_in_readme(folder: &Path) -> Option<u16> {
    let readme = fs::read_to_string(folder.join("README.md")).ok()?.to_lowercase();
    let heading = readme.lines().find(|line| line.starts_with('#') && line.contains("advent"))?;
    paths::year_in(heading)
}
