//! The Advent of Code client behind `cargo xtask fetch` and `submit`.
//!
//! It is a binary of its own so that its HTTP stack stays out of every other build.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they can panic; see `print`")]

mod client;
mod guesses;
mod print;
mod reply;
#[cfg(test)]
mod tests;
mod token;

use std::fs::File;
use std::process::ExitCode;
use std::{env, io};

use anyhow::{Context, Result, bail, ensure};
use store::{Answers, Day, Options, Workspace};

use client::Client;
use guesses::Guesses;
use reply::Verdict;

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    match run(&args).and_then(|message| print::result(&message)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print::aside(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(args: &[&str]) -> Result<String> {
    let workspace = &Workspace::find();
    // The token is looked for only when there is something to request.
    let connect = &|| Client::from_environment(workspace);
    match *args {
        ["fetch", id, day] => Puzzle { workspace, id, day: day.parse()?, connect }.fetch(),
        ["submit", id, day, part @ ("1" | "2"), ref reading @ ..] => {
            // An argument could hold neither a very long answer nor every character.
            let answer = io::read_to_string(io::stdin()).context("cannot read the answer")?;
            Puzzle { workspace, id, day: day.parse()?, connect }.submit(
                part.parse()?,
                answer.trim_end_matches('\n'),
                reading.first().copied(),
            )
        }
        _ => bail!("run this as `cargo xtask fetch ID` or `cargo xtask submit ID PART`"),
    }
}

struct Puzzle<'a> {
    workspace: &'a Workspace,
    id: &'a str,
    day: Day,
    connect: &'a dyn Fn() -> Result<Client>,
}

impl Puzzle<'_> {
    fn fetch(&self) -> Result<String> {
        let path = self.workspace.input(self.id);
        if let Ok(metadata) = path.symlink_metadata() {
            ensure!(
                metadata.len() > 0,
                "{} is there but empty; delete it to fetch the input",
                path.display()
            );
            return Ok(format!("{} is there already, and stays as it is.", path.display()));
        }
        let response = (self.connect)()?.input(self.day)?;
        store::create(&path, reply::input(&response)?)?;
        Ok(format!("Saved {}.", path.display()))
    }

    /// Succeeds only when the answer is right. A picture is sent as its `reading`.
    fn submit(&self, part: usize, answer: &str, reading: Option<&str>) -> Result<String> {
        ensure!(
            !(part == 2 && self.day.is_last()),
            "the last day has no second part to compute; its star is on the site"
        );
        let text = reading.unwrap_or(answer).trim();
        let picture = answer.contains('\n');
        ensure!(
            picture || reading.is_none(),
            "--as is for an answer of several lines, and this one is {answer:?}"
        );
        ensure!(
            !text.contains('\n'),
            "the answer is a picture; send what it reads as with --as TEXT\n{answer}"
        );
        ensure!(!text.is_empty(), "the answer is empty");
        let _turn = self.wait_for_other_submits()?;
        // Both files are tried first, so that a fault in one cannot lose a verdict.
        let input = self.workspace.input(self.id);
        let answers = Answers::beside(&input)?;
        let guesses = self.workspace.path(format!("inputs/{}.guesses.toml", self.id));

        let known = Guesses::open(&guesses)?.is_known_right(part, text)?;
        if !known {
            for file in [&guesses, answers.path()] {
                store::check_replaceable(file).with_context(|| format!("{text} was not sent"))?;
            }
            let response = (self.connect)()?.answer(self.day, part, text)?;
            let (verdict, wait) = reply::verdict(&response)?;
            Guesses::record(&guesses, part, text, verdict)?;
            let wait =
                wait.map_or(String::new(), |wait| format!("; wait {wait} before the next try"));
            ensure!(verdict == Verdict::Right, "{text} is {}{wait}", verdict.name());
        }
        Answers::update(&input, |answers| answers.set(&Options::new(), part, answer))?;
        let how = if known { "was right already" } else { "is right" };
        Ok(format!("{text} {how}, and is stored in {}.", answers.path().display()))
    }

    /// One submit at a time goes from reading the guesses to recording its own, so that the next
    /// knows the verdict. This is not the folder's lock, which `--save` must get meanwhile.
    fn wait_for_other_submits(&self) -> Result<File> {
        let path = self.workspace.path("inputs/.submitting");
        let lock = || {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            file.lock().map(|()| file)
        };
        lock().with_context(|| format!("cannot lock {}", path.display()))
    }
}
