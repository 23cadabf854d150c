//! The command line. The doc comments here are its help.

mod site;
mod words;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Parser, value_parser};
use cli_base::{exit, output};
use store::Workspace;

use crate::Project;
pub use site::{Examples, SiteCommand, Submit};
pub use words::{ForRunner, Words};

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
    TestAll(TestAll),
    /// Show your stars, from the stored answers
    ///
    /// Example: cargo xtask status 2024
    Status(Status),
    /// Write a table of your stars and times into README.md
    ///
    /// Example: cargo xtask readme
    Readme,
    /// Time the engines, optimised, and tell what has changed
    ///
    /// Example: cargo xtask bench 2024/1
    Bench(Bench),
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
    Remove(Remove),
    /// Add the puzzles of another repository as crates
    ///
    /// Example: cargo xtask import ../advent-of-code-2023
    Import(Import),
}

#[derive(Args)]
pub struct TestAll {
    /// Test only the puzzles and your own crates
    #[arg(long)]
    pub puzzles: bool,
    /// Add the tests of the tools that build further workspaces, and those of the profiler
    #[arg(long, conflicts_with = "puzzles")]
    pub slow: bool,
    #[command(flatten)]
    pub limit: Limit,
}

#[derive(Args)]
pub struct Status {
    /// A year, to see it as a month
    pub year: Option<String>,
    /// Print one JSON object a puzzle
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Bench {
    /// Rewrite the table in docs/performance.md
    #[arg(long)]
    pub write: bool,
    #[command(flatten)]
    pub words: Words,
}

#[derive(Args)]
pub struct Remove {
    /// A crate's id, or YEAR/DAY
    pub id: String,
    /// Delete the crate even if git could not bring it back
    #[arg(long)]
    pub force: bool,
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

/// Reads the command line, and carries it out in the workspace unless it asks for help.
pub fn run<T: Parser>(dispatch: fn(&Project, T) -> Result<()>) -> ExitCode {
    let result = match T::try_parse() {
        Ok(command) => run_in_workspace(dispatch, command),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => output::check_written(help.print()),
    };
    exit::code(result)
}

fn run_in_workspace<T>(dispatch: fn(&Project, T) -> Result<()>, command: T) -> Result<()> {
    let project = Project::at(Workspace::find())?;
    dispatch(&project, command)
}
