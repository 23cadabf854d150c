//! A line on standard error that changes in place. It appears only on a terminal, and only once the
//! work has become long.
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

const PATIENCE: Duration = Duration::from_millis(800);
const TICK: Duration = Duration::from_millis(150);

/// Makes the line for the seconds so far and a width.
type Line = Box<dyn Fn(u64, usize) -> String + Send>;

struct State {
    /// The line, and when its work began.
    shown: Option<(Line, Instant)>,
    is_drawn: bool,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State { shown: None, is_drawn: false });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows a bar, of which `done` parts in `total` are filled.
pub fn bar(done: u64, total: u64) {
    show(move |seconds, width| bar_line(done, total, seconds, width));
}

/// Shows what `line` makes of the seconds so far and the width of the screen.
pub fn show(line: impl Fn(u64, usize) -> String + Send + 'static) {
    // A thread draws the line, so that it shows up and its time moves in the middle of one long step.
    static DRAWER: Once = Once::new();
    if io::stderr().is_terminal() && !console::is_dumb() {
        DRAWER.call_once(|| drop(thread::Builder::new().spawn(keep_drawing)));
        let shown = &mut state().shown;
        *shown = Some((Box::new(line), shown.as_ref().map_or_else(Instant::now, |old| old.1)));
    }
}

pub fn hide() {
    state().shown = None;
    make_room();
}

/// Clears the line for other output. It comes back below that, once the result is dropped.
pub(crate) fn make_room() -> impl Sized {
    let mut state = state();
    if std::mem::take(&mut state.is_drawn) {
        let _ = Term::stderr().clear_line();
    }
    state
}

fn keep_drawing() {
    loop {
        thread::sleep(TICK);
        let State { shown, is_drawn } = &mut *state();
        if let Some((line, start)) = shown.as_ref().filter(|(_, start)| start.elapsed() > PATIENCE)
        {
            // A line that reaches the last column would wrap on some terminals.
            let width = usize::from(Term::stderr().size().1).saturating_sub(1);
            let line = line(start.elapsed().as_secs(), width);
            *is_drawn = Term::stderr().write_str(&format!("\r{line:width$.width$}")).is_ok();
        }
    }
}

fn bar_line(done: u64, total: u64, seconds: u64, width: usize) -> String {
    let figures = format!(" {done}/{total} {seconds}s");
    let length = width.saturating_sub(figures.len());
    let filled = (length as u128 * u128::from(done.min(total)) / u128::from(total.max(1))) as usize;
    format!("{:█<filled$}{:░<rest$}{figures:.width$}", "", "", rest = length - filled)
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
