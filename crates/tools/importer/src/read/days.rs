//! Finds the days in a library or a program, and the functions that solve them.
//!
//! A day is a file or a module whose path names the day, with functions that have the usual names.
//! fspoettel's template is of this kind, but its macros can name other functions, another day or
//! only one part. cargo-aoc has attributes in place of paths and names.

use std::collections::{BTreeMap, BTreeSet};

use super::tree::called_macro;
use super::{File, Function, Module, Package, Solution, Solver, below, cargo_aoc, paths};

/// The template's macros that give a day its `DAY` and its `main`, as in `solution!(1)`.
pub const TEMPLATE_MACROS: [&str; 2] = ["solution", "main"];
/// The usual names of a parser, the likeliest first.
const PARSERS: [&str; 5] = ["parse", "parse_input", "input_generator", "generator", "prepare"];

const FILE_NAMES: [&str; 4] = ["filename", "file_name", "filepath", "file_path"];

/// A year, or 0 if the code names none, and a day.
type Key = (u16, u8);

pub fn solutions(package: &Package, files: &[File]) -> Vec<Solution> {
    let stated_year = paths::year_in(&macro_arguments(&files[0], &cargo_aoc::MACROS));
    let mut days: BTreeMap<Key, (Vec<Module>, Vec<cargo_aoc::Mark>)> = BTreeMap::new();
    for file in files {
        let (marks, arguments) = (cargo_aoc::marks(file), macro_arguments(file, &TEMPLATE_MACROS));
        let year = paths::year_in(&format!("{} {arguments}", below(&package.folder, &file.path)));
        let year = year.or(stated_year).unwrap_or(0);
        let mut solved = BTreeSet::from_iter(marks.iter().map(|mark| mark.day));
        // A root with marks is shared, since it may declare other days.
        let is_for_one = solved.len() < 2 && (solved.is_empty() || !file.module.is_empty());
        let named_day = paths::small_numbers(&arguments).first().copied().or(file.day);
        let is_blank = file.text.trim().is_empty() && file.fault.is_none() && file.path.exists();
        solved.extend(named_day.filter(|_| marks.is_empty() && !is_blank));
        // Every file below a day's module is that day's, whatever its own path says.
        let is_inner = days.values().flat_map(|day| &day.0).any(|it| file.module.starts_with(it));
        for day in solved.into_iter().filter(|_| is_for_one && !is_inner) {
            days.entry((year, day)).or_default().0.push(file.module.clone());
        }
        marks.into_iter().for_each(|mark| days.entry((year, mark.day)).or_default().1.push(mark));
    }

    let solution = |((year, day), (modules, marks)): (Key, (_, Vec<_>))| {
        let mut solution = Solution { year, day, modules, ..Solution::default() };
        let own: Vec<&File> = files.iter().filter(|file| solution.owns(&file.module)).collect();
        if marks.is_empty() {
            find_solvers(&mut solution, &own);
        } else {
            solution.solvers = cargo_aoc::solvers(&marks);
            solution.cargo_aoc_form = Some(cargo_aoc::form(package));
        }
        let has_all = |file: &&&File| solution.functions().all(|it| it.module == file.module);
        solution.home = own.iter().find(has_all).map_or(Module::new(), |it| it.module.clone());
        solution
    };
    days.into_iter().map(solution).collect()
}

/// The arguments of the file's call of one of these macros, or nothing.
fn macro_arguments(file: &File, names: &[&str]) -> String {
    let call = file.top_items.iter().find_map(|item| called_macro(item, names));
    call.map(|call| call.tokens.to_string()).unwrap_or_default()
}

/// The part that the function is named for: `part1`, `part_two`, `solve_a`, `part1::process` and so on.
fn part_of(Function { name, module, .. }: &Function) -> Option<u8> {
    let is_verb = ["solve", "process", "run"].contains(&&**name);
    let name = module.last().filter(|_| is_verb).unwrap_or(name).to_lowercase().replace('_', "");
    let after_verb = name.strip_prefix("solve");
    let nouns = ["part", "puzzle", "problem", "solution", "star", "task", "p"];
    let after_noun = nouns.iter().find_map(|noun| after_verb.unwrap_or(&name).strip_prefix(noun));
    match after_noun.or(after_verb)? {
        "1" | "01" | "one" | "a" => Some(1),
        "2" | "02" | "two" | "b" => Some(2),
        _ => None,
    }
}

