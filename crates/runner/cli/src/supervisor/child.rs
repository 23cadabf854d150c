//! A worker as the runner holds it: a process to start, to listen to, and to end.

use std::io::{self, BufRead, BufReader, ErrorKind};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Error, Result};

use super::wire::{End, Event, Order};
use super::{Died, WORKER_FLAG};
use crate::source::{Opened, Source};
use crate::system;

/// The xtask sets this, and gives us a pipe as standard input that it never writes to.
const TETHER: &str = "RUNNER_TETHERED";

/// Whether the xtask has started us. If so, this process ends when that one does.
pub fn follow_tether() -> bool {
    let tethered = env::var_os(TETHER).is_some();
    if tethered {
        let _ = thread::Builder::new().spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            draw::Screen::exit(1)
        });
    }
    tethered
}

/// Dropping it ends the process, and all that the solver has started.
pub struct Worker {
    child: Child,
    events: Receiver<Event>,
}

impl Worker {
    pub fn start(order: &Order, source: &Source, muted: bool) -> Result<Self> {
        let (stdin, feed) = match source.open(order.job.memory)? {
            Opened::File(file) => (Stdio::from(file), None),
            Opened::Stream(stream) => (Stdio::piped(), Some(stream)),
        };
        let mut command = system::new_family()?;
        command.arg(WORKER_FLAG).arg(order.to_json().dump()).env_remove(TETHER);
        command.stdin(stdin).stdout(Stdio::piped());
        command.stderr(if muted { Stdio::null() } else { Stdio::inherit() });
        let child = command.spawn().context("cannot start a process for the solver")?;

        let (sender, events) = mpsc::channel();
        let mut worker = Self { child, events };
        // The feeder may wait for ever on a pipe, so it must not keep the channel open.
        let sender = Arc::new(sender);
        if let Some((mut stream, mut stdin)) = feed.zip(worker.child.stdin.take()) {
            let sender = Arc::downgrade(&sender);
            thread::Builder::new().spawn(move || {
                // Said before `stdin` closes, or the solver would answer for half of the input.
                if let Err(error) = io::copy(&mut stream, &mut stdin)
                    && error.kind() != ErrorKind::BrokenPipe
                    && let Some(sender) = sender.upgrade()
                {
                    let end = End { failure: Some(error.into()), ..End::default() };
                    let _ = sender.send(Event::Ended(end));
                }
            })?;
        }
        let stdout = worker.child.stdout.take().expect("it is piped");
        thread::Builder::new().spawn(move || listen(stdout, &sender))?;
        Ok(worker)
    }

    /// The next event, or `None` if there is none by `deadline`. A crash is an `Ended` event too.
    pub fn next(&mut self, deadline: Option<Instant>) -> Option<Event> {
        let wait =
            deadline.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
        match self.events.recv_timeout(wait) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Event::Ended(End { failure: Some(self.cause_of_death()), ..End::default() }))
            }
        }
    }

    fn cause_of_death(&mut self) -> Error {
        match self.child.wait().map(|status| (system::crash(status), status.code())) {
            Ok((Some(cause), _)) => Died::Crashed(cause).into(),
            Ok((None, status)) => Died::Exited(status.unwrap_or(1)).into(),
            Err(error) => error.into(),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        system::end_family(&mut self.child);
        let _ = self.child.wait();
    }
}

/// Passes on the worker's events. Empty lines are its heartbeat, and a torn one its last breath.
fn listen(stdout: ChildStdout, sender: &Sender<Event>) {
    let lines = BufReader::new(stdout).lines().map_while(Result::ok);
    for event in lines.filter_map(|line| Event::from_json(jzon::parse(&line).ok()?)) {
        let _ = sender.send(event);
    }
}
