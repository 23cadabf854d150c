//! Writes an engine as a closure that spells out each step, which suits any solver.
//!
//! Each part gets a parse of its own, or else the replayed statements of the author's `main`:
//!
//! ```text
//! |puzzle_run| {
//!     let puzzle_text = puzzle_run.parse(|text| Ok(text))?;
//!     puzzle_run.part1(|| Ok(part1(&mut parse(puzzle_text)).to_string()));
//!     puzzle_run.part2(|| Ok(part2(parse(puzzle_text)).to_string()));
//!     Ok(())
//! }
//! ```

use std::collections::BTreeSet;

use super::{Glue, Step, as_argument};
use crate::read::callers::TEXT;
use crate::read::{Function, Gives};

/// The code of the closure.
pub fn closure(glue: &Glue, steps: &[Step]) -> String {
    let mut lines = vec![format!("let {TEXT} = puzzle_run.parse(|text| Ok({}))?;", glue.text)];
    // A statement that both parts need is replayed once.
    let mut replayed = BTreeSet::new();
    for Step { part, solver } in steps {
        let arguments = if let Some(replay) = glue.replay_of(solver) {
            for statement in &replay.statements {
                let is_new = replayed.insert(statement.start);
                if is_new {
                    lines.push(statement.code.clone());
                }
            }
            replay.arguments.clone()
        } else if let Some(parser) = &solver.parser {
            pass_to(glue, &solver.function, parsed_text(glue, parser))
        } else {
            as_argument(TEXT, &solver.function)
        };
        let answer = answer(glue, &solver.function, &arguments);
        lines.push(format!("puzzle_run.part{part}(|| {answer});"));
    }
    lines.push("Ok(())".to_owned());
    format!("|puzzle_run| {{\n        {}\n    }}", lines.join("\n        "))
}

/// Code that calls a part, and makes a `Result<String>` of what the part gives.
fn answer(glue: &Glue, part: &Function, arguments: &str) -> String {
    let call = format!("{}({arguments})", glue.path(part));
    match part.gives() {
        Gives::Value => format!("Ok({call}.to_string())"),
        Gives::Option => {
            format!("{call}.map_or_else({}::unsolved, |it| Ok(it.to_string()))", glue.puzzle)
        }
        Gives::Result => format!("{call}.map(|it| it.to_string()){}", to_error(glue)),
    }
}

/// Code that calls the parser, and takes its value out of any `Option` or `Result`.
fn parsed_text(glue: &Glue, parser: &Function) -> String {
    let call = format!("{}({})", glue.path(parser), as_argument(TEXT, parser));
    match parser.gives() {
        Gives::Value => call,
        Gives::Option => {
            format!("{}::Context::context({call}, \"the parser gave None\")?", glue.puzzle)
        }
        Gives::Result => format!("{call}{}?", to_error(glue)),
    }
}

/// A method call that turns the error of any `Result` into the runner's kind.
fn to_error(glue: &Glue) -> String {
    format!(r#".map_err(|error| {}::anyhow!("{{:#}}", error))"#, glue.puzzle)
}

/// Code that lends or gives a parsed value to a part, as the part's parameter asks.
fn pass_to(glue: &Glue, part: &Function, value: String) -> String {
    // cargo-aoc lends the value through `Borrow`, which a type may implement by hand. A plain `&`
    // is tried first, so this is only for a day that has failed to build once.
    if glue.day.uses_cargo_aoc() && glue.krate.fixes.has_own_helpers {
        format!("std::borrow::Borrow::borrow(&{value})")
    } else if part.takes().starts_with("&mut") {
        format!("&mut {value}")
    } else if part.takes().starts_with('&') {
        format!("&{value}")
    } else {
        value
    }
}
