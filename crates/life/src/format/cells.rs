//! Formats with a character for each cell: plaintext (`.cells`) and pictures of `.` and `#`.
//!
//! David Bell's dblife format is plaintext with two additions, so one reader takes both:
//!
//! ```text
//! !Blinkers           a comment, as in plaintext
//! 2k3h@!              where his program puts the pattern: 2 rows up and 3 columns left
//! OOO12.3O            a symbol may have a count
//! ```

use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;

use puzzle::{Result, Text, bail, ensure};
use util::parse::{Error, Rows, quote};
use util::{Bounds, Point};

use super::chunks::Chunks;
use super::gather::Gatherer;
use super::{Format, Head, Pattern, each_line, on_line};
use crate::board::Board;
use crate::cells::{Cells, Scanner};
use crate::limits::MAX_SIDE;
use crate::plane::Rectangle;
use crate::row::Row;
use crate::symbols::{is_made_of, skip_space};

/// Whether plaintext means a live cell by this. `O` is the usual one.
pub fn is_live(symbol: u8) -> bool {
    matches!(symbol, b'O' | b'o' | b'*' | b'X' | b'x')
}

/// Whether a line is the offset of a dblife file.
pub fn is_offset(line: &str) -> bool {
    let moves = line.strip_suffix('!').unwrap_or(line).strip_suffix('@');
    moves.is_some_and(|moves| is_made_of(moves, "0123456789hjkl"))
}

/// Gives `take` each run of live cells in a row of dead ones, live ones and counts, and then gives
/// the row's width.
pub fn each_run(row: &str, mut take: impl FnMut(Range<usize>) -> Result<()>) -> Result<usize> {
    let mut rest = row.as_bytes();
    let mut x = 0;
    while let Some(&symbol) = rest.first() {
        let run = if symbol.is_ascii_digit() {
            counted(row, row.len() - rest.len())?
        } else {
            let alike = rest.iter().take_while(|&&next| next == symbol).count();
            Run { symbol, cells: alike, bytes: alike }
        };
        ensure!(
            run.cells > 0 && run.cells <= MAX_SIDE - x,
            "expected counts from 1 on, and at most {MAX_SIDE} cells in a row"
        );
        if run.symbol != b'.' {
            take(x..x + run.cells)?;
        }
        rest = &rest[run.bytes..];
        x += run.cells;
    }
    Ok(x)
}

/// Some `cells` with one `symbol`, and the number of `bytes` that stand for them.
struct Run {
    symbol: u8,
    cells: usize,
    bytes: usize,
}

/// The run whose count begins `at` a byte. A count that is too large gives 0 cells.
#[cold]
fn counted(row: &str, at: usize) -> Result<Run> {
    let Some(digits) = row[at..].bytes().position(|byte| !byte.is_ascii_digit()) else {
        bail!("expected `.` or `O` after the count that ends {}", quote(row));
    };
    let cells = row[at..at + digits].parse().unwrap_or(0);
    Ok(Run { symbol: row.as_bytes()[at + digits], cells, bytes: digits + 1 })
}

/// Reads plaintext. Rows may be ragged, and a blank line between rows is an empty one.
#[inline(never)]
pub fn read(text: &mut Text, board: Board) -> Result<Pattern> {
    let mut reader = Plaintext {
        live: Gatherer::new(board),
        indent: None,
        has_counts: false,
        y: 0,
        width: 0,
        height: 0,
    };
    each_line(text, &mut |number, line| reader.line(number, line))?;
    ensure!(reader.height > 0, Error::on_line(1, "expected a pattern, found only comments"));
    let head = Head { size: (reader.width, reader.height), ..Head::default() };
    Ok(Pattern { body: reader.live.finish()?, head })
}

struct Plaintext {
    live: Gatherer,
    /// The indentation of the first row.
    indent: Option<usize>,
    /// As in Golly, only a file that opens like dblife has counts. Elsewhere a digit is a fault.
    has_counts: bool,
    /// The number of the next row.
    y: usize,
    width: usize,
    /// The rows up to the last one that is not a blank line.
    height: usize,
}

