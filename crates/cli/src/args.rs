//! The command line's grammar, and the job that it describes.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use puzzle::host::{self, Job, Spec};
use puzzle::{MemoryLimit, Puzzle};

pub fn command(puzzles: &[&Puzzle]) -> Command {
    let memory =
        option("max-memory", "SIZE", "The most memory that a job may take [default: 512M]")
            .value_parser(value_parser!(MemoryLimit))
            .global(true);
    let shell = Arg::new("shell").value_name("SHELL").required(true);
    // Unknown ids are let through as external subcommands, to be answered with the nearest one.
    described("runner", "Solves puzzles and checks their answers", "runner list\n  runner help ID")
        .bin_name("runner")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .allow_external_subcommands(true)
        .arg(memory)
        .subcommands(puzzles.iter().map(|puzzle| solve(puzzle)))
        .subcommand(described("list", "List ids, titles and engines", "runner list"))
        .subcommand(described("all", "Solve every puzzle on its default input", "runner all"))
        .subcommand(
            described("check", "Check every stored answer with every engine", "runner check")
                .arg(Arg::new("id").value_name("ID").help("Check this puzzle alone")),
        )
        .subcommand(
            described("bench", "Time each engine", "runner bench\n  runner bench ID -i big.txt")
                .allow_external_subcommands(true)
                .disable_help_subcommand(true)
                .arg(flag("json", "Print one JSON object a line").global(true))
                .arg(option("engine", "NAME", "Time this engine alone").global(true))
                .arg(input().global(true))
                .subcommands(puzzles.iter().map(|puzzle| bench(puzzle))),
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

fn solve(puzzle: &Puzzle) -> Command {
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
        .conflicts_with_all(["file", "input", "save", "json", "time"])
        .conflicts_with_all(host::options(puzzle).map(|spec| spec.name));
    described(id, puzzle.title(), &examples)
        .args([file, input(), part(), engine, example])
        .arg(flag("save", "Store this run's answers and options beside its input"))
        .arg(flag("time", "Print parse and solve times on standard error"))
        .arg(flag("json", "Print id, engine, answers and elapsed_ns as one JSON object"))
        .args(host::options(puzzle).map(own))
}

fn bench(puzzle: &Puzzle) -> Command {
    described(puzzle.id(), puzzle.title(), &format!("runner bench {} --json", puzzle.id()))
        .arg(part())
        .args(host::options(puzzle).map(own))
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

pub fn memory(matches: &ArgMatches) -> MemoryLimit {
    get(matches, "max-memory").unwrap_or_default()
}

/// The input that the user named.
pub fn file(matches: &ArgMatches) -> Option<PathBuf> {
    get(matches, "file").or_else(|| get(matches, "input"))
}

pub fn job(puzzle: &Puzzle, matches: &ArgMatches, memory: MemoryLimit) -> Job {
    let given = |spec: Spec| Some((spec.name.to_owned(), get(matches, spec.name)?));
    let options = host::options(puzzle).filter_map(given).collect();
    let part = get::<u8>(matches, "part").map(usize::from);
    Job { engine: get(matches, "engine"), part, options, memory }
}

/// The value of an argument, if this command has it and it was given.
fn get<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
    matches.try_get_one(name).ok().flatten().cloned()
}
