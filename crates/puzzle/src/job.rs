//! What the runner gives a puzzle: a job, its input, and a host that takes the results.

use std::collections::BTreeMap;
use std::fmt::Display;

use util::Point;

use crate::report::Finding;
use crate::{MemoryLimit, Result, Text};

/// What to solve, and how.
#[derive(Clone, Default)]
pub struct Job {
    pub engine: Option<String>,
    /// The one part whose answer is asked for. `parts.rs` decides what else runs.
    pub part: Option<usize>,
    /// Whether to leave out the other part even though `part` might rely on it.
    pub alone: bool,
    pub options: BTreeMap<String, String>,
    pub memory: MemoryLimit,
}

pub enum Input<'a> {
    /// Text that needs no normalising.
    Memory(&'a str),
    Stream(Text<'a>),
}

/// Whoever runs a puzzle. By default it shows nothing, and all answers end up in the report.
pub trait Host {
    /// Prints a sole answer piece by piece, or gives `None` to have it collected.
    fn stream(&self, _answer: &dyn Display) -> Option<Result<()>> {
        None
    }
    fn found(&self, _finding: &Finding) {}
    fn progress(&self, _done: u64, _total: u64) {}
    fn note(&self, _text: &str) {}
    fn draw(&self, _text: &dyn Display) -> Result<()> {
        Ok(())
    }
    /// A benchmark has no use for the files that options ask for.
    fn keeps_files(&self) -> bool {
        true
    }
    /// Whether it looks at [`Report::total_time`](crate::host::Report::total_time). A benchmark times
    /// the whole job itself, and the readings of the clock would only add to that.
    fn wants_total_time(&self) -> bool {
        true
    }
    /// The columns and rows of the terminal, if an animation can be shown on one.
    fn screen_size(&self) -> Option<Point> {
        None
    }
    /// Puts `text` on the screen, in place of the last. The next output ends the animation.
    fn screen(&self, _text: &str) -> Result<()> {
        Ok(())
    }
}

pub struct Silent;
impl Host for Silent {}
