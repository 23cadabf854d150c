//! One cycle of the `bits` engine, one vector of every plane at a time.
//!
//! That vector is first summed along x and y in each plane. Then the other axes go one by one: fix
//! the largest coordinate at some value, add the three planes around that value, and what is left
//! is the same problem with one axis fewer. The finished sums come out in the order of the planes.

use std::mem::take;
use std::ops::Range;

use vector::{Kernel, Lanes};

use super::Layout;
use super::orbits::Orbits;
use super::sum::{Stored, Sum};

pub struct Cycle<'a> {
    pub layout: Layout,
    pub orbits: &'a Orbits,
    /// The extra coordinates of all active cubes are below this.
    pub bound: usize,
    /// The words of a plane that hold all active cubes.
    pub used: Range<usize>,
    pub now: &'a [u64],
    pub next: &'a mut [u64],
    pub scratch: &'a mut [Stored],
}

/// Where the next finished sum belongs, and the cubes that have come out so far, or-ed together.
struct Cursor<V> {
    word: usize,
    seen: V,
}

impl Kernel for Cycle<'_> {
    /// `used`, widened to the new active cubes.
    type Output = Range<usize>;

    #[inline(always)]
    fn run<V: Lanes>(mut self) -> Range<usize> {
        let (layout, mut used) = (self.layout, self.used.clone());
        let (flat, scratch) =
            take(&mut self.scratch).split_at_mut(self.orbits.below(layout.extra, self.bound));
        // A cube can be born at most a row and a cube away from an active one.
        let first = used.start.saturating_sub(layout.reach) / V::LEN;
        let end = layout.plane.min(used.end + layout.reach).div_ceil(V::LEN);
        for word in (first..end).map(|vector| vector * V::LEN) {
            self.sum_squares::<V>(layout.start(0) + word, flat);
            let mut cursor = Cursor { word: layout.start(0) + word, seen: V::splat(0) };
            match layout.extra {
                0 => self.finish(Sum::load(&flat[0]), &mut cursor),
                1 => self.last_axis(self.bound, flat, &mut cursor),
                axes => self.axes(axes, self.bound, flat, scratch, &mut cursor),
            }
            if !cursor.seen.is_zero() {
                used = used.start.min(word)..used.end.max(word + V::LEN);
            }
        }
        used
    }
}

impl Cycle<'_> {
    /// Sums the 3 × 3 square around each cube of the vector at `word`, and so on in each plane.
    #[inline(always)]
    fn sum_squares<V: Lanes>(&self, word: usize, sums: &mut [Stored]) {
        let Layout { row, plane, reach, .. } = self.layout;
        for (index, sum) in sums.iter_mut().enumerate() {
            let words = &self.now[word + index * plane - reach..][..2 * reach + V::LEN];
            let (above, centre, below) = (64 * reach - row, 64 * reach, 64 * reach + row);
            Sum::<V>::of_rows([
                sum_row(words, above),
                sum_row(words, centre),
                sum_row(words, below),
            ])
            .store(sum);
        }
    }

    /// Sums `axes` more axes of `sums`, for the planes whose coordinates on them go up to `top`.
    fn axes<V: Lanes>(
        &mut self,
        axes: usize,
        top: usize,
        sums: &[Stored],
        scratch: &mut [Stored],
        cursor: &mut Cursor<V>,
    ) {
        V::enable(
            #[inline(always)]
            || {
                for value in 0..top + 1 {
                    // The other coordinates go up to `value`, and their neighbours one further.
                    let needed = self.orbits.below(axes - 1, self.bound.min(value + 2));
                    let (summed, scratch) = scratch.split_at_mut(needed);
                    for (orbit, sum) in summed.iter_mut().enumerate() {
                        add::<V>(sums, self.orbits.around(axes - 1, orbit, value)).store(sum);
                    }
                    match axes - 1 {
                        1 => self.last_axis(value, summed, cursor),
                        axes => self.axes(axes, value, summed, scratch, cursor),
                    }
                }
            },
        );
    }

    /// Sums the one axis that is left. The plane at −1 is the mirror image of that at 1.
    #[inline(always)]
    fn last_axis<V: Lanes>(&mut self, top: usize, sums: &[Stored], cursor: &mut Cursor<V>) {
        for value in 0..top + 1 {
            self.finish(add(sums, [value.abs_diff(1), value, value + 1]), cursor);
        }
    }

    /// Applies the rule to the sum of a whole block, and moves on to the next plane.
    #[inline(always)]
    fn finish<V: Lanes>(&mut self, sum: Sum<V>, cursor: &mut Cursor<V>) {
        let next = sum.next(V::load(&self.now[cursor.word..]));
        next.store(&mut self.next[cursor.word..]);
        *cursor = Cursor { word: cursor.word + self.layout.plane, seen: cursor.seen | next };
    }
}

/// The ones and twos of three cubes in a row, around each of those from `bit` on.
#[inline(always)]
fn sum_row<V: Lanes>(words: &[u64], bit: usize) -> (V, V) {
    V::add3(cubes_from(words, bit - 1), cubes_from(words, bit), cubes_from(words, bit + 1))
}

/// A vector of cubes that starts at any bit.
#[inline(always)]
fn cubes_from<V: Lanes>(words: &[u64], bit: usize) -> V {
    let (words, shift) = (&words[bit / 64..][..V::LEN + 1], bit as u32 % 64);
    V::load(words).shr(shift) | V::load(&words[1..]).shl(64 - shift)
}

/// Adds three planes. One that lies past the end of `sums` is out of the active cubes' reach.
#[inline(always)]
fn add<V: Lanes>(sums: &[Stored], [a, b, c]: [usize; 3]) -> Sum<V> {
    let plane = |index| sums.get(index).unwrap_or(&Stored::ZERO);
    Sum::of_sums(Sum::load(plane(a)), Sum::load(plane(b)), Sum::load(plane(c)))
}