impl Plaintext {
    fn line(&mut self, number: usize, line: &str) -> Result<()> {
        let cells = line.trim();
        if cells.is_empty() {
            // Blank lines before the first row are no rows.
            self.y += usize::from(self.y > 0);
        } else if cells.starts_with('!') {
            self.has_counts |= self.y == 0;
        } else if is_offset(cells) {
            self.has_counts |= self.y == 0;
            // Golly does not move the pattern by its offset, but takes that line as an empty row.
            self.y += 1;
        } else {
            self.check_row(number, line)?;
            let width = on_line(number, each_run(cells, |run| self.live.add(self.y, run)))?;
            self.y += 1;
            self.width = self.width.max(width);
            self.height = self.y;
        }
        Ok(())
    }

    /// Refuses a row that has an unknown symbol, or another indentation than the first row.
    fn check_row(&mut self, number: usize, line: &str) -> Result<(), Error> {
        // Some programs write a dead cell as a space, so uneven indentation cannot be dropped.
        let indent = line.len() - skip_space(line).len();
        if indent != *self.indent.get_or_insert(indent) {
            let message = "expected the indentation of the first row; write a dead cell as `.`";
            return Err(Error::on_line(number, message));
        }
        // `|` and `&` save branches that cannot be predicted, and only a fault is searched for.
        let is_known =
            |byte: u8| (byte == b'.') | is_live(byte) | (self.has_counts & byte.is_ascii_digit());
        let cells = line.trim();
        if cells.bytes().fold(true, |all, byte| all & is_known(byte)) {
            return Ok(());
        }
        let at = cells.bytes().take_while(|&byte| is_known(byte)).count();
        let symbol = cells[at..].chars().next().unwrap_or_default();
        let message = format!("expected `.` or `O`, found {symbol:?} in {}", quote(cells));
        Err(Error::on_line(number, message))
    }
}

/// Reads a rectangle of `.` and `#`, and tells its format: a file that opens with very many dead
/// cells ends up here, and may turn out to be plaintext.
#[inline(never)]
pub fn read_picture(text: &mut Text, mut board: Board) -> Result<(Pattern, Format)> {
    let mut rows = Rows::new();
    let mut row = Row::default();
    let mut height = 0;
    // The first symbol of a live cell is the only one that the file may use.
    let live = OnceCell::new();
    let cell = |symbol| match symbol {
        '.' => Some(false),
        '#' | 'O' | 'o' | '*' | 'X' if *live.get_or_init(|| symbol) == symbol => Some(true),
        _ => None,
    };
    each_line(text, &mut |number, line| {
        let mut x = 0;
        row.clear();
        let push = |live: bool| {
            row.set_bits(x, live.into());
            x += 1;
        };
        if rows.read(line, cell, push)? {
            on_line(number, board.put_row(height, &row, x, 0).map_err(Into::into))?;
            height += 1;
        }
        Ok(())
    })?;
    board.resize(board.area().width(), height)?;
    let format = if live.get() == Some(&'#') { Format::Picture } else { Format::Cells };
    Ok((board.into(), format))
}

#[inline(never)]
pub fn write(cells: &Cells, area: Bounds, live: u8, out: &mut Chunks) -> fmt::Result {
    let mut scanner = Scanner::new(cells);
    for y in area.min.y..area.max.y + 1 {
        if y > area.min.y {
            out.end_line()?;
        }
        for x in (0..area.width()).step_by(64) {
            out.flush_if_full()?;
            let bits = scanner.bits(Point::new(area.min.x + x as i64, y));
            let count = (area.width() - x).min(64);
            out.bytes.extend((0..count).map(|bit| if bits >> bit & 1 == 1 { live } else { b'.' }));
        }
    }
    Ok(())
}
