//! Run-length encoded patterns, as Golly and LifeWiki write them.

mod write;

use puzzle::{Context, Result, Text, anyhow, bail, ensure};
use util::parse::{self, quote};

use super::gather::Gatherer;
use super::{Head, Pattern, on_line, parse_place, point, quote_start};
use crate::board::Board;
use crate::error::Error;
use crate::limits::{MAX_SIDE, PLANE_LEVEL};
pub use write::write;

/// The side of the plane. Dead cells take no memory, so a run of them may be as long.
const MAX_COUNT: usize = 1 << PLANE_LEVEL;

/// Whether a byte is a digit, `b` or `o`.
static IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 256 {
        table[byte] = matches!(byte as u8, b'0'..=b'9' | b'b' | b'o');
        byte += 1;
    }
    table
};

/// Whether a line begins `x =`. A line of cells can begin with an `x` too.
pub fn is_header(line: &str) -> bool {
    line.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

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
    let mut read_all = || {
        let mut continues = true;
        while continues && !text.peek(1)?.is_empty() {
            line += 1;
            continues = reader.line(text)?;
        }
        ensure!(reader.begun, "expected a pattern, found only comments");
        ensure!(reader.count.is_none(), "the pattern ends in the middle of a run");
        // Without its `!`, only the stated height can show that a file has been cut off.
        let (rows, height) = (reader.at.1 + 1, reader.head.size.1);
        ensure!(
            !continues || rows >= height,
            "the pattern ends without `!` in row {rows} of {height}; is the file cut off?"
        );
        Ok(())
    };
    let result = read_all();
    on_line(line, result)?;
    Ok(Pattern { body: on_line(line, reader.live.finish())?, head: reader.head })
}

struct Reader {
    head: Head,
    live: Gatherer,
    at: (usize, usize),
    /// The digits that wait for their symbol, which may be on the next line.
    count: Option<usize>,
    /// The previous byte among the cells, which is not part of a comment.
    before: u8,
    /// Whether a header or a cell has been seen.
    begun: bool,
}

impl Reader {
    /// Reads one line, and tells whether the pattern may go on.
    fn line(&mut self, text: &mut Text) -> Result<bool> {
        while text.peek(1)?.first().is_some_and(|&byte| is_space(byte)) {
            text.consume(1);
        }
        let head = text.peek(16)?;
        let opening = || String::from_utf8_lossy(&head[..head.len().min(16)]);
        if head.starts_with(b"#") || (!self.begun && is_header(&opening())) {
            let mut line = Vec::new();
            text.read_line(&mut line)?;
            let line = String::from_utf8_lossy(&line);
            let read = if line.starts_with('#') { Self::comment } else { Self::header };
            return read(self, &line).map(|()| true);
        }
        // A line of cells can be as long as the file, so it is taken a buffer at a time.
        loop {
            let bytes = text.peek(1)?;
            let used = self.cells(bytes)?;
            let stop = bytes.get(used).copied();
            text.consume(used + usize::from(stop.is_some()));
            if stop.is_some() || used == 0 {
                return Ok(stop != Some(b'!'));
            }
        }
    }

