//! One day that the author has solved, described in the same way whatever their repository's layout.
//!
//! A solver is a function that gives one part's answer. An author may have written a second solver
//! for a part, under a name such as `fast`: that name is a variant. The solvers without a variant
//! become the engine `plain`, and each variant becomes a further engine:
//!
//! ```text
//! function   part   variant   in the engines
//! one        1                plain, fast
//! two        2                plain
//! quick      2      fast      fast
//! ```

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Claim, File, Function, Module, paths};
use crate::form::Form;

#[derive(Default)]
pub struct Solution {
    /// `None` until the year is found. If it never is, `fault` says so.
    pub year: Option<u16>,
    pub day: u8,
    /// The modules that belong to this day and to no other. If the day is a whole program or
    /// library, that is the root module, whose path is empty.
    pub modules: Vec<Module>,
    /// The module to which the constant `PUZZLE` is added.
    pub puzzle_module: Module,
    pub solvers: Vec<Solver>,
    /// How cargo-aoc trims the input before a solver gets it. `None` if the day does not use cargo-aoc.
    pub cargo_aoc_form: Option<Form>,
    pub input: Option<Input>,
    /// The day's example files, apart from those that the author's git ignores.
    pub examples: Vec<PathBuf>,
    /// The answers that the author's tests state.
    pub claims: Vec<Claim>,
    /// Reasons why the day may give other answers here than in the author's repository.
    pub remarks: Vec<String>,
    /// Why the day cannot be converted.
    pub fault: Option<String>,
}

/// The real input of a day.
pub struct Input {
    pub path: PathBuf,
    pub text: String,
}

/// A function that solves one part.
#[derive(Clone, PartialEq)]
pub struct Solver {
    pub part: u8,
    /// The name of a second way to solve the part.
    pub variant: Option<String>,
    pub function: Function,
    /// The function that makes the solver's input out of the text.
    pub parser: Option<Function>,
    /// How the author's `main` called the function, if `main` did more than pass the text on.
    pub replay: Option<Replay>,
}

/// Code from the author's `main`, with the runner's text in place of the file that `main` read.
#[derive(Clone, PartialEq)]
pub struct Replay {
    /// The statements that prepare the arguments.
    pub statements: Vec<Statement>,
    /// The code between the brackets of the call.
    pub arguments: String,
}

#[derive(Clone, PartialEq)]
pub struct Statement {
    /// The index of the first token. Two parts share a statement if this index is the same.
    pub start: usize,
    pub code: String,
}

pub struct Engine<'a> {
    pub name: &'a str,
    /// At most one solver for each part, in the order of the parts.
    pub solvers: Vec<&'a Solver>,
}

impl Solution {
    /// The year and the day. An unknown year is given as 0, so the report lists it as `y0-day01`.
    pub fn date(&self) -> store::Day {
        store::Day { year: self.year.unwrap_or(0), day: self.day }
    }

    pub fn id(&self) -> String {
        self.date().id()
    }

    /// Whether a path that names this year, or no year, can belong to the day.
    pub fn fits_year(&self, named: Option<u16>) -> bool {
        named.is_none() || named == self.year
    }

    pub fn uses_cargo_aoc(&self) -> bool {
        self.cargo_aoc_form.is_some()
    }

    /// Whether the module is one of the day's, or lies below one.
    pub fn owns(&self, module: &[String]) -> bool {
        self.modules.iter().any(|own| module.starts_with(own))
    }

    /// Whether the day is a whole program or library, and not one module among others.
    pub fn owns_root(&self) -> bool {
        self.owns(&[])
    }

    /// Whether `file` may use this day's code, which it can only do by naming one of the day's
    /// modules, as in `use crate::day05::Point`.
    pub fn may_be_used_by(&self, file: &File) -> bool {
        // In a file below `y2021`, the name `day05` means that year's day.
        let year_of_file = paths::year_in(&file.module.join(" "));
        if !self.fits_year(year_of_file) {
            return false;
        }
        for module in &self.modules {
            let Some(name) = module.last() else { continue };
            // A file such as `lib.rs` names every day below it, only to call each in turn.
            let is_below_file = module.starts_with(&file.module);
            if !is_below_file && file.path_names.contains(name) {
                return true;
            }
        }
        false
    }

    /// The parsers and the parts.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.solvers.iter().flat_map(|solver| solver.parser.iter().chain([&solver.function]))
    }

    /// The engine of the solvers that have no variant, and then an engine for each variant.
    pub fn engines(&self) -> Vec<Engine<'_>> {
        let variants: BTreeSet<Option<&str>> =
            self.solvers.iter().map(|solver| solver.variant.as_deref()).collect();
        // The author may have called a variant `plain`, and two engines cannot share a name.
        let is_plain_taken = variants.contains(&Some("plain"));
        let name_without_variant = if is_plain_taken { "unnamed" } else { "plain" };
        let mut engines = Vec::new();
        for variant in variants {
            let name = variant.unwrap_or(name_without_variant);
            let solvers = [1, 2].into_iter().filter_map(|part| self.solver_for(part, variant));
            engines.push(Engine { name, solvers: solvers.collect() });
        }
        engines
    }

    /// The part's solver of this variant, or else its solver without a variant, or else any.
    fn solver_for(&self, part: u8, variant: Option<&str>) -> Option<&Solver> {
        let of_part = || self.solvers.iter().filter(|solver| solver.part == part);
        let of_variant = of_part().find(|solver| solver.variant.as_deref() == variant);
        let without_variant = of_part().find(|solver| solver.variant.is_none());
        of_variant.or(without_variant).or(of_part().next())
    }
}
