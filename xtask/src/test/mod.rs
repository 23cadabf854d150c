//! `cargo xtask test` and `test-all`: a crate that fails, or does not compile, stops no other.

mod describe;
mod plan;
mod process;
mod step;

use std::ffi::OsString;
use std::mem;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use cli_base::{Table, in_order, output};
use store::Listed;

use crate::cargo::{self, folder_of};
use crate::manifest::Crate;
use crate::project::Project;
use crate::register::ensure_registered;
use crate::runner::{Profile, Runner};
pub use describe::describe_if_asked;
use plan::Plan;
use step::{Step, Tally, timeout_flag};

/// `cargo xtask test`. One puzzle gets the runner's own table of its stored answers.
pub fn some(project: &Project, puzzles: &[Crate], timeout: Option<Duration>) -> Result<ExitCode> {
    let [puzzle] = puzzles else { return table(project, puzzles, timeout) };
    let runner = Runner::build(project, puzzles, Profile::Dev)?;
    let (mut plan, mut tests) = (Plan::default(), Tally::default());
    plan.add_tests(puzzles, "")?;
    plan.0.into_values().flatten().for_each(|step| tests.add(&step.run(&puzzle.id, timeout)));
    if tests.failed() > 0 {
        output::aside(&tests.log);
    }
    output::print(format_args!("tests: {}\n", tests.cells(false)[0]))?;
    let args = ["check".to_owned(), puzzle.id.clone()].into_iter().chain(timeout_flag(timeout));
    let answers = runner.show(&args.map(OsString::from).collect::<Vec<_>>())?;
    Ok(if tests.failed() > 0 { ExitCode::FAILURE } else { answers })
}

/// `cargo xtask test-all`
pub fn all(project: &Project, with_tools: bool, timeout: Option<Duration>) -> Result<ExitCode> {
    let crates = cargo::members()?.into_iter().map(|member| Crate::read(&folder_of(&member)));
    let mut crates: Vec<Crate> = crates.collect::<Result<_>>()?;
    crates.sort_by(Listed::order);
    let mut tools: Vec<Crate> = crates.extract_if(.., |krate| project.is_tool(krate)).collect();
    // The tools come last, in reverse: `workflow-tests` takes longest, so it should start early.
    tools.reverse();
    crates.extend(tools.into_iter().filter(|_| with_tools));
    table(project, &crates, timeout)
}

/// Tests the crates on all cores, with a row for each, and then says what failed.
fn table(project: &Project, crates: &[Crate], timeout: Option<Duration>) -> Result<ExitCode> {
    let (puzzles, mut plan) = (project.puzzles_among(crates.to_vec()), Plan::default());
    ensure_registered(project, &puzzles)?;
    let working: Vec<_> =
        plan.add_stored_answers(&puzzles)?.into_iter().map(|one| one.id).collect();
    let (tools, others): (Vec<_>, Vec<_>) =
        crates.iter().cloned().partition(|one| project.is_tool(one));
    let (runner, tools): (Vec<_>, Vec<_>) = tools.into_iter().partition(|one| one.id == "runner");
    // In one build with the tools, the puzzles' dependencies would get further features, and
    // `--puzzles` would have to compile them all again.
    plan.add_tests(&others, "")?;
    plan.add_tests(&tools, "")?;
    plan.add_tests(&runner, &format!("--no-default-features --features={}", working.join(",")))?;

    let mut table = Table::new(["crate", "result", "time", "tests", "stored answers"]);
    // `None` marks the end of a crate.
    let mut tasks: Vec<(String, Option<Step>)> = Vec::new();
    for krate in crates {
        table.make_room([krate.id.len(), 0, 6, 20, 0]);
        let steps = plan.0.remove(&krate.id).into_iter().flatten().map(Some).chain([None]);
        tasks.extend(steps.map(|step| (krate.id.clone(), step)));
    }
    output::print(table.headings())?;
    let work = move |(id, step): (String, Option<Step>), send: &dyn Fn(_)| {
        send((step.map(|step| step.run(&id, timeout)), id));
    };
    let (mut sum, mut rows) = (Tally::default(), Vec::new());
    in_order(tasks, cli_base::cores(), work, |(tally, id)| {
        if let Some(tally) = tally {
            sum.add(&tally);
            return Ok(());
        }
        let result = if sum.failed() > 0 { "FAILED" } else { "ok" };
        let time = format!("{:5.1}s", sum.time.as_secs_f64());
        let [tests, answers] = sum.cells(puzzles.iter().any(|puzzle| puzzle.id == id));
        output::print(table.row([&id, result, &time, &tests, &answers]))?;
        rows.push((id, mem::take(&mut sum)));
        Ok(())
    })?;

    let total = |count: fn(&Tally) -> usize| rows.iter().map(|(_, row)| count(row)).sum::<usize>();
    let failed = rows.iter().filter(|(_, tally)| tally.failed() > 0);
    failed
        .clone()
        .for_each(|(id, tally)| output::aside(format!("\n---- {id} ----\n{}", tally.log)));
    output::print(format_args!(
        "\n{} passed, {} failed",
        total(Tally::passed),
        total(Tally::failed)
    ))?;
    let ids: Vec<&str> = failed.map(|(id, _)| id.as_str()).collect();
    ensure!(ids.is_empty(), "these crates failed: {}", ids.join(", "));
    Ok(ExitCode::SUCCESS)
}
