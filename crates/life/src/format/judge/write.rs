//! The judge's output: the rows alone, with one space between values.

use std::fmt;

use util::{Bounds, Point};

use crate::cells::{Cells, Scanner};
use crate::format::chunks::Chunks;
use crate::plane::Rectangle;

/// The text of every eight cells.
static EIGHTS: [[u8; 16]; 256] = {
    let mut table = [[b' '; 16]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let cells = index / 8;
        let bit = index % 8;
        table[cells][2 * bit] = b'0' + (cells >> bit & 1) as u8;
        index += 1;
    }
    table
};

#[inline(never)]
pub fn write(cells: &Cells, area: Bounds, out: &mut Chunks) -> fmt::Result {
    let mut scanner = Scanner::new(cells);
    for y in area.min.y..area.max.y + 1 {
        if y > area.min.y {
            out.end_line()?;
        }
        for x in (0..area.width()).step_by(64) {
            out.flush_if_full()?;
            let eights = scanner.bits(Point::new(area.min.x + x as i64, y)).to_le_bytes();
            out.bytes.extend(eights.iter().flat_map(|&eight| EIGHTS[usize::from(eight)]));
        }
        // Take back the cells past the edge, and the last space.
        let surplus = 2 * (area.width().next_multiple_of(64) - area.width()) + 1;
        out.bytes.truncate(out.bytes.len() - surplus);
    }
    Ok(())
}
