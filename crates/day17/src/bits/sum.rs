//! Sums for a whole vector of cubes at once, held as three bit planes.
//!
//! The rule asks only whether a block holds 3 cubes, or 4 with its centre among them. So a sum is
//! exact up to 3, and at 4 if that includes an active centre. Any other 4 may be kept as a 5, and
//! anything larger is some value from 5 to 7.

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
    /// The sum of a 3 × 3 square, from the ones and twos of its columns.
    #[inline(always)]
    pub fn of_columns([a, b, c]: [(V, V); 3]) -> Self {
        let (ones, carry) = V::add3(a.0, b.0, c.0);
        let (twos, four) = V::add3(a.1, b.1, c.1);
        // Two fours make eight, which is kept as a four and a one.
        Self {
            ones: ones | (four & twos & carry),
            twos: twos ^ carry,
            fours: four | (twos & carry),
        }
    }

    /// This sum, which has the centre, and those on its two sides along some axis.
    #[inline(always)]
    pub fn with_sides(self, before: Self, after: Self) -> Self {
        let (ones, carry) = V::add3(before.ones, self.ones, after.ones);
        let (twos, four) = V::add3(before.twos, self.twos, after.twos);
        // Two fours are too many, and so is one on a side. That is kept as a four and a one.
        let (one_four, two_fours) = any_and_two(self.fours, four, twos & carry);
        let side = before.fours | after.fours;
        Self { ones: ones | two_fours | side, twos: twos ^ carry, fours: one_four | side }
    }

    /// The rule, for the block that [`with_sides`](Self::with_sides) would give.
    #[inline(always)]
    pub fn next(self, before: Self, after: Self, active: V) -> V {
        let (ones, carry) = V::add3(before.ones, self.ones, after.ones);
        let (twos, four) = V::add3(before.twos, self.twos, after.twos);
        let (one_four, two_fours) = any_and_two(self.fours, four, twos & carry);
        let twos = twos ^ carry;
        // An active cube counts itself, so without ones and twos it has a four.
        let three_or_four = (ones & twos & !one_four) | (active & !(ones | twos | two_fours));
        three_or_four & !(before.fours | after.fours)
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
