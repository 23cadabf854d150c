//! Finds the solved days of a repository. Nothing here writes a file or runs the author's code.
//!
//! ```text
//! Repository
//! ├─ Inventory            every file, and whether it is private
//! └─ Source               a library or a program       src/main.rs and its modules
//!    ├─ Package           the manifest                 Cargo.toml
//!    ├─ File              the code of one module       src/day01.rs
//!    │  └─ Mention        a file that the code names   include_str!("../input/01.txt")
//!    └─ Solution          one day                      2019/1
//!       ├─ Solver         a part, and how to call it   fn part1(text: &str) -> u32
//!       ├─ Input          the real input               input/01.txt
//!       └─ Claim          an answer in a test          assert_eq!(part1("12"), 2)
//! ```

pub mod callers;
pub mod cargo_aoc;
mod claims;
mod days;
mod dependency;
mod features;
mod file;
mod function;
mod git;
mod inputs;
mod inventory;
mod mentions;
mod package;
mod parts;
pub mod paths;
mod private_texts;
mod solution;
mod source;
pub mod syntax;
pub mod template;
mod tokens;
mod tree;
mod years;

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, bail};

pub use claims::Claim;
pub use dependency::Dependency;
pub use file::{File, Module, ScopedItem, submodule};
pub use function::{Function, Gives};
pub use inventory::Inventory;
pub use mentions::{Mention, MentionKind};
pub use package::Package;
pub use solution::{Engine, Input, Replay, Solution, Solver, Statement};
pub use source::Source;
pub use tokens::Tokens;

/// Where errors send a user whose day cannot be taken.
pub const RECIPE: &str = "see \"Bring a day over by hand\" in docs/importing.md";

/// All that is known of the other repository.
pub struct Repository {
    pub inventory: Inventory,
    /// The libraries and programs that have a day.
    pub sources: Vec<Rc<Source>>,
    /// The only year that is wanted of several.
    pub only_year: Option<u16>,
    /// The error of each package that could not be read.
    pub faults: Vec<anyhow::Error>,
}

/// Reads every package under `path`. A `year` names the year of a repository that has one or none,
/// and picks one from a repository that has several.
pub fn repository(path: &Path, workspace: &Path, year: Option<u16>) -> Result<Repository> {
    let inventory = Inventory::read(path, workspace)?;
    let mut sources = Vec::new();
    let mut faults = Vec::new();
    for manifest in inventory.files.iter().filter(|file| file.ends_with("Cargo.toml")) {
        let folder = manifest.with_file_name("");
        match Package::read(&folder, vec!["default".to_owned()]) {
            Ok(Some(package)) => sources.extend(source::with_days(package, &inventory)),
            Ok(None) => {}
            Err(fault) => faults.push(fault),
        }
    }

    if sources.is_empty() {
        // A package that could not be read is the likeliest reason why there is no day.
        if let Some(fault) = faults.into_iter().next() {
            return Err(fault);
        }
        let expected = "a Cargo package with a file, module or crate named like `day01`";
        bail!("{}: found no solved day; expected {expected}; {RECIPE}", path.display());
    }

    let only_year = years::settle(&mut sources, &inventory, year)?;
    let sources = sources.into_iter().map(Rc::new).collect();
    Ok(Repository { inventory, sources, only_year, faults })
}
