//! A progress bar that appears only on a terminal, and only once a run has become long.
//!
//! ```text
//! ██████████░░░░░░░░░░░░░░░░░░░░ 400/1200 3s
//! ```
//!
//! The bar is our own, because `indicatif` would add two seconds of processor time to a first build.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use console::Term;

const PATIENCE: Duration = Duration::from_millis(800);
const TICK: Duration = Duration::from_millis(150);

/// A thread draws the bar, so that it shows up and its time moves even in the middle of one long
/// step. Dropping this takes the bar off the screen.
pub struct Progress(Option<(Sender<[u64; 2]>, JoinHandle<()>)>);

impl Progress {
    pub fn start() -> Self {
        let (sender, counts) = mpsc::channel();
        let start = || thread::Builder::new().spawn(move || drop(draw(&counts))).ok();
        Self(
            Some(sender)
                .zip((io::stderr().is_terminal() && !console::is_dumb()).then(start).flatten()),
        )
    }

    pub fn set(&self, done: u64, total: u64) {
        let _ = self.0.as_ref().map(|(sender, _)| sender.send([done, total]));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

fn draw(counts: &Receiver<[u64; 2]>) -> io::Result<()> {
    let (start, terminal) = (Instant::now(), Term::stderr());
    let (mut latest, mut is_drawn) = ([0, 0], false);
    loop {
        match counts.recv_timeout(TICK) {
            Ok(counts) => latest = counts,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return if is_drawn { terminal.clear_line() } else { Ok(()) };
            }
        }
        if start.elapsed() > PATIENCE {
            // A line that reaches the last column would wrap on some terminals.
            let width = usize::from(terminal.size().1).saturating_sub(1);
            terminal
                .write_str(&format!("\r{}", line(latest[0], latest[1], start.elapsed(), width)))?;
            is_drawn = true;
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
