//! One puzzle's files, and what they say about its progress on the site.

use std::cell::OnceCell;
use std::path::Path;

use anyhow::{Result, bail};
use store::{Day, Files, SentAnswers};
use xtask_core::{Crate, Project};

use crate::client::Client;
use crate::{Clock, Page, Unrecorded};

/// What the puzzles of one run share.
pub struct Site<'a> {
    pub project: &'a Project,
    pub clock: Clock,
    /// What happens before a page with accepted answers is saved beside an input of unknown origin.
    pub unrecorded: Unrecorded,
    pub client: OnceCell<Client>,
}

/// A day on the site, and the puzzle of this workspace that solves it.
pub struct SiteDay<'a> {
    pub site: &'a Site<'a>,
    pub id: &'a str,
    /// The folder of the puzzle's crate.
    pub folder: &'a Path,
    pub day: Day,
    pub files: Files,
}

impl<'a> Site<'a> {
    /// The token is looked for only when there is something to request.
    pub fn client(&self) -> Result<&Client> {
        if let Some(client) = self.client.get() {
            return Ok(client);
        }
        let client = Client::from_environment(self.project, self.clock)?;
        Ok(self.client.get_or_init(|| client))
    }

    pub fn day_of(&'a self, puzzle: &'a Crate) -> Result<SiteDay<'a>> {
        let Crate { id, folder, .. } = puzzle;
        let place = format!("under [package.metadata] in {}", folder.join("Cargo.toml").display());
        let why = format!("{id} has no day of Advent of Code; add `advent = \"YEAR/DAY\"` {place}");
        let day = puzzle.day.ok_or_else(|| cli_base::exit::usage(why))?;
        Ok(SiteDay { site: self, id, folder, day, files: self.project.workspace.files(id) })
    }
}

impl SiteDay<'_> {
    /// A copy that is damaged counts as none, and is fetched again.
    pub fn saved_page(&self) -> Option<Page> {
        Page::read(&self.files.page).ok()
    }

    /// The answer that the site is known to have accepted, from a verdict or from the saved page.
    pub fn accepted(&self, part: usize) -> Result<Option<String>> {
        let on_page = || Some(self.saved_page()?.accepted(part)?.to_owned());
        Ok(SentAnswers::read(&self.files.sent_answers)?
            .right(part)
            .map(str::to_owned)
            .or_else(on_page))
    }

    /// The parts that have an answer to compute.
    pub fn parts(&self) -> std::ops::RangeInclusive<usize> {
        1..=if self.day.is_last() { 1 } else { 2 }
    }

    /// The part to send next. A stored answer does not close one: `--save` stores wrong ones too.
    pub fn open_part(&self) -> Result<usize> {
        let id = self.id;
        match self.parts().map(|part| self.accepted(part)).collect::<Result<Vec<_>>>()?[..] {
            [_, Some(_)] => bail!("both parts of {id} are solved; name one to compare it again"),
            [Some(_)] => bail!("{id} is solved; the last day's second star is on the site"),
            [Some(_), None] => Ok(2),
            _ => Ok(1),
        }
    }
}
