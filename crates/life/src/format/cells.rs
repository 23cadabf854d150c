//! Formats with a character for each cell: plaintext (`.cells`) and pictures of `.` and `#`.

use std::cell::OnceCell;
use std::fmt;

use puzzle::{Context, Result, Text, bail, ensure};
use util::parse::{Error, Rows, quote};

use super::{Chunks, Format};
use crate::board::Board;
use crate::row::Row;
use crate::world::World;

/// Reads plaintext. Rows may be ragged, and a blank line between rows is an empty one.
pub fn read(text: &mut Text, mut board: Board) -> Result<Board> {
    let (mut row, mut first_indent, mut y) = (Row::default(), None, 0);
    let (mut width, mut height) = (0, 0);
    each_line(text, |number, line| {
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
        row.clear();
        for (x, symbol) in cells.char_indices() {
            if !matches!(symbol, '.' | 'O' | '*') {
                bail!(Error::on_line(
                    number,
                    format!("expected `.` or `O`, found {symbol:?} in {}", quote(cells))
                ));
            }
            row.set_bits(x, u64::from(symbol != '.'));
        }
        board.put_row(y, &row, cells.len(), 0).with_context(|| format!("line {number}"))?;
        y += 1;
        (width, height) = (width.max(cells.len()), y);
        Ok(())
    })?;
    ensure!(height > 0, Error::on_line(1, "expected a pattern, found only comments"));
    board.resize(width, height)?;
    Ok(board)
}

/// Reads a rectangle of `.` and `#`, and tells its format: a file that opens with very many dead
/// cells ends up here, and may turn out to be plaintext.
pub fn read_picture(text: &mut Text, mut board: Board) -> Result<(Board, Format)> {
    let (mut rows, mut row, mut height) = (Rows::new(), Row::default(), 0);
    let live = OnceCell::new();
    let cell = |symbol| match symbol {
        '.' => Some(false),
        '#' | 'O' => (*live.get_or_init(|| symbol) == symbol).then_some(true),
        _ => None,
    };
    each_line(text, |number, line| {
        let mut x = 0;
        row.clear();
        let push = |live: bool| {
            row.set_bits(x, live.into());
            x += 1;
        };
        if rows.read(line, cell, push)? {
            board.put_row(height, &row, x, 0).with_context(|| format!("line {number}"))?;
            height += 1;
        }
        Ok(())
    })?;
    board.resize(board.area().width, height)?;
    Ok((board, if live.get() == Some(&'#') { Format::Picture } else { Format::Cells }))
}

fn each_line(text: &mut Text, mut take: impl FnMut(usize, &str) -> Result<()>) -> Result<()> {
    let (mut line, mut number) = (Vec::new(), 0);
    while text.read_line(&mut line)? {
        number += 1;
        // A comment may be in any encoding.
        take(number, &String::from_utf8_lossy(&line))?;
    }
    Ok(())
}

pub fn write(world: &World, live: u8, out: &mut Chunks) -> fmt::Result {
    let (area, mut row) = (world.extent(), Row::default());
    for y in area.corner.y..area.end().y {
        if y > area.corner.y {
            out.end_line()?;
        }
        world.board.read_row(y, &mut row);
        for x in (area.corner.x..area.end().x).step_by(64) {
            out.relieve()?;
            let (cells, count) = (row.bits(x), (area.end().x - x).min(64));
            out.bytes.extend((0..count).map(|bit| if cells >> bit & 1 == 1 { live } else { b'.' }));
        }
    }
    Ok(())
}
