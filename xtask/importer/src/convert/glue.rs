//! Writes the constant `PUZZLE`, which calls the author's functions as the author's tool did.

use std::collections::BTreeSet;

use crate::read::Source;
use crate::read::solution::{Function, Gives, Solution, Solver};
use crate::read::tree::File;

/// With these, part 1 may change the input under part 2, to which cargo-aoc gives one of its own.
const CELLS: [&str; 6] = ["Cell", "RefCell", "UnsafeCell", "Mutex", "RwLock", "static mut"];

/// The code of `PUZZLE`. It is short where `puzzle!` does the same as the tool, unless it has to
/// be `literal`: that spells out each step, for types that the short form does not take.
pub fn puzzle(solution: &Solution, source: &Source, literal: bool) -> String {
    let has_cells = |file: &File| {
        CELLS.iter().any(|name| file.tokens.has(name)) || file.text.contains("Atomic")
    };
    let writer = Writer {
        solution,
        is_beside: solution.main_file(&source.files).is_some(),
        may_share_input: !source.reached_by(solution, &[]).into_iter().any(has_cells),
        literal,
    };
    let mut parsers = BTreeSet::new();
    let engines = engines(solution).into_iter().map(|(name, solvers)| {
        let short = writer.short(&solvers).map(|(functions, parser)| {
            parsers.extend(parser);
            functions
        });
        (name, short.ok_or_else(|| writer.closure(&solvers)))
    });
    let value = match &engines.collect::<Vec<_>>()[..] {
        [(_, Ok(functions))] => format!("puzzle::puzzle!({functions})"),
        engines => {
            let line = |(name, engine): &(&str, Result<String, String>)| {
                let solve =
                    engine.as_ref().map(|functions| format!("puzzle::solver!({functions})"));
                format!(
                    "    puzzle::Engine::new({name:?}, {}),\n",
                    solve.unwrap_or_else(String::clone)
                )
            };
            let engines: String = engines.iter().map(line).collect();
            format!(
                "puzzle::Puzzle::new({:?}, {:?}, &[\n{engines}])",
                solution.id(),
                title(solution)
            )
        }
    };
    let code =
        format!("pub const PUZZLE: puzzle::Puzzle = {value};\n{}", String::from_iter(parsers));
    // The author may have a module of that name.
    let is_taken = source.files.iter().any(|file| file.path_names.contains("puzzle"));
    if is_taken { code.replace("puzzle::", "::puzzle::") } else { code }
}

pub fn title(solution: &Solution) -> String {
    format!("{}, day {}", solution.year, solution.day)
}

/// Each engine's name and parts, the usual one first. A variant of one part takes the usual other.
fn engines(solution: &Solution) -> Vec<(&str, Vec<&Solver>)> {
    let solvers = &solution.solvers;
    let mut variants = Vec::new();
    for variant in solvers.iter().map(|solver| solver.variant.as_deref()) {
        variants.extend((!variants.contains(&variant)).then_some(variant));
    }
    variants.sort_by_key(Option::is_some);
    let usual = if variants.contains(&Some("plain")) { "unnamed" } else { "plain" };
    let engine = |variant| {
        let rank =
            |solver: &&Solver| (solver.variant.as_deref() != variant, solver.variant.is_some());
        let best = |part| solvers.iter().filter(|solver| solver.part == part).min_by_key(rank);
        (Option::unwrap_or(variant, usual), [1, 2].into_iter().filter_map(best).collect())
    };
    variants.into_iter().map(engine).collect()
}

struct Writer<'a> {
    solution: &'a Solution,
    /// Whether `PUZZLE` is in the same module as the functions.
    is_beside: bool,
    may_share_input: bool,
    literal: bool,
}

impl Writer<'_> {
    fn path(&self, function: &Function) -> String {
        match &*function.name {
            name if !self.is_beside => {
                [&function.module[..], &[name.to_owned()]].concat().join("::")
            }
            // The code around the call has variables of these names.
            name @ ("run" | "text") => format!("self::{name}"),
            name => name.to_owned(),
        }
    }

    /// The arguments of `puzzle!`, and the code of a parser that they need.
    fn short(&self, solvers: &[&Solver]) -> Option<(String, Option<String>)> {
        let (first, trimming) = (solvers.first()?, &self.solution.trimming);
        let reader = |solver: &Solver| (solver.generator.clone(), reader_of(solver).takes_bytes);
        let fits = first.part == 1
            && !(self.literal || self.solution.crlf || trimming.contains("replace"))
            && solvers.iter().all(|it| it.custom_call.is_none() && reader(it) == reader(first))
            && (first.generator.is_none() || (self.is_beside && self.may_share_input));
        let takes_bytes = fits.then_some(reader_of(first).takes_bytes)?;

        let text = format!("text{trimming}{}", if takes_bytes { ".as_bytes()" } else { "" });
        let (parser, wrapped) = match &first.generator {
            None if text == "text" => ("_".to_owned(), None),
            Some(generator) if text == "text" => (generator.name.clone(), None),
            None if takes_bytes => ("input_bytes".to_owned(), Some(("&[u8]", text))),
            None => ("trimmed_input".to_owned(), Some(("&str", text))),
            Some(Function { name, output, .. }) => {
                (format!("{name}_trimmed"), Some((&**output, format!("{name}({text})"))))
            }
        };
        let code = wrapped.map(|(output, body)| {
            let why = "This is the text as the tool that it was written for passes it on.";
            format!("\n/// {why}\nfn {parser}(text: &str) -> {output} {{\n    {body}\n}}\n")
        });
        let second = solvers.get(1).map_or("_".to_owned(), |it| self.path(&it.function));
        Some((format!("{parser}, {}, {second}", self.path(&first.function)), code))
    }

    /// An engine in which each part makes its own input.
    fn closure(&self, solvers: &[&Solver]) -> String {
        let line_ends = if self.solution.crlf { r#".replace('\n', "\r\n")"# } else { "" };
        let text = format!("text{line_ends}{}.to_owned()", self.solution.trimming);
        let mut lines = vec![format!("let text = run.parse(|text| Ok({text}))?;")];
        for solver in solvers {
            let mut argument =
                if reader_of(solver).takes_bytes { "text.as_bytes()" } else { "&text" }.to_owned();
            if let Some(generator) = &solver.generator {
                let parsed = format!("{}({argument})", self.path(generator));
                argument = match generator.gives {
                    Gives::Value => format!("&{parsed}"),
                    Gives::Option => format!(
                        "&puzzle::Context::context({parsed}, \"the input was not parsed\")?"
                    ),
                    Gives::Result => format!("&{parsed}{TO_ERROR}?"),
                };
                if self.literal {
                    argument = format!("std::borrow::Borrow::borrow({argument})");
                }
            } else if let Some((statements, custom)) = &solver.custom_call {
                lines.extend_from_slice(statements);
                argument.clone_from(custom);
            }
            let call = format!("{}({argument})", self.path(&solver.function));
            let answer = match solver.function.gives {
                Gives::Value => format!("Ok({call})"),
                Gives::Option => format!("{call}.map_or_else(puzzle::unsolved, Ok)"),
                Gives::Result => format!("{call}{TO_ERROR}"),
            };
            lines.push(format!("run.part{}(|| {answer});", solver.part));
        }
        format!("|run| {{\n        {}\n        Ok(())\n    }}", lines.join("\n        "))
    }
}

const TO_ERROR: &str = r#".map_err(|error| puzzle::anyhow!("{:#}", error))"#;

/// The function that gets the text.
fn reader_of(solver: &Solver) -> &Function {
    solver.generator.as_ref().unwrap_or(&solver.function)
}
