//! `cargo xtask bench`: timings of optimised code, and the table of them in the docs.

use std::ffi::OsString;
use std::process::{ExitCode, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cli_base::output;
use cli_base::report::BenchRow;

use crate::args::ForRunner;
use crate::exit::Usage;
use crate::project::Project;
use crate::runner::{Profile, Runner};

const PAGE: &str = "docs/performance.md";
const HEAD: &str =
    "| id | engine | median | parse | part 1 | part 2 |\n|---|---|---|---|---|---|\n";

pub fn run(
    project: &Project,
    ForRunner { name, mut args, .. }: ForRunner,
    write: bool,
) -> Result<ExitCode> {
    let write = args.extract_if(.., |word| word == "--write").count() > 0 || write;
    let no_options =
        Usage(format!("--write takes no options, since {PAGE} has no column for them"));
    ensure!(!write || args.is_empty(), no_options);
    let runner = Runner::build(project, &project.named_or_all(name.as_deref())?, Profile::Timing)?;
    let args = ["bench".to_owned()].into_iter().chain(name).map(OsString::from).chain(args);
    if !write {
        return runner.show(args);
    }
    let (succeeded, timings) = runner.lines(args.chain(["--json".into()]), Stdio::inherit())?;
    ensure!(succeeded, "the benchmark failed, so {PAGE} is unchanged");
    store::replace(&project.path(PAGE), rewritten(&project.read(PAGE)?, &timings)?.as_bytes())?;
    output::print(format_args!("Rewrote the table in {PAGE}."))?;
    Ok(ExitCode::SUCCESS)
}

/// The page with new rows for the puzzles in `timings`. Those of other puzzles stay.
fn rewritten(page: &str, timings: &[BenchRow]) -> Result<String> {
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

fn row(timing: &BenchRow) -> String {
    let time = |nanos: Option<u64>| {
        nanos.map_or("-".to_owned(), |it| format!("{:.1?}", Duration::from_nanos(it)))
    };
    let times =
        [Some(timing.times.median_ns), Some(timing.parse_ns), timing.part1_ns, timing.part2_ns];
    format!("| {} | {} | {} |\n", timing.id, timing.engine, times.map(time).join(" | "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_measured_puzzles_rows_change() {
        let page = format!("text\n{HEAD}| a | old | 1 |\n| b | old | 2 |\n\n| a | other table |\n");
        let mut row = BenchRow { id: "a".into(), engine: "new".into(), ..BenchRow::default() };
        (row.times.median_ns, row.parse_ns, row.part1_ns) = (2500, 40, Some(2000));
        let rows = &[row];
        let expected = page.replace("| old | 1 |", "| new | 2.5µs | 40.0ns | 2.0µs | - |");
        assert_eq!(rewritten(&page, rows).unwrap(), expected);
        assert!(rewritten("no table", rows).is_err());
    }
}
