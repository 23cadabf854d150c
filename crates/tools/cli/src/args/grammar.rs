//! The command line's grammar, and the job that it describes.
//!
//! Each puzzle has its own options, which are known only at run time, so this uses clap's builder.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use cli_base::Catalogue;
use puzzle::host::{Job, Parts, Spec};
use puzzle::{MemoryLimit, Puzzle};
use store::Source;

use crate::{Task, memory};

// No option of a puzzle begins with a capital, so an id in capitals cannot clash with one. That lets a
// puzzle take the names `show`, `gif` and `force` for itself. The two hidden flags are for the site client.
/// With `--example`, tries the guessed examples even for a part that needs them no more.
pub const ALL_GUESSES: &str = "ALL-GUESSES";
/// With `--json`, also tries the other engines.
pub const CROSS_CHECK: &str = "CROSS-CHECK";

/// The words of the command line that name puzzles. The grammar gets only those, which keeps the
/// start quick and the help short when there are hundreds of puzzles.
pub fn names_among(puzzles: &Catalogue<Puzzle>, words: &[OsString]) -> Vec<&'static str> {
    /// With more puzzles than this, `--help` would outgrow a screen.
    const MOST_IN_HELP: usize = 4;
    let words = words.iter().skip(1).filter_map(|word| word.to_str());
    let names = BTreeSet::from_iter(words.filter(|word| !puzzles.named(word).is_empty()));
    if names.is_empty() && puzzles.all.len() <= MOST_IN_HELP {
        return puzzles.all.iter().map(Puzzle::id).collect();
    }
    names.into_iter().map(|name| &*name.to_owned().leak()).collect()
}

