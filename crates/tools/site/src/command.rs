//! The commands: each chooses a puzzle, builds it if need be, and goes to the site.

use std::{slice, thread};

use anyhow::{Context, Result, ensure};
use cli_base::{exit, output};
use store::{Day, Guesses, Record};
use xtask_core::args::{Examples, ForRunner, SiteCommand, Submit};
use xtask_core::{Messages, Profile, Project, Runner, new, register, watch};

use crate::answer::{self, Answer};
use crate::doubts;
use crate::{Page, Site, Unrecorded, examples, fetch, listing, promote, settings};

pub fn dispatch(project: &Project, command: SiteCommand) -> Result<()> {
    // An answer should go out at once, so `submit` skips the download that compares the accounts. Its
    // verdict tells whether the input is the account's.
    let is_submit = matches!(command, SiteCommand::Submit(_));
    let unrecorded = if is_submit { Unrecorded::Trust } else { Unrecorded::Compare };
    let site = &Site { project, clock: settings::clock(), unrecorded, client: Default::default() };
    match command {
        SiteCommand::Start { name, no_watch: true } => start(site, name.as_deref()).map(drop),
        SiteCommand::Start { name, no_watch: false } => {
            let name = Some(start(site, name.as_deref())?);
            watch::run(project, ForRunner { name, ..ForRunner::default() })
        }
        SiteCommand::Read { id } => site.day_of(&project.puzzle(id.as_deref())?)?.read(),
        SiteCommand::Fetch { which } => {
            let puzzles = project.named_or_current(which.as_deref())?;
            match &puzzles.iter().map(|one| site.day_of(one)).collect::<Result<Vec<_>>>()?[..] {
                [day] if which.is_none_or(|which| which.parse::<u16>().is_err()) => day.fetch(),
                days => fetch::all(days),
            }
        }
        SiteCommand::Examples(args) => examples(site, args),
        SiteCommand::Submit(args) => submit(site, &args),
    }
}

/// From a day to its crate, text and input. `name` is a `YEAR/DAY` or an id. The result is the id.
fn start(site: &Site, name: Option<&str>) -> Result<String> {
    let (project, id) = (site.project, name.filter(|name| !name.contains('/')));
    let named = match id {
        Some(_) => Some(site.day_of(&project.puzzle(id)?)?.day),
        None => name.map(str::parse::<Day>).transpose().map_err(exit::usage)?,
    };
    // A day that is too far off is refused before anything is added.
    let day = site.clock.day_to_start(named)?.to_string();
    let name = id.unwrap_or(&day);
    let is_new = project.puzzles()?.named(name).is_empty();
    if is_new {
        new::puzzle(project, name)?;
    }
    let puzzle = project.puzzle(Some(name))?;
    let (id, folder) = (&puzzle.id, puzzle.folder_name());
    register::ensure_registered(project, slice::from_ref(&puzzle))?;
    project.set_current(id)?;
    let verb = if is_new { "Added" } else { "Starting" };
    output::to_stderr(format!("{verb} {id}; its code is in crates/{folder}/src/lib.rs."));

    // The build runs beside the countdown and the requests, so that it never holds up the text. Its
    // errors are left for `watch` to show.
    let (project, puzzles) = (project.clone(), [puzzle.clone()]);
    let build = move || drop(Runner::try_build(&project, &puzzles, Profile::Dev, Messages::Silent));
    let build = thread::spawn(build);
    site.day_of(&puzzle)?.start()?;
    if !build.is_finished() {
        output::note(format!("building {id}"));
    }
    let _ = build.join();
    Ok(puzzle.id)
}

/// Lists the guesses, or keeps or drops one.
fn examples(site: &Site, Examples { id, page, json, keep, option, drop }: Examples) -> Result<()> {
    let saved = page.as_deref().map(Page::read).transpose()?;
    let list = if json { listing::json } else { listing::text };
    // A saved page may be of any day, so its guesses are kept only for a puzzle that is named.
    if let (Some(page), None, None) = (&saved, &id, keep.or(drop)) {
        return list(&examples::propose(page, None), &|_| false);
    }
    let puzzle = site.project.puzzle(id.as_deref())?;
    let (id, files) = (&puzzle.id, &site.project.workspace.files(&puzzle.id));
    // A number means what was shown last, so the guesses are not made anew for it.
    let are_final = files.guesses.is_file() && (keep.or(drop).is_some() || !files.page.is_file());
    let proposals = match saved {
        Some(page) => examples::keep(&page, files)?,
        None if are_final => Guesses::read(&files.guesses)?.all,
        None => examples::keep(&site.day_of(&puzzle)?.page_to_read()?, files)?,
    };
    match (keep, drop) {
        (Some(number), _) => promote::keep(files, id, number, &option.into_iter().collect()),
        (None, Some(number)) => promote::drop(files, id, number),
        (None, None) => list(&proposals, &|proposal| promote::is_stored(files, proposal)),
    }
}

fn submit(site: &Site, args: &Submit) -> Result<()> {
    let (name, part) = args.name_and_part();
    let puzzle = site.project.puzzle(name)?;
    let (id, day) = (&puzzle.id, site.day_of(&puzzle)?);
    let (input, advice) = (&day.files.input, format!("get it with `cargo xtask fetch {id}`"));
    ensure!(input.is_file() || args.text.is_some(), "there is no {}; {advice}", input.display());
    day.ensure_same_account(Unrecorded::Trust)?;
    let said = |part: &usize| output::note(format!("taking part {part}, which is open"));
    let part = part.map_or_else(|| day.open_part().inspect(said), Ok)?;
    let no_such_part = "the last day has no second part to compute; its star is on the site";
    ensure!(day.parts().contains(&part), no_such_part);

    // An answer that was found by hand needs no runner.
    let runner = Runner::build(site.project, slice::from_ref(&puzzle), Profile::Dev);
    let runner = runner.map_err(output::note).ok();
    let solve = |more| answer::solve(&day, runner.as_ref().context(doubts::UNBUILT)?, part, more);
    let answer = match &args.text {
        // The solver may be the one that the user gave up on, so it gets a deadline.
        Some(text) => Answer::by_hand(text, solve(&[doubts::DEADLINE]).ok())?,
        None => Answer::of_solver(solve(&[]).context("nothing was sent")?)?,
    };
    day.submit(part, &answer, args.wait, &|| {
        let doubts = day.doubts(part, &answer.text, runner.as_ref(), args.text.is_some())?;
        doubts::confirm(&answer.text, &doubts, args.yes)
    })?;

    // The page may be new by now, so its guesses are tried again. The star is won whatever
    // happens to them.
    let rows = runner.map_or(Ok(Vec::new()), |runner| doubts::run_examples(&runner, id, part));
    if let Err(error) = rows.and_then(|rows| promote::agreed(&day.files, id, &rows)) {
        output::note(format!("the page's examples were not stored: {error:#}"));
    }
    Ok(())
}
