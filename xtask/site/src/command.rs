//! The commands: each chooses a puzzle, builds it if need be, and goes to the site.

use std::path::PathBuf;
use std::process::ExitCode;
use std::{slice, thread};

use anyhow::{Context, Result, ensure};
use clap::ArgMatches;
use store::{Answers, Day, Proposal};
use xtask::cargo::Build;
use xtask::exit::Usage;
use xtask::manifest::Crate;
use xtask::project::Project;
use xtask::runner::{Profile, Runner};
use xtask::{args, new, register, sure, watch};

use crate::doubts::{self, Evidence};
use crate::page::Page;
use crate::site_day::{Site, SiteDay};
use crate::submit::Terms;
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
        "examples" => examples(project, site, matches)?,
        _ => {
            let (name, part) = args::name_and_part(matches);
            submit(project, site, &project.puzzle(name)?, part, matches)?;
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
    // errors are left for `watch` to show. It checks its sources as `submit` does, which then has little
    // to build.
    let puzzles = [puzzle.clone()];
    let build = thread::spawn(move || {
        Runner::build_by(&puzzles, Profile::Dev, |solo| sure::build(solo, Build::silent)).is_ok()
    });
    day_of(site, &puzzle)?.start()?;
    if !build.is_finished() {
        print::note(format!("building {}", puzzle.id));
    }
    let _ = build.join();
    Ok(puzzle)
}

/// Lists the proposals, or keeps or drops one.
fn examples(project: &Project, site: &Site, matches: &ArgMatches) -> Result<()> {
    let (name, workspace) = (args::text(matches, "id"), &site.workspace);
    let saved = matches.get_one::<PathBuf>("page").map(|file| Page::read(file)).transpose()?;
    let (keep, drop) = (matches.get_one("keep"), matches.get_one("drop"));
    let list = if matches.get_flag("json") { listing::json } else { listing::text };
    // A saved page may be of any day, so its proposals are kept only for a puzzle that is named.
    if let (Some(page), None, None) = (&saved, name, keep.or(drop)) {
        return list(&examples::propose(page, None));
    }
    let puzzle = project.puzzle(name)?;
    let (id, has_proposals) = (&puzzle.id, workspace.proposals(&puzzle.id).is_file());
    let proposals = match saved {
        Some(page) => examples::keep(&page, workspace, id)?,
        // A number means what was shown last, so the proposals are not made anew for it.
        None if has_proposals && (keep.or(drop).is_some() || !workspace.page(id).is_file()) => {
            Proposal::read_all(&workspace.proposals(id))?
        }
        None => examples::keep(&day_of(site, &puzzle)?.page_to_read()?, workspace, id)?,
    };
    let options =
        matches.get_many::<(String, String)>("option").into_iter().flatten().cloned().collect();
    match (keep, drop) {
        (Some(&number), _) => promote::keep(workspace, id, number, &options),
        (_, Some(&number)) => promote::drop(workspace, id, number),
        _ => list(&proposals),
    }
}

/// Without a `part`, it is the next that is open.
fn submit(
    project: &Project,
    site: &Site,
    puzzle: &Crate,
    part: Option<usize>,
    matches: &ArgMatches,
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

    register::ensure_registered(project, slice::from_ref(puzzle))?;
    let build = |solo: &mut _| sure::build(solo, |solo| Build::shown(solo, "the puzzle"));
    let runner = Runner::build_by(slice::from_ref(puzzle), Profile::Dev, build)?.1;
    let runner = runner.context("nothing was sent, since the puzzle could not be built")?;
    // Named, the input cannot fall back to the sample.
    let answer = runner.answer(id, &input, part).context("nothing was sent")?;

    let confirm = |text: &str| {
        let doubts = evidence(&day, &runner, part)?.doubts(text);
        doubts::confirm(text, &doubts, matches.get_flag("yes"))
    };
    let (reading, wait) = (args::text(matches, "as"), matches.get_flag("wait"));
    day.submit(part, &answer, Terms { reading, wait, confirm: &confirm })?;
    // The page may be new by now, so its proposals are tried again. The star is won whatever
    // happens to them.
    let rows = runner.examples(id, part);
    if let Err(error) = rows.and_then(|rows| promote::agreed(&site.workspace, id, &rows)) {
        print::note(format!("the page's examples were not stored: {error:#}"));
    }
    Ok(())
}

fn evidence(day: &SiteDay, runner: &Runner, part: usize) -> Result<Evidence> {
    let mut example_answers = Vec::new();
    // A file that cannot be read has a row that says so.
    for answers in day.site.workspace.examples(day.id)?.iter().flat_map(|one| Answers::beside(one))
    {
        let stored = answers.cases().flat_map(|case| case.parts.iter().flatten());
        example_answers
            .extend(stored.map(|one| (answers.path().display().to_string(), one.clone())));
    }
    let part1 = match part {
        1 => None,
        _ => day.accepted(1)?.or_else(|| runner.answer(day.id, &day.input_file(), 1).ok()),
    };
    Ok(Evidence { rows: runner.examples(day.id, part)?, example_answers, part1 })
}
