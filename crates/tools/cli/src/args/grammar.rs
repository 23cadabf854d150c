//! What the command line may say, and its help.
//!
//! Each puzzle has its own options, which are known only at run time, so this uses clap's builder.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, Command, value_parser};
use cli_base::Catalogue;
use puzzle::host::Spec;
use puzzle::{MemoryLimit, Puzzle};

// No option of a puzzle begins with a capital, so an id in capitals cannot clash with one.
pub const FILE: &str = "FILE";
pub const WHICH: &str = "WHICH";
pub const SHELL: &str = "SHELL";
// A puzzle may take the names of these three for options of its own.
pub const FORCE: &str = "FORCE";
pub const SHOW: &str = "SHOW";
pub const GIF: &str = "GIF";
// These two flags are hidden. The site client uses them.
pub const ALL_GUESSES: &str = "ALL-GUESSES";
pub const CROSS_CHECK: &str = "CROSS-CHECK";

/// A word that names puzzles, and so becomes a subcommand.
pub struct Name {
    word: &'static str,
    /// A year, or a day that has several puzzles, names no one puzzle.
    puzzle: Option<Puzzle>,
}

/// The words of the command line that name puzzles. The grammar gets only those, which keeps the
/// start quick and the help short when there are hundreds of puzzles.
pub fn names_among(puzzles: &Catalogue<Puzzle>, words: &[OsString]) -> Vec<Name> {
    /// With more puzzles than this, `--help` would outgrow a screen.
    const MOST_IN_HELP: usize = 4;
    let words = BTreeSet::from_iter(words.iter().skip(1).filter_map(|word| word.to_str()));
    let mut names = Vec::new();
    for word in words {
        if !puzzles.named(word).is_empty() {
            // Clap wants a name that lives for good.
            names
                .push(Name { word: word.to_owned().leak(), puzzle: puzzles.choose_one(word).ok() });
        }
    }
    if names.is_empty() && puzzles.all.len() <= MOST_IN_HELP {
        return all_ids(puzzles);
    }
    names
}

pub fn all_ids(puzzles: &Catalogue<Puzzle>) -> Vec<Name> {
    puzzles.all.iter().map(|&puzzle| Name { word: puzzle.id(), puzzle: Some(puzzle) }).collect()
}

/// The whole grammar. An unknown id gets through as an external subcommand, so that the error can
/// suggest the nearest one.
pub fn runner(names: &[Name]) -> Command {
    let help = "The most memory that a job may take [default: half of all, or the puzzle's own]";
    let memory = option("max-memory", "SIZE", help).value_parser(value_parser!(MemoryLimit));
    let timeout = option("timeout", "SECONDS", "Fail a job that takes longer [default: none]")
        .value_parser(cli_base::seconds);

    let examples = "runner list\n  runner help ID";
    let mut runner = described("runner", "Solves puzzles and checks their answers", examples)
        .bin_name("runner")
        .override_usage("runner <ID|YEAR/DAY> [FILE] [OPTIONS]\n       runner <COMMAND> [OPTIONS]")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .allow_external_subcommands(true)
        .arg(memory.global(true))
        .arg(timeout.global(true));
    for name in names {
        if let Some(puzzle) = &name.puzzle {
            runner = runner.subcommand(solve(name.word, puzzle));
        }
    }
    runner
        .subcommand(listing("list", "List ids, titles and engines"))
        .subcommand(all())
        .subcommand(check())
        .subcommand(compare(names))
        .subcommand(bench(names))
        .subcommand(completions())
}

fn solve(word: &'static str, puzzle: &Puzzle) -> Command {
    let id = puzzle.id();
    let mut examples = format!("runner {id}\n  runner {id} input.txt --part 1");
    for line in puzzle.usage.lines() {
        examples += &format!("\n  {line}");
    }
    let default = format!("[default: a pipe, inputs/{id}.txt or the sample]");
    let engine = option("engine", "NAME", "The method [default: the puzzle's choice]")
        .value_parser(PossibleValuesParser::new(puzzle.engines()));
    let example = flag("example", "Run the stored examples, expected beside actual")
        .conflicts_with_all([FILE, "input", "save", "time"]);

    let mut command = described(word, puzzle.title(), &examples)
        .arg(file().help(format!("The input; - is standard input {default}")))
        .args([input(), part(), engine, example])
        .arg(flag("time", "Print times and peak memory on standard error"))
        .arg(flag("json", "Print id, engine, answers and elapsed_ns as one JSON object"))
        .arg(flag("save", "Store this run's answers and options beside its input"))
        .arg(flag(ALL_GUESSES, "").hide(true))
        .arg(flag(CROSS_CHECK, "").hide(true));
    for arg in [
        flag("force", "With --save, replace an answer that differs").id(FORCE).requires("save"),
        flag("show", "Play the frames in the terminal").id(SHOW).conflicts_with("example"),
        option("gif", "FILE", "Record the frames").id(GIF).conflicts_with("example"),
    ] {
        let is_taken_by_puzzle = arg.get_long().is_some_and(|name| puzzle.option(name).is_some());
        if !is_taken_by_puzzle {
            command = command.arg(arg);
        }
    }
    command.args(own_options(puzzle))
}

