//! The Advent of Code client behind `cargo xtask start`, `read`, `fetch`, `examples` and `submit`.
//!
//! It is a binary of its own so that its HTTP stack stays out of every other build. The xtask chooses
//! the puzzle and runs the solver, and calls this for the rest. The readers are public for fuzzing.
//!
//! | arguments | what it does |
//! |---|---|
//! | `day [DAY]` | prints the day to start, if that is near enough |
//! | `start ID DAY` | counts down, fetches and shows |
//! | `read ID DAY` | shows the text |
//! | `fetch ID DAY` | fetches one puzzle |
//! | `fetch-all ID DAY ID DAY…` | fetches what is missing of several |
//! | `examples text\|json ID DAY` | lists the proposals |
//! | `examples-in text\|json FILE [ID]` | lists those of a saved page, and keeps them for `ID` |
//! | `open-part ID DAY` | prints the part to send next |
//! | `submit ID DAY PART [READING]` | sends the answer that is on standard input |

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they can panic; see `print`")]

mod answer;
pub mod client;
pub mod clock;
pub mod examples;
mod fetch;
pub mod guesses;
pub mod html;
mod listing;
pub mod page;
mod print;
pub mod reply;
mod settings;
mod site_day;
mod submit;
pub mod text;
pub mod token;

use std::ffi::OsString;
use std::path::Path;
use std::process::{self, ExitCode};
use std::{env, fs, io, thread};

use anyhow::{Context, Result, bail};
use store::{Proposal, Workspace};

use page::Page;
use site_day::{Site, SiteDay};
use text::Layout;

pub fn main() -> ExitCode {
    // The xtask then holds our standard input open for as long as it lives.
    if settings::variable("SITE_TETHERED").is_some() {
        thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            process::exit(1)
        });
    }
    match run(&env::args_os().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print::error(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(args: &[OsString]) -> Result<()> {
    let site = &Site::new(Workspace::find());
    let puzzle = |id, day: &str| day.parse().map(|day| SiteDay { site, id, day });
    let list = |format| if format == "json" { listing::json } else { listing::text };
    // Only the name of a file may be other than Unicode, and that is taken from `args`.
    let words: Vec<&str> = args.iter().map(|arg| arg.to_str().unwrap_or_default()).collect();
    match *words {
        ["day", ref named @ ..] => {
            let named = named.first().map(|day| day.parse()).transpose()?;
            print::result(site.clock.day_to_start(named)?)
        }
        ["start", id, day] => puzzle(id, day)?.start(),
        ["read", id, day] => {
            let page = puzzle(id, day)?.page_to_read()?;
            // The page may be new, and have a second part.
            examples::keep(&page, &site.workspace, id)?;
            print::result(Layout::of_stdout().parts(&page.parts))
        }
        ["fetch", id, day] => puzzle(id, day)?.fetch(),
        ["fetch-all", ref pairs @ ..] => {
            let puzzles = pairs.as_chunks().0.iter().map(|&[id, day]| puzzle(id, day));
            fetch::all(&puzzles.collect::<Result<Vec<_>>>()?)
        }
        ["examples", format, id, day] => {
            list(format)(&examples::keep(&puzzle(id, day)?.page_to_read()?, &site.workspace, id)?)
        }
        ["examples-in", format, _, ref id @ ..] => {
            list(format)(&examples_in(args[2].as_ref(), &site.workspace, id.first().copied())?)
        }
        ["open-part", id, day] => print::result(puzzle(id, day)?.open_part()?),
        ["submit", id, day, part @ ("1" | "2"), ref reading @ ..] => {
            // An argument could hold neither a very long answer nor every character.
            let answer = io::read_to_string(io::stdin()).context("cannot read the answer")?;
            let answer = answer.trim_end_matches('\n');
            puzzle(id, day)?.submit(part.parse()?, answer, reading.first().copied())
        }
        _ => bail!("run this through `cargo xtask`"),
    }
}

/// The proposals of a page that was saved from a browser. They become those of the puzzle `id`.
fn examples_in(file: &Path, workspace: &Workspace, id: Option<&str>) -> Result<Vec<Proposal>> {
    let read = || Page::parse(&String::from_utf8_lossy(&fs::read(file)?));
    let page = read().with_context(|| file.display().to_string())?;
    match id {
        Some(id) => examples::keep(&page, workspace, id),
        None => Ok(examples::propose(&page, None)),
    }
}
