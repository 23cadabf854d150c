//! `cargo xtask fetch`: getting a puzzle's input, then its page, and keeping what the page tells.
//!
//! Each file is written whole, and what is drawn from the page is drawn again on every run. So a run
//! can be interrupted anywhere and repeated.
//!
//! | | one puzzle | a year |
//! |---|---|---|
//! | the input is requested | if it is missing | the same |
//! | the page is requested | while a part is open on it | if it is missing or out of date |
//! | trouble with the page | is a note | fails that puzzle, and the others go on |

use anyhow::{Result, bail, ensure};
use cli_base::{output, progress};

use crate::page::UnknownLayout;
use crate::reply::LoggedOut;
use crate::{Site, SiteDay};

/// After this many puzzles in a row have failed, the site is taken to be down and is left alone.
const MOST_FAILURES: usize = 2;

/// `which` is an id, a `YEAR/DAY` or a year.
pub fn run(site: &Site, which: Option<&str>) -> Result<()> {
    let puzzles = site.project.named_or_current(which)?;
    let mut days = Vec::new();
    for puzzle in &puzzles {
        days.push(site.day_of(puzzle)?);
    }
    let is_year = which.is_some_and(|which| which.parse::<u16>().is_ok());
    match &days[..] {
        [day] if !is_year => fetch_one(day),
        days => fetch_many(site, days),
    }
}

fn fetch_one(day: &SiteDay) -> Result<()> {
    day.fetch_input()?;
    // A part that is open on the saved page may have been solved in a browser since.
    let page = match day.saved_page() {
        Some(page) if day.parts().all(|part| page.accepted(part).is_some()) => day.current_page(),
        _ => day.download_page(),
    };
    let page = match page {
        Ok(page) => Some(page),
        Err(error) => day.fall_back_to_saved_page(error)?,
    };
    if let Some(page) = page {
        day.learn_from(&page)?;
    }
    Ok(())
}

fn fetch_many(site: &Site, days: &[SiteDay]) -> Result<()> {
    let count = days.len();
    let mut failures = 0;
    let mut failures_in_a_row = 0;
    for (index, day) in days.iter().enumerate() {
        progress::bar(index as u64, count as u64);
        if let Err(still_locked) = site.clock.ensure_unlocked(day.day) {
            output::note(still_locked);
            continue;
        }
        let Err(error) = fetch_what_is_missing(day) else {
            failures_in_a_row = 0;
            continue;
        };
        failures += 1;
        failures_in_a_row += 1;
        let error = error.context(day.id.to_owned());
        let cannot_log_in = error.is::<LoggedOut>() || site.client().is_err();
        if cannot_log_in || failures_in_a_row == MOST_FAILURES {
            return Err(error);
        }
        output::error(error);
    }
    ensure!(failures == 0, "{failures} of {count} puzzles are incomplete; fetch again to go on");
    Ok(())
}

fn fetch_what_is_missing(day: &SiteDay) -> Result<()> {
    day.fetch_input()?;
    match day.current_page() {
        Ok(page) => day.learn_from(&page),
        // Asking again would not help, and the other inputs are still wanted.
        Err(error) if error.is::<UnknownLayout>() => {
            output::note(format!("{}: the page was not fetched: {error}", day.id));
            Ok(())
        }
        Err(error) => Err(error),
    }
}

impl SiteDay<'_> {
    /// Downloads the input unless there is one, and says which it was.
    pub fn fetch_input(&self) -> Result<()> {
        self.ensure_not_another_account()?;
        let path = self.files.input.display();
        let Ok(existing) = self.files.input.symlink_metadata() else {
            self.download_input()?;
            return output::print(format!("Saved {path}."));
        };
        if existing.len() == 0 {
            bail!("{path} is there but empty; delete it to fetch the input");
        }
        output::print(format!("{path} is there already, and stays as it is."))
    }
}
