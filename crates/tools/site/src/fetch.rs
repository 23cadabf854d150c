//! Getting a puzzle's input and page, and keeping what the page tells.
//!
//! Each file is written whole and requested only while it is missing, and what is drawn from the page
//! is drawn again on every run. So a run can be interrupted anywhere and repeated.

use anyhow::{Context, Result, bail, ensure};
use cli_base::{output, progress};
use store::{Answers, Stars};
use toml_edit::Item;
use xtask_core::manifest::table_at;

use crate::account::{OtherAccount, Unrecorded};
use crate::page::{Page, UnknownLayout};
use crate::reply::{self, LoggedOut};
use crate::{Layout, SiteDay, answer, examples};

/// After this many puzzles in a row have failed, the site is taken to be down and is left alone.
const MOST_FAILURES: usize = 2;

/// Fetches what is missing for each of `puzzles`.
pub fn all(puzzles: &[SiteDay]) -> Result<()> {
    let (mut failed, mut in_a_row, count) = (0, 0, puzzles.len());
    for (index, puzzle) in puzzles.iter().enumerate() {
        progress::bar(index as u64, count as u64);
        if let Err(locked) = puzzle.site.clock.ensure_unlocked(puzzle.day) {
            output::note(locked);
        } else if let Err(error) = puzzle.fetch_missing().context(puzzle.id.to_owned()) {
            (failed, in_a_row) = (failed + 1, in_a_row + 1);
            let is_hopeless = error.is::<LoggedOut>() || puzzle.site.client().is_err();
            ensure!(!is_hopeless && in_a_row < MOST_FAILURES, error);
            output::error(error);
        } else {
            in_a_row = 0;
        }
    }
    ensure!(failed == 0, "{failed} of {count} puzzles are incomplete; fetch again to go on");
    Ok(())
}

