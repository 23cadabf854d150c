//! From samples to a list of the costliest functions, and a flame graph.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::Path;

use anyhow::{Result, ensure};
use inferno::flamegraph::{self, Options};
use jzon::JsonValue;

use super::samples::Call;

/// The samples in which a function was on the stack, and those in which it was the last of the
/// solver's, by line. What it calls in the standard library or in another's crate is its own.
#[derive(Default)]
struct Cost {
    total: usize,
    own: BTreeMap<String, usize>,
}

pub fn of(samples: &[Vec<Call>], id: &str, runs: u64) -> Result<JsonValue> {
    let (mut costs, mut stacks) = (BTreeMap::<String, Cost>::new(), Vec::new());
    for calls in samples {
        let Some(last) = calls.iter().rposition(is_solvers) else { continue };
        let mut names: Vec<String> =
            calls.iter().filter(|call| is_solvers(call)).map(name).collect();
        for name in BTreeSet::from_iter(&names) {
            costs.entry(name.clone()).or_default().total += 1;
        }
        *costs.entry(name(&calls[last])).or_default().own.entry(line(&calls[last])).or_default() +=
            1;
        // The layers of an iterator would bury the picture, so only the first call outwards is drawn.
        names.extend(calls.get(last + 1).filter(|call| !is_runners(call)).map(name));
        names.dedup();
        stacks.push(names.join(";") + " 1");
    }
    let samples = stacks.len();
    ensure!(
        samples > 0,
        "no sample fell into the solver's code, so it waits or does next to nothing"
    );

    let mut costs = Vec::from_iter(costs);
    costs.sort_by_key(|(_, cost)| Reverse((cost.own.values().sum::<usize>(), cost.total)));
    let function = |(name, cost): (String, Cost)| {
        let line = cost.own.iter().max_by_key(|(_, count)| **count).map_or("", |(line, _)| line);
        jzon::object! { name: name, own: cost.own.values().sum::<usize>(), total: cost.total, line: line }
    };
    let (mut svg, mut options) = (Vec::new(), Options::default());
    (options.title, options.hash) = (id.to_owned(), true);
    flamegraph::from_lines(&mut options, stacks.iter().map(String::as_str), &mut svg)?;
    let functions = Vec::from_iter(costs.into_iter().map(function));
    Ok(
        jzon::object! { functions: functions, samples: samples, runs: runs, svg: String::from_utf8(svg)? },
    )
}

/// The runner's own code, and what `puzzle!` makes.
fn is_runners(call: &Call) -> bool {
    let ours = ["crates/runner/", "crates/puzzle/"];
    ours.iter().any(|ours| call.file.contains(ours)) || call.function.contains("::PUZZLE::")
}

/// Any other Rust that is not the standard library's, and that cargo has not downloaded.
fn is_solvers(call: &Call) -> bool {
    let others = ["/rustc/", "/rust/deps/", "/rustlib/", "/registry/src/", "/git/checkouts/"];
    call.file.ends_with(".rs")
        && !is_runners(call)
        && !others.iter().any(|other| call.file.contains(other))
}

/// A closure counts as the function that it is in. A semicolon would part a name in the flame graph.
fn name(call: &Call) -> String {
    let pieces = call.function.split("::").filter(|piece| !piece.contains("{closure"));
    pieces.collect::<Vec<_>>().join("::").replace(';', ",")
}

fn line(call: &Call) -> String {
    let (file, here) = (Path::new(&call.file), env::current_dir().unwrap_or_default());
    format!("{}:{}", file.strip_prefix(here).unwrap_or(file).display(), call.line)
}
