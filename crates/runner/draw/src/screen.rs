//! An animation on the terminal's alternate screen, which gives the terminal back as it was.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use console::Term;
use util::Point;

use crate::interrupt;

/// Draws on standard error, since standard output holds results only.
pub struct Screen {
    last_frame: Instant,
}

/// What to tell the user when there is no [`Screen::size`].
pub const NO_TERMINAL: &str =
    "--show needs a terminal on standard error; --gif writes the run to a file";

/// How long the last frame stays, since it is mostly the one that matters.
const LAST_LOOK: Duration = Duration::from_millis(700);

const ENTER: &str = "\x1b[?1049h\x1b[?25l";
pub(crate) const LEAVE: &str = "\x1b[?25h\x1b[?1049l";

static OPEN: AtomicBool = AtomicBool::new(false);

impl Screen {
    /// The terminal's columns and rows. Gives `None` where there is no terminal, or one that knows
    /// no escape sequences.
    pub fn size() -> Option<Point> {
        // On Windows, asking for colours is also what switches escape sequences on.
        let capable = cfg!(not(windows)) || Term::stderr().features().colors_supported();
        let dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
        let (rows, columns) = Term::stderr().size();
        (io::stderr().is_terminal() && capable && !dumb)
            .then(|| Point::new(columns.into(), rows.into()))
    }

    /// Takes over the terminal until the screen is dropped or the run is interrupted.
    pub fn open() -> Result<Self> {
        interrupt::watch()?;
        let mut terminal = io::stderr().lock();
        OPEN.store(true, Ordering::SeqCst);
        let screen = Self { last_frame: Instant::now() };
        terminal.write_all(ENTER.as_bytes())?;
        Ok(screen)
    }

    /// Puts `text`, which must fit, in place of the last frame.
    pub fn show(&mut self, text: &str) -> Result<()> {
        // Go to the top, and clear each line before writing it.
        let mut frame = format!("\x1b[H\x1b[K{}", text.replace('\n', "\r\n\x1b[K"));
        // Clear what lies below, if the screen goes on there.
        if Self::size().is_some_and(|size| (text.split('\n').count() as i64) < size.y) {
            frame += "\r\n\x1b[J";
        }
        self.last_frame = Instant::now();
        Ok(io::stderr().write_all(frame.as_bytes())?)
    }

    /// Ends the process from any thread, and gives the terminal back if a screen has it.
    pub fn exit(status: i32) -> ! {
        // The lock is held to the end, so that no frame can follow.
        let mut terminal = io::stderr().lock();
        if is_open() {
            let _ = terminal.write_all(LEAVE.as_bytes());
        }
        std::process::exit(status)
    }

    /// Gives the terminal back, once the last frame has been seen.
    pub fn linger(self) {
        sleep(LAST_LOOK.saturating_sub(self.last_frame.elapsed()));
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let mut terminal = io::stderr().lock();
        // In this order, an interruption in between leaves the screen twice and not never.
        let _ = terminal.write_all(LEAVE.as_bytes());
        OPEN.store(false, Ordering::SeqCst);
    }
}

/// Whether a screen has the terminal.
pub(crate) fn is_open() -> bool {
    OPEN.load(Ordering::SeqCst)
}
