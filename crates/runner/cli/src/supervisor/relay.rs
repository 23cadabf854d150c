//! Solves a job in this process, and tells a watcher what happens as events.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use puzzle::host::{self, Finding, Host, Input, Report};

use super::{Event, Mode, Task, Watcher};
use crate::frames::Animation;
use crate::{input, system};

/// A solver may tell its progress far more often than a bar is drawn.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(20);

pub fn solve(task: &Task, watcher: Watcher) -> Report {
    let report = host::with_stack(&task.puzzle, || solve_on_this_thread(task, watcher));
    let report = report.unwrap_or_else(|error| Report::failed(&error));
    Report { peak_memory: system::peak_memory(), ..report }
}

fn solve_on_this_thread(task: &Task, watcher: Watcher) -> Result<Report> {
    let input = match task.mode {
        Mode::NoInput => Input::Memory(""),
        _ => Input::Stream(input::text(&task.source, task.job.memory)?),
    };
    let animation = Animation::start(task.pictures.clone(), task.job.memory)?.map(RefCell::new);
    watcher(Event::Started)?;
    let (watcher, (last_progress, printing)) = (RefCell::new(watcher), Default::default());
    let relay = Relay { watcher, mode: task.mode, animation, last_progress, printing };

    let start = Instant::now();
    let mut report = task.job.run(&task.puzzle, input, &relay);
    report.total_time = start.elapsed().saturating_sub(relay.printing.get() + report.read_time);
    relay.animate(|animation| animation.finish(&mut report).map(Event::Note));
    Ok(report)
}

struct Relay<'a> {
    watcher: RefCell<Watcher<'a>>,
    mode: Mode,
    animation: Option<RefCell<Animation>>,
    last_progress: Cell<Option<Instant>>,
    /// The time that the answers took to print, which is not the engine's.
    printing: Cell<Duration>,
}

impl Relay<'_> {
    /// A watcher that fails is no reason to lose an answer.
    fn tell(&self, event: Option<Event>) {
        let _ = event.map(|event| self.watcher.borrow_mut()(event));
    }

    /// Takes a step of the animation, if there is one, and tells what comes of it.
    fn animate(&self, step: impl FnOnce(&mut Animation) -> Option<Event<'static>>) {
        self.tell(self.animation.as_ref().and_then(|animation| step(&mut animation.borrow_mut())));
    }

    fn is_watched(&self) -> bool {
        matches!(self.mode, Mode::Watched { .. })
    }

    /// Shows the latest frame if the player has left it out, and then prints an answer.
    fn print<T>(&self, print: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        self.animate(|animation| animation.player.as_mut()?.catch_up().map(Event::Screen));
        let printed = print();
        self.printing.update(|so_far| so_far + start.elapsed());
        printed
    }
}

impl Write for &Relay<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.watcher.borrow_mut()(Event::Printed(piece.into())).map_err(|_| fmt::Error)
    }
}

impl Host for Relay<'_> {
    fn began(&self, part: usize) {
        self.tell(Some(Event::Began(part)));
    }

    fn found(&self, finding: &Finding) {
        self.print(|| self.tell(Some(Event::Found(finding.clone()))));
    }

    fn progress(&self, done: u64, total: u64) {
        if self.last_progress.get().is_none_or(|last| last.elapsed() > PROGRESS_INTERVAL) {
            self.last_progress.set(Some(Instant::now()));
            self.tell(self.is_watched().then_some(Event::Progress(done, total)));
        }
    }

    fn note(&self, text: &str) {
        self.tell(self.is_watched().then(|| Event::Note(text.to_owned())));
    }

    fn stream(&self, answer: &dyn Display) -> Option<Result<()>> {
        let streams = self.mode == Mode::Watched { keeps_answers: false };
        streams.then(|| self.print(|| Ok(writeln!({ self }, "{answer}")?)))
    }

    fn draw(&self, text: &dyn Display) -> Result<()> {
        let event = self.is_watched().then(|| Event::Printed(format!("{text}\n").into()));
        event.map_or(Ok(()), |event| self.watcher.borrow_mut()(event))
    }

    fn wants_frames(&self) -> bool {
        self.animation.is_some()
    }

    fn frame(&self, frame: draw::Frame) {
        self.animate(|animation| animation.add(frame).map(Event::Screen));
    }
}
