//! The command line's grammar, and the job that it describes.
//!
//! Each puzzle has its own options, which are known only at run time, so this uses clap's builder.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use puzzle::host::{Job, Parts, Spec};
use puzzle::{MemoryLimit, Puzzle};

use crate::frames::Pictures;
use crate::memory;

// The two hidden flags are for the site client. No option of a puzzle begins with a capital.
/// With `--example`, tries the guessed examples even for a part that needs them no more.
pub const ALL_GUESSES: &str = "ALL-GUESSES";
/// Prints the job's `Report` as JSON.
pub const REPORT: &str = "REPORT";

// The ids of the flags whose names a puzzle may take for options of its own.
const SHOW: &str = "runner show";
const GIF: &str = "runner gif";
pub const FORCE: &str = "runner force";

/// A word that names puzzles, which becomes a subcommand.
pub struct Name {
    pub word: &'static str,
    /// `None` if the word is a year, or fits several puzzles.
    pub puzzle: Option<Puzzle>,
}

pub fn command(names: &[Name]) -> Command {
    let help = "The most memory that a job may take [default: half of all, or the puzzle's own]";
    let memory = option("max-memory", "SIZE", help).value_parser(value_parser!(MemoryLimit));
    let timeout = option("timeout", "SECONDS", "Fail a job that takes longer [default: none]")
        .value_parser(cli_base::seconds);
    let all = listing("all", "Solve every puzzle on its default input")
        .arg(jobs("How many puzzles to solve at once [default: 1]"));
    let check = listing("check", "Check every stored answer with every engine")
        .arg(jobs("How many jobs to run at once [default: one a core]"));
    let shell = Arg::new("shell").value_name("SHELL").required(true);
    let example = "source <(runner completions bash)";
    let completions = described("completions", "Print a completion script", example)
        .arg(shell.value_parser(value_parser!(clap_complete::Shell)));
    // Unknown ids are let through as external subcommands, to be answered with the nearest one.
    described("runner", "Solves puzzles and checks their answers", "runner list\n  runner help ID")
        .bin_name("runner")
        .override_usage("runner <ID|YEAR/DAY> [FILE] [OPTIONS]\n       runner <COMMAND> [OPTIONS]")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .allow_external_subcommands(true)
        .args([memory.global(true), timeout.global(true)])
        .subcommands(names.iter().filter_map(|name| Some(solve(name.word, name.puzzle.as_ref()?))))
        .subcommand(listing("list", "List ids, titles and engines"))
        .subcommands([all, check, bench(names), completions])
}

fn solve(word: &'static str, puzzle: &Puzzle) -> Command {
    let id = puzzle.id();
    let mut examples = format!("runner {id}\n  runner {id} input.txt --part 1");
    examples.extend(puzzle.usage.lines().map(|line| format!("\n  {line}")));
    let help =
        format!("The input; - is standard input [default: a pipe, inputs/{id}.txt or the sample]");
    let file = Arg::new("file").value_name("FILE").value_parser(value_parser!(PathBuf));
    let engine = option("engine", "NAME", "The method [default: the puzzle's choice]")
        .value_parser(PossibleValuesParser::new(puzzle.engines()));
    let example = flag("example", "Run the stored examples, expected beside actual")
        .conflicts_with_all(["file", "input", "save", "time"]);
    let yielding = [
        flag("force", "With --save, replace a stored answer that differs")
            .id(FORCE)
            .requires("save"),
        flag("show", "Play the puzzle's frames in the terminal").id(SHOW).conflicts_with("example"),
        option("gif", "FILE", "Record the puzzle's frames").id(GIF).conflicts_with("example"),
    ];
    let is_free = |arg: &Arg| arg.get_long().and_then(|name| puzzle.option(name)).is_none();
    described(word, puzzle.title(), &examples)
        .args([file.conflicts_with("input").help(help), input(), part(), engine, example])
        .arg(flag("time", "Print times and peak memory on standard error"))
        .arg(flag("json", "Print id, engine, answers and elapsed_ns as one JSON object"))
        .arg(flag("save", "Store this run's answers and options beside its input"))
        .args(yielding.into_iter().filter(is_free))
        .args([ALL_GUESSES, REPORT].map(|name| flag(name, "").hide(true)))
        .args(own_options(puzzle))
}

fn bench(names: &[Name]) -> Command {
    let of_name = |name: &Name| {
        let about = name.puzzle.map_or("Time these puzzles", |puzzle| puzzle.title());
        described(name.word, about, &format!("runner bench {} --json", name.word))
            .arg(part())
            .args(name.puzzle.iter().flat_map(own_options))
    };
    let engine = option("engine", "NAME", "Time this engine alone");
    described("bench", "Time each engine", "runner bench\n  runner bench ID -i big.txt")
        .override_usage("runner bench [ID|YEAR/DAY|YEAR] [OPTIONS]")
        .allow_external_subcommands(true)
        .disable_help_subcommand(true)
        .args([json_lines(), input(), engine].map(|arg| arg.global(true)))
        .subcommands(names.iter().map(of_name))
}

/// A command that takes any number of puzzles.
fn listing(name: &'static str, about: &'static str) -> Command {
    let which = Arg::new("which").value_name("WHICH").help("An id, a YEAR/DAY or a YEAR");
    described(name, about, &format!("runner {name}\n  runner {name} 2020 --json"))
        .args([which, json_lines()])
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
    let parts = value_parser!(u8).range(1..=Parts::ALL.len() as i64);
    option("part", "1|2|3", "That part alone").value_parser(parts)
}

fn json_lines() -> Arg {
    flag("json", "Print one JSON object a line")
}

fn jobs(help: &'static str) -> Arg {
    option("jobs", "N", help).value_parser(value_parser!(NonZero<usize>))
}

fn own_options(puzzle: &Puzzle) -> impl Iterator<Item = Arg> {
    puzzle.options.iter().map(|declared| {
        let Spec { name, value_name, help, respell, .. } = declared.spec;
        let arg = match value_name {
            Some(value_name) => option(name, value_name, help).allow_negative_numbers(true),
            None => {
                flag(name, help).action(ArgAction::Set).num_args(0).default_missing_value("true")
            }
        };
        let checked = move |text: &str| respell(text).map(|_| text.to_owned());
        arg.value_parser(checked).help_heading("Puzzle options")
    })
}

/// What any job may take.
#[derive(Clone, Copy)]
pub struct Limits {
    memory: Option<MemoryLimit>,
    pub timeout: Option<Duration>,
}

impl Limits {
    pub fn of(matches: &ArgMatches) -> Self {
        Self { memory: get(matches, "max-memory"), timeout: get(matches, "timeout") }
    }

    /// A job for all parts, without options.
    pub fn job(self, puzzle: &Puzzle) -> Job {
        let memory = self.memory.unwrap_or_else(|| memory::default_limit(puzzle));
        Job { memory, ..Job::default() }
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
    let names = puzzle.options.iter().map(|option| option.spec.name);
    Job {
        engine: get(matches, "engine"),
        parts: Parts::named(get::<u8>(matches, "part").map(usize::from)),
        options: names.filter_map(|name| Some((name.to_owned(), get(matches, name)?))).collect(),
        ..limits.job(puzzle)
    }
}

/// The value of an argument, if this command has it and it was given.
pub fn get<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
    matches.try_get_one(name).ok().flatten().cloned()
}
