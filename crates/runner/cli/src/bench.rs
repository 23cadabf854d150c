//! `runner bench`: the time from text in memory to all answers, for each engine.

use anyhow::{Context, Result, bail};
use clap::ArgMatches;
use cli_base::output;
use jzon::JsonValue;
use puzzle::host::{Job, Silent};
use puzzle::{Puzzle, Unfit};
use store::Workspace;

use crate::args::{self, Limits};
use crate::cell::{self, TIME};
use crate::listing::Listing;
use crate::source::{Source, is_refusal};
use crate::status::{self, Status};
use crate::supervisor::{Mode, Supervised};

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
        match source.in_memory(limits.job(puzzle).memory) {
            Ok(source) => {
                let job = args::job(puzzle, matches, limits);
                let run = Supervised::new(puzzle, &source, job, limits.timeout);
                let run = Supervised { mode: Mode::Bench, ..run };
                time_engines(&run, &engines(puzzle), &mut rows)?;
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
        let solved = run.with_job(job).solve(&Silent);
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
    listing: Listing<9>,
    status: Status,
}

impl Rows {
    fn new(puzzles: &[Puzzle], as_json: bool) -> Self {
        #[rustfmt::skip]
        let columns = [
            ("id", 0), ("engine", 0), ("median", TIME), ("10% to 90%", 2 * TIME + 4), ("parse", TIME),
            ("part 1", TIME), ("part 2", TIME), ("runs", 6), ("memory", 0),
        ];
        Self { listing: Listing::new(columns, puzzles, as_json), status: Status::Done }
    }

    fn add(&mut self, id: &str, engine: &str, timing: &JsonValue) -> Result<()> {
        let mut json = jzon::object! { id: id, engine: engine };
        timing.entries().for_each(|(key, value)| json[key] = value.clone());
        let time = |key: &str| cell::duration(&timing[key]).map_or("-".to_owned(), cell::time);
        let [median, parse, one, two] = ["median_ns", "parse_ns", "part1_ns", "part2_ns"].map(time);
        let spread = format!("{} to {}", time("p10_ns"), time("p90_ns"));
        let (runs, memory) =
            (timing["runs"].to_string(), cell::memory(timing["peak_memory"].as_u64()));
        self.listing
            .add(json, Some([id, engine, &median, &spread, &parse, &one, &two, &runs, &memory]))
    }

    fn add_failed(&mut self, id: &str, engine: &str, error: &anyhow::Error) -> Result<()> {
        let json = jzon::object! { id: id, engine: engine, error: format!("{error:#}") };
        self.listing.add(json, Some([id, engine, "failed", "", "", "", "", "", ""]))
    }

    fn fail(&mut self, error: &anyhow::Error) {
        self.status = self.status.max(status::report(error));
    }
}
