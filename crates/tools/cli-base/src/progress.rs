//! A line on standard error that changes in place. The line appears only on a terminal, and only
//! once the work has become long.
//!
//! ```text
//! ██████████░░░░░░░░░░░░░░░░░░░░ 400/1200 3s
//! ```
//!
//! The line is our own, because `indicatif` would add two seconds of processor time to a first build.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;

/// Work that ends sooner than this gets no line.
const PATIENCE: Duration = Duration::from_millis(800);
/// How often the line is drawn anew.
const TICK: Duration = Duration::from_millis(150);

/// The line of the work that is going on.
struct Line {
    /// Makes the text for the seconds so far and a width.
    text: Box<dyn Fn(u64, usize) -> String + Send>,
    work_began: Instant,
}

struct State {
    line: Option<Line>,
    /// Whether a line is on the screen now, so that other output has to clear it first.
    is_drawn: bool,
}

/// Locks the state. Nothing else is drawn or printed until the result is dropped.
fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State { line: None, is_drawn: false });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows a bar, of which `done` parts in `total` are filled.
pub fn bar(done: u64, total: u64) {
    show(move |seconds, width| bar_line(done, total, seconds, width));
}

/// Shows what `line` makes of the seconds so far and the width of the screen.
pub fn show(line: impl Fn(u64, usize) -> String + Send + 'static) {
    if !io::stderr().is_terminal() || console::is_dumb() {
        return;
    }
    start_drawing_once();
    let mut state = state();
    // A line that replaces another is for the same work, so its seconds go on.
    let work_began = match &state.line {
        Some(earlier) => earlier.work_began,
        None => Instant::now(),
    };
    state.line = Some(Line { text: Box::new(line), work_began });
}

/// Takes the line away. The seconds of the next line start at 0.
pub fn hide() {
    state().line = None;
    make_room();
}

/// Clears the line for other output. The line comes back below that, once the result is dropped.
pub(crate) fn make_room() -> impl Sized {
    let mut state = state();
    if state.is_drawn {
        state.is_drawn = false;
        let _ = Term::stderr().clear_line();
    }
    state
}

/// A thread draws the line, so that it shows up and its time moves in the middle of one long step.
fn start_drawing_once() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        // If no thread can be started, the work goes on without a line.
        let _ = thread::Builder::new().spawn(|| {
            loop {
                thread::sleep(TICK);
                draw();
            }
        });
    });
}

/// Draws the line over its last drawing, if the work has become long.
fn draw() {
    let mut state = state();
    let Some(line) = &state.line else { return };
    let elapsed = line.work_began.elapsed();
    if elapsed <= PATIENCE {
        return;
    }
    let terminal = Term::stderr();
    let (_rows, columns) = terminal.size();
    // A line that reaches the last column would wrap on some terminals.
    let width = usize::from(columns).saturating_sub(1);
    let text = (line.text)(elapsed.as_secs(), width);
    let padded_or_cut = format!("\r{text:width$.width$}");
    state.is_drawn = terminal.write_str(&padded_or_cut).is_ok();
}

/// A bar and its figures, of exactly `width` characters. The bar gets what the figures leave.
fn bar_line(done: u64, total: u64, seconds: u64, width: usize) -> String {
    let mut figures = format!(" {done}/{total} {seconds}s");
    figures.truncate(width);
    let length = width - figures.len();
    // A puzzle may count anything: beyond its total, up to `u64::MAX`, or with a total of 0.
    let done = u128::from(done.min(total));
    let total = u128::from(total.max(1));
    let filled = (length as u128 * done / total) as usize;
    "█".repeat(filled) + &"░".repeat(length - filled) + &figures
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_has_its_width_whatever_the_puzzle_counts() {
        let line = |done, total, width| bar_line(done, total, 3, width);
        assert_eq!(line(1, 4, 15), "██░░░░░░ 1/4 3s");
        assert_eq!(line(9, 4, 10), "███ 9/4 3s");
        assert_eq!(line(0, 0, 10), "░░░ 0/0 3s");
        assert_eq!(line(u64::MAX, u64::MAX, 5), " 1844");
    }
}
