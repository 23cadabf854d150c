//! A worker as the runner holds it: a process to start, to listen to, and to end.

use std::io::{self, BufRead, BufReader, ErrorKind};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result};
use cli_base::process::{self, Group};

use super::wire::{CutShort, End, Event, Order, WORKER_FLAG};
use crate::source::Source;
use crate::system;

/// The xtask sets this, and gives us a pipe as standard input that it never writes to.
const PARENT_PIPE: &str = "RUNNER_PARENT_PIPE";

/// Whether the xtask has started us. If so, this process ends when that pipe closes.
pub fn follow_parent_pipe() -> bool {
    let has_pipe = env::var_os(PARENT_PIPE).is_some();
    if has_pipe {
        let _ = thread::Builder::new().spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            process::exit(1)
        });
    }
    has_pipe
}

/// Dropping it ends the process, and all that the solver has started.
pub struct Worker {
    process: Group,
    /// `None` comes when the worker's pipe closes.
    events: Receiver<Option<Event>>,
}

impl Worker {
    pub fn start(order: &Order, source: &Source, muted: bool) -> Result<Self> {
        let mut input = source.open(order.job.memory)?;
        let mut program = env::current_exe()?;
        // A build may have replaced the file since we started. Linux still has the old one.
        if cfg!(target_os = "linux") && !program.exists() {
            program = "/proc/self/exe".into();
        }
        let mut command = Command::new(program);
        command.arg(WORKER_FLAG).arg(order.to_json().dump()).env_remove(PARENT_PIPE);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(if muted { Stdio::null() } else { Stdio::inherit() });
        let mut process =
            Group::spawn(&mut command).context("cannot start a process for the solver")?;

        let (mut stdin, stdout) =
            process.0.stdin.take().zip(process.0.stdout.take()).expect("both are piped");
        let (sender, events) = mpsc::channel();
        let listener = sender.clone();
        thread::Builder::new().spawn(move || listen(stdout, &listener))?;
        thread::Builder::new().spawn(move || {
            // Said before `stdin` closes, or the solver would answer for half of the input.
            if let Err(error) = io::copy(&mut input, &mut stdin)
                && error.kind() != ErrorKind::BrokenPipe
            {
                let _ = sender.send(Some(Event::Ended(End::by(error.into()))));
            }
        })?;
        Ok(Self { process, events })
    }

    /// The next event, or `None` if there is none by `deadline`. A crash is an `Ended` event too.
    pub fn next(&mut self, deadline: Option<Instant>) -> Option<Event> {
        let wait =
            deadline.map_or(Duration::MAX, |at| at.saturating_duration_since(process::now()));
        Some(self.events.recv_timeout(wait).ok()?.unwrap_or_else(|| {
            let cause = self.process.0.wait().map(|status| match system::crash(status) {
                Some(cause) => CutShort::Crashed(cause),
                None => CutShort::Exited(status.code().unwrap_or(1)),
            });
            Event::Ended(End::by(cause.map_or_else(Into::into, Into::into)))
        }))
    }
}

/// Passes on the worker's events. It also writes empty lines, and a line that is no JSON means that
/// it died while writing. Both are skipped.
fn listen(stdout: ChildStdout, sender: &Sender<Option<Event>>) {
    let lines = BufReader::new(stdout).lines().map_while(Result::ok);
    let events = lines.filter_map(|line| Event::from_json(jzon::parse(&line).ok()?));
    let _ = events.map(Some).chain([None]).try_for_each(|event| sender.send(event));
}
