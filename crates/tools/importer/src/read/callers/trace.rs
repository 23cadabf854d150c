//! Traces the arguments of a call back to the input, and keeps the statements on the way.
//!
//! ```text
//! the author's code                     the replay
//! let input = read("1.txt").unwrap();   let input = puzzle_text.to_owned();
//! let start = Instant::now();
//! let big = input.repeat(5);            let big = input.repeat(5);
//! part2(&big)                           the arguments `&big`
//! ```

use std::collections::BTreeSet;
use std::ops::Range;

use super::TEXT;
use crate::read::{File, Function, Replay, Statement, Tokens};

/// A function with one of these words in its name may be reading the input.
const READING_WORDS: [&str; 3] = ["read", "input", "load"];

pub struct Trace<'a> {
    pub replay: Replay,
    /// The reads of the input, which the replay has replaced with the runner's text.
    pub reads: BTreeSet<Read<'a>>,
}

/// A way in which the author's code got the input.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Read<'a> {
    /// The author's text of an expression such as `include_str!("input.txt")`.
    Expression(&'a str),
    /// The text was passed in, as to `fn run(input: &str)`.
    Parameter,
}

/// Goes backwards from the `arguments` of a call, and keeps the `statements` that feed them.
pub fn backwards<'a>(
    file: &'a File,
    caller: &Function,
    arguments: Range<usize>,
    statements: Vec<Range<usize>>,
) -> Trace<'a> {
    let mut reads = BTreeSet::new();
    let mut needed = variables_in(&file.tokens, arguments.clone());
    let arguments = with_runners_text(file, arguments, &mut reads);

    let mut kept = Vec::new();
    for statement in statements.into_iter().rev() {
        if feeds(&file.tokens, statement.clone(), &needed) {
            needed.extend(variables_in(&file.tokens, statement.clone()));
            let start = statement.start;
            kept.push(Statement { start, code: with_runners_text(file, statement, &mut reads) });
        }
    }

    if reads.is_empty()
        && caller.takes_text()
        && let [parameter] = &caller.parameters[..]
    {
        let code = format!("let {}: {} = {TEXT}.into();", parameter.name, parameter.ty);
        kept.push(Statement { start: 0, code });
        reads.insert(Read::Parameter);
    }
    kept.reverse();
    Trace { replay: Replay { statements: kept, arguments }, reads }
}

/// The names in the code that may be variables, since they are no fields and are not called.
fn variables_in(tokens: &Tokens, code: Range<usize>) -> BTreeSet<&str> {
    let mut variables = BTreeSet::new();
    for at in code {
        let token = tokens.text(at);
        let is_name = token.starts_with(char::is_alphabetic) && token != "let" && token != "mut";
        if is_name && tokens.previous(at) != "." && !tokens.is(at + 1, "(") {
            variables.insert(token);
        }
    }
    variables
}

/// Whether the statement may affect one of the `needed` variables, or anything that a part reads.
fn feeds(tokens: &Tokens, statement: Range<usize>, needed: &BTreeSet<&str>) -> bool {
    // A macro call, such as `println!`, is taken to change nothing.
    if tokens.is(statement.start + 1, "!") {
        return false;
    }
    let used = variables_in(tokens, statement.clone());
    if used.intersection(needed).any(|name| tokens.has(&format!("mut {name}"))) {
        return true;
    }
    match tokens.text(statement.start) {
        "let" | "const" => !variables_defined_by(tokens, statement).is_disjoint(needed),
        "unsafe" => true,
        // `set_size(71);` and `SIZE.store(71, Relaxed);` may set what a part reads.
        first => is_defined_here(tokens, first) && used.is_disjoint(needed),
    }
}

/// The variables that a `let` or a `const` names before its type or its value.
fn variables_defined_by(tokens: &Tokens, statement: Range<usize>) -> BTreeSet<&str> {
    let end = statement.clone().find(|&at| ["=", ":"].contains(&tokens.text(at)));
    variables_in(tokens, statement.start..end.unwrap_or(statement.end))
}

/// Whether the file has a function or a static of this name.
fn is_defined_here(tokens: &Tokens, name: &str) -> bool {
    tokens.has(&format!("fn {name}")) || tokens.has(&format!("static {name}"))
}

/// The author's code, with the runner's text in place of each read. The reads are added to `reads`.
fn with_runners_text<'a>(
    file: &'a File,
    code: Range<usize>,
    reads: &mut BTreeSet<Read<'a>>,
) -> String {
    let tokens = &file.tokens;
    let mut text = file.text_at(&code).to_owned();
    let mut at = code.start;
    while at < code.end {
        let Some(read) = read_at(tokens, at) else {
            at += 1;
            continue;
        };
        let last = end_of_error_handling(tokens, read.last);
        let expression = file.text_at(&(tokens.start_of_path(at)..last + 1));
        text = text.replacen(expression, &format!("{TEXT}{}", read.conversion), 1);
        reads.insert(Read::Expression(expression));
        at = last + 1;
    }
    text
}

/// An expression that reads the input.
struct ReadExpression {
    /// The expression's last token.
    last: usize,
    /// The method call that gives the runner's `&str` the type of the expression.
    conversion: &'static str,
}

/// The read of the input whose macro, function or constant is the token `at`.
fn read_at(tokens: &Tokens, at: usize) -> Option<ReadExpression> {
    let name = tokens.text(at);
    if name == "include_str" {
        Some(ReadExpression { last: tokens.closing(at + 2), conversion: "" })
    } else if name == "include_bytes" {
        Some(ReadExpression { last: tokens.closing(at + 2), conversion: ".as_bytes()" })
    } else if calls_a_reader(tokens, at) {
        Some(ReadExpression { last: tokens.closing(at + 1), conversion: ".to_owned()" })
    } else if name == "INPUT" && tokens.has("INPUT : & str = include_str") {
        Some(ReadExpression { last: at, conversion: "" })
    } else {
        None
    }
}

/// Whether the token `at` calls a function from another file that, by its name, reads the input.
fn calls_a_reader(tokens: &Tokens, at: usize) -> bool {
    let name = tokens.text(at);
    let is_call = tokens.is(at + 1, "(") && tokens.previous(at) != ".";
    let says_reading = READING_WORDS.iter().any(|word| name.contains(word));
    is_call && says_reading && !name.contains("parse") && !is_defined_here(tokens, name)
}

/// The last token of any `.unwrap()`, `.expect(…)` or `?` after the token `last`.
fn end_of_error_handling(tokens: &Tokens, mut last: usize) -> usize {
    if tokens.is(last + 1, ". unwrap") || tokens.is(last + 1, ". expect") {
        last = tokens.closing(last + 3);
    }
    if tokens.is(last + 1, "?") {
        last += 1;
    }
    last
}
