//! One cycle of the `bits` engine, one vector of every plane at a time.
//!
//! That vector is first summed along x and y in each plane. Then the other axes go one by one: fix
//! the largest coordinate at some value, add the three planes around that value, and what is left
//! is the same problem with one axis fewer. The finished sums come out in the order of the planes.

use std::ops::Range;

use vector::{Kernel, Lanes};

use super::layout::Layout;
use super::orbits::Orbits;
use super::sum::{Stored, Sum};

/// The sum in a plane that has no active cubes.
const NONE: &Stored = &[0; _];

pub struct Cycle<'a> {
    pub layout: &'a Layout,
    pub orbits: &'a Orbits,
    /// The extra coordinates of all active cubes are below this.
    pub bound: usize,
    /// The words of a plane that hold all active cubes.
    pub used: Range<usize>,
    pub now: &'a [u64],
    pub next: &'a mut [u64],
    pub scratch: &'a mut [Stored],
}

impl Kernel for Cycle<'_> {
    /// `used`, widened to the new active cubes.
    type Output = Range<usize>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Range<usize> {
        let Self { layout: &layout, orbits, bound, mut used, now, next, scratch } = self;
        let (squares, scratch) = scratch.split_at_mut(orbits.below(layout.extra, bound));
        // A cube can be born at most a row and a cube away from an active one.
        let first = used.start.saturating_sub(layout.reach) / V::LEN;
        let end = layout.plane.min(used.end + layout.reach).div_ceil(V::LEN);
        for vector in first..end {
            let word = vector * V::LEN;
            let at = layout.start(0) + word;
            sum_squares::<V>(&now[at - layout.reach..], layout, squares);
            let next = &mut next[..now.len()];
            let mut output = Output { now, next, at, plane: layout.plane, seen: V::splat(0) };
            match layout.extra {
                0 => output.finish([NONE, &squares[0], NONE]),
                1 => output.last_axis(bound, squares),
                axes => output.axes(orbits, axes, bound, bound, squares, scratch),
            }
            if !output.seen.is_zero() {
                used = used.start.min(word)..used.end.max(word + V::LEN);
            }
        }
        used
    }
}

/// Sums the 3 × 3 square around each cube of the vector that is `reach` into `words`, and so on in
/// each plane.
#[inline(always)]
fn sum_squares<V: Lanes>(words: &[u64], layout: Layout, squares: &mut [Stored]) {
    // A row is `reach` − 1 words and so many bits. The clamp changes nothing, but tells the
    // compiler that no shift is by 64.
    let reach = layout.reach;
    let bits = (layout.row as u32 % 64).clamp(2, 62);
    let length = words.len() - (2 * reach - 1);
    let above = &words[..length];
    let level = &words[reach - 1..][..length];
    let below = &words[2 * reach - 1..];
    for (plane, square) in squares.iter_mut().enumerate() {
        let at = plane * layout.plane..plane * layout.plane + V::LEN + 2;
        let (above_left, above_right) = beside::<V>(&above[at.clone()], 64 - bits);
        let (below_left, below_right) = beside::<V>(&below[at.clone()], bits);
        let level = &level[at];
        let centre = V::load(&level[1..]);
        let level_left = from_bit(V::load(level), centre, 63);
        let level_right = from_bit(centre, V::load(&level[2..]), 1);
        // The sums of the three columns, each as ones and twos.
        let left = V::add3(above_left, level_left, below_left);
        let right = V::add3(above_right, level_right, below_right);
        let middle = (between(left.0, right.0), between(left.1, right.1));
        Sum::of_columns([left, middle, right]).store(square);
    }
}

/// The cubes to the left and to the right of those from `bit` on.
#[inline(always)]
fn beside<V: Lanes>(words: &[u64], bit: u32) -> (V, V) {
    let (low, high) = (V::load(words), V::load(&words[1..]));
    (from_bit(low, high, bit - 1), from_bit(low, high, bit + 1))
}

