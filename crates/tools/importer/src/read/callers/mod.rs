//! Reads what the author's `main` does on the way from the input file to a part.
//!
//! ```text
//! let input = read_to_string("input.txt").unwrap();   the read, which becomes the runner's text
//! let start = Instant::now();                         feeds no argument, so it is dropped
//! let signal = input.trim().repeat(10000);            feeds an argument, so it is replayed
//! println!("{}", part2(&signal));                     the call
//! ```
//!
//! A `main` that only reads, parses and passes on is plain, and `puzzle!` does the same. Any other
//! is replayed if it can be, and otherwise the day gets a remark.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{File, Function, Replay, Solution, Solver, Tokens, paths};

/// The name of the runner's text in a replay.
pub const TEXT: &str = "puzzle_text";
/// Each call is traced through the whole function, so thousands would take long.
const MOST_CALLS: usize = 16;
/// Calls that change no value.
const HARMLESS: &str = "as_bytes as_ref as_slice as_str clone expect into lock new open \
                        read_to_string stdin to_owned to_string unwrap";

/// A call of a part, with the code that leads up to it.
struct Call<'a> {
    file: &'a File,
    caller: Function,
    solver: &'a Solver,
    replay: Replay,
    /// The author's code of each read that the replay replaces.
    reads: BTreeSet<&'a str>,
    /// Whether the result is used as it is, and not as in `part1(input) + 1`.
    is_answer: bool,
}

/// Looks at each call of the day's parts in the file, which may also be a dispatcher's.
pub fn follow(solution: &mut Solution, file: &File, is_own: bool) {
    let solvers = solution.solvers.clone();
    let calls = calls_in(file, solution, &solvers, is_own);
    let Some(odd) = calls.iter().find(|call| !call.is_plain(is_own)) else { return };
    let reads = BTreeSet::from_iter(calls.iter().flat_map(|call| &call.reads));
    let is_sound = |call: &Call| call.is_answer && call.caller == odd.caller;
    let is_called_once = |it: &Solver| calls.iter().filter(|call| call.solver == it).count() == 1;
    let is_whole = calls.iter().all(is_sound) && solvers.iter().all(is_called_once);
    if is_own && is_whole && reads.len() == 1 && odd.caller.module == file.module {
        solution.home = file.module.clone();
        for solver in &mut solution.solvers {
            let call = calls.iter().find(|call| call.solver == solver);
            solver.replay = call.map(|call| call.replay.clone());
        }
    } else {
        let Function { place, name, .. } = &odd.caller;
        let remark = format!("`{name}` at {place} does more than pass the text on");
        solution.remarks.push(format!("its answers may differ, as {remark}"));
    }
}

fn calls_in<'a>(file: &'a File, day: &Solution, all: &'a [Solver], is_own: bool) -> Vec<Call<'a>> {
    let (tokens, mut calls) = (&file.tokens, Vec::new());
    let solver_at = |at| all.iter().find(|solver| solver.function.name == tokens.text(at));
    let is_called = |name: &syn::Ident| day.functions().any(|function| *name == function.name);
    for (module, item) in file.functions().filter(|(_, item)| !is_called(&item.sig.ident)) {
        for at in file.tokens_of(&item.block) {
            let Some(solver) = solver_at(at) else { continue };
            // The template of 2022 calls a part by `solve!(1, part_one, input)`.
            let open = if tokens.is(at.wrapping_sub(5), "solve ! (") { at - 3 } else { at + 1 };
            let named_day = paths::day_in(tokens.text(at.wrapping_sub(3))).or(file.day);
            let is_of_day = tokens.previous(at) != "." && (is_own || named_day == Some(day.day));
            if tokens.text(open) != "(" || !is_of_day || calls.len() == MOST_CALLS {
                continue;
            }
            let (close, before) = (tokens.closing(open), tokens.previous(tokens.start_of_path(at)));
            let after = tokens.text(close + 1);
            let is_method = after == "." && !is_harmless(tokens.text(close + 2));
            let is_operator = |token| "+-*/%".contains(token);
            let is_answer = !(is_method || is_operator(before) || is_operator(after));
            let caller = Function::new(file, &module, item);
            let (replay, reads) = Default::default();
            let mut call = Call { file, caller, solver, replay, reads, is_answer };
            let mut steps = statements_before(file, item, at);
            steps.retain(|step| !step.clone().any(|at| solver_at(at).is_some()));
            call.trace(at + 2..close, steps);
            calls.push(call);
        }
    }
    calls
}

/// The function's statements before the token `end`, and the `let`s in the statement around it.
fn statements_before(file: &File, function: &syn::ItemFn, end: usize) -> Vec<Range<usize>> {
    let (tokens, all) = (&file.tokens, function.block.stmts.iter().map(|it| file.tokens_of(it)));
    let mut before = Vec::from_iter(all.take_while(|statement| statement.start <= end));
    let around = before.pop().map_or(end, |statement| statement.start)..end;
    let whole = |at| Some(at..tokens.siblings(at).find(|&at| tokens.is(at, ";"))? + 1);
    before.extend(around.filter(|&at| tokens.is(at, "let")).filter_map(whole));
    before
}

