//! The command line's grammar, and the job that it describes.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use puzzle::host::{self, Job, Spec};
use puzzle::{MemoryLimit, Puzzle};

use crate::frames::Pictures;
use crate::memory;

/// A name for some puzzles, which becomes a subcommand.
pub struct Name {
    pub word: &'static str,
    pub puzzles: Vec<Puzzle>,
}

/// The grammar, with a subcommand for each of `names`.
pub fn command(names: &[Name]) -> Command {
    let memory = option(
        "max-memory",
        "SIZE",
        "The most memory that a job may take [default: half of all, or the puzzle's own]",
    )
    .value_parser(value_parser!(MemoryLimit))
    .global(true);
    let shell = Arg::new("shell").value_name("SHELL").required(true);
    let examples = "runner list\n  runner help ID";
    let single = names.iter().filter(|name| name.puzzles.len() == 1 && !is_year(name.word));
    // Unknown ids are let through as external subcommands, to be answered with the nearest one.
    described("runner", "Solves puzzles and checks their answers", examples)
        .bin_name("runner")
        .override_usage("runner <ID|YEAR/DAY> [FILE] [OPTIONS]\n       runner <COMMAND> [OPTIONS]")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .allow_external_subcommands(true)
        .args([memory, timeout()])
        .subcommands(single.map(|name| solve(name.word, &name.puzzles[0])))
        .subcommand(listing("list", "List ids, titles and engines"))
        .subcommand(
            listing("all", "Solve every puzzle on its default input")
                .args([timeout(), jobs("How many puzzles to solve at once [default: 1]")]),
        )
        .subcommand(
            listing("check", "Check every stored answer with every engine")
                .args([timeout(), jobs("How many jobs to run at once [default: one a core]")]),
        )
        .subcommand(
            described("bench", "Time each engine", "runner bench\n  runner bench ID -i big.txt")
                .override_usage("runner bench [ID|YEAR/DAY|YEAR] [OPTIONS]")
                .allow_external_subcommands(true)
                .disable_help_subcommand(true)
                .args([json_lines().global(true), input().global(true), timeout()])
                .arg(option("engine", "NAME", "Time this engine alone").global(true))
                .subcommands(names.iter().map(bench)),
        )
        .subcommand(
            described(
                "completions",
                "Print a completion script",
                "source <(runner completions bash)",
            )
            .arg(shell.value_parser(value_parser!(clap_complete::Shell))),
        )
}

fn is_year(word: &str) -> bool {
    word.parse::<u16>().is_ok()
}

fn solve(word: &'static str, puzzle: &Puzzle) -> Command {
    let (id, usage) = (puzzle.id(), host::usage(puzzle));
    let mut examples = format!("runner {id}\n  runner {id} input.txt --part 1");
    examples.extend(usage.lines().map(|line| format!("\n  {line}")));
    let file = Arg::new("file")
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf))
        .conflicts_with("input")
        .help(format!(
            "The input; - is standard input [default: a pipe, inputs/{id}.txt or the sample]"
        ));
    let engine = option("engine", "NAME", "The method [default: the puzzle's choice]")
        .value_parser(PossibleValuesParser::new(puzzle.engines()));
    let example = flag("example", "Run the stored examples, expected beside actual")
        .conflicts_with_all(["file", "input", "save", "time"])
        .conflicts_with_all(host::options(puzzle).map(|spec| spec.name));
    // `cargo xtask run --debug` passes its flag on, in case the puzzle has one of that name.
    let debug = flag("debug", "").id("runner debug").hide(true);
    // These two are for the xtask. No option of a puzzle begins with a capital.
    let all_proposals = flag(ALL_PROPOSALS, "").hide(true);
    let profile =
        flag(PROFILE, "").hide(true).conflicts_with_all(["example", "save", "time", "json"]);
    let show =
        flag("show", "Play the puzzle's frames in the terminal").id(SHOW).conflicts_with("example");
    let gif = option("gif", "FILE", "Record the puzzle's frames").id(GIF).conflicts_with("example");
    described(word, puzzle.title(), &examples)
        .args([file, input(), part(), engine, example, all_proposals, profile])
        .arg(flag("save", "Store this run's answers and options beside its input"))
        .arg(flag("time", "Print times and peak memory on standard error"))
        .arg(flag("json", "Print id, engine, answers and elapsed_ns as one JSON object"))
        .args(with_own_options(puzzle, vec![timeout(), debug, show, gif]))
}

