//! The layout of fspoettel/advent-of-code-rust, in which a day has `part_one` and `part_two`.
//!
//! ```text
//! since 2023   src/bin/01.rs            solution!(1); at first it was called main!
//! 2022         src/bin/01.rs            fn main() { … solve!(1, part_one, input); … }
//! 2021         src/solutions/day01.rs   a module of the one program
//! ```

use std::ops::Range;

use syn::punctuated::Punctuated;
use syn::{Expr, Item, Stmt, Token};

use super::data::{small_numbers, year_in};
use super::solution::{Function, Solution, Solver};
use super::tree::{File, Module, bytes, defined_macro, last_name};

/// The macros that give a day its `DAY` and its `main`.
pub const MACROS: [&str; 2] = ["solution", "main"];
const PARTS: [(u8, &str); 2] = [(1, "part_one"), (2, "part_two")];
/// The template's modules that run, time, download and submit.
const TOOLS: [&str; 6] =
    ["aoc_cli", "commands", "readme_benchmarks", "run_multi", "runner", "timings"];

/// The days of a program. `name` is the path of its first file inside the package.
pub fn solutions(name: &str, files: &[File], libraries: &[File]) -> Vec<Solution> {
    // Without the template, a program with a number in its name may be anything.
    if !libraries.iter().flat_map(File::top_items).any(passes_input)
        && !files[0].tokens.has("solution !")
    {
        return Vec::new();
    }
    let mut solutions = Vec::from_iter(program(name, &files[0]));
    if solutions.is_empty() {
        solutions.extend(files[1..].iter().filter_map(module));
    }
    for solution in &mut solutions {
        solution.trimming.insert_str(0, &trimming_of_template(libraries));
    }
    solutions
}

/// The modules of the template itself that have no job here.
pub fn tools(files: &[File]) -> Vec<Module> {
    let defines_macro =
        |item: &Item| defined_macro(item).is_some_and(|name| MACROS.contains(&&*name));
    let is_template = |file: &&File| {
        file.module == ["template"]
            || (!file.module.is_empty() && file.top_items().iter().any(defines_macro))
    };
    let homes = files.iter().filter(is_template).map(|file| &file.module);
    homes.flat_map(|home| TOOLS.map(|tool| [&home[..], &[tool.to_owned()]].concat())).collect()
}

/// The item as a call of one of the [`MACROS`].
pub fn macro_call(item: &Item) -> Option<&syn::Macro> {
    match item {
        Item::Macro(item) if MACROS.contains(&&*last_name(&item.mac.path)) => Some(&item.mac),
        _ => None,
    }
}

fn program(name: &str, file: &File) -> Option<Solution> {
    let call = file.top_items().iter().find_map(macro_call);
    // The arguments are the day and, to run only one, the part. Forks put the year in front.
    let arguments = call.map(|call| call.tokens.to_string()).unwrap_or_default();
    let numbers = small_numbers(&arguments);
    let mut solution = Solution {
        year: year_in(&arguments).or(year_in(name)).unwrap_or(0),
        day: numbers.first().copied().or(small_numbers(name).first().copied())?,
        modules: vec![Module::new()],
        fault: file.fault.clone(),
        ..Solution::default()
    };
    if let Some(main) = file.function("main") {
        solution.solvers = calls_in_main(file, main);
        if solution.solvers.is_empty() {
            solution.trimming = trimming(file, file.tokens_of(main));
        }
    }
    if solution.solvers.is_empty() {
        let is_run = |(part, name): &(u8, &str)| {
            numbers.get(1).is_none_or(|only| only == part) && file.tokens.has(name)
        };
        let parts = PARTS.into_iter().filter(is_run);
        solution.solvers = parts.map(|(part, name)| solver(file, part, name)).collect();
    }
    if solution.solvers.is_empty() && solution.fault.is_none() {
        let fault = "found no part_one, part_two or solve!";
        solution.fault = Some(format!("{}: {fault}", file.path.display()));
    }
    Some(solution)
}

fn module(file: &File) -> Option<Solution> {
    let day = file.module.last()?.strip_prefix("day")?.trim_start_matches('_').parse().ok()?;
    let parts = PARTS.into_iter().filter(|(_, name)| file.function(name).is_some());
    let solution = Solution {
        year: year_in(&file.module.join(" ")).unwrap_or(0),
        day,
        modules: vec![file.module.clone()],
        solvers: parts.map(|(part, name)| solver(file, part, name)).collect(),
        fault: file.fault.clone(),
        ..Solution::default()
    };
    (!solution.solvers.is_empty() || solution.fault.is_some()).then_some(solution)
}

