//! One puzzle's files, and what they say about its progress on the site.

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Result, bail};
use cli_base::{exit, output};
use store::{Day, Files, SentAnswers, Stars};
use xtask_core::{Crate, Project};

use crate::client::Client;
use crate::{Clock, settings};

/// What the puzzles of one run share.
pub struct Site<'a> {
    pub project: &'a Project,
    pub clock: Clock,
    client: OnceCell<Client>,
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
    pub fn new(project: &'a Project) -> Self {
        Self { project, clock: settings::clock(), client: OnceCell::new() }
    }

    /// The client is made at its first use, so a command that requests nothing needs no token.
    pub fn client(&self) -> Result<&Client> {
        if let Some(client) = self.client.get() {
            return Ok(client);
        }
        let client = Client::from_environment(self.project, self.clock)?;
        Ok(self.client.get_or_init(|| client))
    }

    pub fn day_of(&'a self, puzzle: &'a Crate) -> Result<SiteDay<'a>> {
        let id = &puzzle.id;
        let Some(day) = puzzle.day else {
            return Err(exit::usage_error(format!(
                "{id} has no day of Advent of Code; add `advent = \"YEAR/DAY\"` under \
                 [package.metadata] in {}",
                puzzle.folder.join("Cargo.toml").display()
            )));
        };
        let files = self.project.workspace.files(id);
        Ok(SiteDay { site: self, id, folder: &puzzle.folder, day, files })
    }
}

impl SiteDay<'_> {
    /// The parts that have an answer to compute.
    pub fn parts(&self) -> RangeInclusive<usize> {
        if self.day.is_last_of_year() { 1..=1 } else { 1..=2 }
    }

    /// The answer that the site is known to have accepted, from the saved page or from a verdict.
    pub fn accepted(&self, part: usize) -> Result<Option<String>> {
        if let Some(page) = self.saved_page()
            && let Some(answer) = self.trusted_answer(&page, part)?
        {
            return Ok(Some(answer.to_owned()));
        }
        let sent = SentAnswers::read(&self.files.sent_answers)?;
        Ok(sent.right(part).map(str::to_owned))
    }

    /// The part to send next. A stored answer does not make a part solved, since `--save` stores
    /// wrong answers too.
    pub fn open_part(&self) -> Result<usize> {
        let id = self.id;
        let is_first_solved = self.accepted(1)?.is_some();
        if self.day.is_last_of_year() && is_first_solved {
            bail!("{id} is solved; the last day's second star is on the site");
        }
        if !self.day.is_last_of_year() && self.accepted(2)?.is_some() {
            bail!("both parts of {id} are solved; name one to compare it again");
        }
        Ok(if is_first_solved { 2 } else { 1 })
    }

    /// Brings the puzzle's stars up to date after an answer was stored.
    pub fn update_stars(&self) {
        self.change_stars(|stars| stars.update(self.id));
    }

    /// Changes the record of stars. The answers matter more than their count, so trouble with the
    /// record is only a note.
    pub fn change_stars<T>(&self, change: impl FnOnce(&mut Stars) -> Result<T>) {
        let stars = Stars::open(&self.site.project.workspace);
        if let Err(error) = stars.and_then(|mut stars| change(&mut stars)) {
            output::note(format!("the stars were not recorded: {error:#}"));
        }
    }
}
