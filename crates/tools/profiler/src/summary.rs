//! From samples to a list of the costliest functions, and a flame graph.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::Path;

use anyhow::{Result, ensure};
use cli::Profile;
use inferno::flamegraph::{self, Options};

use super::samples::Call;

/// The samples in which a function was on the stack, and those in which it was the last of the
/// solver's, by line. Time in the standard library or in a downloaded crate is the caller's own.
#[derive(Default)]
struct Cost {
    total: usize,
    own: BTreeMap<String, usize>,
}

/// The code under `crates` is the solver's, apart from the runner's own.
pub fn of(samples: &[Vec<Call>], id: &str, crates: &Path, runs: u64) -> Result<Profile> {
    let is_solvers = |call: &Call| Path::new(&call.file).starts_with(crates) && !is_runners(call);
    let (mut costs, mut stacks) = (BTreeMap::<String, Cost>::new(), Vec::new());
    let own_crate = id.replace('-', "_") + "::";
    for calls in samples {
        let Some(last) = calls.iter().rposition(is_solvers) else { continue };
        let mut names = Vec::from_iter(calls.iter().filter(|call| is_solvers(call)).map(name));
        for name in BTreeSet::from_iter(&names) {
            costs.entry(name.clone()).or_default().total += 1;
        }
        let lines = &mut costs.entry(name(&calls[last])).or_default().own;
        *lines.entry(line(&calls[last])).or_default() += 1;
        // The layers of an iterator would bury the picture, so only the first call outwards is drawn.
        names.extend(calls.get(last + 1).filter(|call| !is_runners(call)).map(name));
        names.dedup();
        // A narrow bar shows only the start of a name, which should not be the puzzle's in each.
        let names = names.iter().map(|name| name.strip_prefix(&own_crate).unwrap_or(name));
        stacks.push(Vec::from_iter(names).join(";") + " 1");
    }
    let samples = stacks.len();
    ensure!(samples > 0, "no sample fell into the solver, so it waits or does next to nothing");

    let mut costs = Vec::from_iter(costs);
    costs.sort_by_key(|(_, cost)| Reverse((cost.own.values().sum::<usize>(), cost.total)));
    let share = |count: usize| format!("{:5.1}%", 100.0 * count as f64 / samples as f64);
    let row = |(name, cost): (String, Cost)| {
        let line = cost.own.iter().max_by_key(|(_, count)| **count).map_or("", |(line, _)| line);
        [share(cost.own.values().sum()), share(cost.total), name, line.to_owned()]
    };
    let (mut svg, mut options) = (Vec::new(), Options::default());
    (options.title, options.hash) = (id.to_owned(), true);
    flamegraph::from_lines(&mut options, stacks.iter().map(String::as_str), &mut svg)?;
    let rows = costs.into_iter().map(row).collect();
    Ok(Profile { rows, samples, runs, flame_graph: String::from_utf8(svg)? })
}

/// The runner's own code, and what `puzzle!` makes.
fn is_runners(call: &Call) -> bool {
    // Our crates have no debug information, but their generic code is compiled with the solver.
    let function = call.function.trim_start_matches('<');
    ["cli::", "puzzle::"].iter().any(|ours| function.starts_with(ours))
        || ["crates/runner/", "crates/tools/", "crates/puzzle/"]
            .iter()
            .any(|ours| call.file.contains(ours))
        || function.contains("::PUZZLE::")
}

/// The function and its type or module, as `Grid::index`. A closure counts as the function that it is in.
fn name(call: &Call) -> String {
    let mut path = outside_brackets(&call.function, "::");
    // Angle brackets at the end hold the function's own type parameters.
    while path.pop_if(|last| last.contains("{closure") || last.starts_with('<')).is_some() {}
    let Some(function) = path.pop() else { return "?".to_owned() };
    // The owner may be `<impl Trait for Type<T>>` or `<Type<T> as Trait>`.
    let owner = path.pop().unwrap_or_default();
    let owner = owner.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).unwrap_or(owner);
    let owner = outside_brackets(outside_brackets(owner, " as ")[0], " ").pop().unwrap_or_default();
    let owner = owner.split('<').next().unwrap_or_default().rsplit("::").next().unwrap_or_default();
    // A semicolon would part a name in the flame graph.
    format!("{owner}::{function}").trim_start_matches(':').replace(';', ",")
}

/// Splits `text` wherever `mark` is not between brackets.
fn outside_brackets<'a>(text: &'a str, mark: &str) -> Vec<&'a str> {
    let count = |text: &str, brackets: [char; 3]| text.matches(brackets).count();
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices(mark) {
        if count(&text[..at], ['<', '[', '(']) <= count(&text[..at], ['>', ']', ')']) {
            pieces.push(&text[start..at]);
            start = at + mark.len();
        }
    }
    pieces.push(&text[start..]);
    pieces
}

fn line(call: &Call) -> String {
    let (file, here) = (Path::new(&call.file), env::current_dir().unwrap_or_default());
    format!("{}:{}", file.strip_prefix(here).unwrap_or(file).display(), call.line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_a_function_and_its_owner() {
        for (function, short) in [
            ("maze::part1::{{closure}}::{{closure}}", "maze::part1"),
            ("util::grid::search::<impl util::grid::Grid<T>>::regions", "Grid::regions"),
            ("<util::Grid<T> as core::ops::Index<util::Point>>::index", "Grid::index"),
            ("maze::<impl core::fmt::Display for maze::Map<A, B>>::fmt", "Map::fmt"),
            ("maze::walk::<[u8; 2]>::{closure#0}", "maze::walk"),
            ("memcpy", "memcpy"),
        ] {
            let call = Call { function: function.to_owned(), file: String::new(), line: 0 };
            assert_eq!(name(&call), short);
        }
    }
}
