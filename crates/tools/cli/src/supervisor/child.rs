//! A worker as the runner holds it: a process to start, to listen to, and to end.

use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Error, Result};
use cli_base::process::{self, Group};
use puzzle::host::{Cause, Report};

use super::wire::Order;
use super::{Event, Mode, Task, WORKER_FLAG};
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
        let Task { puzzle, source, job, mode, pictures, .. } = task;
        let order: Order = (puzzle.id().into(), job.clone(), *mode, pictures.clone());
        let stderr = if task.muted { Stdio::null() } else { Stdio::inherit() };
        let mut command = Command::new(program);
        command.arg(WORKER_FLAG).arg(serde_json::to_string(&order)?).env_remove(PARENT_PIPE);
        command.stdout(Stdio::piped()).stderr(stderr);

        // In a plain run the solver may read standard input, so the worker opens the file itself.
        let is_plain = *mode == Mode::Watched { keeps_answers: false } && task.timeout.is_none();
        let file = source.file().filter(|_| is_plain && !has_parent_pipe());
        let input = file.is_none().then(|| input::open(source, job.memory)).transpose()?;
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
                let error = io::copy(&mut input, &mut stdin).err();
                let error = error.filter(|error| error.kind() != ErrorKind::BrokenPipe)?;
                sender.send(Some(Event::Ended(Report::failed(&error.into())))).ok()
            })?;
        }
        // The worker also writes empty lines, and a line that is no JSON means that it died while
        // writing. Both are skipped.
        let lines = BufReader::new(process.0.stdout.take().expect("it is piped")).lines();
        let told = lines.map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok());
        let mut told = told.map(Some).chain([None]);
        thread::Builder::new().spawn(move || told.all(|event| sender.send(event).is_ok()))?;
        Ok(Self { process, events })
    }

    /// The next event, or `None` if there is none by `deadline`. A crash is an `Ended` event too.
    pub fn next(&mut self, deadline: Option<Instant>) -> Option<Event<'static>> {
        let wait = deadline.map(|at| at.saturating_duration_since(process::now()));
        let event = self.events.recv_timeout(wait.unwrap_or(Duration::MAX)).ok()?;
        Some(event.unwrap_or_else(|| Event::Ended(Report::failed(&self.why_gone()))))
    }

    fn why_gone(&mut self) -> Error {
        let status = self.process.0.wait();
        let code = status.as_ref().ok().and_then(|status| status.code()).unwrap_or(1);
        match status.map_or_else(|error| Some(error.to_string()), system::crash) {
            Some(why) => Cause::Crashed.error(format!("the solver crashed with {why}")),
            None => Cause::Exited(code).error(format!("the solver called exit({code})")),
        }
    }
}
