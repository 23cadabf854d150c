//! How often each thing occurs.

use std::borrow::Borrow;
use std::collections::hash_map;
use std::hash::Hash;
use std::ops::Index;
use std::{fmt, iter};

use rustc_hash::FxHashMap;

use crate::as_index::as_index;

/// Counts things. Indexing gives a count, which is 0 for what was never added.
///
/// ```
/// let letters: util::Counter<char> = "banana".chars().collect();
/// assert_eq!((letters[&'a'], letters[&'z']), (3, 0));
/// ```
#[derive(Clone)]
pub struct Counter<T> {
    /// A thing whose count falls to 0 is removed from the map.
    counts: FxHashMap<T, usize>,
}

impl<T: Eq + Hash> Counter<T> {
    /// A counter of nothing.
    ///
    /// ```
    /// assert_eq!(util::Counter::<char>::new().total(), 0);
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// A counter of things that come with their counts. The counts of equal things add up.
    ///
    /// ```
    /// assert_eq!(util::Counter::from_counts([('a', 2), ('b', 1), ('a', 5)])[&'a'], 7);
    /// ```
    pub fn from_counts(counts: impl IntoIterator<Item = (T, usize)>) -> Self {
        let mut counter = Self::new();
        for (item, count) in counts {
            counter.add(item, count);
        }
        counter
    }

    /// Counts `item` so many `times` more. Panics if its count goes beyond `usize`.
    ///
    /// ```
    /// let mut fish = util::Counter::from_iter([3, 4, 3]);
    /// fish.add(3, 100);
    /// assert_eq!(fish[&3], 102);
    /// ```
    #[track_caller]
    pub fn add(&mut self, item: T, times: usize) {
        if times > 0 {
            let count = self.counts.entry(item).or_insert(0);
            *count = count.checked_add(times).expect(TOO_MANY);
        }
    }

    /// Counts `item` up to so many `times` less, and returns how many were removed.
    ///
    /// ```
    /// let mut stock = util::Counter::from_counts([("ore", 5)]);
    /// assert_eq!((stock.remove("ore", 3), stock.remove("ore", 3)), (3, 2));
    /// assert!(stock.is_empty());
    /// ```
    pub fn remove<Q: Eq + Hash + ?Sized>(&mut self, item: &Q, times: usize) -> usize
    where
        T: Borrow<Q>,
    {
        match self.counts.get_mut(item) {
            Some(count) if *count > times => {
                *count -= times;
                times
            }
            _ => self.counts.remove(item).unwrap_or(0),
        }
    }

    /// How many different things there are.
    ///
    /// ```
    /// assert_eq!(util::Counter::from_iter("banana".chars()).len(), 3);
    /// ```
    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// Whether nothing is counted.
    ///
    /// ```
    /// assert!(util::Counter::from_counts([('a', 0)]).is_empty());
    /// ```
    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    /// The sum of the counts. Panics if that is beyond `usize`.
    ///
    /// ```
    /// assert_eq!(util::Counter::from_iter("banana".chars()).total(), 6);
    /// ```
    #[track_caller]
    pub fn total(&self) -> usize {
        self.counts.values().copied().try_fold(0, usize::checked_add).expect(TOO_MANY)
    }

    /// Each thing with its count, in no useful order.
    ///
    /// ```
    /// let letters = util::Counter::from_iter("banana".chars());
    /// assert_eq!(letters.iter().filter(|&(_, count)| count > 1).count(), 2);
    /// ```
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&T, usize)> {
        self.into_iter()
    }

    /// Each thing with its count, the most common first. Things with equal counts are in rising
    /// order.
    ///
    /// ```
    /// let letters = util::Counter::from_iter("cabbc".chars());
    /// assert_eq!(letters.most_common(), [('b', 2), ('c', 2), ('a', 1)]);
    /// ```
    pub fn most_common(&self) -> Vec<(T, usize)>
    where
        T: Clone + Ord,
    {
        let mut all =
            Vec::from_iter(self.counts.iter().map(|(item, &count)| (item.clone(), count)));
        all.sort_unstable_by(|(a, a_count), (b, b_count)| (b_count, a).cmp(&(a_count, b)));
        all
    }
}

/// There is a slot for each byte.
const SLOTS: usize = 256;

const TOO_MANY: &str = "a count does not fit in usize";

impl<T> Default for Counter<T> {
    fn default() -> Self {
        Self { counts: FxHashMap::default() }
    }
}

impl<T: Eq + Hash + Borrow<Q>, Q: Eq + Hash + ?Sized> Index<&Q> for Counter<T> {
    type Output = usize;
    fn index(&self, item: &Q) -> &usize {
        self.counts.get(item).unwrap_or(&0)
    }
}

impl<T: Eq + Hash> FromIterator<T> for Counter<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let mut counter = Self::new();
        // A short list then never makes the map grow.
        counter.counts.reserve(items.size_hint().1.unwrap_or(0).min(14));
        counter.extend(items);
        counter
    }
}

impl<T: Eq + Hash> Extend<T> for Counter<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        // A short list is not worth the setting up of the slots below.
        let mut items = items.into_iter();
        for _ in 0..SLOTS {
            let Some(item) = items.next() else { return };
            self.add(item, 1);
        }
        // Letters and small numbers are first counted in slots, which is much quicker than hashing.
        let mut slots: Vec<Option<(T, usize)>> = iter::repeat_with(|| None).take(SLOTS).collect();
        for item in items {
            match as_index(&item).and_then(|index| slots.get_mut(index)) {
                Some(Some((known, count))) if *known == item => *count += 1,
                Some(slot @ None) => *slot = Some((item, 1)),
                _ => self.add(item, 1),
            }
        }
        for (item, count) in slots.into_iter().flatten() {
            self.add(item, count);
        }
    }
}

impl<T> IntoIterator for Counter<T> {
    type Item = (T, usize);
    type IntoIter = hash_map::IntoIter<T, usize>;
    fn into_iter(self) -> Self::IntoIter {
        self.counts.into_iter()
    }
}

impl<'c, T> IntoIterator for &'c Counter<T> {
    type Item = (&'c T, usize);
    type IntoIter = iter::Map<hash_map::Iter<'c, T, usize>, fn((&'c T, &usize)) -> Self::Item>;
    fn into_iter(self) -> Self::IntoIter {
        self.counts.iter().map(|(item, &count)| (item, count))
    }
}

impl<T: Eq + Hash> PartialEq for Counter<T> {
    fn eq(&self, other: &Self) -> bool {
        self.counts == other.counts
    }
}

impl<T: Eq + Hash> Eq for Counter<T> {}

impl<T: fmt::Debug> fmt::Debug for Counter<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.counts.fmt(f)
    }
}
