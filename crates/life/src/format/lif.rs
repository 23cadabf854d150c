//! Life 1.05 and Life 1.06, which are only read.
//!
//! ```text
//! #Life 1.05          #Life 1.06
//! #R 23/3             0 -1
//! #P -1 -1            1 0
//! .*                  -1 1
//! ..*                 0 1
//! ***                 1 1
//! ```
//!
//! The first has blocks of rows, each after the place of its top-left cell. The second has the place
//! of each live cell. As in Golly, one reader takes both.

use puzzle::MemoryLimit;
use puzzle::{Result, Text, ensure};
use util::Point;
use util::parse::quote;
use vector::Level;

use super::{Body, Head, Pattern, cells, each_line, on_line, parse_place};
use crate::quadtree::{Piece, Tree};

struct Reader {
    head: Head,
    pieces: Vec<Piece>,
    /// Where the next row of the block begins.
    next_row: Point,
    memory: MemoryLimit,
}

pub fn read(text: &mut Text, vectors: Level, memory: MemoryLimit) -> Result<Pattern> {
    let mut reader =
        Reader { head: Head::default(), pieces: Vec::new(), next_row: Point::ORIGIN, memory };
    each_line(text, &mut |number, line| on_line(number, reader.line(line.trim())))?;
    let tree = Tree::build(None, reader.pieces, vectors, memory)?;
    Ok(Pattern { body: Body::Placed(tree), head: reader.head })
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<()> {
        match line.as_bytes() {
            [b'#', b'P'] => self.next_row = Point::ORIGIN,
            [b'#', b'P', b'A'..=b'z', ..] => {}
            [b'#', b'P', ..] => self.next_row = parse_place(&line[2..])?,
            [b'#', b'R' | b'r', _, ..] => self.head.set_rule_unless_remark(&line[2..])?,
            // Comments, and `#N` for the usual rule. A blank line is no row: an empty one is `.`.
            [] | [b'#', ..] => {}
            [b'-' | b'+' | b'0'..=b'9', ..] => {
                Piece::add_run(&mut self.pieces, parse_place(line)?, 1, self.memory)?;
            }
            _ => self.row(line)?,
        }
        Ok(())
    }

    fn row(&mut self, line: &str) -> Result<()> {
        ensure!(
            line.bytes().all(|symbol| symbol == b'.' || cells::is_live(symbol)),
            "expected a row of `.` and `*`, or a place `x y`, found {}",
            quote(line)
        );
        cells::each_run(line, |run| {
            let start = self.next_row + Point::new(run.start as i64, 0);
            Piece::add_run(&mut self.pieces, start, run.len(), self.memory)?;
            Ok(())
        })?;
        self.next_row.y += 1;
        Ok(())
    }
}
