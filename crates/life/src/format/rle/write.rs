//! Writing RLE.

use std::fmt::{self, Write};

use util::Point;

use crate::cells::Cells;
use crate::format::chunks::Chunks;
use crate::plane::{self, Rectangle};
use crate::rule::RuleAndSurface;

/// The format allows no longer lines than this.
const MAX_LINE: usize = 70;

/// Writes the live cells, with the rule, the edges and the position that it takes to resume.
#[inline(never)]
pub fn write(
    cells: &Cells,
    rule: RuleAndSurface,
    generation: Option<u128>,
    out: &mut Chunks,
) -> fmt::Result {
    let live = cells.live_area().unwrap_or(plane::rectangle(Point::ORIGIN, 0, 0));
    let corner = live.min;
    let (width, height) = (live.width(), live.height());
    write!(out, "#CXRLE Pos={corner}")?;
    if let Some(generation) = generation {
        write!(out, " Gen={generation}")?;
    }
    writeln!(out, "\nx = {width}, y = {height}, rule = {rule}")?;

    let mut lines = Lines { out, length: 0 };
    let Point { mut x, mut y } = corner;
    cells.each_run(|start, length| {
        if start.y > y {
            lines.run((start.y - y) as usize, b'$')?;
            (x, y) = (corner.x, start.y);
        }
        lines.run((start.x - x) as usize, b'b')?;
        x = start.x + length as i64;
        lines.run(length, b'o')
    })?;
    lines.run(1, b'!')
}

/// Breaks runs into lines.
struct Lines<'a, 'f> {
    out: &'a mut Chunks<'f>,
    length: usize,
}

impl Lines<'_, '_> {
    #[inline]
    fn run(&mut self, count: usize, symbol: u8) -> fmt::Result {
        if count == 0 {
            return Ok(());
        }
        let length =
            1 + usize::from(count > 1) + if count < 10 { 0 } else { count.ilog10() as usize };
        if self.length + length > MAX_LINE {
            self.out.end_line()?;
            self.length = 0;
        }
        self.length += length;
        if count >= 10 {
            // `write!` would take a third of the time for a sparse pattern.
            let start = self.out.bytes.len();
            let mut rest = count;
            self.out.bytes.resize(start + length, symbol);
            for digit in self.out.bytes[start..start + length - 1].iter_mut().rev() {
                *digit = b'0' + (rest % 10) as u8;
                rest /= 10;
            }
            return Ok(());
        }
        // In a soup, a branch on whether the count is written could not be predicted.
        let end = self.out.bytes.len() + length;
        self.out.bytes.extend_from_slice(&[[symbol, b'0' + count as u8][length - 1], symbol]);
        self.out.bytes.truncate(end);
        Ok(())
    }
}
