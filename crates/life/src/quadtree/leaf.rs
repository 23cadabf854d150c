//! The smallest squares of the tree, which hold cells, and stepping four of them with vectors.

use vector::{Kernel, Lanes, Level, MAX_LANES};

use super::mix;
use crate::bits::logic::{Life, Line, Logic, Polynomial, Terms};

/// A row of a leaf, with its left cell in the lowest bit. Two side by side fill a word.
pub type LeafRow = u32;
pub const SIDE: usize = LeafRow::BITS as usize;
pub const LEVEL: u32 = SIDE.ilog2();

#[derive(Clone, Copy)]
pub struct Leaf(pub [LeafRow; SIDE]);

impl Leaf {
    pub const EMPTY: Self = Self([0; SIDE]);

    #[inline]
    pub fn hash(&self) -> u64 {
        let word = |y: usize| u64::from(self.0[y]) | u64::from(self.0[y + 1]) << 32;
        // The terms of a sum need not wait for each other. Each has a key for its place.
        (0..SIDE).step_by(4).fold(0, |sum, y| {
            let key = (y as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            sum.wrapping_add(mix(word(y) ^ key, word(y + 2) ^ key))
        })
    }
}

impl PartialEq for Leaf {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // Without an early way out, this is a few vector instructions.
        self.0.iter().zip(&other.0).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
    }
}

/// The middle half of the square that four leaves make.
pub fn middle([nw, ne, sw, se]: [&Leaf; 4]) -> Leaf {
    let (mut leaf, half) = (Leaf::EMPTY, SIDE / 2);
    for y in 0..half {
        leaf.0[y] = nw.0[half + y] >> half | ne.0[half + y] << half;
        leaf.0[half + y] = sw.0[y] >> half | se.0[y] << half;
    }
    leaf
}

/// The middle half of four leaves after at most `SIDE / 2` generations of a rule, which is B3/S23
/// if it has no `terms`.
///
/// Each row of the four is a word, and a vector holds rows that follow each other. Most rows need
/// not be stepped, for two reasons:
///
/// ```text
///   ┌─────────────────────┐
///   │ rim                 │   The rim is too far away to reach the middle in the generations
///   │   ┌─────────────┐   │   that are left. It grows by a cell in each.
///   │   │ ##    #     │   │
///   │   │ ##    #     │   │   A block and a blinker are as they were two generations ago. Such
///   │   │       #     │   │   rows stay so until a change comes near.
///   │ ┄┄│┄┄┄┄┄┄┄┄┄┄┄┄┄│┄┄ │ ┐
///   │   │   #         │   │ │
///   │   │    #        │   │ │ So only the rows around the glider are stepped.
///   │   │  ###        │   │ │
///   │ ┄┄│┄┄┄┄┄┄┄┄┄┄┄┄┄│┄┄ │ ┘
///   │   └─────────────┘   │
///   └─────────────────────┘
/// ```
///
/// Even and odd generations each have their own copy of the rows. So a row that is left alone has
/// its cells of two generations ago, which are the right ones.
pub fn step(
    quarters: [&Leaf; 4],
    generations: usize,
    terms: Option<Terms>,
    vectors: Level,
) -> Leaf {
    vector::run!(vectors, Step { quarters, generations, terms })
}

/// The generations between two looks at which rows change. A look takes time, and what is settled
/// shows at the first.
const STAGES: [usize; 5] = [2, 2, 4, 4, 4];

/// The rows of four leaves, and a vector more, so that the last one may begin at any row.
#[repr(align(64))]
struct Rows([u64; 2 * SIDE + MAX_LANES]);

struct Step<'a> {
    quarters: [&'a Leaf; 4],
    generations: usize,
    terms: Option<Terms>,
}

impl Kernel for Step<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Leaf {
        match self.terms {
            None => self.by::<V>(&Life),
            Some(terms) => self.by::<V>(&Polynomial::new(terms)),
        }
    }
}

impl Step<'_> {
    #[inline(always)]
    fn by<V: Lanes>(self, logic: &impl Logic<V>) -> Leaf {
        let (mut even, mut odd) = (Rows([0; _]), Rows([0; _]));
        let (mut now, mut before) = (&mut even.0, &mut odd.0);
        let [nw, ne, sw, se] = self.quarters;
        for y in 0..SIDE {
            now[y] = u64::from(nw.0[y]) | u64::from(ne.0[y]) << SIDE;
            now[SIDE + y] = u64::from(sw.0[y]) | u64::from(se.0[y]) << SIDE;
        }
        // A bit for the first row of each vector that has changed. At first that is all life.
        let mut changed = 0u64;
        for vector in 0..2 * SIDE / V::LEN {
            let y = vector * V::LEN;
            changed |= u64::from(!V::load(&now[y..]).is_zero()) << y;
        }

        let mut left = self.generations;
        for &stage in &STAGES {
            if changed == 0 || left == 0 {
                break;
            }
            // The rows that a change can reach in this stage, without the rim.
            let (stage, rim) = (stage.min(left), SIDE / 2 - left + 1);
            let top = (changed.trailing_zeros() as usize).saturating_sub(stage).max(rim);
            let end = (changed.ilog2() as usize + V::LEN + stage).min(2 * SIDE - rim);
            for generation in 1..stage + 1 {
                left -= 1;
                let rim = SIDE / 2 - left;
                let watched = (generation == stage).then_some(u64::MAX << (2 * rim) >> rim);
                changed = Pass { now, next: before, top, end, watched }.run(logic);
                (now, before) = (before, now);
            }
        }

        // If generations are left, the two copies take turns in them.
        let (rows, mut leaf) = (if left.is_multiple_of(2) { now } else { before }, Leaf::EMPTY);
        for y in 0..SIDE {
            leaf.0[y] = (rows[SIDE / 2 + y] >> (SIDE / 2)) as LeafRow;
        }
        leaf
    }
}

/// One generation of the rows from `top` to before `end`.
struct Pass<'a> {
    now: &'a [u64],
    /// Holds the generation before `now`, which is overwritten.
    next: &'a mut [u64],
    top: usize,
    end: usize,
    /// The columns in which to look for changes, if this pass looks.
    watched: Option<u64>,
}

impl Pass<'_> {
    /// Gives a bit for the first row of each vector in which it has seen a change.
    #[inline(always)]
    fn run<V: Lanes>(self, logic: &impl Logic<V>) -> u64 {
        let (mut y, mut changed) = (self.top, 0);
        while y < self.end {
            let (rows, next) = (&self.now[y - 1..y + 1 + V::LEN], &mut self.next[y..y + V::LEN]);
            let (above, middle, below) = (V::load(rows), V::load(&rows[1..]), V::load(&rows[2..]));
            let cells = logic.next(Line::new(above), Line::new(middle), Line::new(below));
            if let Some(columns) = self.watched {
                let differences = (cells ^ V::load(next)) & V::splat(columns);
                changed |= u64::from(!differences.is_zero()) << y;
            }
            cells.store(next);
            y += V::LEN;
        }
        changed
    }
}
