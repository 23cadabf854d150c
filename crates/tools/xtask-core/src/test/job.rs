//! All that is tested of one crate.

use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use cli_base::{Totals, Verdict};
use toml_edit::Item;

use super::cargo_test;
use super::tally::Tally;
use crate::manifest::lookup;
use crate::{Crate, Runner, runner};

pub struct Job {
    pub krate: Crate,
    pub kind: Kind,
    /// The time that each test, and each run of a solver, may take.
    pub timeout: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Puzzle,
    /// A crate that puzzles call.
    Library,
    Tool,
}

impl Job {
    /// Whether the tests spend most of their time waiting, so that more of them can run at once.
    pub fn tests_wait(&self) -> bool {
        self.has_mark("tests-wait")
    }

    /// Whether optimising the tests would take far longer than running them.
    pub fn tests_are_unoptimised(&self) -> bool {
        self.has_mark("tests-unoptimised")
    }

    /// Whether the manifest has `KEY = true` under `[package.metadata]`.
    fn has_mark(&self, key: &str) -> bool {
        let mark = lookup(&self.krate.manifest, &format!("package.metadata.{key}"));
        mark.and_then(Item::as_bool) == Some(true)
    }

    /// Runs the tests of a puzzle, and checks its stored answers with a runner that has it.
    pub fn test_puzzle(&self, runner: &Runner) -> Result<Tally> {
        let mut tally = cargo_test::run(self)?;
        let mut answers = Totals::default();
        // Other crates are being tested on the other cores.
        match runner::rows(self.check_command(runner).arg("--jobs=1")) {
            Ok(rows) => {
                for row in rows.iter().filter(|row| row.result != Verdict::Skipped) {
                    answers.add(row.result, 1);
                    if row.result == Verdict::Failed {
                        tally.log += &format!("{row}\n");
                    }
                }
            }
            Err(error) => {
                answers.add(Verdict::Failed, 1);
                tally.log += &format!("{error:#}\n");
            }
        }
        tally.answers = Some(answers);
        Ok(tally)
    }

    /// `runner check ID`
    pub fn check_command(&self, runner: &Runner) -> Command {
        let mut command = runner.command();
        command.args(["check", &self.krate.id]);
        if let Some(limit) = self.timeout {
            command.arg(format!("--timeout={}", limit.as_secs_f64()));
        }
        command
    }
}
