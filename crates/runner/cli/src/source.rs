//! Which input a run takes.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, BufRead, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result};
use cli_base::output::{self, WriteError};
use puzzle::host::{self, Empty, Finding, NoPicture, OverLimit};
use puzzle::{MemoryLimit, Puzzle, Text, Unfit};
use store::Workspace;

#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    StandardInput,
    Text { name: String, text: String },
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
        Some(Self::Text { name: "the built-in sample".to_owned(), text: sample.to_owned() })
    }

    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn open(&self, memory: MemoryLimit) -> Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::File(path) => {
                let file = File::open(path)?;
                Text::admit(file.metadata()?.len(), memory)?;
                Box::new(file)
            }
            Self::StandardInput => Box::new(io::stdin()),
            Self::Text { text, .. } => Box::new(Cursor::new(text.clone())),
        })
    }

    pub fn text(&self, memory: MemoryLimit) -> Result<Text<'static>> {
        Text::open(self.open(memory)?, memory)
    }

    /// The same input under the same name, to be read any number of times.
    pub fn in_memory(&self, memory: MemoryLimit) -> Result<Self> {
        Ok(Self::Text { name: self.to_string(), text: self.text(memory)?.into_string()? })
    }

    /// Where an error arose: in this input, unless it is one of usage or of the output, and in the
    /// part of `finding`.
    pub fn place(&self, error: &Error, finding: Option<&Finding>) -> Option<String> {
        let is_ours = error.is::<Unfit>() || error.is::<WriteError>() || error.is::<NoPicture>();
        let input = (!is_ours && !is_in_own_text(error)).then(|| self.to_string());
        let part = finding.filter(|found| !found.sole).map(|found| format!("part {}", found.part));
        input.into_iter().chain(part).reduce(|input, part| format!("{input}: {part}"))
    }

    /// The error, with its [`place`](Self::place).
    pub fn blame(&self, error: Error, finding: Option<&Finding>) -> Error {
        match self.place(&error, finding) {
            Some(place) => error.context(place),
            None => error,
        }
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::StandardInput => f.write_str("standard input"),
            Self::Text { name, .. } => f.write_str(name),
        }
    }
}

/// Whether the solver failed to parse a text of its own, such as a literal, and not its input.
pub fn is_in_own_text(error: &Error) -> bool {
    error.is::<InOwnText>() || error.downcast_ref().is_some_and(util::parse::Error::is_foreign)
}

/// Such an error, as it comes from a worker.
#[derive(Debug)]
pub struct InOwnText(pub String);

impl Display for InOwnText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InOwnText {}

/// Whether an engine declined the job, so that another one may still do it.
pub fn is_refusal(error: &Error) -> bool {
    error.is::<Unfit>() || error.is::<OverLimit>()
}

/// Whether a file holds nothing but white space, in whatever encoding.
pub fn is_empty(path: &Path) -> bool {
    let text = || Source::File(path.to_owned()).text(MemoryLimit::default());
    path.is_file() && text().is_err_and(|error| error.is::<Empty>())
}

/// Waits for the first byte or the end, and tells whether there is a byte.
fn wait_for_standard_input() -> Result<bool> {
    let wait = || Ok(!io::stdin().lock().fill_buf().context("standard input")?.is_empty());
    // A redirected file cannot keep us waiting, and `runner life` is too quick to spare a thread.
    if fs::metadata("/dev/stdin").is_ok_and(|metadata| metadata.is_file()) {
        return wait();
    }
    let waiting = "waiting for the input on standard input; to use a file, name it";
    output::note_if_slow(waiting.to_owned(), Duration::from_secs(1), wait)
}
