//! The runner, built with only the puzzles that a command needs, so that no other can break it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::slice;

use anyhow::{Context, Result, ensure};
use jzon::JsonValue;
use store::Lock;

use crate::cargo::{Build, cargo, hand_over, own_file};
use crate::exit;
use crate::manifest::Crate;
use crate::project::Project;
use crate::register::ensure_registered;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Dev,
    Release,
    /// Unoptimised, with full debug information.
    Debugging,
    /// Optimised as a release, but quick to build after an edit.
    Timing,
}

impl Profile {
    /// Reads it from the runner's arguments. `--release` is taken out. `--debug` stays, since a
    /// puzzle may have an option of that name; the runner ignores it otherwise.
    pub fn take_from(args: &mut Vec<OsString>) -> Self {
        let release = args.extract_if(.., |arg| arg == "--release").count() > 0;
        match (release, args.iter().any(|arg| arg == "--debug")) {
            (true, _) => Self::Release,
            (_, true) => Self::Debugging,
            _ => Self::Dev,
        }
    }

    fn name(self) -> &'static str {
        ["dev", "release", "debugging", "timing"][self as usize]
    }
}

/// `cargo xtask run`: `runner ID ARGS`, with our own standard input.
pub fn run(project: &Project, puzzle: &Crate, mut args: Vec<OsString>) -> Result<ExitCode> {
    let (puzzles, profile) = (slice::from_ref(puzzle), Profile::take_from(&mut args));
    ensure_registered(project, puzzles)?;
    match Runner::build_by(puzzles, profile, |cargo| Build::shown(cargo, &puzzle.id))?.1 {
        Some(runner) => hand_over(Command::new(runner.0).arg(&puzzle.id).args(args)),
        // The compiler has said why, and this is the status that `cargo run` would give.
        None => Ok(ExitCode::from(101)),
    }
}

#[derive(Clone)]
pub struct Runner(PathBuf);

impl Runner {
    /// The compiler's messages are shown.
    pub fn build(project: &Project, puzzles: &[Crate], profile: Profile) -> Result<Self> {
        ensure_registered(project, puzzles)?;
        let built = Self::build_by(puzzles, profile, |cargo| Build::shown(cargo, "the runner"))?;
        built.1.context("the runner could not be built")
    }

    /// Has `build` run the cargo command that makes `solo` with these puzzles.
    ///
    /// Cargo puts every `solo` in one place, whatever its puzzles, and so does another clone with the
    /// same target folder. So one command builds at a time, and takes a copy before the next begins.
    pub fn build_by(
        puzzles: &[Crate],
        profile: Profile,
        build: impl FnOnce(&mut Command) -> Result<Build>,
    ) -> Result<(Build, Option<Self>)> {
        let (profile, first) = (profile.name(), puzzles.first().map(|puzzle| &puzzle.folder));
        let _turn = Lock::named(&own_file(&format!("{profile}.lock"))?, "is building a puzzle")?;
        let ids: String = puzzles.iter().map(|puzzle| format!(",{}", puzzle.id)).collect();
        let build = build(&mut cargo(&format!(
            "build -q -p runner --bin solo --no-default-features -F solo{ids} --profile {profile}"
        )))?;
        let runner = build.copy_of_program(&(first, puzzles.len()))?.map(Self);
        Ok((build, runner))
    }

    /// A run that supervises its solvers, and that ends when this process does: its standard input
    /// is a pipe that closes then. Keep the child's `stdin` until it has ended.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0);
        command.env("RUNNER_PARENT_PIPE", "1").stdin(Stdio::piped());
        command
    }

    /// Runs it for a person to read, and gives its exit status.
    pub fn show(&self, args: &[OsString]) -> Result<ExitCode> {
        let mut child = self.command().args(args).spawn().context("cannot start the runner")?;
        let _parent_pipe = child.stdin.take();
        Ok(exit::same_as(child.wait()?))
    }

    /// Runs it with `--json`, and gives whether it succeeded, and its reports. Its notes and errors,
    /// and what solvers print, go to `stderr`.
    pub fn reports(&self, args: &[OsString], stderr: Stdio) -> Result<(bool, Vec<JsonValue>)> {
        let child =
            self.command().args(args).arg("--json").stdout(Stdio::piped()).stderr(stderr).spawn();
        let mut child = child.context("cannot start the runner")?;
        let _parent_pipe = child.stdin.take();
        let output = child.wait_with_output()?;
        let reports = str::from_utf8(&output.stdout)?.lines().map(jzon::parse);
        let reports =
            reports.collect::<Result<_, _>>().context("the runner's report is cut short")?;
        Ok((output.status.success(), reports))
    }

    /// The rows of one part's examples and of all its proposals.
    pub fn examples(&self, id: &str, part: usize) -> Result<Vec<JsonValue>> {
        let args = ["--timeout=10", id, "--example", "--ALL-PROPOSALS", &format!("--part={part}")];
        Ok(self.reports(&args.map(OsString::from), Stdio::null())?.1)
    }

    /// The answer of one part on the file `input`. It is an error if there is none that counts.
    pub fn answer(&self, id: &str, input: &Path, part: usize) -> Result<String> {
        let args = [id.into(), "--input".into(), input.into(), format!("--part={part}").into()];
        let (succeeded, reports) = self.reports(&args, Stdio::inherit())?;
        let mut parts = reports.iter().flat_map(|report| report["parts"].members());
        let found = parts.find(|found| found["part"] == part).filter(|_| succeeded);
        let found = found.filter(|found| found["answer"].is_string());
        let found = found.with_context(|| format!("part {part} gave no answer"))?;
        let failed = &found["after_failed"];
        ensure!(failed.is_null(), "part {part} may rely on part {failed}, which failed");
        Ok(found["answer"].to_string())
    }
}
