//! Run-length encoded patterns, as Golly and LifeWiki write them.

mod lines;
mod write;

use puzzle::{Result, Text, anyhow, ensure};

use super::gather::Gatherer;
use super::{Head, Pattern, on_line, quote_start};
use crate::board::Board;
use crate::error::Error;
use crate::limits::{MAX_SIDE, PLANE_LEVEL};
pub use lines::is_header;
pub use write::write;

/// The side of the plane. Dead cells take no memory, so a run of them may be as long.
const MAX_COUNT: usize = 1 << PLANE_LEVEL;

/// Whether a byte is a digit, `b` or `o`.
static IS_PLAIN: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = matches!(byte as u8, b'0'..=b'9' | b'b' | b'o');
        byte += 1;
    }
    table
};

#[inline(never)]
pub fn read(text: &mut Text, board: Board) -> Result<Pattern> {
    let mut reader = Reader {
        head: Head::default(),
        live: Gatherer::new(board),
        at: (0, 0),
        count: None,
        before: b'\n',
        begun: false,
    };
    let mut line = 0;
    let mut ending = Ending::Line;
    while ending == Ending::Line && !on_line(line, text.peek(1))?.is_empty() {
        line += 1;
        ending = on_line(line, reader.line(text))?;
    }
    on_line(line, reader.check_end(ending))?;
    let body = on_line(line, reader.live.finish())?;
    Ok(Pattern { body, head: reader.head })
}

/// What has ended with a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Line,
    /// The line had the `!`.
    Pattern,
}

struct Reader {
    head: Head,
    live: Gatherer,
    /// The column and the row of the next cell.
    at: (usize, usize),
    /// The digits that wait for their symbol, which may be on the next line.
    count: Option<usize>,
    /// The previous byte among the cells, which is not part of a comment.
    before: u8,
    /// Whether a header or a cell has been seen.
    begun: bool,
}

impl Reader {
    fn line(&mut self, text: &mut Text) -> Result<Ending> {
        while text.peek(1)?.first().is_some_and(|&byte| is_space(byte)) {
            text.consume(1);
        }
        let head = text.peek(16)?;
        let head = &head[..head.len().min(16)];
        let is_comment = head.starts_with(b"#");
        if is_comment || (!self.begun && is_header(&String::from_utf8_lossy(head))) {
            let mut line = Vec::new();
            text.read_line(&mut line)?;
            let line = String::from_utf8_lossy(&line);
            if is_comment {
                self.comment(&line)?;
            } else {
                self.header(&line)?;
            }
            return Ok(Ending::Line);
        }
        // A line of cells can be as long as the file, so it is taken a buffer at a time.
        loop {
            let bytes = text.peek(1)?;
            let used = self.cells(bytes)?;
            let stop = bytes.get(used).copied();
            text.consume(used + usize::from(stop.is_some()));
            if stop == Some(b'!') {
                return Ok(Ending::Pattern);
            }
            if stop.is_some() || used == 0 {
                return Ok(Ending::Line);
            }
        }
    }

    /// Refuses a file that has ended too early.
    fn check_end(&self, ending: Ending) -> Result<()> {
        ensure!(self.begun, "expected a pattern, found only comments");
        ensure!(self.count.is_none(), "the pattern ends in the middle of a run");
        // Without the `!`, only the stated size can show that a file is whole. The last row must
        // then have a live cell, or be written out to its end.
        let (x, y) = self.at;
        let (width, height) = self.head.size;
        let is_written_out = y >= height || (y + 1 == height && x >= width);
        ensure!(
            ending == Ending::Pattern || self.live.height() >= height || is_written_out,
            "the pattern ends without `!` in row {} of {height}; is the file cut off?",
            y + 1
        );
        Ok(())
    }

