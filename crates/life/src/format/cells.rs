//! Formats with a character for each cell: plaintext (`.cells`) and pictures of `.` and `#`.

use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;

use puzzle::{Result, Text, bail, ensure};
use util::parse::{Error, Rows, quote};
use util::{Bounds, Point};

use super::gather::Gatherer;
use super::output::Chunks;
use super::{Format, Head, Pattern, each_line, on_line};
use crate::board::Board;
use crate::cells::Cells;
use crate::plane::Rectangle;
use crate::row::Row;

/// Whether plaintext means a live cell by this. `O` is the usual one.
pub fn is_live(symbol: u8) -> bool {
    matches!(symbol, b'O' | b'o' | b'*' | b'X' | b'x')
}

/// Gives `take` each run of a row that is not `.`.
pub fn each_run(row: &str, take: &mut dyn FnMut(Range<usize>) -> Result<()>) -> Result<()> {
    let mut x = 0;
    for live in row.as_bytes().split(|&symbol| symbol == b'.') {
        if !live.is_empty() {
            take(x..x + live.len())?;
        }
        x += live.len() + 1;
    }
    Ok(())
}

/// Reads plaintext. Rows may be ragged, and a blank line between rows is an empty one.
pub fn read(text: &mut Text, board: Board) -> Result<Pattern> {
    let (mut live, mut first_indent, mut y) = (Gatherer::new(board), None, 0);
    let (mut width, mut height) = (0, 0);
    each_line(text, &mut |number, line| {
        let cells = line.trim();
        if cells.is_empty() || cells.starts_with('!') {
            y += usize::from(cells.is_empty() && height > 0);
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
        if let Some(at) = cells.bytes().position(|symbol| symbol != b'.' && !is_live(symbol)) {
            let symbol = cells[at..].chars().next().unwrap_or_default();
            bail!(Error::on_line(
                number,
                format!("expected `.` or `O`, found {symbol:?} in {}", quote(cells))
            ));
        }
        on_line(number, each_run(cells, &mut |run| live.add(y, run)))?;
        y += 1;
        (width, height) = (width.max(cells.len()), y);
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
    let mut row = Row::default();
    for y in area.min.y..area.max.y + 1 {
        if y > area.min.y {
            out.end_line()?;
        }
        let left = cells.read_row(Point::new(area.min.x, y), &mut row);
        for x in (0..area.width()).step_by(64) {
            out.flush_if_full()?;
            let (bits, count) = (row.bits(left + x as i64), (area.width() - x).min(64));
            out.bytes.extend((0..count).map(|bit| if bits >> bit & 1 == 1 { live } else { b'.' }));
        }
    }
    Ok(())
}
