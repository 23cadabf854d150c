//! `cargo xtask bench`: timings of optimised code, and the table of them in the docs.

use anyhow::{Context, Result, ensure};
use cli_base::{BenchRow, exit, output};

use crate::args::Bench;
use crate::{ForRunner, Profile, Project, Runner, runner};

const PAGE: &str = "docs/performance.md";
const HEAD: &str =
    "| id | engine | median | parse | part 1 | part 2 |\n|---|---|---|---|---|---|\n";

pub fn run(project: &Project, Bench { write, mut words }: Bench) -> Result<()> {
    // After an id, clap takes the flag for one of the runner's words.
    let writes_page = words.take_flag("--write") || write;
    let ForRunner { name, args, .. } = words.split();
    if writes_page {
        let why = format!("--write takes no options, since {PAGE} has no column for them");
        ensure!(args.is_empty(), exit::usage_error(why));
    }

    let puzzles = project.named_or_all(name.as_deref())?;
    let runner = Runner::build(project, &puzzles, Profile::Timing)?;
    let mut command = runner.command();
    command.arg("bench").args(name).args(args);
    if !writes_page {
        return runner::show(&mut command);
    }

    let (succeeded, timings) = runner::lines(command.arg("--json"))?;
    ensure!(succeeded, "the benchmark failed, so {PAGE} is unchanged");
    let page = rewritten(&project.read(PAGE)?, &timings)?;
    store::replace(&project.path(PAGE), page.as_bytes())?;
    output::print(format_args!("Rewrote the table in {PAGE}."))
}

/// The page with new rows for the puzzles in `timings`. The rows of other puzzles stay.
fn rewritten(page: &str, timings: &[BenchRow]) -> Result<String> {
    let no_table = || format!("{PAGE} has no table that begins\n{HEAD}");
    let (before, rest) = page.split_once(HEAD).with_context(no_table)?;
    let old_rows = rest.split_inclusive('\n').take_while(|line| line.starts_with('|'));
    let mut rows = Vec::from_iter(old_rows.map(String::from));
    let after = &rest[rows.concat().len()..];

    rows.retain(|row| timings.iter().all(|timing| timing.id != id_in(row)));
    for timing in timings {
        let [whole, parse, part1, part2, _part3] = timing.stages().map(BenchRow::cell);
        let BenchRow { id, engine, .. } = timing;
        rows.push(format!("| {id} | {engine} | {whole} | {parse} | {part1} | {part2} |\n"));
    }
    rows.sort_by(|a, b| id_in(a).cmp(id_in(b)));
    Ok([before, HEAD, &rows.concat(), after].concat())
}

fn id_in(row: &str) -> &str {
    row.split('|').nth(1).unwrap_or_default().trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_measured_puzzles_rows_change() {
        let page = format!("text\n{HEAD}| a | old | 1 |\n| b | old | 2 |\n\n| a | other table |\n");
        let mut row = BenchRow { id: "a".into(), engine: "new".into(), ..BenchRow::default() };
        row.times.median_ns = 2500;
        row.parse_ns = 40;
        row.part1_ns = Some(2000);
        let rows = &[row];
        let expected = page.replace("| old | 1 |", "| new | 2.5µs | 40.0ns | 2.0µs | - |");
        assert_eq!(rewritten(&page, rows).unwrap(), expected);
        assert!(rewritten("no table", rows).is_err());
    }
}
