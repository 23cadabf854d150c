//! Running the endless plane on whichever of `bits` and `quadtree` is faster just now.
//!
//! What `bits` takes is known beforehand: it steps every cell of the bounding box. What the tree
//! takes is known only afterwards: a few times as much where all is chaos, and next to nothing where
//! things repeat. So the tree gets a *credit*, a small share of what `bits` would take. It runs until
//! it has lost that much against `bits`, and gets another turn when the credit has grown again or the
//! pattern has thinned out.
//!
//! Costs are counted and not timed, so a job always takes the same course. Their unit is the time in
//! which `bits` steps one cell.

use std::num::NonZero;

use puzzle::Result;

use crate::area::Area;
use crate::bits;
use crate::board::{Board, CELLS, SPARE};
use crate::cells::Cells;
use crate::patch::{MARGIN, Stepper};
use crate::quadtree::{LEAF_COST, Leap, NODE_COST, leaf};
use crate::rule::{Edge, Rule};

/// The tree's credit, as a share of the cost of `bits`. The last leap can overdraw it.
const SHARE: f64 = 1.0 / 24.0;
/// A loss of about two milliseconds is not worth giving up what the tree has remembered.
const TRIFLE: f64 = 2e8;
/// A turn is worth having if the credit would last for so many generations of chaos. Fewer would not
/// show that a pattern repeats.
const TURN: u64 = 256;
/// Moving the cells into a tree takes as long as so many generations of `bits`.
const MOVE: f64 = 24.0;
/// What a generation of chaos costs the tree for each cell of a leaf that is not empty. Above each
/// set of four leaves there is about a third of a larger square.
const CHAOS: f64 = (LEAF_COST + NODE_COST / 3) as f64 / (leaf::SIDE.pow(3) / 2) as f64;

#[derive(Default)]
pub struct Choice {
    /// What `bits` took, or would have taken, for the generations so far.
    so_far: f64,
    /// How much more than that the tree has taken.
    lost: f64,
    /// While the tree is losing, its leaps grow no longer than this, or one could lose too much.
    losing_leap: Option<u64>,
}

impl Choice {
    /// Runs from 1 to all of the generations that are `left`, and says how many.
    pub fn run(
        &mut self,
        cells: &mut Cells,
        rule: Rule,
        left: u64,
        threads: Option<NonZero<usize>>,
    ) -> Result<u64> {
        let bits = cost_of_bits(cells, threads);
        let credit = SHARE * (self.so_far + bits * left as f64) - self.lost;
        // A move that finds no memory is not tried again before a turn has passed.
        let turn = TURN as f64 * bits;
        match cells {
            Cells::Patch(patch) if credit >= cost_of_turn(&patch.board, bits, left) => {
                self.losing_leap = None;
                self.lost += if cells.as_tree().is_ok() { MOVE * bits } else { credit + turn };
            }
            Cells::Tree(_) if credit < -TRIFLE => {
                self.lost += if cells.as_patch().is_ok() { MOVE * bits } else { credit - turn };
            }
            _ => {}
        }
        if let Cells::Patch(patch) = cells {
            match patch.run_batch(Stepper::Bits { threads }, rule, Edge::Grow, left) {
                Ok(generations) => {
                    self.so_far += bits * generations as f64;
                    return Ok(generations);
                }
                // The board cannot grow, but a tree may do with less. Then there is no way back.
                Err(_) if cells.as_tree().is_ok() => self.lost = f64::NEG_INFINITY,
                Err(error) => return Err(error),
            }
        }
        let Leap { generations, cost } =
            cells.as_tree()?.leap(rule, self.losing_leap.unwrap_or(left).min(left))?;
        let instead = (bits + cost_of_bits(cells, threads)) / 2.0 * generations as f64;
        self.so_far += instead;
        self.lost += cost as f64 - instead;
        let longest = generations.next_power_of_two().max(self.losing_leap.unwrap_or(0));
        self.losing_leap = (cost as f64 > instead).then_some(longest);
        Ok(generations)
    }
}

/// What one generation costs `bits`.
fn cost_of_bits(cells: &Cells, threads: Option<NonZero<usize>>) -> f64 {
    let Area { width, height, .. } = match cells {
        Cells::Patch(patch) => patch.area(),
        Cells::Tree(tree) => tree.live_area().unwrap_or(Area::sized(1, 1)).padded(MARGIN as i64),
    };
    // A board has spare rows, and its last strip is half empty.
    let (width, height) = (width + 2 * CELLS, height + 2 * SPARE);
    let worthwhile = bits::threads_for(width.saturating_mul(height), None);
    width as f64 * height as f64
        / threads.map_or(worthwhile, |asked| worthwhile.min(asked.get())) as f64
}

/// The most that a turn of the tree can lose, where a generation costs `bits` so much. On a thin
/// pattern this is less than nothing.
fn cost_of_turn(board: &Board, bits: f64, steps: u64) -> f64 {
    let chaos = CHAOS * board.cells_near_life(leaf::SIDE) as f64;
    MOVE * bits + (chaos - bits) * steps.min(TURN) as f64
}
