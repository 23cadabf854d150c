//! Numbering the planes that symmetry leaves.
//!
//! The coordinates after x and y can change sign and order freely, so a plane is named by their
//! absolute values in descending order: its *orbit*. Orbits of one length are numbered in
//! lexicographic order (00, 10, 11, 20, 21, 22, …). Those that stay below some value therefore come
//! first, and a plane keeps its number as the space grows.

use crate::method::Method;

/// The most coordinates after x and y.
pub const MAX_LENGTH: usize = Method::Bits.max_dims() - 2;

/// The number of orbits of `length` with all values below `bound`, as a float that cannot overflow.
pub fn count_below(length: usize, bound: usize) -> f64 {
    (0..length).map(|i| (bound + i) as f64 / (i + 1) as f64).product()
}

pub struct Orbits {
    /// The entries in a row of either table.
    row: usize,
    /// The number of orbits: a row for each length, and an entry for each bound.
    below: Vec<usize>,
    /// The orbit that one more value gives: a row for each orbit, the shortest first, and an entry
    /// for each value from −1 on.
    extended: Vec<u32>,
    /// Where each length begins in `extended`.
    starts: [usize; MAX_LENGTH],
}

/// The part of the tables for the orbits of one length.
pub struct OfLength<'a> {
    below: &'a [usize],
    extended: &'a [u32],
}

impl Orbits {
    /// The tables for orbits of up to `longest` values, each below `values`.
    pub fn new(longest: usize, values: usize) -> Self {
        let row = values + 1;
        let mut below = vec![1; (longest + 1) * row];
        for length in 1..longest + 1 {
            let (shorter, longer) = below[(length - 1) * row..].split_at_mut(row);
            longer[0] = 0;
            // Raising the bound adds the orbits that begin with the new value.
            let mut count = 0;
            for (entry, tails) in longer[1..].iter_mut().zip(&shorter[1..]) {
                count += tails;
                *entry = count;
            }
        }
        let mut orbits = Self { row, below, extended: Vec::new(), starts: [0; MAX_LENGTH] };
        // A single axis needs no table, since an orbit of one value is numbered by that value.
        if longest > 1 {
            orbits.tabulate(longest);
        }
        orbits
    }

    /// The number of orbits of `length` with all values below `bound`.
    #[inline(always)]
    pub fn below(&self, length: usize, bound: usize) -> usize {
        self.below[length * self.row + bound]
    }

    #[inline(always)]
    pub fn of_length(&self, length: usize) -> OfLength<'_> {
        let below = &self.below[length * self.row..][..self.row];
        OfLength { below, extended: &self.extended[self.starts[length]..] }
    }

    fn tabulate(&mut self, longest: usize) {
        // Only an orbit that can hold active cubes is ever extended.
        let row = self.row;
        let heads = row - 3;
        let rows: usize = (0..longest).map(|length| self.below(length, heads)).sum();
        // Zeros would come from `calloc`, which is the slower way to a small table.
        let mut table = vec![u32::MAX; rows * row];
        for (entry, value) in table[..row].iter_mut().zip(-1i32..) {
            *entry = value.unsigned_abs();
        }
        let mut at = row;
        for length in 1..longest {
            self.starts[length] = at;
            let longer = &self.below[(length + 1) * row..][..row];
            for head in 0..heads {
                for tail in 0..self.below(length - 1, head + 1) {
                    let (done, rest) = table.split_at_mut(at);
                    let tails = &done[self.starts[length - 1] + tail * row..][..row];
                    let entries = &mut rest[..row];
                    let orbit = self.below(length, head) + tail;
                    for value in 0..row - 1 {
                        // The new value is either the new head, or it goes into the tail.
                        entries[value + 1] = if value >= head {
                            (longer[value] + orbit) as u32
                        } else {
                            longer[head] as u32 + tails[value + 1]
                        };
                    }
                    entries[0] = entries[2];
                    at += row;
                }
            }
        }
        self.extended = table;
    }
}

impl OfLength<'_> {
    /// The number of orbits with all values below `bound`.
    #[inline(always)]
    pub fn below(&self, bound: usize) -> usize {
        self.below[bound]
    }

    /// The orbits that adding `value` or one of its two neighbours to `orbit` gives.
    #[inline(always)]
    pub fn around(&self, orbit: usize, value: usize) -> [usize; 3] {
        let at = orbit * self.below.len() + value;
        let entries = &self.extended[at..at + 3];
        [entries[0] as usize, entries[1] as usize, entries[2] as usize]
    }
}

/// Turns an orbit into the next one.
#[inline(always)]
pub fn advance(orbit: &mut [i64]) {
    for i in (0..orbit.len()).rev() {
        // As in counting, a value that cannot grow starts again, and the one before it grows.
        if i == 0 || orbit[i] < orbit[i - 1] {
            orbit[i] += 1;
            return;
        }
        orbit[i] = 0;
    }
}

/// How many planes an orbit stands for: the orders of its values, times their signs.
fn weight(orbit: &[i64]) -> u64 {
    // The values have `orders` orders, of which each `repeats` look the same.
    let mut orders = 1;
    let mut repeats = 1;
    let mut alike = 0;
    let mut signed = 0;
    for (i, &value) in orbit.iter().enumerate() {
        alike = if i > 0 && value == orbit[i - 1] { alike + 1 } else { 1 };
        orders *= i as u64 + 1;
        repeats *= alike;
        signed += u32::from(value != 0);
    }
    (orders / repeats) << signed
}

/// The [`weight`] of an orbit, given that of the one before it.
#[inline(always)]
pub fn next_weight(orbit: &[i64], before: u64) -> u64 {
    match *orbit {
        [.., 0] => weight(orbit),
        [.., other, last] if other == last => weight(orbit),
        // Only the last value has grown, and it is still unlike the others.
        [.., 1] => 2 * before,
        _ => before,
    }
}
