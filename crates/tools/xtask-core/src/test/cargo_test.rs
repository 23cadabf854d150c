//! One crate's `cargo test`. Its exit status is the result, and its text gives the counts.
//!
//! ```text
//! {"reason":"build-finished","success":true}           the deadline starts
//!      Running unittests src/lib.rs                    cargo starts a program
//! running 3 tests
//! test adds ... ok                                     each test that ends starts the deadline anew
//! test result: ok. 3 passed; 0 failed; 0 ignored       a program without this line has called `exit`
//!    Doc-tests maze                                    the deadline rests while rustdoc compiles
//! ```

use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cargo_metadata::Message;
use cli_base::Verdict;
use cli_base::process::{Group, now};

use super::Tally;
use crate::cargo::cargo;

/// How often cargo is looked at while its output stays open.
const POLL: Duration = Duration::from_millis(50);
/// How long the output is read after cargo's end. A test may have left a child that keeps it open.
const LAST_OUTPUT: Duration = Duration::from_secs(1);
/// A longer line comes in pieces, since it may never end.
const LONGEST_LINE: u64 = 4 << 20;
/// A test may print without end, so only so many of the last bytes are kept.
const KEPT_LOG: usize = 32 << 10;

/// `timeout` is the time that each test may take.
pub fn run(id: &str, timeout: Option<Duration>) -> Result<Tally> {
    let (reader, writer) = io::pipe()?;
    let mut command = cargo("test --no-fail-fast --message-format=json-render-diagnostics");
    command.args(["--color=never", "--config=term.quiet=false", "--package", id]);
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut cargo = Group::spawn(&mut command).context("cannot start cargo")?;
    drop(command);

    let (lines, mut reading) = (listen(reader), Reading::default());
    let mut ended: Option<Instant> = None;
    let succeeded = loop {
        match lines.recv_timeout(POLL) {
            Ok(line) => reading.take(&line),
            Err(RecvTimeoutError::Disconnected) => break cargo.0.wait()?.success(),
            Err(RecvTimeoutError::Timeout) => {}
        }
        let waited = reading.since.map(|since| now() - since);
        if let Some(status) = cargo.0.try_wait()? {
            if ended.get_or_insert_with(Instant::now).elapsed() > LAST_OUTPUT {
                break status.success();
            }
        } else if let Some(limit) = timeout.filter(|&limit| Some(limit) < waited) {
            reading.tally.log += &format!("\n{id}: a test timed out after {limit:?}\n");
            reading.stage = Stage::Ended;
            break false;
        }
    };
    Ok(reading.into_tally(succeeded))
}

/// Sends each line of the pipe.
fn listen(pipe: PipeReader) -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while let Ok(1..) = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)
            && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
        {
            line.clear();
        }
    });
    lines
}

#[derive(Default)]
struct Reading {
    tally: Tally,
    stage: Stage,
    /// When the deadline started, unless it rests.
    since: Option<Instant>,
}

#[derive(Default, PartialEq)]
enum Stage {
    #[default]
    Building,
    /// A program has started. One with a harness of its own may stay here.
    Started,
    Testing,
    Ended,
}

impl Reading {
    fn take(&mut self, line: &str) {
        if self.stage == Stage::Building && line.starts_with('{') {
            // Only the last of cargo's messages matters, and there are many.
            let message = line.contains("build-finished").then(|| serde_json::from_str(line));
            if let Some(Ok(Message::BuildFinished(build))) = message {
                self.tally.is_broken = !build.success;
                (self.stage, self.since) = (Stage::Ended, Some(now()));
            }
            return;
        } else if line.starts_with("     Running ") || line.starts_with("   Doc-tests ") {
            self.end_program();
            self.since = line.starts_with("     Running ").then(now);
        } else if let Some(counts) = line.strip_prefix("test result: ") {
            let mut counts = counts.split(' ').filter_map(|word| word.parse().ok());
            self.tally.tests.add(Verdict::Passed, counts.next().unwrap_or(0));
            self.tally.tests.add(Verdict::Failed, counts.next().unwrap_or(0));
            self.stage = Stage::Ended;
        } else if line.starts_with("running ") && self.stage == Stage::Started {
            (self.stage, self.since) = (Stage::Testing, Some(now()));
        } else if line.starts_with("test ") && line.contains(" ... ") {
            self.since = Some(now());
        }
        let log = &mut self.tally.log;
        *log += line;
        if log.len() > 2 * KEPT_LOG {
            *log = String::from_utf8_lossy(&log.as_bytes()[log.len() - KEPT_LOG..]).into_owned();
        }
    }

    /// Cargo takes a test's `exit(0)` for a pass, though the other tests never ended.
    fn end_program(&mut self) {
        if self.stage == Stage::Testing {
            self.tally.tests.add(Verdict::Failed, 1);
            self.tally.log += "\nerror: a test has ended its process early, as by `exit`\n";
        }
        self.stage = Stage::Started;
    }

    fn into_tally(mut self, succeeded: bool) -> Tally {
        self.end_program();
        if self.tally.count(Verdict::Failed) == 0 {
            self.tally.tests.add(Verdict::Failed, usize::from(!succeeded));
            self.tally.log.truncate(if succeeded { 0 } else { usize::MAX });
        }
        self.tally
    }
}
