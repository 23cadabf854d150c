//! A rule as bitwise logic, for a whole vector of cells at once.

use vector::Lanes;

use crate::rule::Rule;

/// A row of cells with its sums along the row, each as ones and twos.
#[derive(Clone, Copy)]
pub struct Line<V> {
    pub cells: V,
    /// The sum of the two cells beside each cell.
    beside: (V, V),
    /// The sum of the two cells beside each cell and the cell itself.
    all: (V, V),
}

impl<V: Lanes> Line<V> {
    #[inline(always)]
    pub fn new(cells: V) -> Self {
        let (left, right) = (cells.shl(1), cells.shr(1));
        Self { cells, beside: (left ^ right, left & right), all: V::add3(left, right, cells) }
    }

    /// The columns left of, at and right of each cell of `middle`, as if they were rows. A rule
    /// treats rows and columns alike. Where no sum of a row can be reused, summing the columns
    /// takes a third of the work.
    #[inline(always)]
    pub fn columns(above: V, middle: V, below: V) -> [Self; 3] {
        let (ones, twos) = V::add3(above, middle, below);
        let at = Self { cells: middle, beside: (above ^ below, above & below), all: (ones, twos) };
        // Of its outer lines, a rule reads only `all`.
        let left = Self { all: (ones.shl(1), twos.shl(1)), ..at };
        [left, at, Self { all: (ones.shr(1), twos.shr(1)), ..at }]
    }
}

pub trait Logic<V: Lanes> {
    /// Whether the logic is so short that a loop around it gains from unrolling, which takes time
    /// to build.
    const IS_SHORT: bool;

    /// The next state of the cells of `line`.
    fn next(&self, above: Line<V>, line: Line<V>, below: Line<V>) -> V;
}

/// B3/S23.
pub struct Life;

impl<V: Lanes> Logic<V> for Life {
    const IS_SHORT: bool = true;

    #[inline(always)]
    fn next(&self, above: Line<V>, line: Line<V>, below: Line<V>) -> V {
        if let Some(next) = life_by_tables(above, line, below) {
            return next;
        }
        // There are two or three neighbours when exactly one of four twos is set: an odd number of
        // them, and not three.
        let (one, carry) = V::add3(above.all.0, line.beside.0, below.all.0);
        let odd = above.all.1 ^ below.all.1 ^ line.beside.1 ^ carry;
        let one_sided = (above.all.1 | below.all.1) ^ (line.beside.1 | carry);
        (one | line.cells) & odd & one_sided
    }
}

/// B3/S23 in seven three-input instructions, which an exhaustive search of the last three found.
#[inline(always)]
fn life_by_tables<V: Lanes>(above: Line<V>, line: Line<V>, below: Line<V>) -> Option<V> {
    // The 3 × 3 block holds one + 2 · pairs cells, where pairs = carry + two + 2 · four. The rule
    // asks for 3, or for 4 with the centre live.
    let (one, carry) = V::add3(above.all.0, line.all.0, below.all.0);
    let (two, four) = V::add3(above.all.1, line.all.1, below.all.1);
    let pairs_1_3_or_4 = V::table::<0b1011_1100>(carry, two, four)?;
    let four_if_one_else_live = V::table::<0b1100_1010>(one, four, line.cells)?;
    // Of the even sums this also lets through 0 with the centre live, which cannot be.
    V::table::<0b0100_0010>(one, pairs_1_3_or_4, four_if_one_else_live)
}

/// Any rule, as a polynomial over GF(2) in the cell and the bits of its count.
///
/// Term n is the product of the variables that the bits of n select: the cell, then the ones, twos,
/// fours and eights. A count of 8 has no other bit set, so 18 terms are enough.
pub struct Polynomial<V>([V; 18]);

impl<V: Lanes> Polynomial<V> {
    #[inline(always)]
    pub fn new(present: Terms) -> Self {
        let mut terms = [V::splat(0); 18];
        for (index, term) in terms.iter_mut().enumerate() {
            *term = V::splat(u64::from(present.0 >> index & 1).wrapping_neg());
        }
        Self(terms)
    }
}

/// Which terms a rule's [`Polynomial`] has: a bit for each.
#[derive(Clone, Copy)]
pub struct Terms(u32);

impl Terms {
    /// The terms of any rule but B3/S23, which has a logic of its own.
    #[inline]
    pub fn unless_life(rule: Rule) -> Option<Self> {
        if rule == Rule::LIFE { None } else { Some(Self::new(rule)) }
    }

    /// A term is present when the rule holds on an odd number of the subsets of its variables.
    #[inline(never)]
    fn new(rule: Rule) -> Self {
        let mut present = 0;
        for term in 0..18 {
            for case in 0..term + 1 {
                if case & term == case {
                    present ^= u32::from(rule.next(case & 1 == 1, case >> 1)) << term;
                }
            }
        }
        Self(present)
    }
}

impl<V: Lanes> Logic<V> for Polynomial<V> {
    const IS_SHORT: bool = false;

    #[inline(always)]
    fn next(&self, above: Line<V>, line: Line<V>, below: Line<V>) -> V {
        let (ones, carry) = V::add3(above.all.0, line.beside.0, below.all.0);
        let (two, four) = V::add3(above.all.1, line.beside.1, below.all.1);
        let twos = two ^ carry;
        let fours = four ^ (two & carry);
        let eights = four & two & carry;

        // Horner's scheme, one variable after another.
        let terms = &self.0;
        let live = line.cells;
        let low = add_product(
            twos,
            two_variables(&terms[..4], live, ones),
            two_variables(&terms[4..], live, ones),
        );
        let high = add_product(
            twos,
            two_variables(&terms[8..], live, ones),
            two_variables(&terms[12..], live, ones),
        );
        add_product(eights, add_product(fours, low, high), add_product(live, terms[16], terms[17]))
    }
}

/// `without + variable · with`, in GF(2).
#[inline(always)]
fn add_product<V: Lanes>(variable: V, without: V, with: V) -> V {
    without.xor_and(with, variable)
}

/// The polynomial in `first` and `second` whose coefficients are the first four `terms`.
#[inline(always)]
fn two_variables<V: Lanes>(terms: &[V], first: V, second: V) -> V {
    add_product(
        second,
        add_product(first, terms[0], terms[1]),
        add_product(first, terms[2], terms[3]),
    )
}
