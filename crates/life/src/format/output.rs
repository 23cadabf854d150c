//! A world as text: whether the text is small enough to write, and which writer makes it.

use std::fmt;

use util::Bounds;

use super::chunks::Chunks;
use super::{Format, cells, json, judge, macrocell, rle};
use crate::cells::Cells;
use crate::error::{Error, Result};
use crate::limits::MAX_SIDE;
use crate::plane::Rectangle;
use crate::rule::{Edge, RuleAndSurface, Surface};
use crate::world::World;

/// An output may be so many times the memory limit: as large as the largest input, and more than any
/// board in memory takes to write.
const TIMES_THE_LIMIT: u128 = 16;

/// A world as text, without the last line end.
pub struct Written {
    cells: Cells,
    format: Format,
    extent: Bounds,
    /// The rule with the size of a bounded grid, which a file must state for the run to be resumed.
    rule: RuleAndSurface,
    generation: Option<u128>,
}

impl Written {
    /// Refuses at once what would be too large to write.
    pub fn new(world: World, format: Format) -> Result<Self> {
        let extent = world.extent();
        let (width, height) = (extent.width(), extent.height());
        let World { mut cells, rule, edge, generation } = world;
        match format {
            // Dropping the results gives the writer the same free memory whichever engine ran.
            Format::Macrocell => cells.as_tree()?.drop_results(),
            _ => admit(&cells, width, height, format)?,
        }
        let surface = match edge {
            Edge::Grow => None,
            Edge::Dead | Edge::Wrap => Some(Surface { width, height, wrap: edge == Edge::Wrap }),
        };
        Ok(Self { cells, format, extent, rule: RuleAndSurface { rule, surface }, generation })
    }
}

/// Refuses a text that would be too large. The check looks at the cells and not at how they are
/// held, so all engines refuse the same texts.
fn admit(cells: &Cells, width: usize, height: usize, format: Format) -> Result<()> {
    let limit = cells.memory().bytes();
    let most = TIMES_THE_LIMIT * u128::from(limit);
    let cell_bytes = if matches!(format, Format::Judge | Format::Json) { 2 } else { 1 };
    let fits = width as u128 * height as u128 * cell_bytes <= most && width.max(height) <= MAX_SIDE;
    // RLE leaves out what is dead. A live cell may cost it one long count and three symbols.
    let run_bytes = u128::from(width.max(height).ilog10() + 4);
    let is_sparse = || cells.population().saturating_mul(run_bytes) <= limit.into();
    if fits || (format == Format::Rle && is_sparse()) {
        return Ok(());
    }
    Err(Error::TooMuchToWrite { population: cells.population(), width, height })
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cells, generation, format, rule, extent } = self;
        let mut out = Chunks::new(f);
        match (format, cells) {
            (Format::Judge, _) => judge::write(cells, *extent, &mut out)?,
            (Format::Json, _) => json::write(cells, *extent, &mut out)?,
            (Format::Cells, _) => cells::write(cells, *extent, b'O', &mut out)?,
            (Format::Picture, _) => cells::write(cells, *extent, b'#', &mut out)?,
            (Format::Rle, _) => rle::write(cells, *rule, *generation, &mut out)?,
            (Format::Macrocell, Cells::Tree(tree)) => {
                macrocell::write(tree, *rule, *generation, &mut out)?
            }
            (Format::Macrocell, Cells::Patch(_)) => unreachable!("`new` has made a tree"),
        }
        out.flush()
    }
}