fn solver(file: &File, part: u8, name: &str) -> Solver {
    let function = match file.function(name) {
        Some(function) => Function::new(file, &file.module, &function.sig),
        None => Function { module: file.module.clone(), name: name.into(), ..Function::default() },
    };
    Solver { part, function, ..Solver::default() }
}

/// The bytes of each call that reads the real input: `read_file("inputs", …)` or `read_input(…)`.
pub fn input_reads(file: &File) -> Vec<Range<usize>> {
    let tokens = &file.tokens;
    let calls = tokens.find("read_file ( \"inputs\"").chain(tokens.find("read_input ("));
    let takes_a_day = |at: usize| {
        tokens.text(at) == "read_file"
            || tokens.is(at + 2, "DAY )")
            || (tokens.text(at + 2).parse::<u8>().is_ok() && tokens.is(at + 3, ")"))
    };
    let calls = calls.filter(|&at| takes_a_day(at));
    calls.map(|at| tokens.bytes(tokens.start_of_path(at), at + 1)).collect()
}

/// Each `solve!(PART, FUNCTION, ARGUMENT)`.
fn calls_in_main(file: &File, main: &syn::ItemFn) -> Vec<Solver> {
    // The author's code, with the runner's text in place of the file's.
    let reads = input_reads(file);
    let on_text = |code: Range<usize>| match reads.iter().find(|it| code.contains(&it.start)) {
        Some(read) => [&file.text[code.start..read.start], &file.text[read.end..code.end]]
            .join("text.clone()"),
        None => file.text[code].to_owned(),
    };
    let (mut solvers, mut statements) = (Vec::<Solver>::new(), Vec::new());
    for statement in &main.block.stmts {
        let Some((part, name, argument)) = solve_call(file, statement) else {
            statements.push(on_text(bytes(statement)));
            continue;
        };
        let variant = solvers.iter().any(|it| it.part == part).then(|| name.to_owned());
        let custom_call = Some((std::mem::take(&mut statements), on_text(argument)));
        solvers.push(Solver { variant, custom_call, ..solver(file, part, name) });
    }

    let calls = || solvers.iter().flat_map(|solver| &solver.custom_call);
    let statements: String = calls().flat_map(|(statements, _)| statements).cloned().collect();
    let is_as_scaffolded = statements.replace('&', "") == "let input = text.clone();"
        && calls().all(|(_, argument)| argument.trim_start_matches('&') == "input");
    if is_as_scaffolded {
        solvers.iter_mut().for_each(|solver| solver.custom_call = None);
    } else {
        solvers.retain(|solver| solver.variant.is_none());
    }
    solvers
}

fn solve_call<'a>(file: &'a File, statement: &Stmt) -> Option<(u8, &'a str, Range<usize>)> {
    let (Stmt::Macro(syn::StmtMacro { mac, .. })
    | Stmt::Expr(Expr::Macro(syn::ExprMacro { mac, .. }), _)) = statement
    else {
        return None;
    };
    let arguments = mac.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
    let [part, function, argument] = Vec::from_iter(&arguments)[..] else { return None };
    let part = file.text_of(part).parse().ok().filter(|part| matches!(part, 1 | 2))?;
    (last_name(&mac.path) == "solve").then(|| (part, file.text_of(function), bytes(argument)))
}

/// Whether this is an item of the template through which the input comes.
fn passes_input(item: &Item) -> bool {
    match item {
        Item::Fn(function) => ["read_file", "read_input"].iter().any(|it| function.sig.ident == it),
        _ => defined_macro(item).is_some_and(|name| name == "solve" || MACROS.contains(&&*name)),
    }
}

/// The template passes the file on as it is, but some people have theirs trim it.
fn trimming_of_template(library: &[File]) -> String {
    let in_file = |file: &File| {
        let items = file.top_items().iter().filter(|item| passes_input(item));
        items.map(|item| trimming(file, file.tokens_of(item))).collect::<String>()
    };
    library.iter().map(in_file).collect()
}

/// The calls among these tokens that trim a text or its line ends.
fn trimming(file: &File, range: Range<usize>) -> String {
    let tokens = &file.tokens;
    let call = |at: usize| match tokens.text(at + 1) {
        name if name.starts_with("trim") => Some(&file.text[tokens.bytes(at, at + 2)]),
        "replace" if tokens.text(at + 3).contains(r"\r") => {
            Some(&file.text[tokens.bytes(at, at + 2)])
        }
        "strip_suffix" | "pop" => Some(r".trim_end_matches('\n')"),
        _ => None,
    };
    range.filter(|&at| tokens.is(at, ".") && tokens.is(at + 2, "(")).filter_map(call).collect()
}
