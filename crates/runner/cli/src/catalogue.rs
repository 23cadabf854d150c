//! The puzzles that this runner was built with, sorted, and found by the names that people use.

use anyhow::Result;
use puzzle::{Puzzle, Unfit, host};
use store::{Day, Listed};

pub struct Catalogue(Vec<Entry>);

struct Entry(Puzzle);

impl Listed for Entry {
    fn id(&self) -> &str {
        self.0.id()
    }

    fn day(&self) -> Option<Day> {
        day(&self.0)
    }
}

pub fn day(puzzle: &Puzzle) -> Option<Day> {
    host::day(puzzle).map(|(year, day)| Day { year, day })
}

impl Catalogue {
    pub fn new(puzzles: &[&Puzzle]) -> Self {
        let mut entries: Vec<Entry> = puzzles.iter().map(|&&puzzle| Entry(puzzle)).collect();
        entries.sort_by(Listed::order);
        Self(entries)
    }

    pub fn all(&self) -> Vec<Puzzle> {
        self.0.iter().map(|entry| entry.0).collect()
    }

    /// Those that an id, a `YEAR/DAY` or a `YEAR` names; without a name, all.
    pub fn choose(&self, which: Option<&str>) -> Result<Vec<Puzzle>> {
        let Some(which) = which else { return Ok(self.all()) };
        Ok(store::choose(&self.0, which).map_err(Unfit)?.iter().map(|entry| entry.0).collect())
    }

    pub fn choose_one(&self, which: &str) -> Result<Puzzle> {
        Ok(store::choose_one(&self.0, which).map_err(Unfit)?.0)
    }

    /// Like [`choose`](Self::choose), for a word that need not be a name at all.
    pub fn named_by(&self, word: &str) -> Vec<Puzzle> {
        store::named(&self.0, word).iter().map(|entry| entry.0).collect()
    }
}