/// The 64 columns between those one to the left and those one to the right, which each have 63.
#[inline(always)]
fn between<V: Lanes>(left: V, right: V) -> V {
    left.shr(1) | right.shl(1)
}

/// The 64 cubes from some `bit` of a word on, where `high` is the word after `low`.
#[inline(always)]
fn from_bit<V: Lanes>(low: V, high: V, bit: u32) -> V {
    low.shr(bit) | high.shl(64 - bit)
}

/// Takes the finished sums of one vector, plane after plane, and writes the next cubes.
struct Output<'a, V> {
    now: &'a [u64],
    next: &'a mut [u64],
    /// The word at which the next sum belongs.
    at: usize,
    /// The words from one plane to the next.
    plane: usize,
    /// The cubes that have come out so far, or-ed together.
    seen: V,
}

impl<V: Lanes> Output<'_, V> {
    /// Sums `axes` more axes of `sums`, two at least, for the planes whose coordinates on them go
    /// up to `top`. Those of the active cubes are below `bound`.
    fn axes(
        &mut self,
        orbits: &Orbits,
        axes: usize,
        top: usize,
        bound: usize,
        sums: &[Stored],
        scratch: &mut [Stored],
    ) {
        V::enable(
            #[inline(always)]
            move || {
                // A copy can stay in registers.
                let mut output = Output { next: &mut self.next[..self.now.len()], ..*self };
                let others = orbits.of_length(axes - 1);
                for value in 0..top + 1 {
                    // The other coordinates go up to `value`, and their neighbours one further.
                    let needed = others.below(bound.min(value + 2));
                    let (summed, scratch) = scratch.split_at_mut(needed);
                    let summed = if value < bound {
                        for (orbit, sum) in summed.iter_mut().enumerate() {
                            add::<V>(sums, others.around(orbit, value)).store(sum);
                        }
                        summed
                    } else {
                        // Just past the active cubes, the last of the planes are the only terms.
                        &sums[sums.len() - needed..]
                    };
                    if axes == 2 {
                        output.last_axis(value, summed);
                    } else {
                        let mut inner = Output { next: &mut *output.next, ..output };
                        inner.axes(orbits, axes - 1, value, bound, summed, scratch);
                        output.at = inner.at;
                        output.seen = inner.seen;
                    }
                }
                self.at = output.at;
                self.seen = output.seen;
            },
        );
    }

    /// Sums the one axis that is left. The plane at −1 is the mirror image of that at 1.
    #[inline(always)]
    fn last_axis(&mut self, top: usize, sums: &[Stored]) {
        let mut before = sum_at(sums, 1);
        let mut here = sum_at(sums, 0);
        for value in 1..top + 2 {
            let after = sum_at(sums, value);
            self.finish([before, here, after]);
            before = here;
            here = after;
        }
    }

    /// Applies the rule to a block, from the three sums along its last axis, and moves on to the next plane.
    #[inline(always)]
    fn finish(&mut self, [before, here, after]: [&Stored; 3]) {
        let before = Sum::load(before);
        let here = Sum::load(here);
        let after = Sum::load(after);
        let words = self.at..self.at + V::LEN;
        let next = here.next(before, after, V::load(&self.now[words.clone()]));
        next.store(&mut self.next[words]);
        self.at += self.plane;
        self.seen = self.seen | next;
    }
}

/// The total of three planes that follow each other along some axis.
#[inline(always)]
fn add<V: Lanes>(sums: &[Stored], [before, here, after]: [usize; 3]) -> Sum<V> {
    let before = Sum::load(sum_at(sums, before));
    let after = Sum::load(sum_at(sums, after));
    Sum::load(&sums[here]).with_sides(before, after)
}

/// A plane that lies past the end of `sums` is out of the active cubes' reach.
#[inline(always)]
fn sum_at(sums: &[Stored], plane: usize) -> &Stored {
    sums.get(plane).unwrap_or(NONE)
}
