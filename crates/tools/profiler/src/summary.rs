//! From samples to a list of the costliest functions, and a flame graph.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::Path;

use anyhow::{Result, ensure};
use cli::Profile;
use inferno::flamegraph::{self, Options};

use crate::names;
use crate::samples::Call;

/// Sums up the samples of the puzzle `id`. The code under `crates` is the solver's, apart from the
/// runner's own.
pub fn of(samples: &[Vec<Call>], id: &str, crates: &Path, runs: u64) -> Result<Profile> {
    let stacks = Vec::from_iter(samples.iter().filter_map(|calls| Stack::of(calls, crates)));
    ensure!(
        !stacks.is_empty(),
        "no sample fell into the solver, so it waits or does next to nothing"
    );
    Ok(Profile {
        rows: rows(&stacks),
        samples: stacks.len(),
        runs,
        flame_graph: flame_graph(&stacks, id)?,
    })
}

/// The solver's share of one sample.
struct Stack {
    /// The short names of the solver's functions, outermost first.
    functions: Vec<String>,
    /// The innermost of those functions. Time in the standard library or in a downloaded crate
    /// counts as this function's own.
    innermost: String,
    /// The line that the innermost function was at, as `FILE:LINE`.
    line: String,
    /// The library function that it was calling, if any.
    library_call: Option<String>,
}

impl Stack {
    /// Gives `None` if none of the calls is the solver's.
    fn of(calls: &[Call], crates: &Path) -> Option<Self> {
        let is_solvers =
            |call: &Call| Path::new(&call.file).starts_with(crates) && !is_runners(call);
        let short_name = |call: &Call| names::short(&call.function);
        let innermost = calls.iter().rposition(is_solvers)?;
        // The layers of an iterator would fill the flame graph, so only the first call out is kept.
        let library_call = calls.get(innermost + 1).filter(|call| !is_runners(call));
        Some(Self {
            functions: calls.iter().filter(|call| is_solvers(call)).map(short_name).collect(),
            innermost: short_name(&calls[innermost]),
            line: file_and_line(&calls[innermost]),
            library_call: library_call.map(short_name),
        })
    }
}

/// Whether a call is in the runner's own code, or in the glue that `puzzle::solver!` writes.
fn is_runners(call: &Call) -> bool {
    const OUR_CRATES: [&str; 2] = ["cli::", "puzzle::"];
    const OUR_FOLDERS: [&str; 3] = ["crates/runner/", "crates/tools/", "crates/puzzle/"];
    /// The glue is a function of a fixed name in any constant, or a closure in the puzzle's constant.
    const GLUE: [&str; 2] = ["::engine_made_by_solver", "::PUZZLE::"];

    // Our crates have no debug information, but their generic code is compiled with the solver.
    let function = call.function.trim_start_matches('<');
    OUR_CRATES.iter().any(|name| function.starts_with(name))
        || OUR_FOLDERS.iter().any(|folder| call.file.contains(folder))
        || GLUE.iter().any(|name| function.contains(name))
}

/// Where a call stands, with the path from the current folder if the file is under that.
fn file_and_line(call: &Call) -> String {
    let here = env::current_dir().unwrap_or_default();
    let file = Path::new(&call.file);
    let shown = file.strip_prefix(here).unwrap_or(file);
    format!("{}:{}", shown.display(), call.line)
}

/// How many samples fell on one function.
#[derive(Default)]
struct Cost<'a> {
    /// The samples in which the function was anywhere on the stack.
    total: usize,
    /// The samples in which it was the solver's innermost, by the line that it was at.
    own_by_line: BTreeMap<&'a str, usize>,
}

impl Cost<'_> {
    fn own(&self) -> usize {
        self.own_by_line.values().sum()
    }

    /// The line with the most samples. It is empty for a function that only calls others.
    fn costliest_line(&self) -> &str {
        match self.own_by_line.iter().max_by_key(|&(_line, count)| count) {
            Some((line, _count)) => line,
            None => "",
        }
    }
}

