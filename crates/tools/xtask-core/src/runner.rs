//! The runner, built with only the puzzles that a command needs, so that no other can break it.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cli_base::{CheckRow, Verdict, exit};
use serde::de::DeserializeOwned;

use crate::cargo::{self, Build, Messages};
use crate::program::{self, Program};
use crate::{Crate, Project, freshness, register};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Profile {
    #[default]
    Dev,
    Release,
    /// Unoptimised, with full debug information.
    Debugging,
    /// Optimised as a release, but quick to build after an edit.
    Timing,
    /// The same, with our profiler linked in.
    Profiling,
}

impl Profile {
    fn name_in_cargo(self) -> &'static str {
        match self {
            Self::Dev => "dev",
            Self::Release => "release",
            Self::Debugging => "debugging",
            Self::Timing | Self::Profiling => "timing",
        }
    }
}

pub struct Runner {
    pub(crate) program: Program,
}

impl Runner {
    /// Builds a runner with these puzzles, and shows the compiler's messages.
    pub fn build(project: &Project, puzzles: &[Crate], profile: Profile) -> Result<Self> {
        let (_, runner) =
            Self::try_build(project, puzzles, profile, Messages::Shown("the runner"))?;
        runner.context("the runner could not be built")
    }

    /// Builds a runner from the sources as they are now. There is none if they do not compile.
    pub fn try_build(
        project: &Project,
        puzzles: &[Crate],
        profile: Profile,
        messages: Messages,
    ) -> Result<(Build, Option<Self>)> {
        register::ensure_registered(project, puzzles)?;
        freshness::renew(project, &[])?;
        let cargo = build_command(puzzles, profile);
        let (build, program) = program::build(cargo, profile.name_in_cargo(), messages)?;
        let Some(program) = program else { return Ok((build, None)) };

        // Only a build can tell which files outside `crates/` it reads.
        let crates = project.root.join("crates");
        let mut further = build.sources()?;
        further.retain(|file| !file.starts_with(&crates));
        if !further.is_empty() {
            freshness::renew(project, &further)?;
        }
        Ok((build, Some(Self { program })))
    }

    /// A run that ends when this process does: its standard input is a pipe that closes then.
    /// Keep the child's `stdin` until the child has ended.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program.path);
        command.env("RUNNER_PARENT_PIPE", "1").stdin(Stdio::piped());
        command
    }
}

fn build_command(puzzles: &[Crate], profile: Profile) -> Command {
    let mut cargo = cargo::command(&["build", "--package=runner", "--no-default-features"]);
    match profile {
        Profile::Profiling => cargo.args(["--bin=profiled", "--features=profiler"]),
        _ => cargo.args(["--bin=solo", "--features=solo"]),
    };
    if !puzzles.is_empty() {
        let ids = Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.id.as_str()));
        cargo.args(["--features", &ids.join(",")]);
    }
    if profile == Profile::Dev {
        // A generic engine is compiled in the runner, so its speed must not depend on what the
        // workspace's own config.toml says of the runner.
        cargo.args(["--config", "profile.dev.package.runner.opt-level=2"]);
    }
    cargo
}

/// Runs a runner's command for a person to read, and ends with its exit status.
pub fn show(command: &mut Command) -> Result<()> {
    let mut child = command.spawn().context("cannot start the runner")?;
    let _parent_pipe = child.stdin.take();
    exit::like(child.wait()?)
}

/// Runs a runner's command that asks for JSON, and gives whether it succeeded, and each line.
pub fn lines<T: DeserializeOwned>(command: &mut Command) -> Result<(bool, Vec<T>)> {
    let mut child = command.stdout(Stdio::piped()).spawn().context("cannot start the runner")?;
    let _parent_pipe = child.stdin.take();
    let output = child.wait_with_output()?;
    // With status 0 or 1 the runner has come to its end. After any other, lines may be missing.
    ensure!(matches!(output.status.code(), Some(0 | 1)), "the runner ended with {}", output.status);

    let mut lines = Vec::new();
    for line in serde_json::Deserializer::from_slice(&output.stdout).into_iter() {
        lines.push(line.context("the runner has failed")?);
    }
    Ok((output.status.success(), lines))
}

/// Runs a `check` or an `--example` silently, and gives its rows. If the runner fails although no
/// row has, rows may be missing, and that is an error.
pub fn rows(command: &mut Command) -> Result<Vec<CheckRow>> {
    let (succeeded, rows) = lines::<CheckRow>(command.arg("--json").stderr(Stdio::null()))?;
    let has_failed_row = rows.iter().any(|row| row.result == Verdict::Failed);
    ensure!(succeeded || has_failed_row, "the runner has failed");
    Ok(rows)
}
