//! The command line. The doc comments here are its help.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Parser, value_parser};
use cli_base::{exit, output};
use store::Workspace;

use crate::{Profile, Project};

/// Builds, tests and extends the puzzle workspace
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask")]
pub enum Command {
    #[command(flatten)]
    Site(SiteCommand),
    /// Make a workspace of your own, with these tools as a dependency
    ///
    /// Example: cargo xtask init ../my-puzzles
    Init {
        /// A folder that is new or empty
        dir: PathBuf,
        /// Where the tools come from [default: this clone's origin, or else this clone]
        #[arg(long, value_name = "URL")]
        git: Option<String>,
    },
    /// Add a puzzle crate
    ///
    /// Example: cargo xtask new 2024/1
    New {
        /// A puzzle's id, or YEAR/DAY
        id: String,
        /// Add a crate that puzzles share instead
        #[arg(long)]
        lib: bool,
    },
    /// Build one puzzle alone and run it; takes --release or --debug
    ///
    /// Example: cargo xtask run 2024/1 --part 2
    Run(Words),
    /// On every save, run the examples and then the real input
    ///
    /// Example: cargo xtask watch 2024/1
    Watch(Words),
    /// Find a small input on which a puzzle's engines disagree
    ///
    /// Example: cargo xtask compare 2024/1 --part 2
    Compare(Words),
    /// List the ids, titles and engines of a year's puzzles, or of all
    ///
    /// Example: cargo xtask list 2024
    List(Words),
    /// Solve a year's puzzles, or all, each on its input
    ///
    /// Example: cargo xtask all 2024
    All(Words),
    /// Run some puzzles' tests and stored answers
    ///
    /// Example: cargo xtask test 2024
    Test {
        /// An id, YEAR/DAY or YEAR [default: the current puzzle]
        which: Option<String>,
        #[command(flatten)]
        limit: Limit,
    },
    /// Run all tests and stored answers, with a row for each crate
    ///
    /// Example: cargo xtask test-all --timeout 60
    TestAll {
        /// Leave out the tests of the tools
        #[arg(long)]
        puzzles: bool,
        /// Add the tests of the tools that build further workspaces, and those of the profiler
        #[arg(long, conflicts_with = "puzzles")]
        slow: bool,
        #[command(flatten)]
        limit: Limit,
    },
    /// Show your stars, from the stored answers
    ///
    /// Example: cargo xtask status 2024
    Status {
        /// A year, to see it as a month
        year: Option<String>,
        /// Print one JSON object a puzzle
        #[arg(long)]
        json: bool,
    },
    /// Write a table of your stars and times into README.md
    ///
    /// Example: cargo xtask readme
    Readme,
    /// Time the engines, optimised, and tell what has changed
    ///
    /// Example: cargo xtask bench 2024/1
    Bench {
        /// Rewrite the table in docs/performance.md
        #[arg(long)]
        write: bool,
        #[command(flatten)]
        words: Words,
    },
    /// Show a solver's costliest functions, and draw a flame graph
    ///
    /// Example: cargo xtask profile 2024/1 --part 2
    Profile(Words),
    /// Check the registration, and run rustfmt, clippy and rustdoc
    ///
    /// Example: cargo xtask lint
    Lint,
    /// Rewrite the runner's list of puzzles from the crates that are there
    ///
    /// Example: cargo xtask register
    Register {
        /// Change nothing, and fail if the list is out of date
        #[arg(long)]
        check: bool,
    },
    /// Take a crate out; its inputs and answers stay
    ///
    /// Example: cargo xtask remove 2024/1
    Remove {
        /// A crate's id, or YEAR/DAY
        id: String,
        /// Delete the crate even if git could not bring it back
        #[arg(long)]
        force: bool,
    },
    /// Add the puzzles of another repository as crates
    ///
    /// Example: cargo xtask import ../advent-of-code-2023
    Import(Import),
}

/// The commands that go to Advent of Code
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask")]
pub enum SiteCommand {
    /// Add a day of Advent of Code, fetch and show it, and watch
    ///
    /// Example: cargo xtask start 2024/1
    Start {
        /// [default: today's puzzle, or the next]
        #[arg(value_name = "YEAR/DAY")]
        name: Option<String>,
        /// End once the puzzle is there
        #[arg(long)]
        no_watch: bool,
    },
    /// Solve your input and send the answer
    ///
    /// Example: cargo xtask submit 2024/1 2
    Submit(Submit),
    /// Show a puzzle's text
    ///
    /// Example: cargo xtask read 2024/1
    Read {
        /// An id or YEAR/DAY [default: the current puzzle]
        id: Option<String>,
    },
    /// List the examples that a puzzle's page seems to give
    ///
    /// Example: cargo xtask examples 2024/1 --keep 1
    Examples(Examples),
    /// Download inputs, pages and accepted answers
    ///
    /// Example: cargo xtask fetch 2024
    Fetch {
        /// An id, YEAR/DAY or YEAR [default: the current puzzle]
        which: Option<String>,
    },
}

