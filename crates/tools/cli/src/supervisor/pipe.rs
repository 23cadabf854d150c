//! A worker's pipe to the runner, and the thread that stops a worker that must not go on.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{process, thread};

use puzzle::host::Cause;

use super::wire::Event;
use crate::memory::Guard;
use crate::system;

/// How often a worker looks at its memory, and whether the runner is still there. A solver can fill
/// some tens of megabytes in this time.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// The pipe was this process's standard output, which the solver no longer has.
pub struct Pipe {
    file: Mutex<File>,
    guard: Option<Guard>,
}

impl Pipe {
    /// Takes standard output for the events, and starts the thread that keeps watch.
    pub fn open(guard: Option<Guard>) -> io::Result<&'static Self> {
        let file = Mutex::new(system::take_standard_output()?);
        let pipe: &Self = Box::leak(Box::new(Self { file, guard }));
        // A test harness may have begun a line already, which must not run into the first event.
        pipe.write("\n");
        thread::Builder::new().spawn(|| pipe.keep_watch())?;
        Ok(pipe)
    }

    /// Ends the process once it holds too much memory, or the runner is gone.
    fn keep_watch(&self) {
        loop {
            thread::sleep(CHECK_INTERVAL);
            self.stop_if_over_memory();
            // Only a failed write tells that the runner was killed.
            self.write("\n");
        }
    }

    pub fn send(&self, event: &Event) {
        // The runner prints these two, which must not run on from what the solver has printed.
        if let Event::Found(_) | Event::Note(_) = event {
            // A part that is too quick for the other thread is held to the limit all the same.
            self.stop_if_over_memory();
            system::end_printed_line();
        }
        self.write_event(event);
    }

    /// Sends the last event, and ends the process with any threads that the solver has left running.
    pub fn end(&self, last: &Event) -> ! {
        system::end_printed_line();
        self.write_event(last);
        process::exit(0)
    }

    fn stop_if_over_memory(&self) {
        if let Some(message) = self.guard.and_then(Guard::excess) {
            self.write_event(&Event::of_error(&Cause::Crashed.error(message)));
            system::end_own_process_group();
        }
    }

    fn write_event(&self, event: &Event) {
        let json = serde_json::to_string(event).expect("every event is valid JSON");
        self.write(&(json + "\n"));
    }

    fn write(&self, line: &str) {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        if file.write_all(line.as_bytes()).is_err() {
            system::end_own_process_group();
        }
    }
}
