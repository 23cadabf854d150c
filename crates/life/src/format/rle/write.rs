//! Writing RLE.

use std::fmt;
use std::io::Write;

use crate::area::Area;
use crate::format::Chunks;
use crate::row::Row;
use crate::rule::{Spelling, Surface};
use crate::world::{Edge, World};

const MAX_LINE: usize = 70;

/// Writes the live cells, with the rule, the edges and the position that it takes to resume.
pub fn write(world: &World, out: &mut Chunks) -> fmt::Result {
    let Area { width, height, .. } = world.board.area();
    let surface = (world.edge != Edge::Grow).then_some(Surface {
        width,
        height,
        wrap: world.edge == Edge::Wrap,
    });
    let live =
        world.board.live_area().unwrap_or(Area { corner: -world.origin, width: 0, height: 0 });
    let (position, rule) = (world.origin + live.corner, Spelling { rule: world.rule, surface });
    writeln!(
        out.bytes,
        "#CXRLE Pos={position}\nx = {}, y = {}, rule = {rule}",
        live.width, live.height
    )
    .map_err(|_| fmt::Error)?;

    let (mut lines, mut row, mut last_y) =
        (Lines { out, length: 0 }, Row::default(), live.corner.y);
    for y in live.corner.y..live.end().y {
        world.board.read_row(y, &mut row);
        let mut x = live.corner.x as usize;
        for run in row.runs() {
            lines.run((y - last_y) as usize, b'$')?;
            lines.run(run.start - x, b'b')?;
            lines.run(run.len(), b'o')?;
            (x, last_y) = (run.end, y);
        }
    }
    lines.run(1, b'!')
}

/// Breaks runs into lines.
struct Lines<'a, 'b, 'f> {
    out: &'a mut Chunks<'b, 'f>,
    length: usize,
}

impl Lines<'_, '_, '_> {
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
            return write!(self.out.bytes, "{count}{}", char::from(symbol)).map_err(|_| fmt::Error);
        }
        // In a soup, a branch on whether the count is written could not be predicted.
        let end = self.out.bytes.len() + length;
        self.out.bytes.extend_from_slice(&[[symbol, b'0' + count as u8][length - 1], symbol]);
        self.out.bytes.truncate(end);
        Ok(())
    }
}
