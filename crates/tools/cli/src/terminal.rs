//! A run as a person watches it: answers as they come, notes, a progress bar and an animation.

use std::sync::Once;

use anyhow::{Error, Result, anyhow};
use cli_base::{output, process, progress};
use puzzle::host::{Finding, Outcome};

use crate::frames::Screen;
use crate::supervisor::Event;
use crate::system;

/// How answers reach standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// `Part 1: 112`
    Labelled,
    /// `112`
    Bare,
    /// The caller prints the answers afterwards, and nothing else may come between.
    Json,
}

pub struct Terminal {
    style: Style,
    /// Whether the run is of use even if nobody reads its output, as one with `--save` is.
    pub must_finish: bool,
    screen: Option<Screen>,
    write_error: Option<Error>,
}

impl Terminal {
    pub fn new(style: Style) -> Self {
        Self { style, must_finish: false, screen: None, write_error: None }
    }

    /// Shows an event. If a result cannot be written, the solver is only told to stop. The real
    /// error is kept for [`finish`](Self::finish), so that it is not taken for the solver's own.
    pub fn show(&mut self, event: &Event) -> Result<()> {
        let Err(error) = self.print(event) else { return Ok(()) };
        self.write_error = Some(error);
        Err(anyhow!("the output has failed"))
    }

    /// Gives the terminal back. It is an error if a result could not be written.
    pub fn finish(mut self) -> Result<()> {
        self.clear();
        match self.write_error {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    /// Takes away the progress bar and the animation, to make room for a line.
    fn clear(&mut self) {
        progress::hide();
        if let Some(screen) = self.screen.take() {
            screen.linger();
        }
    }

    fn print(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::Progress { done, total } => progress::bar(*done, *total),
            Event::Screen(text) => {
                progress::hide();
                self.screen.get_or_insert_with(Screen::open).show(text);
            }
            Event::Note(text) => {
                self.clear();
                output::note(text);
            }
            Event::Printed(piece) => {
                self.clear();
                self.print_piece(piece)?;
            }
            Event::Found(finding) if finding.asked => {
                self.clear();
                self.print_finding(finding)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Prints a piece of a drawing or of a sole answer.
    fn print_piece(&self, piece: &str) -> Result<()> {
        static WIDENED: Once = Once::new();
        if self.style == Style::Json {
            output::to_stderr(piece.strip_suffix('\n').unwrap_or(piece));
            return Ok(());
        }
        WIDENED.call_once(system::widen_standard_output);
        output::print_piece(piece)?;
        // A grid may take minutes to print, and nobody is left to read the rest.
        if output::reader_has_gone() && !self.must_finish {
            process::exit(0);
        }
        Ok(())
    }

    fn print_finding(&self, finding: &Finding) -> Result<()> {
        // The caller reports a failure at the end, and a streamed answer is printed already.
        let has_text = !matches!(finding.outcome, Outcome::Failed(_) | Outcome::Streamed);
        if !has_text || self.style == Style::Json {
            return Ok(());
        }
        let part = finding.part;
        let text = finding.outcome.to_string();
        if self.style == Style::Bare && finding.is_unsolved() {
            // A script that asks for one answer must not take the word "unsolved" for it.
            output::note(format!("part {part} is {text}"));
        } else if self.style == Style::Bare || finding.sole {
            output::print(&text)?;
        } else if text.contains('\n') {
            output::print(format_args!("Part {part}:\n{text}"))?;
        } else {
            output::print(format_args!("Part {part}: {text}"))?;
        }
        if let Some(letters) = util::letters(&text) {
            output::note(format!("part {part} reads as {letters}"));
        }
        Ok(())
    }
}
