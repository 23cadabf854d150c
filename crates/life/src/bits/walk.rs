//! Stepping strips in place.
//!
//! A walk goes down a strip with the sums of the rows above and below in registers, and overwrites
//! each row as it passes. To stay in the cache, all generations of a round go down together, a
//! block at a time and each one row behind the last. A row needs the row below it from the
//! generation before, and this lag makes sure that row is ready. With blocks of 6 rows and a round
//! of 3 generations:
//!
//! ```text
//!   row             0  1  2  3  4  5  6  7  8  9 10 11 12
//!   refresh        [   first block  ][  second block  ][ …
//!   generation 1   [             ][                ][ …
//!   generation 2   [          ][                ][ …
//!   generation 3   [       ][                ][ …
//! ```
//!
//! The row above a generation's block is overwritten by then, so its old state is carried over.

use std::ops::Range;

use util::Bounds;
use vector::{Kernel, Lanes, MAX_LANES};

use super::logic::{Life, Line, Logic, Polynomial, Terms};
use crate::board::{CELLS, SPARE, Strip};
use crate::plane::Rectangle;
use crate::rule::Rule;

/// A block takes 16 KiB, so that it and the next strip's block fit the fastest cache.
const BLOCK_WORDS: usize = 2048;
/// The spare bits at the two ends of a word.
const LOW: u64 = (1 << SPARE) - 1;
const HIGH: u64 = LOW << (64 - SPARE);

/// The generations between two refreshes.
#[derive(Clone, Copy)]
pub struct Round {
    pub rule: Rule,
    pub generations: usize,
    pub area: Bounds,
    /// How far outside the grid cells may live.
    pub margin: usize,
}

/// One round on adjacent strips, whose outermost spare bits are fresh already.
pub struct Walk<'a> {
    pub round: Round,
    /// The x of the first cell.
    pub first: usize,
    pub strips: &'a mut [Strip],
}

impl Kernel for Walk<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        match Terms::unless_life(self.round.rule) {
            None => self.all_strips::<V>(&Life),
            Some(terms) => self.all_strips::<V>(&Polynomial::new(terms)),
        }
    }
}

impl Walk<'_> {
    #[inline(always)]
    fn all_strips<V: Lanes>(self, logic: &impl Logic<V>) {
        let Self { round, first: mut x, mut strips } = self;
        let top = SPARE - round.margin;
        let bottom = SPARE + round.area.height() + round.margin;
        while let [strip, rest @ ..] = strips {
            let words = strip.words_mut();
            let inside = V::load(&round.inside(x));
            // For each generation, the old state of the row that it overwrote last.
            let mut above = [V::splat(0); SPARE];
            for start in (top..bottom + round.generations).step_by(BLOCK_WORDS / V::LEN) {
                let block = |lag: usize| -> Range<usize> {
                    let row = |row: usize| row.saturating_sub(lag).clamp(top, bottom) * V::LEN;
                    row(start)..row(start + BLOCK_WORDS / V::LEN)
                };
                let fresh = block(0);
                let next = match rest {
                    [next, ..] => &mut next.words_mut()[fresh.clone()],
                    [] => &mut [],
                };
                refresh(&mut words[fresh], next, inside);
                for (above, lag) in above[..round.generations].iter_mut().zip(1..) {
                    let Range { start, end } = block(lag);
                    *above = generation(&mut words[start..end + V::LEN], *above, inside, logic);
                }
            }
            strips = rest;
            x += V::LEN * CELLS;
        }
    }
}

impl Round {
    /// The bits in which cells may live, for the words from the one with cell `x` on.
    #[inline(never)]
    fn inside(&self, x: usize) -> [u64; MAX_LANES] {
        std::array::from_fn(|lane| {
            let bits_before = |edge: usize| {
                let count = edge.saturating_sub(x + lane * CELLS).min(64);
                !u64::MAX.unbounded_shl(count as u32)
            };
            bits_before(SPARE + self.area.width() + self.margin) & !bits_before(SPARE - self.margin)
        })
    }
}

/// Refreshes the spare bits where the strips of two threads meet.
pub fn refresh_seam(left: &mut [u64], right: &mut [u64], lanes: usize) {
    for (left, right) in left.chunks_exact_mut(lanes).zip(right.chunks_exact_mut(lanes)) {
        let last = left[lanes - 1];
        let first = right[0];
        left[lanes - 1] = (last & !HIGH) | (first << CELLS & HIGH);
        right[0] = (first & !LOW) | (last >> CELLS & LOW);
    }
}

/// Refreshes the spare bits within a strip, and those on both sides of its seam with the `next`.
/// After the last strip, `next` is empty.
#[inline(always)]
fn refresh<V: Lanes>(words: &mut [u64], next: &mut [u64], inside: V) {
    // The spare bits that face another strip, and those that face another word of this one.
    let seam_low = in_lane::<V>(0, LOW);
    let seam_high = in_lane::<V>(V::LEN - 1, HIGH);
    let low = V::splat(LOW) ^ seam_low;
    let high = V::splat(HIGH) ^ seam_high;
    let mut next = next.chunks_exact_mut(V::LEN);
    for words in words.chunks_exact_mut(V::LEN) {
        let mut row = V::load(words);
        let from_left = row.rotate_up().shr(CELLS as u32);
        row = select(low, from_left, select(high, row.rotate_down().shl(CELLS as u32), row));
        if let Some(next) = next.next() {
            let next_row = V::load(next);
            row = select(seam_high, next_row.rotate_down().shl(CELLS as u32), row);
            select(seam_low, from_left, next_row).store(next);
        }
        (row & inside).store(words);
    }
}

/// A vector with `word` in one lane, and 0 in the others.
#[inline(always)]
fn in_lane<V: Lanes>(lane: usize, word: u64) -> V {
    let mut words = [0; MAX_LANES];
    words[lane] = word;
    V::load(&words)
}

#[inline(always)]
fn select<V: Lanes>(mask: V, if_set: V, otherwise: V) -> V {
    (mask & if_set) | (!mask & otherwise)
}

/// Steps all rows of `words` but the last. Takes the old state of the row above the first, and
/// gives that of the last row stepped.
#[inline(always)]
fn generation<V: Lanes, L: Logic<V>>(mut words: &mut [u64], above: V, inside: V, logic: &L) -> V {
    let mut window = (Line::new(above), Line::new(V::load(words)));
    // Several rows a turn save the loop's own work, and the moves from register to register.
    const UNROLLED: usize = 4;
    while L::IS_SHORT && words.len() >= (UNROLLED + 1) * V::LEN {
        window = rows::<V, UNROLLED>(words, window, inside, logic);
        words = &mut words[UNROLLED * V::LEN..];
    }
    while words.len() >= 2 * V::LEN {
        window = rows::<V, 1>(words, window, inside, logic);
        words = &mut words[V::LEN..];
    }
    window.0.cells
}

/// Steps so many rows, given the first of them and the one above. Gives those two lines for the
/// rows that follow.
#[inline(always)]
fn rows<V: Lanes, const ROWS: usize>(
    words: &mut [u64],
    (mut above, mut line): (Line<V>, Line<V>),
    inside: V,
    logic: &impl Logic<V>,
) -> (Line<V>, Line<V>) {
    for row in 0..ROWS {
        let below = Line::new(V::load(&words[(row + 1) * V::LEN..]));
        (logic.next(above, line, below) & inside).store(&mut words[row * V::LEN..]);
        above = line;
        line = below;
    }
    (above, line)
}
