//! `cargo xtask test` and `test-all`: a crate that fails, or does not compile, stops no other.
//!
//! This module chooses the crates. Each becomes a [`job`], which runs [`cargo_test`] and checks a
//! puzzle's stored answers. What a job finds is a [`tally`], and a row of the [`table`].

mod cargo_test;
mod job;
mod table;
mod tally;
mod transcript;

use std::time::Duration;

use anyhow::Result;
use cli_base::{exit, output};

use crate::args::TestAll;
use crate::members::{self, Member, Role};
use crate::{Crate, Profile, Project, Runner, runner};
use job::{Job, Kind};

/// The tools' own tests have a deadline in any case, so that a hang among them has an end.
const TOOLS_TIMEOUT: Duration = Duration::from_secs(20 * 60);

/// `cargo xtask test`
pub fn some(project: &Project, which: Option<&str>, timeout: Option<Duration>) -> Result<()> {
    let puzzles = project.named_or_current(which)?;
    let to_job = |krate| Job { krate, kind: Kind::Puzzle, timeout };
    let jobs = Vec::from_iter(puzzles.into_iter().map(to_job));
    match &jobs[..] {
        [job] => one(project, job),
        _ => table::run(project, jobs),
    }
}

/// Tests one puzzle, which gets the runner's own table of its stored answers.
fn one(project: &Project, job: &Job) -> Result<()> {
    let runner = Runner::build(project, std::slice::from_ref(&job.krate), Profile::Dev)?;
    let tally = cargo_test::run(job)?;
    if !tally.log.is_empty() {
        output::to_stderr(&tally.log);
    }
    output::print(format_args!("tests: {}\n", tally.tests_in_words()))?;
    runner::show(&mut job.check_command(&runner))?;
    if tally.failed() == 0 { Ok(()) } else { exit::with(1) }
}

/// `cargo xtask test-all`
pub fn all(project: &Project, args: &TestAll) -> Result<()> {
    let puzzles = project.puzzles()?.all;
    let mut jobs = Vec::new();
    let mut left_out = Vec::new();
    for member in members::all(project)? {
        if let Some(puzzle) = puzzles.iter().find(|puzzle| puzzle.folder == member.folder) {
            let timeout = args.limit.timeout;
            jobs.push(Job { krate: puzzle.clone(), kind: Kind::Puzzle, timeout });
        } else if !member.is_ours() {
            let timeout = args.limit.timeout;
            jobs.push(Job { krate: Crate::read(&member.folder)?, kind: Kind::Library, timeout });
        } else if args.puzzles || !has_tests(&member) {
            continue;
        } else if is_slow(&member) && !args.slow {
            left_out.push(member.package.name.to_string());
        } else {
            let kind = if member.role == Role::Shipped { Kind::Library } else { Kind::Tool };
            let timeout = args.limit.timeout.or(Some(TOOLS_TIMEOUT));
            jobs.push(Job { krate: Crate::read(&member.folder)?, kind, timeout });
        }
    }
    if !left_out.is_empty() {
        let ids = left_out.join(", ");
        output::note(format!("leaving out the slow tests of {ids}; --slow adds them"));
    }
    jobs.sort_by(|a, b| (rank(a), a.krate.key()).cmp(&(rank(b), b.krate.key())));
    table::run(project, jobs)
}

fn has_tests(member: &Member) -> bool {
    member.package.targets.iter().any(|target| target.test || target.doctest)
}

/// Whether the crate has `slow = true` under `[package.metadata]`.
fn is_slow(member: &Member) -> bool {
    member.package.metadata["slow"] == true
}

/// The tools come last. Those that test the others from outside take longest, so they start early.
fn rank(job: &Job) -> u8 {
    match job.kind {
        Kind::Puzzle | Kind::Library => 0,
        Kind::Tool if job.krate.id.ends_with("-tests") => 1,
        Kind::Tool => 2,
    }
}
