//! The judge's format: `R C`, then R rows of C values, each 0 or 1.
//!
//! Values may be parted by any white space, commas or semicolons, or a row may have nothing between
//! its values. Either each row has its own line, or all rows share one. Anything else would leave it
//! open whether the size or the rows are wrong, so it is an error.

mod regular;
mod write;

use puzzle::{Context, Result, Text, bail};
use util::parse::{self, Error, quote};

use crate::board::Board;
use crate::row::Row;
use regular::Regular;
pub use write::write;

pub fn read(text: &mut Text, board: Board) -> Result<Board> {
    let mut line = 1;
    let (height, width) = read_size(text, &mut line)?;
    board.suited_to(width, height).admit(width, height).with_context(|| format!("line {line}"))?;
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

fn token(bytes: &[u8]) -> String {
    let length =
        (0..bytes.len().min(LOOKAHEAD)).take_while(|&at| separator(&bytes[at..]).is_none()).count();
    String::from_utf8_lossy(&bytes[..length]).into_owned()
}

fn read_size(text: &mut Text, line: &mut usize) -> Result<(usize, usize)> {
    let mut sides = [0; 2];
    for (index, side) in sides.iter_mut().enumerate() {
        while let bytes = text.peek(LOOKAHEAD)?
            && let Some(length) = separator(bytes).filter(|_| index == 0 || bytes[0] != b'\n')
        {
            *line += usize::from(bytes[0] == b'\n');
            text.consume(length);
        }
        let token = token(text.peek(LOOKAHEAD)?);
        let fault = |found: &str| {
            Error::on_line(
                *line,
                format!("expected the size line `R C`, two numbers from 1 on, found {found}"),
            )
        };
        *side = match parse::array(&token) {
            _ if token.is_empty() => bail!(fault(["nothing", "one number"][index])),
            Ok([side]) if side > 0 && token.bytes().all(|byte| byte.is_ascii_digit()) => side,
            _ => bail!(fault(&quote(&token))),
        };
        text.consume(token.len());
    }
    Ok(sides.into())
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
        let (mut at, end) = (
            0,
            bytes.len().checked_sub(LOOKAHEAD - 1).filter(|&end| end > 0).unwrap_or(bytes.len()),
        );
        while at < end {
            if self.run == 0 {
                at += self.take_regular(&bytes[at..]);
            }
            match bytes[at..] {
                _ if at >= end => break,
                [digit @ (b'0' | b'1'), ..] => self.value(digit - b'0')?,
                ref rest => {
                    let Some(length) = separator(rest) else {
                        bail!(self.unexpected(bytes, at));
                    };
                    self.end_run()?;
                    if rest[0] == b'\n' {
                        self.end_line()?;
                        self.line += 1;
                    }
                    at += length - 1;
                }
            }
            at += 1;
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
        (self.x, self.on_line) = (self.x + taken, self.on_line + taken as u64);
        2 * taken
    }

    fn value(&mut self, value: u8) -> Result<()> {
        self.row.set_bits(self.x, value.into());
        (self.x, self.on_line, self.run) = (self.x + 1, self.on_line + 1, self.run + 1);
        if self.x == self.width {
            if self.y < self.height {
                self.board.put_row(self.y, &self.row, self.width, self.height)?;
            }
            self.row.clear();
            (self.x, self.y) = (0, self.y + 1);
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
        let (found, width, height) = (std::mem::take(&mut self.on_line), self.width, self.height);
        let all = width as u64 * height as u64;
        let message = if found == 0 || (found == all && self.y == height) {
            return Ok(());
        } else if self.line == self.size_line {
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
    fn unexpected(&self, bytes: &[u8], at: usize) -> Error {
        let begun = at.min(self.run.min(8) as usize);
        let (number, found) = (self.on_line - self.run + 1, quote(&token(&bytes[at - begun..])));
        self.fault(format!("expected 0 or 1 as value {number}, found {found}"))
    }

    fn fault(&self, message: String) -> Error {
        // A first row that begins with two live cells passes for a size line.
        let hint =
            if (self.width, self.height) == (1, 1) { "; is the size line missing?" } else { "" };
        Error::on_line(self.line, message + hint)
    }
}
