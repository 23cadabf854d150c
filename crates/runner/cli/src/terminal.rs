//! A run as a person watches it: answers as they come, notes, a progress bar and an animation.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use anyhow::{Error, Result, anyhow};
use cli_base::output;
use puzzle::host::{Finding, Outcome};

use crate::frames::Screen;
use crate::progress::Progress;
use crate::supervisor::{Event, Watcher};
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
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    progress: Option<Progress>,
    screen: Option<Screen>,
    write_error: Option<Error>,
}

impl State {
    /// Makes room for a line of ours.
    fn clear(&mut self) {
        self.progress = None;
        self.screen.take().into_iter().for_each(Screen::linger);
    }
}

impl Terminal {
    pub fn new(style: Style) -> Self {
        Self { style, state: Mutex::default() }
    }

    /// Gives the terminal back. It is an error if a result could not be written.
    pub fn finish(&self) -> Result<()> {
        let mut state = self.state();
        state.clear();
        state.write_error.take().map_or(Ok(()), Err)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn print_finding(&self, finding: &Finding) -> Result<()> {
        let (part, text) = (finding.part, finding.text());
        match (&finding.outcome, self.style) {
            (Outcome::Failed(_) | Outcome::Streamed, _) | (_, Style::Json) => return Ok(()),
            // A script that asks for one answer must not take the word "unsolved" for it.
            (_, Style::Bare) if finding.is_unsolved() => {
                output::note(format!("part {part} is unsolved"))
            }
            _ if finding.sole || self.style == Style::Bare => output::print(text)?,
            _ if text.contains('\n') => output::print(format_args!("Part {part}:\n{text}"))?,
            _ => output::print(format_args!("Part {part}: {text}"))?,
        }
        if let Some(letters) = util::letters(text) {
            output::note(format!("part {part} reads as {letters}"));
        }
        Ok(())
    }

    fn print_piece(&self, piece: &str) -> Result<()> {
        if self.style == Style::Json {
            output::to_stderr(piece.strip_suffix('\n').unwrap_or(piece));
            return Ok(());
        }
        static WIDENED: Once = Once::new();
        WIDENED.call_once(system::widen_standard_output);
        output::print_piece(piece)
    }
}

impl Watcher for Terminal {
    fn show(&self, event: Event) -> Result<()> {
        let mut state = self.state();
        let written = match event {
            Event::Progress { done, total } => {
                state.progress.get_or_insert_with(Progress::start).set(done, total);
                Ok(())
            }
            Event::Screen(text) => {
                state.progress = None;
                state.screen.get_or_insert_with(Screen::open).show(&text);
                Ok(())
            }
            Event::Note(text) => {
                state.clear();
                output::note(text);
                Ok(())
            }
            Event::Printed(piece) => {
                state.clear();
                self.print_piece(&piece)
            }
            Event::Found(finding) if finding.asked => {
                state.clear();
                self.print_finding(&finding)
            }
            _ => Ok(()),
        };
        // The solver gets only a reason to stop, since the error is not its own.
        written.map_err(|error| {
            state.write_error = Some(error);
            anyhow!("the output has failed")
        })
    }
}
