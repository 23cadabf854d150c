//! The command line of the site client. The doc comments here are its help.

use std::path::PathBuf;

use clap::{Args, Parser, value_parser};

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
    /// The puzzle and the part, of which either may be left out. No id is a number, so a lone `1`
    /// or `2` is the part.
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

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as size=7")?;
    Ok((name.trim_start_matches('-').to_owned(), value.to_owned()))
}
