//! `cargo xtask import`: makes a crate here of each day that another repository solves.
//!
//! An import goes through these steps, each of which is a module:
//!
//! ```text
//! the other repository
//!    │
//!  read       finds the packages, their days, and which files are private
//!    │ Repository
//!  plan       decides which crates to make, and what each may depend on
//!    │ a NewCrate for each day and each library
//!  convert    makes the files of each crate, in memory  ◄────────────────┐
//!    │ Draft                                                             │ Fixes
//!  repair     builds the drafts, and fixes or gives up those that fail  ─┘
//!    │ the crates that build
//!  trial      runs each day, to learn how it wants its text and whether it needs wrapping
//!    │ the best Attempt of each day
//!  install    moves the crates, the inputs and the examples into the workspace
//!    │ a Row for each crate
//!  report     prints the rows
//! ```
//!
//! `repair` and `trial` work on the `stage`, which is a temporary workspace. So only `install`
//! changes the real one.
//!
//! A few words have one meaning throughout:
//!
//! | word | meaning |
//! |---|---|
//! | the author | whoever wrote the other repository |
//! | solver | one of the author's functions, which gives one part's answer |
//! | replay | the statements of the author's `main` that prepare a solver's arguments |
//! | helper | a file that belongs to no day |
//! | private | not to be seen by git, as a real input is |
//! | fault | why a file or a crate cannot be imported |
//! | remark | what the user should know of a crate that is imported |

mod convert;
mod form;
mod install;
mod plan;
mod read;
mod repair;
mod report;
mod stage;
#[cfg(test)]
mod tests;
mod trial;

use anyhow::Result;
use cli_base::progress;
use xtask_core::args::Import;
use xtask_core::{Project, cargo, register};

use plan::{Existing, Plan};
use stage::Stage;

/// Imports the repository, and prints a row for each crate. A day that fails makes an error.
pub fn run(project: &Project, import: Import) -> Result<()> {
    let workspace = &project.workspace;
    report::busy_with("reading".to_owned());
    let repository = read::repository(&import.path, &workspace.path("."), import.year)?;
    let metadata = cargo::metadata()?;
    let mut plan = Plan::new(&repository, Existing::read(workspace, &metadata)?);

    let stage = Stage::new(&metadata)?;
    repair::until_built(&mut plan.crates, &stage)?;
    let attempts = trial::best_attempts(&plan.crates, &stage)?;

    report::busy_with("adding the crates".to_owned());
    let rows = install::all(workspace, plan, &attempts);
    // Whatever was added is registered, even if the rest could not be added.
    register_new_crates(project)?;
    progress::hide();
    report::print(rows?, &repository)
}

/// Brings the lock file and the runner up to date with the crates in the workspace.
fn register_new_crates(project: &Project) -> Result<()> {
    // `cargo tree` is the quickest command that updates the lock file. Unlike `register`, it may go
    // online.
    let mut tree = cargo::command(&["tree", "--quiet", "--package=xtask", "--depth=0"]);
    let locked = cargo::output_of(&mut tree);
    // The crates are registered even if a dependency could not be locked.
    register::run(project)?;
    locked?;
    Ok(())
}
