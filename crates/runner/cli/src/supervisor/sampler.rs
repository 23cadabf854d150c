//! The profiling itself, which a worker does: one job again and again, while a timer notes where it is.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use inferno::flamegraph::{self, Options, TextTruncateDirection};
use jzon::JsonValue;
use pprof::{ProfilerGuardBuilder, Report, Symbol};
use puzzle::Puzzle;
use puzzle::host::Job;

use super::measure::sample;

/// Samples a second, at most. It is prime, so that it keeps step with no loop.
const FREQUENCY: i32 = 997;
/// Some systems give only 250 samples a second, and this is enough to tell a share to a few percent.
const ENOUGH: Duration = Duration::from_secs(2);
/// A solver that has not ended by now is profiled as far as it has come.
const LONGEST: Duration = Duration::from_secs(20);

/// Returns only with an error. Another thread gives `done` the profile, and the runner then ends the process.
pub fn profile(
    puzzle: &Puzzle,
    job: &Job,
    text: &str,
    done: impl FnOnce(Result<JsonValue>) + Send + 'static,
) -> Result<()> {
    static RUNS: AtomicU64 = AtomicU64::new(0);
    // A stack cannot be walked while the code that walks stacks is running, as in a panic.
    let sampler = ProfilerGuardBuilder::default().frequency(FREQUENCY).blocklist(&[
        "libgcc",
        "libunwind",
        "vdso",
    ]);
    let sampler = sampler.build().context("cannot take samples here; try samply or perf")?;
    let (start, id) = (Instant::now(), puzzle.id());
    thread::spawn(move || {
        thread::sleep(ENOUGH);
        while RUNS.load(Ordering::Relaxed) == 0 && start.elapsed() < LONGEST {
            thread::sleep(ENOUGH / 100);
        }
        let (runs, report) = (RUNS.load(Ordering::Relaxed), sampler.report().build());
        drop(sampler);
        done(report.map_err(Into::into).and_then(|report| summary(&report, id, runs)));
    });
    loop {
        sample(puzzle, job, text)?;
        RUNS.fetch_add(1, Ordering::Relaxed);
    }
}

/// The samples in which a function was on the stack, and those in which it was the last of the
/// solver's, by line. What it calls in the standard library or in another's crate is its own.
#[derive(Default)]
struct Cost {
    total: isize,
    own: BTreeMap<String, isize>,
}

fn summary(report: &Report, id: &str, runs: u64) -> Result<JsonValue> {
    let (mut costs, mut stacks, mut samples) = (BTreeMap::<String, Cost>::new(), Vec::new(), 0);
    for (frames, &count) in &report.data {
        // From the outermost call inwards, and from the solver's first function on.
        let all = frames.frames.iter().flatten().rev().filter(|frame| !is_runners(frame));
        let stack: Vec<&Symbol> = all.skip_while(|frame| !is_solvers(frame)).collect();
        let Some(last) = stack.iter().rposition(|frame| is_solvers(frame)) else { continue };
        let solvers = || stack.iter().filter(|frame| is_solvers(frame)).map(|frame| name(frame));
        for name in solvers().collect::<BTreeSet<_>>() {
            costs.entry(name).or_default().total += count;
        }
        *costs.entry(name(stack[last])).or_default().own.entry(line(stack[last])).or_default() +=
            count;
        // The layers of an iterator would bury the picture, so only the first call outwards is drawn.
        let mut names: Vec<String> =
            solvers().chain(stack.get(last + 1).map(|frame| name(frame))).collect();
        names.dedup();
        stacks.push(format!("{} {count}", names.join(";")));
        samples += count;
    }
    ensure!(
        samples > 0,
        "no sample fell into the solver's code, so it waits or does next to nothing"
    );

    let mut costs = Vec::from_iter(costs);
    costs.sort_by_key(|(_, cost)| Reverse((cost.own.values().sum::<isize>(), cost.total)));
    let function = |(name, cost): (String, Cost)| {
        let line = cost.own.iter().max_by_key(|(_, count)| **count).map_or("", |(line, _)| line);
        jzon::object! { name: name, own: cost.own.values().sum::<isize>(), total: cost.total, line: line }
    };
    let (mut svg, mut options) = (Vec::new(), Options::default());
    (options.title, options.hash) = (id.to_owned(), true);
    options.text_truncate_direction = TextTruncateDirection::Left;
    flamegraph::from_lines(&mut options, stacks.iter().map(String::as_str), &mut svg)?;
    let functions = Vec::from_iter(costs.into_iter().map(function));
    Ok(
        jzon::object! { functions: functions, samples: samples, runs: runs, svg: String::from_utf8(svg)? },
    )
}

/// The runner's own code, and what `puzzle!` makes.
fn is_runners(frame: &Symbol) -> bool {
    let file = frame.filename();
    ["crates/runner/", "crates/puzzle/"].iter().any(|ours| file.contains(ours))
        || frame.name().contains("::PUZZLE::")
}

/// Any Rust that is not the standard library's, and that cargo has not downloaded.
fn is_solvers(frame: &Symbol) -> bool {
    let file = frame.filename();
    file.ends_with(".rs")
        && !["/rustc/", "/rust/deps/", "/rustlib/", "/registry/src/", "/git/checkouts/"]
            .iter()
            .any(|other| file.contains(other))
}

/// A closure counts as the function that it is in. A semicolon would part a name in the flame graph.
fn name(frame: &Symbol) -> String {
    frame.name().replace("::{{closure}}", "").replace(';', ",")
}

fn line(frame: &Symbol) -> String {
    let (file, here) =
        (frame.filename.clone().unwrap_or_default(), env::current_dir().unwrap_or_default());
    format!("{}:{}", file.strip_prefix(here).unwrap_or(&file).display(), frame.lineno())
}
