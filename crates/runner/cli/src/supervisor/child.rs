//! A worker as the runner holds it: a process to start, to listen to, and to end.

use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result};
use cli_base::process::{self, Group};
use puzzle::host::{Cause, Failure, Report};

use super::Task;
use super::wire::{Event, Mode, WORKER_FLAG};
use crate::{input, system};

/// The xtask sets this variable, and gives us a pipe as standard input that it never writes to.
const PARENT_PIPE: &str = "RUNNER_PARENT_PIPE";
/// A worker waits while so many of its events are unread, so a large answer takes little memory.
const MOST_UNREAD: usize = 16;

pub fn has_parent_pipe() -> bool {
    env::var_os(PARENT_PIPE).is_some()
}

/// Has this process end when the xtask's pipe closes.
pub fn follow_parent_pipe() {
    if has_parent_pipe() {
        let _ = thread::Builder::new().spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            process::exit(1)
        });
    }
}

/// Dropping it ends the process, and all that the solver has started.
pub struct Worker {
    process: Group,
    /// `None` comes when the worker's pipe closes.
    events: Receiver<Option<Event<'static>>>,
}

impl Worker {
    pub fn start(task: &Task) -> Result<Self> {
        let mut program = env::current_exe()?;
        // A build may have replaced the file since we started. Linux still has the old one.
        if cfg!(target_os = "linux") && !program.exists() {
            program = "/proc/self/exe".into();
        }
        let mut command = Command::new(program);
        command.arg(WORKER_FLAG).arg(serde_json::to_string(&task.order)?).env_remove(PARENT_PIPE);
        command.stdout(Stdio::piped()).stderr(if task.muted {
            Stdio::null()
        } else {
            Stdio::inherit()
        });

        // In a plain run the solver may read standard input, so the worker opens the file itself.
        let is_plain =
            task.order.mode == Mode::Watched { keeps_answers: false } && task.timeout.is_none();
        let file = task.source.file().filter(|_| is_plain && !has_parent_pipe());
        let input =
            file.is_none().then(|| input::open(&task.source, task.order.job.memory)).transpose()?;
        command.args(file).stdin(if file.is_some() { Stdio::inherit() } else { Stdio::piped() });
        let process = match file {
            Some(_) if io::stdin().is_terminal() => Group::spawn_in_front(&mut command),
            _ => Group::spawn(&mut command),
        };
        let mut process = process.context("cannot start a process for the solver")?;

        let (sender, events) = mpsc::sync_channel(MOST_UNREAD);
        if let Some((mut input, mut stdin)) = input.zip(process.0.stdin.take()) {
            let sender = sender.clone();
            thread::Builder::new().spawn(move || {
                // An error is told before `stdin` closes, or the solver would answer for half of the input.
                if let Err(error) = io::copy(&mut input, &mut stdin)
                    && error.kind() != ErrorKind::BrokenPipe
                {
                    let _ = sender.send(Some(Event::Ended(Report::failed(&error.into()))));
                }
            })?;
        }
        let stdout = process.0.stdout.take().expect("it is piped");
        thread::Builder::new().spawn(move || listen(stdout, &sender))?;
        Ok(Self { process, events })
    }

    /// The next event, or `None` if there is none by `deadline`. A crash is an `Ended` event too.
    pub fn next(&mut self, deadline: Option<Instant>) -> Option<Event<'static>> {
        let wait =
            deadline.map_or(Duration::MAX, |at| at.saturating_duration_since(process::now()));
        let event = self.events.recv_timeout(wait).ok()?;
        Some(event.unwrap_or_else(|| {
            Event::Ended(Report { failure: Some(self.why_gone()), ..Report::default() })
        }))
    }

    fn why_gone(&mut self) -> Failure {
        let status = self.process.0.wait();
        let code = status.as_ref().ok().and_then(|status| status.code()).unwrap_or(1);
        match status.map_or_else(|error| Some(error.to_string()), system::crash) {
            Some(why) => {
                Failure { cause: Cause::Crashed, message: format!("the solver crashed with {why}") }
            }
            None => Failure {
                cause: Cause::Exited(code),
                message: format!("the solver called exit({code})"),
            },
        }
    }
}

/// Passes on the worker's events. It also writes empty lines, and a line that is no JSON means that
/// it died while writing. Both are skipped.
fn listen(stdout: ChildStdout, sender: &SyncSender<Option<Event>>) {
    let lines = BufReader::new(stdout).lines().map_while(Result::ok);
    let events = lines.filter_map(|line| serde_json::from_str(&line).ok());
    events.map(Some).chain([None]).try_for_each(|event| sender.send(event).ok());
}
