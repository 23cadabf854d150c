//! The runner's `registry.rs`, which is written whole. Each puzzle has two lines in it:
//!
//! ```text
//! #[cfg(feature = "y2024-day01")]
//! cli::register(y2024_day01::PUZZLE, "y2024-day01", Some((2024, 1))),
//! ```

use store::Day;

use crate::manifest::text_at;
use crate::{Crate, Project, id};

pub const REGISTRY: &str = "crates/runner/src/registry.rs";

const HEAD: &str = "\
//! Every puzzle that the runner knows. `cargo xtask register` writes this file.

#[rustfmt::skip]
pub const PUZZLES: &[puzzle::Puzzle] = &[
";

/// The text of the registry as it is now.
pub struct Registry(String);

impl Registry {
    /// A registry that cannot be read counts as empty, so that it is written anew.
    pub fn read(project: &Project) -> Self {
        Self(project.read(REGISTRY).unwrap_or_default())
    }

    pub fn has_id(&self, id: &str) -> bool {
        self.0.contains(&format!("feature = {id:?}"))
    }

    /// Whether the puzzle is there with its present day and library.
    pub fn has_entry(&self, puzzle: &Crate) -> bool {
        self.0.contains(&entry(puzzle))
    }
}

/// The text of a registry of these puzzles.
pub fn with_puzzles(puzzles: &[&Crate]) -> String {
    let mut text = HEAD.to_owned();
    for puzzle in puzzles {
        text += &format!("    #[cfg(feature = {:?})]\n", puzzle.id);
        text += &format!("    {},\n", entry(puzzle));
    }
    text + "];\n"
}

fn entry(puzzle: &Crate) -> String {
    let day = puzzle.day.map(|Day { year, day }| (year, day));
    let library = id::in_code(text_at(&puzzle.manifest, "lib.name").unwrap_or(&puzzle.id));
    format!("cli::register({library}::PUZZLE, {:?}, {day:?})", puzzle.id)
}
