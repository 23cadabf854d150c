//! `cargo xtask start`: from a day to its crate, its text and its input.

use std::slice;
use std::thread::{self, JoinHandle};

use anyhow::Result;
use cli_base::{exit, output};
use store::Day;
use xtask_core::{Crate, Messages, Profile, Project, Runner, new, register};

use crate::reply::LoggedOut;
use crate::{Layout, Site, SiteDay};

/// Starts the puzzle with this id or `YEAR/DAY`, or else today's, and gives its id.
pub fn run(site: &Site, name: Option<&str>) -> Result<String> {
    let name = choose(site, name)?;
    let puzzle = make_current(site.project, &name)?;

    // The build runs beside the countdown and the requests, so that it never holds up the text.
    let build = build_in_background(site.project.clone(), puzzle.clone());
    show_and_fetch(&site.day_of(&puzzle)?)?;
    if !build.is_finished() {
        output::note(format!("building {}", puzzle.id));
    }
    let _ = build.join();
    Ok(puzzle.id)
}

/// The id or the `YEAR/DAY` to start. A day that is too far off is refused before anything is added.
fn choose(site: &Site, name: Option<&str>) -> Result<String> {
    let Some(name) = name else {
        return Ok(site.clock.day_to_start(None)?.to_string());
    };
    if name.contains('/') {
        let day: Day = name.parse().map_err(exit::usage_error)?;
        return Ok(site.clock.day_to_start(Some(day))?.to_string());
    }
    let puzzle = site.project.puzzle(Some(name))?;
    site.clock.day_to_start(Some(site.day_of(&puzzle)?.day))?;
    Ok(name.to_owned())
}

/// Makes the named puzzle the current one, and adds its crate if there is none.
fn make_current(project: &Project, name: &str) -> Result<Crate> {
    let is_new = project.puzzles()?.named(name).is_empty();
    if is_new {
        new::puzzle(project, name)?;
    }
    let puzzle = project.puzzle(Some(name))?;
    register::ensure_registered(project, slice::from_ref(&puzzle))?;
    project.set_current(&puzzle.id)?;

    let verb = if is_new { "Added" } else { "Starting" };
    let folder = puzzle.folder_name();
    output::to_stderr(format!("{verb} {}; its code is in crates/{folder}/src/lib.rs.", puzzle.id));
    Ok(puzzle)
}

fn build_in_background(project: Project, puzzle: Crate) -> JoinHandle<()> {
    thread::spawn(move || {
        // Any errors are left for `watch` to show.
        let _ = Runner::try_build(&project, &[puzzle], Profile::Dev, Messages::Silent);
    })
}

/// Waits for the day, shows the text, and fetches the input while the user is reading.
fn show_and_fetch(day: &SiteDay) -> Result<()> {
    let needs_input = !day.files.input.exists();
    if needs_input {
        // A missing token is better told now than when the countdown ends.
        day.site.client()?;
    }
    day.site.clock.count_down(day.day);

    let page = match day.current_page() {
        Ok(page) => Some(page),
        // The request for the input would fail in the same way.
        Err(error) if needs_input && error.is::<LoggedOut>() => return Err(error),
        Err(error) => day.fall_back_to_saved_page(error)?,
    };
    let Some(page) = page else { return day.fetch_input() };
    output::print(format!("{}\n", Layout::of_stdout().parts(&page.parts)))?;
    day.fetch_input()?;
    day.learn_from(&page)
}
