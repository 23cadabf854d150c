//! The commands: each chooses a puzzle, builds it if need be, and goes to the site.

use std::process::ExitCode;
use std::{slice, thread};

use anyhow::{Context, Result, ensure};
use store::{Day, Proposals, Record};
use xtask_core::args::{Examples, ForRunner, SiteTask, Submit};
use xtask_core::cargo::Messages;
use xtask_core::exit::Usage;
use xtask_core::manifest::Crate;
use xtask_core::project::Project;
use xtask_core::runner::{Profile, Runner};
use xtask_core::{new, register, watch};

use crate::account::Unrecorded;
use crate::answer::{self, Answer};
use crate::doubts::{self, Evidence};
use crate::page::Page;
use crate::site_day::{Site, SiteDay};
use crate::submit::Terms;
use crate::{examples, fetch, listing, print, promote};

pub fn dispatch(task: SiteTask) -> Result<ExitCode> {
    let project = &Project::open()?;
    // An answer should go out at once, and its verdict tells whether the input is the account's.
    let is_submit = matches!(task, SiteTask::Submit(_));
    let site = &Site::new(project, if is_submit { Unrecorded::Trust } else { Unrecorded::Compare });
    match task {
        SiteTask::Start { name, no_watch } => {
            let name = Some(start(project, site, name.as_deref())?.id);
            if !no_watch {
                return watch::run(project, ForRunner { name, ..ForRunner::default() });
            }
        }
        SiteTask::Read { id } => day_of(site, &project.puzzle(id.as_deref())?)?.read()?,
        SiteTask::Fetch { which } => {
            let puzzles = project.named_or_current(which.as_deref())?;
            let days: Vec<_> =
                puzzles.iter().map(|one| day_of(site, one)).collect::<Result<_>>()?;
            match &days[..] {
                [day] if which.is_none_or(|which| which.parse::<u16>().is_err()) => day.fetch()?,
                _ => fetch::all(&days)?,
            }
        }
        SiteTask::Examples(args) => examples(project, site, args)?,
        SiteTask::Submit(args) => submit(project, site, &args)?,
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
    let is_new = cli_base::which::named(&project.puzzles()?, name).is_empty();
    if is_new {
        new::puzzle(project, name)?;
    }
    let puzzle = project.puzzle(Some(name))?;
    register::ensure_registered(project, slice::from_ref(&puzzle))?;
    project.set_current(&puzzle.id)?;
    let (verb, folder) = (if is_new { "Added" } else { "Starting" }, puzzle.folder_name());
    print::to_stderr(format!("{verb} {}; its code is in crates/{folder}/src/lib.rs.", puzzle.id));

    // The build runs beside the countdown and the requests, so that it never holds up the text. Its
    // errors are left for `watch` to show.
    let (workspace, puzzles) = (project.workspace.clone(), [puzzle.clone()]);
    let build = thread::spawn(move || {
        Runner::try_build(&Project::at(workspace)?, &puzzles, Profile::Dev, Messages::Silent)
            .map(drop)
    });
    day_of(site, &puzzle)?.start()?;
    if !build.is_finished() {
        print::note(format!("building {}", puzzle.id));
    }
    let _ = build.join();
    Ok(puzzle)
}

/// Lists the proposals, or keeps or drops one.
fn examples(project: &Project, site: &Site, args: Examples) -> Result<()> {
    let saved = args.page.as_deref().map(Page::read).transpose()?;
    let (workspace, number) = (&site.workspace, args.keep.or(args.drop));
    let list = if args.json { listing::json } else { listing::text };
    // A saved page may be of any day, so its proposals are kept only for a puzzle that is named.
    if let (Some(page), None, None) = (&saved, &args.id, number) {
        return list(&examples::propose(page, None));
    }
    let puzzle = project.puzzle(args.id.as_deref())?;
    let (id, has_proposals) = (&puzzle.id, workspace.proposals(&puzzle.id).is_file());
    let proposals = match saved {
        Some(page) => examples::keep(&page, workspace, id)?,
        // A number means what was shown last, so the proposals are not made anew for it.
        None if has_proposals && (number.is_some() || !workspace.page(id).is_file()) => {
            Proposals::read(&workspace.proposals(id))?.all
        }
        None => examples::keep(&day_of(site, &puzzle)?.page_to_read()?, workspace, id)?,
    };
    match (args.keep, args.drop) {
        (Some(number), _) => {
            promote::keep(workspace, id, number, &args.option.into_iter().collect())
        }
        (None, Some(number)) => promote::drop(workspace, id, number),
        (None, None) => list(&proposals),
    }
}

fn submit(project: &Project, site: &Site, args: &Submit) -> Result<()> {
    let (name, part) = args.name_and_part();
    let puzzle = project.puzzle(name)?;
    let (id, day) = (&puzzle.id, day_of(site, &puzzle)?);
    let input = day.input_file();
    ensure!(
        input.is_file() || args.text.is_some(),
        "there is no {}; get it with `cargo xtask fetch {id}`",
        input.display()
    );
    day.ensure_same_account(Unrecorded::Trust)?;
    let said = |part: &usize| print::note(format!("taking part {part}, which is open"));
    let part = part.map_or_else(|| day.open_part().inspect(said), Ok)?;

    let runner = Runner::build(project, slice::from_ref(&puzzle), Profile::Dev).ok();
    let answer = match (&args.text, &runner) {
        // The solver may be the one that the user gave up on, so it gets a deadline.
        (Some(text), _) => {
            let solve = |runner| answer::solve(&day, runner, part, &[doubts::DEADLINE]).ok();
            Answer::by_hand(text, runner.as_ref().and_then(solve))?
        }
        (None, runner) => {
            let runner = runner.as_ref().context("the puzzle could not be built");
            let solved = runner.and_then(|runner| answer::solve(&day, runner, part, &[]));
            Answer::of_solver(solved.context("nothing was sent")?)?
        }
    };
    let confirm = || {
        let evidence = Evidence::gather(&day, runner.as_ref(), part)?;
        doubts::confirm(&answer.text, &evidence.doubts(&answer.text, args.text.is_some()), args.yes)
    };
    day.submit(part, &answer, Terms { wait: args.wait, confirm: &confirm })?;

    // The page may be new by now, so its proposals are tried again. The star is won whatever
    // happens to them.
    let rows = runner.map_or(Ok(Vec::new()), |runner| doubts::run_examples(&runner, id, part));
    if let Err(error) = rows.and_then(|rows| promote::agreed(&site.workspace, id, &rows)) {
        print::note(format!("the page's examples were not stored: {error:#}"));
    }
    Ok(())
}
