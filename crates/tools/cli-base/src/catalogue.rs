//! How people name puzzles: by id, by `YEAR/DAY`, or a whole `YEAR`.

use anyhow::{Result, bail, ensure};
use store::Day;

use crate::exit::usage;

/// No puzzle can have one of these as its id.
pub const RUNNER_COMMANDS: [&str; 6] = ["list", "all", "check", "bench", "completions", "help"];

/// Puzzles of any type. Those without a day come first, by id; then the others, by year and day.
pub struct Catalogue<P> {
    pub all: Vec<P>,
    key: fn(&P) -> (Option<Day>, &str),
}

impl<P: Clone> Catalogue<P> {
    /// `key` gives a puzzle's day and its id.
    pub fn new(mut all: Vec<P>, key: fn(&P) -> (Option<Day>, &str)) -> Self {
        all.sort_by(|a, b| key(a).cmp(&key(b)));
        Self { all, key }
    }

    /// The puzzles that `which` names, if it is a name at all.
    pub fn named(&self, which: &str) -> Vec<P> {
        let (day, year) = (Day::named(which), year(which));
        let is_then = |own: Day| Some(own) == day || Some(own.year) == year;
        let is_named = |(day, id): (Option<Day>, &str)| id == which || day.is_some_and(is_then);
        self.all.iter().filter(|puzzle| is_named((self.key)(puzzle))).cloned().collect()
    }

    /// The puzzles that `which` names. It is an error if there are none. Without a name, all are chosen.
    pub fn choose(&self, which: Option<&str>) -> Result<Vec<P>> {
        let Some(which) = which else { return Ok(self.all.clone()) };
        let chosen = self.named(which);
        ensure!(!chosen.is_empty(), usage(self.why_none(which)));
        Ok(chosen)
    }

    /// The one puzzle that an id or `YEAR/DAY` names.
    pub fn choose_one(&self, which: &str) -> Result<P> {
        if let Some(year) = year(which) {
            let advice = format!("`cargo xtask all {year}` runs the whole year");
            bail!(usage(format!("this takes one puzzle, such as {year}/1; {advice}")));
        }
        let chosen = self.choose(Some(which))?;
        let ids = Vec::from_iter(chosen.iter().map(|puzzle| (self.key)(puzzle).1));
        // Of several for one day, as the user's own and a shipped one, it is the one named after it.
        let namesake = Day::named(which).and_then(|day| ids.iter().position(|id| *id == day.id()));
        let several = || format!("{which} is the day of {}; name one of them", ids.join(" and "));
        ensure!(ids.len() == 1 || namesake.is_some(), usage(several()));
        Ok(chosen[namesake.unwrap_or(0)].clone())
    }

    fn why_none(&self, which: &str) -> String {
        // A known id is suggested if a slip of the fingers explains this one.
        let (typed, most_slips) = (which.to_lowercase(), (which.len() / 3).clamp(1, 3));
        let ids = self.all.iter().map(|puzzle| (self.key)(puzzle).1);
        let nearest = ids.map(|id| (strsim::osa_distance(&typed, id), id)).min();
        match (which.parse::<Day>(), nearest.filter(|&(slips, _)| slips <= most_slips)) {
            (Ok(day), _) => {
                format!("there is no puzzle for {day}; `cargo xtask new {day}` adds it")
            }
            _ if year(which).is_some() => format!("there is no puzzle of {which}"),
            (Err(why), _) if which.contains('/') => why.to_string(),
            (_, Some((_, id))) => format!("there is no puzzle {which:?}; did you mean `{id}`?"),
            (_, None) => format!("there is no puzzle {which:?}; `runner list` names them all"),
        }
    }
}

fn year(text: &str) -> Option<u16> {
    text.parse().ok().filter(|year| (1000..=9999).contains(year))
}

#[cfg(test)]
mod tests {
    use super::*;

    type Puzzle = (&'static str, &'static str);

    fn catalogue(puzzles: &[Puzzle]) -> Catalogue<Puzzle> {
        Catalogue::new(puzzles.to_vec(), |(id, day)| (day.parse().ok(), id))
    }

    const PUZZLES: [(&str, &str); 5] =
        [("life", ""), ("b", "2020/2"), ("day17", "2020/17"), ("a", "2023/8"), ("twin", "2023/8")];

    #[test]
    fn a_name_is_an_id_a_day_or_a_year() {
        let ids = |which| catalogue(&PUZZLES).choose(Some(which)).unwrap().into_iter().map(|p| p.0);
        assert!(ids("life").eq(["life"]));
        assert!(ids("2020/02").eq(["b"]));
        assert!(ids("2020").eq(["b", "day17"]));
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
            ("17", "`runner list`"),
            ("maze", "`runner list`"),
        ] {
            let refusal = catalogue(&PUZZLES).choose_one(which).unwrap_err().to_string();
            assert!(refusal.contains(advice), "{refusal}");
        }
    }
}
