//! The steps that test a crate, each a process, and what they add up to.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::process;
use crate::cargo::cargo;
use crate::manifest::Crate;
use crate::runner::{Runner, parse_reports};

pub enum Step {
    /// One unit or integration test. Alone in its process, it can crash without harm to the others,
    /// and its exit status is its result.
    Test {
        program: PathBuf,
        folder: PathBuf,
        name: String,
    },
    /// Rustdoc reports to people only, so a crate's doc tests count as one.
    DocTests,
    StoredAnswers(Runner),
    /// What is known without running anything more.
    Known(Tally),
    /// Steps that already run, on a thread of their own.
    Started(JoinHandle<Tally>),
}

/// The results that `runner check` gives; tests have the first two.
const RESULTS: [&str; 4] = ["passed", "failed", "unsolved", "unchecked"];

#[derive(Default)]
pub struct Tally {
    pub tests: Counts,
    pub answers: Counts,
    pub does_not_compile: bool,
    pub time: Duration,
    /// The output of what failed.
    pub log: String,
}

#[derive(Default, Clone, Copy)]
pub struct Counts([usize; RESULTS.len()]);

impl Step {
    /// A step for each test of a test program that is not ignored.
    pub fn tests_in(program: &Path, krate: &Crate) -> Result<Vec<Self>> {
        let folder = std::path::absolute(&krate.folder)?;
        let list = |more: &[&str]| {
            let mut command = test_command(program, &folder);
            process::run(command.args(["--list", "--format=terse"]).args(more), &krate.id, None)
        };
        let names = |ended: &process::Ended| -> Vec<String> {
            let list = String::from_utf8_lossy(&ended.stdout);
            list.lines().filter_map(|line| line.strip_suffix(": test")).map(String::from).collect()
        };
        let all = list(&[])?;
        // A program with a harness of its own has ignored the flags, and run its tests.
        if !all.succeeded {
            return Ok(vec![Self::Known(Tally::of_test(false, &all))]);
        }
        let mut names_to_run = names(&all);
        if !names_to_run.is_empty() {
            let ignored = names(&list(&["--ignored"])?);
            names_to_run.retain(|name| !ignored.contains(name));
        }
        let step = |name| Self::Test { program: program.to_owned(), folder: folder.clone(), name };
        Ok(names_to_run.into_iter().map(step).collect())
    }

    /// Starts `steps` now, one after the other.
    pub fn start(steps: Vec<Self>, id: String, timeout: Option<Duration>) -> Self {
        Self::Started(thread::spawn(move || {
            let mut sum = Tally::default();
            steps.into_iter().for_each(|step| sum.add(step.run(&id, timeout)));
            sum
        }))
    }

    pub fn run(self, id: &str, timeout: Option<Duration>) -> Tally {
        let start = Instant::now();
        let tally = self.tally(id, timeout).unwrap_or_else(|error| Tally {
            tests: Counts::one(false),
            log: format!("{error:#}\n"),
            ..Tally::default()
        });
        // A step that was started earlier has taken longer than it was waited for.
        Tally { time: start.elapsed().max(tally.time), ..tally }
    }

    fn tally(self, id: &str, timeout: Option<Duration>) -> Result<Tally> {
        Ok(match self {
            Self::Known(tally) => tally,
            Self::Started(thread) => thread.join().map_err(|_| anyhow!("{id} was not tested"))?,
            Self::Test { program, folder, name } => {
                let mut command = test_command(&program, &folder);
                let mut ended = process::run(
                    command.args(["--exact", &name]),
                    &format!("{id}: {name}"),
                    timeout,
                )?;
                // A solver that calls `exit(0)` leaves the same status as a pass, but no last line.
                let reached_end =
                    String::from_utf8_lossy(&ended.stdout).contains("\ntest result: ");
                if !reached_end {
                    ended.log += &format!("\n{name} ended its process before it was done\n");
                }
                Tally::of_test(ended.succeeded && reached_end, &ended)
            }
            Self::DocTests => {
                let ended = process::run(&mut doc_tests([id]), &format!("{id}: doc tests"), None)?;
                Tally::of_test(ended.succeeded, &ended)
            }
            Self::StoredAnswers(runner) => stored_answers(&runner, id, timeout)?,
        })
    }
}

