//! `runner bench`: the time from text in memory to all answers, for each engine.

mod change;

use anyhow::{Context, Result, bail, ensure};
use clap::ArgMatches;
use cli_base::output;
use jzon::JsonValue;
use puzzle::host::{Job, Silent};
use puzzle::{Puzzle, Unfit};
use store::{Answers, Case, TIME_KEYS, Workspace};

use crate::args::{self, Limits};
use crate::attempt::Attempt;
use crate::cell::{self, TIME};
use crate::listing::Listing;
use crate::options;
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

    let mut rows = Rows::new(puzzles, file.is_none(), matches.get_flag("json"));
    for puzzle in puzzles.iter().filter(|puzzle| !engines(puzzle).is_empty()) {
        let named = file.clone().map(Source::File);
        let Some(source) = named.or_else(|| Source::stored(puzzle, &Workspace::find())) else {
            output::note(format!("{} has no input to time", puzzle.id()));
            continue;
        };
        let job = args::job(puzzle, matches, limits);
        // A pipe can be read only once, and there are several engines.
        let text = source.in_memory(job.memory).map_err(|error| source.blame(error, None));
        match text.and_then(|text| Ok((text, stored_answers(puzzle, &job, &source)?))) {
            Ok((text, stored)) => {
                let run = Supervised {
                    mode: Mode::Bench,
                    ..Supervised::new(puzzle, &text, job, limits.timeout)
                };
                time_engines(&run, &engines(puzzle), &stored, &mut rows)?;
            }
            Err(error) => rows.fail(&error),
        }
    }
    Ok(rows.status)
}

/// The cases that are stored beside the input for the options of `job`.
fn stored_answers(puzzle: &Puzzle, job: &Job, source: &Source) -> Result<Vec<Case>> {
    let Some(input) = source.file().filter(|file| file.is_file()) else { return Ok(Vec::new()) };
    let wanted = options::stored(puzzle, &job.options);
    let is_alike = |case: &&Case| options::respelled(puzzle, &case.options) == wanted;
    Ok(Answers::beside(input)?.cases().filter(is_alike).cloned().collect())
}

/// The time of a wrong answer is no result.
fn if_right(mut timing: JsonValue, stored: &[Case]) -> Result<JsonValue> {
    let answers = timing.remove("answers");
    for (case, part) in stored.iter().flat_map(|case| [(case, 1), (case, 2)]) {
        if let Some((actual, expected)) =
            answers[part - 1].as_str().zip(case.parts[part - 1].as_deref())
        {
            let is_right = Attempt::Answer(actual.to_owned()).gives(expected);
            let [actual, expected] = [actual, expected].map(cell::brief);
            ensure!(is_right, "part {part} gives {actual}, and is stored as {expected}");
        }
    }
    Ok(timing)
}

/// Times those of `engines` that can do the job. It is a failure if none can.
fn time_engines(
    run: &Supervised,
    engines: &[&str],
    stored: &[Case],
    rows: &mut Rows,
) -> Result<()> {
    let (id, mut refusals) = (run.puzzle.id(), Vec::new());
    for &engine in engines {
        let job = Job { engine: Some(engine.to_owned()), ..run.job.clone() };
        let solved = run.with_job(job).solve(&Silent);
        let timing =
            solved.report.into_result().and_then(|_| solved.timing.context("no times came"));
        match timing.and_then(|timing| if_right(timing, stored)) {
            Ok(timing) => rows.add(run, engine, &timing)?,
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
    listing: Listing<10>,
    has_default_input: bool,
    status: Status,
}

impl Rows {
    fn new(puzzles: &[Puzzle], has_default_input: bool, as_json: bool) -> Self {
        #[rustfmt::skip]
        let columns = [
            ("id", 0), ("engine", 0), ("median", TIME), ("10% to 90%", 2 * TIME + 4), ("parse", TIME),
            ("part 1", TIME), ("part 2", TIME), ("runs", 6), ("memory", 9), ("change", 0),
        ];
        Self {
            listing: Listing::new(columns, puzzles, as_json),
            has_default_input,
            status: Status::Done,
        }
    }

    fn add(&mut self, run: &Supervised, engine: &str, timing: &JsonValue) -> Result<()> {
        let (id, times) = (run.puzzle.id(), TIME_KEYS.map(|key| timing[key].as_u64().unwrap_or(0)));
        let previous = change::swap_times(run, engine, self.has_default_input, times);
        let change = previous.map_or("-".to_owned(), |old| change::in_words(old, times));
        let mut json = jzon::object! { id: id, engine: engine };
        timing.entries().for_each(|(key, value)| json[key] = value.clone());
        json["previous_median_ns"] = previous.map(|[_, median, _]| median).into();
        let time = |key: &str| cell::duration(&timing[key]).map_or("-".to_owned(), cell::time);
        let [median, parse, one, two] = ["median_ns", "parse_ns", "part1_ns", "part2_ns"].map(time);
        let spread = format!("{} to {}", time("p10_ns"), time("p90_ns"));
        let (runs, memory) =
            (timing["runs"].to_string(), cell::memory(timing["peak_memory"].as_u64()));
        self.listing.add(
            json,
            Some([id, engine, &median, &spread, &parse, &one, &two, &runs, &memory, &change]),
        )
    }

    fn add_failed(&mut self, id: &str, engine: &str, error: &anyhow::Error) -> Result<()> {
        let json = jzon::object! { id: id, engine: engine, error: format!("{error:#}") };
        self.listing.add(json, Some([id, engine, "failed", "", "", "", "", "", "", ""]))
    }

    fn fail(&mut self, error: &anyhow::Error) {
        self.status = self.status.max(status::report(error));
    }
}
