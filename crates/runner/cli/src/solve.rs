//! `runner ID`: one puzzle on one input.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};
use clap::ArgMatches;
use cli_base::output;
use puzzle::Puzzle;
use puzzle::host::{self, Host, Input, Job, NoPicture, Outcome, Report};
use store::{Answers, Workspace};

use crate::args::{self, Limits};
use crate::memory::Guard;
use crate::save::Save;
use crate::source::Source;
use crate::status::{self, Status};
use crate::supervisor::{Mode, Solved, Supervised};
use crate::terminal::{Style, Terminal};
use crate::{cell, check, json, profile, system};

/// Under the xtask, standard input is the parent pipe and no input.
pub fn run(
    puzzle: &Puzzle,
    matches: &ArgMatches,
    limits: Limits,
    under_xtask: bool,
) -> Result<Status> {
    let (job, as_json) = (args::job(puzzle, matches, limits), matches.get_flag("json"));
    if matches.get_flag("example") {
        return check::examples(
            puzzle,
            &job,
            limits,
            matches.get_flag(args::ALL_PROPOSALS),
            as_json,
        );
    }
    let file = args::file(matches);
    let given = if under_xtask { file.map(Source::File) } else { Source::given(file)? };
    let source = given.or_else(|| Source::stored(puzzle, &Workspace::find()));
    if matches.get_flag(args::PROFILE) {
        let source = source.with_context(|| format!("{} has no input to profile", puzzle.id()))?;
        return profile::run(Supervised::new(puzzle, &source, job, limits.timeout));
    }
    let save = matches.get_flag("save").then(|| Save::beside(source.as_ref())).transpose()?;
    if let Some(Source::File(path)) = &source
        && job.options.is_empty()
        && is_example_with_options(path)
    {
        output::note("this example's stored options apply only with --example");
    }

    let style = match job.part {
        _ if as_json => Style::Json,
        Some(_) => Style::Bare,
        None => Style::Labelled,
    };
    let pictures = args::pictures(matches);
    let supervised = as_json
        || save.is_some()
        || limits.timeout.is_some()
        || pictures.are_wanted()
        || under_xtask;
    let mut solved = match &source {
        None => Terminal::show(style, |terminal| without_input(puzzle, &job, terminal))??,
        Some(source) if supervised => {
            let run = Supervised::new(puzzle, source, job.clone(), limits.timeout);
            Terminal::show(style, |terminal| {
                Supervised { mode: Mode::Watched, pictures: pictures.clone(), ..run }
                    .solve(terminal)
            })?
        }
        // Only a person reads this run, so it stays one process: quick to start, and easy to debug.
        Some(source) => host::with_stack(puzzle, || {
            Terminal::show_beside_solver(style, !host::is_well_behaved(puzzle), |terminal| {
                let report = in_process(puzzle, &job, source, terminal);
                Solved { report, ..Solved::default() }
            })
        })?,
    };
    if let Some(path) = pictures.gif.filter(|_| solved.cut_short) {
        output::note(format!("{path} is written only when the solver returns; end its loop"));
    }
    let failure = source.as_ref().zip(solved.report.failure.take());
    let failure = failure.map(|(source, failure)| source.blame(failure, None));

    if let Some(save) = save.filter(|_| failure.as_ref().is_none_or(Error::is::<NoPicture>)) {
        save.answers(puzzle, &job, &solved.report)?;
    }
    if as_json && !solved.report.findings.is_empty() {
        let mut json = json::solved(puzzle, &solved);
        json["error"] = failure.as_ref().map(|failure| format!("{failure:#}")).into();
        output::print(json)?;
    }
    failure.map_or(Ok(()), Err)?;
    if matches.get_flag("time") {
        let peak_memory = if supervised { solved.peak_memory } else { system::peak_memory() };
        output::aside(times(&solved.report, peak_memory));
    }
    Ok(source.map_or(Status::Done, |source| report_failures(&source, solved.report)))
}

fn in_process(puzzle: &Puzzle, job: &Job, source: &Source, host: &dyn Host) -> Report {
    let place = source.to_string();
    Guard::start(puzzle, job.memory, move |why| {
        output::error(&anyhow!("{place}: {why}"));
        cli_base::process::exit(Status::Failed as i32)
    });
    source
        .text(job.memory)
        .map_or_else(Report::failed, |text| job.run(puzzle, Input::Stream(text), host))
}

/// It is an error, unless the parts are not written yet.
fn without_input(puzzle: &Puzzle, job: &Job, host: &dyn Host) -> Result<Solved> {
    let (id, path) = (puzzle.id(), Workspace::find().input(puzzle.id()));
    let advice = format!("{id} has no input; put it in {}, or try --example", path.display());
    let solved = Supervised::if_unwritten(puzzle, job.clone()).context(advice.clone())?;
    output::note(advice);
    solved.report.findings.iter().for_each(|finding| host.found(finding));
    Ok(solved)
}

/// Says which parts failed, and gives the status that follows.
fn report_failures(source: &Source, report: Report) -> Status {
    let answers = report.asked().filter(|finding| matches!(finding.outcome, Outcome::Answer(_)));
    let relied_on = answers.filter_map(|finding| finding.after_failed).last();
    let mut status = Status::Done;
    for mut finding in report.findings {
        let Outcome::Failed(error) = std::mem::replace(&mut finding.outcome, Outcome::Unsolved)
        else {
            continue;
        };
        if finding.asked {
            status = status.max(status::report(&source.blame(error, Some(&finding))));
        } else if relied_on == Some(finding.part) {
            let part = finding.part;
            output::note(format!("the answer may rely on part {part}, which failed: {error:#}"));
        }
    }
    status
}

fn is_example_with_options(path: &Path) -> bool {
    let has_only_options =
        |answers: Answers| answers.cases().map(|case| case.options.len()).min() > Some(0);
    path.iter().any(|folder| folder == "examples")
        && Answers::beside(path).is_ok_and(has_only_options)
}

fn times(report: &Report, peak_memory: Option<u64>) -> String {
    let mut line = format!("{}: parse {}", report.engine, cell::time(report.parse_time));
    for finding in &report.findings {
        let name = if finding.sole { "solve".to_owned() } else { format!("part {}", finding.part) };
        line += &format!(", {name} {}", cell::time(finding.time));
    }
    let parts: Duration = report.findings.iter().map(|finding| finding.time).sum();
    let [other, total] =
        [report.total_time.saturating_sub(report.parse_time + parts), report.total_time]
            .map(cell::time);
    line += &format!(", other {other}, total {total}");
    line + &peak_memory
        .map_or(String::new(), |_| format!(", peak memory {}", cell::memory(peak_memory)))
}
