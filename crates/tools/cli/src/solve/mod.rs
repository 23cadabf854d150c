//! `runner ID`: one puzzle on one input.

mod cross_check;
mod notes;

use std::time::Duration;

use anyhow::{Error, Result, bail};
use cli_base::{exit, output};
use puzzle::host::{Cause, Report};

use crate::args::{Format, Request, SolveFlags};
use crate::frames::{Pictures, Screen};
use crate::save::{self, Save};
use crate::supervisor::{self, Event};
use crate::task::{Mode, Task};
use crate::terminal::{Style, Terminal};
use crate::{blame, cell, input, json, parent_pipe};
use notes::Notes;

/// What `runner ID` adds to the JSON of a solved job.
#[derive(serde::Serialize)]
struct OutsideParts {
    error: Option<String>,
}

pub fn run(request: Request, flags: SolveFlags) -> Result<()> {
    let mut source = input::choose(&request.puzzle, request.file.clone())?;
    if flags.save.is_some() {
        source = Some(save::input_to_solve(&request, source)?);
    }
    let Some(source) = source else { return without_input(&request) };
    let mut task = request.job.task(&request.puzzle, source);
    task.pictures = possible_pictures(flags.pictures.clone());

    let save = match flags.save {
        Some(if_stored) => Some(Save::prepare(&task, if_stored)?),
        None => None,
    };
    // `--save` and the site client hold the answers to what is known, and say so in their own way.
    let notes =
        if save.is_some() || flags.cross_check { Notes::default() } else { Notes::on(&task) };
    let is_for_reading = save.is_none() && request.format == Format::ForPeople;
    task.mode = Mode::Watched { keeps_answers: !is_for_reading || notes.has_stored_answer() };
    task.shares_stdin = is_for_reading && task.timeout.is_none() && !parent_pipe::is_there();

    let mut terminal = Terminal::new(style_of(&request));
    terminal.must_finish = save.is_some();
    let report = supervisor::solve(&task, &mut |event| {
        terminal.show(&event)?;
        if let Event::Found(finding) = &event {
            notes.after_answer(finding);
        }
        Ok(())
    });
    terminal.finish()?;

    let mut errors = errors_in(&task, &report);
    if let Some(save) = save
        && do_answers_stand(&report)
        && let Err(refusal) = save.answers(&task, &report)
    {
        errors.push(refusal);
    }
    if request.format == Format::Json {
        print_json(&task, &report, &flags)?;
    }
    if flags.time && report.failure.is_none() {
        output::to_stderr(times(&report));
    }
    notes::after_run(&report);

    let mut status = 0;
    for error in errors {
        status = status.max(exit::report(error));
    }
    exit::with(status)
}

/// A missing input is an error, unless the parts are not written yet.
fn without_input(request: &Request) -> Result<()> {
    let puzzle = &request.puzzle;
    let path = input::own_path(puzzle);
    let advice =
        format!("{} has no input; put it in {}, or try --example", puzzle.id(), path.display());
    let Some(report) = supervisor::report_if_unwritten(puzzle, request.job.job(puzzle)) else {
        bail!(advice);
    };
    output::note(advice);
    if request.format == Format::Json {
        return output::print_json(&json::solved(puzzle, &report, OutsideParts { error: None }));
    }
    let mut terminal = Terminal::new(style_of(request));
    for finding in report.findings {
        // `finish` gives the error, if there is one.
        let _ = terminal.show(&Event::Found(finding));
    }
    terminal.finish()
}

fn style_of(request: &Request) -> Style {
    match (request.format, request.job.part) {
        (Format::Json, _) => Style::Json,
        (Format::ForPeople, Some(_)) => Style::Bare,
        (Format::ForPeople, None) => Style::Labelled,
    }
}

/// The pictures that were asked for, without `--show` if there is no terminal for it.
fn possible_pictures(mut pictures: Pictures) -> Pictures {
    if pictures.show && Screen::size().is_none() {
        output::note("--show needs a terminal on standard error; --gif writes the run to a file");
        pictures.show = false;
    }
    pictures
}

/// The errors of the parts that were asked for, and then that of the whole job.
fn errors_in(task: &Task, report: &Report) -> Vec<Error> {
    let mut errors = Vec::from_iter(report.asked().filter_map(|found| blame::part(task, found)));
    if let Some(failure) = &report.failure {
        errors.push(blame::whole_job(task, failure));
    }
    errors
}

/// A failure of the whole job casts doubt on its answers, unless only a picture has failed.
fn do_answers_stand(report: &Report) -> bool {
    report.failure.as_ref().is_none_or(|failure| failure.cause == Cause::NoPicture)
}

/// Prints the job's object. A job that came to no part has none.
fn print_json(task: &Task, report: &Report, flags: &SolveFlags) -> Result<()> {
    if report.findings.is_empty() {
        return Ok(());
    }
    let error = report.failure.as_ref().map(|failure| blame::whole_job(task, failure).to_string());
    let mut object = json::solved(&task.puzzle, report, OutsideParts { error });
    if flags.cross_check {
        for (part, finding) in object.solved.parts.iter_mut().zip(&report.findings) {
            part.disagreement = cross_check::disagreement(task, finding);
        }
    }
    output::print_json(&object)
}

/// The line of `--time`.
fn times(report: &Report) -> String {
    let mut line = format!("{}: parse {}", report.engine, cell::time(report.parse_time));
    for finding in &report.findings {
        let name = if finding.sole { "solve".to_owned() } else { format!("part {}", finding.part) };
        line += &format!(", {name} {}", cell::time(finding.time));
    }
    let in_parts: Duration = report.findings.iter().map(|finding| finding.time).sum();
    let other = cell::time(report.total_time.saturating_sub(report.parse_time + in_parts));
    let total = cell::time(report.total_time);
    let memory = cell::memory(report.peak_memory);
    format!("{line}, other {other}, total {total}, peak memory {memory}")
}
