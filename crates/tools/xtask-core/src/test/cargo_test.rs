//! Runs one crate's `cargo test`, and holds it to a deadline.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cli_base::process::Group;

use super::job::{Job, Kind};
use super::tally::Tally;
use super::transcript::Transcript;
use crate::cargo;

/// How often cargo is looked at while its output stays open.
const POLL: Duration = Duration::from_millis(50);
/// How long the output is read after cargo's end. A test may have left a child that keeps it open.
const LAST_OUTPUT: Duration = Duration::from_secs(1);
/// A longer line comes in pieces, since it may never end.
const LONGEST_LINE: u64 = 4 << 20;
/// How many tests run at once in a crate whose manifest says that they mostly wait.
const WAITING_TESTS_PER_CORE: usize = 3;

/// The test that `puzzle::test_stored_answers!` writes. We check those answers with the runner.
const STORED_ANSWERS_TEST: &str = "puzzle_gives_its_stored_answers";

/// These arguments make cargo print what a [`Transcript`] expects, whatever the user has set.
const PLAIN_OUTPUT: [&str; 5] = [
    "--message-format=json-render-diagnostics",
    "--color=never",
    "--config=term.quiet=false",
    "--config=term.verbose=false",
    "--config=term.progress.when='never'",
];

pub fn run(job: &Job) -> Result<Tally> {
    let (reader, writer) = io::pipe()?;
    let mut cargo = start(job, writer)?;
    let lines = listen(reader);
    let mut transcript = Transcript::new(&job.krate);
    let mut cargo_ended: Option<Instant> = None;
    loop {
        match lines.recv_timeout(POLL) {
            Ok(line) => transcript.add(&line),
            Err(RecvTimeoutError::Disconnected) => return Ok(transcript.end(cargo.child.wait()?)),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(status) = cargo.child.try_wait()? {
            let ended = cargo_ended.get_or_insert_with(Instant::now);
            if ended.elapsed() > LAST_OUTPUT {
                return Ok(transcript.end(status));
            }
        } else if let Some(limit) = job.timeout
            && transcript.time_of_current_test() > limit
        {
            return Ok(transcript.time_out(limit));
        }
    }
}

/// Starts cargo with both of its outputs in one pipe, so that their lines keep their order.
fn start(job: &Job, output: PipeWriter) -> Result<Group> {
    let mut command = cargo::command(&["test", "--no-fail-fast", "--package", &job.krate.id]);
    command.args(PLAIN_OUTPUT);
    if job.tests_are_unoptimised() {
        command.arg(format!("--config=profile.test.package.{}.opt-level=0", job.krate.id));
    }
    if job.kind == Kind::Puzzle {
        command.args(["--", "--skip", STORED_ANSWERS_TEST]);
    }
    if job.tests_wait() {
        let threads = WAITING_TESTS_PER_CORE * cli_base::cores().get();
        command.env("RUST_TEST_THREADS", threads.to_string());
    }
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
    Group::spawn(&mut command).context("cannot start cargo")
}

/// Starts a thread that sends each line of the pipe.
fn listen(pipe: PipeReader) -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let mut pipe = BufReader::new(pipe);
        while let Some(line) = next_line(&mut pipe) {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    lines
}

fn next_line(pipe: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    pipe.take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
    if line.is_empty() {
        return None;
    }
    Some(String::from_utf8_lossy(&line).into_owned())
}
