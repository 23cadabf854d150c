//! The judge's format: `R C`, then R rows of C values, each 0 or 1.
//!
//! Values may be parted by any white space, commas or semicolons, or a row may have nothing between
//! its values. Either each row has its own line, or all rows share one. Anything else would leave it
//! open whether the size or the rows are wrong, so it is an error.

mod regular;
mod write;

use puzzle::{Result, Text, bail};
use util::parse::{Error, quote};

use super::on_line;
use crate::board::Board;
use crate::row::Row;
use crate::symbols::{DIGITS, is_made_of};
use regular::Regular;
pub use write::write;

#[inline(never)]
pub fn read(text: &mut Text, board: Board) -> Result<Board> {
    let mut line = 1;
    let (height, width) = read_size(text, &mut line)?;
    let admitted = board.suited_to(width, height).admit(width, height);
    on_line(line, admitted.map_err(Into::into))?;
    let mut reader = Reader {
        board,
        width,
        height,
        size_line: line,
        line,
        row: Row::default(),
        x: 0,
        y: 0,
        on_line: 0,
        run: 0,
    };
    loop {
        let bytes = text.peek(LOOKAHEAD)?;
        if bytes.is_empty() {
            return reader.finish();
        }
        let used = reader.take(bytes)?;
        text.consume(used);
        if reader.on_line > width as u64 * height as u64 + MOST_SURPLUS {
            bail!(reader.fault(format!(
                "found far more values than the size line `{height} {width}` says"
            )));
        }
    }
}

/// A line with up to so many values too many is counted to its end, for the message.
const MOST_SURPLUS: u64 = 1 << 20;
/// Enough bytes to quote what is wrong.
const LOOKAHEAD: usize = 64;

/// The length of the separator that `bytes` begin with. Pasted text can hold no-break spaces.
#[inline]
fn separator(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b' ' | b'\t' | b',' | b';' | b'\n', ..] => Some(1),
        [0xC2, 0xA0, ..] => Some(2),
        _ => None,
    }
}

/// The text up to the first separator.
#[inline(never)]
fn token(bytes: &[u8]) -> String {
    let mut length = 0;
    while length < bytes.len().min(LOOKAHEAD) && separator(&bytes[length..]).is_none() {
        length += 1;
    }
    String::from_utf8_lossy(&bytes[..length]).into_owned()
}

/// Reads the height and the width, and counts the blank lines before them in `line`.
fn read_size(text: &mut Text, line: &mut usize) -> Result<(usize, usize)> {
    skip_separators(text)?;
    while text.peek(1)?.starts_with(b"\n") {
        *line += 1;
        text.consume(1);
        skip_separators(text)?;
    }
    let height = read_side(text, *line, "nothing")?;
    skip_separators(text)?;
    let width = read_side(text, *line, "one number")?;
    Ok((height, width))
}

/// Passes over the separators within a line.
fn skip_separators(text: &mut Text) -> Result<()> {
    loop {
        let bytes = text.peek(LOOKAHEAD)?;
        match separator(bytes) {
            Some(length) if bytes[0] != b'\n' => text.consume(length),
            _ => return Ok(()),
        }
    }
}

/// Reads one number of the size line. `so_far` says what the line has if that number is missing.
fn read_side(text: &mut Text, line: usize, so_far: &str) -> Result<usize> {
    let token = token(text.peek(LOOKAHEAD)?);
    if is_made_of(&token, DIGITS)
        && let Ok(side @ 1..) = token.parse()
    {
        text.consume(token.len());
        return Ok(side);
    }
    let found = if token.is_empty() { so_far } else { &quote(&token) };
    let message = format!("expected the size line `R C`, two numbers from 1 on, found {found}");
    Err(Error::on_line(line, message).into())
}

struct Reader {
    board: Board,
    width: usize,
    height: usize,
    size_line: usize,
    line: usize,
    row: Row,
    x: usize,
    y: usize,
    /// The values on this line so far.
    on_line: u64,
    /// The values since the last separator.
    run: u64,
}

