//! How long a worker may go on.
//!
//! ```text
//! worker starts    job starts    part 1 is found    part 2 is found
//!      │               │               │                  │
//!      │               ├── short try ──┼──── short try ───┤   for each part that gets no more
//!      │               ├──────────── --timeout ───────────┤
//! ```
//!
//! A busy system may be slow to start a process, so that time is no part of a short try.

use std::time::{Duration, Instant};

use cli_base::process::now;

/// The time that a part gets on a text that may not be meant for it. Examples are small, so a
/// solver that fits one is done in milliseconds.
pub const SHORT_TRY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Deadline {
    pub at: Instant,
    /// How much time was allowed, for the message.
    pub limit: Duration,
}

impl Deadline {
    /// A limit that lies beyond the clock's range is no deadline.
    fn after(start: Instant, limit: Duration) -> Option<Self> {
        Some(Self { at: start.checked_add(limit)?, limit })
    }
}

pub struct Deadlines {
    timeout: Option<Duration>,
    /// Until the job starts, this is the start of the worker, which may hang on its input.
    job_start: Instant,
    part_start: Option<Instant>,
}

impl Deadlines {
    pub fn new(timeout: Option<Duration>) -> Self {
        Self { timeout, job_start: now(), part_start: None }
    }

    /// Starts all deadlines anew. A benchmark does so for each of its runs.
    pub fn start_job(&mut self) {
        self.job_start = now();
        self.start_part();
    }

    pub fn start_part(&mut self) {
        self.part_start = Some(now());
    }

    /// The deadline of the whole job, if it has one.
    pub fn of_job(&self) -> Option<Deadline> {
        Deadline::after(self.job_start, self.timeout?)
    }

    /// The deadline of a part that gets a short try. The job's own deadline may come first.
    pub fn of_short_try(&self) -> Option<Deadline> {
        let of_part = self.part_start.and_then(|start| Deadline::after(start, SHORT_TRY));
        earlier(of_part, self.of_job())
    }
}

/// The earlier of two times, either of which may be missing.
pub fn earlier<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    match (one, other) {
        (Some(one), Some(other)) => Some(one.min(other)),
        (one, other) => one.or(other),
    }
}
