//! `cargo xtask bench`: timings of optimised code, and the table of them in the docs.

use std::ffi::OsString;
use std::process::{ExitCode, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cli_base::output;
use jzon::JsonValue;

use crate::exit::Usage;
use crate::project::Project;
use crate::runner::{Profile, Runner};

const PAGE: &str = "docs/performance.md";
const HEAD: &str =
    "| id | engine | median | parse | part 1 | part 2 |\n|---|---|---|---|---|---|\n";

pub fn run(
    project: &Project,
    which: Option<&str>,
    mut options: Vec<OsString>,
    write: bool,
) -> Result<ExitCode> {
    let write = options.extract_if(.., |option| option == "--write").count() > 0 || write;
    if write && !options.is_empty() {
        bail!(Usage(format!("--write takes no options, since {PAGE} has no column for them")));
    }
    let puzzles = if which.is_some() { project.choose(which)? } else { project.puzzles()? };
    let runner = Runner::build(project, &puzzles, Profile::Timing)?;
    let args: Vec<_> =
        ["bench"].into_iter().chain(which).map(OsString::from).chain(options).collect();
    if !write {
        return runner.show(&args);
    }
    let (succeeded, timings) = runner.reports(&args, Stdio::inherit())?;
    ensure!(succeeded, "the benchmark failed, so {PAGE} is unchanged");
    store::replace(&project.path(PAGE), rewritten(&project.read(PAGE)?, &timings)?.as_bytes())?;
    output::print(format_args!("Rewrote the table in {PAGE}."))?;
    Ok(ExitCode::SUCCESS)
}

/// The page with new rows for the puzzles in `timings`. Those of other puzzles stay.
fn rewritten(page: &str, timings: &[JsonValue]) -> Result<String> {
    let (before, rest) = page
        .split_once(HEAD)
        .with_context(|| format!("{PAGE} has no table that begins\n{HEAD}"))?;
    let old: Vec<&str> =
        rest.split_inclusive('\n').take_while(|line| line.starts_with('|')).collect();
    let new: Vec<String> = timings.iter().map(row).collect();
    let id = |row: &str| row.split('|').nth(1).map(str::to_owned);
    let mut rows: Vec<&str> =
        old.iter().copied().filter(|old| new.iter().all(|new| id(new) != id(old))).collect();
    rows.extend(new.iter().map(String::as_str));
    rows.sort_by_key(|row| id(row));
    Ok([before, HEAD, &rows.concat(), &rest[old.concat().len()..]].concat())
}

fn row(timing: &JsonValue) -> String {
    let time = |key: &str| {
        timing[key]
            .as_u64()
            .map_or("-".to_owned(), |nanos| format!("{:.1?}", Duration::from_nanos(nanos)))
    };
    let times = ["median_ns", "parse_ns", "part1_ns", "part2_ns"].map(time).join(" | ");
    format!("| {} | {} | {times} |\n", timing["id"], timing["engine"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_measured_puzzles_rows_change() {
        let page = format!("text\n{HEAD}| a | old | 1 |\n| b | old | 2 |\n\n| a | other table |\n");
        let json = r#"{"id":"a","engine":"new","median_ns":2500,"parse_ns":40,"part1_ns":2000,"part2_ns":null}"#;
        let json = &[jzon::parse(json).unwrap()];
        let expected = page.replace("| old | 1 |", "| new | 2.5µs | 40.0ns | 2.0µs | - |");
        assert_eq!(rewritten(&page, json).unwrap(), expected);
        assert!(rewritten("no table", json).is_err());
    }
}
