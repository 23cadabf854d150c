//! Printing as the other tools do, but clear of a progress bar.

use std::fmt::Display;
use std::sync::LazyLock;

use anyhow::{Error, Result};
use cli_base::output;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A line on standard output. If its reader has gone, the work goes on: there are files to write.
pub fn result(line: impl Display) -> Result<()> {
    match BARS.suspend(|| output::print(line)) {
        Err(error) if output::is_closed_pipe(&error) => Ok(()),
        printed => printed,
    }
}

pub fn to_stderr(line: impl Display) {
    BARS.suspend(|| output::to_stderr(line));
}

pub fn note(line: impl Display) {
    BARS.suspend(|| output::note(line));
}

pub fn error(error: &Error) {
    BARS.suspend(|| output::error(error));
}

/// A line that changes in place on standard error, if that is a terminal. It is gone once dropped.
pub struct Bar(ProgressBar);

impl Bar {
    /// `template` is in the syntax of `indicatif`.
    pub fn new(template: &str, length: usize) -> Self {
        let style = ProgressStyle::with_template(template).expect("our templates are valid");
        Self(BARS.add(ProgressBar::new(length as u64).with_style(style)))
    }

    pub fn show(&self, position: usize, message: String) {
        self.0.set_position(position as u64);
        self.0.set_message(message);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
