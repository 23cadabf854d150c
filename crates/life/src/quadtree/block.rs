//! Stepping *blocks*, which are squares of four leaves, with vectors.
//!
//! Each row of a block is a word, and a vector holds rows that follow each other. Only the middle
//! half of the block is wanted in the end, so most rows need not be stepped, for two reasons:
//!
//! ```text
//!   ┌─────────────────────┐
//!   │ rim                 │   The rim is too far away to reach the middle in the generations
//!   │   ┌─────────────┐   │   that are left. The rim grows by a cell in each generation.
//!   │   │ ##    #     │   │
//!   │   │ ##    #     │   │   A still life and a blinker are as they were two generations ago.
//!   │   │       #     │   │   Such rows stay so until a change comes near.
//!   │ ┄┄│┄┄┄┄┄┄┄┄┄┄┄┄┄│┄┄ │ ┐
//!   │   │   #         │   │ │
//!   │   │    #        │   │ │ So only the rows around the glider are stepped.
//!   │   │  ###        │   │ │
//!   │ ┄┄│┄┄┄┄┄┄┄┄┄┄┄┄┄│┄┄ │ ┘
//!   │   └─────────────┘   │
//!   └─────────────────────┘
//! ```
//!
//! Even and odd generations each have their own copy of the rows. So a row that is left alone has
//! its cells of two generations ago, which are the right ones.
//!
//! One block has so few rows to step that the processor would mostly wait for the generation before.
//! So several blocks are stepped together: the vectors to step in all of them go into one list, and
//! each generation is one loop over that list.

use std::mem;

use vector::{Kernel, Lanes, Level, MAX_LANES, MIN_LANES};

use super::leaf::{self, Leaf, LeafRow};
use crate::bits::logic::{Life, Line, Logic, Polynomial, Terms};
use crate::rule::Rule;

pub const LEVEL: u32 = leaf::LEVEL + 1;
/// The most blocks that are stepped together. So many still fit the fastest cache.
pub const MOST_TOGETHER: usize = 16;

const SIDE: usize = 1 << LEVEL;
/// The width of the rim in the end, which is also the most generations that a block can foretell.
const LAST_RIM: usize = SIDE / 4;
/// The generations between two looks at which rows change.
const STAGE: usize = 4;

#[derive(Clone)]
#[repr(C, align(64))]
struct Block {
    /// The rows of an even and of an odd generation. The spare rows let a vector begin at any row.
    rows: [[u64; SIDE + 2 * MAX_LANES]; 2],
    /// A bit for each row that differs from two generations ago.
    changed: u64,
}

/// Steps blocks by one rule, and keeps its buffers from one call to the next.
pub struct BlockStepper {
    vectors: Level,
    /// The rule, unless it is B3/S23.
    terms: Option<Terms>,
    blocks: Vec<Block>,
    results: Vec<Leaf>,
}

impl BlockStepper {
    pub fn new(rule: Rule, vectors: Level) -> Self {
        let terms = Terms::unless_life(rule);
        Self { vectors, terms, blocks: Vec::new(), results: Vec::new() }
    }

    /// The middle halves of up to [`MOST_TOGETHER`] blocks, after up to 16 `generations`.
    pub fn step(&mut self, quarters: &[[&Leaf; 4]], generations: usize) -> &[Leaf] {
        let count = quarters.len();
        if self.blocks.len() < count {
            self.blocks.resize(count, Block { rows: [[0; _]; 2], changed: 0 });
            self.results.resize(count, Leaf::EMPTY);
        }
        let blocks = &mut self.blocks[..count];
        let results = &mut self.results[..count];
        let terms = self.terms;
        vector::run!(self.vectors, Step { quarters, blocks, results, generations, terms });
        results
    }
}

struct Step<'a> {
    quarters: &'a [[&'a Leaf; 4]],
    blocks: &'a mut [Block],
    results: &'a mut [Leaf],
    generations: usize,
    terms: Option<Terms>,
}

