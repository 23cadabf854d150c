//! The layout of cargo-aoc, in which attributes say what each function is for.
//!
//! ```text
//! #[aoc_generator(day1)]      parses the input of both parts; `day1, part2` of one alone
//! #[aoc(day1, part2)]         solves a part
//! #[aoc(day1, part2, Fast)]   solves it another way, with its own generator or the usual one
//! ```

use syn::Attribute;

use super::file::FreeFunction;
use super::syntax::last_name;
use super::{Dependency, File, Function, Package, Solver};
use crate::form::{Form, LineEnds, Trim};

pub const CRATES: [&str; 2] = ["aoc_runner", "aoc_runner_derive"];
pub const ATTRIBUTES: [&str; 2] = ["aoc", "aoc_generator"];
pub const MACROS: [&str; 2] = ["aoc_lib", "aoc_main"];

/// Whether the dependency is one of cargo-aoc's own crates.
pub fn is_the_tool(dependency: &Dependency) -> bool {
    let name = dependency.package().replace('-', "_");
    CRATES.contains(&name.as_str())
}

/// The form in which the package's version of cargo-aoc passes the text on.
pub fn form(package: &Package) -> Form {
    let has_first_version = package.dependencies.iter().any(is_first_version);
    let trim = if has_first_version { Trim::Nothing } else { Trim::LastLineEnds };
    Form { line_ends: LineEnds::Lf, trim }
}

/// Whether the dependency is version 0.1 of cargo-aoc, which trimmed nothing.
fn is_first_version(dependency: &Dependency) -> bool {
    let version = dependency.version();
    is_the_tool(dependency) && version.trim_start_matches(['=', '~']).starts_with("0.1")
}

/// One of the [`ATTRIBUTES`], with its function.
pub struct Mark {
    purpose: Purpose,
    pub day: u8,
    /// A generator of both parts names none.
    part: Option<u8>,
    variant: Option<String>,
    function: Function,
}

#[derive(PartialEq)]
enum Purpose {
    Generator,
    Solver,
}

impl Mark {
    /// Reads an attribute of the function, if the attribute is one of cargo-aoc's.
    fn read(attribute: &Attribute, function: &FreeFunction, file: &File) -> Option<Self> {
        let list = attribute.meta.require_list().ok()?;
        let purpose = match last_name(&list.path).as_str() {
            "aoc" => Purpose::Solver,
            "aoc_generator" => Purpose::Generator,
            _ => return None,
        };
        let arguments = list.tokens.to_string();
        let mut words = arguments.split([',', ' ']).filter(|word| !word.is_empty());
        let day = number_after("day", words.next()?)?;
        let part = words.next().and_then(|word| number_after("part", word));
        let part = part.filter(|part| matches!(part, 1 | 2));
        let variant = words.next().map(str::to_lowercase);
        Some(Self { purpose, day, part, variant, function: Function::new(file, function) })
    }

    /// Whether this is a generator that may make the solver's input.
    fn generates_for(&self, solver: &Self) -> bool {
        self.purpose == Purpose::Generator
            && (self.part.is_none() || self.part == solver.part)
            && (self.variant.is_none() || self.variant == solver.variant)
    }
}

/// The number in a word such as `day1`.
fn number_after(prefix: &str, word: &str) -> Option<u8> {
    word.strip_prefix(prefix)?.parse().ok()
}

/// The marks on all the file's functions.
pub fn marks(file: &File) -> Vec<Mark> {
    let mut marks = Vec::new();
    for function in file.functions() {
        for attribute in &function.syntax.attrs {
            if let Some(mark) = Mark::read(attribute, &function, file) {
                marks.push(mark);
            }
        }
    }
    marks
}

/// The solvers among the marks of one day, each with the generator that names it most exactly.
pub fn solvers(marks: &[Mark]) -> Vec<Solver> {
    let mut solvers = Vec::new();
    for mark in marks.iter().filter(|mark| mark.purpose == Purpose::Solver) {
        let Some(part) = mark.part else { continue };
        let generator = marks
            .iter()
            .filter(|other| other.generates_for(mark))
            .max_by_key(|generator| (generator.variant.is_some(), generator.part));
        solvers.push(Solver {
            part,
            variant: mark.variant.clone(),
            function: mark.function.clone(),
            parser: generator.map(|generator| generator.function.clone()),
            replay: None,
        });
    }
    solvers
}
