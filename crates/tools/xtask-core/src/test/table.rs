//! Tests many crates on all cores, with a row for each, and then says what failed.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cli_base::{Sink, Table, in_order, output};

use super::cargo_test;
use super::job::{Job, Kind};
use super::tally::Tally;
use crate::{Build, Crate, Messages, Profile, Project, Runner, cargo, freshness};

/// A crate that takes longer is named.
const PATIENCE: Duration = Duration::from_secs(5);

/// For each puzzle's id, a runner that has the puzzle, or else the compiler's errors.
type Runners = BTreeMap<String, Result<Arc<Runner>, String>>;

struct Row {
    id: String,
    tally: Tally,
    time: Duration,
}

pub fn run(project: &Project, jobs: Vec<Job>) -> Result<()> {
    freshness::renew(project, &[])?;
    let puzzles = jobs.iter().filter(|job| job.kind == Kind::Puzzle);
    let puzzles = Vec::from_iter(puzzles.map(|job| job.krate.clone()));
    let runners = build_runners(project, &puzzles)?;
    build_tests(&jobs)?;

    let widest_id = jobs.iter().map(|job| job.krate.id.len()).max().unwrap_or(0);
    // The rows are printed as they come, so a column starts as wide as its usual cell.
    let mut table = Table { widths: vec![widest_id, 0, 6, 20, 0] };
    output::print(table.row(&["crate", "result", "time", "tests", "stored answers"]))?;

    // Cargo builds for one crate at a time, so one thread more keeps it building while others test.
    let threads = cli_base::cores().saturating_add(1);
    let work = move |job: Job, send: Sink<_>| send(test(&job, &runners));
    let mut rows = Vec::new();
    in_order(jobs, threads, work, |row: Result<Row>| {
        let row = row?;
        output::print(table.row(&row.cells()))?;
        rows.push(row);
        Ok(())
    })?;
    conclude(&rows)
}

/// Builds one runner with all `puzzles`. If that fails, each half gets a runner of its own, and so
/// on until the puzzles that are to blame stand alone.
fn build_runners(project: &Project, puzzles: &[Crate]) -> Result<Runners> {
    if puzzles.is_empty() {
        return Ok(Runners::new());
    }
    let messages = Messages::Kept("the puzzles");
    let (build, runner) = Runner::try_build(project, puzzles, Profile::Dev, messages)?;
    if runner.is_none() && puzzles.len() > 1 {
        let (first, second) = puzzles.split_at(puzzles.len() / 2);
        let mut runners = build_runners(project, first)?;
        runners.extend(build_runners(project, second)?);
        return Ok(runners);
    }
    let built = runner.map(Arc::new).ok_or(build.log);
    Ok(puzzles.iter().map(|puzzle| (puzzle.id.clone(), built.clone())).collect())
}

/// Builds the tests of many crates in one go, which keeps all cores busy. Each crate's own
/// `cargo test` then finds them built, or shows why they are not.
fn build_tests(jobs: &[Job]) -> Result<()> {
    // The tools ask for other features of their dependencies, so each is built on its own. So is a
    // crate that needs other settings.
    let is_built_alone = |job: &Job| job.kind == Kind::Tool || job.tests_are_unoptimised();
    let together = Vec::from_iter(jobs.iter().filter(|job| !is_built_alone(job)));
    if together.is_empty() {
        return Ok(());
    }
    let mut cargo = cargo::command(&["build", "--tests", "--profile=test", "--keep-going"]);
    for job in together {
        cargo.args(["--package", &job.krate.id]);
    }
    Build::run(cargo, Messages::Kept("the tests"))?;
    Ok(())
}

fn test(job: &Job, runners: &Runners) -> Result<Row> {
    let id = job.krate.id.clone();
    let start = Instant::now();
    let work = || match runners.get(&id) {
        Some(Ok(runner)) => job.test_puzzle(runner),
        Some(Err(log)) => Ok(Tally { is_broken: true, log: log.clone(), ..Tally::default() }),
        None => cargo_test::run(job),
    };
    let tally = output::note_if_slow(format!("still testing {id}"), PATIENCE, work)?;
    Ok(Row { id, tally, time: start.elapsed() })
}

impl Row {
    fn cells(&self) -> [String; 5] {
        let result = if self.tally.failed() == 0 { "ok" } else { "FAILED" };
        [
            self.id.clone(),
            result.to_owned(),
            format!("{:5.1}s", self.time.as_secs_f64()),
            self.tally.tests_in_words(),
            self.tally.answers_in_words(),
        ]
    }
}

/// Prints the output of each crate that failed, and the totals. Fails if any crate has.
fn conclude(rows: &[Row]) -> Result<()> {
    let mut failed_ids = Vec::new();
    for Row { id, tally, .. } in rows {
        if tally.failed() > 0 {
            output::to_stderr(format!("\n---- {id} ----\n{}", tally.log));
            failed_ids.push(id.as_str());
        }
    }

    let passed: usize = rows.iter().map(|row| row.tally.passed()).sum();
    let failed: usize = rows.iter().map(|row| row.tally.failed()).sum();
    let idle = match rows.iter().filter(|row| row.tally.had_nothing_to_check()).count() {
        0 => String::new(),
        1 => ", 1 puzzle had nothing to check".to_owned(),
        count => format!(", {count} puzzles had nothing to check"),
    };
    output::print(format_args!("\n{passed} passed, {failed} failed{idle}"))?;
    ensure!(failed_ids.is_empty(), "these crates failed: {}", failed_ids.join(", "));
    Ok(())
}
