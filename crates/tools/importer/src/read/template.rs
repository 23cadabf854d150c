//! The layout of fspoettel's template, in which a day is a program such as `src/bin/01.rs`.
//!
//! ```text
//! solution!(1)                  says that this is day 1, and defines `DAY` and `main`
//! solution!(1, 2)               the same, and only part 2 is run
//! solve!(1, first, input)       in the template of 2022, runs the function `first` as part 1
//! read_file("examples", DAY)    reads data/examples/01.txt
//! ```

use std::path::{Path, PathBuf};

use super::{File, Inventory, Tokens, paths};

/// The macros that give a day its `DAY` and its `main`.
pub const MACROS: [&str; 2] = ["solution", "main"];

/// The modules under `template` that run, time, download and submit.
const TOOLS: [&str; 6] =
    ["aoc_cli", "commands", "readme_benchmarks", "run_multi", "runner", "timings"];

const SOLVE: &str = "solve ! (";

/// Whether the module is one of the template's own tools, which no day needs.
pub fn is_tool(module: &[String]) -> bool {
    let [outer, inner, ..] = module else { return false };
    outer == "template" && TOOLS.contains(&inner.as_str())
}

/// The day that the file's `solution!` names.
pub fn day(file: &File) -> Option<u8> {
    paths::small_numbers(&file.macro_arguments(&MACROS)).first().copied()
}

/// The part that the file's `solution!` names after the day.
pub fn only_part(file: &File) -> Option<u8> {
    paths::small_numbers(&file.macro_arguments(&MACROS)).get(1).copied()
}

/// A call such as `solve!(1, first, input)`.
pub struct SolveCall<'a> {
    pub part: u8,
    pub function: &'a str,
}

pub fn solve_calls(tokens: &Tokens) -> Vec<SolveCall<'_>> {
    let mut calls = Vec::new();
    // solve  !  (  1  ,  first
    // at          +3     +5
    for at in tokens.find(SOLVE) {
        if let Ok(part @ (1 | 2)) = tokens.text(at + 3).parse() {
            calls.push(SolveCall { part, function: tokens.text(at + 5) });
        }
    }
    calls
}

/// The opening bracket of the `solve!` whose function is the token `name`, if there is such a call.
pub fn solve_call_around(tokens: &Tokens, name: usize) -> Option<usize> {
    let start = name.checked_sub(5)?;
    tokens.is(start, SOLVE).then_some(start + 2)
}

/// The file that is read by the call that starts `at`, which is one such as
/// `read_file("inputs", DAY)` or `read_file_part("examples", DAY, 2)`.
pub fn file_read_at(
    file: &File,
    at: usize,
    package: &Path,
    inventory: &Inventory,
) -> Option<PathBuf> {
    let folder = file.tokens.string(at + 2)?;
    if folder.contains(['/', '.']) {
        return None;
    }
    let numbers = numbers_in_call(file, at);
    let day = numbers.first()?;
    let year = paths::year_in(&paths::below(package, &file.path));

    // The template has moved its folders over the years, so any folder of that name will do.
    let is_meant = |path: &Path| {
        if !path.starts_with(package) || !path.iter().any(|name| name == folder.as_str()) {
            return false;
        }
        let name = paths::below(package, path);
        paths::small_numbers(&name) == numbers && paths::year_in(&name) == year
    };
    let candidates = inventory.files.iter().filter(|path| is_meant(path));
    if let Some(shortest) = candidates.min_by_key(|path| path.as_os_str().len()) {
        return Some(shortest.clone());
    }
    // A clone usually has no inputs, but the call still stands for the day's input.
    if folder == "inputs" { Some(package.join(format!("data/inputs/{day:02}.txt"))) } else { None }
}

/// The numbers among the arguments of the call that starts `at`. `DAY` counts as the file's day.
fn numbers_in_call(file: &File, at: usize) -> Vec<u8> {
    let number_at = |at| match file.tokens.text(at) {
        "DAY" => file.day,
        text => text.parse().ok(),
    };
    (at..file.tokens.closing(at + 1)).filter_map(number_at).collect()
}
