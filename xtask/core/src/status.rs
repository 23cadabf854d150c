//! `cargo xtask status`: stars, counted from the stored answers to the user's own inputs.

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::Result;
use cli_base::output;
use console::style;
use serde::Serialize;
use store::Day;

use crate::manifest::Crate;
use crate::project::Project;

/// The stars of each day that has a crate.
type Year = BTreeMap<u8, usize>;

/// The stars of some puzzles.
pub struct Stars {
    pub puzzles: Vec<(Crate, usize)>,
    pub years: BTreeMap<u16, Year>,
    /// A failure if a file of answers could not be read, which has been said.
    pub status: ExitCode,
}

impl Stars {
    pub fn of(project: &Project, puzzles: Vec<Crate>) -> Result<Self> {
        let mut record = store::Stars::open(&project.workspace)?;
        let counts = Vec::from_iter(puzzles.iter().map(|puzzle| record.count(&puzzle.id)));
        let status =
            if counts.iter().all(Result::is_ok) { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        let counts = counts.into_iter().map(|count| count.map_err(output::error).unwrap_or(0));
        let mut puzzles: Vec<(Crate, usize)> = puzzles.into_iter().zip(counts).collect();
        let mut years = BTreeMap::<u16, Year>::new();
        for (Day { year, day }, stars) in
            puzzles.iter().filter_map(|(one, stars)| one.day.zip(Some(*stars)))
        {
            let best = years.entry(year).or_default().entry(day).or_default();
            *best = stars.min(2).max(*best);
        }
        years.iter_mut().for_each(|(&year, days)| give_last_star(year, days));
        for (puzzle, stars) in &mut puzzles {
            let last = puzzle.day.filter(|day| day.is_last() && *stars > 0);
            *stars = last.map_or(*stars, |Day { year, day }| years[&year][&day]);
        }
        Ok(Self { puzzles, years, status })
    }
}

pub fn run(project: &Project, which: Option<&str>, as_json: bool) -> Result<ExitCode> {
    #[derive(Serialize)]
    struct Row {
        id: String,
        day: Option<String>,
        stars: usize,
    }
    let Stars { puzzles, years, status } = Stars::of(project, project.named_or_all(which)?)?;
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
    Ok(status)
}

/// The last day has no second part. Its second star comes with all the others.
fn give_last_star(year: u16, days: &mut Year) {
    let last = Day::days_in(year);
    if (1..last).all(|day| days.get(&day) == Some(&2)) && days.get(&last) == Some(&1) {
        days.insert(last, 2);
    }
}

/// ```text
///                         1 1 1
///       1 2 3 4 5 6 7 8 9 0 1 2
/// 2025  ★ ★ ☆ ○ · · · · · · · ·   5 of 24
/// ```
fn overview(years: &BTreeMap<u16, Year>, undated: &[(&str, usize)]) -> String {
    let longest = years.keys().map(|&year| Day::days_in(year)).max().unwrap_or(0);
    let heading = |digit: fn(u8) -> String| {
        style(format!("     {}", (1..=longest).map(digit).collect::<String>())).dim().to_string()
    };
    let mut lines = Vec::new();
    if longest > 0 {
        lines
            .push(heading(|day| if day < 10 { "  ".to_owned() } else { format!(" {}", day / 10) }));
        lines.push(heading(|day| format!(" {}", day % 10)));
    }
    for (&year, days) in years {
        let last = Day::days_in(year);
        let marks: Vec<String> = (1..=last).map(|day| mark(days.get(&day).copied())).collect();
        let gap = "  ".repeat(usize::from(longest - last));
        lines.push(format!(
            "{}  {}{gap}  {}",
            style(year).bold(),
            marks.join(" "),
            score(year, days)
        ));
    }
    if !undated.is_empty() {
        let marks: Vec<_> =
            undated.iter().map(|&(id, n)| format!("{} {id}", mark(Some(n)))).collect();
        lines.push(format!("other {}", marks.join("  ")));
    }
    let stars = years.values().flat_map(Year::values).chain(undated.iter().map(|(_, stars)| stars));
    let [three, both, one, none] = [3, 2, 1, 0].map(|stars| mark(Some(stars)));
    let three = if stars.clone().any(|&it| it == 3) {
        format!("{three} three parts  ")
    } else {
        String::new()
    };
    let total: usize = stars.sum();
    lines.push(format!("\nStars: {total}    {three}{both} both parts  {one} one  {none} none yet"));
    lines.join("\n")
}

/// The month as on a wall, with the stars beside each date.
fn december(year: u16, days: &Year) -> String {
    let weekdays = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
    let mut cells = vec![" ".repeat(5); Day { year, day: 1 }.weekday()];
    cells.extend((1..=Day::days_in(year)).map(|day| match days.get(&day) {
        Some(&n) => {
            format!("{day:2} {}{}", style("★".repeat(n)).yellow(), style("○".repeat(2 - n)).dim())
        }
        None => style(format!("{day:2}   ")).dim().to_string(),
    }));
    let title = format!("{}  {}", style(format!("December {year}")).bold(), score(year, days));
    let mut lines = vec![title, style(weekdays.join("    ")).dim().to_string()];
    lines.extend(cells.chunks(7).map(|week| week.join("  ").trim_end().to_owned()));
    lines.join("\n")
}

fn mark(stars: Option<usize>) -> String {
    match stars {
        Some(3) => style("★★★").yellow(),
        Some(2) => style("★").yellow(),
        Some(1) => style("☆").cyan(),
        Some(_) => style("○"),
        None => style("·").dim(),
    }
    .to_string()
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
        give_last_star(2025, &mut days);
        assert_eq!(score(2025, &days), "22 of 24");
        days.insert(11, 2);
        give_last_star(2025, &mut days);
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
    }
}
