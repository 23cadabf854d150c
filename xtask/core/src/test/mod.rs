//! `cargo xtask test` and `test-all`: a crate that fails, or does not compile, stops no other.

mod cargo_test;

use std::process::{ExitCode, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cli_base::report::{CheckRow, Totals, Verdict};
use cli_base::which::Listed;
use cli_base::{Table, in_order, output};

use crate::cargo::{self, Messages};
use crate::freshness;
use crate::manifest::Crate;
use crate::project::Project;
use crate::runner::{Profile, Runner};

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

/// A crate to test.
struct Entry {
    id: String,
    timeout: Option<Duration>,
    /// For a puzzle: a runner that has it, or else the compiler's errors.
    runner: Option<Result<Arc<Runner>, String>>,
}

/// `cargo xtask test`. One puzzle gets the runner's own table of its stored answers.
pub fn some(project: &Project, which: Option<&str>, timeout: Option<Duration>) -> Result<ExitCode> {
    let puzzles = project.named_or_current(which)?;
    let [puzzle] = &puzzles[..] else { return table(project, &puzzles, timeout) };
    let runner = Runner::build(project, &puzzles, Profile::Dev)?;
    let tally = cargo_test::run(&puzzle.id, timeout)?;
    if !tally.log.is_empty() {
        output::to_stderr(&tally.log);
    }
    output::print(format_args!("tests: {}\n", tally.cells()[0]))?;
    let answers = runner.show(check_args(&puzzle.id, timeout))?;
    Ok(if tally.count(Verdict::Failed) > 0 { ExitCode::FAILURE } else { answers })
}

/// `cargo xtask test-all`
pub fn all(
    project: &Project,
    with_tools: bool,
    with_slow: bool,
    timeout: Option<Duration>,
) -> Result<ExitCode> {
    let (mut others, mut tools, mut slow) = (Vec::new(), Vec::new(), Vec::new());
    for member in cargo::members()? {
        let krate = Crate::read(member.manifest_path.with_file_name("").as_std_path())?;
        if !project.is_tool(&krate) {
            others.push(krate);
        } else if with_tools && krate.is_marked("slow") && !with_slow {
            slow.push(krate.id);
        } else if with_tools && member.targets.iter().any(|target| target.test || target.doctest) {
            tools.push(krate);
        }
    }
    others.sort_by(Listed::order);
    // The crates that test the tools from outside take longest, so they start early.
    tools.sort_by_key(|krate| (!krate.id.ends_with("-tests"), krate.id.clone()));
    let status = table(project, &[others, tools].concat(), timeout);
    if !slow.is_empty() {
        output::note(format!(
            "left out {}, which builds further workspaces; --slow adds it",
            slow.join(", ")
        ));
    }
    status
}

/// Tests the crates on all cores, with a row for each, and then says what failed.
fn table(project: &Project, crates: &[Crate], timeout: Option<Duration>) -> Result<ExitCode> {
    freshness::renew(project, &[])?;
    let entry = |krate: &Crate| {
        let timeout = timeout.or(project.is_tool(krate).then_some(TOOLS_TIMEOUT));
        Entry { id: krate.id.clone(), timeout, runner: None }
    };
    let mut entries = Vec::from_iter(crates.iter().map(entry));
    add_runners(project, &project.puzzles_among(crates.to_vec()), &mut entries)?;

    let mut table =
        Table(vec![crates.iter().map(|it| it.id.len()).fold(0, usize::max), 0, 6, 20, 0]);
    output::print(table.row(&["crate", "result", "time", "tests", "stored answers"]))?;
    let work = |entry: Entry, send: &dyn Fn(_)| {
        let start = Instant::now();
        let tally =
            output::note_if_slow(format!("still testing {}", entry.id), PATIENCE, || entry.test());
        send((entry.id, tally, start.elapsed()));
    };
    let (mut passed, mut failed, mut failures) = (0, 0, Vec::new());
    // Cargo builds for one crate at a time, so one thread more keeps it building while others test.
    in_order(entries, cli_base::cores().saturating_add(1), work, |(id, tally, time)| {
        let tally = tally?;
        let (result, time) =
            (if tally.count(Verdict::Failed) > 0 { "FAILED" } else { "ok" }, time.as_secs_f64());
        let [tests, answers] = tally.cells();
        output::print(table.row(&[&id, result, &format!("{time:5.1}s"), &tests, &answers]))?;
        passed += tally.count(Verdict::Passed);
        failed += tally.count(Verdict::Failed);
        failures.extend((result != "ok").then_some((id, tally.log)));
        Ok(())
    })?;

    failures.iter().for_each(|(id, log)| output::to_stderr(format!("\n---- {id} ----\n{log}")));
    output::print(format_args!("\n{passed} passed, {failed} failed"))?;
    let ids = Vec::from_iter(failures.iter().map(|(id, _)| id.as_str()));
    ensure!(ids.is_empty(), "these crates failed: {}", ids.join(", "));
    Ok(ExitCode::SUCCESS)
}

/// Builds one runner with all `puzzles`. If that fails, each half gets a runner of its own, and so on
/// until the puzzles that are to blame stand alone.
fn add_runners(project: &Project, puzzles: &[Crate], entries: &mut [Entry]) -> Result<()> {
    if puzzles.is_empty() {
        return Ok(());
    }
    let (build, runner) =
        Runner::try_build(project, puzzles, Profile::Dev, Messages::Kept("the puzzles"))?;
    if runner.is_none() && puzzles.len() > 1 {
        let (first, second) = puzzles.split_at(puzzles.len() / 2);
        return add_runners(project, first, entries)
            .and_then(|()| add_runners(project, second, entries));
    }
    let runner = runner.map(Arc::new).ok_or(build.log);
    for entry in entries.iter_mut().filter(|entry| puzzles.iter().any(|it| it.id == entry.id)) {
        entry.runner = Some(runner.clone());
    }
    Ok(())
}

fn check_args(id: &str, timeout: Option<Duration>) -> Vec<String> {
    let timeout = timeout.map(|limit| format!("--timeout={}", limit.as_secs_f64()));
    ["check".to_owned(), id.to_owned()].into_iter().chain(timeout).collect()
}

impl Entry {
    fn test(&self) -> Result<Tally> {
        let runner = match &self.runner {
            Some(Err(log)) => {
                return Ok(Tally { is_broken: true, log: log.clone(), ..Tally::default() });
            }
            runner => runner.iter().flatten().next(),
        };
        let mut tally = cargo_test::run(&self.id, self.timeout)?;
        let Some(runner) = runner else { return Ok(tally) };

        let args = check_args(&self.id, self.timeout)
            .into_iter()
            .chain(["--json".into(), "--jobs=1".into()]);
        let answers = tally.answers.insert(Totals::default());
        let rows = runner.check(args).unwrap_or_else(|error| {
            vec![CheckRow { error: Some(format!("{error:#}")), ..CheckRow::default() }]
        });
        for row in rows.into_iter().filter(|row| row.result != Verdict::Skipped) {
            answers.add(row.result, 1);
            tally.log.extend((row.result == Verdict::Failed).then(|| format!("{row}\n")));
        }
        Ok(tally)
    }
}

impl Runner {
    /// The rows of a `check` or an `--example` with these arguments. It is an error if some may be missing.
    pub fn check(&self, args: impl IntoIterator<Item = String>) -> Result<Vec<CheckRow>> {
        let (succeeded, rows) = self.lines::<CheckRow>(args, Stdio::null())?;
        ensure!(
            succeeded || rows.iter().any(|row| row.result == Verdict::Failed),
            "the runner has failed"
        );
        Ok(rows)
    }
}

impl Tally {
    fn count(&self, verdict: Verdict) -> usize {
        let broken = usize::from(self.is_broken && verdict == Verdict::Failed);
        self.tests.of(verdict)
            + self.answers.as_ref().map_or(0, |answers| answers.of(verdict))
            + broken
    }

    /// The cells for the tests and for the stored answers.
    fn cells(&self) -> [String; 2] {
        let words = |totals: &Totals| {
            Some(totals.in_words(&[])).filter(|it| !it.is_empty()).unwrap_or("none".into())
        };
        let tests = if self.is_broken { "does not compile".to_owned() } else { words(&self.tests) };
        [tests, self.answers.as_ref().map(words).unwrap_or_default()]
    }
}
