//! `cargo xtask readme`: a table of stars and times for each year, between two markers in README.md.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use store::{Benches, Record};

use crate::Project;
use crate::manifest::{Crate, text_at};
use crate::status::{Stars, score};

const README: &str = "README.md";
const BEGIN: &str = "<!-- stars: begin -->";
const END: &str = "<!-- stars: end -->";

pub fn run(project: &Project) -> Result<()> {
    let (stars, path) = (Stars::of(project, project.puzzles()?.all)?, project.path(README));
    ensure!(stars.is_whole, "{README} is unchanged");
    let old = if path.exists() { fs::read_to_string(&path).context(README)? } else { "".into() };
    let new = with_tables(&old, &tables(project, &stars, &old)?)?;
    if new != old {
        store::replace(&path, new.as_bytes())?;
    }
    cli_base::output::print(format!("The stars in {README} are up to date."))
}

/// The latest year comes first, and the puzzles without a day last.
fn tables(project: &Project, stars: &Stars, old: &str) -> Result<String> {
    let year_of = |(puzzle, _): &(Crate, usize)| puzzle.day.map(|day| day.year);
    let mut text = String::new();
    for group in stars.puzzles.chunk_by(|a, b| year_of(a) == year_of(b)).rev() {
        let heading = |year| format!("{year}: {} stars", score(year, &stars.years[&year]).trim());
        let heading = year_of(&group[0]).map_or("Other puzzles".to_owned(), heading);
        text += &format!("### {heading}\n\n| day | puzzle | stars | time |\n|---|---|---|---|\n");
        for (puzzle, stars) in group {
            let day = puzzle.day.map_or(String::new(), |day| day.day.to_string());
            let time = Benches::read(&project.workspace.files(&puzzle.id).benches)?.usual_time();
            let time = time.map(|time| format!("{time:.1?}")).or(old_time(old, puzzle));
            let (time, stars) = (time.unwrap_or_default(), "★".repeat(*stars));
            text += &format!("| {day} | {} | {stars} | {time} |\n", link(puzzle));
        }
        text += "\n";
    }
    Ok(text)
}

/// Git ignores the benches, so on another machine the table is the only record of a time.
fn old_time(readme: &str, puzzle: &Crate) -> Option<String> {
    let table = readme.lines().skip_while(|line| line.trim() != BEGIN);
    let link = format!("]({})", path_of(puzzle));
    let row = table.take_while(|line| line.trim() != END).find(|line| line.contains(&link))?;
    Some(row.rsplit('|').nth(1)?.trim().to_owned())
}

fn path_of(puzzle: &Crate) -> String {
    format!("crates/{}", puzzle.folder_name().replace(' ', "%20"))
}

fn link(puzzle: &Crate) -> String {
    let title = text_at(&puzzle.manifest, "package.description");
    let title = title.filter(|&title| title != "Untitled").unwrap_or(&puzzle.id);
    let escaped = |c: char| match c {
        '\n' => " ".to_owned(),
        _ if r"\|[]<>*_`".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    format!("[{}]({})", title.chars().map(escaped).collect::<String>(), path_of(puzzle))
}

/// A marker counts only on a line of its own. If both are missing, they are added at the end.
fn with_tables(readme: &str, tables: &str) -> Result<String> {
    let line_end = if readme.contains("\r\n") { "\r\n" } else { "\n" };
    let block = format!("{BEGIN}\n\n{tables}{END}\n").replace('\n', line_end);
    let gap = line_end.repeat(if readme.ends_with('\n') { 1 } else { 2 });
    let lines: Vec<&str> = readme.split_inclusive('\n').collect();
    let places = |marker| Vec::from_iter((0..lines.len()).filter(|&at| lines[at].trim() == marker));
    Ok(match (&places(BEGIN)[..], &places(END)[..]) {
        ([], []) if readme.is_empty() => block,
        ([], []) => [readme, &gap, &block].concat(),
        (&[at], &[end]) if at < end => lines[..at].concat() + &block + &lines[end + 1..].concat(),
        (begins, ends) => {
            let line = begins.iter().chain(ends).max().map_or(0, |at| at + 1);
            bail!("{README}: line {line}: expected one {BEGIN} and then one {END}")
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_between_the_markers_changes() {
        let [begin, end] = [BEGIN, END];
        let added = with_tables("# Mine", "old\n").unwrap();
        assert_eq!(added, format!("# Mine\n\n{begin}\n\nold\n{end}\n"));
        let around = format!("\u{feff}{added}below  \n").replace('\n', "\r\n");
        assert_eq!(with_tables(&around, "new\n").unwrap(), around.replace("old", "new"));
        for damaged in [format!("a\n{begin}\nmine"), format!("{end}\n{begin}")] {
            assert!(with_tables(&damaged, "").unwrap_err().to_string().contains("line 2"));
        }
    }
}
