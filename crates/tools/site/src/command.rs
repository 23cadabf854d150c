//! Passing each command to the module that does its work.

use anyhow::Result;
use cli_base::output;
use xtask_core::args::{ForRunner, SiteCommand};
use xtask_core::{Project, watch};

use crate::{Layout, Site, fetch, guesses, start, submit};

pub fn dispatch(project: &Project, command: SiteCommand) -> Result<()> {
    let site = Site::new(project);
    match command {
        SiteCommand::Start { name, no_watch } => {
            let id = start::run(&site, name.as_deref())?;
            if no_watch {
                return Ok(());
            }
            watch::run(project, ForRunner { name: Some(id), ..ForRunner::default() })
        }
        SiteCommand::Read { id } => read(&site, id.as_deref()),
        SiteCommand::Fetch { which } => fetch::run(&site, which.as_deref()),
        SiteCommand::Examples(args) => guesses::run(&site, args),
        SiteCommand::Submit(args) => submit::run(&site, &args),
    }
}

/// `cargo xtask read`: shows a puzzle's text.
fn read(site: &Site, name: Option<&str>) -> Result<()> {
    let puzzle = site.project.puzzle(name)?;
    let day = site.day_of(&puzzle)?;
    let page = day.page_to_read()?;
    // The page may be new, and have a second part with examples of its own.
    guesses::save(&page, &day.files)?;
    output::print(Layout::of_stdout().parts(&page.parts))
}
