//! One test's process: its output is kept, it is named if it takes long, and it may be timed out.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cli_base::output;

/// A test that takes longer is named.
const PATIENCE: Duration = Duration::from_secs(3);
/// A solver may print without end, so only this many of the last bytes are kept.
const KEPT_LOG: usize = 32 << 10;
/// How long the output of an ended process is waited for, should its children hold it open.
const LAST_WORDS: Duration = Duration::from_secs(1);

pub struct Ended {
    pub succeeded: bool,
    pub stdout: Vec<u8>,
    /// Standard error, and why it was stopped, if it was.
    pub log: String,
}

pub fn run(command: &mut Command, name: &str, timeout: Option<Duration>) -> Result<Ended> {
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let (mut child, start) =
        (child.with_context(|| format!("cannot start {name}"))?, Instant::now());
    let stdout = collect(child.stdout.take().expect("it is piped"), usize::MAX)?;
    let stderr = collect(child.stderr.take().expect("it is piped"), KEPT_LOG)?;
    let (mut named, mut cause) = (false, String::new());
    let status = loop {
        let elapsed = start.elapsed();
        if let Some(status) = child.try_wait()? {
            break status;
        } else if let Some(limit) = timeout.filter(|&limit| elapsed > limit) {
            cause = format!("{name} timed out after {limit:?}\n");
            child.kill()?;
        } else if elapsed > PATIENCE && !std::mem::replace(&mut named, true) {
            output::note(format!("still running {name}"));
        }
        // The longer it has run, the less a late look matters.
        thread::sleep((elapsed / 16).clamp(Duration::from_micros(200), Duration::from_millis(20)));
    };
    let [stdout, stderr] =
        [stdout, stderr].map(|bytes| bytes.recv_timeout(LAST_WORDS).unwrap_or_default());
    let log = String::from_utf8_lossy(&stderr).into_owned() + &cause;
    Ok(Ended { succeeded: status.success(), stdout, log })
}

/// The last `most` bytes of a pipe, once it has closed.
fn collect(mut pipe: impl Read + Send + 'static, most: usize) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let (mut kept, mut buffer) = (VecDeque::new(), [0; 8192]);
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            kept.extend(&buffer[..count]);
            kept.drain(..kept.len().saturating_sub(most));
        }
        sender.send(kept.into())
    })?;
    Ok(receiver)
}
