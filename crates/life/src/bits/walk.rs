//! Stepping strips in place.
//!
//! A walk goes down a strip with the sums of the rows above and below in registers, and overwrites
//! each row as it passes. To stay in the cache, all generations of a round go down together, a block
//! at a time and each one row behind the last.

use std::ops::Range;

use vector::{Kernel, Lanes, MAX_LANES};

use super::logic::{Life, Logic, Pair, Polynomial};
use crate::board::{Area, CELLS, SPARE, Strip};
use crate::rule::Rule;

/// The words of a block: 16 KiB.
const BLOCK: usize = 2048;
const LOW: u64 = (1 << SPARE) - 1;
const HIGH: u64 = LOW << (64 - SPARE);

/// The generations between two refreshes.
#[derive(Clone, Copy)]
pub struct Round {
    pub rule: Rule,
    pub generations: usize,
    pub area: Area,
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
        match self.round.rule {
            Rule::LIFE => self.all_strips::<V>(&Life),
            rule => self.all_strips::<V>(&Polynomial::new(rule)),
        }
    }
}

impl Walk<'_> {
    #[inline(always)]
    fn all_strips<V: Lanes>(self, logic: &impl Logic<V>) {
        let Self { round, first: mut x, mut strips } = self;
        let (top, bottom) = (SPARE - round.margin, SPARE + round.area.height + round.margin);
        while let [strip, rest @ ..] = strips {
            let (words, inside) = (strip.words_mut(), V::load(&round.inside(x)));
            // For each generation, the old state of the row that it overwrote last.
            let mut above = [V::splat(0); SPARE];
            for start in (top..bottom + round.generations).step_by(BLOCK / V::LEN) {
                let block = |lag: usize| -> Range<usize> {
                    let row = |row: usize| row.saturating_sub(lag).clamp(top, bottom) * V::LEN;
                    row(start)..row(start + BLOCK / V::LEN)
                };
                if let Some(next) = rest.first_mut() {
                    refresh_seam(&mut words[block(0)], &mut next.words_mut()[block(0)], V::LEN);
                }
                refresh(&mut words[block(0)], inside);
                for (above, lag) in above[..round.generations].iter_mut().zip(1..) {
                    let Range { start, end } = block(lag);
                    *above = generation(&mut words[start..end + V::LEN], *above, inside, logic);
                }
            }
            (strips, x) = (rest, x + V::LEN * CELLS);
        }
    }
}

impl Round {
    /// The bits in which cells may live, for the words from the one with cell `x` on.
    fn inside(&self, x: usize) -> [u64; MAX_LANES] {
        std::array::from_fn(|lane| {
            let bits_before = |edge: usize| {
                let count = edge.saturating_sub(x + lane * CELLS).min(64);
                !u64::MAX.unbounded_shl(count as u32)
            };
            bits_before(SPARE + self.area.width + self.margin) & !bits_before(SPARE - self.margin)
        })
    }
}

/// Refreshes the spare bits where two strips meet.
#[inline(always)]
pub fn refresh_seam(left: &mut [u64], right: &mut [u64], lanes: usize) {
    for (left, right) in left.chunks_exact_mut(lanes).zip(right.chunks_exact_mut(lanes)) {
        let (last, first) = (left[lanes - 1], right[0]);
        left[lanes - 1] = (last & !HIGH) | (first << CELLS & HIGH);
        right[0] = (first & !LOW) | (last >> CELLS & LOW);
    }
}

/// Refreshes the spare bits within a strip.
#[inline(always)]
fn refresh<V: Lanes>(words: &mut [u64], inside: V) {
    let (mut low, mut high) = ([LOW; MAX_LANES], [HIGH; MAX_LANES]);
    (low[0], high[V::LEN - 1]) = (0, 0);
    let (low, high) = (V::load(&low), V::load(&high));
    for words in words.chunks_exact_mut(V::LEN) {
        let row = V::load(words);
        let (left, right) =
            (row.rotate_up().shr(CELLS as u32), row.rotate_down().shl(CELLS as u32));
        (((row & !(low | high)) | (left & low) | (right & high)) & inside).store(words);
    }
}

/// Steps all rows of `words` but the last. Takes the old state of the row above the first, and
/// gives that of the last row stepped.
#[inline(always)]
fn generation<V: Lanes>(words: &mut [u64], mut old: V, inside: V, logic: &impl Logic<V>) -> V {
    let (first, rest) = words.split_at_mut(V::LEN);
    let (mut target, mut live) = {
        let live = V::load(first);
        (first, live)
    };
    let (mut above, (mut beside, mut whole)) = (sums(old).1, sums(live));
    for next in rest.chunks_exact_mut(V::LEN) {
        let next_live = V::load(next);
        let (next_beside, below) = sums(next_live);
        (logic.next(live, above, beside, below) & inside).store(target);
        (old, above) = (live, whole);
        (target, live, beside, whole) = (next, next_live, next_beside, below);
    }
    old
}

/// For each cell of a row, the sum of the two beside it, and that with the cell itself.
#[inline(always)]
fn sums<V: Lanes>(row: V) -> (Pair<V>, Pair<V>) {
    let (left, right) = (row.shl(1), row.shr(1));
    ((left ^ right, left & right), V::add3(left, right, row))
}
