//! One puzzle's files, and what they say about its progress on the site.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use store::{Day, Guesses, Workspace};
use xtask_core::project::Project;

use crate::account::Unrecorded;
use crate::client::Client;
use crate::clock::Clock;
use crate::page::Page;
use crate::settings;

/// What the puzzles of one run share.
pub struct Site {
    pub workspace: Workspace,
    pub clock: Clock,
    /// What happens before a page with accepted answers is saved beside an input of unknown origin.
    pub unrecorded: Unrecorded,
    contact: Option<String>,
    client: OnceCell<Client>,
}

impl Site {
    pub fn new(project: &Project, unrecorded: Unrecorded) -> Self {
        let (workspace, contact) = (project.workspace.clone(), settings::contact(project));
        Self { workspace, clock: settings::clock(), unrecorded, contact, client: OnceCell::new() }
    }

    /// The token is looked for only when there is something to request.
    pub fn client(&self) -> Result<&Client> {
        if let Some(client) = self.client.get() {
            return Ok(client);
        }
        let client =
            Client::from_environment(&self.workspace, self.clock, self.contact.as_deref())?;
        Ok(self.client.get_or_init(|| client))
    }
}

/// A day on the site, and the puzzle of this workspace that solves it.
pub struct SiteDay<'a> {
    pub site: &'a Site,
    pub id: &'a str,
    pub day: Day,
}

impl SiteDay<'_> {
    pub fn input_file(&self) -> PathBuf {
        self.site.workspace.input(self.id)
    }

    pub fn page_file(&self) -> PathBuf {
        self.site.workspace.page(self.id)
    }

    pub fn guesses_file(&self) -> PathBuf {
        self.site.workspace.guesses(self.id)
    }

    /// A copy that is damaged counts as none, and is fetched again.
    pub fn saved_page(&self) -> Option<Page> {
        Page::read(&self.page_file()).ok()
    }

    /// The answer that the site is known to have accepted, from a verdict or from the saved page.
    pub fn accepted(&self, part: usize) -> Result<Option<String>> {
        let on_page = || Some(self.saved_page()?.accepted(part)?.to_owned());
        Ok(Guesses::read(&self.guesses_file())?.right(part).map(str::to_owned).or_else(on_page))
    }

    /// The parts that have an answer to compute.
    pub fn parts(&self) -> impl Iterator<Item = usize> {
        1..=if self.day.is_last() { 1 } else { 2 }
    }

    /// The part to send next. A stored answer does not close one: `--save` stores wrong ones too.
    pub fn open_part(&self) -> Result<usize> {
        let id = self.id;
        let accepted: Vec<_> =
            self.parts().map(|part| self.accepted(part)).collect::<Result<_>>()?;
        match accepted[..] {
            [_, Some(_)] => bail!("both parts of {id} are solved; name one to compare it again"),
            [Some(_)] => bail!("{id} is solved; the last day's second star is on the site"),
            [Some(_), None] => Ok(2),
            _ => Ok(1),
        }
    }

    /// The saved page, unless it lacks a second part that has opened since.
    pub fn current_page(&self) -> Result<Option<Page>> {
        let second_is_open = !self.day.is_last() && self.accepted(1)?.is_some();
        Ok(self.saved_page().filter(|page| page.parts.len() == 2 || !second_is_open))
    }

    /// Makes `title` the crate's description, in place of the one that `new` wrote and no other.
    pub fn set_title(&self, title: &str) -> Result<()> {
        let path = self.site.workspace.path(format!("crates/{}/Cargo.toml", self.id));
        let placeholder = format!("{}, day {}", self.day.year, self.day.day);
        let set = || -> Result<()> {
            let _lock = store::Lock::for_file(&path)?;
            let mut manifest: toml_edit::DocumentMut = store::read_text(&path)?.parse()?;
            let package = manifest.get_mut("package").and_then(|item| item.as_table_like_mut());
            let description =
                package.and_then(|table| table.get_mut("description")?.as_value_mut());
            if let Some(old) = description.filter(|old| old.as_str() == Some(&placeholder)) {
                let decor = old.decor().clone();
                *old = title.into();
                *old.decor_mut() = decor;
                store::replace(&path, manifest.to_string().as_bytes())?;
            }
            Ok(())
        };
        set().with_context(|| format!("the title was not written to {}", path.display()))
    }
}
