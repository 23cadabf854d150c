//! `cargo xtask test` and `test-all`: a crate that fails, or does not compile, stops no other.

mod cargo_test;

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cargo_metadata::Package;
use cli_base::{CheckRow, Sink, Table, Totals, Verdict, exit, in_order, output};

use crate::{Build, Crate, Messages, Profile, Project, Runner, cargo, freshness, runner};

/// A crate that takes longer is named.
const PATIENCE: Duration = Duration::from_secs(5);
/// The tools' own tests have a deadline in any case, so that a hang among them has an end.
const TOOLS_TIMEOUT: Duration = Duration::from_secs(20 * 60);

/// What came of testing one crate.
#[derive(Default)]
struct Tally {
    tests: Totals,
    /// Only a puzzle has stored answers.
    answers: Option<Totals>,
    is_broken: bool,
    /// The output of what failed.
    log: String,
}

/// A runner that has a puzzle, or else the compiler's errors.
type Built = Result<Arc<Runner>, String>;

/// `cargo xtask test`. One puzzle gets the runner's own table of its stored answers.
pub fn some(project: &Project, which: Option<&str>, timeout: Option<Duration>) -> Result<()> {
    let puzzles = project.named_or_current(which)?;
    let [puzzle] = &puzzles[..] else { return table(project, &puzzles, timeout) };
    let runner = Runner::build(project, &puzzles, Profile::Dev)?;
    let tally = cargo_test::run(&puzzle.id, timeout)?;
    if !tally.log.is_empty() {
        output::to_stderr(&tally.log);
    }
    output::print(format_args!("tests: {}\n", tally.cells()[0]))?;
    runner::show(&mut check(&runner, &puzzle.id, timeout))?;
    exit::with(u8::from(tally.count(Verdict::Failed) > 0))
}

/// `cargo xtask test-all`, with the tests of the `tools` and their `slow` ones if those are wanted.
pub fn all(project: &Project, tools: bool, slow: bool, timeout: Option<Duration>) -> Result<()> {
    let has_tests = |package: &Package| package.targets.iter().any(|it| it.test || it.doctest);
    let mut members = cargo::members()?;
    members.retain(|(krate, package)| !project.is_tool(krate) || tools && has_tests(package));
    let mut crates = Vec::from_iter(members.into_iter().map(|(krate, _)| krate));
    let is_left_out = |it: &mut Crate| !slow && project.is_tool(it) && it.is_marked("slow");
    let left_out = Vec::from_iter(crates.extract_if(.., is_left_out).map(|it| it.id)).join(", ");
    // The tools come last. Those that test the others from outside take longest, so they start early.
    let rank = |krate: &Crate| project.is_tool(krate).then(|| !krate.id.ends_with("-tests"));
    crates.sort_by_key(|krate| (rank(krate), krate.day, krate.id.clone()));
    let result = table(project, &crates, timeout);
    if !left_out.is_empty() {
        output::note(format!("left out the slow tests of {left_out}; --slow adds them"));
    }
    result
}

/// Tests the crates on all cores, with a row for each, and then says what failed.
fn table(project: &Project, crates: &[Crate], timeout: Option<Duration>) -> Result<()> {
    freshness::renew(project, &[])?;
    let mut runners = runners(project, &project.puzzles_among(crates.to_vec()).all)?;
    // The xtask's crates ask for other features of their dependencies, so each is built on its own.
    build_tests(
        crates.iter().filter(|it| !it.folder.starts_with(project.root.join("crates/tools"))),
    )?;
    let jobs = Vec::from_iter(crates.iter().map(|krate| {
        let timeout = timeout.or(project.is_tool(krate).then_some(TOOLS_TIMEOUT));
        (krate.id.clone(), runners.remove(&krate.id), timeout)
    }));
    let work = |(id, built, timeout): (String, _, _), send: Sink<_>| {
        let (start, slow) = (Instant::now(), format!("still testing {id}"));
        let tally = output::note_if_slow(slow, PATIENCE, || test(&id, built, timeout));
        send((id, tally, format!("{:5.1}s", start.elapsed().as_secs_f64())));
    };

    let widest = crates.iter().map(|krate| krate.id.len()).fold(0, usize::max);
    let mut table = Table(vec![widest, 0, 6, 20, 0]);
    output::print(table.row(&["crate", "result", "time", "tests", "stored answers"]))?;
    let (mut passed, mut failed, mut failures) = (0, 0, Vec::new());
    // Cargo builds for one crate at a time, so one thread more keeps it building while others test.
    in_order(jobs, cli_base::cores().saturating_add(1), work, |(id, tally, time)| {
        let tally = tally?;
        let (is_ok, [tests, answers]) = (tally.count(Verdict::Failed) == 0, tally.cells());
        let row = table.row(&[&*id, if is_ok { "ok" } else { "FAILED" }, &time, &tests, &answers]);
        passed += tally.count(Verdict::Passed);
        failed += tally.count(Verdict::Failed);
        failures.extend((!is_ok).then_some((id, tally.log)));
        output::print(row)
    })?;

    failures.iter().for_each(|(id, log)| output::to_stderr(format!("\n---- {id} ----\n{log}")));
    output::print(format_args!("\n{passed} passed, {failed} failed"))?;
    let ids = Vec::from_iter(failures.iter().map(|(id, _)| id.as_str()));
    ensure!(ids.is_empty(), "these crates failed: {}", ids.join(", "));
    Ok(())
}

