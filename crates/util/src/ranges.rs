//! Sets of integers, kept as runs.
//!
//! The runs are sorted and have gaps between them, so a set has only one form:
//!
//! ```text
//! 0..5, 3..9 and 20..21    #########···········#    runs = [(0, 8), (20, 20)]
//! ```

use std::marker::PhantomData;
use std::ops::{RangeBounds, RangeInclusive};
use std::{fmt, vec};

use crate::math::{Int, ends, narrow};

/// A set of integers whose memory and time depend on the number of its ranges, and not on their
/// length.
///
/// Any kind of range makes one: `0..5`, `0..=4` and `..5` all do. A range that ends before it
/// starts is empty.
///
/// ```
/// # use util::Ranges;
/// let covered = Ranges::from_iter([0..5, 3..9, 20..21]);
/// assert_eq!(covered.len(), 10);
/// assert_eq!(Ranges::of(0..=30).difference(&covered).first(), Some(9));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Ranges<T = i64> {
    /// The first and the last number of each run.
    runs: Vec<(i128, i128)>,
    numbers: PhantomData<T>,
}

impl<T: Int> Ranges<T> {
    /// The empty set.
    ///
    /// ```
    /// assert_eq!(util::Ranges::<u32>::new().len(), 0);
    /// ```
    pub fn new() -> Self {
        Self::from_runs(Vec::new())
    }

    /// The numbers of one range.
    ///
    /// ```
    /// assert_eq!(util::Ranges::of(250_u8..).len(), 6);
    /// ```
    pub fn of(range: impl RangeBounds<T>) -> Self {
        Self::from_runs(Vec::from_iter(ends(&range)))
    }

    /// How many integers the set holds. Panics if that is beyond `u64`.
    ///
    /// ```
    /// assert_eq!(util::Ranges::of(0..=u32::MAX).len(), 1 << 32);
    /// ```
    #[track_caller]
    pub fn len(&self) -> u64 {
        let mut count = 0_u128;
        for &(first, last) in &self.runs {
            count = count.saturating_add(last.abs_diff(first)).saturating_add(1);
        }
        narrow(count)
    }

    /// Whether the set holds no integer.
    ///
    /// ```
    /// assert!(util::Ranges::of(5..5).is_empty());
    /// ```
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Whether the set holds `number`.
    ///
    /// ```
    /// let fresh = util::Ranges::from_iter([3..=5, 10..=14]);
    /// assert!(fresh.contains(5) && !fresh.contains(6));
    /// ```
    pub fn contains(&self, number: T) -> bool {
        let index = self.runs.partition_point(|&(_, last)| last < number.wide());
        self.runs.get(index).is_some_and(|&(first, _)| first <= number.wide())
    }

    /// The lowest number.
    ///
    /// ```
    /// assert_eq!(util::Ranges::from_iter([7..9, 2..4]).first(), Some(2));
    /// ```
    pub fn first(&self) -> Option<T> {
        self.runs.first().map(|&(first, _)| narrow(first))
    }

    /// The highest number.
    ///
    /// ```
    /// assert_eq!(util::Ranges::from_iter([7..9, 2..4]).last(), Some(8));
    /// ```
    pub fn last(&self) -> Option<T> {
        self.runs.last().map(|&(_, last)| narrow(last))
    }

    /// The set as the fewest ranges, lowest first. Flatten them to get each number.
    ///
    /// ```
    /// assert!(util::Ranges::from_iter([7..9, 0..2, 2..4]).iter().eq([0..=3, 7..=8]));
    /// ```
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = RangeInclusive<T>> + ExactSizeIterator {
        self.runs.iter().map(|&(first, last)| narrow(first)..=narrow(last))
    }

    /// Adds the numbers of `range`.
    ///
    /// ```
    /// let mut set = util::Ranges::of(0..3);
    /// set.insert(3..=5);
    /// assert!(set.iter().eq([0..=5]));
    /// ```
    pub fn insert(&mut self, range: impl RangeBounds<T>) {
        let Some((mut first, mut last)) = ends(&range) else { return };
        // The runs that overlap or touch the range become one with it.
        let start = self.runs.partition_point(|run| run.1.saturating_add(1) < first);
        let end = self.runs.partition_point(|run| run.0 <= last.saturating_add(1));
        if start < end {
            (first, last) = (first.min(self.runs[start].0), last.max(self.runs[end - 1].1));
        }
        self.runs.splice(start..end, [(first, last)]);
    }

