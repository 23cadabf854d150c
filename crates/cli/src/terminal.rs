//! The host of a run that a person is watching: answers as they come, notes, and a progress bar.

use std::cell::Cell;
use std::fmt::Display;

use anyhow::{Error, Result};
use puzzle::host::{Finding, Host, Outcome};

use crate::output;
use crate::progress::Progress;

/// How answers reach standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// `Part 1: 112`
    Labelled,
    Bare,
    /// The caller prints them afterwards, and nothing else may come between.
    Json,
}

pub struct Terminal {
    style: Style,
    /// Whether the report must hold the answers' text.
    collect: bool,
    progress: Progress,
    write_error: Cell<Option<Error>>,
}

impl Terminal {
    pub fn new(style: Style, collect: bool) -> Self {
        Self { style, collect, progress: Progress::new(), write_error: Cell::new(None) }
    }

    /// Whether all answers were written.
    pub fn finish(self) -> Result<()> {
        self.write_error.take().map_or(Ok(()), Err)
    }
}

impl Host for Terminal {
    fn stream(&self, answer: &dyn Display) -> Option<Result<()>> {
        self.progress.clear();
        output::widen_pipe();
        (!self.collect).then(|| output::print(answer))
    }

    fn found(&self, finding: &Finding) {
        self.progress.clear();
        let (part, text) = (finding.part, finding.outcome.text());
        let written = match (&finding.outcome, self.style) {
            (Outcome::Streamed | Outcome::Failed(_), _) | (_, Style::Json) => return,
            // A script that asks for one answer must not take this word for it.
            (Outcome::Unsolved, Style::Bare) => {
                return output::note(format!("part {part} is unsolved"));
            }
            _ if finding.sole || self.style == Style::Bare => output::print(text),
            _ if text.contains('\n') => output::print(format_args!("Part {part}:\n{text}")),
            _ => output::print(format_args!("Part {part}: {text}")),
        };
        if let Err(error) = written {
            self.write_error.set(Some(error));
        }
    }

    fn progress(&self, done: u64, total: u64) {
        self.progress.set(done, total);
    }

    fn note(&self, text: &str) {
        self.progress.clear();
        output::note(text);
    }

    fn draw(&self, text: &dyn Display) -> Result<()> {
        self.progress.clear();
        if self.style == Style::Json {
            output::aside(text);
            return Ok(());
        }
        output::print(text)
    }
}
