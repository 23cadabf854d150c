//! `runner check ID` as one test of a puzzle's crate, for `cargo test`.
//!
//! A solver still runs in a worker. The program at hand is the crate's test program, so the worker is
//! that program, started again with arguments that make it run this same test:
//!
//! ```text
//! PROGRAM --nocapture -- TEST_NAME --worker ORDER
//! ```
//!
//! The test harness takes the words after `--` for names of tests to run, and only the first fits one.

use std::env;

use anyhow::{Result, ensure};
use cli_base::{Verdict, in_order};
use puzzle::Puzzle;

use super::step::Step;
use super::{ensure_workspace, plan};
use crate::args::JobArgs;
use crate::supervisor::{self, WORKER_FLAG};

/// The body of the test that `puzzle::test_stored_answers!` writes. It panics if the check fails.
#[track_caller]
pub fn test_stored_answers(puzzle: Puzzle, test_name: &'static str) {
    let words = Vec::from_iter(env::args_os());
    let result = match words.iter().position(|word| word == WORKER_FLAG) {
        Some(flag) => supervisor::work(&[puzzle], &words[flag + 1..], None),
        None => check(&puzzle, test_name),
    };
    if let Err(error) = result {
        panic!("{error:#}");
    }
}

fn check(puzzle: &Puzzle, test_name: &'static str) -> Result<()> {
    ensure_workspace()?;
    supervisor::start_workers_with(vec!["--nocapture", "--", test_name]);
    let mut steps = plan::for_everything(puzzle, &JobArgs::default());
    // The harness cannot capture what another process prints, and would show it for a pass too.
    for step in &mut steps {
        if let Step::Case(case) = step {
            case.task.muted = true;
        }
    }

    let mut failures = String::new();
    in_order(steps, cli_base::cores(), Step::run, |line| {
        if line.row.result == Verdict::Failed {
            failures += &format!("{}\n", line.row);
        }
        Ok(())
    })?;
    let id = puzzle.id();
    ensure!(
        failures.is_empty(),
        "{failures}`cargo xtask test {id}` also shows what the solver prints"
    );
    Ok(())
}
