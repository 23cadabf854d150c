//! One row of cells as a string of bits: what passes between the formats and the board.

use std::ops::Range;

/// A row with no end: past what has been set, all is dead.
#[derive(Default)]
pub struct Row {
    words: Vec<u64>,
}

impl Row {
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Makes the row the given pieces, of `CELLS` cells each.
    #[inline]
    pub fn fill_from<const CELLS: usize>(&mut self, pieces: impl Iterator<Item = u64>) {
        self.words.clear();
        // Each piece goes into the word that is being filled. `fold` runs nested iterators as nested
        // loops, which `for` does not.
        let (last, _) = pieces.fold((0, 0), |(word, filled), piece| {
            let word = word | piece << filled;
            if filled + CELLS < 64 {
                return (word, filled + CELLS);
            }
            self.words.push(word);
            (piece >> (64 - filled), filled + CELLS - 64)
        });
        self.words.push(last);
    }

    /// The 64 cells from `x` on, the first in the lowest bit.
    #[inline]
    pub fn bits(&self, x: i64) -> u64 {
        let word = |index: i64| u128::from(self.words.get(index as usize).copied().unwrap_or(0));
        ((word(x >> 6) | word((x >> 6) + 1) << 64) >> (x & 63)) as u64
    }

    /// Makes those of the 64 cells from `x` on live that are set in `bits`.
    #[inline]
    pub fn set_bits(&mut self, x: usize, bits: u64) {
        if self.words.len() < x / 64 + 2 {
            self.words.resize(x / 64 + 2, 0);
        }
        let spread = u128::from(bits) << (x % 64);
        self.words[x / 64] |= spread as u64;
        self.words[x / 64 + 1] |= (spread >> 64) as u64;
    }

    /// Makes a run of cells live.
    #[inline]
    pub fn set_run(&mut self, run: Range<usize>) {
        // Most runs lie within one word that the row already has.
        let first = run.start % 64;
        let length = run.len();
        match self.words.get_mut(run.start / 64) {
            Some(word) if first + length < 64 => *word |= ((1 << length) - 1) << first,
            _ => self.set_long_run(run),
        }
    }

    #[inline(never)]
    fn set_long_run(&mut self, mut run: Range<usize>) {
        while !run.is_empty() {
            self.set_bits(run.start, u64::MAX >> 64usize.saturating_sub(run.len()));
            run.start += 64;
        }
    }

    /// The runs of live cells, from the left.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        // A run begins and ends where a cell differs from the one before it.
        let changes_in =
            |index: usize| self.bits(64 * index as i64) ^ self.bits(64 * index as i64 - 1);
        let mut index = 0;
        let mut changes = changes_in(0);
        let mut next_change = move || {
            while changes == 0 && index < self.words.len() {
                index += 1;
                changes = changes_in(index);
            }
            let bit = changes.trailing_zeros() as usize;
            changes &= changes.checked_sub(1)?;
            Some(64 * index + bit)
        };
        std::iter::from_fn(move || Some(next_change()?..next_change()?))
    }
}
