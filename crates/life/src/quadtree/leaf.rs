//! The smallest squares of the tree, which hold cells, and stepping four of them with vectors.

use vector::{Kernel, Lanes, Level, MAX_LANES};

use crate::bits::logic::{Life, Line, Logic, Polynomial, Terms};
use crate::hash::mix;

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
        let (even, odd) = (&mut even.0, &mut odd.0);
        let [nw, ne, sw, se] = self.quarters;
        for y in 0..SIDE {
            even[y] = u64::from(nw.0[y]) | u64::from(ne.0[y]) << SIDE;
            even[SIDE + y] = u64::from(sw.0[y]) | u64::from(se.0[y]) << SIDE;
        }
        // A bit for the first row of each vector that has changed. At first that is all life.
        let mut changed = 0u64;
        for vector in 0..2 * SIDE / V::LEN {
            let y = vector * V::LEN;
            changed |= u64::from(!V::load(&even[y..]).is_zero()) << y;
        }

        // This is the rim of the generation to come. Generations are stepped in pairs, so after an
        // odd number of them there is one more, which is not used.
        let mut rim = SIDE / 2 - self.generations + 1;
        for &stage in &STAGES {
            if changed == 0 || rim > SIDE / 2 {
                break;
            }
            // The rows that a change can reach in this stage, in whole vectors.
            let top = (changed.trailing_zeros() as usize).saturating_sub(stage).max(rim);
            let end = (changed.ilog2() as usize + V::LEN + stage).min(2 * SIDE - rim).max(top);
            let rows = top - 1..top + (end - top).next_multiple_of(V::LEN) + 1;
            let (even, odd) = (&mut even[rows.clone()], &mut odd[rows]);
            let next_rim = (rim + stage).min(SIDE / 2 + 1);
            while rim < next_rim {
                generation(even, odd, None, logic);
                let watched =
                    (rim + 2 >= next_rim).then_some(u64::MAX << (2 * rim + 2) >> (rim + 1));
                changed = generation(odd, even, watched, logic) << top;
                rim += 2;
            }
        }

        let (rows, mut leaf) =
            (if self.generations.is_multiple_of(2) { even } else { odd }, Leaf::EMPTY);
        for y in 0..SIDE {
            leaf.0[y] = (rows[SIDE / 2 + y] >> (SIDE / 2)) as LeafRow;
        }
        leaf
    }
}

/// Writes the next generation of all rows of `now` but the first and the last over those of `old`.
/// Gives a bit for the first row of each vector that this changes in the `watched` columns.
#[inline(always)]
fn generation<V: Lanes>(
    now: &[u64],
    old: &mut [u64],
    watched: Option<u64>,
    logic: &impl Logic<V>,
) -> u64 {
    let (mut changed, mut y) = (0, 0);
    // Iterators of equal pieces leave the loop without a check of bounds.
    let rows = now.chunks_exact(V::LEN).zip(now[1..].chunks_exact(V::LEN));
    let rows = rows.zip(now[2..].chunks_exact(V::LEN));
    for (((above, middle), below), old) in rows.zip(old[1..].chunks_exact_mut(V::LEN)) {
        let (above, middle, below) = (V::load(above), V::load(middle), V::load(below));
        let [left, at, right] = Line::columns(above, middle, below);
        let cells = logic.next(left, at, right);
        if let Some(columns) = watched {
            let is_same = ((cells ^ V::load(old)) & V::splat(columns)).is_zero();
            changed |= u64::from(!is_same) << y;
            y += V::LEN;
        }
        cells.store(old);
    }
    changed
}
