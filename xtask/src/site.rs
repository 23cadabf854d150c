//! `cargo xtask fetch`, `read`, `examples` and `submit`. The `site` crate does the talking; it is
//! built only here, and its `main.rs` lists its arguments.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{slice, thread};

use anyhow::{Context, Result, ensure};
use cli_base::output;

use crate::cargo::{Build, cargo, exit_code, hand_over};
use crate::manifest::Crate;
use crate::project::Project;
use crate::runner::{Profile, Runner};
use crate::{Usage, promote};

/// A build that takes longer is no mere check, and is announced so that it does not look like a hang.
const QUICK_BUILD: Duration = Duration::from_secs(2);

pub struct Client(PathBuf);

impl Client {
    pub fn build() -> Result<Self> {
        let (_building, ended) = mpsc::channel::<()>();
        thread::spawn(move || {
            if ended.recv_timeout(QUICK_BUILD) == Err(RecvTimeoutError::Timeout) {
                output::note("building the site client");
            }
        });
        let mut build = Build::shown(&mut cargo("build -q -p site"))?;
        let program = build.programs.pop().filter(|_| build.succeeded);
        program.map(Self).context("the site client could not be built")
    }

    pub fn command(&self, action: &str) -> Command {
        let mut command = Command::new(&self.0);
        command.arg(action);
        command
    }

    /// The one line that the client prints. If there is none, the client has said why.
    pub fn ask(&self, action: &str, args: &[String]) -> Result<Option<String>> {
        let output = self.command(action).args(args).stderr(Stdio::inherit()).output();
        let output = output.context("cannot start the site client")?;
        let line = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        Ok(output.status.success().then_some(line))
    }
}

/// How the client is told of a puzzle.
pub fn id_and_day(puzzle: &Crate) -> Result<[String; 2]> {
    let (id, folder) = (&puzzle.id, puzzle.folder_name());
    let day = puzzle.day.ok_or_else(|| {
        let advice = "add `advent = \"YEAR/DAY\"` under [package.metadata]";
        Usage(format!("{id} has no day of Advent of Code; {advice} in crates/{folder}/Cargo.toml"))
    })?;
    Ok([id.clone(), day.to_string()])
}

pub fn fetch(project: &Project, which: Option<&str>) -> Result<ExitCode> {
    let puzzles: Vec<_> = project.choose(which)?.iter().map(id_and_day).collect::<Result<_>>()?;
    let is_year = which.is_some_and(|which| which.parse::<u16>().is_ok());
    let action = if is_year || puzzles.len() > 1 { "fetch-all" } else { "fetch" };
    hand_over(Client::build()?.command(action).args(puzzles.concat()))
}

pub fn read(puzzle: &Crate) -> Result<ExitCode> {
    let puzzle = id_and_day(puzzle)?;
    hand_over(Client::build()?.command("read").args(puzzle))
}

pub fn examples(
    project: &Project,
    name: Option<&str>,
    page: Option<&Path>,
    json: bool,
) -> Result<ExitCode> {
    let format = if json { "json" } else { "text" };
    let Some(page) = page else {
        let puzzle = id_and_day(&project.puzzle(name)?)?;
        return hand_over(Client::build()?.command("examples").arg(format).args(puzzle));
    };
    // The page may be of any day, so it is kept only for a puzzle that is named.
    let id = name.map(|name| project.puzzle(Some(name))).transpose()?.map(|puzzle| puzzle.id);
    hand_over(Client::build()?.command("examples-in").arg(format).arg(page).args(id))
}

/// Without a `part`, it is the next that is open.
pub fn submit(
    project: &Project,
    puzzle: &Crate,
    part: Option<usize>,
    reading: Option<&str>,
) -> Result<ExitCode> {
    let (id, id_and_day) = (&puzzle.id, id_and_day(puzzle)?);
    let input = project.workspace.input(id);
    ensure!(
        input.is_file(),
        "there is no {}; get it with `cargo xtask fetch {id}`",
        input.display()
    );
    let client = Client::build()?;
    let part = match part {
        Some(part) => part,
        None => {
            let Some(part) = client.ask("open-part", &id_and_day)? else {
                return Ok(ExitCode::FAILURE);
            };
            output::note(format!("taking part {part}, which is open"));
            part.parse()?
        }
    };

    // Named, the input cannot fall back to the sample.
    let runner = Runner::build(slice::from_ref(puzzle), Profile::Dev)?;
    let answer = runner.answer(id, input, part).context("nothing was sent")?;
    let mut submit = client.command("submit");
    submit.args(id_and_day).arg(part.to_string()).args(reading).stdin(Stdio::piped());
    let mut submit = submit.spawn().context("cannot start the site client")?;
    // If the client has ended without reading it, its exit status tells.
    let _ = submit.stdin.take().expect("it is piped").write_all(answer.as_bytes());
    let status = submit.wait()?;

    // The star is won whatever happens to the examples.
    if status.success()
        && let Err(error) = promote::agreed(&project.workspace, &runner, id, part)
    {
        output::note(format!("the page's examples were not stored: {error:#}"));
    }
    Ok(exit_code(status.code()))
}
