//! `cargo xtask bench`: release timings, and the table of them in the docs.

use std::ffi::OsString;
use std::process::{ExitCode, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::finish;
use crate::project::{Project, Puzzle, cargo};

const PAGE: &str = "docs/performance.md";
const HEAD: &str =
    "| id | engine | median | parse | part 1 | part 2 |\n|---|---|---|---|---|---|\n";

pub fn run(
    project: &Project,
    puzzle: Option<&Puzzle>,
    args: &[OsString],
    write: bool,
) -> Result<ExitCode> {
    let mut command =
        puzzle.map_or_else(|| cargo("run -q --release -p runner --"), |puzzle| puzzle.runner(true));
    command.arg("bench").args(puzzle.map(|puzzle| &puzzle.id)).args(args);
    if !write {
        return finish(&mut command);
    }
    let output =
        command.arg("--json").stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    ensure!(output.status.success(), "the benchmark failed, so {PAGE} is unchanged");
    let page = rewritten(&project.read(PAGE)?, &String::from_utf8(output.stdout)?)?;
    store::replace(&project.path(PAGE), page.as_bytes())?;
    println!("Rewrote the table in {PAGE}.");
    Ok(ExitCode::SUCCESS)
}

/// The page with new rows for the puzzles in `json`. Those of other puzzles stay.
fn rewritten(page: &str, json: &str) -> Result<String> {
    let (before, rest) = page
        .split_once(HEAD)
        .with_context(|| format!("{PAGE} has no table that begins\n{HEAD}"))?;
    let old: Vec<&str> =
        rest.split_inclusive('\n').take_while(|line| line.starts_with('|')).collect();
    let new = json.lines().map(row).collect::<Result<Vec<_>>>()?;
    let id = |row: &str| row.split('|').nth(1).map(str::to_owned);
    let mut rows: Vec<&str> =
        old.iter().copied().filter(|old| new.iter().all(|new| id(new) != id(old))).collect();
    rows.extend(new.iter().map(String::as_str));
    rows.sort_by_key(|row| id(row));
    Ok([before, HEAD, &rows.concat(), &rest[old.concat().len()..]].concat())
}

fn row(json: &str) -> Result<String> {
    let timing = jzon::parse(json)?;
    let time = |key: &str| {
        timing[key]
            .as_u64()
            .map_or("-".to_owned(), |nanos| format!("{:.1?}", Duration::from_nanos(nanos)))
    };
    let times = ["median_ns", "parse_ns", "part1_ns", "part2_ns"].map(time).join(" | ");
    Ok(format!("| {} | {} | {times} |\n", timing["id"], timing["engine"]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_measured_puzzles_rows_change() {
        let page = format!("text\n{HEAD}| a | old | 1 |\n| b | old | 2 |\n\n| a | other table |\n");
        let json = r#"{"id":"a","engine":"new","median_ns":2500,"parse_ns":40,"part1_ns":2000,"part2_ns":null}"#;
        let expected = page.replace("| old | 1 |", "| new | 2.5µs | 40.0ns | 2.0µs | - |");
        assert_eq!(rewritten(&page, json).unwrap(), expected);
        assert!(rewritten("no table", json).is_err());
    }
}
