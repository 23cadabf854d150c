//! A list that holds no value twice, so that equal squares get equal numbers.
//!
//! It is a hash table with open addressing. A slot holds the number of an entry in its low bits, and
//! the bits that the number does not need hold a part of the entry's hash:
//!
//! ```text
//!  31                                   0
//! ┌───────────────┬───────────────────────┐
//! │  part of hash │  number of the entry  │     0 is a free slot
//! └───────────────┴───────────────────────┘
//! ```
//!
//! So a search passes over other entries without fetching them from memory.

use std::ops::{Index, IndexMut};

pub trait Entry: Copy {
    /// Entry 0 of every table. It is never searched for.
    const EMPTY: Self;
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

/// Mixes two words, so that each bit of both moves about half the bits of the result.
#[inline]
pub fn mix(a: u64, b: u64) -> u64 {
    // Digits of π, which keep a word of 0 from wiping out the other.
    let product = u128::from(a ^ 0x243F_6A88_85A3_08D3) * u128::from(b ^ 0x1319_8A2E_0370_7345);
    product as u64 ^ (product >> 64) as u64
}

#[derive(Clone)]
pub struct Table<T> {
    entries: Vec<T>,
    /// A power of two of them, between a quarter and a half in use.
    slots: Vec<u32>,
}

impl<T: Entry> Table<T> {
    /// The most memory that an entry takes: itself and four slots.
    pub const ENTRY_BYTES: u64 = (size_of::<T>() + 4 * size_of::<u32>()) as u64;

    pub fn new(entries: Vec<T>) -> Self {
        let mut table = Self { entries, slots: Vec::new() };
        table.make_slots();
        table
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Takes the entries out, and frees the slots. The table must be made anew after this.
    pub fn take(&mut self) -> Vec<T> {
        self.slots = Vec::new();
        std::mem::take(&mut self.entries)
    }

    /// The number of `entry`, which is added if it is new.
    #[inline]
    pub fn number(&mut self, entry: &T) -> u32 {
        let (mut at, tag, mask) = self.place(entry);
        while let slot @ 1.. = self.slots[at] {
            if slot & !mask == tag && self[slot & mask].is_same(entry) {
                return slot & mask;
            }
            at = (at + 1) & mask as usize;
        }
        let number = self.entries.len() as u32;
        self.entries.push(*entry);
        self.slots[at] = tag | number;
        if 2 * self.entries.len() > self.slots.len() {
            self.make_slots();
        }
        number
    }

    /// The slot where a search begins, the part of the hash in a slot, and the bits of the number.
    #[inline]
    fn place(&self, entry: &T) -> (usize, u32, u32) {
        let (hash, mask) = (entry.hash(), (self.slots.len() - 1) as u32);
        (((hash >> 32) as u32 & mask) as usize, hash as u32 & !mask, mask)
    }

    #[inline(never)]
    fn make_slots(&mut self) {
        // The old slots go first, so that both are never held at once.
        self.slots = Vec::new();
        self.slots = vec![0; (2 * self.entries.len() + 1).next_power_of_two()];
        for number in 1..self.entries.len() {
            let (mut at, tag, mask) = self.place(&self.entries[number]);
            while self.slots[at] != 0 {
                at = (at + 1) & mask as usize;
            }
            self.slots[at] = tag | number as u32;
        }
    }
}

impl<T> Index<u32> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, number: u32) -> &T {
        &self.entries[number as usize]
    }
}

impl<T> IndexMut<u32> for Table<T> {
    #[inline]
    fn index_mut(&mut self, number: u32) -> &mut T {
        &mut self.entries[number as usize]
    }
}
