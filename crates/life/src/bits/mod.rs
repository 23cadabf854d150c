//! The `bits` engine: the two-bit idea at one bit a cell, still in place.
//!
//! In this engine the spare bits are at the ends of each word (see [`crate::board`]), and what they
//! remember is the old state of the neighbouring words' edge cells. Refreshing them reads only real
//! cells and writes only spare ones, so it is safe in place. After a refresh, every column of words
//! can run for [`SPARE`] generations on its own: errors creep in from the sides one bit a
//! generation, and so do not reach a real cell.
//!
//! [`walk`] steps a strip, [`logic`] is the rule on whole vectors, and [`torus`] joins the edges.
//! Strips that need nothing from each other also divide among [`threads`].

pub mod logic;
mod threads;
mod torus;
mod walk;

use std::num::NonZero;

use crate::board::{Board, SPARE};
use crate::error::Result;
use crate::plane::Rectangle;
use crate::rule::Rule;
use walk::{Round, Walk};

/// Runs `steps` generations. A run on one thread allocates nothing.
#[inline(never)]
pub fn advance(
    board: &mut Board,
    rule: Rule,
    wrap: bool,
    steps: u64,
    threads: Option<NonZero<usize>>,
) -> Result<()> {
    let area = board.area();
    let level = board.level();
    let strips = board.strips();
    // A torus cannot copy more rows or columns to its other side than it has.
    let most = if wrap { SPARE.min(area.width()).min(area.height()) } else { SPARE };
    let rounds = steps.div_ceil(most as u64);
    let round = |number: u64| {
        let generations = (steps - number * most as u64).min(most as u64) as usize;
        Round { rule, generations, area, margin: if wrap { generations } else { 0 } }
    };
    // A single round is over before a thread has paid for itself.
    let cells = if rounds > 1 { area.width().saturating_mul(area.height()) } else { 0 };
    let threads = threads_for(cells, threads).min(strips.len());

    for strip in &mut *strips {
        strip.align();
    }
    if threads > 1 {
        threads::run(strips, level, threads, rounds, &round)?;
    } else {
        for number in 0..rounds {
            let round = round(number);
            torus::copy_edges(strips, round, level.lanes());
            vector::run!(level, Walk { round, first: 0, strips });
        }
    }
    if wrap {
        torus::clear(strips, area, level.lanes());
    }
    Ok(())
}

/// The threads that were asked for, or else as many as pay off for so many cells.
pub fn threads_for(cells: usize, asked: Option<NonZero<usize>>) -> usize {
    match asked {
        Some(threads) => threads.get(),
        None => threads::useful_threads(cells),
    }
}