#[derive(Args)]
pub struct Submit {
    /// An id or YEAR/DAY [default: the current puzzle]
    id: Option<String>,
    /// [default: the next that is open]
    #[arg(value_parser = value_parser!(u8).range(1..=2))]
    part: Option<u8>,
    /// Send this text: an answer that you found by hand, or what a picture reads as
    #[arg(long = "as", value_name = "TEXT", allow_hyphen_values = true)]
    pub text: Option<String>,
    /// Send a doubtful answer without asking
    #[arg(long)]
    pub yes: bool,
    /// Sit out a lock-out, and then send
    #[arg(long)]
    pub wait: bool,
}

impl Submit {
    /// Either of the two may be left out. No id is a number.
    pub fn name_and_part(&self) -> (Option<&str>, Option<usize>) {
        match (self.id.as_deref(), self.part) {
            (Some(part @ ("1" | "2")), None) => (None, part.parse().ok()),
            (name, part) => (name, part.map(usize::from)),
        }
    }
}

#[derive(Args)]
pub struct Examples {
    /// An id or YEAR/DAY [default: the current puzzle]
    pub id: Option<String>,
    /// Read a page that you saved from a browser
    #[arg(long, value_name = "FILE")]
    pub page: Option<PathBuf>,
    /// Print one JSON object a guess
    #[arg(long)]
    pub json: bool,
    /// Store this guess as an example
    #[arg(long, value_name = "N", conflicts_with = "drop")]
    pub keep: Option<usize>,
    /// An option of the puzzle that the example needs
    #[arg(long, value_name = "NAME=VALUE", requires = "keep", value_parser = name_and_value)]
    pub option: Vec<(String, String)>,
    /// Hide this guess for good, and take back what was stored of it
    #[arg(long, value_name = "N")]
    pub drop: Option<usize>,
}

#[derive(Parser)]
pub struct Import {
    /// The repository, which is only read
    pub path: PathBuf,
    /// [default: what the repository says]
    #[arg(long, value_parser = value_parser!(u16).range(2015..=9999))]
    pub year: Option<u16>,
}

#[derive(Args)]
pub struct Limit {
    /// Fail a test or a job that takes longer
    #[arg(long, value_name = "SECONDS", value_parser = cli_base::seconds)]
    pub timeout: Option<Duration>,
}

#[derive(Args)]
pub struct Words {
    /// Which puzzle, and options for the runner. The current puzzle is the one whose folder this is,
    /// or else the last one started or added
    #[arg(value_name = "ID, ARGS", trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

/// The words of a command that starts the runner, taken apart.
#[derive(Default)]
pub struct ForRunner {
    pub name: Option<String>,
    pub profile: Profile,
    pub args: Vec<OsString>,
}

impl Words {
    /// `--release` and `--debug` may stand anywhere. The first other word names the puzzles.
    pub fn split(self) -> ForRunner {
        let mut args = self.words;
        let mut take = |flag: &str| args.extract_if(.., |word| word == flag).count() > 0;
        let profile = match (take("--release"), take("--debug")) {
            (true, _) => Profile::Release,
            (false, true) => Profile::Debugging,
            (false, false) => Profile::Dev,
        };
        let has_name = args.first().is_some_and(|word| !word.as_encoded_bytes().starts_with(b"-"));
        let name = has_name.then(|| args.remove(0).to_string_lossy().into_owned());
        if args.first().is_some_and(|word| word == "--") {
            args.remove(0);
        }
        ForRunner { name, profile, args }
    }
}

/// Reads the command line, and carries it out in the workspace unless it asks for help.
pub fn run<T: Parser>(dispatch: fn(&Project, T) -> Result<()>) -> ExitCode {
    exit::code(match T::try_parse() {
        Ok(command) => {
            Project::at(Workspace::find()).and_then(|project| dispatch(&project, command))
        }
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => output::check_written(help.print()),
    })
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as size=7")?;
    Ok((name.trim_start_matches('-').to_owned(), value.to_owned()))
}
