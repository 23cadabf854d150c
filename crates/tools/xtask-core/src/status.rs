//! `cargo xtask status`: the stars, drawn for all years or for one.

use std::collections::BTreeMap;

use anyhow::Result;
use cli_base::{exit, output};
use console::{StyledObject, style};
use store::Day;

use crate::Project;
use crate::args::Status;
use crate::stars::{Starred, Stars, Year, score};

pub fn run(project: &Project, args: &Status) -> Result<()> {
    let stars = Stars::of(project, project.named_or_all(args.year.as_deref())?)?;
    if args.json {
        print_json(&stars)?;
    } else if args.year.is_some()
        && let Some((&year, days)) = stars.years.first_key_value()
    {
        output::print(december(year, days))?;
    } else {
        let undated = stars.puzzles.iter().filter(|starred| starred.puzzle.day.is_none());
        let undated = Vec::from_iter(undated.map(|starred| (&*starred.puzzle.id, starred.stars)));
        output::print(overview(&stars.years, &undated))?;
    }
    if stars.is_whole { Ok(()) } else { exit::with(1) }
}

fn print_json(stars: &Stars) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Row<'a> {
        id: &'a str,
        day: Option<String>,
        stars: usize,
    }
    for Starred { puzzle, stars } in &stars.puzzles {
        let day = puzzle.day.map(|day| day.to_string());
        output::print_json(&Row { id: &puzzle.id, day, stars: *stars })?;
    }
    Ok(())
}

/// A row for each year, and one for the `undated` puzzles, which are ids with their stars.
///
/// ```text
///                         1 1 1
///       1 2 3 4 5 6 7 8 9 0 1 2
/// 2025  ★ ★ ☆ ○ · · · · · · · ·   5 of 24
/// other ☆ maze
/// ```
fn overview(years: &BTreeMap<u16, Year>, undated: &[(&str, usize)]) -> String {
    let mut lines = Vec::new();
    if let Some(columns) = years.keys().map(|&year| Day::days_in(year)).max() {
        lines.push(day_numbers(columns));
        for (&year, days) in years {
            lines.push(year_row(year, days, columns));
        }
    }
    if !undated.is_empty() {
        let puzzles = undated.iter().map(|&(id, stars)| format!("{} {id}", mark(stars)));
        lines.push(format!("other {}", Vec::from_iter(puzzles).join("  ")));
    }

    let mut counts = Vec::from_iter(years.values().flat_map(Year::values).copied());
    counts.extend(undated.iter().map(|&(_id, stars)| stars));
    lines.push(String::new());
    lines.push(total_and_legend(&counts));
    lines.join("\n")
}

/// The two lines above the columns, with the tens and the ones of each day.
fn day_numbers(columns: u8) -> String {
    let mut tens = " ".repeat("2025 ".len());
    let mut ones = tens.clone();
    for day in 1..=columns {
        tens += &if day < 10 { "  ".to_owned() } else { format!(" {}", day / 10) };
        ones += &format!(" {}", day % 10);
    }
    style(format!("{tens}\n{ones}")).dim().to_string()
}

fn year_row(year: u16, days: &Year, columns: u8) -> String {
    let mut row = format!("{} ", style(year).bold());
    for day in 1..=columns {
        let cell = match days.get(&day) {
            Some(&stars) => mark(stars),
            None if day <= Day::days_in(year) => style("·").dim(),
            None => style(" "),
        };
        row += &format!(" {cell}");
    }
    format!("{row}  {}", score(year, days))
}

/// `counts` has the stars of each puzzle.
fn total_and_legend(counts: &[usize]) -> String {
    let total: usize = counts.iter().sum();
    let most = if counts.contains(&3) {
        format!("{} three parts  {} two", mark(3), mark(2))
    } else {
        format!("{} both parts", mark(2))
    };
    format!("Stars: {total}    {most}  {} one  {} none yet", mark(1), mark(0))
}

fn mark(stars: usize) -> StyledObject<&'static str> {
    match stars {
        3 => style("★★★").yellow(),
        2 => style("★").yellow(),
        1 => style("☆").cyan(),
        _ => style("○"),
    }
}

/// The month as on a wall, with the stars beside each date.
fn december(year: u16, days: &Year) -> String {
    let empty_cell = " ".repeat("25 ★★".chars().count());
    let mut cells = vec![empty_cell; Day { year, day: 1 }.weekday()];
    for day in 1..=Day::days_in(year) {
        cells.push(date_cell(day, days));
    }

    let title = style(format!("December {year}")).bold();
    let mut lines = vec![
        format!("{title}  {}", score(year, days)),
        style("Mon    Tue    Wed    Thu    Fri    Sat    Sun").dim().to_string(),
    ];
    for week in cells.chunks(7) {
        lines.push(week.join("  ").trim_end().to_owned());
    }
    lines.join("\n")
}

fn date_cell(day: u8, days: &Year) -> String {
    let Some(&stars) = days.get(&day) else {
        return style(format!("{day:2}   ")).dim().to_string();
    };
    let won = style("★".repeat(stars)).yellow();
    let open = style("○".repeat(2 - stars)).dim();
    format!("{day:2} {won}{open}")
}

#[cfg(test)]
mod tests {
    use super::*;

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
