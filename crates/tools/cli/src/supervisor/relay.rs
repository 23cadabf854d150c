//! Solves a job in this process, and tells a watcher what happens as events.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use puzzle::draw::Frame;
use puzzle::host::{self, Finding, Host, Input, Report};

use super::wire::{Event, Watcher};
use crate::frames::Animation;
use crate::task::{Mode, Task};
use crate::{input, system};

/// A solver may tell its progress far more often than a bar is drawn.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(20);

/// Solves a task that has one input, with as much stack as its puzzle asks for.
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
    let relay = Relay {
        watcher: RefCell::new(watcher),
        mode: task.mode,
        animation,
        last_progress: Cell::new(None),
    };

    let start = Instant::now();
    let mut report = task.job.run(&task.puzzle, input, &relay);
    report.total_time = start.elapsed().saturating_sub(report.idle_time);
    if let Some(animation) = &relay.animation
        && let Some(note) = animation.borrow_mut().finish(&mut report)
    {
        relay.note(&note);
    }
    Ok(report)
}

/// The host of a job, which turns each of the solver's calls into an event.
struct Relay<'a> {
    watcher: RefCell<Watcher<'a>>,
    mode: Mode,
    animation: Option<RefCell<Animation>>,
    last_progress: Cell<Option<Instant>>,
}

impl Relay<'_> {
    fn tell(&self, event: Event) -> Result<()> {
        self.watcher.borrow_mut()(event)
    }

    /// Tells something that only `runner ID` has a use for.
    fn tell_if_watched(&self, event: Event) -> Result<()> {
        if matches!(self.mode, Mode::Watched { .. }) { self.tell(event) } else { Ok(()) }
    }

    fn show_frame(&self, text: String) {
        let _ = self.tell(Event::Screen(text));
    }

    /// Shows the last frame before an answer, if the animation has left that frame out.
    fn catch_up(&self) {
        if let Some(animation) = &self.animation {
            animation.borrow_mut().catch_up(&|text| self.show_frame(text));
        }
    }
}

/// What is written to a relay goes to the watcher piece by piece.
impl Write for &Relay<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.tell(Event::Printed(piece.into())).map_err(|_| fmt::Error)
    }
}

// Most of these ignore the watcher's error, since a watcher that fails is no reason to lose an answer.
impl Host for Relay<'_> {
    fn began(&self, part: usize) {
        let _ = self.tell(Event::Began(part));
    }

    fn found(&self, finding: &Finding) {
        self.catch_up();
        let _ = self.tell(Event::Found(finding.clone()));
    }

    fn progress(&self, done: u64, total: u64) {
        if self.last_progress.get().is_none_or(|last| last.elapsed() > PROGRESS_INTERVAL) {
            self.last_progress.set(Some(Instant::now()));
            let _ = self.tell_if_watched(Event::Progress { done, total });
        }
    }

    fn note(&self, text: &str) {
        let _ = self.tell_if_watched(Event::Note(text.to_owned()));
    }

    fn stream(&self, answer: &dyn Display) -> Option<Result<()>> {
        self.catch_up();
        if self.mode != (Mode::Watched { keeps_answers: false }) {
            return None;
        }
        let mut writer = self;
        Some(writeln!(writer, "{answer}").map_err(Into::into))
    }

    fn draw(&self, text: &dyn Display) -> Result<()> {
        self.tell_if_watched(Event::Printed(format!("{text}\n").into()))
    }

    fn wants_frames(&self) -> bool {
        self.animation.is_some()
    }

    fn frame(&self, frame: Frame) {
        if let Some(animation) = &self.animation {
            animation.borrow_mut().add(frame, &|text| self.show_frame(text));
        }
    }
}
