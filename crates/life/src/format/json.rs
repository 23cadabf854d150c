//! Rows as a JSON array of arrays, as many people have the judge's problem: `[[0,1,0],[0,0,1]]`.

use std::fmt;

use puzzle::{Result, Text, bail, ensure};
use util::{Bounds, Point};

use super::chunks::Chunks;
use super::on_line;
use crate::board::Board;
use crate::cells::{Cells, Scanner};
use crate::plane::Rectangle;
use crate::row::Row;

/// Where in the text the reader is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Start,
    BeforeRow,
    BeforeValue,
    AfterValue,
    AfterRow,
    End,
}

struct Reader {
    board: Board,
    place: Place,
    line: usize,
    row: Row,
    x: usize,
    y: usize,
}

#[inline(never)]
pub fn read(text: &mut Text, board: Board) -> Result<Board> {
    let mut reader =
        Reader { board, place: Place::Start, line: 1, row: Row::default(), x: 0, y: 0 };
    while let bytes @ [_, ..] = text.peek(1)? {
        let used = bytes.len();
        let result = reader.take(bytes);
        on_line(reader.line, result)?;
        text.consume(used);
    }
    let Reader { mut board, place, line, y, .. } = reader;
    ensure!(place == Place::End, "line {line}: the rows end without their last `]`");
    board.resize(board.area().width(), y)?;
    Ok(board)
}

impl Reader {
    /// A comma may follow the last value or row, as it does in a program's source.
    fn take(&mut self, bytes: &[u8]) -> Result<()> {
        for (at, &byte) in bytes.iter().enumerate() {
            self.place = match (self.place, byte) {
                (Place::BeforeValue, b'0' | b'1') => {
                    self.row.set_bits(self.x, u64::from(byte - b'0'));
                    self.x += 1;
                    Place::AfterValue
                }
                (Place::AfterValue, b',') | (Place::BeforeRow, b'[') => Place::BeforeValue,
                (Place::AfterValue | Place::BeforeValue, b']') if self.x > 0 => {
                    self.end_row()?;
                    Place::AfterRow
                }
                (Place::Start, b'[') | (Place::AfterRow, b',') => Place::BeforeRow,
                (Place::AfterRow | Place::BeforeRow, b']') if self.y > 0 => Place::End,
                // The last two are a no-break space, which pasted text can hold.
                (same, b' ' | b'\t' | b'\n' | 0xC2 | 0xA0) => {
                    self.line += usize::from(byte == b'\n');
                    same
                }
                _ => bail!(self.unexpected(&bytes[at..])),
            };
        }
        // A row that is still open takes memory too.
        Ok(self.board.admit(self.x, 1)?)
    }

    fn end_row(&mut self) -> Result<()> {
        let found = self.x;
        let width = self.board.area().width();
        ensure!(
            self.y == 0 || found == width,
            "expected {width} values in row {}, as in the first, found {found}",
            self.y + 1
        );
        self.board.put_row(self.y, &self.row, found, 0)?;
        self.row.clear();
        self.x = 0;
        self.y += 1;
        Ok(())
    }

    #[cold]
    fn unexpected(&self, rest: &[u8]) -> String {
        let value = self.x;
        let row = self.y + 1;
        let expected = match self.place {
            Place::Start | Place::BeforeRow => format!("`[` to begin row {row}"),
            Place::BeforeValue => format!("0 or 1 as value {} of row {row}", value + 1),
            Place::AfterValue => format!("`,` or `]` after value {value} of row {row}"),
            Place::AfterRow => format!("`,` or `]` after row {}", self.y),
            Place::End => "nothing after the last `]`".to_owned(),
        };
        format!("expected {expected}, found {}", super::quote_start(rest))
    }
}

#[inline(never)]
pub fn write(cells: &Cells, area: Bounds, out: &mut Chunks) -> fmt::Result {
    let mut scanner = Scanner::new(cells);
    for y in area.min.y..area.max.y + 1 {
        out.bytes.push(if y == area.min.y { b'[' } else { b',' });
        for x in 0..area.width() as i64 {
            let value = b'0' + (scanner.bits(Point::new(area.min.x + x, y)) & 1) as u8;
            out.bytes.extend_from_slice(&[if x == 0 { b'[' } else { b',' }, value]);
            out.flush_if_full()?;
        }
        out.bytes.push(b']');
    }
    out.bytes.push(b']');
    Ok(())
}
