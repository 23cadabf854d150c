//! A progress bar that appears only on a terminal, and only once a run has become long.

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A shorter run does not even pay for the bar's thread.
const TRIVIAL: Duration = Duration::from_millis(10);
const PATIENCE: Duration = Duration::from_millis(800);
const TICK: Duration = Duration::from_millis(150);

pub struct Progress {
    start: Instant,
    running: RefCell<Option<Running>>,
}

/// A bar, and a thread that draws it until the sender is dropped. So it shows up, and moves, even in
/// the middle of one long step.
struct Running {
    bar: ProgressBar,
    sender: Sender<()>,
    thread: JoinHandle<()>,
}

impl Progress {
    pub fn new() -> Self {
        Self { start: Instant::now(), running: RefCell::new(None) }
    }

    pub fn set(&self, done: u64, total: u64) {
        let (mut running, elapsed) = (self.running.borrow_mut(), self.start.elapsed());
        if running.is_none() && elapsed > TRIVIAL && io::stderr().is_terminal() {
            let (bar, (sender, receiver)) = (ProgressBar::hidden(), mpsc::channel());
            let (shown, goes_on) = (bar.clone(), move |wait| {
                receiver.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)
            });
            let drawing = thread::Builder::new().spawn(move || {
                if goes_on(PATIENCE.saturating_sub(elapsed)) {
                    let style =
                        ProgressStyle::with_template("{spinner} {wide_bar} {pos}/{len} {elapsed}");
                    shown.set_style(style.expect("the template is valid"));
                    shown.set_draw_target(ProgressDrawTarget::stderr());
                    while goes_on(TICK) {
                        shown.tick();
                    }
                    shown.finish_and_clear();
                }
            });
            *running = drawing.ok().map(|thread| Running { bar, sender, thread });
        }
        if let Some(Running { bar, .. }) = &*running {
            bar.set_length(total);
            bar.set_position(done);
        }
    }

    /// Takes the bar off the screen, so that something else can be printed.
    pub fn clear(&self) {
        if let Some(Running { sender, thread, .. }) = self.running.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
