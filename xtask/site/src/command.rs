//! The commands: each chooses a puzzle, builds it if need be, and goes to the site.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, slice, thread};

use anyhow::{Context, Result, ensure};
use clap::ArgMatches;
use store::Day;
use xtask::exit::Usage;
use xtask::manifest::Crate;
use xtask::project::Project;
use xtask::runner::{Profile, Runner, solo};
use xtask::{args, new, register, watch};

use crate::page::Page;
use crate::site_day::{Site, SiteDay};
use crate::{examples, fetch, listing, print, promote};

pub fn dispatch(task: &str, matches: &ArgMatches) -> Result<ExitCode> {
    let (project, id) = (&Project::open()?, args::text(matches, "id"));
    let site = &Site::new(store::Workspace::find());
    match task {
        "start" => {
            let puzzle = start(project, site, id)?;
            if !matches.get_flag("no-watch") {
                return watch::forever(project, &puzzle, Vec::new());
            }
        }
        "read" => day_of(site, &project.puzzle(id)?)?.read()?,
        "fetch" => {
            let puzzles = project.choose(id)?;
            let days: Vec<_> =
                puzzles.iter().map(|one| day_of(site, one)).collect::<Result<_>>()?;
            match &days[..] {
                [day] if id.is_none_or(|id| id.parse::<u16>().is_err()) => day.fetch()?,
                _ => fetch::all(&days)?,
            }
        }
        "examples" => {
            let page = matches.get_one("page").map(PathBuf::as_path);
            let list = if matches.get_flag("json") { listing::json } else { listing::text };
            list(&proposals(project, site, id, page)?)?;
        }
        _ => {
            let (name, part) = args::name_and_part(matches);
            submit(project, site, &project.puzzle(name)?, part, args::text(matches, "as"))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn day_of<'a>(site: &'a Site, puzzle: &'a Crate) -> Result<SiteDay<'a>> {
    let (id, folder) = (&puzzle.id, puzzle.folder_name());
    let day = puzzle.day.ok_or_else(|| {
        let advice = "add `advent = \"YEAR/DAY\"` under [package.metadata]";
        Usage(format!("{id} has no day of Advent of Code; {advice} in crates/{folder}/Cargo.toml"))
    })?;
    Ok(SiteDay { site, id, day })
}

/// From a day to its crate, text and input. `name` is a `YEAR/DAY`, or the id of a puzzle.
fn start(project: &Project, site: &Site, name: Option<&str>) -> Result<Crate> {
    let id = name.filter(|name| !name.contains('/'));
    let named = match (id, name) {
        (Some(_), _) => Some(day_of(site, &project.puzzle(id)?)?.day),
        (_, day) => day.map(str::parse::<Day>).transpose().map_err(|why| Usage(why.to_string()))?,
    };
    // A day that is too far off is refused before anything is added.
    let day = site.clock.day_to_start(named)?.to_string();
    let name = id.unwrap_or(&day);
    let is_new = store::named(&project.puzzles()?, name).is_empty();
    if is_new {
        new::puzzle(project, name)?;
    }
    let puzzle = project.puzzle(Some(name))?;
    register::ensure_registered(project, slice::from_ref(&puzzle))?;
    project.set_current(&puzzle.id)?;
    let (verb, folder) = (if is_new { "Added" } else { "Starting" }, puzzle.folder_name());
    print::aside(format!("{verb} {}; its code is in crates/{folder}/src/lib.rs.", puzzle.id));

    // The build runs beside the countdown and the requests, so that it never holds up the text. Its
    // errors are left for `watch` to show.
    let mut cargo = solo(slice::from_ref(&puzzle), Profile::Dev);
    let build = thread::spawn(move || cargo.output());
    day_of(site, &puzzle)?.start()?;
    if !build.is_finished() {
        print::note(format!("building {}", puzzle.id));
    }
    let _ = build.join();
    Ok(puzzle)
}

/// Those of the puzzle's page, or of one that was saved from a browser.
fn proposals(
    project: &Project,
    site: &Site,
    name: Option<&str>,
    saved: Option<&Path>,
) -> Result<Vec<store::Proposal>> {
    let Some(file) = saved else {
        let puzzle = project.puzzle(name)?;
        return examples::keep(
            &day_of(site, &puzzle)?.page_to_read()?,
            &site.workspace,
            &puzzle.id,
        );
    };
    let read = || Page::parse(&String::from_utf8_lossy(&fs::read(file)?));
    let page = read().with_context(|| file.display().to_string())?;
    // The page may be of any day, so its proposals are kept only for a puzzle that is named.
    match name {
        Some(_) => examples::keep(&page, &site.workspace, &project.puzzle(name)?.id),
        None => Ok(examples::propose(&page, None)),
    }
}

/// Without a `part`, it is the next that is open.
fn submit(
    project: &Project,
    site: &Site,
    puzzle: &Crate,
    part: Option<usize>,
    reading: Option<&str>,
) -> Result<()> {
    let (id, day) = (&puzzle.id, day_of(site, puzzle)?);
    let input = day.input_file();
    ensure!(
        input.is_file(),
        "there is no {}; get it with `cargo xtask fetch {id}`",
        input.display()
    );
    let said = |part: &usize| print::note(format!("taking part {part}, which is open"));
    let part = part.map_or_else(|| day.open_part().inspect(said), Ok)?;

    // Named, the input cannot fall back to the sample.
    let runner = Runner::build(project, slice::from_ref(puzzle), Profile::Dev)?;
    day.submit(part, &runner.answer(id, input, part).context("nothing was sent")?, reading)?;

    // The star is won whatever happens to the examples.
    if let Err(error) = promote::agreed(&site.workspace, &runner, id, part) {
        print::note(format!("the page's examples were not stored: {error:#}"));
    }
    Ok(())
}
