//! `cargo xtask test` and `test-all`: a crate that fails, or does not compile, stops no other.

mod find;
mod plan;
mod process;
mod step;

use std::ffi::OsString;
use std::mem;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use cli_base::{Table, in_order, output};

use crate::manifest::Crate;
use crate::project::{Project, TOOLS};
use crate::register::ensure_registered;
use crate::runner::{Profile, Runner};
use plan::Plan;
use step::{Step, Tally, timeout_flag};

/// `cargo xtask test`. One puzzle gets the runner's own table of its stored answers.
pub fn some(puzzles: &[Crate], timeout: Option<Duration>) -> Result<ExitCode> {
    let mut plan = Plan::default();
    let [puzzle] = puzzles else {
        plan.add_stored_answers(puzzles)?;
        plan.add_tests(puzzles, &[])?;
        return table(plan, puzzles, puzzles, timeout);
    };
    let runner = Runner::build(puzzles, Profile::Dev)?;
    plan.add_tests(puzzles, &[])?;
    let mut tests = Tally::default();
    run(plan, puzzles, timeout, |_, tally| {
        tests = tally;
        Ok(())
    })?;
    if tests.has_failed() {
        output::aside(&tests.log);
    }
    output::print(format_args!("tests: {}\n", tests.tests_summary()))?;
    let args = ["check".to_owned(), puzzle.id.clone()].into_iter().chain(timeout_flag(timeout));
    let answers = runner.show(&args.map(OsString::from).collect::<Vec<_>>())?;
    Ok(if tests.has_failed() { ExitCode::FAILURE } else { answers })
}

/// `cargo xtask test-all`
pub fn all(project: &Project, with_tools: bool, timeout: Option<Duration>) -> Result<ExitCode> {
    let mut crates = project.crates()?;
    let puzzles = project.puzzles_among(crates.clone());
    ensure_registered(project, &puzzles)?;
    // The tools come last, since theirs are the slow tests.
    let tools: Vec<Crate> = crates.extract_if(.., |krate| TOOLS.contains(&&*krate.id)).collect();
    if with_tools {
        crates.extend(tools.into_iter().chain(project.xtask_crates()?));
    }
    let mut others = crates.clone();
    others.retain(|krate| puzzles.iter().all(|puzzle| puzzle.id != krate.id));
    let runner = others.extract_if(.., |krate| krate.id == "runner").next();

    let mut plan = Plan::default();
    let working = plan.add_stored_answers(&puzzles)?;
    plan.add_tests(&puzzles, &others)?;
    runner.iter().try_for_each(|runner| plan.add_runner(runner, &working))?;
    // Its tests take turns in one copy of the workspace. Left to the end, they would leave cores idle.
    plan.start("xtask", timeout);
    table(plan, &crates, &puzzles, timeout)
}

/// Runs the plan with a row for each crate, and then says what failed.
fn table(
    plan: Plan,
    crates: &[Crate],
    puzzles: &[Crate],
    timeout: Option<Duration>,
) -> Result<ExitCode> {
    let mut table = Table::new(["crate", "result", "time", "tests", "stored answers"]);
    crates
        .iter()
        .for_each(|krate| table.make_room([&krate.id, "", "123.4s", "12 passed, 12 failed", ""]));
    output::print(table.headings())?;
    let (mut totals, mut failed) = ([0, 0], Vec::new());
    run(plan, crates, timeout, |krate, tally| {
        let result = if tally.has_failed() { "FAILED" } else { "ok" };
        let time = format!("{:5.1}s", tally.time.as_secs_f64());
        let has_answers =
            !tally.does_not_compile && puzzles.iter().any(|puzzle| puzzle.id == krate.id);
        let answers = if has_answers { tally.answers.summary() } else { String::new() };
        totals = [0, 1].map(|index| totals[index] + tally.totals()[index]);
        output::print(table.row([&krate.id, &result, &time, &tally.tests_summary(), &answers]))?;
        failed.extend(tally.has_failed().then(|| (krate.id.clone(), tally.log)));
        Ok(())
    })?;

    for (id, log) in &failed {
        output::aside(format!("\n---- {id} ----\n{log}"));
    }
    output::print(format_args!("\n{} passed, {} failed", totals[0], totals[1]))?;
    let ids: Vec<&str> = failed.iter().map(|(id, _)| id.as_str()).collect();
    ensure!(ids.is_empty(), "these crates failed: {}", ids.join(", "));
    Ok(ExitCode::SUCCESS)
}

/// Runs all steps on all cores. `done` gets each crate, in their order, when its last step has ended.
fn run(
    mut plan: Plan,
    crates: &[Crate],
    timeout: Option<Duration>,
    mut done: impl FnMut(&Crate, Tally) -> Result<()>,
) -> Result<()> {
    // `None` marks the end of a crate.
    let mut tasks: Vec<Option<(String, Step)>> = Vec::new();
    for krate in crates {
        tasks.extend(plan.take(krate).into_iter().map(|step| Some((krate.id.clone(), step))));
        tasks.push(None);
    }
    let work = move |task: Option<(String, Step)>, send: &dyn Fn(Option<Tally>)| {
        send(task.map(|(id, step)| step.run(&id, timeout)));
    };
    let (mut crates, mut sum) = (crates.iter(), Tally::default());
    in_order(tasks, cli_base::cores(), work, |tally| match tally {
        Some(tally) => {
            sum.add(tally);
            Ok(())
        }
        None => done(crates.next().expect("each end is a crate's"), mem::take(&mut sum)),
    })
}
