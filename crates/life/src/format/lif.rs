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

use puzzle::{MemoryLimit, Result, Text, bail, ensure};
use util::Point;
use util::parse::quote;
use vector::Level;

use super::{Body, Head, Pattern, cells, each_line, expect_place, on_line, parse_place, xlife};
use crate::quadtree::{Piece, Tree};
use crate::rule::{Rule, RuleAndSurface};

struct Reader {
    head: Head,
    pieces: Vec<Piece>,
    /// Where the next row of the block begins.
    next_row: Point,
    /// Whether the line `#Life` has come. A file without that line may be Xlife's.
    is_named: bool,
    memory: MemoryLimit,
}

#[inline(never)]
pub fn read(text: &mut Text, vectors: Level, memory: MemoryLimit) -> Result<Pattern> {
    let mut reader = Reader {
        head: Head::default(),
        pieces: Vec::new(),
        next_row: Point::ORIGIN,
        is_named: false,
        memory,
    };
    each_line(text, &mut |number, line| on_line(number, reader.line(line.trim())))?;
    let tree = Tree::build(None, reader.pieces, vectors, memory)?;
    Ok(Pattern { body: Body::Placed(tree), head: reader.head })
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<()> {
        match line.as_bytes() {
            // A blank line is no row: an empty row is `.`.
            [] => Ok(()),
            [b'#', ..] => self.command(line),
            [b'-' | b'+' | b'0'..=b'9', ..] => self.cell(line),
            _ => self.row(line),
        }
    }

    /// Reads a line that begins with `#`. Most such lines are comments.
    #[inline(never)]
    fn command(&mut self, line: &str) -> Result<()> {
        if xlife::is_block_command(line) {
            bail!(xlife::BLOCKS);
        }
        match line.as_bytes() {
            [b'#', b'L', b'i', b'f', b'e', ..] => self.is_named = true,
            [b'#', b'P'] => self.next_row = Point::ORIGIN,
            // A word such as `#Period` is a comment.
            [b'#', b'P', b'A'..=b'z', ..] => {}
            [b'#', b'P', ..] => self.next_row = expect_place(&line[2..])?,
            [b'#', b'N', ..] => {
                self.head.rule = Some(RuleAndSurface { rule: Rule::LIFE, surface: None });
                self.head.has_marks = false;
            }
            [b'#', b'R' | b'r', _, ..] => {
                if !self.is_named && parse_place(&line[2..]).is_some() {
                    bail!(xlife::LISTS);
                }
                self.head.set_rule_unless_remark(&line[2..])?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads the place of one live cell.
    fn cell(&mut self, line: &str) -> Result<()> {
        let place = expect_place(line)?;
        if !self.is_named {
            bail!(xlife::LISTS);
        }
        Ok(Piece::add_run(&mut self.pieces, place, 1, self.memory)?)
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
