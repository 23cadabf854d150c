//! The runner, built with only the puzzles that a command needs, so that no other can break it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, Command, ExitCode, Stdio};
use std::{env, fs, slice};

use anyhow::{Context, Result, bail};
use jzon::JsonValue;

use crate::cargo::{Build, cargo, exit_code, hand_over};
use crate::excerpt::Excerpt;
use crate::manifest::Crate;
use crate::project::Project;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Dev,
    Release,
    /// Unoptimised, with full debug information.
    Debugging,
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
        ["dev", "release", "debugging"][self as usize]
    }
}

/// `cargo ACTION` for the `solo` binary with these puzzles.
pub fn solo(action: &str, puzzles: &[Crate], profile: Profile) -> Command {
    let ids: String = puzzles.iter().map(|puzzle| format!(",{}", puzzle.id)).collect();
    let profile = profile.name();
    cargo(&format!(
        "{action} -q -p runner --bin solo --no-default-features -F solo{ids} --profile {profile}"
    ))
}

/// Like [`solo`] for one puzzle, and quicker to start. A debugger is given the real paths.
fn alone(action: &str, project: &Project, puzzle: &Crate, profile: Profile) -> Command {
    match (profile == Profile::Dev).then(|| Excerpt::of(project, puzzle)).flatten() {
        Some(excerpt) => excerpt.cargo(&format!("{action} -q")),
        None => solo(action, slice::from_ref(puzzle), profile),
    }
}

/// `cargo xtask run`: `runner ID ARGS`, with our own standard input.
pub fn run(project: &Project, puzzle: &Crate, mut args: Vec<OsString>) -> Result<ExitCode> {
    let profile = Profile::take_from(&mut args);
    hand_over(alone("run", project, puzzle, profile).args(["--", &puzzle.id]).args(args))
}

#[derive(Clone)]
pub struct Runner(PathBuf);

impl Runner {
    /// The compiler's messages are shown.
    pub fn build(puzzles: &[Crate], profile: Profile) -> Result<Self> {
        Self::build_by(&mut solo("build", puzzles, profile), puzzles)
    }

    /// Like [`Self::build`], for the puzzle that is being edited.
    pub fn build_alone(project: &Project, puzzle: &Crate, profile: Profile) -> Result<Self> {
        Self::build_by(&mut alone("build", project, puzzle, profile), slice::from_ref(puzzle))
    }

    fn build_by(cargo: &mut Command, puzzles: &[Crate]) -> Result<Self> {
        Self::built(&Build::shown(cargo)?, puzzles).context("the runner could not be built")
    }

    /// Sets the program aside under a name of its own, since a command in another terminal may build
    /// `solo` with other puzzles at any time.
    pub fn built(build: &Build, puzzles: &[Crate]) -> Option<Self> {
        let solo = build.programs.first().filter(|_| build.succeeded)?;
        let first = puzzles.first().map_or("", |puzzle| &puzzle.id);
        let name = format!("solo-{first}-{}{}", puzzles.len(), env::consts::EXE_SUFFIX);
        let (staged, own) =
            (solo.with_extension(process::id().to_string()), solo.with_file_name(name));
        let copied = fs::copy(solo, &staged).and_then(|_| fs::rename(&staged, &own));
        let _ = fs::remove_file(staged);
        Some(Self(if copied.is_ok() { own } else { solo.clone() }))
    }

    /// A run that supervises its solvers, and that ends when this process does: its standard input
    /// is a pipe that closes then. Keep the child's `stdin` until it has ended.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0);
        command.env("RUNNER_TETHERED", "1").stdin(Stdio::piped());
        command
    }

    /// Runs it for a person to read, and gives its exit status.
    pub fn show(&self, args: &[OsString]) -> Result<ExitCode> {
        let mut child = self.command().args(args).spawn().context("cannot start the runner")?;
        let _tether = child.stdin.take();
        Ok(exit_code(child.wait()?.code()))
    }

    /// Runs it with `--json`, and gives whether it succeeded, and its reports. Its notes and errors,
    /// and what solvers print, are shown.
    pub fn reports(&self, args: &[OsString]) -> Result<(bool, Vec<JsonValue>)> {
        let child = self.command().args(args).arg("--json").stdout(Stdio::piped()).spawn();
        let mut child = child.context("cannot start the runner")?;
        let _tether = child.stdin.take();
        let output = child.wait_with_output()?;
        Ok((output.status.success(), parse_reports(&output.stdout)?))
    }

    /// The answer of one part on the file `input`. It is an error if there is none, or if a part
    /// that ran before it failed.
    pub fn answer(&self, id: &str, input: PathBuf, part: usize) -> Result<String> {
        let args = [id.into(), "--input".into(), input.into(), format!("--part={part}").into()];
        let (succeeded, reports) = self.reports(&args)?;
        let parts = || reports.iter().flat_map(|report| report["parts"].members());
        let answer =
            parts().find(|found| found["part"] == part).and_then(|found| found["answer"].as_str());
        match (answer.filter(|_| succeeded), parts().find(|found| !found["error"].is_null())) {
            (Some(answer), None) => Ok(answer.to_owned()),
            (Some(_), Some(failed)) => {
                bail!("part {part} may rely on part {}, which failed", failed["part"])
            }
            (None, _) => bail!("part {part} gave no answer"),
        }
    }
}

pub fn parse_reports(lines: &[u8]) -> Result<Vec<JsonValue>> {
    let reports = str::from_utf8(lines)?.lines().map(jzon::parse).collect::<Result<_, _>>();
    reports.context("the runner's report is cut short")
}