    /// Takes the numbers of `range` out of the set, and returns those that were in it.
    ///
    /// ```
    /// let mut ratings = util::Ranges::of(1..=4000);
    /// let low = ratings.remove(..1351);
    /// assert_eq!((low.len(), ratings.first()), (1350, Some(1351)));
    /// ```
    pub fn remove(&mut self, range: impl RangeBounds<T>) -> Self {
        let range = Self::of(range);
        let removed = self.intersection(&range);
        *self = self.difference(&range);
        removed
    }

    /// The numbers that are in either set.
    ///
    /// ```
    /// # use util::Ranges;
    /// assert_eq!(Ranges::of(0..5).union(&Ranges::of(3..9)), Ranges::of(0..9));
    /// ```
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        let mut union = self.clone();
        union.extend(other.iter());
        union
    }

    /// The numbers that are in both sets.
    ///
    /// ```
    /// # use util::Ranges;
    /// assert_eq!(Ranges::of(0..5).intersection(&Ranges::of(3..9)), Ranges::of(3..5));
    /// ```
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        self.difference(&self.difference(other))
    }

    /// The numbers that are in this set and not in `other`.
    ///
    /// ```
    /// # use util::Ranges;
    /// assert!(Ranges::of(0..9).difference(&Ranges::of(3..5)).iter().eq([0..=2, 5..=8]));
    /// ```
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        let mut kept = Vec::new();
        'runs: for &(mut first, last) in &self.runs {
            let passed = other.runs.partition_point(|cut| cut.1 < first);
            for cut in other.runs[passed..].iter().take_while(|cut| cut.0 <= last) {
                if first < cut.0 {
                    kept.push((first, cut.0 - 1));
                }
                if cut.1 >= last {
                    continue 'runs;
                }
                first = cut.1 + 1;
            }
            kept.push((first, last));
        }
        Self::from_runs(kept)
    }

    /// The set with every number moved as far as it is from `from` to `to`, which may be downwards
    /// for unsigned numbers too. Panics if a number leaves its type.
    ///
    /// ```
    /// # use util::Ranges;
    /// assert_eq!(Ranges::of(98_u64..100).shift(98, 50), Ranges::of(50..52));
    /// assert_eq!(Ranges::of(1..3).shift(0, -10), Ranges::of(-9..-7));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn shift(&self, from: T, to: T) -> Self {
        let distance = to.wide().abs_diff(from.wide());
        let mut runs = self.runs.clone();
        for number in runs.iter_mut().flat_map(|(first, last)| [first, last]) {
            let moved = match from < to {
                true => number.checked_add_unsigned(distance),
                false => number.checked_sub_unsigned(distance),
            };
            *number = narrow::<T>(moved.expect("the result does not fit in i128")).wide();
        }
        Self::from_runs(runs)
    }

    fn from_runs(runs: Vec<(i128, i128)>) -> Self {
        Self { runs, numbers: PhantomData }
    }
}

impl<T: Int> Default for Ranges<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Int, R: RangeBounds<T>> FromIterator<R> for Ranges<T> {
    fn from_iter<I: IntoIterator<Item = R>>(ranges: I) -> Self {
        let mut set = Self::new();
        set.extend(ranges);
        set
    }
}

impl<T: Int, R: RangeBounds<T>> Extend<R> for Ranges<T> {
    fn extend<I: IntoIterator<Item = R>>(&mut self, ranges: I) {
        self.runs.extend(ranges.into_iter().filter_map(|range| ends(&range)));
        self.runs.sort_unstable();
        // A run that overlaps or touches the one before it is joined to that one.
        self.runs.dedup_by(|run, before| {
            let joins = run.0 <= before.1.saturating_add(1);
            if joins {
                before.1 = before.1.max(run.1);
            }
            joins
        });
    }
}

impl<T: Int> IntoIterator for Ranges<T> {
    type Item = RangeInclusive<T>;
    type IntoIter = vec::IntoIter<Self::Item>;
    fn into_iter(self) -> Self::IntoIter {
        (&self).into_iter()
    }
}

impl<T: Int> IntoIterator for &Ranges<T> {
    type Item = RangeInclusive<T>;
    type IntoIter = vec::IntoIter<Self::Item>;
    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.iter()).into_iter()
    }
}

impl<T: Int> fmt::Debug for Ranges<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
