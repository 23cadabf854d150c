//! The `two-bit` engine: a cell holds its old state and its new one side by side.
//!
//! A cell is an integer but needs only bit 0. So the first pass writes the next state into bit 1,
//! where neighbours that still count bit 0 do not see it. The second pass shifts it down.
//!
//! ```text
//! between the passes:   00 stays dead    01 dies    10 is born    11 survives
//! ```

use util::{Grid, Point};

use crate::rule::Rule;

/// One generation of a grid of 0s and 1s. Outside is dead, unless the edges `wrap`.
pub fn step(grid: &mut Grid<u8>, rule: Rule, wrap: bool) {
    for at in grid.points() {
        let old = |at: Point| match grid.get(at) {
            Some(cell) => cell & 1,
            None if wrap => grid[grid.wrap(at)] & 1,
            None => 0,
        };
        let live = old(at) == 1;
        let neighbours: u8 = at.neighbours8().into_iter().map(old).sum();
        let next = match rule {
            // B3/S23: born with 3 live neighbours, and survives with 2 or 3.
            // `|` and `&` save two branches that cannot be predicted.
            Rule::LIFE => (neighbours == 3) | (live & (neighbours == 2)),
            other => other.next(live, neighbours),
        };
        grid[at] |= u8::from(next) << 1;
    }
    // No old state is needed any more.
    for cell in grid.cells_mut() {
        *cell >>= 1;
    }
}