pub fn doc_tests<'a>(ids: impl IntoIterator<Item = &'a str>) -> Command {
    let mut command = cargo("test -q --doc");
    command.args(ids.into_iter().flat_map(|id| ["-p", id])).stdin(Stdio::null());
    command
}

/// A test program, where and as `cargo test` would run it.
fn test_command(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("CARGO_MANIFEST_DIR", folder).stdin(Stdio::null());
    command
}

pub fn timeout_flag(timeout: Option<Duration>) -> Option<String> {
    timeout.map(|limit| format!("--timeout={}", limit.as_secs_f64()))
}

fn stored_answers(runner: &Runner, id: &str, timeout: Option<Duration>) -> Result<Tally> {
    let mut command = runner.command();
    command.args(["check", id, "--json", "--jobs=1"]).args(timeout_flag(timeout));
    let ended = process::run(&mut command, &format!("{id}: stored answers"), None)?;
    let mut tally = Tally::default();
    for row in parse_reports(&ended.stdout)? {
        let result = RESULTS.iter().position(|&result| row["result"] == result);
        result.into_iter().for_each(|index| tally.answers.0[index] += 1);
        if row["result"] == "failed" && row["error"].is_null() {
            let [input, part, engine] = ["input", "part", "engine"].map(|key| &row[key]);
            let [expected, actual] = ["expected", "actual"].map(|key| row[key].dump());
            tally.log +=
                &format!("{input}, part {part}, {engine}: expected {expected}, found {actual}\n");
        }
    }
    if !ended.succeeded {
        tally.answers.0[1] = tally.answers.failed().max(1);
        tally.log += &ended.log;
    }
    Ok(tally)
}

impl Tally {
    pub fn broken(log: String) -> Self {
        Self { does_not_compile: true, log, ..Self::default() }
    }

    pub fn passed() -> Self {
        Self { tests: Counts::one(true), ..Self::default() }
    }

    fn of_test(passed: bool, ended: &process::Ended) -> Self {
        let log = || String::from_utf8_lossy(&ended.stdout).into_owned() + &ended.log;
        if passed {
            Self::passed()
        } else {
            Self { tests: Counts::one(false), log: log(), ..Self::default() }
        }
    }

    pub fn add(&mut self, other: Self) {
        for index in 0..RESULTS.len() {
            self.tests.0[index] += other.tests.0[index];
            self.answers.0[index] += other.answers.0[index];
        }
        // A library and its tests fail to compile in the same words.
        if !(self.does_not_compile && other.does_not_compile) {
            self.log += &other.log;
        }
        self.does_not_compile |= other.does_not_compile;
        self.time += other.time;
    }

    /// How many passed, and how many failed.
    pub fn totals(&self) -> [usize; 2] {
        let failed =
            self.tests.failed() + self.answers.failed() + usize::from(self.does_not_compile);
        [self.tests.0[0] + self.answers.0[0], failed]
    }

    pub fn has_failed(&self) -> bool {
        self.totals()[1] > 0
    }

    pub fn tests_summary(&self) -> String {
        if self.does_not_compile { "does not compile".to_owned() } else { self.tests.summary() }
    }
}

impl Counts {
    fn one(passed: bool) -> Self {
        Self([usize::from(passed), usize::from(!passed), 0, 0])
    }

    fn failed(self) -> usize {
        self.0[1]
    }

    pub fn summary(self) -> String {
        let counts = self.0.into_iter().zip(RESULTS).filter(|&(count, _)| count > 0);
        let counts = counts.map(|(count, result)| format!("{count} {result}"));
        counts.reduce(|a, b| format!("{a}, {b}")).unwrap_or("none".to_owned())
    }
}
