//! Printing that does not panic when a stream is full or closed, as `println!` does, and that keeps
//! clear of a progress bar.

use std::io::{self, ErrorKind, Write};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A line on standard output.
pub fn result(line: &str) -> Result<()> {
    match BARS.suspend(|| writeln!(io::stdout(), "{line}")) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// A line on standard error. If that fails, there is nowhere left to say so.
pub fn aside(line: &str) {
    let _ = BARS.suspend(|| writeln!(io::stderr(), "{line}"));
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
