//! `cargo xtask`: the commands that build, test and extend the workspace.

mod bench;
mod id;
mod new;
mod project;
mod site;
mod test;
mod watch;

use std::ffi::OsString;
use std::process::{self, ExitCode};
use std::{env, fmt};

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use project::{Project, cargo};

/// A request that is refused as it stands. The exit status is 2.
#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

fn command() -> Command {
    let id = || Arg::new("id").value_name("ID").required(true).help("A puzzle's id, or YEAR/DAY");
    let rest = || {
        let rest = Arg::new("args").value_name("ARGS").help("Options for the runner").num_args(0..);
        rest.trailing_var_arg(true).allow_hyphen_values(true).value_parser(value_parser!(OsString))
    };
    let task = |name: &'static str, about: &'static str, example: &str| {
        Command::new(name)
            .about(about)
            .after_help(format!("Example:\n  cargo xtask {name} {example}"))
    };
    let write = Arg::new("write").long("write").action(ArgAction::SetTrue).conflicts_with("args");
    let part = Arg::new("part").value_name("PART").required(true).value_parser(["1", "2"]);
    let letters =
        Arg::new("as").long("as").value_name("TEXT").help("What a picture answer reads as");
    Command::new("xtask")
        .bin_name("cargo xtask")
        .about("Builds, tests and extends the puzzle workspace")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            task("new", "Add a puzzle crate", "2024/1").arg(id()),
            task("run", "Build one puzzle alone and run it; takes --release", "day17 --part 2")
                .args([id(), rest()]),
            task("watch", "On every save, run the examples and then the real input", "day17")
                .args([id(), rest()]),
            task("test", "Run one puzzle's tests and stored answers", "day17").arg(id()),
            task("test-all", "Run all tests and stored answers, a row for each crate", ""),
            task("lint", "Run rustfmt, clippy and rustdoc with warnings as errors", ""),
            task("bench", "Time the engines in a release build", "day17 --cycles 10").args([
                write.help("Rewrite the table in docs/performance.md"),
                id().required(false),
                rest(),
            ]),
            task("fetch", "Download your input from Advent of Code", "2020/17").arg(id()),
            task("submit", "Solve your input and send the answer", "day17 1").args([
                id(),
                part,
                letters,
            ]),
        ])
}

fn main() -> ExitCode {
    let mut args: Vec<OsString> = env::args_os().collect();
    // After `run ID`, even `--help` is the runner's.
    if matches!(&args[..], [_, task, _, help, ..] if task == "run" && (help == "--help" || help == "-h"))
    {
        args.insert(3, "--".into());
    }
    let matches = command().get_matches_from(args);
    let (task, matches) = matches.subcommand().expect("clap requires a subcommand");
    dispatch(task, matches).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}

fn dispatch(task: &str, matches: &ArgMatches) -> Result<ExitCode> {
    let project = Project::open()?;
    let text = |name| matches.try_get_one::<String>(name).ok().flatten().map(String::as_str);
    let puzzle = || project.puzzle(text("id").unwrap_or_default());
    let rest =
        || matches.get_many("args").into_iter().flatten().cloned().collect::<Vec<OsString>>();
    match task {
        "new" => new::add(&project, text("id").unwrap_or_default()),
        "run" => finish(&mut puzzle()?.solve(&rest())),
        "watch" => watch::forever(&project, puzzle()?, &rest()),
        "test" => test::one(puzzle()?),
        "test-all" => test::all(&project),
        "lint" => lint(),
        "bench" => {
            let puzzle = text("id").map(|_| puzzle()).transpose()?;
            bench::run(&project, puzzle, &rest(), matches.get_flag("write"))
        }
        "fetch" => site::fetch(puzzle()?),
        "submit" => site::submit(&project, puzzle()?, text("part").unwrap_or_default(), text("as")),
        _ => unreachable!("clap knows no other task"),
    }
}

/// Runs a command to its end, and takes its exit status for our own.
fn finish(command: &mut process::Command) -> Result<ExitCode> {
    let status = command.status().context("cannot start cargo")?;
    Ok(status
        .code()
        .and_then(|code| u8::try_from(code).ok())
        .map_or(ExitCode::FAILURE, ExitCode::from))
}

fn lint() -> Result<ExitCode> {
    let mut doc = cargo("doc --workspace --no-deps --document-private-items");
    doc.env("RUSTDOCFLAGS", "-D warnings");
    let clippy = cargo("clippy --workspace --all-targets --all-features -- -D warnings");
    let mut failed = Vec::new();
    for (name, mut check) in
        [("rustfmt", cargo("fmt --all --check")), ("clippy", clippy), ("rustdoc", doc)]
    {
        failed.extend((finish(&mut check)? != ExitCode::SUCCESS).then_some(name));
    }
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(ExitCode::SUCCESS)
}