/// For each function, the costliest first: its own share, its total share, its name and its line.
fn rows(stacks: &[Stack]) -> Vec<[String; 4]> {
    let mut costs: BTreeMap<&str, Cost> = BTreeMap::new();
    for stack in stacks {
        // A function that calls itself counts once.
        for function in BTreeSet::from_iter(&stack.functions) {
            costs.entry(function).or_default().total += 1;
        }
        let innermost = costs.entry(&stack.innermost).or_default();
        *innermost.own_by_line.entry(&stack.line).or_default() += 1;
    }

    let mut costs = Vec::from_iter(costs);
    costs.sort_by_key(|(_function, cost)| Reverse((cost.own(), cost.total)));
    let share = |count: usize| format!("{:5.1}%", 100.0 * count as f64 / stacks.len() as f64);
    let mut rows = Vec::new();
    for (function, cost) in costs {
        let line = cost.costliest_line();
        rows.push([share(cost.own()), share(cost.total), function.to_owned(), line.to_owned()]);
    }
    rows
}

/// The flame graph of the puzzle `id`, as SVG.
fn flame_graph(stacks: &[Stack], id: &str) -> Result<String> {
    let own_crate = id.replace('-', "_") + "::";
    let lines = Vec::from_iter(stacks.iter().map(|stack| folded(stack, &own_crate)));
    let mut options = Options::default();
    options.title = id.to_owned();
    // A function's colour then comes from its name, and is the same in every graph.
    options.hash = true;
    let mut svg = Vec::new();
    flamegraph::from_lines(&mut options, lines.iter().map(String::as_str), &mut svg)?;
    Ok(String::from_utf8(svg)?)
}

/// One sample in the form that `inferno` reads: `outer;inner;innermost 1`.
fn folded(stack: &Stack, own_crate: &str) -> String {
    let mut functions = Vec::from_iter(stack.functions.iter().chain(&stack.library_call));
    // A function and its closures, or one that calls itself, make one bar.
    functions.dedup();
    // A narrow bar shows only the start of a name, which should not be the puzzle's in each.
    let labels = functions.iter().map(|name| name.strip_prefix(own_crate).unwrap_or(name));
    Vec::from_iter(labels).join(";") + " 1"
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLVER: &str = "/workspace/crates/maze/src/lib.rs";

    fn call(function: &str, file: &str, line: u32) -> Call {
        Call { function: function.to_owned(), file: file.to_owned(), line }
    }

    fn profile_of(samples: &[Vec<Call>]) -> Result<Profile> {
        of(samples, "maze", Path::new("/workspace/crates"), 1)
    }

    #[test]
    fn the_glue_of_a_solver_is_left_out() {
        for glue in [
            "maze::PUZZLE::{{closure}}",
            "maze::PUZZLE::engine_made_by_solver",
            "maze::FAST::engine_made_by_solver",
            "maze::FAST::engine_made_by_solver::{{closure}}",
        ] {
            let sample = vec![call(glue, SOLVER, 3), call("maze::part1", SOLVER, 9)];
            let profile = profile_of(&[sample]).unwrap();
            let functions = Vec::from_iter(profile.rows.iter().map(|[_, _, function, _]| function));
            assert_eq!(functions, ["maze::part1"], "{glue}");
            assert!(profile_of(&[vec![call(glue, SOLVER, 3)]]).is_err(), "{glue}");
        }
    }

    #[test]
    fn time_in_a_library_is_the_callers_own() {
        let part1 = call("maze::part1", SOLVER, 9);
        let walk = |line| call("maze::walk", SOLVER, line);
        let sort = call("core::slice::sort", "/rustc/library/core/src/slice.rs", 1);
        let compare = call("core::cmp::compare", "/rustc/library/core/src/cmp.rs", 1);
        let profile = profile_of(&[
            vec![part1.clone()],
            vec![part1.clone(), walk(20)],
            vec![part1.clone(), walk(20), walk(21)],
            vec![part1, walk(21), sort, compare],
            vec![call("cli::main", "", 0)],
        ])
        .unwrap();
        assert_eq!(profile.samples, 4);
        assert_eq!(
            profile.rows,
            [
                [" 75.0%", " 75.0%", "maze::walk", &format!("{SOLVER}:21")],
                [" 25.0%", "100.0%", "maze::part1", &format!("{SOLVER}:9")],
            ]
        );
        assert!(profile.flame_graph.contains("slice::sort"));
        assert!(!profile.flame_graph.contains("cmp::compare"));
    }
}
