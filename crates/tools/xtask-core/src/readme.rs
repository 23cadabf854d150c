//! `cargo xtask readme`: a table of stars and times for each year, between two markers in README.md.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use cli_base::output;
use store::{Benches, Record};

use crate::Project;
use crate::manifest::{Crate, text_at};
use crate::stars::{Starred, Stars, score};

const README: &str = "README.md";
const BEGIN: &str = "<!-- stars: begin -->";
const END: &str = "<!-- stars: end -->";
const TABLE_HEAD: &str = "| day | puzzle | stars | time |\n|---|---|---|---|\n";

pub fn run(project: &Project) -> Result<()> {
    let stars = Stars::of(project, project.puzzles()?.all)?;
    ensure!(stars.is_whole, "{README} is unchanged");
    let path = project.path(README);
    let old =
        if path.exists() { fs::read_to_string(&path).context(README)? } else { String::new() };
    let new = with_tables(&old, &tables(project, &stars, &old)?)?;
    if new != old {
        store::replace(&path, new.as_bytes())?;
    }
    output::print(format!("{README} now shows your stars and times."))
}

/// A heading and a table for each year. The latest comes first, and the puzzles without a day last.
fn tables(project: &Project, stars: &Stars, old_readme: &str) -> Result<String> {
    let year_of = |starred: &Starred| starred.puzzle.day.map(|day| day.year);
    let mut text = String::new();
    for group in stars.puzzles.chunk_by(|a, b| year_of(a) == year_of(b)).rev() {
        let heading = match year_of(&group[0]) {
            Some(year) => format!("{year}: {} stars", score(year, &stars.years[&year]).trim()),
            None => "Other puzzles".to_owned(),
        };
        text += &format!("### {heading}\n\n{TABLE_HEAD}");
        for starred in group {
            text += &row(project, starred, old_readme)?;
        }
        text += "\n";
    }
    Ok(text)
}

fn row(project: &Project, Starred { puzzle, stars }: &Starred, old_readme: &str) -> Result<String> {
    let day = puzzle.day.map_or(String::new(), |day| day.day.to_string());
    let benches = Benches::read(&project.workspace.files(&puzzle.id).benches)?;
    let time = match benches.usual_time() {
        Some(time) => format!("{time:.1?}"),
        // Git ignores the benches, so on another machine the table is the only record of a time.
        None => time_in(old_readme, puzzle).unwrap_or_default().to_owned(),
    };
    Ok(format!("| {day} | {} | {} | {time} |\n", link(puzzle), "★".repeat(*stars)))
}

/// The time that a README has in the puzzle's row.
fn time_in<'a>(readme: &'a str, puzzle: &Crate) -> Option<&'a str> {
    let from_begin = readme.lines().skip_while(|line| line.trim() != BEGIN);
    let mut tables = from_begin.take_while(|line| line.trim() != END);
    let link_end = format!("]({})", path_of(puzzle));
    let row = tables.find(|line| line.contains(&link_end))?;
    let last_cell = row.rsplit('|').nth(1)?;
    Some(last_cell.trim())
}

/// The puzzle's title, or else its id, as a link to its crate.
fn link(puzzle: &Crate) -> String {
    let title = match text_at(&puzzle.manifest, "package.description") {
        None | Some("Untitled") => &puzzle.id,
        Some(title) => title,
    };
    format!("[{}]({})", escaped(title), path_of(puzzle))
}

fn path_of(puzzle: &Crate) -> String {
    format!("crates/{}", puzzle.folder_name().replace(' ', "%20"))
}

/// The text as Markdown that fits into a cell of a table.
fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    for character in text.replace('\n', " ").chars() {
        if r"\|[]<>*_`".contains(character) {
            markdown.push('\\');
        }
        markdown.push(character);
    }
    markdown
}

/// The README with `tables` between its markers. If both are missing, they are added at the end.
fn with_tables(readme: &str, tables: &str) -> Result<String> {
    let line_end = if readme.contains("\r\n") { "\r\n" } else { "\n" };
    let block = format!("{BEGIN}\n\n{tables}{END}\n").replace('\n', line_end);
    if readme.is_empty() {
        return Ok(block);
    }

    let lines = Vec::from_iter(readme.split_inclusive('\n'));
    let begins = places_of(BEGIN, &lines);
    let ends = places_of(END, &lines);
    match (&begins[..], &ends[..]) {
        ([], []) => {
            let empty_line = line_end.repeat(if readme.ends_with('\n') { 1 } else { 2 });
            Ok([readme, &empty_line, &block].concat())
        }
        (&[begin], &[end]) if begin < end => {
            Ok([lines[..begin].concat(), block, lines[end + 1..].concat()].concat())
        }
        _ => {
            let last = begins.iter().chain(&ends).max().unwrap_or(&0);
            bail!("{README}: line {}: expected one {BEGIN} and then one {END}", last + 1)
        }
    }
}

/// The indices of the lines that hold the marker and nothing else.
fn places_of(marker: &str, lines: &[&str]) -> Vec<usize> {
    (0..lines.len()).filter(|&index| lines[index].trim() == marker).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_between_the_markers_changes() {
        let added = with_tables("# Mine", "old\n").unwrap();
        assert_eq!(added, format!("# Mine\n\n{BEGIN}\n\nold\n{END}\n"));
        let around = format!("\u{feff}{added}below  \n").replace('\n', "\r\n");
        assert_eq!(with_tables(&around, "new\n").unwrap(), around.replace("old", "new"));
        for damaged in [format!("a\n{BEGIN}\nmine"), format!("{END}\n{BEGIN}")] {
            assert!(with_tables(&damaged, "").unwrap_err().to_string().contains("line 2"));
        }
    }
}
