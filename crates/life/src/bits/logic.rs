//! A rule as bitwise logic, for a whole vector of cells at once.

use vector::Lanes;

use crate::rule::Rule;

/// The ones and the twos of a sum of at most three cells.
pub type Pair<V> = (V, V);

pub trait Logic<V: Lanes> {
    /// The next state of the `live` cells, from their neighbours above, beside and below.
    fn next(&self, live: V, above: Pair<V>, beside: Pair<V>, below: Pair<V>) -> V;
}

/// B3/S23.
pub struct Life;

impl<V: Lanes> Logic<V> for Life {
    #[inline(always)]
    fn next(&self, live: V, above: Pair<V>, beside: Pair<V>, below: Pair<V>) -> V {
        // There are two or three neighbours when exactly one of four twos is set: an odd number of
        // them, and not three.
        let (one, carry) = V::add3(above.0, beside.0, below.0);
        let odd = above.1 ^ below.1 ^ beside.1 ^ carry;
        let one_sided = (above.1 | below.1) ^ (beside.1 | carry);
        (one | live) & odd & one_sided
    }
}

/// Any rule, as a polynomial over GF(2) in the cell and the bits of its count.
///
/// Term n is the product of the variables that the bits of n select: the cell, then the ones, twos,
/// fours and eights. A count of 8 has no other bit set, so 18 terms are enough.
pub struct Polynomial<V>([V; 18]);

impl<V: Lanes> Polynomial<V> {
    #[inline(always)]
    pub fn new(rule: Rule) -> Self {
        let mut terms = [V::splat(0); 18];
        for (term, present) in terms.iter_mut().zip(coefficients(rule)) {
            *term = V::splat(u64::from(present).wrapping_neg());
        }
        Self(terms)
    }
}

/// A term is present when the rule holds on an odd number of the subsets of its variables.
fn coefficients(rule: Rule) -> [bool; 18] {
    let holds = |case: &usize| rule.next(case & 1 == 1, (case >> 1) as u8);
    std::array::from_fn(|term| {
        (0..=term).filter(|case| case & term == *case).filter(holds).count() % 2 == 1
    })
}

impl<V: Lanes> Logic<V> for Polynomial<V> {
    #[inline(always)]
    fn next(&self, live: V, above: Pair<V>, beside: Pair<V>, below: Pair<V>) -> V {
        let (ones, carry) = V::add3(above.0, beside.0, below.0);
        let (two, four) = V::add3(above.1, beside.1, below.1);
        let (twos, fours, eights) = (two ^ carry, four ^ (two & carry), four & two & carry);

        // Horner's scheme, one variable after another.
        let t = &self.0;
        let low = factor(twos, in_two(&t[..4], live, ones), in_two(&t[4..], live, ones));
        let high = factor(twos, in_two(&t[8..], live, ones), in_two(&t[12..], live, ones));
        factor(eights, factor(fours, low, high), factor(live, t[16], t[17]))
    }
}

#[inline(always)]
fn factor<V: Lanes>(variable: V, without: V, with: V) -> V {
    without ^ (variable & with)
}

#[inline(always)]
fn in_two<V: Lanes>(terms: &[V], first: V, second: V) -> V {
    factor(second, factor(first, terms[0], terms[1]), factor(first, terms[2], terms[3]))
}