fn find_solvers(solution: &mut Solution, own: &[&File]) {
    let all = own.iter().flat_map(|&file| file.functions().map(move |found| (file, found)));
    let functions = Vec::from_iter(all.map(|(file, (path, it))| Function::new(file, &path, it)));
    let named = |name: &str| functions.iter().find(|function| function.name == name);

    let parser = PARSERS.into_iter().filter_map(named).find(|parser| parser.takes_text());

    // The template of 2022 names each part in a call such as `solve!(1, first, input)`.
    let (tokens, mut parts) = (&own[0].tokens, Vec::new());
    for at in tokens.find("solve ! (") {
        let part = tokens.text(at + 3).parse::<u8>().ok().filter(|part| matches!(part, 1 | 2));
        parts.extend(part.zip(named(tokens.text(at + 5))));
    }
    // `solution!(1, 2)` runs only part 2.
    let only = paths::small_numbers(&macro_arguments(own[0], &TEMPLATE_MACROS)).get(1).copied();
    let is_named_already = !parts.is_empty();
    for part in [1, 2].into_iter().filter(|&it| !is_named_already && only.unwrap_or(it) == it) {
        let all = functions.iter().filter(|function| part_of(function) == Some(part));
        // Of `part1` and `solve1`, the one that the other or the parser calls is only a helper.
        let callers = |inner| all.clone().chain(parser).filter(|it| it.calls(inner)).count();
        let fewest = all.clone().map(callers).min();
        let outer = Vec::from_iter(all.clone().filter(|it| Some(callers(it)) == fewest));
        parts.extend(outer.first().map(|&function| (part, function)));
        let places = Vec::from_iter(outer.iter().map(|function| &function.place));
        solution.remarks.extend(match places[..] {
            [one, other, ..] => Some(format!("part {part} is at {one}, not {other}")),
            [] if solution.day != 25 => Some(format!("found no function for part {part}")),
            _ => None,
        });
    }

    // A part that takes the text may call the parser itself, or through a helper.
    let is_main = |function: &Function| parts.iter().any(|(_, part)| function.calls(part));
    let is_helper = |parser| functions.iter().any(|user| user.calls(parser) && !is_main(user));
    for &(part, function) in &parts {
        let parser = parser.filter(|&it| !(function.takes_text() && is_helper(it))).cloned();
        if parser.is_none() && function.takes() == "&[u8]" {
            solution.remarks.push(format!("`{}` gets the bytes of the text", function.name));
        }
        let is_second = solution.solvers.iter().any(|solver| solver.part == part);
        let (variant, function) = (is_second.then(|| function.name.clone()), function.clone());
        solution.solvers.push(Solver { part, variant, function, parser, replay: None });
    }
}

/// What is plainly wrong with a solver's signatures. The compiler judges the rest.
pub fn fault_of(Solver { function, parser, replay, .. }: &Solver) -> Option<String> {
    let reader = parser.as_ref().unwrap_or(function);
    let is_opened = |name: &str| name == "path" && reader.body.contains("read_to_string");
    let is_file = |name: &str| FILE_NAMES.contains(&name) || is_opened(name);
    let gives_nothing = function.output == "()" || function.output.contains("<()");
    let (function, problem) = match &reader.parameters[..] {
        _ if gives_nothing => (function, "gives no answer"),
        _ if replay.is_some() => return None,
        [] => (reader, "takes no input"),
        [(name, _)] if is_file(name) => (reader, "takes the name of a file"),
        _ if function.parameters.len() > 1 => (function, "takes more than the input"),
        _ => return None,
    };
    Some(format!("{}: `{}` {problem}", function.place, function.name))
}
