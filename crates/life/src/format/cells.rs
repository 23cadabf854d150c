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

/// Whether plaintext means a live cell by this. `O` is the usual one.
pub fn is_live(symbol: u8) -> bool {
    matches!(symbol, b'O' | b'o' | b'*' | b'X' | b'x')
}

/// Whether a line is the offset of a dblife file.
pub fn is_offset(line: &str) -> bool {
    let moves = line.strip_suffix('!').unwrap_or(line).strip_suffix('@');
    moves.is_some_and(|moves| moves.bytes().all(|byte| b"0123456789hjkl".contains(&byte)))
}

/// Gives `take` each run of live cells in a row of dead ones, live ones and counts, and then gives
/// the row's width.
pub fn each_run(row: &str, mut take: impl FnMut(Range<usize>) -> Result<()>) -> Result<usize> {
    let (mut rest, mut x) = (row.as_bytes(), 0);
    while let Some(&symbol) = rest.first() {
        // The next cells, which are all dead or all live, and the bytes that stand for them.
        let (is_dead, cells, bytes) = if symbol.is_ascii_digit() {
            counted(row, row.len() - rest.len())?
        } else {
            let alike = rest.iter().take_while(|&&next| next == symbol).count();
            (symbol == b'.', alike, alike)
        };
        ensure!(
            cells > 0 && cells <= MAX_SIDE - x,
            "expected counts from 1 on, and at most {MAX_SIDE} cells in a row"
        );
        if !is_dead {
            take(x..x + cells)?;
        }
        (rest, x) = (&rest[bytes..], x + cells);
    }
    Ok(x)
}

/// For the count that begins `at` a byte: whether its symbol is the dead one, its value or else 0,
/// and the length of both.
#[cold]
fn counted(row: &str, at: usize) -> Result<(bool, usize, usize)> {
    let Some(digits) = row[at..].bytes().position(|byte| !byte.is_ascii_digit()) else {
        bail!("expected `.` or `O` after the count that ends {}", quote(row));
    };
    Ok((row.as_bytes()[at + digits] == b'.', row[at..at + digits].parse().unwrap_or(0), digits + 1))
}

/// Reads plaintext. Rows may be ragged, and a blank line between rows is an empty one.
pub fn read(text: &mut Text, board: Board) -> Result<Pattern> {
    let (mut live, mut first_indent, mut y) = (Gatherer::new(board), None, 0);
    // As in Golly, only a file that opens like dblife has counts. Elsewhere a digit is a fault.
    let (mut width, mut height, mut has_counts) = (0, 0, false);
    each_line(text, &mut |number, line| {
        let cells = line.trim();
        if cells.is_empty() || cells.starts_with('!') || is_offset(cells) {
            has_counts |= y == 0 && !cells.is_empty();
            // Golly does not move the pattern by its offset, but takes that line as an empty row.
            y += usize::from(if cells.is_empty() { y > 0 } else { !cells.starts_with('!') });
            return Ok(());
        }
        // Some programs write a dead cell as a space, so uneven indentation cannot be dropped.
        let indent = line.len() - line.trim_start().len();
        if indent != *first_indent.get_or_insert(indent) {
            bail!(Error::on_line(
                number,
                "expected the indentation of the first row; write a dead cell as `.`"
            ));
        }
        // `|` and `&` save branches that cannot be predicted, and only a fault is searched for.
        let is_known =
            |byte: u8| (byte == b'.') | is_live(byte) | (has_counts & byte.is_ascii_digit());
        if !cells.bytes().fold(true, |all, byte| all & is_known(byte)) {
            let at = cells.bytes().take_while(|&byte| is_known(byte)).count();
            let symbol = cells[at..].chars().next().unwrap_or_default();
            bail!(Error::on_line(
                number,
                format!("expected `.` or `O`, found {symbol:?} in {}", quote(cells))
            ));
        }
        let length = on_line(number, each_run(cells, |run| live.add(y, run)))?;
        y += 1;
        (width, height) = (width.max(length), y);
        Ok(())
    })?;
    ensure!(height > 0, Error::on_line(1, "expected a pattern, found only comments"));
    Ok(Pattern { body: live.finish()?, head: Head { size: (width, height), ..Head::default() } })
}

/// Reads a rectangle of `.` and `#`, and tells its format: a file that opens with very many dead
/// cells ends up here, and may turn out to be plaintext.
pub fn read_picture(text: &mut Text, mut board: Board) -> Result<(Pattern, Format)> {
    let (mut rows, mut row, mut height) = (Rows::new(), Row::default(), 0);
    let live = OnceCell::new();
    let cell = |symbol| match symbol {
        '.' => Some(false),
        '#' | 'O' | 'o' | '*' | 'X' => (*live.get_or_init(|| symbol) == symbol).then_some(true),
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
    Ok((board.into(), if live.get() == Some(&'#') { Format::Picture } else { Format::Cells }))
}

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
