//! One solved day, in terms that hold for every layout.
//!
//! A solver is one way to get one part's answer, and an engine is a solver for each part:
//!
//! ```text
//! solvers   part 1: `one`    part 2: `two`    part 2, variant `fast`: `quick`
//! engines   plain: `one` and `two`            fast: `one` and `quick`
//! ```

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Claim, File, Function, Module, paths};
use crate::form::Form;

#[derive(Default)]
pub struct Solution {
    /// A day whose year stays unknown gets a fault.
    pub year: Option<u16>,
    pub day: u8,
    /// The modules that are this day's alone. A program or library of its own has the root here.
    pub modules: Vec<Module>,
    /// The module that gets the constant `PUZZLE`.
    pub home: Module,
    pub solvers: Vec<Solver>,
    /// What cargo-aoc is documented to do to the text. Other layouts have no such rule.
    pub cargo_aoc_form: Option<Form>,
    pub input: Option<Input>,
    /// The day's example files that are public.
    pub examples: Vec<PathBuf>,
    pub claims: Vec<Claim>,
    /// Why the day may give other answers than it did at home.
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
    pub arguments: String,
}

#[derive(Clone, PartialEq)]
pub struct Statement {
    /// The index of the first token, by which a statement that both parts need is known as one.
    pub start: usize,
    pub code: String,
}

pub struct Engine<'a> {
    pub name: &'a str,
    /// At most one solver for each part, in the order of the parts.
    pub solvers: Vec<&'a Solver>,
}

impl Solution {
    /// The year and the day. An unknown year shows as 0, as in the row of `y0-day01`.
    pub fn date(&self) -> store::Day {
        store::Day { year: self.year.unwrap_or(0), day: self.day }
    }

    pub fn id(&self) -> String {
        self.date().id()
    }

    /// Whether the year that a path has `named`, if any, is the day's.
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

    /// Whether the file may use this day's code.
    pub fn is_named_in(&self, file: &File) -> bool {
        if !self.fits_year(paths::year_in(&file.module.join(" "))) {
            return false;
        }
        self.modules.iter().any(|module| {
            // A parent names all its modules, which says nothing.
            let is_parent = module.starts_with(&file.module);
            !is_parent && module.last().is_some_and(|name| file.path_names.contains(name))
        })
    }

    /// The parsers and the parts.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.solvers.iter().flat_map(|solver| solver.parser.iter().chain([&solver.function]))
    }

    /// An engine for each variant, the usual engine first.
    pub fn engines(&self) -> Vec<Engine<'_>> {
        let variants: BTreeSet<Option<&str>> =
            self.solvers.iter().map(|solver| solver.variant.as_deref()).collect();
        let usual_name = if variants.contains(&Some("plain")) { "unnamed" } else { "plain" };
        let mut engines = Vec::new();
        for variant in variants {
            let solvers = [1, 2].into_iter().filter_map(|part| self.solver_for(part, variant));
            engines
                .push(Engine { name: variant.unwrap_or(usual_name), solvers: solvers.collect() });
        }
        engines
    }

    /// The variant's solver of the part, or else the usual solver of the part, or else any.
    fn solver_for(&self, part: u8, variant: Option<&str>) -> Option<&Solver> {
        let of_part = || self.solvers.iter().filter(|solver| solver.part == part);
        let of_variant = of_part().find(|solver| solver.variant.as_deref() == variant);
        let usual = of_part().find(|solver| solver.variant.is_none());
        of_variant.or(usual).or(of_part().next())
    }
}
