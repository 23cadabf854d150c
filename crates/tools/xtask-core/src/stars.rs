//! The stars of some puzzles, counted from the stored answers to the user's own inputs.

use std::collections::BTreeMap;

use anyhow::Result;
use cli_base::output;
use store::Day;

use crate::{Crate, Project};

/// The stars of each day that has a crate.
pub type Year = BTreeMap<u8, usize>;

pub struct Stars {
    pub puzzles: Vec<Starred>,
    pub years: BTreeMap<u16, Year>,
    /// False if a file of answers could not be read. That error has been printed.
    pub is_whole: bool,
}

pub struct Starred {
    pub puzzle: Crate,
    pub stars: usize,
}

impl Stars {
    /// Counts the stars of puzzles that are in the order of their days.
    pub fn of(project: &Project, puzzles: Vec<Crate>) -> Result<Self> {
        let mut record = store::Stars::open(&project.workspace)?;
        let mut all = Self { puzzles: Vec::new(), years: BTreeMap::new(), is_whole: true };
        for puzzle in puzzles {
            let mut stars = 0;
            match record.update(&puzzle.id) {
                Ok(count) => stars = count,
                Err(error) => {
                    output::error(error);
                    all.is_whole = false;
                }
            }
            if let Some(day) = puzzle.day {
                stars = enter(all.years.entry(day.year).or_default(), day, stars);
            }
            all.puzzles.push(Starred { puzzle, stars });
        }
        Ok(all)
    }
}

/// Enters a puzzle's stars in its year, and gives them.
fn enter(days: &mut Year, day: Day, mut stars: usize) -> usize {
    // The last day has no second part, and its second star comes with all the others.
    let has_all_others = (1..day.day).all(|earlier| days.get(&earlier) == Some(&2));
    if day.is_last_of_year() && stars == 1 && has_all_others {
        stars = 2;
    }
    // Of two crates for one day, the better counts. The site gives no third star.
    let best = days.entry(day.day).or_default();
    *best = stars.clamp(*best, 2);
    stars
}

/// As in `12 of 50`.
pub fn score(year: u16, days: &Year) -> String {
    format!("{:2} of {}", days.values().sum::<usize>(), 2 * Day::days_in(year))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_star_comes_with_all_the_others() {
        let mut days: Year = (1..=12).map(|day| (day, if day < 11 { 2 } else { 1 })).collect();
        assert_eq!(enter(&mut days, Day { year: 2025, day: 12 }, 1), 1);
        assert_eq!(score(2025, &days), "22 of 24");
        days.insert(11, 2);
        assert_eq!(enter(&mut days, Day { year: 2025, day: 12 }, 1), 2);
        assert_eq!(score(2025, &days), "24 of 24");
    }
}
