//! One step's process: its output is kept, it is named if it takes long, and it may be timed out.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cli_base::output;
use cli_base::process::{Group, now};

/// A step that takes longer is named.
const PATIENCE: Duration = Duration::from_secs(3);
/// How often a process is looked at while its output stays open.
const POLL: Duration = Duration::from_millis(50);
/// How long the output of a process is read after its end.
const LAST_OUTPUT: Duration = Duration::from_secs(1);
/// A longer line comes in pieces, since it may never end.
const LONGEST_LINE: u64 = 4 << 20;
/// A solver may print without end, so only so many of the last bytes are kept.
const KEPT_LOG: usize = 32 << 10;

/// The time that each test of a program may take.
pub struct Deadline {
    pub limit: Option<Duration>,
    /// It is `None` while rustdoc compiles.
    pub since: Option<Instant>,
}

pub struct Ended {
    pub succeeded: bool,
    /// Both of its streams, and why it was stopped, if it was.
    pub log: String,
}

/// `take` gets each line of standard output, and says whether that belongs in the log.
pub fn run(
    command: &mut Command,
    name: &str,
    mut deadline: Deadline,
    take: &mut dyn FnMut(&str) -> bool,
) -> Result<Ended> {
    let process = Group::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
    let mut process = process.with_context(|| format!("cannot start {name}"))?;
    let (sender, lines) = mpsc::sync_channel(16);
    listen(process.0.stdout.take().expect("it is piped"), true, sender.clone());
    listen(process.0.stderr.take().expect("it is piped"), false, sender);
    let (mut log, mut ended, _parent_pipe) = (String::new(), None, process.0.stdin.take());
    output::note_if_slow(format!("still running {name}"), PATIENCE, || {
        loop {
            let line = lines.recv_timeout(POLL);
            // A child that it has left behind may keep its output open, and even write on.
            if let Some(status) = process.0.try_wait()? {
                let is_late = ended.get_or_insert_with(Instant::now).elapsed() > LAST_OUTPUT;
                if is_late || line == Err(RecvTimeoutError::Disconnected) {
                    return Ok(Ended { succeeded: status.success(), log });
                }
                deadline.limit = None;
            }
            match line {
                Ok((is_stdout, line)) => {
                    // The test harness says when it begins, and when it has finished a test.
                    if line.starts_with("running ")
                        || line.starts_with("test ") && line.contains(" ... ")
                    {
                        deadline.since = Some(now());
                    }
                    log.extend((!is_stdout || take(&line)).then_some(line));
                    if log.len() > 2 * KEPT_LOG {
                        log = String::from_utf8_lossy(&log.as_bytes()[log.len() - KEPT_LOG..])
                            .into_owned();
                    }
                }
                Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL / 50),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some((limit, since)) = deadline.limit.zip(deadline.since)
                && now() - since > limit
            {
                log += &format!("\n{name} timed out after {limit:?}\n");
                return Ok(Ended { succeeded: false, log });
            }
        }
    })
}

/// Sends each line of a pipe, and whether that is standard output.
fn listen(pipe: impl Read + Send + 'static, is_stdout: bool, sender: SyncSender<(bool, String)>) {
    thread::spawn(move || {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while let Ok(1..) = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)
            && sender.send((is_stdout, String::from_utf8_lossy(&line).into_owned())).is_ok()
        {
            line.clear();
        }
    });
}
