//! An animation on the terminal's alternate screen, which gives the terminal back as it was.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use console::Term;
use util::{Grid, Point};

use crate::interrupt;

/// Draws on standard error, since standard output holds results only.
pub struct Screen(());

const ENTER: &str = "\x1b[?1049h\x1b[?25l";
pub(crate) const LEAVE: &str = "\x1b[?25h\x1b[?1049l";

static OPEN: AtomicBool = AtomicBool::new(false);

impl Screen {
    /// Takes over the terminal until the screen is dropped or the run is interrupted. Gives `None`
    /// where there is no terminal, or one that knows no escape sequences.
    pub fn open() -> Result<Option<Self>> {
        // On Windows, asking for colours is also what switches escape sequences on.
        let capable = cfg!(not(windows)) || Term::stderr().features().colors_supported();
        let dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
        if !io::stderr().is_terminal() || !capable || dumb {
            return Ok(None);
        }
        interrupt::watch()?;
        let mut terminal = io::stderr().lock();
        OPEN.store(true, Ordering::SeqCst);
        let screen = Self(());
        terminal.write_all(ENTER.as_bytes())?;
        Ok(Some(screen))
    }

    /// How many dots fit. A character holds two, one above the other, so that they are square.
    pub fn size(&self) -> Point {
        let (rows, columns) = Term::stderr().size();
        Point::new(i64::from(columns).max(1), 2 * (i64::from(rows) - 1).max(1))
    }

    pub fn frame(&self, status: &str, dots: &Grid<bool>) -> Result<()> {
        let status: String = status.chars().take(self.size().x as usize - 1).collect();
        let mut frame = format!("\x1b[H{status}\x1b[K");
        for y in (0..dots.height() as i64).step_by(2) {
            let lit = |x, y| usize::from(dots.get(Point::new(x, y)) == Some(&true));
            let block = |x| [' ', '▀', '▄', '█'][lit(x, y) + 2 * lit(x, y + 1)];
            frame += "\r\n\x1b[K";
            frame.extend((0..dots.width() as i64).map(block));
        }
        // Clear what lies below the picture, if the screen goes on there.
        if (dots.height() as i64) + 2 <= self.size().y {
            frame += "\r\n\x1b[J";
        }
        Ok(io::stderr().write_all(frame.as_bytes())?)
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
