//! The runner, built with only the puzzles that a command needs, so that no other can break it.

use std::ffi::{OsStr, OsString};
use std::process::{Command, ExitCode, Stdio};
use std::slice;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

use crate::args::ForRunner;
use crate::cargo::{Build, Messages, cargo};
use crate::manifest::Crate;
use crate::program::{self, Program};
use crate::project::Project;
use crate::register::ensure_registered;
use crate::{exit, freshness};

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

/// `cargo xtask run`: `runner ID ARGS`, with our own standard input.
pub fn run(project: &Project, words: ForRunner) -> Result<ExitCode> {
    let puzzle = project.puzzle(words.name.as_deref())?;
    let messages = Messages::Shown(&puzzle.id);
    match Runner::try_build(project, slice::from_ref(&puzzle), words.profile, messages)?.1 {
        Some(runner) => runner.0.hand_over([puzzle.id.into()].into_iter().chain(words.args)),
        // The compiler has said why, and this is the status that `cargo run` would give.
        None => Ok(ExitCode::from(101)),
    }
}

/// `cargo xtask all`: `runner all ARGS`, built with the puzzles that are named.
pub fn all(project: &Project, words: ForRunner) -> Result<ExitCode> {
    let runner =
        Runner::build(project, &project.named_or_all(words.name.as_deref())?, words.profile)?;
    runner.show([OsString::from("all")].into_iter().chain(words.args))
}

pub struct Runner(pub(crate) Program);

impl Runner {
    /// The compiler's messages are shown.
    pub fn build(project: &Project, puzzles: &[Crate], profile: Profile) -> Result<Self> {
        let built = Self::try_build(project, puzzles, profile, Messages::Shown("the runner"))?;
        built.1.context("the runner could not be built")
    }

    /// Every command builds its runner here, from the sources as they are now.
    pub fn try_build(
        project: &Project,
        puzzles: &[Crate],
        profile: Profile,
        messages: Messages,
    ) -> Result<(Build, Option<Self>)> {
        ensure_registered(project, puzzles)?;
        freshness::renew(project, &[])?;
        let (profile, program, feature) = match profile {
            Profile::Dev => ("dev", "solo", "solo"),
            Profile::Release => ("release", "solo", "solo"),
            Profile::Debugging => ("debugging", "solo", "solo"),
            Profile::Timing => ("timing", "solo", "solo"),
            Profile::Profiling => ("timing", "profiled", "profiler"),
        };
        let ids: String = puzzles.iter().map(|puzzle| format!(",{}", puzzle.id)).collect();
        let command = cargo(&format!(
            "build -p runner --bin {program} --no-default-features -F {feature}{ids}"
        ));
        let (build, program) = program::build(command, profile, messages)?;

        // Only a build can tell which files outside `crates/` it reads.
        let mut further = if build.succeeded { build.sources()? } else { Vec::new() };
        further.retain(|file| !file.starts_with(project.root.join("crates")));
        if !further.is_empty() {
            freshness::renew(project, &further)?;
        }
        Ok((build, program.map(Self)))
    }

    /// A run that ends when this process does: its standard input is a pipe that closes then.
    /// Keep the child's `stdin` until it has ended.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0.path);
        command.env("RUNNER_PARENT_PIPE", "1").stdin(Stdio::piped());
        command
    }

    /// Runs it for a person to read, and gives its exit status.
    pub fn show(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<ExitCode> {
        let mut child = self.command().args(args).spawn().context("cannot start the runner")?;
        let _parent_pipe = child.stdin.take();
        Ok(exit::same_as(child.wait()?))
    }

    /// Runs it with `args` that ask for JSON, and gives whether it succeeded, and each line. Its notes
    /// and errors, and what solvers print, go to `stderr`.
    pub fn lines<T: DeserializeOwned>(
        &self,
        args: impl IntoIterator<Item = impl AsRef<OsStr>>,
        stderr: Stdio,
    ) -> Result<(bool, Vec<T>)> {
        let child = self.command().args(args).stdout(Stdio::piped()).stderr(stderr).spawn();
        let mut child = child.context("cannot start the runner")?;
        let _parent_pipe = child.stdin.take();
        let output = child.wait_with_output()?;
        // Status 1 is that of a wrong answer. After any other failure, lines may be missing.
        anyhow::ensure!(
            matches!(output.status.code(), Some(0 | 1)),
            "the runner ended with {}",
            output.status
        );
        let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        Ok((
            output.status.success(),
            lines.collect::<Result<_, _>>().context("the runner has failed")?,
        ))
    }
}
