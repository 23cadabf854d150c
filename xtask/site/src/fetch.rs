//! Getting a puzzle's input and page, and keeping what the page tells.
//!
//! Each file is written whole and requested only while it is missing, and what is drawn from the page
//! is drawn again on every run. So a run can be interrupted anywhere and repeated.

use anyhow::{Context, Result, bail, ensure};
use store::{Answers, Options, Stars};

use crate::account::{OtherAccount, Unrecorded};
use crate::page::{Page, UnknownLayout};
use crate::reply::{self, LoggedOut};
use crate::site_day::SiteDay;
use crate::text::Layout;
use crate::{answer, examples, print};

/// After this many puzzles in a row have failed, the site is taken to be down and is left alone.
const MOST_FAILURES: usize = 2;

/// Fetches what is missing for each of `puzzles`.
pub fn all(puzzles: &[SiteDay]) -> Result<()> {
    let bar = print::Bar::new("{bar:30} {pos}/{len} {msg}", puzzles.len());
    let (mut failed, mut in_a_row) = (0, 0);
    for (index, puzzle) in puzzles.iter().enumerate() {
        if let Err(locked) = puzzle.site.clock.ensure_unlocked(puzzle.day) {
            print::note(format!("{locked}"));
            continue;
        }
        bar.show(index, puzzle.id.to_owned());
        match puzzle.fetch_missing().context(puzzle.id.to_owned()) {
            Ok(()) => in_a_row = 0,
            Err(error) => {
                (failed, in_a_row) = (failed + 1, in_a_row + 1);
                let hopeless = error.is::<LoggedOut>() || puzzle.site.client().is_err();
                if hopeless || in_a_row == MOST_FAILURES {
                    return Err(error);
                }
                print::error(&error);
            }
        }
    }
    ensure!(
        failed == 0,
        "{failed} of {} puzzles are incomplete; fetch again to go on",
        puzzles.len()
    );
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
                print::note(format!("{}: the page was not fetched: {error}", self.id));
                Ok(())
            }
            page => self.learn_from(&page?),
        }
    }

    /// Waits for the day, and shows the text before the input is fetched: it can be read meanwhile.
    pub fn start(&self) -> Result<()> {
        // A missing token is better told now than when the countdown ends.
        if !self.input_file().exists() {
            self.site.client()?;
        }
        self.site.clock.count_down(self.day);
        let page = match self.page() {
            Err(error) if error.is::<LoggedOut>() && !self.input_file().exists() => bail!(error),
            page => self.or_saved(page)?,
        };
        if let Some(page) = &page {
            print::result(format!("{}\n", Layout::of_stdout().parts(&page.parts)))?;
        }
        self.fetch_input()?;
        page.map_or(Ok(()), |page| self.learn_from(&page))
    }

    pub fn read(&self) -> Result<()> {
        let page = self.page_to_read()?;
        // The page may be new, and have a second part.
        examples::keep(&page, &self.site.workspace, self.id)?;
        print::result(Layout::of_stdout().parts(&page.parts))
    }

    /// The page for reading, which is requested only if the copy lacks a part.
    pub fn page_to_read(&self) -> Result<Page> {
        match self.page() {
            Err(error) if self.saved_page().is_none() => Err(error),
            page => self.or_saved(page)?.context("the saved page is gone"),
        }
    }

    /// The saved page if that is current, and else a new one.
    pub fn page(&self) -> Result<Page> {
        self.current_page()?.map_or_else(|| self.download_page(), Ok)
    }

    /// Says why there is no new `page`, and gives the saved one in its place.
    fn or_saved(&self, page: Result<Page>) -> Result<Option<Page>> {
        match page {
            Err(error) if !error.is::<OtherAccount>() => {
                print::note(format!("the page was not fetched: {error:#}"));
                Ok(self.saved_page())
            }
            page => page.map(Some),
        }
    }

    /// A page that cannot be read is not saved: it may be that of some server on the way.
    pub fn download_page(&self) -> Result<Page> {
        let client = self.site.client()?;
        let html = reply::page(&client.page(self.day)?, &client.token)?;
        let page = Page::parse(&html)?;
        let has_answers = page.accepted(1).is_some();
        self.ensure_same_account(if has_answers {
            self.site.unrecorded
        } else {
            Unrecorded::Trust
        })?;
        store::replace(&self.page_file(), html.as_bytes())?;
        Ok(page)
    }

    fn fetch_input(&self) -> Result<()> {
        self.ensure_same_account(Unrecorded::Trust)?;
        let path = self.input_file();
        if let Ok(metadata) = path.symlink_metadata() {
            ensure!(
                metadata.len() > 0,
                "{} is there but empty; delete it to fetch the input",
                path.display()
            );
            return print::result(format!(
                "{} is there already, and stays as it is.",
                path.display()
            ));
        }
        self.download_input()?;
        print::result(format!("Saved {}.", path.display()))
    }

    /// Keeps the title, the examples and the accepted answers. The input must be there.
    pub fn learn_from(&self, page: &Page) -> Result<()> {
        if let Some(Err(error)) = page.title().map(|title| self.set_title(&title)) {
            print::note(format!("{error:#}"));
        }
        let mut accepted = self.parts().filter_map(|part| Some((part, page.accepted(part)?)));
        accepted.try_for_each(|(part, answer)| self.store_accepted(part, answer))?;
        examples::keep(page, &self.site.workspace, self.id).map(drop)
    }

    /// The answers matter more than their count, so trouble with that is only a note.
    pub fn record_stars(&self, change: impl FnOnce(&mut Stars) -> Result<()>) {
        if let Err(error) = Stars::open(&self.site.workspace).and_then(|mut it| change(&mut it)) {
            print::note(format!("the stars were not recorded: {error:#}"));
        }
    }

    /// A different stored answer stays, since only the user knows where it came from.
    pub fn store_accepted(&self, part: usize, accepted: &str) -> Result<()> {
        let (stored, path) = Answers::update(&self.input_file(), |answers| {
            let stored = answers.plain(part).map(str::to_owned);
            if stored.is_none() {
                answers.set(&Options::new(), part, accepted);
            }
            (stored, answers.path().display().to_string())
        })?;
        self.record_stars(|stars| stars.count(self.id).map(drop));
        let news = format!("accepted {accepted} for part {part}");
        match stored.map(|stored| answer::as_text(&stored)) {
            None => print::result(format!("The site has {news}, which is now stored in {path}."))?,
            Some(Some(stored)) if stored != accepted => print::to_stderr(format!(
                "warning: the site has {news}, but {path} has {stored}, which stays; \
                 delete it there and fetch again to take the site's"
            )),
            // The stored answer is the same, or is a picture that only its author can read.
            Some(_) => {}
        }
        Ok(())
    }
}
