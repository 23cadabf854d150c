//! Run-length encoded patterns, as Golly and LifeWiki write them.

mod write;

use puzzle::{Context, Result, Text, anyhow, bail, ensure};
use util::Point;
use util::parse::{self, quote};

use super::Pattern;
use crate::area::Area;
use crate::board::{Board, MAX_SIDE};
use crate::row::Row;
pub use write::write;

const MAX_POSITION: u64 = 1_000_000_000_000_000_000;

/// Whether a line begins `x =`. A line of cells can begin with an `x` too.
pub fn is_header(line: &str) -> bool {
    line.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

pub fn read(text: &mut Text, board: Board) -> Result<Pattern> {
    let mut reader = Reader {
        pattern: board.into(),
        row: Row::default(),
        at: (0, 0),
        width: 0,
        size: (0, 0),
        count: None,
        after_space: false,
        begun: false,
    };
    let mut line = 0;
    let mut read_all = || {
        let mut goes_on = true;
        while goes_on && !text.peek(1)?.is_empty() {
            line += 1;
            goes_on = reader.line(text)?;
        }
        ensure!(reader.begun, "expected a pattern, found only comments");
        ensure!(reader.count.is_none(), "the pattern ends in the middle of a run");
        reader.end_row(1)
    };
    read_all().with_context(|| format!("line {line}"))?;
    reader.pattern.board.resize(reader.size.0, reader.size.1)?;
    Ok(reader.pattern)
}

struct Reader {
    pattern: Pattern,
    row: Row,
    at: (usize, usize),
    /// Where the last live cell of this row ends.
    width: usize,
    /// The width and the height that hold all finished rows' live cells.
    size: (usize, usize),
    /// The digits that wait for their symbol, which may be on the next line.
    count: Option<usize>,
    /// Whether a space has come since those digits, which no more digits may follow.
    after_space: bool,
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
        // `#rB3/S23` is a rule, and `#remark` is not.
        let is_word = |rest: &str| rest.chars().take(2).all(char::is_alphabetic);
        if let Some(rule) = line.strip_prefix("#r").filter(|rest| !is_word(rest)) {
            self.rule(rule)?;
        } else if let Some((_, place)) =
            line.strip_prefix("#CXRLE").and_then(|rest| rest.split_once("Pos"))
        {
            let place = place.split("Gen").next().unwrap_or(place);
            let near = |place: &[i64; 2]| place.iter().all(|at| at.unsigned_abs() <= MAX_POSITION);
            let [x, y] = parse::array(place)
                .ok()
                .filter(near)
                .with_context(|| format!("expected Pos=x,y within 10^18, found {}", quote(line)))?;
            self.pattern.position = Some(Point::new(x, y));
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
            width <= MAX_SIDE && height <= MAX_SIDE,
            "the size {width} by {height} is over the limit of {MAX_SIDE} cells a side"
        );
        (self.pattern.size, self.begun) = (Area::sized(width, height), true);
        match rule.split_once('=') {
            Some((_, rule)) => self.rule(rule),
            None if rule.is_empty() => Ok(()),
            None => Err(expected()),
        }
    }

    fn rule(&mut self, text: &str) -> Result<()> {
        self.pattern.rule = Some(text.parse().map_err(|why: String| anyhow!(why))?);
        Ok(())
    }

    /// Reads runs up to a line end or a `!`, and gives how many bytes come before that.
    fn cells(&mut self, bytes: &[u8]) -> Result<usize> {
        for (at, &byte) in bytes.iter().enumerate() {
            match byte {
                b'0'..=b'9' if !self.after_space => {
                    let count = self.count.unwrap_or(0) as u64 * 10 + u64::from(byte - b'0');
                    ensure!(
                        (1..=MAX_SIDE as u64).contains(&count),
                        "expected a run of 1 to {MAX_SIDE} cells, the limit of a side"
                    );
                    self.count = Some(count as usize);
                    continue;
                }
                b'b' | b'.' => self.skip()?,
                b'o' | b'A' | b'x' | b'y' | b'z' => {
                    let start = self.at.0;
                    self.skip()?;
                    if self.at.0 > self.size.0 {
                        self.pattern.board.admit(self.at.0, self.at.1 + 1)?;
                        self.size.0 = self.at.0;
                    }
                    self.row.set_run(start..self.at.0);
                    self.width = self.at.0;
                }
                b'$' => {
                    let rows = self.count.take().unwrap_or(1);
                    self.end_row(rows)?;
                }
                b'\n' | b'!' => return Ok(at),
                _ if is_space(byte) => {
                    self.after_space = self.count.is_some();
                    continue;
                }
                _ => bail!(stray(&bytes[at..])),
            }
            (self.begun, self.after_space) = (true, false);
        }
        Ok(bytes.len())
    }

    #[inline]
    fn skip(&mut self) -> Result<()> {
        self.at.0 += self.count.take().unwrap_or(1);
        ensure!(self.at.0 <= MAX_SIDE, "the row is over the limit of {MAX_SIDE} cells a side");
        Ok(())
    }

    fn end_row(&mut self, rows: usize) -> Result<()> {
        let y = self.at.1;
        ensure!(y <= MAX_SIDE, "the rows are over the limit of {MAX_SIDE} cells a side");
        if self.width > 0 {
            self.pattern.board.put_row(y, &self.row, self.width, self.pattern.size.height)?;
            self.row.clear();
            self.size.1 = y + 1;
        }
        (self.at, self.width) = ((0, y + rows), 0);
        Ok(())
    }
}

/// A space, a tab, or half of the no-break space that pasted text can hold.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0xC2 | 0xA0)
}

fn stray(bytes: &[u8]) -> String {
    let rest = String::from_utf8_lossy(&bytes[..bytes.len().min(20)]);
    let found = quote(rest.lines().next().unwrap_or_default());
    match bytes[0] {
        b'B'..=b'X' => {
            format!("patterns with more than two states are not supported, found {found}")
        }
        _ => format!("expected a count and `b`, `o`, `$` or `!`, found {found}"),
    }
}
