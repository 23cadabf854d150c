//! The `bits` engine: one bit a cube, and only the planes that symmetry leaves.
//!
//! - An x/y plane is one string of bits, row after row. A neighbour is a fixed number of bits away,
//!   whatever the width, and the 20 × 20 plane of a real input fits one 512-bit vector.
//! - The start is flat, so mirroring or swapping the other axes changes nothing. Of the 169 planes
//!   that six cycles reach in 4D, 28 are kept ([`orbits`]).
//! - The sum over a block separates: three neighbours along x, then y, then each other axis
//!   ([`cycle`]). The sums saturate ([`sum`]).
//!
//! # The planes in 4D
//!
//! Two cycles reach 25 planes, with z and w from −2 to 2. Each is a mirror image of one of the six
//! with z ≥ w ≥ 0, in brackets. Those six lie in the buffer one after the other.
//!
//! ```text
//!       z = -2 -1  0  1  2
//! w = -2     5  4  3  4  5       plane          0    1    2    3    4    5
//! w = -1     4  2  1  2  4       z, w          0,0  1,0  1,1  2,0  2,1  2,2
//! w =  0     3  1 [0][1][3]      stands for     1    4    4    4    8    4
//! w =  1     4  2  1 [2][4]
//! w =  2     5  4  3  4 [5]      buffer    | pad | 0 | 1 | 2 | 3 | 4 | 5 | pad |
//! ```
//!
//! Let sₙ be the sum of a 3 × 3 square in plane n. The block of a cube in plane 1, at z = 1 and
//! w = 0, covers the planes around `[1]`. They are added along z, and those sums along w:
//!
//! ```text
//! w = -1     s₁ + s₂ + s₄      the same as at w = 1, so it is worked out once
//! w =  0     s₀ + s₁ + s₃
//! w =  1     s₁ + s₂ + s₄
//! ```
//!
//! Take `###`. After one cycle, planes 0, 1 and 2 each hold a column of three cubes, so there are
//! 3 · (1 + 4 + 4) = 27. In the second, at the middle of the column, s₀ = s₁ = s₂ = 3 and the others
//! are 0. The block above then sums to 6 + 6 + 6, and that cube dies. The block in plane 5 reaches
//! only s₂ = 3, so a cube is born there, and counts four times.

mod cycle;
mod layout;
mod orbits;
mod sum;

use std::ops::Range;

use num_bigint::BigUint;
use vector::{Kernel, Lanes, Level, MAX_LANES};

use crate::cubes::{Cubes, Task};
use crate::error::Result;
use cycle::Cycle;
use layout::Layout;
use orbits::Orbits;
use sum::Stored;

pub struct Bits {
    level: Level,
    layout: Layout,
    orbits: Orbits,
    cycles_done: usize,
    /// The words of a plane that have ever held an active cube.
    used: Range<usize>,
    /// Two buffers of planes, which take turns as this cycle's and the next one's, and then the
    /// scratch for sums. One allocation for all saves much of a small job's time.
    words: Vec<u64>,
    /// The first of `words` that begins a cache line. Those before it are not used.
    aligned: usize,
    /// The words of each buffer.
    buffer: usize,
}

impl Bits {
    /// About how many bytes the task takes.
    pub fn footprint(task: &Task) -> f64 {
        let Layout { extra, plane, .. } = Layout::new(task);
        // Two buffers of 8-byte words, two sums of scratch, and a share of the table of orbits.
        let per_plane = 16.0 * plane as f64 + (2 * size_of::<Stored>() + 4 * extra) as f64;
        orbits::count_below(extra, task.cycles + 1) * per_plane
    }

    #[inline(never)]
    pub fn new(task: &Task, level: Level) -> Self {
        let layout @ Layout { extra, margin, row, .. } = Layout::new(task);
        // The last cycle reaches the coordinate `cycles`, and looks one further.
        let orbits = Orbits::new(extra, task.cycles + 2);
        let buffer = layout.words(orbits.below(extra, task.cycles + 1));
        // Each axis that is still to be added keeps its own partial sums.
        let sums: usize = (0..extra + 1).map(|length| orbits.below(length, task.cycles)).sum();
        let mut words = vec![0u64; MAX_LANES + 2 * buffer + sums * size_of::<Stored>() / 8];
        let aligned = words.as_ptr().align_offset(8 * MAX_LANES) % MAX_LANES;

        // The start lies in plane 0, one margin down and one to the right.
        let plane = &mut words[aligned + layout.start(0)..];
        let corner = margin * row + margin;
        for (y, cubes) in task.slice.cells().chunks(task.slice.width().max(1)).enumerate() {
            put_row(plane, corner + y * row, cubes);
        }
        let used = corner / 64..((margin + task.slice.height()) * row).div_ceil(64);
        Self { level, layout, orbits, cycles_done: 0, used, words, aligned, buffer }
    }

