//! `cargo xtask watch`: the examples and then the real input, on every save.
//!
//! A puzzle and what it depends on are few files, so their times are simply polled. That also works
//! on network drives and in containers, where change events get lost.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use cli_base::output;

use crate::manifest::{Crate, files_under};
use crate::project::Project;
use crate::runner::{Profile, Runner};

/// How often files are looked at, and how often a running child is.
const POLL: Duration = Duration::from_millis(40);
const CHILD_POLL: Duration = Duration::from_millis(2);
/// The seconds that an example gets, so that the real input is always reached.
const EXAMPLE_TIMEOUT: &str = "10";

type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

pub fn forever(project: &Project, puzzle: &Crate, mut args: Vec<OsString>) -> Result<ExitCode> {
    let (id, profile) = (&*puzzle.id, Profile::take_from(&mut args));
    loop {
        // A save may have added a dependency.
        let watched = watched(project, puzzle);
        let before = stamps(&watched);
        let changed = || stamps(&watched) != before;
        output::aside(format!("\n==== {id}: examples ===="));
        match Runner::build_alone(project, puzzle, profile) {
            Ok(runner) => {
                // Examples bring their own options.
                let examples = ["--timeout", EXAMPLE_TIMEOUT, id, "--example"];
                if run_until(runner.command().args(examples), changed)? {
                    output::aside(format!("\n==== {id}: input ===="));
                    run_until(runner.command().arg(id).args(&args), changed)?;
                }
            }
            Err(error) => output::error(&error),
        }
        output::aside("==== waiting for a save; Ctrl-C ends ====");
        while !changed() {
            sleep(POLL);
        }
    }
}

/// The puzzle's files, and those of every crate that it reaches by path.
fn watched(project: &Project, puzzle: &Crate) -> Vec<PathBuf> {
    let (id, workspace) = (&puzzle.id, &project.workspace);
    let mut paths = project.reach(puzzle);
    paths.extend([project.path("Cargo.toml"), workspace.example_folder(id)]);
    paths.extend([workspace.input(id), workspace.proposals(id)]);
    paths
}

fn stamps(watched: &[PathBuf]) -> Stamps {
    let stamp = |file: PathBuf| {
        let stamp = file.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok();
        (file, stamp)
    };
    let mut stamps: Stamps = watched.iter().flat_map(|path| files_under(path)).map(stamp).collect();
    stamps.sort();
    stamps
}

/// Gives whether the command ran to its end. A save ends it early, so that an endless loop can be
/// edited away.
fn run_until(command: &mut Command, changed: impl Fn() -> bool) -> Result<bool> {
    let mut child = command.spawn().context("cannot start the runner")?;
    let mut since_look = Duration::ZERO;
    while child.try_wait()?.is_none() {
        sleep(CHILD_POLL);
        since_look += CHILD_POLL;
        if since_look >= POLL {
            since_look = Duration::ZERO;
            if changed() {
                // This closes its tether, so it can give the terminal back before it ends.
                child.wait()?;
                return Ok(false);
            }
        }
    }
    Ok(true)
}
