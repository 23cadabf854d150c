//! Writes an engine as a call of `solver!`, which parses once and lends the result to both parts.
//!
//! If the text has to be changed first, the call names a parser that is written here:
//!
//! ```text
//! puzzle::solver!(parse_as_at_home, part1, part2)
//!
//! /// The solver gets its text trimmed.
//! fn parse_as_at_home(text: &str) -> Grid {
//!     parse(text.trim())
//! }
//! ```

use super::{Glue, RUNNERS_TEXT, Step, as_argument};
use crate::read::{Function, Solver};

pub struct MacroCall {
    /// The three arguments, such as `_, part1, part2`.
    pub arguments: String,
    /// The code of the parser that the arguments name, if that parser is not the author's.
    pub added_parser: Option<String>,
}

/// The first argument of `solver!`.
struct Parser {
    name: String,
    /// The function's code, if the function is not the author's.
    added_code: Option<String>,
}

/// Writes the call, if `solver!` would call the functions as the author's runner did.
pub fn call(glue: &Glue, steps: &[Step]) -> Option<MacroCall> {
    let first = steps.first()?;
    let shares_parser = steps.iter().all(|step| step.solver.parser == first.solver.parser);
    if first.part != 1 || !shares_parser || !steps.iter().all(|step| fits(glue, step.solver)) {
        return None;
    }

    let parser = parser_argument(glue, first.solver.parser.as_ref());
    let part1 = glue.path(&first.solver.function);
    let part2 = match steps.get(1) {
        Some(second) => glue.path(&second.solver.function),
        None => "_".to_owned(),
    };
    let arguments = format!("{}, {part1}, {part2}", parser.name);
    Some(MacroCall { arguments, added_parser: parser.added_code })
}

/// Whether the solver only borrows the text, or only borrows what a parser beside `PUZZLE` makes.
fn fits(glue: &Glue, solver: &Solver) -> bool {
    if glue.replay_of(solver).is_some() {
        return false;
    }
    let takes = solver.function.takes();
    let Some(parser) = &solver.parser else { return takes == "&str" };
    // cargo-aoc parses anew for each part, which matters if a part changes its input through a
    // `Cell`. A day with its own helpers has failed to build once, perhaps because of `solver!`.
    if glue.day.uses_cargo_aoc() || glue.krate.fixes.has_own_helpers {
        return false;
    }
    let only_borrows = takes.starts_with('&') && !takes.contains("&mut");
    only_borrows && parser.module == glue.day.puzzle_module
}

/// The author's parser, or `_`, if the runner's text will do as it is. Otherwise a new parser.
fn parser_argument(glue: &Glue, authors: Option<&Function>) -> Parser {
    let is_text_unchanged = glue.text == RUNNERS_TEXT;
    let Some(parser) = authors else {
        if is_text_unchanged {
            return Parser { name: "_".to_owned(), added_code: None };
        }
        return new_parser(glue, "text_as_at_home", "&str", &glue.text);
    };
    if is_text_unchanged && parser.takes() == "&str" {
        return Parser { name: parser.name.clone(), added_code: None };
    }
    let body = format!("{}({})", parser.name, as_argument(&glue.text, parser));
    new_parser(glue, "parse_as_at_home", &parser.output, &body)
}

/// Writes a function that takes the runner's text, and has this return type and this body.
fn new_parser(glue: &Glue, name: &str, output: &str, body: &str) -> Parser {
    let comment =
        format!("/// The solver gets its text {}.", glue.krate.fixes.text_form.describe());
    // Nearly all authors who name a lifetime name it so.
    let parameters = if output.contains("'a") { "<'a>(text: &'a str)" } else { "(text: &str)" };
    let code = format!("\n{comment}\nfn {name}{parameters} -> {output} {{\n    {body}\n}}\n");
    Parser { name: name.to_owned(), added_code: Some(code) }
}
