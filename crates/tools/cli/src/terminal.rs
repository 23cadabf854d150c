//! A run as a person watches it: answers as they come, notes, a progress bar and an animation.

use std::sync::Once;

use anyhow::{Error, Result, anyhow};
use cli_base::{output, progress};
use puzzle::host::{Finding, Outcome};

use crate::frames::Screen;
use crate::{Event, system};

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
    is_saving: bool,
    screen: Option<Screen>,
    write_error: Option<Error>,
}

impl Terminal {
    pub fn new(style: Style, is_saving: bool) -> Self {
        Self { style, is_saving, screen: None, write_error: None }
    }

    /// If a result cannot be written, the solver gets only a reason to stop. The error is not its own.
    pub fn show(&mut self, event: Event) -> Result<()> {
        let Err(error) = self.print(event) else { return Ok(()) };
        self.write_error = Some(error);
        Err(anyhow!("the output has failed"))
    }

    /// Gives the terminal back. It is an error if a result could not be written.
    pub fn finish(mut self) -> Result<()> {
        self.clear();
        self.write_error.map_or(Ok(()), Err)
    }

    /// Makes room for a line of ours.
    fn clear(&mut self) {
        progress::hide();
        self.screen.take().into_iter().for_each(Screen::linger);
    }

    fn print(&mut self, event: Event) -> Result<()> {
        static WIDENED: Once = Once::new();
        let is_answer = matches!(&event, Event::Found(finding) if finding.asked);
        if is_answer || matches!(event, Event::Note(_) | Event::Printed(_)) {
            self.clear();
        }
        match event {
            Event::Progress { done, total } => progress::bar(done, total),
            Event::Screen(text) => {
                progress::hide();
                self.screen.get_or_insert_with(Screen::open).show(&text);
            }
            Event::Note(text) => output::note(text),
            Event::Printed(piece) if self.style == Style::Json => {
                output::to_stderr(piece.strip_suffix('\n').unwrap_or(&piece));
            }
            Event::Printed(piece) => {
                WIDENED.call_once(system::widen_standard_output);
                output::print_piece(piece)?;
                // A grid may take minutes to print, and nobody is left to read the rest.
                if output::reader_has_gone() && !self.is_saving {
                    cli_base::process::exit(0);
                }
            }
            Event::Found(finding) if is_answer => self.print_finding(&finding)?,
            _ => {}
        }
        Ok(())
    }

    fn print_finding(&self, finding: &Finding) -> Result<()> {
        let (part, text) = (finding.part, &finding.outcome.to_string());
        let is_shown = !matches!(finding.outcome, Outcome::Failed(_) | Outcome::Streamed);
        match self.style {
            style if style == Style::Json || !is_shown => return Ok(()),
            // A script that asks for one answer must not take the word "unsolved" for it.
            Style::Bare if finding.is_unsolved() => output::note(format!("part {part} is {text}")),
            _ if finding.sole || self.style == Style::Bare => output::print(text)?,
            _ if text.contains('\n') => output::print(format_args!("Part {part}:\n{text}"))?,
            _ => output::print(format_args!("Part {part}: {text}"))?,
        }
        if let Some(letters) = util::letters(text) {
            output::note(format!("part {part} reads as {letters}"));
        }
        Ok(())
    }
}
