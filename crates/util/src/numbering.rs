//! Gives things the numbers 0, 1, 2 and so on, in the order in which they come.

use std::hash::Hash;
use std::mem;

use rustc_hash::FxHashMap;

use crate::as_index::as_index;

/// An integer counts as small if it is below this many times the number of things, so that the
/// memory follows the number of things and not their values.
const SPREAD: usize = 8;
/// An integer below this is always small.
const LEAST_SLOTS: usize = 64;

/// Things and their numbers. A thing is either in `slots` or in `others`.
#[derive(Clone, Debug)]
pub(crate) struct Numbering<T> {
    /// A thing that is a small integer indexes this list, which is much quicker than hashing.
    slots: Vec<Option<(T, usize)>>,
    others: FxHashMap<T, usize>,
    len: usize,
}

impl<T: Eq + Hash> Numbering<T> {
    /// How many things there are, which is also the number of the next.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, item: &T) -> Option<usize> {
        self.in_slot(item).or_else(|| self.others.get(item).copied())
    }

    /// The number of `item`, which is added if it is new.
    #[inline]
    pub fn get_or_add(&mut self, item: T) -> usize {
        if let Some(index) = as_index(&item)
            && index >= self.slots.len()
            && index < LEAST_SLOTS.max(SPREAD * self.len)
        {
            self.grow((index + 1).next_power_of_two().max(LEAST_SLOTS));
        }
        if let Some(number) = self.in_slot(&item) {
            return number;
        }
        let number = self.place(item, self.len);
        self.len = self.len.max(number + 1);
        number
    }

    /// The things, in the order of their numbers.
    pub fn items(&self) -> Vec<&T> {
        let mut items = vec![None; self.len];
        for (item, number) in self.slots.iter().flatten() {
            items[*number] = Some(item);
        }
        for (item, number) in &self.others {
            items[*number] = Some(item);
        }
        items.into_iter().flatten().collect()
    }

    #[inline(always)]
    fn in_slot(&self, item: &T) -> Option<usize> {
        match self.slots.get(as_index(item)?)? {
            Some((known, number)) if known == item => Some(*number),
            _ => None,
        }
    }

    /// Gives `number` to an item that is in no slot, unless the item is among the others already.
    /// Returns the number that the item then has.
    #[inline]
    fn place(&mut self, item: T, number: usize) -> usize {
        // An item is among the others only if its slot is taken or does not exist.
        if let Some(slot @ None) = as_index(&item).and_then(|index| self.slots.get_mut(index)) {
            *slot = Some((item, number));
            return number;
        }
        *self.others.entry(item).or_insert(number)
    }

    /// Makes more slots, and moves into them the things that belong there.
    #[cold]
    fn grow(&mut self, slots: usize) {
        self.slots.resize_with(slots, || None);
        for (item, number) in mem::take(&mut self.others) {
            self.place(item, number);
        }
    }
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), others: FxHashMap::default(), len: 0 }
    }
}