    /// The number of planes that can hold active cubes.
    #[inline(always)]
    fn planes(&self) -> usize {
        self.orbits.below(self.layout.extra, self.cycles_done + 1)
    }

    /// The buffer of this cycle, and whatever follows it.
    #[inline(always)]
    fn now(&self) -> &[u64] {
        &self.words[self.aligned + self.cycles_done % 2 * self.buffer..]
    }
}

/// Writes a row of `cubes` into an empty part of a plane, from some `bit` on.
fn put_row(plane: &mut [u64], mut bit: usize, cubes: &[bool]) {
    let (eights, rest) = cubes.as_chunks();
    for &eight in eights {
        // Eight cubes may straddle two words of the plane.
        let spread = u128::from(byte_of(eight)) << (bit % 64);
        plane[bit / 64] |= spread as u64;
        plane[bit / 64 + 1] |= (spread >> 64) as u64;
        bit += 8;
    }
    for &active in rest {
        plane[bit / 64] |= u64::from(active) << (bit % 64);
        bit += 1;
    }
}

/// Eight cubes as bits, the first in the lowest.
fn byte_of(cubes: [bool; 8]) -> u8 {
    // The product takes bit 0 of byte n to bit 56 + n.
    (u64::from_le_bytes(cubes.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

impl Cubes for Bits {
    fn step(&mut self) -> Result<()> {
        let (buffers, scratch) = self.words[self.aligned..].split_at_mut(2 * self.buffer);
        let (even, odd) = buffers.split_at_mut(self.buffer);
        let (now, next) =
            if self.cycles_done.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        self.cycles_done += 1;
        let cycle = Cycle {
            layout: &self.layout,
            orbits: &self.orbits,
            bound: self.cycles_done,
            used: self.used.clone(),
            now,
            next,
            scratch: scratch.as_chunks_mut().0,
        };
        self.used = vector::run!(self.level, cycle);
        Ok(())
    }

    fn count(&self) -> BigUint {
        vector::run!(self.level, Count(self)).into()
    }

    fn visit(&self, _axes: usize, visit: &mut dyn FnMut(&[i64])) {
        let Layout { extra, margin, row, .. } = self.layout;
        let cube = &mut [0; orbits::MAX_LENGTH + 2][..extra + 2];
        for plane in 0..self.planes() {
            let words = &self.now()[self.layout.start(plane)..][self.used.clone()];
            for (index, &(mut word)) in (self.used.start..).zip(words) {
                while word != 0 {
                    let bit = index * 64 + word.trailing_zeros() as usize;
                    cube[0] = (bit % row) as i64 - margin as i64;
                    cube[1] = (bit / row) as i64 - margin as i64;
                    visit(cube);
                    word &= word - 1;
                }
            }
            orbits::advance(&mut cube[2..]);
        }
    }
}

/// The number of active cubes, mirror images included.
struct Count<'a>(&'a Bits);

impl Kernel for Count<'_> {
    type Output = u128;

    #[inline(always)]
    fn run<V: Lanes>(self) -> u128 {
        let Self(bits @ Bits { layout, used, .. }) = self;
        let orbit = &mut [0; orbits::MAX_LENGTH][..layout.extra];
        let mut total = 0;
        let mut weight = 1;
        let vectors = used.start / V::LEN * V::LEN..used.end.next_multiple_of(V::LEN);
        let now = &bits.now()[layout.start(0) + vectors.start..];
        for plane in 0..bits.planes() {
            let mut active = 0;
            for words in now[plane * layout.plane..][..vectors.len()].chunks_exact(V::LEN) {
                active += u64::from(V::load(words).count_ones());
            }
            total += u128::from(active) * u128::from(weight);
            orbits::advance(orbit);
            weight = orbits::next_weight(orbit, weight);
        }
        total
    }
}
