//! `runner ID`: one puzzle on one input.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ArgMatches;
use cli_base::output;
use puzzle::Puzzle;
use puzzle::host::{Cause, Finding, Job, Report};
use serde::Serialize;
use store::{Answers, Source, Workspace};

use crate::args::{self, Limits};
use crate::save::Save;
use crate::status::{self, Status};
use crate::supervisor::{Event, Mode, Task, Watcher};
use crate::terminal::{Style, Terminal};
use crate::{cell, input, json};

pub fn run(puzzle: &Puzzle, matches: &ArgMatches, limits: Limits) -> Result<Status> {
    let job = args::job(puzzle, matches, limits);
    let source = input::choose(puzzle, args::file(matches))?;
    let save = Save::if_asked(puzzle, source.as_ref(), matches)?;
    let style = match job.parts.only() {
        _ if matches.get_flag("json") || matches.get_flag(args::REPORT) => Style::Json,
        Some(_) => Style::Bare,
        None => Style::Labelled,
    };
    let terminal = Arc::new(Terminal::new(style));
    let Some(source) = source else { return without_input(puzzle, job, &terminal, matches) };
    if job.options.is_empty() && is_example_with_options(&source) {
        output::note("this example's stored options apply only with --example");
    }

    let mut task = Task::new(puzzle, source, job, limits.timeout);
    task.order.mode = Mode::Watched { keeps_answers: save.is_some() || style == Style::Json };
    task.order.pictures = args::pictures(matches);
    let report = task.solve(terminal.clone());
    terminal.finish()?;

    let failure = report.failure.as_ref().map(|failure| task.error_of(failure, None));
    let answers_stand = report.failure.as_ref().is_none_or(|it| it.cause == Cause::NoPicture);
    let saved = save.filter(|_| answers_stand).map(|save| save.answers(&task.order.job, &report));
    print_json(puzzle, &report, failure.as_ref().map(ToString::to_string), matches)?;
    if matches.get_flag("time") && failure.is_none() {
        output::to_stderr(times(&report));
    }
    note_unseen_failure(&report);
    let errors = report.asked().filter_map(|finding| task.error_in(finding));
    let errors = errors.chain(failure).chain(saved.and_then(Result::err));
    Ok(errors.map(|error| status::report(&error)).fold(Status::Done, Status::max))
}

/// A missing input is an error, unless the parts are not written yet.
fn without_input(
    puzzle: &Puzzle,
    job: Job,
    terminal: &Terminal,
    matches: &ArgMatches,
) -> Result<Status> {
    let path = Workspace::find().input(puzzle.id());
    let advice =
        format!("{} has no input; put it in {}, or try --example", puzzle.id(), path.display());
    let report = Task::if_unwritten(puzzle, job).context(advice.clone())?;
    output::note(advice);
    report.findings.iter().for_each(|finding| drop(terminal.show(Event::Found(finding.clone()))));
    terminal.finish()?;
    print_json(puzzle, &report, None, matches).map(|()| Status::Done)
}

/// `error` is one outside the parts.
fn print_json(
    puzzle: &Puzzle,
    report: &Report,
    error: Option<String>,
    matches: &ArgMatches,
) -> Result<()> {
    #[derive(Serialize)]
    struct More {
        error: Option<String>,
    }
    if matches.get_flag(args::REPORT) {
        output::print_json(report)?;
    } else if matches.get_flag("json") && !report.findings.is_empty() {
        output::print_json(&json::solved(puzzle, report, More { error }))?;
    }
    Ok(())
}

/// Says so if an answer came after a part that was not asked for, and that failed.
fn note_unseen_failure(report: &Report) {
    let mut answered = report.findings.iter().filter(|finding| finding.answer().is_some());
    let failed = answered.find_map(|finding| report.finding(finding.after_failed?));
    if let Some((Finding { part, asked: false, .. }, failure)) =
        failed.zip(failed.and_then(Finding::failure))
    {
        output::note(format!(
            "the answer may rely on part {part}, which failed: {}",
            failure.message
        ));
    }
}

fn is_example_with_options(source: &Source) -> bool {
    let has_only_options =
        |answers: Answers| answers.cases().map(|case| case.options.len()).min() > Some(0);
    let example = source.file().filter(|path| path.iter().any(|folder| folder == "examples"));
    example.is_some_and(|path| Answers::beside(path).is_ok_and(has_only_options))
}

fn times(report: &Report) -> String {
    let mut line = format!("{}: parse {}", report.engine, cell::time(report.parse_time));
    for finding in &report.findings {
        let name = if finding.sole { "solve".to_owned() } else { format!("part {}", finding.part) };
        line += &format!(", {name} {}", cell::time(finding.time));
    }
    let parts: Duration = report.findings.iter().map(|finding| finding.time).sum();
    let other = cell::time(report.total_time.saturating_sub(report.parse_time + parts));
    let (total, memory) = (cell::time(report.total_time), cell::memory(report.peak_memory));
    format!("{line}, other {other}, total {total}, peak memory {memory}")
}