fn all() -> Command {
    listing("all", "Solve every puzzle on its default input")
        .arg(jobs("How many puzzles to solve at once [default: 1]"))
}

fn check() -> Command {
    listing("check", "Check every stored answer with every engine")
        .arg(jobs("How many jobs to run at once [default: one a core]"))
}

fn compare(names: &[Name]) -> Command {
    let about = "Find a small input on which the engines disagree";
    let mut compare =
        described("compare", about, "runner compare ID\n  runner compare ID big.txt --part 2")
            .override_usage("runner compare <ID|YEAR/DAY> [FILE] [OPTIONS]")
            .subcommand_required(true)
            .arg_required_else_help(true)
            .allow_external_subcommands(true)
            .disable_help_subcommand(true)
            .arg(part().global(true))
            .arg(flag("json", "Print id, part, input and answers as one JSON object").global(true));
    for Name { word, puzzle } in names {
        let Some(puzzle) = puzzle else { continue };
        let named = described(word, about, &format!("runner compare {word} --part 2"))
            .arg(file().help("The input [default: the examples, your inputs, and generated ones]"))
            .arg(input())
            .args(own_options(puzzle));
        compare = compare.subcommand(named);
    }
    compare
}

fn bench(names: &[Name]) -> Command {
    let engine = option("engine", "NAME", "Time this engine alone");
    let mut bench =
        described("bench", "Time each engine", "runner bench\n  runner bench ID -i big.txt")
            .override_usage("runner bench [ID|YEAR/DAY|YEAR] [OPTIONS]")
            .allow_external_subcommands(true)
            .disable_help_subcommand(true)
            .args([json_lines(), input(), engine].map(|arg| arg.global(true)));
    for Name { word, puzzle } in names {
        let example = format!("runner bench {word} --json");
        let mut named = described(word, "Time these puzzles", &example).arg(part());
        if let Some(puzzle) = puzzle {
            named = named.about(puzzle.title()).args(own_options(puzzle));
        }
        bench = bench.subcommand(named);
    }
    bench
}

fn completions() -> Command {
    described("completions", "Print a completion script", "source <(runner completions bash)")
        .arg(Arg::new(SHELL).required(true).value_parser(value_parser!(clap_complete::Shell)))
}

/// A command that takes any number of puzzles.
fn listing(name: &'static str, about: &'static str) -> Command {
    described(name, about, &format!("runner {name}\n  runner {name} 2020 --json"))
        .arg(Arg::new(WHICH).help("An id, a YEAR/DAY or a YEAR"))
        .arg(json_lines())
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

fn file() -> Arg {
    Arg::new(FILE).value_parser(value_parser!(PathBuf)).conflicts_with("input")
}

fn input() -> Arg {
    option("input", "FILE", "The input file").short('i').value_parser(value_parser!(PathBuf))
}

fn part() -> Arg {
    option("part", "1|2|3", "That part alone").value_parser(value_parser!(u8).range(1..=3))
}

fn jobs(help: &'static str) -> Arg {
    option("jobs", "N", help).value_parser(value_parser!(NonZero<usize>))
}

fn json_lines() -> Arg {
    flag("json", "Print one JSON object a line")
}

fn own_options(puzzle: &Puzzle) -> Vec<Arg> {
    puzzle.options.iter().map(|option| own_option(option.spec)).collect()
}

/// An option that a puzzle has declared. Its value is checked here, and reaches the solver as text.
fn own_option(spec: Spec) -> Arg {
    let arg = match spec.value_name {
        Some(value_name) => option(spec.name, value_name, spec.help).allow_negative_numbers(true),
        // A flag is an option whose value is `true`.
        None => flag(spec.name, spec.help)
            .action(ArgAction::Set)
            .num_args(0)
            .default_missing_value("true"),
    };
    let checked = move |text: &str| -> Result<String, String> {
        (spec.respell)(text)?;
        Ok(text.to_owned())
    };
    arg.value_parser(checked).help_heading("Puzzle options")
}