impl Reader {
    /// Reads on in `bytes`, and gives how many of them it used.
    fn take(&mut self, bytes: &[u8]) -> Result<usize> {
        // Only the last bytes of the input are taken without a look ahead.
        let end = if bytes.len() < LOOKAHEAD { bytes.len() } else { bytes.len() - (LOOKAHEAD - 1) };
        let mut at = 0;
        while at < end {
            if self.run == 0 {
                at += self.take_regular(&bytes[at..]);
                if at >= end {
                    break;
                }
            }
            if let digit @ (b'0' | b'1') = bytes[at] {
                self.value(digit - b'0')?;
                at += 1;
                continue;
            }
            let Some(length) = separator(&bytes[at..]) else {
                bail!(self.unexpected(bytes, at));
            };
            self.end_run()?;
            if bytes[at] == b'\n' {
                self.end_line()?;
                self.line += 1;
            }
            at += length;
        }
        Ok(at)
    }

    /// Reads as many values as [`regular`] can, which never include the last value of a row.
    #[inline]
    fn take_regular(&mut self, bytes: &[u8]) -> usize {
        let [b'0' | b'1', b' ', b'0' | b'1', ..] = bytes else { return 0 };
        let text = &bytes[..2 * (self.width - self.x - 1).min(bytes.len() / 2)];
        let taken =
            vector::run!(self.board.level(), Regular { text, row: &mut self.row, x: self.x });
        self.x += taken;
        self.on_line += taken as u64;
        2 * taken
    }

    fn value(&mut self, value: u8) -> Result<()> {
        self.row.set_bits(self.x, value.into());
        self.x += 1;
        self.on_line += 1;
        self.run += 1;
        if self.x == self.width {
            if self.y < self.height {
                self.board.put_row(self.y, &self.row, self.width, self.height)?;
            }
            self.row.clear();
            self.x = 0;
            self.y += 1;
        }
        Ok(())
    }

    /// Digits without separators must be whole rows, or `10` could be a number.
    fn end_run(&mut self) -> Result<()> {
        let run = std::mem::take(&mut self.run);
        if run > 1 && (self.x != 0 || !run.is_multiple_of(self.width as u64)) {
            let message = format!(
                "expected 0, 1 or a whole row of {} digits, found {run} digits",
                self.width
            );
            bail!(self.fault(message));
        }
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        let found = std::mem::take(&mut self.on_line);
        let Self { width, height, .. } = *self;
        let all = width as u64 * height as u64;
        if found == 0 || (found == all && self.y == height) {
            return Ok(());
        }
        let message = if self.line == self.size_line {
            format!(
                "expected the size line `R C` alone or with all {all} values, found {found} after it"
            )
        } else if found != width as u64 {
            format!(
                "expected {width} values, as the size line `{height} {width}` says, found {found}"
            )
        } else if self.y > height {
            format!("found more rows than the size line `{height} {width}` says")
        } else {
            return Ok(());
        };
        Err(self.fault(message).into())
    }

    fn finish(mut self) -> Result<Board> {
        self.end_run()?;
        self.end_line()?;
        let Self { width, height, y, .. } = self;
        if y < height {
            self.line = self.size_line;
            bail!(self.fault(format!(
                "the size line `{height} {width}` promises {height} rows, found {y}"
            )));
        }
        self.board.resize(width, height)?;
        Ok(self.board)
    }

    /// Quotes the value that has its fault `at` some place in `bytes`.
    #[cold]
    fn unexpected(&self, bytes: &[u8], at: usize) -> Error {
        let begun = at.min(self.run.min(8) as usize);
        let number = self.on_line - self.run + 1;
        let found = quote(&token(&bytes[at - begun..]));
        self.fault(format!("expected 0 or 1 as value {number}, found {found}"))
    }

    #[cold]
    fn fault(&self, message: String) -> Error {
        // A first row that begins with two live cells passes for a size line.
        let hint =
            if (self.width, self.height) == (1, 1) { "; is the size line missing?" } else { "" };
        Error::on_line(self.line, format!("{message}{hint}"))
    }
}
