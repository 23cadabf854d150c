//! The child's side: it solves one job, and tells the runner how that goes.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result};
use cli_base::output;
use jzon::{JsonValue, object};
use puzzle::host::{self, Finding, Host, Input, Report};
use puzzle::{Puzzle, Text};
use util::Point;

use super::measure::measure;
use super::wire::{CutShort, End, Event, Mode, Order};
use crate::memory::Guard;
use crate::progress::Progress;
use crate::screen::Screen;
use crate::system;

/// How long a worker may outlast a runner that was killed.
const CHECK_INTERVAL: Duration = Duration::from_millis(25);

/// Carries out `order` and ends the process, with any threads that the solver has left running.
pub fn work(puzzles: &[&Puzzle], order: &str) -> Result<()> {
    let order = jzon::parse(order).ok().as_ref().and_then(Order::from_json);
    let order = order.context("only the runner itself starts a worker")?;
    let puzzle = puzzles.iter().find(|puzzle| puzzle.id() == order.id);
    let puzzle = puzzle.context("the runner was rebuilt without this puzzle while it ran")?;
    let channel = Channel::open()?;
    let for_guard = channel.clone();
    let guard = Guard::start(puzzle, order.job.memory, move |why| for_guard.stop(why));
    let report = host::with_stack(puzzle, || solve(puzzle, &order, &channel, guard));
    let Report { parse_time, total_time, failure, .. } = report.unwrap_or_else(Report::failed);
    system::end_printed_line();
    let peak_memory = system::peak_memory();
    channel.send(Event::ended(&End { parse_time, total_time, peak_memory, failure }));
    process::exit(0)
}

fn solve(
    puzzle: &Puzzle,
    order: &Order,
    channel: &Channel,
    guard: Option<Guard>,
) -> Result<Report> {
    let text = (order.mode != Mode::NoInput).then(|| Text::open(io::stdin(), order.job.memory));
    let (text, lap) = (text.transpose()?, || channel.send(object! { event: "began" }));
    lap();
    let input = match (order.mode, text) {
        (Mode::Bench, Some(text)) => {
            let timing = measure(puzzle, &order.job, &text.into_string()?, &lap)?;
            channel.send(object! { event: "timed", timing: timing });
            return Ok(Report::default());
        }
        #[cfg(all(unix, feature = "profiler"))]
        (Mode::Profile, Some(text)) => {
            let channel = channel.clone();
            let done = move |profile: Result<JsonValue>| {
                let sent =
                    profile.map(|timing| channel.send(object! { event: "timed", timing: timing }));
                channel.send(Event::ended(&End { failure: sent.err(), ..End::default() }));
            };
            return super::profiler::profile(puzzle, &order.job, &text.into_string()?, done)
                .map(|()| Report::default());
        }
        (_, text) => text.map_or(Input::Memory(""), Input::Stream),
    };
    let progress = (order.mode == Mode::Watched).then(Progress::new);
    let relay = Rc::new(Relay { channel: channel.clone(), progress, guard });
    let solve = || order.job.run(puzzle, input, &*relay);
    Ok(order.pictures.of(relay.clone(), order.job.memory, solve))
}

/// The pipe to the runner. It was our standard output, which the solver no longer has.
#[derive(Clone)]
struct Channel(Arc<Mutex<File>>);

impl Channel {
    fn open() -> io::Result<Self> {
        let channel = Self(Arc::new(Mutex::new(system::take_standard_output()?)));
        // Only a failed write tells that the runner was killed, so an empty line is written often.
        let copy = channel.clone();
        thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(CHECK_INTERVAL);
                copy.write("\n");
            }
        })?;
        Ok(channel)
    }

    fn send(&self, event: JsonValue) {
        self.write(&(event.dump() + "\n"));
    }

    /// Ends the job, since the solver has taken too much memory.
    fn stop(&self, why: String) {
        self.send(Event::ended(&End::by(CutShort::OverMemory(why).into())));
        system::end_own_process_group();
    }

    fn write(&self, line: &str) {
        let mut pipe = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if pipe.write_all(line.as_bytes()).is_err() {
            system::end_own_process_group();
        }
    }
}

/// The host inside a worker.
struct Relay {
    channel: Channel,
    /// There is a bar if a person is watching.
    progress: Option<Progress>,
    guard: Option<Guard>,
}

impl Relay {
    /// Makes room on the terminal, and tells whether anyone looks at it.
    fn clear(&self) -> bool {
        system::end_printed_line();
        self.progress.as_ref().map(Progress::clear).is_some()
    }
}

impl Host for Relay {
    fn found(&self, finding: &Finding) {
        // A part that is too quick for the guard's thread is held to the limit all the same.
        self.guard.and_then(Guard::excess).into_iter().for_each(|why| self.channel.stop(why));
        self.clear();
        self.channel.send(Event::found(finding));
    }

    fn progress(&self, done: u64, total: u64) {
        if let Some(progress) = &self.progress {
            progress.set(done, total);
        }
    }

    fn note(&self, text: &str) {
        if self.clear() {
            output::note(text);
        }
    }

    fn screen_size(&self) -> Option<Point> {
        self.progress.as_ref().and_then(|_| Screen::size())
    }

    fn screen(&self, text: &str) -> Result<()> {
        self.channel.send(object! { event: "screen", text: text });
        Ok(())
    }

    fn draw(&self, text: &dyn Display) -> Result<()> {
        if self.clear() {
            self.channel.send(object! { event: "drawn", text: text.to_string() });
        }
        Ok(())
    }
}
