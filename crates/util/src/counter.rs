//! How often each thing occurs.
//!
//! A hash map holds the counts. Once a counter has been added to many times, each letter or small
//! number moves to a slot in a list, which is much quicker than hashing.

use std::borrow::Borrow;
use std::hash::Hash;
use std::ops::Index;
use std::{fmt, vec};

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
    /// The counts of small integers, indexed by the integer. A thing is either here or in `others`,
    /// and a thing whose count falls to 0 is removed.
    slots: Vec<Option<(T, usize)>>,
    /// How many slots have a thing.
    filled: usize,
    others: FxHashMap<T, usize>,
    /// How many more additions go to `others` before slots are worth making.
    warm_up: u8,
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
    #[inline(always)]
    #[track_caller]
    pub fn add(&mut self, item: T, times: usize) {
        if times == 0 {
            return;
        }
        let count = match as_index(&item).and_then(|index| self.slots.get_mut(index)) {
            Some(Some((known, count))) if *known == item => count,
            _ => self.count_outside_slots(item),
        };
        *count = count.checked_add(times).expect(TOO_MANY);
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
        if let Some(slot) = as_index(&item).and_then(|index| self.slots.get_mut(index))
            && let Some((known, count)) = slot
            && (*known).borrow() == item
        {
            let removed = times.min(*count);
            *count -= removed;
            if *count == 0 {
                *slot = None;
                self.filled -= 1;
            }
            return removed;
        }
        match self.others.get_mut(item) {
            Some(count) if *count > times => {
                *count -= times;
                times
            }
            _ => self.others.remove(item).unwrap_or(0),
        }
    }

    /// How many different things there are.
    ///
    /// ```
    /// assert_eq!(util::Counter::from_iter("banana".chars()).len(), 3);
    /// ```
    pub fn len(&self) -> usize {
        self.filled + self.others.len()
    }

    /// Whether nothing is counted.
    ///
    /// ```
    /// assert!(util::Counter::from_counts([('a', 0)]).is_empty());
    /// ```
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The sum of the counts. Panics if that is beyond `usize`.
    ///
    /// ```
    /// assert_eq!(util::Counter::from_iter("banana".chars()).total(), 6);
    /// ```
    #[track_caller]
    pub fn total(&self) -> usize {
        self.entries().map(|(_, count)| count).try_fold(0, usize::checked_add).expect(TOO_MANY)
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
        let mut all = Vec::with_capacity(self.len());
        all.extend(self.entries().map(|(item, count)| (item.clone(), count)));
        all.sort_unstable_by(|(a, a_count), (b, b_count)| (b_count, a).cmp(&(a_count, b)));
        all
    }

    /// The count of an item that is in no slot, which is 0 if the item is new. A small integer moves
    /// to its slot now.
    #[inline(never)]
    fn count_outside_slots(&mut self, item: T) -> &mut usize {
        self.warm_up = self.warm_up.saturating_sub(1);
        if let Some(index) = as_index(&item)
            && index < LEAST_SLOTS.max(SPREAD * self.len())
            && self.warm_up == 0
            && self.slots.get(index).is_none_or(Option::is_none)
        {
            return self.move_to_slot(item, index);
        }
        self.others.entry(item).or_insert(0)
    }

    #[cold]
    fn move_to_slot(&mut self, item: T, index: usize) -> &mut usize {
        if index >= self.slots.len() {
            self.slots.resize_with((index + 1).next_power_of_two(), || None);
        }
        let count = self.others.remove(&item).unwrap_or(0);
        self.filled += 1;
        &mut self.slots[index].insert((item, count)).1
    }
}

impl<T> Counter<T> {
    #[inline]
    fn entries(&self) -> impl Iterator<Item = (&T, usize)> {
        let in_slots = self.slots.iter().flatten().map(|(item, count)| (item, *count));
        in_slots.chain(self.others.iter().map(|(item, count)| (item, *count)))
    }
}

/// An integer counts as small if it is below this many times the number of things, so that the
/// memory follows the number of things and not their values.
const SPREAD: usize = 8;
/// An integer below this is always small.
const LEAST_SLOTS: usize = 256;

/// A counter that gets fewer additions than this makes no slots.
const WARM_UP: u8 = 64;

const TOO_MANY: &str = "a count does not fit in usize";

impl<T> Default for Counter<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), filled: 0, others: FxHashMap::default(), warm_up: WARM_UP }
    }
}

impl<T: Eq + Hash + Borrow<Q>, Q: Eq + Hash + ?Sized> Index<&Q> for Counter<T> {
    type Output = usize;
    fn index(&self, item: &Q) -> &usize {
        match as_index(&item).and_then(|index| self.slots.get(index)) {
            Some(Some((known, count))) if known.borrow() == item => count,
            _ => self.others.get(item).unwrap_or(&0),
        }
    }
}

impl<T: Eq + Hash> FromIterator<T> for Counter<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let mut counter = Self::new();
        // A short list then never makes the map grow.
        counter.others.reserve(items.size_hint().1.unwrap_or(0).min(14));
        counter.extend(items);
        counter
    }
}

impl<T: Eq + Hash> Extend<T> for Counter<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.add(item, 1);
        }
    }
}

impl<T> IntoIterator for Counter<T> {
    type Item = (T, usize);
    type IntoIter = vec::IntoIter<Self::Item>;
    fn into_iter(self) -> Self::IntoIter {
        let mut all = Vec::from_iter(self.others);
        all.extend(self.slots.into_iter().flatten());
        all.into_iter()
    }
}

impl<'c, T> IntoIterator for &'c Counter<T> {
    type Item = (&'c T, usize);
    type IntoIter = vec::IntoIter<Self::Item>;
    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.entries()).into_iter()
    }
}

impl<T: Eq + Hash> PartialEq for Counter<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.entries().all(|(item, count)| other[item] == count)
    }
}

impl<T: Eq + Hash> Eq for Counter<T> {}

impl<T: fmt::Debug> fmt::Debug for Counter<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.entries()).finish()
    }
}