fn bench(name: &Name) -> Command {
    let example = format!("runner bench {} --json", name.word);
    match &name.puzzles[..] {
        [puzzle] => described(name.word, puzzle.title(), &example)
            .args(with_own_options(puzzle, vec![part(), timeout()])),
        _ => described(name.word, "Time these puzzles", &example).args([part(), timeout()]),
    }
}

/// A command that takes any number of puzzles.
fn listing(name: &'static str, about: &'static str) -> Command {
    let which = Arg::new("which").value_name("WHICH").help("An id, a YEAR/DAY or a YEAR");
    described(name, about, &format!("runner {name}\n  runner {name} 2020 --json"))
        .args([which, json_lines()])
}

/// `ours` and the puzzle's options. Where both have a name, the puzzle keeps it.
fn with_own_options(puzzle: &Puzzle, mut ours: Vec<Arg>) -> Vec<Arg> {
    ours.retain(|arg| host::options(puzzle).all(|spec| Some(spec.name) != arg.get_long()));
    ours.extend(host::options(puzzle).map(own));
    ours
}

fn described(name: &'static str, about: &'static str, examples: &str) -> Command {
    Command::new(name).about(about).after_help(format!("Examples:\n  {examples}"))
}

fn option(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).help(help)
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn input() -> Arg {
    option("input", "FILE", "The input file").short('i').value_parser(value_parser!(PathBuf))
}

fn part() -> Arg {
    option("part", "1|2", "That part alone").value_parser(value_parser!(u8).range(1..=2))
}

fn json_lines() -> Arg {
    flag("json", "Print one JSON object a line")
}

fn jobs(help: &'static str) -> Arg {
    option("jobs", "N", help).value_parser(value_parser!(NonZero<usize>))
}

/// With `--example`, tries the proposals even for a part that has an example.
pub const ALL_PROPOSALS: &str = "ALL-PROPOSALS";
/// Profiles the job.
pub const PROFILE: &str = "PROFILE";

// The ids of arguments whose names a puzzle may have too. None of its options has a space.
const TIMEOUT: &str = "runner timeout";
const SHOW: &str = "runner show";
const GIF: &str = "runner gif";

fn timeout() -> Arg {
    option("timeout", "SECONDS", "Fail a job that takes longer [default: none]")
        .id(TIMEOUT)
        .value_parser(cli_base::seconds)
}

fn own(spec: Spec) -> Arg {
    let checked = move |text: &str| (spec.check)(text).map(|()| text.to_owned());
    let arg = match spec.value_name {
        Some(value_name) => option(spec.name, value_name, spec.help).allow_negative_numbers(true),
        None => option(spec.name, "", spec.help)
            .action(ArgAction::Set)
            .num_args(0)
            .default_missing_value("true"),
    };
    arg.value_parser(checked).help_heading("Puzzle options")
}

/// What any job may take.
#[derive(Clone, Copy)]
pub struct Limits {
    memory: Option<MemoryLimit>,
    pub timeout: Option<Duration>,
}

impl Limits {
    /// `--timeout` may stand before or after any subcommand, and the last one counts.
    pub fn of(top: &ArgMatches) -> Self {
        let levels = std::iter::successors(Some(top), |matches| Some(matches.subcommand()?.1));
        let timeout = levels.filter_map(|matches| get(matches, TIMEOUT)).last();
        Self { memory: get(top, "max-memory"), timeout }
    }

    /// A job without options.
    pub fn job(self, puzzle: &Puzzle) -> Job {
        Job {
            memory: self.memory.unwrap_or_else(|| memory::default_limit(puzzle)),
            ..Job::default()
        }
    }
}

/// The input that the user named.
pub fn file(matches: &ArgMatches) -> Option<PathBuf> {
    get(matches, "file").or_else(|| get(matches, "input"))
}

pub fn pictures(matches: &ArgMatches) -> Pictures {
    Pictures { show: get(matches, SHOW) == Some(true), gif: get(matches, GIF) }
}

pub fn job(puzzle: &Puzzle, matches: &ArgMatches, limits: Limits) -> Job {
    let given = |spec: Spec| Some((spec.name.to_owned(), get(matches, spec.name)?));
    let options = host::options(puzzle).filter_map(given).collect();
    let part = get::<u8>(matches, "part").map(usize::from);
    Job { engine: get(matches, "engine"), part, options, ..limits.job(puzzle) }
}

/// The value of an argument, if this command has it and it was given.
pub fn get<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
    matches.try_get_one(name).ok().flatten().cloned()
}
