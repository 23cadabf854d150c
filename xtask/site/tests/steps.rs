//! The client's steps one at a time, for the tests: with no crate to build, and with any answer.

use std::process::ExitCode;
use std::{env, io};

use anyhow::{Result, bail};
use site::site_day::{Site, SiteDay};
use site::submit::Terms;

fn main() -> ExitCode {
    xtask::exit::status_of(run().map(|()| ExitCode::SUCCESS))
}

fn run() -> Result<()> {
    let (site, args) = (&Site::new(store::Workspace::find()), Vec::from_iter(env::args()));
    let puzzle = |id, day: &str| day.parse().map(|day| SiteDay { site, id, day });
    match *Vec::from_iter(args[1..].iter().map(String::as_str)) {
        ["start", id, day] => puzzle(id, day)?.start(),
        ["read", id, day] => puzzle(id, day)?.read(),
        ["fetch", id, day] => puzzle(id, day)?.fetch(),
        ["fetch-all", ref pairs @ ..] => {
            let puzzles = pairs.as_chunks().0.iter().map(|&[id, day]| puzzle(id, day));
            site::fetch::all(&puzzles.collect::<Result<Vec<_>>>()?)
        }
        ["open-part", id, day] => cli_base::output::print(puzzle(id, day)?.open_part()?),
        ["submit", id, day, part, ref reading @ ..] => {
            let answer = io::read_to_string(io::stdin())?;
            let (wait, reading) = (reading == ["--wait"], reading.first().copied());
            let terms = Terms { reading: reading.filter(|_| !wait), wait, confirm: &|_| Ok(()) };
            puzzle(id, day)?.submit(part.parse()?, answer.trim_end(), terms)
        }
        _ => bail!("there is no such step"),
    }
}
