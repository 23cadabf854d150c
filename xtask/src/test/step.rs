//! The steps that test a crate, each a process, and what they add up to.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::describe::TestProgram;
use super::process::{self, Deadline};
use crate::runner::Runner;

pub enum Step {
    Tests(Box<TestProgram>),
    StoredAnswers(Runner),
    /// The crate does not compile, with these errors.
    Broken(String),
}

/// The results that `runner check` gives; tests have the first two.
const RESULTS: [&str; 4] = ["passed", "failed", "unsolved", "unchecked"];
const PASSED: usize = 0;
const FAILED: usize = 1;

#[derive(Default)]
pub struct Tally {
    tests: [usize; RESULTS.len()],
    answers: [usize; RESULTS.len()],
    is_broken: bool,
    pub time: Duration,
    /// The output of what failed.
    pub log: String,
}

impl Step {
    pub fn run(self, id: &str, timeout: Option<Duration>) -> Tally {
        let start = Instant::now();
        let tally = match self {
            Self::Tests(program) => tests(*program, timeout),
            Self::StoredAnswers(runner) => stored_answers(&runner, id, timeout),
            Self::Broken(log) => Ok(Tally { is_broken: true, log, ..Tally::default() }),
        };
        let failure =
            |error| Tally { tests: [0, 1, 0, 0], log: format!("{error:#}\n"), ..Tally::default() };
        Tally { time: start.elapsed(), ..tally.unwrap_or_else(failure) }
    }
}

/// The exit status alone tells whether a program has failed. Its summaries give the counts.
fn tests(mut program: TestProgram, limit: Option<Duration>) -> Result<Tally> {
    let name = format!("{}: {}", program.id, if program.is_doc { "doc tests" } else { "tests" });
    let deadline = Deadline { limit, since: (!program.is_doc).then(cli_base::process::now) };
    let mut tally = Tally::default();
    let ended = process::run(&mut program.command, &name, deadline, &mut |line| {
        // As in "test result: ok. 3 passed; 0 failed; 1 ignored".
        let counts = line.strip_prefix("test result: ").into_iter().flat_map(|all| all.split(' '));
        for (result, count) in
            counts.filter_map(|word| word.parse::<usize>().ok()).take(2).enumerate()
        {
            tally.tests[result] += count;
        }
        true
    })?;
    tally.tests[FAILED] = if ended.succeeded { 0 } else { tally.tests[FAILED].max(1) };
    Ok(Tally { log: if ended.succeeded { String::new() } else { ended.log }, ..tally })
}

pub fn timeout_flag(timeout: Option<Duration>) -> Option<String> {
    timeout.map(|limit| format!("--timeout={}", limit.as_secs_f64()))
}

fn stored_answers(runner: &Runner, id: &str, timeout: Option<Duration>) -> Result<Tally> {
    let (mut command, mut tally) = (runner.command(), Tally::default());
    // The runner holds each job to the deadline itself.
    command.args(["check", id, "--json", "--jobs=1"]).args(timeout_flag(timeout));
    let (name, deadline) = (format!("{id}: stored answers"), Deadline { limit: None, since: None });
    let ended = process::run(&mut command, &name, deadline, &mut |line| {
        let Ok(row) = jzon::parse(line) else { return true };
        let result = RESULTS.iter().position(|&result| row["result"] == result);
        result.into_iter().for_each(|result| tally.answers[result] += 1);
        if result == Some(FAILED) && row["error"].is_null() {
            let [input, part, engine] = ["input", "part", "engine"].map(|key| &row[key]);
            let [expected, actual] = ["expected", "actual"].map(|key| row[key].dump());
            tally.log +=
                &format!("{input}, part {part}, {engine}: expected {expected}, found {actual}\n");
        }
        false
    })?;
    if !ended.succeeded {
        tally.answers[FAILED] = tally.answers[FAILED].max(1);
        tally.log += &ended.log;
    }
    Ok(tally)
}

impl Tally {
    pub fn add(&mut self, other: &Self) {
        for result in 0..RESULTS.len() {
            self.tests[result] += other.tests[result];
            self.answers[result] += other.answers[result];
        }
        self.is_broken |= other.is_broken;
        self.time += other.time;
        self.log += &other.log;
    }

    pub fn passed(&self) -> usize {
        self.tests[PASSED] + self.answers[PASSED]
    }

    pub fn failed(&self) -> usize {
        self.tests[FAILED] + self.answers[FAILED] + usize::from(self.is_broken)
    }

    /// The cells for its tests and its stored answers.
    pub fn cells(&self, is_puzzle: bool) -> [String; 2] {
        let answers =
            if is_puzzle && !self.is_broken { summary(self.answers) } else { String::new() };
        [if self.is_broken { "does not compile".to_owned() } else { summary(self.tests) }, answers]
    }
}

fn summary(counts: [usize; RESULTS.len()]) -> String {
    let counts = counts.into_iter().zip(RESULTS).filter(|&(count, _)| count > 0);
    let counts = counts.map(|(count, result)| format!("{count} {result}"));
    counts.reduce(|a, b| format!("{a}, {b}")).unwrap_or("none".to_owned())
}
