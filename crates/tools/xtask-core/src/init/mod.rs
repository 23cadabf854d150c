//! `cargo xtask init`: a workspace of the same shape as this one, which holds only the user's work.
//!
//! ```text
//! here                                      there
//! the runner's and the xtask's thin crates  copied as they are
//! the user's crates and inputs              copied as they are
//! the tools and the shipped crates          git dependencies, pinned by Cargo.lock
//! ```
//!
//! The work that is slow or likely to fail is done on a [`draft`] in our own target folder. A draft
//! has no [`inputs`], so an interruption leaves no hidden copy of them.

mod draft;
mod inputs;
mod manifests;
mod source;

use std::fs;
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use cli_base::exit::usage_error;
use cli_base::output;

use crate::members::{self, Member};
use crate::{Crate, Project, files, git};
use draft::Draft;
use source::Source;

pub fn run(project: &Project, folder: &Path, given_url: Option<&str>) -> Result<()> {
    check_is_free(project, folder)?;
    let source = Source::choose(project, given_url)?;
    if let Some(warning) = source.warning() {
        output::to_stderr(format!("warning: {warning}"));
    }
    let crates = Crates::of(project)?;
    let left = inputs::left_behind(project, &crates.our_puzzles)?;

    let name = folder.display();
    let not_made = || format!("{name} was not made");
    let draft = Draft::make(project, &crates, &source.url).with_context(not_made)?;
    let was_there = folder.exists();
    if let Err(error) = fill(project, &draft, &crates, folder) {
        // The folder was empty or missing, so all that it holds is ours to delete.
        let _ = empty(folder);
        if !was_there {
            let _ = fs::remove_dir(folder);
        }
        return Err(error.context(not_made()));
    }

    output::print(format!("Made {name}."))?;
    output::print(format!("  tools   {}, {}", source.url, source.reason))?;
    if !crates.users.is_empty() {
        let ids = Vec::from_iter(crates.users.iter().map(|krate| krate.id.as_str()));
        output::print(format!("  copied  {}", ids.join(", ")))?;
    }
    if !left.is_empty() {
        let why = "the new workspace does not have the shipped puzzles";
        output::print(format!("  left    {}, since {why}", left.join(", ")))?;
    }
    output::print(format!("  next    cd {name}, and then cargo xtask start YEAR/DAY"))
}

/// The crates of this workspace, by what becomes of them.
struct Crates {
    /// The user's crates under `crates/`, which are copied.
    users: Vec<Crate>,
    /// A dependency on one of these crates becomes one on the repository of the tools.
    ours: Vec<Member>,
    /// The ids of the shipped puzzles, whose files under `inputs/` stay here.
    our_puzzles: Vec<String>,
}

impl Crates {
    fn of(project: &Project) -> Result<Self> {
        let mut ours = members::all(project)?;
        ours.retain(Member::is_ours);
        let mut crates = Self { users: Vec::new(), ours, our_puzzles: Vec::new() };
        for krate in project.crates()?.all {
            if !crates.is_ours(&krate) {
                crates.users.push(krate);
            }
        }
        for puzzle in project.puzzles()?.all {
            if crates.is_ours(&puzzle) {
                crates.our_puzzles.push(puzzle.id);
            }
        }
        Ok(crates)
    }

    fn is_ours(&self, krate: &Crate) -> bool {
        self.ours.iter().any(|member| member.folder == krate.folder)
    }
}

/// Refuses a folder that holds anything, or that would be copied into itself.
fn check_is_free(project: &Project, folder: &Path) -> Result<()> {
    let name = folder.display();
    let is_missing = folder.symlink_metadata().is_err();
    let is_empty = files::entries(folder).is_ok_and(|entries| entries.is_empty());
    ensure!(is_missing || is_empty, usage_error(format!("{name} exists, and is no empty folder")));

    let target = path::absolute(folder)?;
    let nearest = target.ancestors().find(|ancestor| ancestor.is_dir());
    let nearest = nearest.context("there is no such drive")?.canonicalize()?;
    for copied in ["crates", "inputs"] {
        let is_inside = nearest.starts_with(project.root.join(copied));
        ensure!(!is_inside, usage_error(format!("{name} lies among this workspace's own files")));
    }
    Ok(())
}

/// Puts the draft and the user's inputs into an empty folder, and makes that a repository.
fn fill(project: &Project, draft: &Draft, crates: &Crates, root: &Path) -> Result<()> {
    files::copy(&draft.root, root)?;
    inputs::copy(project, &crates.our_puzzles, root)?;

    // Only the files that were not the user's are added. Git ignored some of theirs here, and may
    // not there.
    git::run(root, &["init", "--quiet"])?;
    git::run(root, &[&["add", "--force"], &draft.generated[..]].concat())?;
    Ok(())
}

/// Deletes all that a folder holds.
fn empty(folder: &Path) -> Result<()> {
    for entry in files::entries(folder)? {
        if entry.is_dir() {
            fs::remove_dir_all(entry)?;
        } else {
            fs::remove_file(entry)?;
        }
    }
    Ok(())
}
