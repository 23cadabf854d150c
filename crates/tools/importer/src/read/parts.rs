//! Finds a day's parts and its parser by their names. cargo-aoc has attributes for this instead.
//!
//! ```text
//! fn parse(text: &str) -> Grid      the parser
//! fn part_one(grid: &Grid) -> u32   part 1, which gets what the parser makes
//! fn solve2(text: &str) -> u32      part 2, which gets the text if it calls the parser itself
//! ```

use super::{File, Function, Solution, Solver, template};

/// The usual names of a parser, the likeliest first.
const PARSERS: [&str; 5] = ["parse", "parse_input", "input_generator", "generator", "prepare"];
/// A function with one of these names is known by its module's name, as in `part1::process`.
const VERBS: [&str; 3] = ["solve", "process", "run"];
/// The words that stand before the number in the name of a part.
const NOUNS: [&str; 7] = ["part", "puzzle", "problem", "solution", "star", "task", "p"];
/// The names of a parameter that takes a path, and not the text.
const FILE_NAMES: [&str; 4] = ["filename", "file_name", "filepath", "file_path"];

/// A function, and the part that it solves.
struct Part<'a> {
    number: u8,
    function: &'a Function,
}

/// Fills in the day's solvers from its `own` files, of which there is at least one.
pub fn find_solvers(day: &mut Solution, own: &[&File]) {
    let mut functions = Vec::new();
    for file in own {
        functions.extend(file.functions().iter().map(|function| Function::new(file, function)));
    }
    let mut parsers = PARSERS.iter().filter_map(|name| named(&functions, name));
    let parser = parsers.find(|parser| parser.takes_text());

    let mut parts = parts_in_solve_calls(own[0], &functions);
    if parts.is_empty() {
        let only_part = template::only_part(own[0]);
        for number in [1, 2] {
            if only_part.is_none_or(|only| only == number)
                && let Some(function) = choose_function(number, &functions, parser, day)
            {
                parts.push(Part { number, function });
            }
        }
    }

    // A part that takes the text may call the parser itself, or through a helper.
    let is_parser_in_use =
        parser.is_some_and(|parser| is_used_by_parts(parser, &parts, &functions));
    for part in &parts {
        let parses_by_itself = is_parser_in_use && part.function.takes_text();
        add_solver(day, part, if parses_by_itself { None } else { parser });
    }
}

fn named<'a>(functions: &'a [Function], name: &str) -> Option<&'a Function> {
    functions.iter().find(|function| function.name == name)
}

/// The parts that the file names in calls such as `solve!(1, first, input)`.
fn parts_in_solve_calls<'a>(file: &File, functions: &'a [Function]) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    for call in template::solve_calls(&file.tokens) {
        if let Some(function) = named(functions, call.function) {
            parts.push(Part { number: call.part, function });
        }
    }
    parts
}

/// Picks the function that is named for a part. The day gets a remark unless there is exactly one.
fn choose_function<'a>(
    part: u8,
    functions: &'a [Function],
    parser: Option<&Function>,
    day: &mut Solution,
) -> Option<&'a Function> {
    let candidates: Vec<&Function> =
        functions.iter().filter(|function| part_named_by(function) == Some(part)).collect();

    // Of `part1` and `solve1`, the one that the other or the parser calls is only a helper.
    let count_callers = |callee: &Function| {
        let callers = candidates.iter().copied().chain(parser);
        callers.filter(|caller| caller.calls(callee)).count()
    };
    let fewest = candidates.iter().map(|candidate| count_callers(candidate)).min();
    let mut outermost = candidates.clone();
    outermost.retain(|candidate| Some(count_callers(candidate)) == fewest);

    if let [chosen, rival, ..] = outermost[..] {
        day.remarks.push(format!("part {part} is at {}, not {}", chosen.place, rival.place));
    } else if outermost.is_empty() && day.day != 25 {
        day.remarks.push(format!("found no function for part {part}"));
    }
    outermost.first().copied()
}

/// The part that the function is named for, as in `part1`, `solve_b` or `part_two::process`.
fn part_named_by(function: &Function) -> Option<u8> {
    let mut name = &function.name;
    if VERBS.contains(&name.as_str()) {
        name = function.module.last().unwrap_or(name);
    }
    let name = name.to_lowercase().replace('_', "");

    // The number follows `solve`, or a noun, or both.
    let after_verb = name.strip_prefix("solve");
    let rest = after_verb.unwrap_or(&name);
    let after_noun = NOUNS.iter().find_map(|noun| rest.strip_prefix(noun));
    match after_noun.or(after_verb)? {
        "1" | "01" | "one" | "a" => Some(1),
        "2" | "02" | "two" | "b" => Some(2),
        _ => None,
    }
}

/// Whether a part or a helper calls the parser. A function that calls a part, as `main` does, is
/// neither.
fn is_used_by_parts(parser: &Function, parts: &[Part], functions: &[Function]) -> bool {
    let calls_a_part = |caller: &Function| parts.iter().any(|part| caller.calls(part.function));
    functions.iter().any(|caller| caller.calls(parser) && !calls_a_part(caller))
}

/// Adds a solver to the day. A second function for the same part becomes a variant.
fn add_solver(day: &mut Solution, part: &Part, parser: Option<&Function>) {
    let function = part.function;
    if parser.is_none() && function.takes() == "&[u8]" {
        day.remarks.push(format!("`{}` gets the bytes of the text", function.name));
    }
    let is_second = day.solvers.iter().any(|solver| solver.part == part.number);
    day.solvers.push(Solver {
        part: part.number,
        variant: if is_second { Some(function.name.clone()) } else { None },
        function: function.clone(),
        parser: parser.cloned(),
        replay: None,
    });
}

/// What is plainly wrong with a solver's signatures. The compiler judges the rest.
pub fn fault_of(solver: &Solver) -> Option<String> {
    let fault = |culprit: &Function, problem: &str| {
        Some(format!("{}: `{}` {problem}", culprit.place, culprit.name))
    };
    let function = &solver.function;
    if function.output == "()" || function.output.contains("<()") {
        return fault(function, "gives no answer");
    }
    // A replay brings the author's own arguments, whatever they are.
    if solver.replay.is_some() {
        return None;
    }

    let first_called = solver.parser.as_ref().unwrap_or(function);
    if first_called.parameters.is_empty() {
        fault(first_called, "takes no input")
    } else if takes_file_name(first_called) {
        fault(first_called, "takes the name of a file")
    } else if function.parameters.len() > 1 {
        fault(function, "takes more than the input")
    } else {
        None
    }
}

/// Whether the function's only parameter is the path of a file.
fn takes_file_name(function: &Function) -> bool {
    let [parameter] = &function.parameters[..] else { return false };
    // A `path` may as well be a way through a maze.
    let opens_path = parameter.name == "path" && function.body.contains("read_to_string");
    opens_path || FILE_NAMES.contains(&parameter.name.as_str())
}
