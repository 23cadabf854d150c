//! Writes the constant `PUZZLE`, which calls the author's functions as they were called at home.
//!
//! An engine is a call of `solver!` where that does the same. Otherwise the engine is a closure
//! that spells out each step.

use std::collections::BTreeSet;

use super::Crate;
use crate::read::callers::TEXT;
use crate::read::{Function, Gives, Solution, Solver};

/// On the stage, a solver gets the file `text` exactly as it is, in place of the runner's text.
const TRIAL_TEXT: &str = r#"&*std::fs::read_to_string("text").unwrap().leak()"#;
const TO_ERROR: &str = r#".map_err(|error| puzzle::anyhow!("{:#}", error))"#;

/// The code of `PUZZLE`. For a trial, each part of each engine is also an engine of its own, so that
/// a part can be run on a text on which the other part fails.
pub fn puzzle(krate: &Crate, solution: &Solution, is_trial: bool) -> String {
    let text = if is_trial { TRIAL_TEXT.into() } else { krate.fixes.form.code("text") };
    let mut writer = Writer { krate, solution, text, parsers: BTreeSet::new() };
    let mut engines = Vec::new();
    for (name, solvers) in solution.engines() {
        let calls = Vec::from_iter(solvers.iter().map(|&solver| (solver.part, solver)));
        engines.push((name.to_owned(), writer.engine(&calls)));
        for solver in solvers.into_iter().filter(|_| is_trial) {
            engines.push((engine_of_part(name, solver.part), writer.engine(&[(1, solver)])));
        }
    }
    let line = |(name, code): &(_, _)| format!("    puzzle::Engine::new({name:?}, {code}),\n");
    let (lines, title) = (String::from_iter(engines.iter().map(line)), solution.title());
    let value = match (engines.len(), engines[0].1.strip_prefix("puzzle::solver!")) {
        (1, Some(functions)) => format!("puzzle::puzzle!{functions}"),
        _ => format!("puzzle::Puzzle::new({:?}, {title:?}, &[\n{lines}])", krate.id),
    };
    let parsers = String::from_iter(writer.parsers);
    let code = format!("pub const PUZZLE: puzzle::Puzzle = {value};\n{parsers}");
    // The author may have a module of that name.
    let is_taken = krate.source.files.iter().flat_map(|file| &file.module).any(|it| it == "puzzle");
    if is_taken { code.replace("puzzle::", "::puzzle::") } else { code }
}

pub fn engine_of_part(engine: &str, part: u8) -> String {
    format!("{engine}-part{part}")
}

struct Writer<'a> {
    krate: &'a Crate,
    solution: &'a Solution,
    /// Code that makes the solver's text out of the runner's, which is in the variable `text`.
    text: String,
    /// The code of the parsers that the engines need besides the author's.
    parsers: BTreeSet<String>,
}

