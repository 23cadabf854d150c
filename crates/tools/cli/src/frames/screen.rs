//! An animation on the terminal. It is drawn on standard error, since standard output holds results.

use std::io::{self, IsTerminal};
use std::thread::sleep;
use std::time::{Duration, Instant};

use cli_base::process::AlternateScreen;
use console::Term;
use util::Point;

/// How long the last frame stays, since it is mostly the one that matters.
const LAST_LOOK: Duration = Duration::from_millis(700);

pub struct Screen {
    terminal: AlternateScreen,
    last_frame: Instant,
}

impl Screen {
    /// The terminal's columns and rows. Gives `None` where there is no terminal, or one that knows
    /// no escape sequences.
    pub fn size() -> Option<Point> {
        #[cfg(windows)]
        anstyle_query::windows::enable_ansi_colors().filter(|&is_on| is_on)?;
        let dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let (rows, columns) = Term::stderr().size();
        (io::stderr().is_terminal() && !dumb).then(|| Point::new(columns.into(), rows.into()))
    }

    pub fn open() -> Self {
        Self { terminal: AlternateScreen::enter(), last_frame: Instant::now() }
    }

    /// Puts `text`, which must fit, in place of the last frame.
    pub fn show(&mut self, text: &str) {
        // Go to the top, and clear each line before writing it.
        let mut frame = format!("\x1b[H\x1b[K{}", text.replace('\n', "\r\n\x1b[K"));
        // Clear what lies below, if the screen goes on there.
        if Self::size().is_some_and(|size| (text.split('\n').count() as i64) < size.y) {
            frame += "\r\n\x1b[J";
        }
        self.last_frame = Instant::now();
        self.terminal.write(&frame);
    }

    /// Gives the terminal back, once the last frame has been seen.
    pub fn linger(self) {
        sleep(LAST_LOOK.saturating_sub(self.last_frame.elapsed()));
    }
}
