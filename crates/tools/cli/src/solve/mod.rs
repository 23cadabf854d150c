//! `runner ID`: one puzzle on one input.

use std::time::Duration;

use anyhow::{Context, Result};
use cli_base::{exit, output};
use puzzle::Puzzle;
use puzzle::host::{Cause, Report};
use store::{Answers, Source, Workspace};

use crate::args::Args;
use crate::frames::{Pictures, Screen};
use crate::save::Save;
use crate::terminal::{Style, Terminal};
use crate::{Event, Mode, Task, cell, input, json};

pub fn run(puzzle: &Puzzle, args: &Args) -> Result<()> {
    let source = input::choose(puzzle, args.file())?;
    let save = args.has("save").then(|| Save::prepare(puzzle, source.as_ref())).transpose()?;
    let style = match args.get::<u8>("part") {
        _ if args.has("json") => Style::Json,
        Some(_) => Style::Bare,
        None => Style::Labelled,
    };
    let mut terminal = Terminal::new(style, save.is_some());
    let Some(source) = source else { return without_input(puzzle, terminal, args) };

    let mode = Mode::Watched { keeps_answers: save.is_some() || style == Style::Json };
    let show = args.has("SHOW") && Screen::size().is_some();
    if args.has("SHOW") && !show {
        output::note("--show needs a terminal on standard error; --gif writes the run to a file");
    }
    let pictures = Pictures { show, gif: args.get("GIF") };
    let mut task = Task { mode, pictures, ..args.task(puzzle, source) };
    task.shares_stdin = mode == Mode::Watched { keeps_answers: false }
        && task.timeout.is_none()
        && !crate::parent_pipe::is_there();
    if task.job.options.is_empty() && is_example_with_options(&task.source) {
        output::note("this example's stored options apply only with --example");
    }
    let report = crate::supervisor::solve(&task, &mut |event| terminal.show(event));
    terminal.finish()?;

    let failure = report.failure.as_ref().map(|failure| crate::blame::whole_job(&task, failure));
    let answers_stand = report.failure.as_ref().is_none_or(|it| it.cause == Cause::NoPicture);
    let save = save.filter(|_| answers_stand);
    let refusal = save.and_then(|save| save.answers(&task, &report, args.has("FORCE")).err());
    print_json(puzzle, &report, failure.as_ref().map(ToString::to_string), args)?;
    if args.has("time") && failure.is_none() {
        output::to_stderr(times(&report));
    }
    unseen_failure(&report).into_iter().for_each(output::note);
    let errors = report.asked().filter_map(|finding| crate::blame::part(&task, finding));
    exit::with(errors.chain(failure).chain(refusal).map(exit::report).max().unwrap_or(0))
}

/// A missing input is an error, unless the parts are not written yet.
fn without_input(puzzle: &Puzzle, mut terminal: Terminal, args: &Args) -> Result<()> {
    let (id, path) = (puzzle.id(), Workspace::find().files(puzzle.id()).input);
    let advice = format!("{id} has no input; put it in {}, or try --example", path.display());
    let report =
        crate::supervisor::report_if_unwritten(puzzle, args.job(puzzle)).context(advice.clone())?;
    output::note(advice);
    report.findings.iter().for_each(|finding| drop(terminal.show(Event::Found(finding.clone()))));
    terminal.finish()?;
    print_json(puzzle, &report, None, args)
}

/// `error` is one outside the parts.
fn print_json(puzzle: &Puzzle, report: &Report, error: Option<String>, args: &Args) -> Result<()> {
    if args.has("json") && !report.findings.is_empty() {
        output::print_json(&json::solved(puzzle, report, serde_json::json!({ "error": error })))?;
    }
    Ok(())
}

/// Says so if an answer came after a part that was not asked for, and that failed.
fn unseen_failure(report: &Report) -> Option<String> {
    let mut answered = report.findings.iter().filter(|finding| finding.answer().is_some());
    let failed = answered.find_map(|finding| report.finding(finding.after_failed?))?;
    let failure = failed.failure().filter(|_| !failed.asked)?;
    Some(format!("the answer may rely on part {}, which failed: {failure}", failed.part))
}

fn is_example_with_options(source: &Source) -> bool {
    let example = source.file().filter(|path| path.iter().any(|folder| folder == "examples"));
    let answers = example.and_then(|path| Answers::beside(path).ok());
    answers.iter().flat_map(Answers::cases).map(|case| case.options.len()).min() > Some(0)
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