impl Writer<'_> {
    fn path(&self, Function { module, name, .. }: &Function) -> String {
        let inner: String = module.iter().map(|name| format!("{name}::")).collect();
        if *module == self.solution.home { name.clone() } else { format!("crate::{inner}{name}") }
    }

    /// `calls` are the solvers, each after the part that it answers in this engine.
    fn engine(&mut self, calls: &[(u8, &Solver)]) -> String {
        let ((first_part, first), fixes) = (calls[0], &self.krate.fixes);
        // `solver!` parses once, and lends the result to both parts. cargo-aoc parses anew for each
        // part, which matters if a part changes its input through a `Cell`.
        let is_ordinary = self.solution.cargo_aoc_form.is_none() && !fixes.has_own_helpers;
        let fits = |(_, Solver { function, parser, replay, .. }): &(u8, &Solver)| {
            let is_lent = function.takes().starts_with('&') && !function.takes().contains("&mut");
            let is_shared = |parser: &Function| is_ordinary && parser.module == self.solution.home;
            (replay.is_none() || fixes.without_replay)
                && (is_lent && *parser == first.parser)
                && parser.as_ref().map_or(function.takes() == "&str", is_shared)
        };
        if first_part != 1 || !calls.iter().all(fits) {
            return self.closure(calls);
        }
        let parser = match &first.parser {
            None if self.text == "text" => "_",
            None => self.add_parser("text_as_at_home", "&str", self.text.clone()),
            Some(parser) if self.text == "text" && parser.takes() == "&str" => &parser.name,
            Some(parser) => {
                let call = format!("{}({})", parser.name, as_argument(&self.text, parser));
                self.add_parser("parse_as_at_home", &parser.output, call)
            }
        };
        let second = calls.get(1).map_or("_".to_owned(), |(_, it)| self.path(&it.function));
        format!("puzzle::solver!({parser}, {}, {second})", self.path(&first.function))
    }

    fn add_parser(&mut self, name: &'static str, output: &str, body: String) -> &'static str {
        let why = format!("The solver gets its text {}.", self.krate.fixes.form.describe());
        // Nearly all authors who name a lifetime name it so.
        let text = if output.contains("'a") { "<'a>(text: &'a str)" } else { "(text: &str)" };
        self.parsers
            .insert(format!("\n/// {why}\nfn {name}{text} -> {output} {{\n    {body}\n}}\n"));
        name
    }

    fn closure(&self, calls: &[(u8, &Solver)]) -> String {
        let mut lines = vec![format!("let {TEXT} = puzzle_run.parse(|text| Ok({}))?;", self.text)];
        let mut replayed = BTreeSet::new();
        for (part, Solver { function, parser, replay, .. }) in calls {
            let arguments = match (replay, parser) {
                (Some(replay), _) if !self.krate.fixes.without_replay => {
                    let new = replay.statements.iter().filter(|(place, _)| replayed.insert(*place));
                    lines.extend(new.map(|(_, code)| code.clone()));
                    replay.arguments.clone()
                }
                (_, Some(parser)) => self.parsed(parser, function),
                (_, None) => as_argument(TEXT, function),
            };
            let call = format!("{}({arguments})", self.path(function));
            let answer = match function.gives() {
                Gives::Value => format!("Ok({call}.to_string())"),
                Gives::Option => call + ".map_or_else(puzzle::unsolved, |it| Ok(it.to_string()))",
                Gives::Result => format!("{call}.map(|it| it.to_string()){TO_ERROR}"),
            };
            lines.push(format!("puzzle_run.part{part}(|| {answer});"));
        }
        format!("|puzzle_run| {{\n        {}\n        Ok(())\n    }}", lines.join("\n        "))
    }

    /// Code that parses the text, and passes the result as `function` wants it.
    fn parsed(&self, parser: &Function, function: &Function) -> String {
        let call = format!("{}({})", self.path(parser), as_argument(TEXT, parser));
        let value = match parser.gives() {
            Gives::Value => call,
            Gives::Option => format!("puzzle::Context::context({call}, \"the parser gave None\")?"),
            Gives::Result => format!("{call}{TO_ERROR}?"),
        };
        // cargo-aoc lends the value through `Borrow`, which a type may implement by hand.
        let borrows = self.solution.cargo_aoc_form.is_some() && self.krate.fixes.has_own_helpers;
        match function.takes() {
            _ if borrows => format!("std::borrow::Borrow::borrow(&{value})"),
            takes if takes.starts_with("&mut") => format!("&mut {value}"),
            takes if takes.starts_with('&') => format!("&{value}"),
            _ => value,
        }
    }
}

/// Turns code for a `&str` into code for what the function takes.
fn as_argument(text: &str, function: &Function) -> String {
    match function.takes() {
        "&[u8]" => format!("str::as_bytes({text})"),
        ty @ ("String" | "&String") => format!("{ty}::from({text})"),
        _ => text.to_owned(),
    }
}
