//! Keeping what a page tells: the puzzle's title, the accepted answers and the examples.

use anyhow::Result;
use cli_base::output;
use store::{Answers, same_answer};
use xtask_core::manifest::table_at;

use crate::submit::as_one_line;
use crate::{Page, SiteDay, guesses};

impl SiteDay<'_> {
    pub fn learn_from(&self, page: &Page) -> Result<()> {
        if let Some(title) = page.title()
            && let Err(error) = self.set_title(&title)
        {
            output::note(format!("the title was not written: {error:#}"));
        }
        self.store_trusted_answers(page)?;
        guesses::save(page, &self.files)?;
        Ok(())
    }

    /// Makes `title` the crate's description, in place of the one that `new` wrote and no other.
    fn set_title(&self, title: &str) -> Result<()> {
        store::edit_toml(&self.folder.join("Cargo.toml"), |manifest| {
            if let Some(package) = table_at(manifest, "package")
                && let Some(description) = package.get_mut("description")
                && description.as_str() == Some(&self.day.title())
            {
                store::set_text(description, title);
            }
        })
    }

    fn store_trusted_answers(&self, page: &Page) -> Result<()> {
        // The input may have been pasted after the page was saved.
        self.compare_pasted_input_for(page)?;
        for part in self.parts() {
            if let Some(answer) = self.trusted_answer(page, part)? {
                self.store_accepted(part, answer)?;
            }
        }
        if self.has_untrusted_answer(page)? {
            output::note(self.why_untrusted());
        }
        Ok(())
    }

    /// Stores an accepted answer. A different stored answer stays, since only the user knows where
    /// that one came from.
    fn store_accepted(&self, part: usize, accepted: &str) -> Result<()> {
        let stored = Answers::add_if_missing(&self.files.input, part, accepted)?;
        self.update_stars();

        let news = format!("site has accepted {accepted} for part {part}");
        let file = store::answers_of(&self.files.input);
        let file = file.display();
        let Some(stored) = stored else {
            return output::print(format!("The {news}, which is now stored in {file}."));
        };
        // A picture of no known letters cannot be compared.
        if let Some(stored) = as_one_line(&stored)
            && !same_answer(&stored, accepted)
        {
            let advice = "which stays; delete it there and fetch again to take the site's";
            output::to_stderr(format!("warning: the {news}, but {file} has {stored}, {advice}"));
        }
        Ok(())
    }
}
