//! The `bits` engine: the two-bit idea at one bit a cell, still in place.
//!
//! Here the spare bits are at the ends of each word (see [`crate::board`]), and what they remember
//! is the old state of the neighbouring words' edge cells. Refreshing them reads only real cells and
//! writes only spare ones, so it is safe in place. After it, every column of words can run for
//! [`SPARE`] generations on its own: errors creep in from the sides one bit a generation, and so do
//! not reach a real cell.
//!
//! [`walk`] steps a strip, [`logic`] is the rule on whole vectors, and [`torus`] joins the edges.
//! Strips that need nothing from each other also divide among threads.

mod logic;
mod torus;
mod walk;

use std::num::NonZero;
use std::thread;

use puzzle::{Context, Result};

use crate::board::{Board, CELLS, SPARE, Strip};
use crate::rule::Rule;
use walk::{Round, Walk};

/// The cells that a thread needs to pay for being started once a round.
const CELLS_A_THREAD: usize = 16 << 20;

/// Runs `steps` generations. On one thread it allocates nothing.
pub fn advance(
    board: &mut Board,
    rule: Rule,
    wrap: bool,
    steps: u64,
    threads: Option<NonZero<usize>>,
) -> Result<()> {
    let (area, level) = (board.area(), board.level());
    let threads =
        threads.map_or_else(|| worthwhile(area.width.saturating_mul(area.height)), NonZero::get);
    // A torus cannot lend more rows or columns to its other side than it has.
    let most = if wrap { SPARE.min(area.width).min(area.height) } else { SPARE };
    board.strips().iter_mut().for_each(Strip::align);
    let mut left = steps;
    while left > 0 {
        let generations = left.min(most as u64) as usize;
        left -= generations as u64;
        if wrap {
            torus::lend(board, generations);
        }
        let round = Round { rule, generations, area, margin: if wrap { generations } else { 0 } };
        let run = |first: usize, strips: &mut [Strip]| level.run(Walk { round, first, strips });
        match board.strips() {
            strips if threads == 1 || strips.len() == 1 => run(0, strips),
            strips => in_parallel(strips, level.lanes(), threads, &run)?,
        }
    }
    if wrap {
        torus::clear(board);
    }
    Ok(())
}

fn worthwhile(cells: usize) -> usize {
    match cells / CELLS_A_THREAD {
        0 | 1 => 1,
        most => most.min(thread::available_parallelism().map_or(1, NonZero::get)),
    }
}

/// Gives each thread some adjacent strips, and the x of their first cell.
fn in_parallel(
    strips: &mut [Strip],
    lanes: usize,
    threads: usize,
    run: &(dyn Fn(usize, &mut [Strip]) + Sync),
) -> Result<()> {
    let share = strips.len().div_ceil(threads);
    for seam in (share..strips.len()).step_by(share) {
        let (left, right) = strips.split_at_mut(seam);
        walk::refresh_seam(left[seam - 1].words_mut(), right[0].words_mut(), lanes);
    }
    let (own, others) = strips.split_at_mut(share);
    thread::scope(|scope| {
        for (strips, index) in others.chunks_mut(share).zip(1..) {
            let work = move || run(index * share * lanes * CELLS, strips);
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .context("cannot start a thread; try fewer with --threads")?;
        }
        run(0, own);
        Ok(())
    })
}
