//! Gives things the numbers 0, 1, 2 and so on, in the order in which they come.
//!
//! The last bits of an integer choose its slot in a list, which is much quicker than hashing. The
//! list grows until integers that lie close together have a slot each, however large they are. A
//! hash map holds those whose slot is taken, and all things that are no integers.
//!
//! ```text
//! things               slot 0   slot 1   slot 2   slot 3   others
//! 1001, 1002, -1, 5             1001     1002     -1       5
//! ```

use std::hash::Hash;
use std::mem;
use std::num::NonZeroUsize;

use rustc_hash::FxHashMap;

use crate::as_index::as_index;

/// Two integers count as close if they differ by less than this many times the number of things.
/// The memory then follows the number of things, and not their values.
const SPREAD: usize = 8;
const LEAST_SLOTS: usize = 64;

/// Things and their numbers. A thing is either in `slots` or in `others`.
#[derive(Clone, Debug)]
pub(crate) struct Numbering<T> {
    /// The length is 0 or a power of two.
    slots: Vec<Option<Slot<T>>>,
    others: FxHashMap<T, usize>,
    len: usize,
}

#[derive(Clone, Debug)]
struct Slot<T> {
    item: T,
    /// The number plus 1. An empty slot then needs no room for a flag.
    ordinal: NonZeroUsize,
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

    /// The number of `item`, if the item is in a slot.
    #[inline(always)]
    pub fn in_slot(&self, item: &T) -> Option<usize> {
        let slot = self.slots.get(self.index(item)?)?.as_ref()?;
        if slot.item == *item { Some(slot.ordinal.get() - 1) } else { None }
    }

    /// The number of an item that is in no slot. The item is added if it is new.
    #[inline(always)]
    pub fn get_or_add(&mut self, item: T) -> usize {
        if let Some(count) = self.slots_wanted(&item) {
            self.grow(count);
            if let Some(number) = self.in_slot(&item) {
                return number;
            }
        }
        let number = self.place(item, self.len);
        self.len = self.len.max(number + 1);
        number
    }

    /// The things, in the order of their numbers.
    pub fn items(&self) -> Vec<&T> {
        let mut items = vec![None; self.len];
        for slot in self.slots.iter().flatten() {
            items[slot.ordinal.get() - 1] = Some(&slot.item);
        }
        for (item, number) in &self.others {
            items[*number] = Some(item);
        }
        items.into_iter().flatten().collect()
    }

    /// The index of the slot for `item`, if the item is an integer.
    #[inline(always)]
    fn index(&self, item: &T) -> Option<usize> {
        Some(as_index(item)? & self.slots.len().wrapping_sub(1))
    }

    /// How many slots it takes to part `item` from a close integer that has its slot, if one has.
    #[inline]
    fn slots_wanted(&self, item: &T) -> Option<usize> {
        let Some(slot) = self.slots.get(self.index(item)?) else { return Some(LEAST_SLOTS) };
        let rival = as_index(&slot.as_ref()?.item)?;
        let distance = as_index(item)?.wrapping_sub(rival).cast_signed().unsigned_abs();
        let is_close = distance > 0 && distance < SPREAD * self.len;
        if is_close { Some((distance + 1).next_power_of_two()) } else { None }
    }

    /// Gives `number` to an item that is in no slot, unless the item is among the others already.
    /// Returns the number that the item then has.
    #[inline(always)]
    fn place(&mut self, item: T, number: usize) -> usize {
        // An integer is among the others only if its slot is taken.
        if let Some(slot @ None) = self.index(&item).and_then(|index| self.slots.get_mut(index)) {
            *slot = Some(Slot { item, ordinal: NonZeroUsize::MIN.saturating_add(number) });
            return number;
        }
        *self.others.entry(item).or_insert(number)
    }

    /// Makes `count` slots, and places every thing anew.
    #[cold]
    fn grow(&mut self, count: usize) {
        let slots = mem::take(&mut self.slots);
        let others = mem::take(&mut self.others);
        self.slots.resize_with(count, || None);
        for slot in slots.into_iter().flatten() {
            self.place(slot.item, slot.ordinal.get() - 1);
        }
        for (item, number) in others {
            self.place(item, number);
        }
    }
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), others: FxHashMap::default(), len: 0 }
    }
}
