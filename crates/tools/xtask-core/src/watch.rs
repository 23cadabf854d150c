//! `cargo xtask watch`: the examples and then the real input, on every save.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::slice;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cli_base::output;

use crate::snapshot::Snapshot;
use crate::{ForRunner, Messages, Project, Runner, runner};

/// How often the files are looked at.
const POLL: Duration = Duration::from_millis(40);
/// How often a running child is looked at.
const CHILD_POLL: Duration = Duration::from_millis(2);
/// The seconds that an example gets, so that the real input is always reached.
const EXAMPLE_TIMEOUT: &str = "10";

pub fn run(project: &Project, ForRunner { name, profile, args }: ForRunner) -> Result<()> {
    let puzzle = project.puzzle(name.as_deref())?;
    let id = &puzzle.id;
    let always_watched = always_watched(project, id);
    let mut sources = Vec::new();
    loop {
        // Only a build that succeeds tells what it reads. Until then, any crate's file may matter.
        let all_crates = [project.root.join("crates")];
        let mut snapshot = Snapshot::of([&always_watched[..], &sources, &all_crates].concat());
        output::to_stderr(format!("\n==== {id}: examples ===="));
        let (build, runner) =
            Runner::try_build(project, slice::from_ref(&puzzle), profile, Messages::Shown(id))?;
        if let Some(runner) = runner {
            sources = build.sources()?;
            snapshot.watch_instead([&always_watched[..], &sources].concat());
            Round { project, runner, id, args: &args, snapshot: &snapshot }.run()?;
        }

        output::to_stderr("==== waiting for a save; Ctrl-C ends ====");
        // A build script may read any file in its crate's folder, so those folders are watched too.
        // The solver may write files there, so their snapshot is taken only now that it has ended.
        let script_folders = Snapshot::of(build.folders_with_build_scripts());
        while !snapshot.has_changed() && !script_folders.has_changed() {
            sleep(POLL);
        }
    }
}

/// The root manifest, and the puzzle's examples and inputs.
fn always_watched(project: &Project, id: &str) -> Vec<PathBuf> {
    let files = project.workspace.files(id);
    vec![
        project.path("Cargo.toml"),
        files.examples,
        // The examples that were guessed from the page.
        files.guesses,
        // A puzzle has up to three parts, and each later part may have an input of its own.
        store::part_input(&files.input, 2),
        store::part_input(&files.input, 3),
        files.input,
    ]
}

/// What is run after one build.
struct Round<'a> {
    project: &'a Project,
    runner: Runner,
    id: &'a str,
    /// The user's arguments for the run on the input.
    args: &'a [OsString],
    snapshot: &'a Snapshot,
}

#[derive(PartialEq)]
enum Ending {
    Finished,
    CutShortBySave,
}

impl Round<'_> {
    fn run(&self) -> Result<()> {
        // Examples bring their own options.
        let mut examples = self.runner.command();
        examples.args(["--timeout", EXAMPLE_TIMEOUT, self.id, "--example"]);
        if self.run_until_save(&mut examples)? == Ending::CutShortBySave {
            return Ok(());
        }

        output::to_stderr(format!("\n==== {}: input ====", self.id));
        let input = self.project.workspace.files(self.id).input;
        // A broken link counts as an input, so that the runner reports it.
        let has_input_file = input.symlink_metadata().is_ok();
        if has_input_file || self.names_a_file() || self.has_sample()? {
            self.run_until_save(self.runner.command().arg(self.id).args(self.args))?;
        } else {
            output::note(format!("{} has no input yet; put it in {}", self.id, input.display()));
        }
        Ok(())
    }

    /// Whether one of the user's arguments is a file, alone or as in `--input=FILE`.
    fn names_a_file(&self) -> bool {
        self.args.iter().any(|word| {
            Path::new(word).exists() || word.as_encoded_bytes().starts_with(b"--input=")
        })
    }

    /// Whether a puzzle that has no input file has a built-in sample. Only the runner knows that.
    fn has_sample(&self) -> Result<bool> {
        #[derive(serde::Deserialize)]
        struct Row {
            has_input: bool,
        }
        // No answer is needed, so the solver gets next to no time.
        let mut all = self.runner.command();
        all.args(["all", self.id, "--json", "--timeout=0.001"]).stderr(Stdio::null());
        let (_succeeded, rows) = runner::lines::<Row>(&mut all)?;
        Ok(rows.iter().any(|row| row.has_input))
    }

    /// Runs a command of the runner. A save ends it early, so that an endless loop can be edited away.
    fn run_until_save(&self, command: &mut Command) -> Result<Ending> {
        let mut child = command.spawn().context("cannot start the runner")?;
        let mut last_look = Instant::now();
        while child.try_wait()?.is_none() {
            sleep(CHILD_POLL);
            if last_look.elapsed() < POLL {
                continue;
            }
            if self.snapshot.has_changed() {
                // The runner ends when its standard input closes, and restores the terminal first.
                drop(child.stdin.take());
                child.wait()?;
                return Ok(Ending::CutShortBySave);
            }
            last_look = Instant::now();
        }
        Ok(Ending::Finished)
    }
}
