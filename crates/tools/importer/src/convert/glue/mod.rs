//! Writes the constant `PUZZLE`, which calls the author's functions as their own runner called them.
//!
//! An engine is written as a call of `solver!` if that macro would call the functions in the same
//! way. Otherwise the engine is a closure that spells out each step. A day whose only engine is a
//! call of `solver!` gets the short form, `puzzle!`.
//!
//! ```text
//! pub const PUZZLE: puzzle::Puzzle = puzzle::puzzle!(parse, part1, part2);
//!
//! pub const PUZZLE: puzzle::Puzzle = puzzle::Puzzle::new("y2019-day01", "2019, day 1", &[
//!     puzzle::Engine::new("plain", puzzle::solver!(_, part1, part2)),
//!     puzzle::Engine::new("fast", |puzzle_run| { … }),
//! ]);
//! ```

mod by_closure;
mod by_macro;

use std::collections::BTreeSet;

use super::{Destination, NewCrate};
use crate::read::{Function, Replay, Solution, Solver};
use by_macro::MacroCall;

/// The variable that holds the runner's text in the code that is written here.
const RUNNERS_TEXT: &str = "text";
/// The stage is the temporary workspace in which a day is tried before it is installed. There a
/// solver gets the file `text` exactly as it is, in place of the runner's text.
const STAGE_TEXT: &str = r#"&*std::fs::read_to_string("text").unwrap().leak()"#;

/// The code of `PUZZLE`, and of any parser that it needs besides the author's.
pub fn puzzle(krate: &NewCrate, day: &Solution, destination: Destination) -> String {
    let text = match destination {
        Destination::Stage => STAGE_TEXT.to_owned(),
        Destination::Workspace => krate.fixes.text_form.code(RUNNERS_TEXT),
    };
    // The author may have a module that hides the crate `puzzle`.
    let mut module_names = krate.source.files.iter().flat_map(|file| &file.module);
    let puzzle = if module_names.any(|name| name == "puzzle") { "::puzzle" } else { "puzzle" };

    let glue = Glue { krate, day, text, puzzle };
    let engines = glue.engines(destination);
    let mut code = format!("pub const PUZZLE: {puzzle}::Puzzle = {};\n", glue.value(&engines));
    let parsers: BTreeSet<&str> = engines.iter().filter_map(EngineCode::added_parser).collect();
    code.extend(parsers);
    code
}

/// The name of the engine, on the stage, that runs only this part of another engine.
pub fn engine_of_part(engine: &str, part: u8) -> String {
    format!("{engine}-part{part}")
}

/// What is needed to write any of a day's engines.
struct Glue<'a> {
    krate: &'a NewCrate,
    day: &'a Solution,
    /// Code that makes the solver's text out of the runner's.
    text: String,
    /// The path of the crate `puzzle`.
    puzzle: &'static str,
}

/// One of the author's functions, and the part that it answers in one engine.
struct Step<'a> {
    part: u8,
    solver: &'a Solver,
}

struct EngineCode {
    name: String,
    body: Body,
}

enum Body {
    Macro(MacroCall),
    Closure(String),
}

impl EngineCode {
    /// The code of a parser that was written for this engine.
    fn added_parser(&self) -> Option<&str> {
        match &self.body {
            Body::Macro(call) => call.added_parser.as_deref(),
            Body::Closure(_) => None,
        }
    }

    /// The engine's line in the list of `Puzzle::new`. `puzzle` is the path of that crate.
    fn line(&self, puzzle: &str) -> String {
        let body = match &self.body {
            Body::Macro(call) => format!("{puzzle}::solver!({})", call.arguments),
            Body::Closure(closure) => closure.clone(),
        };
        format!("    {puzzle}::Engine::new({:?}, {body}),\n", self.name)
    }
}

impl Glue<'_> {
    /// Writes the day's engines. On the stage, each part of each engine is also an engine of its
    /// own, so that a part can be run on a text on which the other part fails.
    fn engines(&self, destination: Destination) -> Vec<EngineCode> {
        let mut engines = Vec::new();
        for engine in self.day.engines() {
            let steps: Vec<Step> =
                engine.solvers.iter().map(|solver| Step { part: solver.part, solver }).collect();
            engines.push(self.engine(engine.name.to_owned(), &steps));
            if destination == Destination::Stage {
                for solver in engine.solvers {
                    let name = engine_of_part(engine.name, solver.part);
                    // A part that is alone in its engine runs as part 1.
                    engines.push(self.engine(name, &[Step { part: 1, solver }]));
                }
            }
        }
        engines
    }

    fn engine(&self, name: String, steps: &[Step]) -> EngineCode {
        let body = match by_macro::call(self, steps) {
            Some(call) => Body::Macro(call),
            None => Body::Closure(by_closure::closure(self, steps)),
        };
        EngineCode { name, body }
    }

    /// The expression that is the value of `PUZZLE`.
    fn value(&self, engines: &[EngineCode]) -> String {
        let puzzle = self.puzzle;
        if let [EngineCode { body: Body::Macro(call), .. }] = engines {
            return format!("{puzzle}::puzzle!({})", call.arguments);
        }
        let title = self.day.date().title();
        let lines: String = engines.iter().map(|engine| engine.line(puzzle)).collect();
        format!("{puzzle}::Puzzle::new({:?}, {title:?}, &[\n{lines}])", self.krate.id)
    }

    /// The path by which `PUZZLE` reaches the function.
    fn path(&self, function: &Function) -> String {
        if function.module == self.day.puzzle_module {
            return function.name.clone();
        }
        let modules: String = function.module.iter().map(|name| format!("{name}::")).collect();
        format!("crate::{modules}{}", function.name)
    }

    /// The statements of the author's `main` that prepared this solver's arguments, if there are any.
    /// They are left out once they have failed to compile.
    fn replay_of<'a>(&self, solver: &'a Solver) -> Option<&'a Replay> {
        if self.krate.fixes.without_replay { None } else { solver.replay.as_ref() }
    }
}

/// Turns code for a `&str` into code for what the function takes.
fn as_argument(text: &str, function: &Function) -> String {
    match function.takes() {
        "&[u8]" => format!("str::as_bytes({text})"),
        "String" => format!("String::from({text})"),
        "&String" => format!("&String::from({text})"),
        _ => text.to_owned(),
    }
}
