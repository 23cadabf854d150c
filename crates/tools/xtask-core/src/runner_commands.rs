//! The commands that only build a runner and start it.

use std::ffi::OsString;
use std::process::Command;
use std::slice;

use anyhow::{Context, Result};
use cli_base::exit;

use crate::{ForRunner, Messages, Profile, Project, Runner, runner};

/// The status that `cargo run` gives for code that does not compile.
const NOT_COMPILED: u8 = 101;

/// `cargo xtask run`: `runner ID ARGS`.
pub fn run(project: &Project, words: ForRunner) -> Result<()> {
    with_one_puzzle(project, None, words)
}

/// `cargo xtask compare`: `runner compare ID ARGS`.
pub fn compare(project: &Project, words: ForRunner) -> Result<()> {
    with_one_puzzle(project, Some("compare"), words)
}

/// `cargo xtask all`: `runner all ARGS`.
pub fn all(project: &Project, words: ForRunner) -> Result<()> {
    with_named_puzzles(project, "all", words)
}

/// `cargo xtask list`: `runner list ARGS`.
pub fn list(project: &Project, words: ForRunner) -> Result<()> {
    with_named_puzzles(project, "list", words)
}

/// `cargo xtask profile`: the runner with our profiler on Linux, and under samply elsewhere.
pub fn profile(project: &Project, words: ForRunner) -> Result<()> {
    let puzzle = project.puzzle(words.name.as_deref())?;
    let runner = Runner::build(project, slice::from_ref(&puzzle), Profile::Profiling)?;
    if cfg!(target_os = "linux") {
        return runner::show(runner.command().arg(puzzle.id).args(words.args));
    }

    // Samply follows child processes, so it samples the worker that repeats the solver.
    let mut samply = Command::new("samply");
    samply.arg("record").arg(&runner.program.path).arg(puzzle.id).args(words.args);
    let advice = "install it with `cargo install --locked samply`";
    let missing = || format!("on this system the profiler is samply; {advice}");
    exit::like(samply.status().with_context(missing)?)
}

/// Builds one puzzle, and runs `runner [SUBCOMMAND] ID ARGS` in our place. The runner so gets our
/// standard input, and Ctrl-C.
fn with_one_puzzle(project: &Project, subcommand: Option<&str>, words: ForRunner) -> Result<()> {
    let puzzle = project.puzzle(words.name.as_deref())?;
    let puzzles = slice::from_ref(&puzzle);
    let (_, runner) =
        Runner::try_build(project, puzzles, words.profile, Messages::Shown(&puzzle.id))?;
    // The compiler has said why there is no runner.
    let Some(runner) = runner else { return exit::with(NOT_COMPILED) };

    let mut args = Vec::from_iter(subcommand.map(OsString::from));
    args.push(puzzle.id.into());
    args.extend(words.args);
    runner.program.hand_over(args)
}

/// Builds the puzzles that are named, or all, and runs `runner SUBCOMMAND ARGS`.
fn with_named_puzzles(project: &Project, subcommand: &str, words: ForRunner) -> Result<()> {
    let puzzles = project.named_or_all(words.name.as_deref())?;
    let runner = Runner::build(project, &puzzles, words.profile)?;
    runner::show(runner.command().arg(subcommand).args(words.args))
}
