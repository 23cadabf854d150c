//! The worker's side: it carries out one order, and tells the runner how that goes.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result};
use puzzle::Puzzle;
use puzzle::host::{self, Cause, Report};
use store::Source;

use super::wire::Order;
use super::{Event, Mode, Repeated, Task, relay};
use crate::bench::measure;
use crate::memory::Guard;
use crate::profile::Profiler;
use crate::system;

/// How often a worker looks at its memory, and whether the runner is still there. A solver can fill
/// some tens of megabytes in this time.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// Carries out the order in `args`. It returns only if the order is faulty.
pub fn work(puzzles: &[Puzzle], args: &[OsString], profiler: Option<Profiler>) -> Result<()> {
    let order = args.first().and_then(|order| serde_json::from_str(order.to_str()?).ok());
    let (id, job, mode, pictures): Order = order.context("only the runner starts a worker")?;
    let puzzle = puzzles.iter().find(|puzzle| puzzle.id() == id);
    let puzzle = puzzle.context("the runner was rebuilt without this puzzle while it ran")?;
    let pipe = Pipe::open(Guard::new(puzzle, job.memory))?;

    if !matches!(mode, Mode::Bench | Mode::Profile) {
        let source = args.get(1).map_or(Source::StandardInput, |file| Source::File(file.into()));
        let task = Task { mode, pictures, ..Task::new(puzzle, source, job) };
        let report = relay::solve(&task, &mut |event| pipe.show(event));
        pipe.end(Report { findings: Vec::new(), ..report });
    }
    let jobs: Vec<Repeated> = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let Some(profiler) = profiler else {
        let lap = || pipe.send(&Event::Started);
        pipe.sum_up(host::with_stack(puzzle, || measure::repeat(puzzle, &jobs, &lap)))
    };
    let runs = AtomicU64::new(0);
    let repeat = || loop {
        measure::run_once(puzzle, &jobs)?;
        runs.fetch_add(1, Ordering::Relaxed);
    };
    thread::scope(|scope| {
        scope.spawn(|| pipe.sum_up(profiler(&id, &runs)));
        pipe.sum_up::<()>(host::with_stack(puzzle, repeat))
    })
}

/// The pipe to the runner. It was our standard output, which the solver no longer has.
struct Pipe {
    file: Mutex<File>,
    guard: Option<Guard>,
}

impl Pipe {
    fn open(guard: Option<Guard>) -> io::Result<&'static Self> {
        let file = Mutex::new(system::take_standard_output()?);
        let pipe = &*Box::leak(Box::new(Self { file, guard }));
        let keep_watch = || loop {
            thread::sleep(CHECK_INTERVAL);
            pipe.stop_if_over_memory();
            // Only a failed write tells that the runner was killed.
            pipe.write("\n");
        };
        thread::Builder::new().spawn::<_, ()>(keep_watch).map(|_| pipe)
    }

    fn show(&self, event: Event) -> Result<()> {
        if let Event::Found(_) | Event::Note(_) = event {
            // A part that is too quick for the other thread is held to the limit all the same.
            self.stop_if_over_memory();
            system::end_printed_line();
        }
        self.send(&event);
        Ok(())
    }

    /// Ends the work on repeated jobs.
    fn sum_up<T: serde::Serialize>(&self, summary: Result<T>) -> ! {
        let json = summary.and_then(|summary| Ok(serde_json::to_string(&summary)?));
        self.send(&Event::Summary(json.unwrap_or_else(|error| self.end(Report::failed(&error)))));
        self.end(Report::default())
    }

    /// Sends the last event, and ends the process with any threads that the solver has left running.
    fn end(&self, report: Report) -> ! {
        system::end_printed_line();
        self.send(&Event::Ended(report));
        process::exit(0)
    }

    fn stop_if_over_memory(&self) {
        if let Some(message) = self.guard.and_then(Guard::excess) {
            self.send(&Event::Ended(Report::failed(&Cause::Crashed.error(message))));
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
