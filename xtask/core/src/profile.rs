//! `cargo xtask profile`: the runner with our profiler on Linux, and under samply elsewhere.

use std::ffi::OsString;
use std::process::{Command, ExitCode};
use std::slice;

use anyhow::{Context, Result};

use crate::args::ForRunner;
use crate::exit;
use crate::project::Project;
use crate::runner::{Profile, Runner};

pub fn run(project: &Project, words: ForRunner) -> Result<ExitCode> {
    let puzzle = project.puzzle(words.name.as_deref())?;
    let args = [OsString::from(&puzzle.id)].into_iter().chain(words.args);
    let runner = Runner::build(project, slice::from_ref(&puzzle), Profile::Profiling)?;
    if cfg!(target_os = "linux") {
        return runner.show(args);
    }
    // Samply follows child processes, so it samples the worker that repeats the solver.
    let samply = Command::new("samply").arg("record").arg(&runner.0.path).args(args).status();
    let advice =
        "on this system the profiler is samply; install it with `cargo install --locked samply`";
    Ok(exit::same_as(samply.context(advice)?))
}