impl SiteDay<'_> {
    /// The input comes first, and trouble with the page does not fail the command. The page is
    /// requested again while a part is open on it, since that may have been solved in a browser.
    pub fn fetch(&self) -> Result<()> {
        self.fetch_input()?;
        let is_solved = |page: &Page| self.parts().all(|part| page.accepted(part).is_some());
        let page = self.saved_page().filter(is_solved).map_or_else(|| self.download_page(), Ok);
        self.or_saved(page)?.map_or(Ok(()), |page| self.learn_from(&page))
    }

    fn fetch_missing(&self) -> Result<()> {
        self.fetch_input()?;
        match self.page() {
            // Asking again would not help, and the other inputs are still wanted.
            Err(error) if error.is::<UnknownLayout>() => {
                output::note(format!("{}: the page was not fetched: {error}", self.id));
                Ok(())
            }
            page => self.learn_from(&page?),
        }
    }

    /// Waits for the day, and shows the text before the input is fetched: it can be read meanwhile.
    pub fn start(&self) -> Result<()> {
        // A missing token is better told now than when the countdown ends.
        if !self.files.input.exists() {
            self.site.client()?;
        }
        self.site.clock.count_down(self.day);
        let page = match self.page() {
            Err(error) if error.is::<LoggedOut>() && !self.files.input.exists() => bail!(error),
            page => self.or_saved(page)?,
        };
        if let Some(page) = &page {
            output::print(format!("{}\n", Layout::of_stdout().parts(&page.parts)))?;
        }
        self.fetch_input()?;
        page.map_or(Ok(()), |page| self.learn_from(&page))
    }

    pub fn read(&self) -> Result<()> {
        let page = self.page_to_read()?;
        // The page may be new, and have a second part.
        examples::keep(&page, &self.files)?;
        output::print(Layout::of_stdout().parts(&page.parts))
    }

    /// The page for reading, which is requested only if the copy lacks a part.
    pub fn page_to_read(&self) -> Result<Page> {
        match self.page() {
            Err(error) if self.saved_page().is_none() => Err(error),
            page => self.or_saved(page)?.context("the saved page is gone"),
        }
    }

    /// The saved page, or a new one if that lacks a second part that has opened since.
    pub fn page(&self) -> Result<Page> {
        let second_is_open = !self.day.is_last() && self.accepted(1)?.is_some();
        let saved = self.saved_page().filter(|page| page.parts.len() == 2 || !second_is_open);
        saved.map_or_else(|| self.download_page(), Ok)
    }

    /// Says why there is no new `page`, and gives the saved one in its place.
    fn or_saved(&self, page: Result<Page>) -> Result<Option<Page>> {
        let Err(error) = page else { return Ok(page.ok()) };
        ensure!(!error.is::<OtherAccount>(), error);
        output::note(format!("the page was not fetched: {error:#}"));
        Ok(self.saved_page())
    }

    /// A page that cannot be read is not saved: it may be that of some server on the way.
    pub fn download_page(&self) -> Result<Page> {
        let client = self.site.client()?;
        let html = reply::page(&client.request(self.day, "", &[])?, &client.token)?;
        let page = Page::parse(&html)?;
        let unrecorded = page.accepted(1).map_or(Unrecorded::Trust, |_| self.site.unrecorded);
        self.ensure_same_account(unrecorded)?;
        store::replace(&self.files.page, html.as_bytes())?;
        Ok(page)
    }

    fn fetch_input(&self) -> Result<()> {
        self.ensure_same_account(Unrecorded::Trust)?;
        let path = self.files.input.display();
        match self.files.input.symlink_metadata().map(|about| about.len()) {
            Ok(0) => bail!("{path} is there but empty; delete it to fetch the input"),
            Ok(_) => output::print(format!("{path} is there already, and stays as it is.")),
            Err(_) => self.download_input().and_then(|()| output::print(format!("Saved {path}."))),
        }
    }

    /// Keeps the title, the examples and the accepted answers. The input must be there.
    pub fn learn_from(&self, page: &Page) -> Result<()> {
        if let Some(Err(error)) = page.title().map(|title| self.set_title(&title)) {
            output::note(format!("the title was not written: {error:#}"));
        }
        let mut accepted = self.parts().filter_map(|part| Some((part, page.accepted(part)?)));
        accepted.try_for_each(|(part, answer)| self.store_accepted(part, answer))?;
        examples::keep(page, &self.files).map(drop)
    }

    /// Makes `title` the crate's description, in place of the one that `new` wrote and no other.
    fn set_title(&self, title: &str) -> Result<()> {
        store::edit_toml(&self.folder.join("Cargo.toml"), |manifest| {
            let item = table_at(manifest, "package").and_then(|it| it.get_mut("description"));
            let is_ours = |old: &&mut Item| old.as_str() == Some(&self.day.title());
            item.filter(is_ours).into_iter().for_each(|old| store::set_text(old, title));
        })
    }

    /// The answers matter more than their count, so trouble with that is only a note.
    pub fn record_stars(&self, change: impl FnOnce(&mut Stars) -> Result<()>) {
        let changed = Stars::open(&self.site.project.workspace).and_then(|mut it| change(&mut it));
        let _ = changed.context("the stars were not recorded").map_err(output::note);
    }

    /// A different stored answer stays, since only the user knows where it came from.
    fn store_accepted(&self, part: usize, accepted: &str) -> Result<()> {
        let stored = Answers::add_if_missing(&self.files.input, part, accepted)?;
        self.record_stars(|stars| stars.count(self.id).map(drop));
        let path = store::answers_of(&self.files.input).display().to_string();
        let news = format!("site has accepted {accepted} for part {part}");
        let advice = "which stays; delete it there and fetch again to take the site's";
        match stored.map(|stored| answer::as_text(&stored)) {
            None => output::print(format!("The {news}, which is now stored in {path}."))?,
            Some(Some(own)) if own != accepted => {
                output::to_stderr(format!("warning: the {news}, but {path} has {own}, {advice}"));
            }
            // The stored answer is the same, or is a picture that only its author can read.
            Some(_) => {}
        }
        Ok(())
    }
}
