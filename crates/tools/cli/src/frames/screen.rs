//! The terminal during an animation. Frames go to standard error, since standard output holds results.

use std::io::{self, IsTerminal};
use std::thread::sleep;
use std::time::{Duration, Instant};

use cli_base::process::AlternateScreen;
use console::Term;
use util::Point;

/// How long the last frame stays, since it is mostly the one that matters.
const LAST_LOOK: Duration = Duration::from_millis(700);

const GO_TO_TOP: &str = "\x1b[H";
const CLEAR_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

/// The terminal's second screen, which is in use until this is dropped.
pub struct Screen {
    terminal: AlternateScreen,
    /// When the last frame was shown.
    last_frame: Instant,
}

impl Screen {
    /// The terminal's columns and rows. Gives `None` where there is no terminal, or one that knows
    /// no escape sequences.
    pub fn size() -> Option<Point> {
        if !io::stderr().is_terminal() || !knows_escape_sequences() {
            return None;
        }
        let (rows, columns) = Term::stderr().size();
        Some(Point::new(columns.into(), rows.into()))
    }

    pub fn open() -> Self {
        Self { terminal: AlternateScreen::enter(), last_frame: Instant::now() }
    }

    /// Puts `text`, which must fit, in place of the last frame.
    pub fn show(&mut self, text: &str) {
        // Each line is cleared just before it is written. Clearing the whole screen would flicker.
        let lines = Vec::from_iter(text.split('\n').map(|line| format!("{CLEAR_LINE}{line}")));
        let mut frame = format!("{GO_TO_TOP}{}", lines.join("\r\n"));
        let has_rows_below = Self::size().is_some_and(|size| (lines.len() as i64) < size.y);
        if has_rows_below {
            frame += "\r\n";
            frame += CLEAR_BELOW;
        }
        self.last_frame = Instant::now();
        self.terminal.write(&frame);
    }

    /// Gives the terminal back, once the last frame has been seen.
    pub fn linger(self) {
        sleep(LAST_LOOK.saturating_sub(self.last_frame.elapsed()));
    }
}

/// Whether the terminal obeys escape sequences. A Windows console does so only once it is asked to.
fn knows_escape_sequences() -> bool {
    #[cfg(windows)]
    if anstyle_query::windows::enable_ansi_colors() != Some(true) {
        return false;
    }
    std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}
