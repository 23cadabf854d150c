//! A progress bar that appears only on a terminal, and only once a run has become long.
//!
//! ```text
//! ██████████░░░░░░░░░░░░░░░░░░░░ 400/1200 3s
//! ```
//!
//! It is one line of our own: `indicatif` would add two seconds of processor time to a first build.

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use console::Term;

/// A shorter run does not even pay for the bar's thread.
const TRIVIAL: Duration = Duration::from_millis(10);
const PATIENCE: Duration = Duration::from_millis(800);
const TICK: Duration = Duration::from_millis(150);

pub struct Progress {
    start: Instant,
    counts: Arc<Counts>,
    /// A thread that draws the bar until the sender is dropped. So the bar shows up, and its time
    /// moves, even in the middle of one long step.
    drawing: RefCell<Option<(Sender<()>, JoinHandle<()>)>>,
}

#[derive(Default)]
struct Counts {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    pub fn new() -> Self {
        Self { start: Instant::now(), counts: Arc::default(), drawing: RefCell::new(None) }
    }

    pub fn set(&self, done: u64, total: u64) {
        self.counts.done.store(done, Relaxed);
        self.counts.total.store(total, Relaxed);
        let mut drawing = self.drawing.borrow_mut();
        if drawing.is_none() && self.start.elapsed() > TRIVIAL && io::stderr().is_terminal() {
            let (start, counts, (sender, receiver)) =
                (self.start, self.counts.clone(), mpsc::channel());
            let goes_on = move |wait| receiver.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            let thread = thread::Builder::new().spawn(move || drop(draw(start, &counts, &goes_on)));
            *drawing = thread.ok().map(|thread| (sender, thread));
        }
    }

    /// Takes the bar off the screen, so that something else can be printed.
    pub fn clear(&self) {
        if let Some((sender, thread)) = self.drawing.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// `goes_on` waits for the given time, and says whether the bar is still wanted.
fn draw(start: Instant, counts: &Counts, goes_on: &dyn Fn(Duration) -> bool) -> io::Result<()> {
    if console::is_dumb() || !goes_on(PATIENCE.saturating_sub(start.elapsed())) {
        return Ok(());
    }
    let terminal = Term::stderr();
    loop {
        // A line that reaches the last column would wrap on some terminals.
        let width = usize::from(terminal.size().1).saturating_sub(1);
        let (done, total) = (counts.done.load(Relaxed), counts.total.load(Relaxed));
        terminal.write_str(&format!("\r{}", line(done, total, start.elapsed(), width)))?;
        if !goes_on(TICK) {
            return terminal.clear_line();
        }
    }
}

/// Exactly `width` characters, so that each line covers the last.
fn line(done: u64, total: u64, elapsed: Duration, width: usize) -> String {
    let figures = format!(" {done}/{total} {}s", elapsed.as_secs());
    let length = width.saturating_sub(figures.len());
    let filled = (length as u128 * u128::from(done.min(total)) / u128::from(total.max(1))) as usize;
    format!("{:█<filled$}{:░<rest$}{figures:.width$}", "", "", rest = length - filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_has_its_width_whatever_the_puzzle_counts() {
        let line = |done, total, width| line(done, total, Duration::from_secs(3), width);
        assert_eq!(line(1, 4, 15), "██░░░░░░ 1/4 3s");
        assert_eq!(line(9, 4, 10), "███ 9/4 3s");
        assert_eq!(line(0, 0, 10), "░░░ 0/0 3s");
        assert_eq!(line(u64::MAX, u64::MAX, 5), " 1844");
    }
}
