//! `cargo xtask watch`: the examples and then the real input, on every save.
//!
//! A build reads few files, so their times are simply polled. That also works on network drives and
//! in containers, where change events get lost.

use std::process::Command;
use std::slice;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cli_base::output;

use crate::files::stamps;
use crate::{ForRunner, Messages, Project, Runner};

/// How often files are looked at, and how often a running child is.
const POLL: Duration = Duration::from_millis(40);
const CHILD_POLL: Duration = Duration::from_millis(2);
/// The seconds that an example gets, so that the real input is always reached.
const EXAMPLE_TIMEOUT: &str = "10";

pub fn run(project: &Project, ForRunner { name, profile, args }: ForRunner) -> Result<()> {
    let puzzle = project.puzzle(name.as_deref())?;
    let (id, files) = (&*puzzle.id, project.workspace.files(&puzzle.id));
    let [second, third] = [2, 3].map(|part| store::part_input(&files.input, part));
    let manifest = project.path("Cargo.toml");
    let inputs = [manifest, files.examples, files.guesses, files.input, second, third];
    let (puzzles, mut sources) = (slice::from_ref(&puzzle), Vec::new());
    loop {
        // Only a build that succeeds tells what it reads. Until then, any crate's file may matter.
        let mut watched = [&inputs[..], &sources, &[project.root.join("crates")]].concat();
        let mut before = stamps(&watched);
        output::to_stderr(format!("\n==== {id}: examples ===="));
        let (build, runner) = Runner::try_build(project, puzzles, profile, Messages::Shown(id))?;
        if let Some(runner) = runner {
            sources = build.sources()?;
            watched = [&inputs[..], &sources].concat();
            // A file keeps its stamp from before the build, so that a save meanwhile is seen.
            let earlier = |(file, now)| before.remove_entry(&file).unwrap_or((file, now));
            before = stamps(&watched).into_iter().map(earlier).collect();

            let changed = || stamps(&watched) != before;
            // Examples bring their own options.
            let examples = ["--timeout", EXAMPLE_TIMEOUT, id, "--example"];
            if run_until(runner.command().args(examples), changed)? {
                output::to_stderr(format!("\n==== {id}: input ===="));
                run_until(runner.command().arg(id).args(&args), changed)?;
            }
        }
        output::to_stderr("==== waiting for a save; Ctrl-C ends ====");
        // What the solver has written beside a build script by now is no save.
        let scripted = build.scripted();
        let scripted_before = stamps(&scripted);
        while stamps(&watched) == before && stamps(&scripted) == scripted_before {
            sleep(POLL);
        }
    }
}

/// Gives whether the command ran to its end. A save ends it early, so that an endless loop can be
/// edited away.
fn run_until(command: &mut Command, changed: impl Fn() -> bool) -> Result<bool> {
    let mut child = command.spawn().context("cannot start the runner")?;
    let mut last_look = Instant::now();
    while child.try_wait()?.is_none() {
        sleep(CHILD_POLL);
        if last_look.elapsed() < POLL {
            continue;
        } else if changed() {
            // This closes its parent pipe, so it can give the terminal back before it ends.
            return Ok(child.wait().map(|_| false)?);
        }
        last_look = Instant::now();
    }
    Ok(true)
}
