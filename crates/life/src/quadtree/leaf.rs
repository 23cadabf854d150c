//! The smallest squares of the tree, which hold cells, and stepping four of them with vectors.

use vector::{Kernel, Lanes, Level, MAX_LANES};

use super::table::{Entry, mix};
use crate::bits::logic::{Life, Line, Logic, Polynomial, Terms};

/// A row of a leaf, with its left cell in the lowest bit. Two side by side fill a word.
pub type LeafRow = u32;
pub const SIDE: usize = LeafRow::BITS as usize;
pub const LEVEL: u32 = SIDE.ilog2();

#[derive(Clone, Copy)]
pub struct Leaf(pub [LeafRow; SIDE]);

impl Entry for Leaf {
    const EMPTY: Self = Self([0; SIDE]);

    #[inline]
    fn hash(&self) -> u64 {
        let word = |y: usize| u64::from(self.0[y]) | u64::from(self.0[y + 1]) << 32;
        let mut hash = 0;
        for y in (0..SIDE).step_by(4) {
            hash = mix(word(y), word(y + 2) ^ hash);
        }
        hash
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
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

/// The rows of four leaves, and a vector more, so that their number can be rounded up.
type Rows = [u64; 2 * SIDE + MAX_LANES];

/// The generations between two looks at which rows have life. In longer stages the cells could
/// spread over most rows anyway, and shorter ones spend their gain on moving rows.
const STAGE: usize = 8;

/// The middle half of four leaves after at most `SIDE / 2` generations of a rule, which is B3/S23
/// if it has no `terms`.
pub fn step(
    quarters: [&Leaf; 4],
    mut generations: usize,
    terms: Option<Terms>,
    vectors: Level,
) -> Leaf {
    let (mut rows, mut words): (Rows, _) = ([0; _], Aligned([0; _]));
    let [nw, ne, sw, se] = quarters;
    for y in 0..SIDE {
        rows[y] = u64::from(nw.0[y]) | u64::from(ne.0[y]) << SIDE;
        rows[SIDE + y] = u64::from(sw.0[y]) | u64::from(se.0[y]) << SIDE;
    }
    while generations > 0 {
        // Cells in this rim are too far from the middle to matter any more.
        let rim = SIDE / 2 - generations;
        let (inside, columns) = (&rows[rim..2 * SIDE - rim], u64::MAX << (2 * rim) >> rim);
        let is_live = |row: &u64| row & columns != 0;
        let Some(first) = inside.iter().position(is_live) else { return Leaf::EMPTY };
        let last = inside.iter().rposition(is_live).unwrap_or(first);

        // Only the rows that life can reach in this stage are stepped.
        let stage = generations.min(STAGE);
        let (top, end) = (first.saturating_sub(stage), inside.len().min(last + 1 + stage));
        vector::run!(
            vectors,
            Stage {
                rows: &mut rows[rim + top..],
                words: &mut words,
                height: end - top,
                generations: stage,
                terms,
            }
        );
        generations -= stage;
    }
    let mut leaf = Leaf::EMPTY;
    for y in 0..SIDE {
        leaf.0[y] = (rows[SIDE / 2 + y] >> (SIDE / 2)) as LeafRow;
    }
    leaf
}

/// Steps the first `height` of some `rows`, as if all around them were dead. Where that is wrong,
/// the error creeps in by one cell a generation and never reaches the middle.
///
/// Each lane of the vectors walks down its own part of the rows. With 64 rows and four lanes:
///
/// ```text
///               lane 0   lane 1   lane 2   lane 3
/// vector  0     row  0   row 16   row 32   row 48
/// vector  1     row  1   row 17   row 33   row 49
///    ⋮
/// vector 15     row 15   row 31   row 47   row 63
/// ```
///
/// So the rows above the first vector are the last vector, moved by one lane, and the rows below
/// the last are the first.
struct Stage<'a> {
    rows: &'a mut [u64],
    height: usize,
    /// Room for the rows in the order of the picture.
    words: &'a mut Aligned,
    generations: usize,
    terms: Option<Terms>,
}

/// Keeps a vector from straddling two cache lines.
#[repr(align(64))]
struct Aligned(Rows);

impl Kernel for Stage<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let count = self.height.div_ceil(V::LEN);
        let (rows, words) =
            (&mut self.rows[..count * V::LEN], &mut self.words.0[..(count + 1) * V::LEN]);
        for vector in 0..count {
            for lane in 0..V::LEN {
                words[vector * V::LEN + lane] = rows[lane * count + vector];
            }
        }
        match self.terms {
            None => walk::<V>(words, self.generations, &Life),
            Some(terms) => walk::<V>(words, self.generations, &Polynomial::new(terms)),
        }
        for vector in 0..count {
            for lane in 0..V::LEN {
                rows[lane * count + vector] = words[vector * V::LEN + lane];
            }
        }
    }
}

/// Steps all vectors of `words` but the last, which is room for the rows below.
#[inline(always)]
fn walk<V: Lanes>(words: &mut [u64], generations: usize, logic: &impl Logic<V>) {
    let mut lanes = [u64::MAX; MAX_LANES];
    lanes[0] = 0;
    let (all_but_first, end) = (V::load(&lanes), words.len() - V::LEN);
    for _ in 0..generations {
        let (first, last) = (V::load(words), V::load(&words[end - V::LEN..]));
        (first & all_but_first).rotate_down().store(&mut words[end..]);
        let (mut above, mut line) = (Line::new(last.rotate_up() & all_but_first), Line::new(first));
        let mut rest = &mut *words;
        while rest.len() >= 2 * V::LEN {
            let below = Line::new(V::load(&rest[V::LEN..]));
            logic.next(above, line, below).store(rest);
            (above, line, rest) = (line, below, &mut rest[V::LEN..]);
        }
    }
}
