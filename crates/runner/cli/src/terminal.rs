//! The host of a run that a person is watching: answers as they come, notes, and a progress bar.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal};

use anyhow::{Error, Result};
use cli_base::output::{self, WriteError};
use puzzle::host::{Finding, Host, Outcome};
use util::Point;

use crate::progress::Progress;
use crate::screen::Screen;
use crate::system;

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
    /// Standard output, if it was taken from a solver in this process.
    taken: Option<File>,
    /// Whether that solver may have printed.
    may_print: bool,
    progress: Progress,
    /// There is one while an animation runs.
    screen: RefCell<Option<Screen>>,
    write_error: Cell<Option<Error>>,
}

impl Terminal {
    /// Shows a run in another process. It is an error if an answer could not be written.
    pub fn show<T>(style: Style, run: impl FnOnce(&Self) -> T) -> Result<T> {
        Self::with(style, None, false, run)
    }

    /// The same for a solver in this process, whose own printing goes to standard error.
    pub fn show_beside_solver<T>(
        style: Style,
        may_print: bool,
        run: impl FnOnce(&Self) -> T,
    ) -> Result<T> {
        // A Windows console shows text beyond ASCII only through the standard library's own handle.
        let is_console = cfg!(windows) && io::stdout().is_terminal();
        let taken = (!is_console).then(system::take_standard_output).transpose();
        Self::with(style, taken.map_err(WriteError)?, may_print && !is_console, run)
    }

    fn with<T>(
        style: Style,
        taken: Option<File>,
        may_print: bool,
        run: impl FnOnce(&Self) -> T,
    ) -> Result<T> {
        let (screen, write_error) = Default::default();
        let terminal =
            Self { style, taken, may_print, progress: Progress::new(), screen, write_error };
        let result = run(&terminal);
        terminal.clear();
        terminal.write_error.take().map_or(Ok(result), Err)
    }

    /// Makes room for a line of ours.
    fn clear(&self) {
        self.progress.clear();
        if let Some(screen) = self.screen.take() {
            screen.linger();
        }
        if self.may_print {
            system::end_printed_line();
        }
    }

    fn print(&self, result: impl Display) -> Result<()> {
        match self.taken.as_ref() {
            Some(mut out) => output::print_to(&mut out, &result),
            None => output::print(result),
        }
    }
}

impl Host for Terminal {
    fn stream(&self, answer: &dyn Display) -> Option<Result<()>> {
        self.clear();
        self.taken.iter().for_each(system::widen_pipe);
        Some(self.print(answer))
    }

    fn found(&self, finding: &Finding) {
        if !finding.asked || matches!(finding.outcome, Outcome::Streamed) {
            return;
        }
        self.clear();
        let (part, text) = (finding.part, finding.outcome.text());
        let written = match (&finding.outcome, self.style) {
            (Outcome::Failed(_), _) | (_, Style::Json) => return,
            // A script that asks for one answer must not take this word for it.
            (Outcome::Unsolved, Style::Bare) => {
                return output::note(format!("part {part} is unsolved"));
            }
            _ if finding.sole || self.style == Style::Bare => self.print(text),
            _ if text.contains('\n') => self.print(format_args!("Part {part}:\n{text}")),
            _ => self.print(format_args!("Part {part}: {text}")),
        };
        match (written, util::letters(text)) {
            (Err(error), _) => self.write_error.set(Some(error)),
            (Ok(()), Some(letters)) => output::note(format!("part {part} reads as {letters}")),
            (Ok(()), None) => {}
        }
    }

    fn progress(&self, done: u64, total: u64) {
        self.progress.set(done, total);
    }

    fn note(&self, text: &str) {
        self.clear();
        output::note(text);
    }

    fn screen_size(&self) -> Option<Point> {
        Screen::size()
    }

    fn screen(&self, text: &str) -> Result<()> {
        self.screen.borrow_mut().get_or_insert_with(Screen::open).show(text);
        Ok(())
    }

    fn draw(&self, text: &dyn Display) -> Result<()> {
        self.clear();
        if self.style == Style::Json {
            output::aside(text);
            return Ok(());
        }
        self.print(text)
    }
}
