//! Finds the days in a library or a program.
//!
//! A day is a module that something names as that day's, with all the modules below it:
//!
//! ```text
//! src/day01.rs           the path names the day
//! solution!(1)           the template's macro names the day, whatever the path says
//! #[aoc(day1, part1)]    cargo-aoc's attributes name the day, whatever the rest says
//! ```

use std::collections::BTreeMap;

use super::cargo_aoc::{self, Mark};
use super::{File, Module, Solution, Source, parts, paths, template};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Date {
    /// The year, if the code names one.
    year: Option<u16>,
    day: u8,
}

/// The code that has been found for one day.
#[derive(Default)]
struct DayCode {
    modules: Vec<Module>,
    marks: Vec<Mark>,
}

/// The source's days in the order of their dates, each with its modules and its solvers.
pub fn find(source: &Source) -> Vec<Solution> {
    let mut solutions = Vec::new();
    for (Date { year, day }, DayCode { modules, marks }) in code_by_date(source) {
        let mut solution = Solution { year, day, modules, ..Solution::default() };
        let own = source.files_of(&solution);
        if marks.is_empty() {
            parts::find_solvers(&mut solution, &own);
        } else {
            solution.solvers = cargo_aoc::solvers(&marks);
            solution.cargo_aoc_form = Some(cargo_aoc::form(&source.package));
        }
        solution.puzzle_module = puzzle_module_of(&solution, &own);
        solutions.push(solution);
    }
    solutions
}

/// Sorts the source's modules and cargo-aoc's marks by the day that they belong to.
fn code_by_date(source: &Source) -> BTreeMap<Date, DayCode> {
    let year_of_source = paths::year_in(&source.root().macro_arguments(&cargo_aoc::MACROS));
    let mut days: BTreeMap<Date, DayCode> = BTreeMap::new();
    for file in &source.files {
        let year = year_of_file(file, source).or(year_of_source);
        let marks = cargo_aoc::marks(file);

        // Every file below a day's module is that day's, whatever its own path says.
        let mut taken = days.values().flat_map(|code| &code.modules);
        let is_taken = taken.any(|module| file.module.starts_with(module));
        if !is_taken && let Some(day) = only_day_of(file, &marks) {
            days.entry(Date { year, day }).or_default().modules.push(file.module.clone());
        }
        for mark in marks {
            days.entry(Date { year, day: mark.day }).or_default().marks.push(mark);
        }
    }
    days
}

/// The year in the file's `solution!`, or else in its path.
fn year_of_file(file: &File, source: &Source) -> Option<u16> {
    let path = paths::below(&source.package.folder, &file.path);
    paths::year_in(&file.macro_arguments(&template::MACROS)).or_else(|| paths::year_in(&path))
}

/// The day that has the file to itself, if there is such a day. `marks` are those in the file.
fn only_day_of(file: &File, marks: &[Mark]) -> Option<u8> {
    if let Some(first) = marks.first() {
        // A root with marks is shared, since it may declare other days.
        let is_shared = file.is_root() || marks.iter().any(|mark| mark.day != first.day);
        return if is_shared { None } else { Some(first.day) };
    }
    let is_blank = file.text.trim().is_empty() && file.fault.is_none() && file.path.exists();
    if is_blank {
        return None;
    }
    template::day(file).or(file.day)
}

/// The module for `PUZZLE`: the day's `own` file that has all its functions, or else the root.
fn puzzle_module_of(day: &Solution, own: &[&File]) -> Module {
    for file in own {
        if day.functions().all(|function| function.module == file.module) {
            return file.module.clone();
        }
    }
    Module::new()
}