    fn comment(&mut self, line: &str) -> Result<()> {
        if let Some(rule) = line.strip_prefix("#r").filter(|rest| !rest.is_empty()) {
            self.head.set_rule_unless_remark(rule)?;
        } else if let Some(rest) = line.strip_prefix("#P").or(line.strip_prefix("#R")) {
            // XLife and Life32 give the top-left cell here. In other formats `#R` gives the rule.
            let is_numeric =
                rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c));
            if is_numeric && !rest.contains('/') {
                ensure!(
                    self.at == (0, 0),
                    "a position after the first cells is not supported, found {}",
                    quote(line)
                );
                // Golly reads only `#CXRLE Pos`, so that line decides where a file has both.
                let place = parse_place(rest)?;
                self.head.position.get_or_insert(place);
            } else if line.starts_with("#R") {
                self.head.set_rule_if_any(rest)?;
            }
        } else if let Some(pairs) = line.strip_prefix("#CXRLE") {
            // Any other key is ignored.
            if let Some(place) = value_of("Pos", pairs) {
                let expected = || format!("expected Pos=x,y within 2^61, found {}", quote(line));
                self.head.position =
                    Some(parse::array(place).ok().and_then(point).with_context(expected)?);
            }
            if let Some(generation) = value_of("Gen", pairs) {
                self.head.set_generation(generation)?;
            }
        }
        Ok(())
    }

    fn header(&mut self, line: &str) -> Result<()> {
        let (size, rule) =
            line.split_at(line.to_ascii_lowercase().find("rule").unwrap_or(line.len()));
        let shape: String = size
            .to_lowercase()
            .chars()
            .filter(|c| !c.is_ascii_digit() && !c.is_whitespace() && *c != ',')
            .collect();
        let expected = || {
            anyhow!(
                "expected a header such as `x = 3, y = 3, rule = B3/S23`, found {}",
                quote(line)
            )
        };
        let [width, height] =
            parse::array(size).ok().filter(|_| shape == "x=y=").ok_or_else(expected)?;
        ensure!(
            width <= MAX_COUNT && height <= MAX_COUNT,
            "the size {width} by {height} is over the limit of 2^{PLANE_LEVEL} cells a side"
        );
        (self.head.size, self.live.stated_height, self.begun) = ((width, height), height, true);
        match rule.split_once('=') {
            Some((_, rule)) => self.head.set_rule(rule),
            None if rule.is_empty() => Ok(()),
            None => Err(expected()),
        }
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
                    let count = self
                        .count
                        .unwrap_or(0)
                        .saturating_mul(10)
                        .saturating_add(usize::from(byte - b'0'));
                    self.count = Some(count);
                }
                b'b' | b'.' => self.at.0 = self.past_run(self.at.0)?,
                // Some authors use the letters after `o` for live cells that they want to tell
                // apart.
                b'o'..=b'z' => self.live_run()?,
                b'A'..=b'X' => match self.head.is_live(state(self.before, byte))? {
                    true => self.live_run()?,
                    false => self.at.0 = self.past_run(self.at.0)?,
                },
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
                _ if is_space(byte) => {}
                _ => bail!(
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
        let (mut runs, mut live_runs) = ([(0u32, 0u32); MOST_BYTES], 0);
        let (mut x, mut count, mut used) = (0, 0, 0);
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
            (x, count) = (end, with_digit & !symbol_mask);
        }
        let (left, y) = self.at;
        for &(start, end) in &runs[..live_runs] {
            self.live.add(y, left + start as usize..left + end as usize)?;
        }
        if used > 0 {
            (self.at.0, self.before, self.begun) = (left + x, bytes[used - 1], true);
        }
        Ok(used)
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

/// The value of `key` in a list such as `Pos=5,7 Gen=3`.
fn value_of<'a>(key: &str, pairs: &'a str) -> Option<&'a str> {
    let stands_alone = |&(at, _): &(usize, &str)| {
        !pairs[..at].ends_with(char::is_alphabetic)
            && !pairs[at + key.len()..].starts_with(char::is_alphabetic)
    };
    let (at, _) = pairs.match_indices(key).find(stands_alone)?;
    let value = pairs[at + key.len()..].trim_start_matches([' ', '=']);
    // The value ends where the next word begins.
    let is_word = |at: &usize| matches!(value.as_bytes()[*at..], [b' ' | b'\t', b'A'..=b'z', ..]);
    Some(
        value[..(0..value.len()).find(is_word).unwrap_or(value.len())].trim_end_matches([',', ' ']),
    )
}

/// A space, a tab, or half of the no-break space that pasted text can hold.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0xC2 | 0xA0)
}