/// Builds one runner with all `puzzles`, and gives it for each id. If that fails, each half gets a
/// runner of its own, and so on until the puzzles that are to blame stand alone.
fn runners(project: &Project, puzzles: &[Crate]) -> Result<BTreeMap<String, Built>> {
    if puzzles.is_empty() {
        return Ok(BTreeMap::new());
    }
    let messages = Messages::Kept("the puzzles");
    let (build, runner) = Runner::try_build(project, puzzles, Profile::Dev, messages)?;
    if runner.is_none() && puzzles.len() > 1 {
        let (first, second) = puzzles.split_at(puzzles.len() / 2);
        return Ok(runners(project, first)?.into_iter().chain(runners(project, second)?).collect());
    }
    let built = runner.map(Arc::new).ok_or(build.log);
    Ok(puzzles.iter().map(|puzzle| (puzzle.id.clone(), built.clone())).collect())
}

/// Builds the tests of many crates in one go, which keeps all cores busy. Each crate's own `cargo test`
/// then finds them built, or shows why they are not.
fn build_tests<'a>(crates: impl Iterator<Item = &'a Crate>) -> Result<()> {
    let packages: String = crates.map(|krate| format!(" -p {}", krate.id)).collect();
    if packages.is_empty() {
        return Ok(());
    }
    let command = cargo::cargo(&format!("build --tests --profile test --keep-going{packages}"));
    Build::run(command, Messages::Kept("the tests")).map(drop)
}

/// `runner check ID`
fn check(runner: &Runner, id: &str, timeout: Option<Duration>) -> Command {
    let timeout = timeout.map(|limit| format!("--timeout={}", limit.as_secs_f64()));
    let mut command = runner.command();
    command.args(["check", id]).args(timeout);
    command
}

/// Runs a crate's tests. A puzzle has been `built` into a runner, which checks its stored answers.
fn test(id: &str, built: Option<Built>, timeout: Option<Duration>) -> Result<Tally> {
    let runner = match built {
        None => return cargo_test::run(id, timeout),
        Some(Err(log)) => return Ok(Tally { is_broken: true, log, ..Tally::default() }),
        Some(Ok(runner)) => runner,
    };
    let mut tally = cargo_test::run(id, timeout)?;
    let fault = |error| vec![CheckRow { error: Some(format!("{error:#}")), ..CheckRow::default() }];
    let rows = runner::rows(check(&runner, id, timeout).arg("--jobs=1")).unwrap_or_else(fault);
    let answers = tally.answers.insert(Totals::default());
    for row in rows.into_iter().filter(|row| row.result != Verdict::Skipped) {
        answers.add(row.result, 1);
        tally.log.extend((row.result == Verdict::Failed).then(|| format!("{row}\n")));
    }
    Ok(tally)
}

impl Tally {
    fn count(&self, verdict: Verdict) -> usize {
        let broken = usize::from(self.is_broken && verdict == Verdict::Failed);
        broken + self.tests.of(verdict) + self.answers.as_ref().map_or(0, |it| it.of(verdict))
    }

    /// The cells for the tests and for the stored answers.
    fn cells(&self) -> [String; 2] {
        let answers = self.answers.as_ref().map(|it| it.in_words(&[])).unwrap_or_default();
        [if self.is_broken { "does not compile".into() } else { self.tests.in_words(&[]) }, answers]
    }
}