    /// Reads runs up to a line end or a `!`, and gives how many bytes come before that.
    fn cells(&mut self, bytes: &[u8]) -> Result<usize> {
        let mut at = 0;
        loop {
            if self.count.is_none() {
                at += self.plain_runs(&bytes[at..])?;
            }
            let Some(&byte) = bytes.get(at) else { return Ok(at) };
            match byte {
                b'0'..=b'9' if self.count.is_none() || !is_space(self.before) => {
                    let tens = self.count.unwrap_or(0).saturating_mul(10);
                    self.count = Some(tens.saturating_add(usize::from(byte - b'0')));
                }
                b'b' | b'.' => self.dead_run()?,
                // Some authors use the letters after `o` for live cells that they want to tell
                // apart.
                b'o'..=b'z' => self.live_run()?,
                b'A'..=b'X' => {
                    if self.head.is_live(state(self.before, byte))? {
                        self.live_run()?;
                    } else {
                        self.dead_run()?;
                    }
                }
                b'$' => self.at = (0, self.past_run(self.at.1)?),
                b'\n' => {
                    // Digits may go on in the next line, but a state's second letter cannot.
                    self.before = if is_space(self.before) { b' ' } else { byte };
                    return Ok(at);
                }
                b'!' => {
                    self.count = None;
                    return Ok(at);
                }
                _ => ensure!(
                    is_space(byte),
                    "expected a count and `b`, `o`, `$` or `!`, found {}",
                    quote_start(&bytes[at..])
                ),
            }
            self.before = byte;
            at += 1;
        }
    }

    /// The quick way through nearly all of a file: reads the first runs that are `b` or `o` with a
    /// count in the usual form, and gives the number of their bytes.
    ///
    /// The processor cannot predict which symbol comes next. So each byte takes the same steps, and
    /// the live runs are collected before they are added.
    #[inline(never)]
    fn plain_runs(&mut self, bytes: &[u8]) -> Result<usize> {
        /// A line has up to 70 bytes in most files.
        const MOST_BYTES: usize = 72;
        /// With counts below this, no column can overflow, and no run is too long.
        const LONG_RUN: usize = 1 << 20;
        if self.at.0 > MAX_COUNT - MOST_BYTES * LONG_RUN {
            return Ok(0);
        }
        let mut runs = [(0u32, 0u32); MOST_BYTES];
        let mut live_runs = 0;
        let mut x = 0;
        let mut count = 0;
        let mut used = 0;
        for (index, &byte) in bytes[..bytes.len().min(MOST_BYTES)].iter().enumerate() {
            // A mask is all ones for a symbol, and 0 for a digit.
            let symbol_mask = usize::from(byte > b'9').wrapping_neg();
            let with_digit = count * 10 + usize::from(byte & 0xF);
            // A count that begins with 0, or grows too long, is left to the caller.
            if !IS_PLAIN[usize::from(byte)] | (with_digit.wrapping_sub(1) >= LONG_RUN) {
                break;
            }
            let end = x + (count.max(1) & symbol_mask);
            runs[live_runs] = (x as u32, end as u32);
            live_runs += usize::from(byte == b'o');
            used = used.max((index + 1) & symbol_mask);
            x = end;
            count = with_digit & !symbol_mask;
        }
        let (left, y) = self.at;
        for &(start, end) in &runs[..live_runs] {
            self.live.add(y, left + start as usize..left + end as usize)?;
        }
        if used > 0 {
            self.at.0 = left + x;
            self.before = bytes[used - 1];
            self.begun = true;
        }
        Ok(used)
    }

    fn dead_run(&mut self) -> Result<()> {
        self.at.0 = self.past_run(self.at.0)?;
        Ok(())
    }

    fn live_run(&mut self) -> Result<()> {
        let run = self.at.0..self.past_run(self.at.0)?;
        ensure!(run.len() <= MAX_SIDE, "expected a run of 1 to {MAX_SIDE} live cells");
        self.at.0 = run.end;
        self.live.add(self.at.1, run)
    }

    /// Uses up the count, and gives the column or the row that lies so far past `start`.
    #[inline]
    fn past_run(&mut self, start: usize) -> Result<usize> {
        let count = self.count.take().unwrap_or(1);
        self.begun = true;
        if count > 0 && count <= MAX_COUNT - start {
            Ok(start + count)
        } else {
            Err(bad_run(count))
        }
    }
}

#[cold]
fn bad_run(count: usize) -> puzzle::Error {
    match count {
        1..=MAX_COUNT => Error::OffThePlane.into(),
        _ => anyhow!("expected a run of 1 to 2^{PLANE_LEVEL} cells, the limit of a side"),
    }
}

/// The state that a `capital` stands for: `A` to `X` are 1 to 24, `pA` is 25, `qA` 49, and so on.
fn state(before: u8, capital: u8) -> usize {
    let alphabets = if matches!(before, b'p'..=b'y') { before - b'o' } else { 0 };
    24 * usize::from(alphabets) + usize::from(capital - b'A') + 1
}

/// A space, a tab, or half of the no-break space that pasted text can hold.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0xC2 | 0xA0)
}
