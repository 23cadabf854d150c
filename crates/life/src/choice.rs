//! Running the endless plane on whichever of `bits` and `quadtree` is faster just now.
//!
//! The cost of `bits` is known beforehand, since it steps every cell of the bounding box. The cost
//! of the tree is known only afterwards: a few times as much where all is chaos, and next to
//! nothing where things repeat. So the tree gets a *credit*, a small share of what `bits` would
//! take. The tree runs until it has lost that much against `bits`, and gets another turn when the
//! credit has grown again or the pattern has thinned out.
//!
//! Costs are counted and not timed, so a job takes the same course each time. The unit of cost is
//! the time in which `bits` steps one cell.

use std::num::NonZero;

use crate::bits;
use crate::board::{Board, CELLS, SPARE};
use crate::cells::Cells;
use crate::error::{Error, Result};
use crate::patch::MARGIN;
use crate::plane::{self, Rectangle};
use crate::quadtree::{LEAF_COST, Leap, NODE_COST, leaf};
use crate::rule::{Edge, Rule};
use crate::stepper::Stepper;

/// The tree's credit, as a share of the cost of `bits`. The last leap can overdraw it.
const CREDIT_SHARE: f64 = 1.0 / 24.0;
/// A loss of about two milliseconds is not worth giving up what the tree has remembered.
const IGNORED_LOSS: f64 = 2e8;
/// A turn is worth having if the credit would last for so many generations of chaos. Fewer would not
/// show that a pattern repeats.
const SHORTEST_TURN: u64 = 256;
/// Moving the cells into a tree takes as long as so many generations of `bits`.
const MOVE_COST: f64 = 24.0;
/// What a generation of chaos costs the tree for each cell of a leaf that is not empty. Above each
/// set of four leaves there is about a third of a larger square.
const CHAOS_COST: f64 = (LEAF_COST + NODE_COST / 3) as f64 / (leaf::SIDE.pow(3) / 2) as f64;

/// `bits` does not take over from a tree that is out of memory if it would need more than this,
/// which is about a day. A refusal is of more use than so long a wait.
const LONGEST_RESCUE: f64 = 1e16;

#[derive(Default)]
pub struct Choice {
    /// What `bits` took, or would have taken, for the generations so far.
    so_far: f64,
    /// How much more the tree has taken than `bits` would have.
    lost: f64,
    /// While the tree is losing, its leaps grow no longer than this, or one could lose too much.
    losing_leap: Option<u64>,
    /// Whether one engine has run out of memory, so that the other must finish.
    is_final: bool,
}

impl Choice {
    /// Runs some of the generations that are `left`, and says how many.
    #[inline(never)]
    pub fn run(
        &mut self,
        cells: &mut Cells,
        rule: Rule,
        left: u64,
        threads: Option<NonZero<usize>>,
    ) -> Result<u64> {
        let bits = cost_of_bits(cells, threads);
        if !self.is_final {
            self.choose(cells, bits, left);
        }
        let result = match cells {
            Cells::Patch(patch) => {
                let batch = patch.run_batch(Stepper::Bits { threads }, rule, Edge::Grow, left);
                // Only the tree counts its own cost.
                batch.map(|generations| Leap { generations, cost: 0 })
            }
            Cells::Tree(tree) => tree.leap(rule, self.losing_leap.unwrap_or(left).min(left), left),
        };
        let Leap { generations, cost } = match result {
            Ok(leap) => leap,
            Err(error) => {
                self.rescue(cells, error, bits * left as f64)?;
                return Ok(0);
            }
        };
        // The pattern may have spread in the meantime.
        let bits_cost = (bits + cost_of_bits(cells, threads)) / 2.0 * generations as f64;
        self.so_far += bits_cost;
        if matches!(cells, Cells::Tree(_)) && !self.is_final {
            let loss = cost as f64 - bits_cost;
            self.lost += loss;
            let longest = generations.next_power_of_two().max(self.losing_leap.unwrap_or(0));
            self.losing_leap = if loss > 0.0 { Some(longest) } else { None };
        }
        Ok(generations)
    }

    /// Hands the rest of the run to the other engine, or else gives the `error` of this one back.
    /// The argument `rest_on_bits` is what the rest would cost `bits`.
    fn rescue(&mut self, cells: &mut Cells, error: Error, rest_on_bits: f64) -> Result<()> {
        let is_too_long = matches!(cells, Cells::Tree(_)) && rest_on_bits > LONGEST_RESCUE;
        if self.is_final || is_too_long || matches!(error, Error::OffThePlane) {
            return Err(error);
        }
        if !change_engine(cells) {
            return Err(error);
        }
        self.is_final = true;
        self.losing_leap = None;
        Ok(())
    }

    /// Changes the engine if the credit says so. The argument `bits` is what one generation costs
    /// that engine.
    fn choose(&mut self, cells: &mut Cells, bits: f64, left: u64) {
        let credit = CREDIT_SHARE * (self.so_far + bits * left as f64) - self.lost;
        let is_due = match cells {
            Cells::Patch(patch) => credit >= cost_of_turn(&patch.board, bits, left),
            Cells::Tree(_) => credit < -IGNORED_LOSS,
        };
        if !is_due {
            return;
        }
        self.losing_leap = None;
        if change_engine(cells) {
            self.lost += MOVE_COST * bits;
            return;
        }
        // A change that finds no memory is not tried again before a turn has passed.
        let turn = SHORTEST_TURN as f64 * bits;
        self.lost += match cells {
            Cells::Patch(_) => credit + turn,
            Cells::Tree(_) => credit - turn,
        };
    }
}

/// Puts the cells into the other engine's form, and says whether there was memory for that.
fn change_engine(cells: &mut Cells) -> bool {
    match cells {
        Cells::Patch(_) => cells.as_tree().is_ok(),
        Cells::Tree(_) => cells.as_patch().is_ok(),
    }
}

/// What one generation costs `bits`.
fn cost_of_bits(cells: &Cells, threads: Option<NonZero<usize>>) -> f64 {
    let area = match cells {
        Cells::Patch(patch) => patch.area(),
        Cells::Tree(tree) => tree.live_area().unwrap_or(plane::ONE_CELL).grow(MARGIN as i64),
    };
    // A board has spare rows, and its last strip is half empty.
    let (width, height) = (area.width() + 2 * CELLS, area.height() + 2 * SPARE);
    let useful_threads = bits::threads_for(width.saturating_mul(height), None);
    let threads = threads.map_or(useful_threads, |asked| useful_threads.min(asked.get()));
    width as f64 * height as f64 / threads as f64
}

/// The most that a turn of the tree can lose, where `bits` is what one generation costs that
/// engine. On a sparse pattern the loss is negative.
fn cost_of_turn(board: &Board, bits: f64, steps: u64) -> f64 {
    let chaos = CHAOS_COST * board.cells_near_life(leaf::SIDE) as f64;
    MOVE_COST * bits + (chaos - bits) * steps.min(SHORTEST_TURN) as f64
}