/// Each of the `names` becomes a subcommand.
pub fn grammar(puzzles: &Catalogue<Puzzle>, names: &[&'static str]) -> Command {
    let help = "The most memory that a job may take [default: half of all, or the puzzle's own]";
    let memory = option("max-memory", "SIZE", help).value_parser(value_parser!(MemoryLimit));
    let timeout = option("timeout", "SECONDS", "Fail a job that takes longer [default: none]");
    let jobs = |help| option("jobs", "N", help).value_parser(value_parser!(NonZero<usize>));
    let all = listing("all", "Solve every puzzle on its default input")
        .arg(jobs("How many puzzles to solve at once [default: 1]"));
    let check = listing("check", "Check every stored answer with every engine")
        .arg(jobs("How many jobs to run at once [default: one a core]"));
    let example = "source <(runner completions bash)";
    let completions = described("completions", "Print a completion script", example)
        .arg(Arg::new("SHELL").required(true).value_parser(value_parser!(clap_complete::Shell)));
    let named = names.iter().map(|&name| (name, puzzles.choose_one(name).ok()));
    // Unknown ids are let through as external subcommands, to be answered with the nearest one.
    described("runner", "Solves puzzles and checks their answers", "runner list\n  runner help ID")
        .bin_name("runner")
        .override_usage("runner <ID|YEAR/DAY> [FILE] [OPTIONS]\n       runner <COMMAND> [OPTIONS]")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .allow_external_subcommands(true)
        .args([memory.global(true), timeout.value_parser(cli_base::seconds).global(true)])
        .subcommands(named.clone().filter_map(|(name, puzzle)| Some(solve(name, &puzzle?))))
        .subcommand(listing("list", "List ids, titles and engines"))
        .subcommands([all, check, bench(named), completions])
}

fn solve(name: &'static str, puzzle: &Puzzle) -> Command {
    let id = puzzle.id();
    let mut examples = format!("runner {id}\n  runner {id} input.txt --part 1");
    examples.extend(puzzle.usage.lines().map(|line| format!("\n  {line}")));
    let default = format!("[default: a pipe, inputs/{id}.txt or the sample]");
    let file = Arg::new("FILE").value_parser(value_parser!(PathBuf)).conflicts_with("input");
    let file = file.help(format!("The input; - is standard input {default}"));
    let engine = option("engine", "NAME", "The method [default: the puzzle's choice]")
        .value_parser(PossibleValuesParser::new(puzzle.engines()));
    let example = flag("example", "Run the stored examples, expected beside actual")
        .conflicts_with_all(["FILE", "input", "save", "time"]);
    let yielding = [
        flag("force", "With --save, replace an answer that differs").id("FORCE").requires("save"),
        flag("show", "Play the frames in the terminal").id("SHOW").conflicts_with("example"),
        option("gif", "FILE", "Record the frames").id("GIF").conflicts_with("example"),
    ];
    let is_free = |arg: &Arg| arg.get_long().and_then(|name| puzzle.option(name)).is_none();
    described(name, puzzle.title(), &examples)
        .args([file, input(), part(), engine, example])
        .arg(flag("time", "Print times and peak memory on standard error"))
        .arg(flag("json", "Print id, engine, answers and elapsed_ns as one JSON object"))
        .arg(flag("save", "Store this run's answers and options beside its input"))
        .args(yielding.into_iter().filter(is_free))
        .args([ALL_GUESSES, CROSS_CHECK].map(|name| flag(name, "").hide(true)))
        .args(puzzle.options.iter().map(|option| own_option(option.spec)))
}

/// A name has no puzzle if it is a year, or fits several.
fn bench(named: impl Iterator<Item = (&'static str, Option<Puzzle>)>) -> Command {
    let named = named.map(|(name, puzzle)| {
        let about = puzzle.map_or("Time these puzzles", |puzzle| puzzle.title());
        let own = puzzle.iter().flat_map(|puzzle| puzzle.options).map(|it| own_option(it.spec));
        described(name, about, &format!("runner bench {name} --json")).arg(part()).args(own)
    });
    let engine = option("engine", "NAME", "Time this engine alone");
    described("bench", "Time each engine", "runner bench\n  runner bench ID -i big.txt")
        .override_usage("runner bench [ID|YEAR/DAY|YEAR] [OPTIONS]")
        .allow_external_subcommands(true)
        .disable_help_subcommand(true)
        .args([json_lines(), input(), engine].map(|arg| arg.global(true)))
        .subcommands(named)
}

/// A command that takes any number of puzzles.
fn listing(name: &'static str, about: &'static str) -> Command {
    described(name, about, &format!("runner {name}\n  runner {name} 2020 --json"))
        .args([Arg::new("WHICH").help("An id, a YEAR/DAY or a YEAR"), json_lines()])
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
    option("part", "1|2|3", "That part alone").value_parser(value_parser!(u8).range(1..=3))
}

fn json_lines() -> Arg {
    flag("json", "Print one JSON object a line")
}

fn own_option(Spec { name, value_name, help, respell, .. }: Spec) -> Arg {
    let arg = match value_name {
        Some(value_name) => option(name, value_name, help).allow_negative_numbers(true),
        None => flag(name, help).action(ArgAction::Set).num_args(0).default_missing_value("true"),
    };
    let checked = move |text: &str| respell(text).map(|_| text.to_owned());
    arg.value_parser(checked).help_heading("Puzzle options")
}

/// The arguments of one command.
pub struct Args(pub ArgMatches);

impl Args {
    /// The value of an argument, if this command has it and it was given.
    pub fn get<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Option<T> {
        self.0.try_get_one(id).ok().flatten().cloned()
    }

    pub fn has(&self, flag: &str) -> bool {
        self.get(flag) == Some(true)
    }

    /// The input that the user named.
    pub fn file(&self) -> Option<PathBuf> {
        self.get("FILE").or_else(|| self.get("input"))
    }

    pub fn job(&self, puzzle: &Puzzle) -> Job {
        let names = puzzle.options.iter().map(|option| option.spec.name);
        Job {
            engine: self.get("engine"),
            parts: Parts::named(self.get::<u8>("part").map(usize::from)),
            options: names.filter_map(|name| Some((name.to_owned(), self.get(name)?))).collect(),
            memory: self.get("max-memory").unwrap_or_else(|| memory::default_limit(puzzle)),
        }
    }

    pub fn task(&self, puzzle: &Puzzle, source: Source) -> Task {
        Task { timeout: self.get("timeout"), ..Task::new(puzzle, source, self.job(puzzle)) }
    }
}
