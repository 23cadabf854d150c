//! `cargo xtask submit`: from a solver's answer to the site's verdict.
//!
//! A wrong answer locks its author out for minutes, so most of the work comes before the request.
//!
//! | step | module |
//! |---|---|
//! | run the solver, and make one line of its answer | `solver`, `answer` |
//! | stop if the verdict is known, or if the site has asked for a wait | `send`, `lock_out` |
//! | ask the user if the answer looks wrong | `doubts` |
//! | send the answer, and record the reply | `send` |
//! | show the verdict, and store a right answer | `verdict` |

mod answer;
mod doubts;
mod lock_out;
mod send;
mod solver;
mod verdict;

use anyhow::{Context, Result, bail, ensure};
use cli_base::output;
use xtask_core::args::Submit;

use crate::guesses::promote;
use crate::{Layout, Site, SiteDay};
use answer::Answer;
pub use answer::as_one_line;
use solver::Solver;

/// One answer on its way to the site.
struct Submission<'a> {
    day: &'a SiteDay<'a>,
    solver: &'a Solver<'a>,
    args: &'a Submit,
    part: usize,
    answer: Answer,
}

/// Succeeds only when the answer is right.
pub fn run(site: &Site, args: &Submit) -> Result<()> {
    let (name, part) = args.name_and_part();
    let puzzle = site.project.puzzle(name)?;
    let day = site.day_of(&puzzle)?;
    if args.text.is_none() && !day.files.input.is_file() {
        let input = day.files.input.display();
        bail!("there is no {input}; get it with `cargo xtask fetch {}`", day.id);
    }
    day.ensure_not_another_account()?;
    let part = choose_part(&day, part)?;

    let solver = Solver::build(&day, &puzzle);
    let answer = match &args.text {
        Some(text) => Answer::by_hand(text, solver.try_briefly(part))?,
        None => Answer::of_solver(solver.solve(part).context("nothing was sent")?)?,
    };
    let had_part_2 = day.saved_page().is_some_and(|page| page.has_part_2());
    let submission = Submission { day: &day, solver: &solver, args, part, answer };
    let verdict = submission.get_verdict()?;
    submission.conclude(verdict)?;

    // The star is won whatever happens from here on, so trouble is only a note.
    let opens_part_2 = part == 1 && !had_part_2 && !day.day.is_last_of_year();
    if opens_part_2 && let Err(error) = show_part_2(&day) {
        output::note(format!("part 2 was not fetched: {error:#}"));
    }
    if let Err(error) = keep_agreed_guesses(&day, &solver, part) {
        output::note(format!("the page's examples were not stored: {error:#}"));
    }
    Ok(())
}

/// The part that the user has named, or else the one that is open.
fn choose_part(day: &SiteDay, named: Option<usize>) -> Result<usize> {
    let Some(part) = named else {
        let part = day.open_part()?;
        output::note(format!("taking part {part}, which is open"));
        return Ok(part);
    };
    ensure!(
        day.parts().contains(&part),
        "the last day has no second part to compute; its star is on the site"
    );
    Ok(part)
}

fn show_part_2(day: &SiteDay) -> Result<()> {
    output::to_stderr("Fetching part 2.");
    // The page is new already if the verdict was taken from it.
    let page = match day.saved_page() {
        Some(page) if page.has_part_2() => page,
        _ => day.download_page()?,
    };
    ensure!(page.has_part_2(), "the page does not have it");
    output::print(format!("\n{}\n", Layout::of_stdout().parts(&page.parts[1..])))?;
    day.learn_from(&page)
}

/// Stores each guess that the solver agrees with, now that the solver is known to be right.
fn keep_agreed_guesses(day: &SiteDay, solver: &Solver, part: usize) -> Result<()> {
    if !solver.is_built() {
        return Ok(());
    }
    // The page may be new by now, so its guesses are tried again.
    let rows = solver.run_examples(part)?;
    promote::keep_agreed(&day.files, day.id, &rows)
}
