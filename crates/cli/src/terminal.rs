//! The host of a run that a person is watching: answers as they come, notes, and a progress bar.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use indicatif::{ProgressBar, ProgressStyle};
use puzzle::host::{Finding, Host, Outcome};

use crate::output;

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
    start: Instant,
    bar: RefCell<Option<ProgressBar>>,
    write_error: Cell<Option<Error>>,
}

const PATIENCE: Duration = Duration::from_millis(700);

impl Terminal {
    pub fn new(style: Style, collect: bool) -> Self {
        let (bar, write_error) = Default::default();
        Self { style, collect, start: Instant::now(), bar, write_error }
    }

    /// Whether all answers were written.
    pub fn finish(self) -> Result<()> {
        self.write_error.take().map_or(Ok(()), Err)
    }

    fn clear_bar(&self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

impl Host for Terminal {
    fn stream(&self, answer: &dyn Display) -> Option<Result<()>> {
        self.clear_bar();
        output::widen_pipe();
        (!self.collect).then(|| output::print(answer))
    }

    fn found(&self, finding: &Finding) {
        self.clear_bar();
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
        let mut bar = self.bar.borrow_mut();
        if bar.is_none() && self.start.elapsed() > PATIENCE && io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{spinner} {wide_bar} {pos}/{len}");
            let new = ProgressBar::new(total).with_position(done);
            new.set_style(style.expect("the template is valid"));
            new.enable_steady_tick(Duration::from_millis(200));
            *bar = Some(new);
        }
        if let Some(bar) = &*bar {
            bar.set_length(total);
            bar.set_position(done);
        }
    }

    fn note(&self, text: &str) {
        self.clear_bar();
        output::note(text);
    }

    fn draw(&self, text: &dyn Display) -> Result<()> {
        self.clear_bar();
        if self.style == Style::Json {
            output::aside(text);
            return Ok(());
        }
        output::print(text)
    }
}
