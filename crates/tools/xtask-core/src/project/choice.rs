//! Which puzzles a command is about: those that the user names, or the current one.

use std::env;
use std::path::Path;

use anyhow::{Result, bail};
use cli_base::{Catalogue, exit, output};
use store::Day;

use crate::{Crate, Project};

/// Holds the id of the puzzle that was last started or added.
pub const CURRENT: &str = "inputs/.current";

impl Project {
    /// The puzzles that an id, a `YEAR/DAY` or a `YEAR` names; without a name, all.
    pub fn named_or_all(&self, name: Option<&str>) -> Result<Vec<Crate>> {
        match name {
            Some(name) => self.candidates(name)?.choose(Some(name)),
            None => Ok(self.puzzles()?.all),
        }
    }

    /// The puzzles that an id, a `YEAR/DAY` or a `YEAR` names; without a name, the current one.
    pub fn named_or_current(&self, name: Option<&str>) -> Result<Vec<Crate>> {
        match name {
            Some(_) => self.named_or_all(name),
            None => Ok(vec![self.current()?]),
        }
    }

    /// The puzzle that an id or a `YEAR/DAY` names; without a name, the current one.
    pub fn puzzle(&self, name: Option<&str>) -> Result<Crate> {
        match name {
            Some(name) => self.candidates(name)?.choose_one(name),
            None => self.current(),
        }
    }

    /// Makes this the puzzle that commands take when none is named.
    pub fn set_current(&self, id: &str) -> Result<()> {
        store::replace(&self.path(CURRENT), format!("{id}\n").as_bytes())
    }

    /// The puzzle in the folder that `name` suggests, or else all. Reading hundreds of manifests
    /// would double the time from an edit to its answer.
    fn candidates(&self, name: &str) -> Result<Catalogue<Crate>> {
        let folder_name = Day::named(name).map_or(name.to_owned(), Day::id);
        if let Ok(krate) = Crate::read(&self.path("crates").join(folder_name)) {
            let namesake = self.puzzles_among(vec![krate]);
            if !namesake.named(name).is_empty() {
                return Ok(namesake);
            }
        }
        self.puzzles()
    }

    /// The puzzle whose folder the user is in, or else the one last started or added.
    fn current(&self) -> Result<Crate> {
        let here = env::current_dir()?.canonicalize()?;
        if let Some(id) = self.id_of_folder(&here)
            && let Ok(puzzle) = self.puzzle(Some(&id))
        {
            output::note(format!("taking {}, whose folder this is", puzzle.id));
            return Ok(puzzle);
        }
        if let Ok(id) = self.read(CURRENT)
            && let Ok(puzzle) = self.puzzle(Some(id.trim()))
        {
            output::note(format!("taking {}, which was started or added last", puzzle.id));
            return Ok(puzzle);
        }
        bail!(exit::usage_error("name a puzzle, or run this in its folder"))
    }

    /// The id of the crate whose code or examples are in `folder`.
    fn id_of_folder(&self, folder: &Path) -> Option<String> {
        if let Ok(in_examples) = folder.strip_prefix(self.root.join("inputs/examples")) {
            let id = in_examples.iter().next()?;
            return Some(id.to_string_lossy().into_owned());
        }
        let in_crates = folder.strip_prefix(self.root.join("crates")).ok()?;
        let folder_name = in_crates.iter().next()?;
        let krate = Crate::read(&self.path("crates").join(folder_name)).ok()?;
        Some(krate.id)
    }
}
