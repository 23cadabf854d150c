//! The copy of a puzzle's page in `inputs/ID.html`, and when a new one is requested.

use anyhow::Result;
use cli_base::output;

use crate::account::OtherAccount;
use crate::{Page, SiteDay, reply};

impl SiteDay<'_> {
    /// A copy that is damaged counts as none, and is fetched again.
    pub fn saved_page(&self) -> Option<Page> {
        Page::read(&self.files.page).ok()
    }

    /// The saved page, or a new one if the saved one is missing or out of date.
    pub fn current_page(&self) -> Result<Page> {
        if let Some(page) = self.saved_page()
            && !self.is_out_of_date(&page)?
        {
            return Ok(page);
        }
        self.download_page()
    }

    /// Whether `page` lacks a part that has opened since, or may show another account's answers.
    fn is_out_of_date(&self, page: &Page) -> Result<bool> {
        let is_part_2_open = !self.day.is_last_of_year() && self.accepted(1)?.is_some();
        if is_part_2_open && !page.has_part_2() {
            return Ok(true);
        }
        self.may_be_another_accounts(page)
    }

    /// The current page, or the saved one if a new one cannot be had.
    pub fn page_to_read(&self) -> Result<Page> {
        let error = match self.current_page() {
            Ok(page) => return Ok(page),
            Err(error) => error,
        };
        let Some(saved) = self.saved_page() else { return Err(error) };
        note_unless_fatal(error)?;
        Ok(saved)
    }

    /// Says why no new page has come, and gives the saved one in its place.
    pub fn fall_back_to_saved_page(&self, error: anyhow::Error) -> Result<Option<Page>> {
        note_unless_fatal(error)?;
        Ok(self.saved_page())
    }

    /// Requests the page and saves it, unless it is of another account than the puzzle's files.
    pub fn download_page(&self) -> Result<Page> {
        let client = self.site.client()?;
        let response = client.request(self.day, "", &[])?;
        let html = reply::page(&response, &client.token)?;
        // A page that cannot be read is not saved, since some server on the way may have sent it.
        let page = Page::parse(&html)?;
        self.ensure_not_another_account()?;
        self.compare_pasted_input_for(&page)?;
        store::replace(&self.files.page, html.as_bytes())?;
        self.record_page(&page, &client.token)?;
        Ok(page)
    }
}

/// A command can go on without a new page, but not with another account's token.
fn note_unless_fatal(error: anyhow::Error) -> Result<()> {
    if error.is::<OtherAccount>() {
        return Err(error);
    }
    output::note(format!("the page was not fetched: {error:#}"));
    Ok(())
}
