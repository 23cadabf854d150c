//! The runner, built with only the puzzles that a command needs, so that no other can break it.

use std::process::{Command, Stdio};
use std::slice;

use anyhow::{Context, Result, ensure};
use cli_base::{CheckRow, Verdict, exit};

use crate::cargo::{Build, Messages, cargo};
use crate::program::{self, Program};
use crate::{Crate, ForRunner, Project, freshness, register};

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

/// `cargo xtask run`: `runner ID ARGS`.
pub fn run(project: &Project, words: ForRunner) -> Result<()> {
    hand_over(project, &[], words)
}

/// `cargo xtask compare`: `runner compare ID ARGS`.
pub fn compare(project: &Project, words: ForRunner) -> Result<()> {
    hand_over(project, &["compare"], words)
}

/// Builds one puzzle, and runs `runner COMMAND ID ARGS` in our place. The runner so gets our
/// standard input, and Ctrl-C.
fn hand_over(project: &Project, command: &[&str], words: ForRunner) -> Result<()> {
    let puzzle = project.puzzle(words.name.as_deref())?;
    let messages = Messages::Shown(&puzzle.id);
    let (_, runner) =
        Runner::try_build(project, slice::from_ref(&puzzle), words.profile, messages)?;
    // The compiler has said why there is no runner, and `cargo run` would give this status.
    let Some(runner) = runner else { return exit::with(101) };
    let mut args = Vec::from_iter(command.iter().map(std::ffi::OsString::from));
    args.push(puzzle.id.into());
    args.extend(words.args);
    runner.0.hand_over(args.into_iter())
}

/// `cargo xtask list`: `runner list ARGS`, built with the puzzles that are named.
pub fn list(project: &Project, ForRunner { name, profile, args }: ForRunner) -> Result<()> {
    let runner = Runner::build(project, &project.named_or_all(name.as_deref())?, profile)?;
    show(runner.command().arg("list").args(args))
}

/// `cargo xtask all`: `runner all ARGS`, built with the puzzles that are named.
pub fn all(project: &Project, ForRunner { name, profile, args }: ForRunner) -> Result<()> {
    let runner = Runner::build(project, &project.named_or_all(name.as_deref())?, profile)?;
    show(runner.command().arg("all").args(args))
}

/// `cargo xtask profile`: the runner with our profiler on Linux, and under samply elsewhere.
pub fn profile(project: &Project, ForRunner { name, args, .. }: ForRunner) -> Result<()> {
    let puzzle = project.puzzle(name.as_deref())?;
    let runner = Runner::build(project, slice::from_ref(&puzzle), Profile::Profiling)?;
    if cfg!(target_os = "linux") {
        return show(runner.command().arg(puzzle.id).args(args));
    }
    // Samply follows child processes, so it samples the worker that repeats the solver.
    let mut samply = Command::new("samply");
    let status = samply.arg("record").arg(&runner.0.path).arg(puzzle.id).args(args).status();
    let advice = "install it with `cargo install --locked samply`";
    exit::like(status.context(format!("on this system the profiler is samply; {advice}"))?)
}

pub struct Runner(Program);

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
        register::ensure_registered(project, puzzles)?;
        freshness::renew(project, &[])?;
        let (profile, program) = match profile {
            Profile::Dev => ("dev", "solo --config profile.dev.package.runner.opt-level=2 -F solo"),
            Profile::Release => ("release", "solo -F solo"),
            Profile::Debugging => ("debugging", "solo -F solo"),
            Profile::Timing => ("timing", "solo -F solo"),
            Profile::Profiling => ("timing", "profiled -F profiler"),
        };
        let ids: String = puzzles.iter().map(|puzzle| format!(",{}", puzzle.id)).collect();
        let command = cargo(&format!("build -p runner --no-default-features --bin {program}{ids}"));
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
}

/// Runs a runner's command for a person to read, and ends with its exit status.
pub fn show(command: &mut Command) -> Result<()> {
    let mut child = command.spawn().context("cannot start the runner")?;
    let _parent_pipe = child.stdin.take();
    exit::like(child.wait()?)
}

/// Runs a runner's command that asks for JSON, and gives whether it succeeded, and each line.
pub fn lines<T: serde::de::DeserializeOwned>(command: &mut Command) -> Result<(bool, Vec<T>)> {
    let mut child = command.stdout(Stdio::piped()).spawn().context("cannot start the runner")?;
    let _parent_pipe = child.stdin.take();
    let std::process::Output { status, stdout, .. } = child.wait_with_output()?;
    // With status 0 or 1 the runner has come to its end. After any other, lines may be missing.
    ensure!(matches!(status.code(), Some(0 | 1)), "the runner ended with {status}");
    let lines = serde_json::Deserializer::from_slice(&stdout).into_iter();
    Ok((status.success(), lines.collect::<Result<_, _>>().context("the runner has failed")?))
}

/// The rows of a `check` or an `--example`, which runs silently. It is an error if some may be missing.
pub fn rows(command: &mut Command) -> Result<Vec<CheckRow>> {
    let (succeeded, rows) = lines::<CheckRow>(command.arg("--json").stderr(Stdio::null()))?;
    let is_explained = rows.iter().any(|row| row.result == Verdict::Failed);
    ensure!(succeeded || is_explained, "the runner has failed");
    Ok(rows)
}
