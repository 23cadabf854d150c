//! Which input a run takes.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use anyhow::{Context, Error, Result};
use puzzle::host::{self, Host, Input, Job, Outcome, OverLimit, Report, Silent};
use puzzle::{MemoryLimit, Puzzle, Text, Unfit};
use store::Workspace;

use crate::output::{self, WriteError};

pub enum Source {
    File(PathBuf),
    StandardInput,
    Sample(&'static str),
}

impl Source {
    /// The input of `runner ID`, if the user named one or piped one in.
    pub fn given(file: Option<PathBuf>) -> Result<Option<Self>> {
        Ok(match file {
            Some(path) if path == Path::new("-") => {
                wait_for_standard_input()?;
                Some(Self::StandardInput)
            }
            Some(path) => Some(Self::File(path)),
            None if io::stdin().is_terminal() => None,
            None => wait_for_standard_input()?.then_some(Self::StandardInput),
        })
    }

    /// The user's own input, or else the sample, which is said on standard error.
    pub fn stored(puzzle: &Puzzle, workspace: &Workspace) -> Option<Self> {
        let (id, path) = (puzzle.id(), workspace.input(puzzle.id()));
        if path.symlink_metadata().is_ok() {
            return Some(Self::File(path));
        }
        let sample = host::sample(puzzle)?;
        let path = path.display();
        output::note(format!("solving the built-in sample of {id}; put your own input in {path}"));
        Some(Self::Sample(sample))
    }

    pub fn open(&self, memory: MemoryLimit) -> Result<Text<'static>> {
        let open = || match self {
            Self::File(path) => {
                let file = File::open(path)?;
                Text::admit(file.metadata()?.len(), memory)?;
                Text::open(file, memory)
            }
            Self::StandardInput => Text::open(io::stdin().lock(), memory),
            Self::Sample(text) => Text::open(text.as_bytes(), memory),
        };
        open().with_context(|| self.to_string())
    }

    pub fn solve(&self, puzzle: &Puzzle, job: &Job, host: &dyn Host) -> Result<Report> {
        let input = Input::Stream(self.open(job.memory)?);
        job.run(puzzle, input, host).map_err(|error| self.blame(error))
    }

    /// Names this input in an error, unless the error is one of usage or of the output.
    pub fn blame(&self, error: Error) -> Error {
        if error.is::<Unfit>() || error.is::<WriteError>() {
            error
        } else {
            error.context(self.to_string())
        }
    }

    /// The same for the failure of one part.
    pub fn blame_part(&self, error: Error, part: usize, sole: bool) -> Error {
        self.blame(if sole { error } else { error.context(format!("part {part}")) })
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::StandardInput => f.write_str("standard input"),
            Self::Sample(_) => f.write_str("the built-in sample"),
        }
    }
}

/// Whether an engine declined the job, so that another one may still do it.
pub fn is_refusal(error: &Error) -> bool {
    error.is::<Unfit>() || error.is::<OverLimit>()
}

/// The report of a puzzle that needs no input yet, because its parts are all unsolved.
pub fn still_unsolved(puzzle: &Puzzle, job: &Job) -> Option<Report> {
    // A finished puzzle may well panic on an empty text, and that is no news.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let report = job.run(puzzle, Input::Memory(""), &Silent);
    panic::set_hook(hook);
    let unsolved =
        |report: &Report| report.findings.iter().all(|f| matches!(f.outcome, Outcome::Unsolved));
    report.ok().filter(unsolved)
}

/// Waits for the first byte or the end, and tells whether there is a byte.
fn wait_for_standard_input() -> Result<bool> {
    let (_arrived, waiting) = mpsc::channel::<()>();
    // A redirected file cannot keep us waiting, and the judge's run is too short to spare a thread.
    if !fs::metadata("/dev/stdin").is_ok_and(|metadata| metadata.is_file()) {
        let _ = thread::Builder::new().spawn(move || {
            if waiting.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                output::note("waiting for the input on standard input; to use a file, name it");
            }
        });
    }
    Ok(!io::stdin().lock().fill_buf().context("standard input")?.is_empty())
}
