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
    /// One more than the largest value in the tables.
    values: usize,
    /// By length, then by bound.
    below: Vec<usize>,
    /// The orbit that one more value gives: by length, then by orbit, then by value.
    extended: Vec<u32>,
    /// Where each length begins in `extended`.
    starts: [usize; MAX_LENGTH],
}

impl Orbits {
    /// The tables for orbits of up to `longest` values, each below `values`.
    pub fn new(longest: usize, values: usize) -> Self {
        let stride = values + 1;
        let mut below = vec![1; (longest + 1) * stride];
        for length in 1..=longest {
            below[length * stride] = 0;
            for at in length * stride + 1..(length + 1) * stride {
                // Raising the bound adds the orbits that begin with the new value.
                below[at] = below[at - 1] + below[at - stride];
            }
        }
        let mut orbits = Self { values, below, extended: Vec::new(), starts: [0; MAX_LENGTH] };
        orbits
            .extended
            .reserve((0..longest).map(|length| orbits.below(length, values) * values).sum());
        (0..longest).for_each(|length| orbits.tabulate(length));
        orbits
    }

    /// The number of orbits of `length` with all values below `bound`.
    #[inline(always)]
    pub fn below(&self, length: usize, bound: usize) -> usize {
        self.below[length * (self.values + 1) + bound]
    }

    /// The orbits that adding `value` or one of its two neighbours to an orbit of `length` gives.
    #[inline(always)]
    pub fn around(&self, length: usize, orbit: usize, value: usize) -> [usize; 3] {
        let row = &self.extended[self.starts[length] + orbit * self.values..];
        [row[value.abs_diff(1)] as usize, row[value] as usize, row[value + 1] as usize]
    }

    fn tabulate(&mut self, length: usize) {
        self.starts[length] = self.extended.len();
        if length == 0 {
            return self.extended.extend(0..self.values as u32);
        }
        for head in 0..self.values {
            for tail in 0..self.below(length - 1, head + 1) {
                for value in 0..self.values {
                    // The new value is either the new head, or it goes into the tail.
                    let number = if value >= head {
                        self.below(length + 1, value) + self.below(length, head) + tail
                    } else {
                        let new_tail =
                            self.extended[self.starts[length - 1] + tail * self.values + value];
                        self.below(length + 1, head) + new_tail as usize
                    };
                    self.extended.push(number as u32);
                }
            }
        }
    }
}

/// Turns an orbit into the next one.
pub fn advance(orbit: &mut [i64]) {
    let raised = (1..orbit.len()).rfind(|&i| orbit[i] < orbit[i - 1]).unwrap_or(0);
    if let [value, rest @ ..] = &mut orbit[raised..] {
        *value += 1;
        rest.fill(0);
    }
}

/// How many planes an orbit stands for: the orders of its values, times their signs.
pub fn weight(orbit: &[i64]) -> u64 {
    let (mut weight, mut alike) = (1, 0);
    for (i, &value) in orbit.iter().enumerate() {
        alike = if i > 0 && value == orbit[i - 1] { alike + 1 } else { 1 };
        weight = weight * (i as u64 + 1) / alike * if value == 0 { 1 } else { 2 };
    }
    weight
}
