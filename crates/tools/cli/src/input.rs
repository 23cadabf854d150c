//! Which input a run takes, and how that input becomes text.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cli_base::output;
use puzzle::host::Cause;
use puzzle::{MemoryLimit, Puzzle, Text};
use store::{LOGGED_OUT, STILL_LOCKED, Source, Workspace};

use crate::parent_pipe;

/// The parts that may have an input of their own.
const LATER_PARTS: [usize; 2] = [2, 3];

/// The input of `runner ID`: the named file, or else standard input, or else the default.
pub fn choose(puzzle: &Puzzle, file: Option<PathBuf>) -> Result<Option<Source>> {
    if let Some(path) = file {
        return named(path).map(Some);
    }
    // The order matters on Windows: `is_terminal` would wait for the thread that reads the pipe.
    let may_hold_input = !parent_pipe::is_there() && !io::stdin().is_terminal();
    if !may_hold_input || !wait_for_standard_input()? {
        return Ok(default(puzzle));
    }
    // Inside a shell's `while read` loop, standard input holds the loop's own list.
    let own = own_path(puzzle);
    if is_there(&own) {
        output::note(format!("solving standard input in place of {}", own.display()));
    }
    Ok(Some(Source::StandardInput))
}

/// The input that the user has named. `-` is standard input.
pub fn named(path: PathBuf) -> Result<Source> {
    if path != Path::new("-") || parent_pipe::is_there() {
        return Ok(Source::File(path));
    }
    wait_for_standard_input()?;
    Ok(Source::StandardInput)
}

/// The user's own input, or else the sample, with a note that says so.
pub fn default(puzzle: &Puzzle) -> Option<Source> {
    let own = own_path(puzzle);
    if is_there(&own) {
        return Some(Source::File(own));
    }
    let sample = sample(puzzle)?;
    let id = puzzle.id();
    let own = own.display();
    output::note(format!("solving the built-in sample of {id}; put your own input in {own}"));
    Some(sample)
}

pub fn sample(puzzle: &Puzzle) -> Option<Source> {
    let text = puzzle.sample?.to_owned();
    Some(Source::Text { name: "the built-in sample".to_owned(), text })
}

/// `inputs/ID.txt`
pub fn own_path(puzzle: &Puzzle) -> PathBuf {
    Workspace::find().files(puzzle.id()).input
}

/// Whether `source` is the user's own input.
pub fn is_own(puzzle: &Puzzle, source: &Source) -> bool {
    source.file().is_some_and(|file| is_same_place(file, &own_path(puzzle)))
}

/// The part that `file` is the own input of, as `inputs/ID.part2.txt` is of part 2.
pub fn part_with_input(puzzle: &Puzzle, file: &Path) -> Option<usize> {
    let own = own_path(puzzle);
    LATER_PARTS.into_iter().find(|&part| is_same_place(file, &store::part_input(&own, part)))
}

/// Whether two paths have the same name in the same folder, however that folder is spelled.
pub fn is_same_place(one: &Path, other: &Path) -> bool {
    let folder_of = |file: &Path| file.with_file_name(".").canonicalize().ok();
    one.file_name() == other.file_name() && folder_of(one) == folder_of(other)
}

/// The inputs that later parts have to themselves, by part. Only the user's own input has such.
pub fn of_later_parts(puzzle: &Puzzle, source: &Source) -> BTreeMap<usize, Source> {
    let mut inputs = BTreeMap::new();
    if let Some(file) = source.file()
        && is_own(puzzle, source)
    {
        for part in LATER_PARTS {
            let path = store::part_input(file, part);
            if is_there(&path) {
                inputs.insert(part, Source::File(path));
            }
        }
    }
    inputs
}

/// A link that leads nowhere counts too, so that it gives an error and no other input is taken.
pub fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The bytes of an input. A file that is far too large is refused at once.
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

/// An input as text that is read piece by piece. An error page of the site that was saved in place
/// of an input is refused.
pub fn text(source: &Source, memory: MemoryLimit) -> Result<Text<'static>> {
    const OPENING: usize = 200;
    let mut text = Text::open(open(source, memory)?, memory)?;
    let head = text.peek(OPENING)?;
    let opening = String::from_utf8_lossy(&head[..head.len().min(OPENING)]);
    for message in [LOGGED_OUT, STILL_LOCKED] {
        if opening.contains(message) {
            bail!("line 1: expected a puzzle input, found the site's message {message:?}");
        }
    }
    Ok(text)
}

pub fn whole_text(source: &Source, memory: MemoryLimit) -> Result<String> {
    text(source, memory)?.into_string()
}

/// Whether a file holds nothing but white space, in whatever encoding.
pub fn is_empty(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let opened = text(&Source::File(path.to_owned()), MemoryLimit::default());
    opened.is_err_and(|error| Cause::of(&error) == Cause::Empty)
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
