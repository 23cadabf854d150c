//! Sums for a whole vector of cubes at once, held as three bit planes.
//!
//! The rule tells only 3, 4 and "more" apart, so a sum is exact up to 4. Anything larger is some
//! value from 5 to 7.

use vector::{Lanes, MAX_LANES};

/// Room for the ones, twos and fours of the widest vector.
pub type Stored = [u64; 3 * MAX_LANES];

#[derive(Clone, Copy)]
pub struct Sum<V> {
    ones: V,
    twos: V,
    fours: V,
}

impl<V: Lanes> Sum<V> {
    /// The sum of a 3 × 3 square, from the ones and twos of its rows.
    #[inline(always)]
    pub fn of_rows([a, b, c]: [(V, V); 3]) -> Self {
        let (ones, carry) = V::add3(a.0, b.0, c.0);
        let (twos, four) = V::add3(a.1, b.1, c.1);
        // Two fours make eight, which is kept as a four and a one.
        Self {
            ones: ones | (four & twos & carry),
            twos: twos ^ carry,
            fours: four | (twos & carry),
        }
    }

    /// The sum of three sums.
    #[inline(always)]
    pub fn of_sums(a: Self, b: Self, c: Self) -> Self {
        let (ones, carry) = V::add3(a.ones, b.ones, c.ones);
        let (twos, four) = V::add3(a.twos, b.twos, c.twos);
        // There can be five fours. Two of them are too many, which is kept as a four and a one.
        let (any, two) = any_and_two(a.fours, b.fours, c.fours);
        let (fours, two_more) = any_and_two(any, four, twos & carry);
        Self { ones: ones | two | two_more, twos: twos ^ carry, fours }
    }

    /// The rule, for the sum of a block with its centre: 3, or 4 and active.
    #[inline(always)]
    pub fn next(self, active: V) -> V {
        (self.ones & self.twos & !self.fours) | (active & self.fours & !(self.ones | self.twos))
    }

    #[inline(always)]
    pub fn load(words: &Stored) -> Self {
        Self {
            ones: V::load(words),
            twos: V::load(&words[V::LEN..]),
            fours: V::load(&words[2 * V::LEN..]),
        }
    }

    #[inline(always)]
    pub fn store(self, words: &mut Stored) {
        self.ones.store(words);
        self.twos.store(&mut words[V::LEN..]);
        self.fours.store(&mut words[2 * V::LEN..]);
    }
}

/// Where at least one of three bits is set, and where at least two are.
#[inline(always)]
fn any_and_two<V: Lanes>(a: V, b: V, c: V) -> (V, V) {
    if let Some(any) = V::table::<0b1111_1110>(a, b, c)
        && let Some(two) = V::table::<0b1110_1000>(a, b, c)
    {
        return (any, two);
    }
    (a | b | c, (a & b) | ((a | b) & c))
}
