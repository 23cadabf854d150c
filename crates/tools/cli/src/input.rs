//! Which input a run takes, and how that becomes text.

use std::fs::{self, File};
use std::io::{self, BufRead, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cli_base::output;
use puzzle::host::{Cause, Parts};
use puzzle::{MemoryLimit, Puzzle, Text};
use store::{LOGGED_OUT, STILL_LOCKED, Source, Workspace};

use crate::supervisor::has_parent_pipe;

/// The input of `runner ID`: a named file, else standard input, else the default.
pub fn choose(puzzle: &Puzzle, file: Option<PathBuf>) -> Result<Option<Source>> {
    Ok(match file {
        Some(path) if path != Path::new("-") || has_parent_pipe() => Some(Source::File(path)),
        Some(_) => wait_for_standard_input().map(|_| Some(Source::StandardInput))?,
        // The order matters on Windows: `is_terminal` would wait for the thread that reads the pipe.
        None if has_parent_pipe() || io::stdin().is_terminal() => default(puzzle),
        None if wait_for_standard_input()? => Some(Source::StandardInput),
        None => default(puzzle),
    })
}

/// The user's own input, or else the sample, which is said on standard error.
pub fn default(puzzle: &Puzzle) -> Option<Source> {
    let id = puzzle.id();
    let path = Workspace::find().files(id).input;
    if path.symlink_metadata().is_ok() {
        return Some(Source::File(path));
    }
    let text = puzzle.sample?.to_owned();
    let path = path.display();
    output::note(format!("solving the built-in sample of {id}; put your own input in {path}"));
    Some(Source::Text { name: "the built-in sample".to_owned(), text })
}

/// Whether `source` is `inputs/ID.txt`, however its folder is spelled.
pub fn is_own(puzzle: &Puzzle, source: &Source) -> bool {
    let own = Workspace::find().files(puzzle.id()).input;
    let folder = |file: &Path| file.with_file_name(".").canonicalize().ok();
    source.file().is_some_and(|it| it.file_name() == own.file_name() && folder(it) == folder(&own))
}

/// The later parts that have an input of their own. Such inputs go with the user's own input alone.
pub fn of_later_parts(puzzle: &Puzzle, source: &Source) -> Vec<(usize, Source)> {
    let Some(file) = source.file().filter(|_| is_own(puzzle, source)) else { return Vec::new() };
    let paths = Parts::ALL[1..].iter().map(|&part| (part, store::part_input(file, part)));
    let present = paths.filter(|(_, path)| path.symlink_metadata().is_ok());
    present.map(|(part, path)| (part, Source::File(path))).collect()
}

pub fn open(source: &Source, memory: MemoryLimit) -> Result<Box<dyn Read + Send>> {
    Ok(match source {
        Source::File(path) => {
            let file = File::open(path)?;
            Text::admit(file.metadata()?.len(), memory)?;
            Box::new(file)
        }
        Source::StandardInput => Box::new(io::stdin()),
        Source::Text { text, .. } => Box::new(Cursor::new(text.clone())),
    })
}

/// An error page of the site that was saved in place of an input is refused.
pub fn text(source: &Source, memory: MemoryLimit) -> Result<Text<'static>> {
    const OPENING: usize = 200;
    let mut text = Text::open(open(source, memory)?, memory)?;
    let head = text.peek(OPENING)?;
    let opening = String::from_utf8_lossy(&head[..head.len().min(OPENING)]);
    if let Some(page) = [LOGGED_OUT, STILL_LOCKED].iter().find(|&page| opening.contains(page)) {
        bail!("line 1: expected a puzzle input, found the site's message {page:?}");
    }
    Ok(text)
}

/// Whether a file holds nothing but white space, in whatever encoding.
pub fn is_empty(path: &Path) -> bool {
    let text = || text(&Source::File(path.to_owned()), MemoryLimit::default());
    path.is_file() && text().is_err_and(|error| Cause::of(&error) == Cause::Empty)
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
