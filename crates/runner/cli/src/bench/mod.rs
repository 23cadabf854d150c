//! `runner bench`: the time from text in memory to all answers, for each engine.

mod measure;

use anyhow::{Context, Result, bail};
use clap::ArgMatches;
use cli_base::{Table, output};
use puzzle::host::{Job, Silent};
use puzzle::{Puzzle, Unfit};
use store::Workspace;

use crate::args::{self, Limits};
use crate::cell::{self, USUAL_TIME};
use crate::source::{Source, is_refusal};
use crate::status::{self, Status};
use crate::supervisor::{Mode, Supervised};
pub use measure::{Timing, measure};

pub fn run(puzzles: &[Puzzle], matches: &ArgMatches, limits: Limits) -> Result<Status> {
    let (file, wanted) = (args::file(matches), matches.get_one::<String>("engine"));
    if file.is_some() && puzzles.len() > 1 {
        bail!(Unfit("--input needs a puzzle: runner bench ID -i FILE".into()));
    }
    let engines = |puzzle: &Puzzle| -> Vec<&'static str> {
        puzzle.engines().filter(|engine| wanted.is_none_or(|wanted| wanted == engine)).collect()
    };
    if let Some(wanted) = wanted.filter(|_| puzzles.iter().all(|puzzle| engines(puzzle).is_empty()))
    {
        bail!(Unfit(format!("there is no engine {wanted:?}; `runner list` names them")));
    }

    let mut rows = Rows::new(puzzles, matches.get_flag("json"));
    for puzzle in puzzles.iter().filter(|puzzle| !engines(puzzle).is_empty()) {
        let named = file.clone().map(Source::File);
        let Some(source) = named.or_else(|| Source::stored(puzzle, &Workspace::find())) else {
            output::note(format!("{} has no input to time", puzzle.id()));
            continue;
        };
        // A pipe can be read only once, and there are several engines.
        match source.in_memory(limits.memory) {
            Ok(source) => {
                let job = args::job(puzzle, matches, limits);
                let run = Supervised::new(puzzle, &source, job, limits.timeout);
                time_engines(
                    &Supervised { mode: Mode::Bench, ..run },
                    &engines(puzzle),
                    &mut rows,
                )?;
            }
            Err(error) => rows.fail(&source.blame(error, None)),
        }
    }
    Ok(rows.status)
}

/// Times those of `engines` that can do the job. It is a failure if none can.
fn time_engines(run: &Supervised, engines: &[&str], rows: &mut Rows) -> Result<()> {
    let (id, mut refusals) = (run.puzzle.id(), Vec::new());
    for &engine in engines {
        let job = Job { engine: Some(engine.to_owned()), ..run.job.clone() };
        let solved = Supervised { job, ..run.clone() }.solve(&Silent);
        match solved.report.into_result().and_then(|_| solved.timing.context("no times came")) {
            Ok(timing) => rows.add(id, engine, &timing)?,
            Err(error) if is_refusal(&error) => {
                output::note(format!("{engine} is left out: {error:#}"));
                refusals.push(error);
            }
            Err(error) => {
                let error = run.source.blame(error, None);
                rows.add_failed(id, engine, &error)?;
                rows.fail(&error.context(format!("{id}, engine {engine}")));
            }
        }
    }
    if refusals.len() == engines.len() {
        rows.fail(&run.source.blame(refusals.remove(0), None));
    }
    Ok(())
}

/// The output, a row at a time.
struct Rows {
    /// `None` for JSON.
    table: Option<Table<9>>,
    has_headings: bool,
    status: Status,
}

impl Rows {
    fn new(puzzles: &[Puzzle], as_json: bool) -> Self {
        let mut table = Table::new([
            "id",
            "engine",
            "median",
            "10% to 90%",
            "parse",
            "part 1",
            "part 2",
            "runs",
            "memory",
        ]);
        let (time, spread) = (USUAL_TIME, &format!("{USUAL_TIME} to {USUAL_TIME}"));
        for puzzle in puzzles {
            for engine in puzzle.engines() {
                table.make_room([
                    puzzle.id(),
                    engine,
                    time,
                    spread,
                    time,
                    time,
                    time,
                    "123456",
                    "",
                ]);
            }
        }
        Self { table: (!as_json).then_some(table), has_headings: false, status: Status::Done }
    }

    fn add(&mut self, id: &str, engine: &str, timing: &Timing) -> Result<()> {
        let mut json = jzon::object! { id: id, engine: engine };
        timing.write_to(&mut json);
        let [p10, median, p90] = timing.totals.map(cell::time);
        let [parse, one, two] = timing.stages.map(|stage| stage.map_or("-".to_owned(), cell::time));
        let (spread, runs) = (format!("{p10} to {p90}"), timing.runs.to_string());
        let memory = cell::memory(timing.peak_memory);
        self.print(&json, [id, engine, &median, &spread, &parse, &one, &two, &runs, &memory])
    }

    fn add_failed(&mut self, id: &str, engine: &str, error: &anyhow::Error) -> Result<()> {
        let json = jzon::object! { id: id, engine: engine, error: format!("{error:#}") };
        self.print(&json, [id, engine, "failed", "", "", "", "", "", ""])
    }

    fn print(&mut self, json: &jzon::JsonValue, cells: [&str; 9]) -> Result<()> {
        let Some(table) = &mut self.table else { return output::print(json) };
        if !std::mem::replace(&mut self.has_headings, true) {
            output::print(table.headings())?;
        }
        output::print(table.row(cells.each_ref().map(|cell| cell as _)))
    }

    fn fail(&mut self, error: &anyhow::Error) {
        self.status = self.status.max(status::report(error));
    }
}