impl Kernel for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { quarters, blocks, results, generations, terms } = self;
        for (block, &quarters) in blocks.iter_mut().zip(quarters) {
            block.fill::<V>(quarters);
        }
        let mut list = [0; MOST_TOGETHER * SIDE / MIN_LANES];
        // `rim` is the rim of the generation to come.
        for rim in (LAST_RIM + 1 - generations..LAST_RIM + 1).step_by(STAGE) {
            let list = list_vectors::<V>(blocks, rim, &mut list);
            match terms {
                None => stage::<V>(blocks, list, rim, &Life),
                Some(terms) => stage::<V>(blocks, list, rim, &Polynomial::new(terms)),
            }
        }
        for (result, block) in results.iter_mut().zip(blocks) {
            let rows = &block.rows[generations % 2][LAST_RIM..];
            for (cells, row) in result.0.iter_mut().zip(rows) {
                *cells = (row >> LAST_RIM) as LeafRow;
            }
        }
    }
}

impl Block {
    /// Makes four leaves generation 0. The generations before count as empty, so every live row
    /// has changed.
    #[inline(always)]
    fn fill<V: Lanes>(&mut self, [&nw, &ne, &sw, &se]: [&Leaf; 4]) {
        let [even, odd] = &mut self.rows;
        for y in 0..leaf::SIDE {
            even[y] = u64::from(nw.0[y]) | u64::from(ne.0[y]) << leaf::SIDE;
            even[leaf::SIDE + y] = u64::from(sw.0[y]) | u64::from(se.0[y]) << leaf::SIDE;
        }
        self.changed = 0;
        for vector in 0..SIDE / V::LEN {
            let y = vector * V::LEN;
            self.changed |= u64::from(V::load(&even[y..]).nonzero_words()) << y;
            V::splat(0).store(&mut odd[y..]);
        }
    }
}

/// A vector to step: the index of its block times [`SIDE`], plus the row above its first one.
type Entry = u16;

/// Lists the vectors that a change can reach in the stage whose first generation has this `rim`.
#[inline(always)]
fn list_vectors<'a, V: Lanes>(
    blocks: &mut [Block],
    rim: usize,
    list: &'a mut [Entry],
) -> &'a [Entry] {
    let mut count = 0;
    for (index, block) in blocks.iter_mut().enumerate() {
        let changed = mem::take(&mut block.changed) & inside(rim - 1);
        let top = (changed.trailing_zeros() as usize).saturating_sub(STAGE).max(rim);
        let end = (SIDE - changed.leading_zeros() as usize + STAGE).min(SIDE - rim);
        // Writing as many entries as a block can have saves a branch that could not be predicted.
        // The next block overwrites those that are too many.
        for (vector, entry) in list[count..][..SIDE / V::LEN].iter_mut().enumerate() {
            *entry = (index * SIDE + top - 1) as Entry + (vector * V::LEN) as Entry;
        }
        count += end.saturating_sub(top).div_ceil(V::LEN);
    }
    &list[..count]
}

/// A bit for each row, or for each column, that is not in a `rim` so wide.
#[inline(always)]
fn inside(rim: usize) -> u64 {
    u64::MAX << (2 * rim) >> rim
}

/// Runs the generations of one stage, in pairs. After an odd number of generations there is one
/// more, which is not used.
#[inline(always)]
fn stage<V: Lanes>(blocks: &mut [Block], list: &[Entry], mut rim: usize, logic: &impl Logic<V>) {
    let next_stage = rim + STAGE;
    while rim < next_stage && rim <= LAST_RIM {
        generation(blocks, list, 0, None, logic);
        // Only the last generation before another stage needs to note what changes.
        let is_watched = rim + 2 == next_stage && next_stage <= LAST_RIM;
        let watched = if is_watched { Some(inside(rim + 1)) } else { None };
        generation(blocks, list, 1, watched, logic);
        rim += 2;
    }
}

/// Steps the listed vectors from the copy of the rows with the index `now` into the other copy, and
/// notes the rows that change in the `watched` columns.
#[inline(always)]
fn generation<V: Lanes>(
    blocks: &mut [Block],
    list: &[Entry],
    now: usize,
    watched: Option<u64>,
    logic: &impl Logic<V>,
) {
    for &entry in list {
        let block = &mut blocks[usize::from(entry) / SIDE];
        let y = usize::from(entry) % SIDE;
        let rows = &block.rows[now][y..];
        let above = V::load(rows);
        let middle = V::load(&rows[1..]);
        let below = V::load(&rows[2..]);
        let [left, at, right] = Line::columns(above, middle, below);
        let cells = logic.next(left, at, right);
        let old = &mut block.rows[1 - now][y + 1..];
        if let Some(columns) = watched {
            let differences = (cells ^ V::load(old)) & V::splat(columns);
            block.changed |= u64::from(differences.nonzero_words()) << 1 << y;
        }
        cells.store(old);
    }
}
