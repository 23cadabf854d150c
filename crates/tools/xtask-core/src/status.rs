//! `cargo xtask status`: stars, counted from the stored answers to the user's own inputs.

use std::collections::BTreeMap;

use anyhow::Result;
use cli_base::{exit, output};
use console::{StyledObject, style};
use store::Day;

use crate::{Crate, Project};

/// The stars of each day that has a crate.
type Year = BTreeMap<u8, usize>;

/// The stars of some puzzles.
pub struct Stars {
    pub puzzles: Vec<(Crate, usize)>,
    pub years: BTreeMap<u16, Year>,
    /// False if a file of answers could not be read, which has been said.
    pub is_whole: bool,
}

impl Stars {
    /// The puzzles must be in the order of their days.
    pub fn of(project: &Project, puzzles: Vec<Crate>) -> Result<Self> {
        let mut record = store::Stars::open(&project.workspace)?;
        let mut all = Self { puzzles: Vec::new(), years: BTreeMap::new(), is_whole: true };
        for puzzle in puzzles {
            let count = record.count(&puzzle.id).map_err(output::error);
            all.is_whole &= count.is_ok();
            let stars = count.unwrap_or(0);
            let enter = |day: Day| enter(all.years.entry(day.year).or_default(), day, stars);
            all.puzzles.push((puzzle.clone(), puzzle.day.map_or(stars, enter)));
        }
        Ok(all)
    }
}

/// Enters a puzzle's stars in its year, and gives them. The last day has no second part, and its
/// second star comes with all the others.
fn enter(days: &mut Year, day: Day, stars: usize) -> usize {
    let has_others = (1..day.day).all(|earlier| days.get(&earlier) == Some(&2));
    let stars = stars + usize::from(day.is_last() && stars == 1 && has_others);
    days.insert(day.day, stars.min(2).max(days.get(&day.day).copied().unwrap_or(0)));
    stars
}

pub fn run(project: &Project, which: Option<&str>, as_json: bool) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Row {
        id: String,
        day: Option<String>,
        stars: usize,
    }
    let Stars { puzzles, years, is_whole } = Stars::of(project, project.named_or_all(which)?)?;
    if as_json {
        for (puzzle, stars) in puzzles {
            let day = puzzle.day.map(|day| day.to_string());
            output::print_json(&Row { id: puzzle.id, day, stars })?;
        }
    } else if let (Some(_), Some((&year, days))) = (which, years.first_key_value()) {
        output::print(december(year, days))?;
    } else {
        let undated = puzzles.iter().filter(|(puzzle, _)| puzzle.day.is_none());
        let undated: Vec<_> = undated.map(|(puzzle, stars)| (&*puzzle.id, *stars)).collect();
        output::print(overview(&years, &undated))?;
    }
    exit::with(u8::from(!is_whole))
}

/// ```text
///                         1 1 1
///       1 2 3 4 5 6 7 8 9 0 1 2
/// 2025  ★ ★ ☆ ○ · · · · · · · ·   5 of 24
/// ```
fn overview(years: &BTreeMap<u16, Year>, undated: &[(&str, usize)]) -> String {
    let longest = years.keys().map(|&year| Day::days_in(year)).max().unwrap_or(0);
    let tens = (10..=longest).map(|day| format!(" {}", day / 10)).collect::<String>();
    let ones = (1..=longest).map(|day| format!(" {}", day % 10)).collect::<String>();
    let heading = style(format!("{:23}{tens}\n{:5}{ones}", "", "")).dim().to_string();
    let mut lines = Vec::from_iter((longest > 0).then_some(heading));
    for (&year, days) in years {
        let last = Day::days_in(year);
        let marks: String = (1..=last).map(|day| format!(" {}", mark(days.get(&day)))).collect();
        let gap = "  ".repeat(usize::from(longest - last));
        lines.push(format!("{} {marks}{gap}  {}", style(year).bold(), score(year, days)));
    }
    let others = Vec::from_iter(undated.iter().map(|(id, n)| format!("{} {id}", mark(Some(n)))));
    lines.extend((!others.is_empty()).then(|| format!("other {}", others.join("  "))));

    let stars = years.values().flat_map(Year::values).chain(undated.iter().map(|(_, stars)| stars));
    let [three, two, one, none] = [3, 2, 1, 0].map(|stars| mark(Some(&stars)));
    let most = match stars.clone().max() {
        Some(3) => format!("{three} three parts  {two} two"),
        _ => format!("{two} both parts"),
    };
    lines.push(format!("\nStars: {}    {most}  {one} one  {none} none yet", stars.sum::<usize>()));
    lines.join("\n")
}

/// The month as on a wall, with the stars beside each date.
fn december(year: u16, days: &Year) -> String {
    let mut cells = vec![" ".repeat(5); Day { year, day: 1 }.weekday()];
    let marks = |n| format!("{}{}", style("★".repeat(n)).yellow(), style("○".repeat(2 - n)).dim());
    cells.extend((1..=Day::days_in(year)).map(|day| match days.get(&day) {
        Some(&stars) => format!("{day:2} {}", marks(stars)),
        None => style(format!("{day:2}   ")).dim().to_string(),
    }));
    let title = format!("{}  {}", style(format!("December {year}")).bold(), score(year, days));
    let weekdays = style("Mon    Tue    Wed    Thu    Fri    Sat    Sun").dim();
    let weeks = Vec::from_iter(cells.chunks(7).map(|week| week.join("  ").trim_end().to_owned()));
    format!("{title}\n{weekdays}\n{}", weeks.join("\n"))
}

fn mark(stars: Option<&usize>) -> StyledObject<&'static str> {
    match stars {
        Some(3) => style("★★★").yellow(),
        Some(2) => style("★").yellow(),
        Some(1) => style("☆").cyan(),
        Some(_) => style("○"),
        None => style("·").dim(),
    }
}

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

    #[test]
    fn stars_stand_under_their_days() {
        console::set_colors_enabled(false);
        let days = Year::from([(1, 2), (2, 1), (10, 0)]);
        // The first of December 2024 was a Sunday.
        let month = december(2024, &days);
        let weeks: Vec<&str> = month.lines().skip(2).collect();
        assert_eq!(weeks[0], format!("{} 1 ★★", " ".repeat(42)));
        assert!(
            weeks[1].starts_with(" 2 ★○   3") && weeks[2].starts_with(" 9     10 ○○"),
            "{month}"
        );
        let all = overview(&BTreeMap::from([(2025, days)]), &[("maze", 1)]);
        let rows =
            "      1 2 3 4 5 6 7 8 9 0 1 2\n2025  ★ ☆ · · · · · · · ○ · ·   3 of 24\nother ☆ maze";
        assert!(all.contains(rows) && all.contains("Stars: 4 "), "{all}");
        assert!(all.contains("★ both parts"), "{all}");
        let legend = overview(&BTreeMap::new(), &[("quest", 3), ("maze", 2)]);
        assert!(legend.contains("★★★ three parts  ★ two  ☆ one"), "{legend}");
    }
}
