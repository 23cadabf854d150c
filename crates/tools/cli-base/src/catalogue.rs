//! How people name puzzles: by id, by `YEAR/DAY`, or a whole `YEAR`.

use anyhow::{Result, bail, ensure};
use store::Day;

use crate::exit::usage_error;

/// No puzzle can have one of these as its id.
pub const RUNNER_COMMANDS: [&str; 7] =
    ["list", "all", "check", "compare", "bench", "completions", "help"];

/// Puzzles of any type, in the order in which they are shown.
pub struct Catalogue<P> {
    /// The puzzles without a day come first, by id. The others follow by year and day.
    pub all: Vec<P>,
    key: fn(&P) -> (Option<Day>, &str),
}

impl<P: Clone> Catalogue<P> {
    /// `key` gives a puzzle's day and its id.
    pub fn new(mut all: Vec<P>, key: fn(&P) -> (Option<Day>, &str)) -> Self {
        all.sort_by(|one, other| key(one).cmp(&key(other)));
        Self { all, key }
    }

    /// The puzzles whose id, day or year is `which`. There may be none.
    pub fn named(&self, which: &str) -> Vec<P> {
        let named_day = Day::named(which);
        let named_year = year(which);
        let is_named_time = |day: Day| Some(day) == named_day || Some(day.year) == named_year;
        let mut named = Vec::new();
        for puzzle in &self.all {
            let (day, id) = (self.key)(puzzle);
            if id == which || day.is_some_and(is_named_time) {
                named.push(puzzle.clone());
            }
        }
        named
    }

    /// The puzzles that `which` names, or all if there is no name. A name of none is an error.
    pub fn choose(&self, which: Option<&str>) -> Result<Vec<P>> {
        let Some(which) = which else { return Ok(self.all.clone()) };
        let chosen = self.named(which);
        ensure!(!chosen.is_empty(), usage_error(self.why_none(which)));
        Ok(chosen)
    }

    /// The one puzzle that an id or `YEAR/DAY` names.
    pub fn choose_one(&self, which: &str) -> Result<P> {
        if let Some(year) = year(which) {
            let advice = format!("`cargo xtask all {year}` runs the whole year");
            bail!(usage_error(format!("this takes one puzzle, such as {year}/1; {advice}")));
        }
        let chosen = self.choose(Some(which))?;
        if let [only] = chosen.as_slice() {
            return Ok(only.clone());
        }
        // A day may have the user's own puzzle and a shipped one. The one named after the day is meant.
        if let Some(day) = Day::named(which)
            && let Some(namesake) = chosen.iter().find(|puzzle| self.id_of(puzzle) == day.id())
        {
            return Ok(namesake.clone());
        }
        let ids = Vec::from_iter(chosen.iter().map(|puzzle| self.id_of(puzzle)));
        bail!(usage_error(format!("{which} is the day of {}; name one of them", ids.join(" and "))))
    }

    fn id_of<'a>(&self, puzzle: &'a P) -> &'a str {
        let (_day, id) = (self.key)(puzzle);
        id
    }

    /// Says why `which` names no puzzle, and what the user can do.
    fn why_none(&self, which: &str) -> String {
        if which.contains('/') {
            return match which.parse::<Day>() {
                Ok(day) => format!("there is no puzzle for {day}; `cargo xtask new {day}` adds it"),
                Err(why) => why.to_string(),
            };
        }
        if year(which).is_some() {
            return format!("there is no puzzle of {which}");
        }
        match self.similar_id(which) {
            Some(id) => format!("there is no puzzle {which:?}; did you mean `{id}`?"),
            None => format!("there is no puzzle {which:?}; `cargo xtask list` names them all"),
        }
    }

    /// The id that is nearest to `typed`, if a few typing mistakes explain the difference.
    fn similar_id(&self, typed: &str) -> Option<&str> {
        let most_mistakes = (typed.len() / 3).clamp(1, 3);
        let typed = typed.to_lowercase();
        let ids = self.all.iter().map(|puzzle| self.id_of(puzzle));
        let (mistakes, id) = ids.map(|id| (strsim::osa_distance(&typed, id), id)).min()?;
        if mistakes <= most_mistakes { Some(id) } else { None }
    }
}

/// The year that `text` is, if it is a number of four digits.
fn year(text: &str) -> Option<u16> {
    text.parse().ok().filter(|year| (1000..=9999).contains(year))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An id and a day.
    type Puzzle = (&'static str, &'static str);

    fn catalogue(puzzles: &[Puzzle]) -> Catalogue<Puzzle> {
        Catalogue::new(puzzles.to_vec(), |(id, day)| (day.parse().ok(), id))
    }

    const PUZZLES: [(&str, &str); 5] =
        [("life", ""), ("b", "2020/2"), ("day17", "2020/17"), ("a", "2023/8"), ("twin", "2023/8")];

    #[test]
    fn a_name_is_an_id_a_day_or_a_year() {
        let ids = |which| {
            let chosen = catalogue(&PUZZLES).choose(Some(which)).unwrap();
            Vec::from_iter(chosen.into_iter().map(|(id, _day)| id))
        };
        assert_eq!(ids("life"), ["life"]);
        assert_eq!(ids("2020/02"), ["b"]);
        assert_eq!(ids("2020"), ["b", "day17"]);
        let twins = [("day17", "2020/17"), ("y2020-day17", "2020/17")];
        assert_eq!(catalogue(&twins).choose_one("2020/17").unwrap(), twins[1]);
        assert_eq!(catalogue(&Vec::from_iter(PUZZLES.into_iter().rev())).all, PUZZLES);
    }

    #[test]
    fn each_refusal_says_what_to_do() {
        for (which, advice) in [
            ("2020", "such as 2020/1; `cargo xtask all 2020`"),
            ("2020/3", "cargo xtask new 2020/3"),
            ("2020/26", "has no day 26"),
            ("2023/8", "a and twin"),
            ("Lfie", "did you mean `life`"),
            ("17", "`cargo xtask list`"),
            ("maze", "`cargo xtask list`"),
        ] {
            let refusal = catalogue(&PUZZLES).choose_one(which).unwrap_err().to_string();
            assert!(refusal.contains(advice), "{refusal}");
        }
    }
}
