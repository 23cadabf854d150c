//! Sets of integers, kept as runs.
//!
//! The runs are sorted and have gaps between them, so a set has only one form:
//!
//! ```text
//! 0..5, 3..9 and 20..21    #########···········#    runs = [0 to 8, 20 to 20]
//! ```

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
    runs: Vec<Run<T>>,
}

/// The numbers from `first` to `last`, of which there is at least one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Run<T> {
    first: T,
    last: T,
}

impl<T: Int> Run<T> {
    #[inline]
    fn of(range: &impl RangeBounds<T>) -> Option<Self> {
        let (first, last) = ends(range)?;
        Some(Self { first, last })
    }

    /// Whether this run ends before `other` starts, with a gap between the two.
    #[inline]
    fn is_apart_below(self, other: Self) -> bool {
        self.last < other.first.before().unwrap_or(T::LOWEST)
    }

    /// The part of this run that comes before `cut`, which must overlap this run.
    #[inline]
    fn below(self, cut: Self) -> Option<Self> {
        Self::of(&(self.first..cut.first))
    }

    /// The part of this run that comes after `cut`, which must overlap this run.
    #[inline]
    fn above(self, cut: Self) -> Option<Self> {
        Self::of(&(cut.last.after()?..=self.last))
    }

    /// The part of this run that is in `other`, which must overlap this run.
    #[inline]
    fn within(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), last: self.last.min(other.last) }
    }
}

/// `runs` without those that end before `number`.
#[inline]
fn skip_below<T: Int>(runs: &[Run<T>], number: T) -> &[Run<T>] {
    // Two sets of like size pass few runs at a time, and halving would take longer for those.
    let near = runs.iter().take(8).position(|run| run.last >= number);
    &runs[near.unwrap_or_else(|| runs.partition_point(|run| run.last < number))..]
}

impl<T: Int> Ranges<T> {
    /// The empty set.
    ///
    /// ```
    /// assert_eq!(util::Ranges::<u32>::new().len(), 0);
    /// ```
    pub fn new() -> Self {
        Self { runs: Vec::new() }
    }

    /// The numbers of one range.
    ///
    /// ```
    /// assert_eq!(util::Ranges::of(250_u8..).len(), 6);
    /// ```
    pub fn of(range: impl RangeBounds<T>) -> Self {
        Self { runs: Vec::from_iter(Run::of(&range)) }
    }

