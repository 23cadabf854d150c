//! Finds the calls of a day's parts in a file, and tells whether a call is plain.
//!
//! ```text
//! part1(&parse(&input))       plain
//! part1(&input.repeat(5))     not plain, because the text is changed
//! part1(&input, 64)           not plain, because of the second argument
//! part1(&input) + 1           not plain, because the result is not the answer
//! ```

use std::ops::Range;

use syn::ItemFn;

use super::Role;
use super::trace::{self, Trace};
use crate::read::{File, Function, Solution, Solver, Tokens, paths, template};

/// Each call is traced through the whole function, so thousands would take long.
const MOST_CALLS: usize = 16;
const OPERATORS: [&str; 5] = ["+", "-", "*", "/", "%"];
/// The functions and methods that change no value.
const HARMLESS: [&str; 15] = [
    "as_bytes",
    "as_ref",
    "as_slice",
    "as_str",
    "clone",
    "expect",
    "into",
    "lock",
    "new",
    "open",
    "read_to_string",
    "stdin",
    "to_owned",
    "to_string",
    "unwrap",
];

/// A call of a part, with the code that leads up to it.
pub struct Call<'a> {
    pub caller: Function,
    pub solver: &'a Solver,
    pub trace: Trace<'a>,
    /// Whether the result is used as it is.
    pub is_answer: bool,
}

/// The calls of the day's parts in the file, except for those that a part or a parser makes.
pub fn in_file<'a>(file: &'a File, day: &'a Solution, role: Role) -> Vec<Call<'a>> {
    let tokens = &file.tokens;
    let mut calls = Vec::new();
    for function in file.functions() {
        if day.functions().any(|own| function.syntax.sig.ident == own.name) {
            continue;
        }
        for at in file.tokens_of(&function.syntax.block) {
            let Some(solver) = solver_named(day, tokens.text(at)) else { continue };
            let Some(close) = end_of_call(tokens, at) else { continue };
            if role == Role::Dispatcher && day_called_at(file, at) != Some(day.day) {
                continue;
            }

            // A statement that calls a part is the business of that part's own call.
            let mut statements = statements_before(file, function.syntax, at);
            statements.retain(|statement| !names_a_part(day, tokens, statement.clone()));
            let caller = Function::new(file, &function);
            let trace = trace::backwards(file, &caller, at + 2..close, statements);
            calls.push(Call { caller, solver, trace, is_answer: is_answer(tokens, at, close) });
            if calls.len() == MOST_CALLS {
                return calls;
            }
        }
    }
    calls
}

fn solver_named<'a>(day: &'a Solution, name: &str) -> Option<&'a Solver> {
    day.solvers.iter().find(|solver| solver.function.name == name)
}

fn names_a_part(day: &Solution, tokens: &Tokens, mut code: Range<usize>) -> bool {
    code.any(|at| solver_named(day, tokens.text(at)).is_some())
}

/// The closing bracket of `NAME(…)` or of `solve!(1, NAME, …)`, if the token `name` is called so.
fn end_of_call(tokens: &Tokens, name: usize) -> Option<usize> {
    let is_method = tokens.previous(name) == ".";
    let open = template::solve_call_around(tokens, name).unwrap_or(name + 1);
    if is_method || tokens.text(open) != "(" {
        return None;
    }
    Some(tokens.closing(open))
}

/// The day whose part the token `name` is: the day in `day01::NAME`, or else the file's day.
fn day_called_at(file: &File, name: usize) -> Option<u8> {
    let module = name.checked_sub(3).map_or("", |at| file.tokens.text(at));
    paths::day_in(module).or(file.day)
}

/// Whether no operator and no method changes the result of the call from `name` to `close`.
fn is_answer(tokens: &Tokens, name: usize, close: usize) -> bool {
    let before = tokens.previous(tokens.start_of_path(name));
    let after = tokens.text(close + 1);
    let has_operator = OPERATORS.contains(&before) || OPERATORS.contains(&after);
    let has_method = after == "." && !HARMLESS.contains(&tokens.text(close + 2));
    !has_operator && !has_method
}

/// The function's statements before the token `end`, and the `let`s in the statement around it.
fn statements_before(file: &File, function: &ItemFn, end: usize) -> Vec<Range<usize>> {
    let tokens = &file.tokens;
    let all = function.block.stmts.iter().map(|statement| file.tokens_of(statement));
    let mut statements: Vec<_> = all.take_while(|statement| statement.start <= end).collect();

    // The last of these holds the call, perhaps deep inside a `match` or a loop.
    let Some(around_call) = statements.pop() else { return statements };
    for start in around_call.start..end {
        if tokens.is(start, "let")
            && let Some(semicolon) = tokens.siblings(start).find(|&at| tokens.is(at, ";"))
        {
            statements.push(start..semicolon + 1);
        }
    }
    statements
}

impl Call<'_> {
    /// Whether the part gets just the text, or the parsed text, and its result is the answer.
    pub fn is_plain(&self, role: Role) -> bool {
        let replay = &self.trace.replay;
        let has_more_arguments = self.solver.function.parameters.len() > 1;
        if !self.is_answer || has_more_arguments || replay.arguments.contains("&mut") {
            return false;
        }

        let mut code = String::new();
        for statement in &replay.statements {
            code += &statement.code;
        }
        code += &replay.arguments;
        let tokens = Tokens::of(&code);

        // `puzzle!` would call the parser, although the day's own `main` did not.
        if role == Role::OwnFile
            && let Some(parser) = &self.solver.parser
            && !tokens.has(&parser.name)
        {
            return false;
        }
        tokens.all().all(|at| self.changes_nothing(&tokens, at, role))
    }

    /// Whether the token `at` may stand in code that only reads, parses and passes on.
    fn changes_nothing(&self, tokens: &Tokens, at: usize, role: Role) -> bool {
        let token = tokens.text(at);
        if self.solver.parser.as_ref().is_some_and(|parser| parser.name == token) {
            return true;
        }
        // A dispatcher may trim, because a run will show whether trimming matters.
        if role == Role::Dispatcher && token.starts_with("trim") {
            return true;
        }
        let is_call = token.starts_with(char::is_alphabetic) && tokens.is(at + 1, "(");
        if is_call {
            return HARMLESS.contains(&token);
        }
        // A string may be a first argument, as in `open("input.txt")` or `expect("an input")`.
        if token.starts_with('"') {
            return tokens.previous(at) == "(";
        }
        // A number, an index, a block, arithmetic or a macro may change anything.
        let is_number = token.starts_with(|first: char| first.is_ascii_digit());
        !is_number && !token.starts_with(['[', '{', '+', '*', '-', '!'])
    }
}
