//! The layout of cargo-aoc, in which attributes say what each function is for.
//!
//! ```text
//! #[aoc_generator(day1)]      parses the input of both parts; `day1, part2` of one alone
//! #[aoc(day1, part2)]         solves a part
//! #[aoc(day1, part2, Fast)]   solves it another way, with the generator of that name or the usual one
//! ```

use super::tree::last_name;
use super::{Dependency, File, Function, Package, Solver};
use crate::form::{Form, Trim};

pub const CRATES: [&str; 2] = ["aoc_runner", "aoc_runner_derive"];
pub const ATTRIBUTES: [&str; 2] = ["aoc", "aoc_generator"];
pub const MACROS: [&str; 2] = ["aoc_lib", "aoc_main"];

pub fn is_the_tool(dependency: &Dependency) -> bool {
    CRATES.contains(&&*dependency.package().replace('-', "_"))
}

/// The form in which the package's version of cargo-aoc passes the text on.
pub fn form(package: &Package) -> Form {
    let is_first = |it: &Dependency| it.version().trim_start_matches(['=', '~']).starts_with("0.1");
    let has_first_version = package.dependencies.iter().any(|it| is_the_tool(it) && is_first(it));
    Form { crlf: false, trim: if has_first_version { Trim::Nothing } else { Trim::LastLineEnds } }
}

/// One of the [`ATTRIBUTES`], with its function.
pub struct Mark {
    pub day: u8,
    is_generator: bool,
    /// A generator of both parts has the part 0.
    solver: Solver,
}

pub fn marks(file: &File) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (module, item) in file.functions() {
        for list in item.attrs.iter().flat_map(|attribute| attribute.meta.require_list()) {
            let (name, words) = (last_name(&list.path), list.tokens.to_string());
            let words: Vec<&str> = words.split([',', ' ']).filter(|it| !it.is_empty()).collect();
            let number = |at: usize, prefix| words.get(at)?.strip_prefix(prefix)?.parse().ok();
            if let Some(day) = number(0, "day").filter(|_| ATTRIBUTES.contains(&&*name)) {
                let part = number(1, "part").filter(|part| matches!(part, 1 | 2)).unwrap_or(0);
                let variant = words.get(2).map(|variant| variant.to_lowercase());
                let function = Function::new(file, &module, item);
                let solver = Solver { part, variant, function, parser: None, replay: None };
                marks.push(Mark { day, is_generator: name == "aoc_generator", solver });
            }
        }
    }
    marks
}

/// The solvers among the marks of one day.
pub fn solvers(marks: &[Mark]) -> Vec<Solver> {
    let with_parser = |Mark { solver, .. }: &Mark| {
        let all = marks.iter().filter(|mark| mark.is_generator).map(|mark| &mark.solver);
        let of_part = all.filter(|it| it.part == 0 || it.part == solver.part);
        let fitting = of_part.filter(|it| it.variant.is_none() || it.variant == solver.variant);
        let closest = fitting.max_by_key(|it| (it.variant.is_some(), it.part));
        Solver { parser: closest.map(|it| it.function.clone()), ..solver.clone() }
    };
    marks.iter().filter(|it| !it.is_generator && it.solver.part != 0).map(with_parser).collect()
}
