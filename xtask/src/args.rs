//! The command line's grammar.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use cli_base::output::WriteError;

const CURRENT: &str = "[default: the one whose folder this is, or the last one started or added]";

/// Reads the command line, and gives `dispatch` the task and its arguments.
pub fn parse(dispatch: fn(&str, &ArgMatches) -> Result<ExitCode>) -> Result<ExitCode> {
    match command().try_get_matches() {
        Ok(matches) => {
            let (task, matches) = matches.subcommand().expect("clap requires a subcommand");
            dispatch(task, matches)
        }
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => Ok(help.print().map(|()| ExitCode::SUCCESS).map_err(WriteError)?),
    }
}

/// The value of an argument, if the task has it and it was given.
pub fn text<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a str> {
    matches.try_get_one::<String>(name).ok().flatten().map(String::as_str)
}

fn command() -> Command {
    let id = || Arg::new("id").value_name("ID").help("A puzzle's id, or YEAR/DAY");
    let which = |help: &str| Arg::new("id").value_name("WHICH").help(help.to_owned());
    let timeout = || {
        let timeout = Arg::new("timeout").long("timeout").value_name("SECONDS");
        timeout.value_parser(cli_base::seconds).help("Fail a test or a job that takes longer")
    };
    let puzzle_and_options = format!("An id or YEAR/DAY {CURRENT}, and options for the runner");
    let id_or_current = || id().help(format!("An id or YEAR/DAY {CURRENT}"));
    let part = Arg::new("part").value_name("PART").value_parser(["1", "2"]);
    let letters = Arg::new("as").long("as").value_name("TEXT");
    let page = Arg::new("page").long("page").value_name("FILE");
    Command::new("xtask")
        .bin_name("cargo xtask")
        .about("Builds, tests and extends the puzzle workspace")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            task("start", "Add a day of Advent of Code, fetch and show it, and watch", "2024/1")
                .args([
                    which("[default: today's puzzle, or the next]").value_name("YEAR/DAY"),
                    flag("no-watch", "End once the puzzle is there"),
                ]),
            task("new", "Add a puzzle crate", "2024/1")
                .args([id().required(true), flag("lib", "Add a crate that puzzles share instead")]),
            task(
                "run",
                "Build one puzzle alone and run it; takes --release or --debug",
                "day17 --part 2",
            )
            .arg(rest(&puzzle_and_options)),
            task("watch", "On every save, run the examples and then the real input", "day17")
                .arg(rest(&puzzle_and_options)),
            task("test", "Run some puzzles' tests and stored answers", "2020")
                .args([which(&format!("An id, YEAR/DAY or YEAR {CURRENT}")), timeout()]),
            task("test-all", "Run all tests and stored answers, a row for each crate", "--puzzles")
                .args([flag("puzzles", "Leave out the workspace's own tools"), timeout()]),
            task("status", "Show your stars, from the stored answers", "2020").args([
                which("A year, to see it as a month").value_name("YEAR"),
                flag("json", "Print one JSON object a puzzle"),
            ]),
            task("readme", "Write a table of your stars and times into README.md", ""),
            task(
                "bench",
                "Time the engines, optimised, and tell what has changed",
                "day17 --cycles 10",
            )
            .args([
                flag("write", "Rewrite the table in docs/performance.md"),
                rest("An id, YEAR/DAY or YEAR [default: all], and options for the runner"),
            ]),
            task(
                "profile",
                "Show a solver's costliest functions, and draw a flame graph",
                "day17 --part 2",
            )
            .arg(rest(&puzzle_and_options)),
            task("lint", "Check the registration, and run rustfmt, clippy and rustdoc", ""),
            task(
                "register",
                "Rewrite the runner's list of puzzles from the crates that are there",
                "",
            )
            .arg(flag("check", "Change nothing, and fail if it is out of date")),
            task("remove", "Take a crate out; its inputs and answers stay", "2024/1").args([
                id().required(true),
                flag("force", "Delete it even if git could not bring it back"),
            ]),
            task(
                "import",
                "Add the puzzles of another repository as crates",
                "../advent-of-code-2023",
            )
            .args([
                Arg::new("path")
                    .value_name("PATH")
                    .required(true)
                    .value_parser(value_parser!(PathBuf))
                    .help("The repository, which is only read"),
                Arg::new("year")
                    .long("year")
                    .value_name("YEAR")
                    .help("[default: what the repository says]"),
            ]),
            task("read", "Show a puzzle's text", "2020/17").arg(id_or_current()),
            task("examples", "List the examples that a puzzle's page seems to give", "2020/17")
                .args([
                    id_or_current(),
                    page.value_parser(value_parser!(PathBuf))
                        .help("Read a page saved from a browser"),
                    flag("json", "Print one JSON object a proposal"),
                    number("keep", "Store this proposal as an example").conflicts_with("drop"),
                    Arg::new("option")
                        .long("option")
                        .value_name("NAME=VALUE")
                        .requires("keep")
                        .action(ArgAction::Append)
                        .value_parser(name_and_value)
                        .help("An option of the puzzle that the example needs"),
                    number(
                        "drop",
                        "Hide this proposal's input for good, and take back what was stored of it",
                    ),
                ]),
            task("fetch", "Download inputs, pages and accepted answers", "2020")
                .arg(which(&format!("An id, YEAR/DAY or YEAR {CURRENT}"))),
            task("submit", "Solve your input and send the answer", "day17 1").args([
                id_or_current(),
                part.help("[default: the next that is open]"),
                letters.help("What a picture answer reads as, if its letters are not known"),
                flag("yes", "Send a doubtful answer without asking"),
                flag("wait", "Sit out a lock-out, and then send"),
            ]),
        ])
}

fn task(name: &'static str, about: &'static str, example: &str) -> Command {
    Command::new(name).about(about).after_help(format!("Example:\n  cargo xtask {name} {example}"))
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn number(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name("N").value_parser(value_parser!(usize)).help(help)
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as size=7")?;
    Ok((name.trim_start_matches('-').to_owned(), value.to_owned()))
}

/// All words to the end. After the first, even `--help` is the runner's.
fn rest(help: &str) -> Arg {
    let rest = Arg::new("args").value_name("ID, ARGS").help(help.to_owned()).num_args(0..);
    rest.trailing_var_arg(true).allow_hyphen_values(true).value_parser(value_parser!(OsString))
}

/// The name of the puzzle, if the words to the end begin with one, and the others.
pub fn name_and_rest(matches: &ArgMatches) -> (Option<String>, Vec<OsString>) {
    let mut words: Vec<OsString> =
        matches.get_many("args").into_iter().flatten().cloned().collect();
    // Only the choice of a profile may stand before the name.
    let first = words.iter().position(|word| word != "--release" && word != "--debug");
    let name = first.filter(|&at| !words[at].as_encoded_bytes().starts_with(b"-"));
    let name = name.map(|at| words.remove(at).to_string_lossy().into_owned());
    words.extract_if(..words.len().min(1), |word| word == "--").for_each(drop);
    (name, words)
}

/// The name and the part of `submit`, either of which may be left out. No id is a number.
pub fn name_and_part(matches: &ArgMatches) -> (Option<&str>, Option<usize>) {
    match (text(matches, "id"), text(matches, "part")) {
        (Some(part @ ("1" | "2")), None) => (None, part.parse().ok()),
        (name, part) => (name, part.and_then(|part| part.parse().ok())),
    }
}
