//! Solves a job in this process, and tells a watcher what happens as events.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display, Write};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use puzzle::Puzzle;
use puzzle::host::{self, Finding, Host, Input, Report};
use store::Source;

use super::wire::{Event, Mode, Order};
use crate::frames::Animation;
use crate::{input, system};

/// A solver may tell its progress far more often than a bar is drawn.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(20);

/// Takes the events of a job: the terminal, a worker's pipe or a check. An error stops the job.
pub trait Watcher: Send + Sync {
    fn show(&self, event: Event) -> Result<()>;
}

impl<F: Fn(Event) -> Result<()> + Send + Sync> Watcher for F {
    fn show(&self, event: Event) -> Result<()> {
        self(event)
    }
}

pub fn solve(puzzle: &Puzzle, order: &Order, source: &Source, watcher: Arc<dyn Watcher>) -> Report {
    let solve = || {
        let input = match order.mode {
            Mode::NoInput => Input::Memory(""),
            _ => Input::Stream(input::text(source, order.job.memory)?),
        };
        let animation = Animation::start(&order.pictures, order.job.memory, watcher.clone())?;
        let animation = animation.map(RefCell::new).map(Rc::new);
        watcher.show(Event::Started)?;
        let relay = Relay { watcher, mode: order.mode, animation, last_progress: Cell::new(None) };
        let Some(animation) = &relay.animation else {
            return Ok(order.job.run(puzzle, input, &relay));
        };

        let taker = animation.clone();
        let take = Box::new(move |frame| taker.borrow_mut().add(frame));
        let mut report = host::with_frames(take, || order.job.run(puzzle, input, &relay));
        animation.borrow_mut().finish(&mut report);
        Ok(report)
    };
    let report = host::with_stack(puzzle, solve).unwrap_or_else(|error| Report::failed(&error));
    Report { peak_memory: system::peak_memory(), ..report }
}

struct Relay {
    watcher: Arc<dyn Watcher>,
    mode: Mode,
    animation: Option<Rc<RefCell<Animation>>>,
    last_progress: Cell<Option<Instant>>,
}

impl Relay {
    /// Tells something that only a person has a use for.
    fn show_if_watched(&self, event: Event) -> Result<()> {
        if matches!(self.mode, Mode::Watched { .. }) { self.watcher.show(event) } else { Ok(()) }
    }

    fn catch_up(&self) {
        self.animation.iter().for_each(|animation| animation.borrow_mut().catch_up());
    }
}

impl Host for Relay {
    fn began(&self, part: usize) {
        let _ = self.watcher.show(Event::Began(part));
    }

    fn found(&self, finding: &Finding) {
        self.catch_up();
        let _ = self.watcher.show(Event::Found(finding.clone()));
    }

    fn progress(&self, done: u64, total: u64) {
        if self.last_progress.get().is_none_or(|last| last.elapsed() > PROGRESS_INTERVAL) {
            self.last_progress.set(Some(Instant::now()));
            let _ = self.show_if_watched(Event::Progress { done, total });
        }
    }

    fn note(&self, text: &str) {
        let _ = self.show_if_watched(Event::Note(text.to_owned()));
    }

    fn stream(&self, answer: &dyn Display) -> Option<Result<()>> {
        struct Pieces<'a>(&'a dyn Watcher);
        impl Write for Pieces<'_> {
            fn write_str(&mut self, piece: &str) -> fmt::Result {
                self.0.show(Event::Printed(piece.into())).map_err(|_| fmt::Error)
            }
        }
        self.catch_up();
        let print = || Ok(writeln!(Pieces(&*self.watcher), "{answer}")?);
        (self.mode == Mode::Watched { keeps_answers: false }).then(print)
    }

    fn draw(&self, text: &dyn Display) -> Result<()> {
        self.show_if_watched(Event::Printed(format!("{text}\n").into()))
    }
}
