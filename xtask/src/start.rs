//! `cargo xtask start`: from a day to its crate, text and input, with `watch` running.

use std::process::{ExitCode, Stdio};
use std::slice;

use anyhow::{Context, Result};
use cli_base::output;
use store::Day;

use crate::cargo::exit_code;
use crate::manifest::Crate;
use crate::project::Project;
use crate::runner::{Profile, solo};
use crate::site::{Client, id_and_day};
use crate::{Usage, new, register, watch};

/// `name` is a `YEAR/DAY`, or the id of a puzzle that is there.
pub fn run(project: &Project, name: Option<&str>, then_watch: bool) -> Result<ExitCode> {
    let id = name.filter(|name| !name.contains('/'));
    let named_day = match (id, name) {
        (Some(_), _) => Some(id_and_day(&project.puzzle(id)?)?[1].clone()),
        (_, Some(day)) => {
            Some(day.parse::<Day>().map_err(|why| Usage(why.to_string()))?.to_string())
        }
        _ => None,
    };
    // The client has the calendar, and refuses a day that is too far off before anything is added.
    let client = Client::build()?;
    let Some(day) = client.ask("day", named_day.as_slice())? else { return Ok(ExitCode::FAILURE) };
    let puzzle = find_or_add(project, id.unwrap_or(&day))?;

    let status = build_while_fetching(&client, &puzzle)?;
    if status != ExitCode::SUCCESS || !then_watch {
        return Ok(status);
    }
    watch::forever(project, &puzzle, Vec::new())
}

fn find_or_add(project: &Project, name: &str) -> Result<Crate> {
    let is_new = store::named(&project.puzzles()?, name).is_empty();
    if is_new {
        new::puzzle(project, name)?;
    }
    let puzzle = project.puzzle(Some(name))?;
    register::ensure_registered(project, slice::from_ref(&puzzle))?;
    project.set_current(&puzzle.id)?;
    let (verb, folder) = (if is_new { "Added" } else { "Starting" }, puzzle.folder_name());
    output::aside(format!("{verb} {}; its code is in crates/{folder}/src/lib.rs.", puzzle.id));
    Ok(puzzle)
}

/// The build runs beside the countdown and the requests, so that it never holds up the text. Its
/// errors are left for `watch` to show.
fn build_while_fetching(client: &Client, puzzle: &Crate) -> Result<ExitCode> {
    // The client's standard input is a pipe that closes when we end, which ends a countdown too.
    let mut start = client.command("start");
    start.args(id_and_day(puzzle)?).env("SITE_TETHERED", "1").stdin(Stdio::piped());
    let mut start = start.spawn().context("cannot start the site client")?;
    let _tether = start.stdin.take();

    let mut build = solo("build", slice::from_ref(puzzle), Profile::Dev);
    build.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut build = build.spawn().context("cannot start cargo")?;

    let status = start.wait()?;
    if !status.success() {
        build.kill()?;
    } else if build.try_wait()?.is_none() {
        output::note(format!("building {}", puzzle.id));
    }
    build.wait()?;
    Ok(exit_code(status.code()))
}