    /// How many integers the set holds. Panics if that is beyond `u64`.
    ///
    /// ```
    /// assert_eq!(util::Ranges::of(0..=u32::MAX).len(), 1 << 32);
    /// ```
    #[track_caller]
    pub fn len(&self) -> u64 {
        let mut count = 0_u128;
        for run in &self.runs {
            count =
                count.saturating_add(run.last.wide().abs_diff(run.first.wide())).saturating_add(1);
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
        let index = self.runs.partition_point(|run| run.last < number);
        self.runs.get(index).is_some_and(|run| run.first <= number)
    }

    /// The lowest number.
    ///
    /// ```
    /// assert_eq!(util::Ranges::from_iter([7..9, 2..4]).first(), Some(2));
    /// ```
    pub fn first(&self) -> Option<T> {
        self.runs.first().map(|run| run.first)
    }

    /// The highest number.
    ///
    /// ```
    /// assert_eq!(util::Ranges::from_iter([7..9, 2..4]).last(), Some(8));
    /// ```
    pub fn last(&self) -> Option<T> {
        self.runs.last().map(|run| run.last)
    }

    /// The set as the fewest ranges, lowest first. Flatten them to get each number.
    ///
    /// ```
    /// assert!(util::Ranges::from_iter([7..9, 0..2, 2..4]).iter().eq([0..=3, 7..=8]));
    /// ```
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = RangeInclusive<T>> + ExactSizeIterator {
        self.runs.iter().map(|run| run.first..=run.last)
    }

    /// Adds the numbers of `range`.
    ///
    /// ```
    /// let mut set = util::Ranges::of(0..3);
    /// set.insert(3..=5);
    /// assert!(set.iter().eq([0..=5]));
    /// ```
    pub fn insert(&mut self, range: impl RangeBounds<T>) {
        let Some(mut new) = Run::of(&range) else { return };
        // The runs that overlap or touch the range become one with it.
        let start = self.runs.partition_point(|run| run.is_apart_below(new));
        let end =
            start + self.runs[start..].iter().take_while(|&&run| !new.is_apart_below(run)).count();
        if start == end {
            self.runs.insert(start, new);
            return;
        }
        new.first = new.first.min(self.runs[start].first);
        new.last = new.last.max(self.runs[end - 1].last);
        self.runs[start] = new;
        self.runs.drain(start + 1..end);
    }

    /// Takes the numbers of `range` out of the set, and returns those that were in it.
    ///
    /// ```
    /// let mut ratings = util::Ranges::of(1..=4000);
    /// let low = ratings.remove(..1351);
    /// assert_eq!((low.len(), ratings.first()), (1350, Some(1351)));
    /// ```
    pub fn remove(&mut self, range: impl RangeBounds<T>) -> Self {
        let Some(cut) = Run::of(&range) else { return Self::new() };
        let start = self.runs.partition_point(|run| run.last < cut.first);
        let count = self.runs[start..].iter().take_while(|run| run.first <= cut.last).count();
        if count == 0 {
            return Self::new();
        }
        let overlapping = &self.runs[start..start + count];
        let removed = overlapping.iter().map(|run| run.within(cut)).collect();
        // Only the first and the last of these runs can stick out of the range.
        let kept = [overlapping[0].below(cut), overlapping[count - 1].above(cut)];
        self.runs.drain(start..start + count);
        for run in kept.into_iter().rev().flatten() {
            self.runs.insert(start, run);
        }
        Self { runs: removed }
    }

    /// The numbers that are in either set.
    ///
    /// ```
    /// # use util::Ranges;
    /// assert_eq!(Ranges::of(0..5).union(&Ranges::of(3..9)), Ranges::of(0..9));
    /// ```
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self { runs: [&*self.runs, &*other.runs].concat() };
        }
        // The two sorted lists are merged into one.
        let mut runs = Vec::with_capacity(self.runs.len() + other.runs.len());
        let mut others = &other.runs[..];
        for &run in &self.runs {
            while let [earlier, rest @ ..] = others
                && earlier.first < run.first
            {
                runs.push(*earlier);
                others = rest;
            }
            runs.push(run);
        }
        runs.extend_from_slice(others);
        let mut union = Self { runs };
        union.join_runs();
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
        if self.runs.len() > other.runs.len() {
            return other.intersection(self);
        }
        let mut runs = Vec::new();
        let mut others = &other.runs[..];
        for &run in &self.runs {
            others = skip_below(others, run.first);
            for &overlapping in others.iter().take_while(|other| other.first <= run.last) {
                runs.push(run.within(overlapping));
            }
        }
        Self { runs }
    }

    /// The numbers that are in this set and not in `other`.
    ///
    /// ```
    /// # use util::Ranges;
    /// assert!(Ranges::of(0..9).difference(&Ranges::of(3..5)).iter().eq([0..=2, 5..=8]));
    /// ```
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        let mut runs = Vec::new();
        let mut cuts = &other.runs[..];
        for &run in &self.runs {
            cuts = skip_below(cuts, run.first);
            let mut rest = Some(run);
            for &cut in cuts.iter().take_while(|cut| cut.first <= run.last) {
                runs.extend(rest.and_then(|rest| rest.below(cut)));
                rest = run.above(cut);
            }
            runs.extend(rest);
        }
        Self { runs }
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
        let mut runs = self.runs.clone();
        for run in &mut runs {
            run.first = shifted(run.first, from, to);
            run.last = shifted(run.last, from, to);
        }
        Self { runs }
    }

    /// Joins each run to the one before it if the two overlap or touch. The runs must be sorted.
    fn join_runs(&mut self) {
        self.runs.dedup_by(|run, before| {
            let joins = !before.is_apart_below(*run);
            if joins {
                before.last = before.last.max(run.last);
            }
            joins
        });
    }
}

/// `number` moved as far as it is from `from` to `to`.
#[inline]
#[track_caller]
fn shifted<T: Int>(number: T, from: T, to: T) -> T {
    let distance = to.wide().abs_diff(from.wide());
    let moved = if from < to {
        number.wide().checked_add_unsigned(distance)
    } else {
        number.wide().checked_sub_unsigned(distance)
    };
    narrow(moved.expect("the result does not fit in i128"))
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
        let ranges = ranges.into_iter();
        self.runs.reserve(ranges.size_hint().0);
        self.runs.extend(ranges.filter_map(|range| Run::of(&range)));
        self.runs.sort_unstable_by_key(|run| run.first);
        self.join_runs();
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
