//! A worker as the runner holds it: a process to start, to listen to, and to end.

use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Error, Result};
use cli_base::process::{self, Group};
use puzzle::host::Cause;

use super::wire::{Event, Order, WORKER_FLAG};
use crate::task::Task;
use crate::{input, parent_pipe, system};

const CANNOT_START: &str = "cannot start a process for the solver";
/// A worker waits while so many of its events are unread, so a large answer takes little memory.
const MOST_UNREAD: usize = 16;

static LEADING_ARGS: OnceLock<Vec<&str>> = OnceLock::new();

/// Puts `args` before the order of every worker. A program that is no runner needs them to get to
/// the code that carries out the order.
pub fn start_workers_with(args: Vec<&'static str>) {
    LEADING_ARGS.get_or_init(|| args);
}

/// What the threads that serve a worker's pipes have to tell.
enum Message {
    Event(Event<'static>),
    /// The worker's pipe has closed, so the worker is gone.
    Closed,
}

/// Dropping a worker ends its process, and all that the solver has started.
pub struct Worker {
    process: Group,
    messages: Receiver<Message>,
}

impl Worker {
    pub fn start(task: &Task) -> Result<Self> {
        let (sender, messages) = mpsc::sync_channel(MOST_UNREAD);
        let command = command_for(task)?;
        let mut process = match task.source.file() {
            Some(file) if task.shares_stdin => start_on_file(command, file)?,
            _ => start_on_pipe(command, task, sender.clone())?,
        };
        let pipe = process.child.stdout.take().expect("standard output is piped");
        thread::Builder::new().spawn(move || read_events(pipe, &sender))?;
        Ok(Self { process, messages })
    }

    /// The next event, or `None` if there is none by `deadline`. A crash is an event too.
    pub fn next(&mut self, deadline: Option<Instant>) -> Option<Event<'static>> {
        let wait = match deadline {
            Some(deadline) => deadline.saturating_duration_since(process::now()),
            None => Duration::MAX,
        };
        match self.messages.recv_timeout(wait).ok()? {
            Message::Event(event) => Some(event),
            Message::Closed => Some(Event::of_error(&self.why_gone())),
        }
    }

    /// Says why the process has ended without a last event.
    fn why_gone(&mut self) -> Error {
        let status = match self.process.child.wait() {
            Ok(status) => status,
            Err(error) => return Cause::Crashed.error(format!("the solver was lost: {error}")),
        };
        if let Some(why) = system::crash(status) {
            return Cause::Crashed.error(format!("the solver crashed with {why}"));
        }
        let code = status.code().unwrap_or(1);
        Cause::Exited(code).error(format!("the solver called exit({code})"))
    }
}

/// The command that starts this program again, with the task as its order.
fn command_for(task: &Task) -> Result<Command> {
    let mut program = env::current_exe()?;
    // A build may have replaced the file since we started. Linux still has the old one.
    if cfg!(target_os = "linux") && !program.exists() {
        program = "/proc/self/exe".into();
    }
    let order = Order {
        id: task.puzzle.id().to_owned(),
        job: task.job.clone(),
        mode: task.mode,
        pictures: task.pictures.clone(),
    };
    let mut command = Command::new(program);
    if let Some(args) = LEADING_ARGS.get() {
        command.args(args);
    }
    command.arg(WORKER_FLAG).arg(serde_json::to_string(&order)?);
    command.env_remove(parent_pipe::VARIABLE);
    command.stdout(Stdio::piped());
    if task.muted {
        command.stderr(Stdio::null());
    }
    Ok(command)
}

/// Starts a worker that opens the input itself, so that its solver can read our standard input.
fn start_on_file(mut command: Command, file: &Path) -> Result<Group> {
    command.arg(file);
    if io::stdin().is_terminal() {
        Group::spawn_in_front(&mut command).context(CANNOT_START)
    } else {
        Group::spawn(&mut command).context(CANNOT_START)
    }
}

/// Starts a worker, and a thread that writes the input to the worker's standard input.
fn start_on_pipe(mut command: Command, task: &Task, sender: SyncSender<Message>) -> Result<Group> {
    let input = input::open(&task.source, task.job.memory)?;
    let mut process = Group::spawn(command.stdin(Stdio::piped())).context(CANNOT_START)?;
    let stdin = process.child.stdin.take().expect("standard input is piped");
    thread::Builder::new().spawn(move || write_input(input, stdin, &sender))?;
    Ok(process)
}

fn write_input(mut input: impl Read, mut stdin: ChildStdin, sender: &SyncSender<Message>) {
    // An error is told before `stdin` closes, or the solver would answer for half of the input.
    // A broken pipe means only that the worker has ended without reading it all.
    if let Err(error) = io::copy(&mut input, &mut stdin)
        && error.kind() != ErrorKind::BrokenPipe
    {
        let _ = sender.send(Message::Event(Event::of_error(&error.into())));
    }
}

/// Sends on each event that the worker writes, until the pipe closes or nobody listens.
fn read_events(pipe: ChildStdout, sender: &SyncSender<Message>) {
    for line in BufReader::new(pipe).lines().map_while(Result::ok) {
        // The worker also writes empty lines, and half a line if it dies while writing.
        let Ok(event) = serde_json::from_str(&line) else { continue };
        if sender.send(Message::Event(event)).is_err() {
            return;
        }
    }
    let _ = sender.send(Message::Closed);
}
