//! `runner ID`: one puzzle on one input.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::ArgMatches;
use puzzle::host::{self, Host, Job, Outcome, Report};
use puzzle::{MemoryLimit, Puzzle, Unfit};
use store::{Answers, Workspace};

use crate::output::{self, Status};
use crate::source::{self, Source};
use crate::terminal::{Style, Terminal};
use crate::{args, check, table};

pub fn run(puzzle: &Puzzle, matches: &ArgMatches, memory: MemoryLimit) -> Result<Status> {
    let job = args::job(puzzle, matches, memory);
    if matches.get_flag("example") {
        return check::examples(puzzle, &job);
    }
    let given = Source::given(args::file(matches))?;
    let source = given.or_else(|| Source::stored(puzzle, &Workspace::find()));
    let answers = match (&source, matches.get_flag("save")) {
        (_, false) => None,
        (Some(Source::File(path)), true) if !is_special(path) => {
            Some(Answers::beside(path).map(|_| path)?)
        }
        _ => {
            bail!(Unfit("--save stores answers beside an input file, and this run has none".into()))
        }
    };

    if let Some(Source::File(path)) = &source
        && job.options.is_empty()
        && is_example_with_options(path)
    {
        output::note("this example's stored options apply only with --example");
    }

    let style = match job.part {
        _ if matches.get_flag("json") => Style::Json,
        Some(_) => Style::Bare,
        None => Style::Labelled,
    };
    let terminal = Terminal::new(style, style == Style::Json || answers.is_some());
    let report = match &source {
        Some(source) => source.solve(puzzle, &job, &terminal)?,
        None => without_input(puzzle, &job, &terminal)?,
    };
    if let Some(answers) = answers {
        save(answers, puzzle, &job, &report)?;
    }
    terminal.finish()?;
    if style == Style::Json {
        output::print(json(puzzle, &report))?;
    }
    if matches.get_flag("time") {
        output::aside(times(&report));
    }
    Ok(source.map_or(Status::Done, |source| report_failures(&source, report)))
}

/// Says which parts failed, and gives the status that follows.
pub fn report_failures(source: &Source, report: Report) -> Status {
    let statuses = report.findings.into_iter().map(|finding| match finding.outcome {
        Outcome::Failed(error) => {
            output::report(&source.blame_part(error, finding.part, finding.sole))
        }
        _ => Status::Done,
    });
    statuses.max().unwrap_or(Status::Done)
}

fn is_example_with_options(path: &Path) -> bool {
    let has_only_options =
        |answers: Answers| answers.cases().map(|case| case.options.len()).min() > Some(0);
    path.iter().any(|folder| folder == "examples")
        && Answers::beside(path).is_ok_and(has_only_options)
}

/// A pipe or a device, which has no place beside it.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn without_input(puzzle: &Puzzle, job: &Job, terminal: &Terminal) -> Result<Report> {
    let (id, path) = (puzzle.id(), Workspace::find().input(puzzle.id()));
    let advice = format!("{id} has no input; put it in {}, or try --example", path.display());
    let report = source::still_unsolved(puzzle, job).context(advice.clone())?;
    output::note(advice);
    report.findings.iter().for_each(|finding| terminal.found(finding));
    Ok(report)
}

fn save(path: &Path, puzzle: &Puzzle, job: &Job, report: &Report) -> Result<()> {
    let mut options = job.options.clone();
    options.retain(|name, _| host::options(puzzle).any(|spec| spec.stored && spec.name == name));
    let mut any = false;
    for finding in &report.findings {
        let Outcome::Answer(answer) = &finding.outcome else { continue };
        any = true;
        if let Some(old) = Answers::update(path, |all| all.set(&options, finding.part, answer))? {
            output::note(format!("part {} was stored as {}", finding.part, table::brief(&old)));
        }
    }
    if any {
        output::note(format!("saved in {}", Answers::beside(path)?.path().display()));
    } else {
        output::note("there is no answer to save");
    }
    Ok(())
}

fn json(puzzle: &Puzzle, report: &Report) -> jzon::JsonValue {
    let answers: Vec<&str> = report.findings.iter().map(|finding| finding.outcome.text()).collect();
    let elapsed_ns = report.elapsed().as_nanos() as u64;
    jzon::object! { id: puzzle.id(), engine: report.engine, answers: answers, elapsed_ns: elapsed_ns }
}

fn times(report: &Report) -> String {
    let mut line = format!("{}: parse {}", report.engine, table::time(report.parse_time));
    for finding in &report.findings {
        let name = if finding.sole { "solve".to_owned() } else { format!("part {}", finding.part) };
        line += &format!(", {name} {}", table::time(finding.time));
    }
    line
}