fn is_harmless(function: &str) -> bool {
    HARMLESS.split(' ').any(|harmless| harmless == function)
}

impl Call<'_> {
    /// Goes backwards from the arguments, and keeps the statements that feed them.
    fn trace(&mut self, arguments: Range<usize>, statements: Vec<Range<usize>>) {
        let tokens = &self.file.tokens;
        let is_variable = |at: usize| tokens.previous(at) != "." && !tokens.is(at + 1, "(");
        let variables = |code: Range<usize>| {
            let names = code.filter(|&at| is_variable(at)).map(|at| tokens.text(at));
            let names = names.filter(|it| it.starts_with(char::is_alphabetic));
            BTreeSet::from_iter(names.filter(|name| !["let", "mut"].contains(name)))
        };
        let mut needed = variables(arguments.clone());
        self.replay.arguments = self.on_runner_text(arguments);
        for statement in statements.into_iter().rev() {
            let (used, first) = (variables(statement.clone()), tokens.text(statement.start));
            let end = statement.clone().find(|&at| ["=", ":"].contains(&tokens.text(at)));
            let defined = variables(statement.start..end.unwrap_or(statement.end));
            let is_mutable = |name| tokens.has(&format!("mut {name}"));
            let feeds = match first {
                _ if tokens.is(statement.start + 1, "!") => false,
                _ if used.intersection(&needed).any(is_mutable) => true,
                "let" | "const" => !defined.is_disjoint(&needed),
                // `set_size(71);` and `SIZE.store(71, Relaxed);` may set what a part reads.
                _ => first == "unsafe" || (self.is_local(first) && used.is_disjoint(&needed)),
            };
            if feeds {
                needed.extend(used);
                let step = (statement.start, self.on_runner_text(statement));
                self.replay.statements.insert(0, step);
            }
        }
        // A dispatcher may have passed the text in, as to `fn run(input: &str)`.
        if let [(name, ty)] = &self.caller.parameters[..]
            && self.caller.takes_text()
            && self.reads.is_empty()
        {
            self.replay.statements.insert(0, (0, format!("let {name}: {ty} = {TEXT}.into();")));
            self.reads.insert("the parameter");
        }
    }

    /// The author's code, with the runner's text in place of each read of the input.
    fn on_runner_text(&mut self, code: Range<usize>) -> String {
        let (file, tokens) = (self.file, &self.file.tokens);
        let (mut text, mut at) = (file.text_at(&code).to_owned(), code.start);
        while at < code.end {
            let name = tokens.text(at);
            let is_reader = ["read", "input", "load"].iter().any(|word| name.contains(word))
                && (tokens.is(at + 1, "(") && tokens.previous(at) != ".")
                && !(name.contains("parse") || self.is_local(name));
            let (mut last, suffix) = match name {
                "include_str" => (tokens.closing(at + 2), ""),
                "include_bytes" => (tokens.closing(at + 2), ".as_bytes()"),
                _ if is_reader => (tokens.closing(at + 1), ".to_owned()"),
                "INPUT" if tokens.has("INPUT : & str = include_str") => (at, ""),
                _ => {
                    at += 1;
                    continue;
                }
            };
            if tokens.is(last + 1, ". unwrap") || tokens.is(last + 1, ". expect") {
                last = tokens.closing(last + 3);
            }
            last += usize::from(tokens.is(last + 1, "?"));
            let read = file.text_at(&(tokens.start_of_path(at)..last + 1));
            text = text.replacen(read, &format!("{TEXT}{suffix}"), 1);
            self.reads.insert(read);
            at = last + 1;
        }
        text
    }

    /// Whether the file has a function or a static of this name.
    fn is_local(&self, name: &str) -> bool {
        ["fn", "static"].iter().any(|keyword| self.file.tokens.has(&format!("{keyword} {name}")))
    }

    /// Whether the part gets the text, or what the parser makes of it. A dispatcher may also trim,
    /// because a run will show whether trimming matters.
    fn is_plain(&self, is_own: bool) -> bool {
        let Replay { statements, arguments } = &self.replay;
        let statements = String::from_iter(statements.iter().map(|(_, code)| &**code));
        let tokens = Tokens::of(&(statements + arguments));
        let parser = self.solver.parser.as_ref().map(|parser| &*parser.name);
        let changes_nothing = |at: usize| match tokens.text(at) {
            name if Some(name) == parser || (!is_own && name.starts_with("trim")) => true,
            name if tokens.is(at + 1, "(") && name.starts_with(char::is_alphabetic) => {
                is_harmless(name)
            }
            text if text.starts_with('"') => tokens.previous(at) == "(",
            text => !text.starts_with(|c: char| c.is_ascii_digit() || "[{+*-!".contains(c)),
        };
        let skips_parser = is_own && parser.is_some_and(|parser| !tokens.has(parser));
        let is_special = arguments.contains("&mut") || self.solver.function.parameters.len() > 1;
        self.is_answer && tokens.all().all(changes_nothing) && !skips_parser && !is_special
    }
}
