//! `cargo xtask bench`: timings of optimised code, and the table of them in the docs.

use anyhow::{Context, Result, ensure};
use cli_base::{BenchRow, exit, output};

use crate::{ForRunner, Profile, Project, Runner, runner};

const PAGE: &str = "docs/performance.md";
const HEAD: &str =
    "| id | engine | median | parse | part 1 | part 2 |\n|---|---|---|---|---|---|\n";

pub fn run(project: &Project, words: ForRunner, write: bool) -> Result<()> {
    let ForRunner { name, mut args, .. } = words;
    let write = args.extract_if(.., |word| word == "--write").count() > 0 || write;
    let no_options = format!("--write takes no options, since {PAGE} has no column for them");
    ensure!(!write || args.is_empty(), exit::usage(no_options));
    let runner = Runner::build(project, &project.named_or_all(name.as_deref())?, Profile::Timing)?;
    let mut command = runner.command();
    if !write {
        return runner::show(command.arg("bench").args(name).args(args));
    }
    let (succeeded, timings) = runner::lines(command.args(["bench", "--json"]).args(name))?;
    ensure!(succeeded, "the benchmark failed, so {PAGE} is unchanged");
    store::replace(&project.path(PAGE), rewritten(&project.read(PAGE)?, &timings)?.as_bytes())?;
    output::print(format_args!("Rewrote the table in {PAGE}."))
}

/// The page with new rows for the puzzles in `timings`. Those of other puzzles stay.
fn rewritten(page: &str, timings: &[BenchRow]) -> Result<String> {
    let missing = || format!("{PAGE} has no table that begins\n{HEAD}");
    let (before, rest) = page.split_once(HEAD).with_context(missing)?;
    let old = rest.split_inclusive('\n').take_while(|line| line.starts_with('|'));
    let mut rows = Vec::from_iter(old.map(String::from));
    let after = &rest[rows.concat().len()..];
    let id = |row: &String| row.split('|').nth(1).unwrap_or_default().trim().to_owned();
    rows.retain(|row| timings.iter().all(|timing| timing.id != id(row)));
    for timing in timings {
        let times = timing.stages().map(BenchRow::cell)[..4].join(" | ");
        rows.push(format!("| {} | {} | {times} |\n", timing.id, timing.engine));
    }
    rows.sort_by_key(id);
    Ok([before, HEAD, &rows.concat(), after].concat())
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
