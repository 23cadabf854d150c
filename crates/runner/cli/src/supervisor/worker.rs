//! The worker's side: it carries out one order, and tells the runner how that goes.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result};
use puzzle::Puzzle;
use puzzle::host::{self, Cause, Failure, Report};
use store::Source;

use super::relay::{self, Watcher};
use super::wire::{Event, Mode, Order, Repeated};
use crate::bench::measure;
use crate::memory::Guard;
use crate::profile::Profiler;
use crate::status::Status;
use crate::system;

/// How often a worker looks at its memory, and whether the runner is still there. A solver can fill
/// some tens of megabytes in this time.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// Carries out the order in `args`. It returns only if the order is faulty.
pub fn work(puzzles: &[Puzzle], args: &[OsString], profiler: Option<Profiler>) -> Result<Status> {
    let order = args.first().and_then(|order| serde_json::from_str(order.to_str()?).ok());
    let order: Order = order.context("only the runner itself starts a worker")?;
    let puzzle = puzzles.iter().find(|puzzle| puzzle.id() == order.id);
    let puzzle = puzzle.context("the runner was rebuilt without this puzzle while it ran")?;
    let pipe = Pipe::open(Guard::new(puzzle, order.job.memory))?;

    if !matches!(order.mode, Mode::Bench | Mode::Profile) {
        let source = args.get(1).map_or(Source::StandardInput, |file| Source::File(file.into()));
        let report = relay::solve(puzzle, &order, &source, pipe.clone());
        pipe.end(Ok(Event::Ended(Report { findings: Vec::new(), ..report })));
    }
    let jobs: Vec<Repeated> = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let runs = AtomicU64::new(0);
    thread::scope(|scope| {
        let Some(profiler) = profiler else {
            let lap = || pipe.send(&Event::Started);
            pipe.end(
                host::with_stack(puzzle, || measure::repeat(puzzle, &jobs, &lap)).map(Event::Timed),
            )
        };
        scope.spawn(|| pipe.end(profiler(puzzle.id(), &runs).map(Event::Profiled)));
        host::with_stack(puzzle, || {
            loop {
                if let Err(error) = measure::sample(puzzle, &jobs) {
                    pipe.end(Err(error));
                }
                runs.fetch_add(1, Ordering::Relaxed);
            }
        })
    })
}

/// The pipe to the runner. It was our standard output, which the solver no longer has.
struct Pipe {
    file: Mutex<File>,
    guard: Option<Guard>,
}

impl Pipe {
    fn open(guard: Option<Guard>) -> io::Result<Arc<Self>> {
        let pipe = Arc::new(Self { file: Mutex::new(system::take_standard_output()?), guard });
        let watched = pipe.clone();
        thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(CHECK_INTERVAL);
                watched.stop_if_over_memory();
                // Only a failed write tells that the runner was killed.
                watched.write("\n");
            }
        })?;
        Ok(pipe)
    }

    /// Sends the last event, and ends the process with any threads that the solver has left running.
    fn end(&self, last: Result<Event>) -> ! {
        system::end_printed_line();
        self.send(&last.unwrap_or_else(|error| Event::Ended(Report::failed(&error))));
        process::exit(0)
    }

    fn stop_if_over_memory(&self) {
        if let Some(message) = self.guard.and_then(Guard::excess) {
            let failure = Some(Failure { cause: Cause::Crashed, message });
            self.send(&Event::Ended(Report { failure, ..Report::default() }));
            system::end_own_process_group();
        }
    }

    fn send(&self, event: &Event) {
        self.write(&(serde_json::to_string(event).expect("every event is valid JSON") + "\n"));
    }

    fn write(&self, line: &str) {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        if file.write_all(line.as_bytes()).is_err() {
            system::end_own_process_group();
        }
    }
}

impl Watcher for Pipe {
    fn show(&self, event: Event) -> Result<()> {
        if let Event::Found(_) | Event::Note(_) = event {
            // A part that is too quick for the other thread is held to the limit all the same.
            self.stop_if_over_memory();
            system::end_printed_line();
        }
        self.send(&event);
        Ok(())
    }
}
