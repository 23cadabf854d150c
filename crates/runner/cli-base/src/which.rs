//! How people name puzzles: by id, by `YEAR/DAY`, or a whole `YEAR`.

use std::cmp::Ordering;

use store::Day;

/// No puzzle can have one of these as its id.
pub const RUNNER_COMMANDS: [&str; 6] = ["list", "all", "check", "bench", "completions", "help"];

/// A puzzle, as far as choosing and sorting go.
pub trait Listed {
    fn id(&self) -> &str;
    fn day(&self) -> Option<Day>;

    /// Puzzles without a day come first, by id; then the others, by year and day.
    fn order(&self, other: &Self) -> Ordering {
        (self.day(), self.id()).cmp(&(other.day(), other.id()))
    }
}

/// The puzzles that `which` names, if it is a name at all.
pub fn named<'a, P: Listed>(puzzles: &'a [P], which: &str) -> Vec<&'a P> {
    let (day, year) = (Day::named(which), year(which));
    let is_then = |own: Day| Some(own) == day || Some(own.year) == year;
    puzzles
        .iter()
        .filter(|puzzle| puzzle.id() == which || puzzle.day().is_some_and(is_then))
        .collect()
}

/// The puzzles that `which` names, or why there are none. Without a name, all are chosen.
pub fn choose<'a, P: Listed>(puzzles: &'a [P], which: Option<&str>) -> Result<Vec<&'a P>, String> {
    let Some(which) = which else { return Ok(puzzles.iter().collect()) };
    let chosen = named(puzzles, which);
    if !chosen.is_empty() {
        return Ok(chosen);
    }
    Err(match (which.parse::<Day>(), year(which)) {
        (Ok(day), _) => {
            format!("there is no puzzle for {day}; add it with `cargo xtask new {day}`")
        }
        (_, Some(year)) => format!("there is no puzzle of {year}"),
        (Err(why), _) if which.contains('/') => why.to_string(),
        _ => unknown_id(which, puzzles.iter().map(P::id)),
    })
}

/// The one puzzle that an id or `YEAR/DAY` names.
pub fn choose_one<'a, P: Listed>(puzzles: &'a [P], which: &str) -> Result<&'a P, String> {
    if let Some(year) = year(which) {
        let advice = format!("`cargo xtask all {year}` runs the whole year");
        return Err(format!("this takes one puzzle, such as {year}/1; {advice}"));
    }
    let chosen = choose(puzzles, Some(which))?;
    // Of several for one day, as the user's own and a shipped one, it is the one named after it.
    let namesake = chosen.iter().find(|one| one.day().is_some_and(|day| day.id() == one.id()));
    match (&chosen[..], namesake) {
        ([puzzle], _) | (_, Some(puzzle)) => Ok(puzzle),
        (several, None) => {
            let ids: Vec<&str> = several.iter().map(|puzzle| puzzle.id()).collect();
            Err(format!("{which} is the day of {}; name one of them", ids.join(" and ")))
        }
    }
}

fn year(text: &str) -> Option<u16> {
    text.parse().ok().filter(|year| (1000..=9999).contains(year))
}

/// Suggests a known id if a slip of the fingers explains this one.
fn unknown_id<'a>(id: &str, known: impl Iterator<Item = &'a str>) -> String {
    let (typed, most_slips) = (id.to_lowercase(), (id.len() / 3).clamp(1, 3));
    let slips = known.map(|name| (strsim::osa_distance(&typed, name), name));
    match slips.min().filter(|&(slips, _)| slips <= most_slips) {
        Some((_, nearest)) => format!("there is no puzzle {id:?}; did you mean `{nearest}`?"),
        None => format!("there is no puzzle {id:?}; `runner list` names them all"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Listed for (&str, &str) {
        fn id(&self) -> &str {
            self.0
        }
        fn day(&self) -> Option<Day> {
            self.1.parse().ok()
        }
    }

    const PUZZLES: [(&str, &str); 5] =
        [("life", ""), ("b", "2020/2"), ("day17", "2020/17"), ("a", "2023/8"), ("twin", "2023/8")];

    #[test]
    fn a_name_is_an_id_a_day_or_a_year() {
        let ids =
            |which| choose(&PUZZLES, Some(which)).map(|all| all.iter().map(|p| p.0).collect());
        assert_eq!(ids("life"), Ok(vec!["life"]));
        assert_eq!(ids("2020/02"), Ok(vec!["b"]));
        assert_eq!(ids("2020"), Ok(vec!["b", "day17"]));
        let twins = [("day17", "2020/17"), ("y2020-day17", "2020/17")];
        assert_eq!(choose_one(&twins, "2020/17"), Ok(&twins[1]));
        assert!(PUZZLES.is_sorted_by(|a, b| a.order(b).is_lt()));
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
            let refusal = choose_one(&PUZZLES, which).unwrap_err();
            assert!(refusal.contains(advice), "{refusal}");
        }
    }
}
