//! Groups that merge, one link at a time.

use std::cmp::Reverse;
use std::hash::Hash;

use crate::forest::Forest;
use crate::numbering::Numbering;

/// Things in groups, where linking two things merges their groups. Collect things into it to start
/// each in a group of its own.
///
/// ```
/// let mut towns = util::UnionFind::from_iter(["Ayr", "Bude", "Cork"]);
/// towns.join("Ayr", "Cork");
/// assert_eq!(towns.groups(), [vec!["Ayr", "Cork"], vec!["Bude"]]);
/// ```
#[derive(Clone, Debug)]
pub struct UnionFind<T> {
    numbers: Numbering<T>,
    /// The groups of the things' numbers. Each number weighs 1.
    forest: Forest,
}

impl<T: Eq + Hash> UnionFind<T> {
    /// An empty collection, with no things and no groups.
    ///
    /// ```
    /// assert_eq!(util::UnionFind::<u32>::new().group_count(), 0);
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `item` in a group of its own, unless it is there already.
    ///
    /// ```
    /// let mut groups = util::UnionFind::from_iter(['a']);
    /// groups.insert('a');
    /// groups.insert('b');
    /// assert_eq!(groups.group_count(), 2);
    /// ```
    pub fn insert(&mut self, item: T) {
        self.number(item);
    }

    /// Merges the groups of `a` and `b`, and adds either if it is new. Says whether they were
    /// apart.
    ///
    /// ```
    /// let mut groups = util::UnionFind::new();
    /// assert!(groups.join(1, 2) && groups.join(2, 3));
    /// assert!(!groups.join(3, 1));
    /// ```
    #[inline]
    pub fn join(&mut self, a: T, b: T) -> bool {
        let a = self.number(a);
        let b = self.number(b);
        self.forest.join(a, b)
    }

    /// Whether `a` and `b` are in one group. A thing that was never added is in no group.
    ///
    /// ```
    /// let mut groups = util::UnionFind::from_iter(0..3);
    /// groups.join(0, 2);
    /// assert!(groups.are_joined(&2, &0) && !groups.are_joined(&0, &1));
    /// ```
    pub fn are_joined(&self, a: &T, b: &T) -> bool {
        self.root_of(a).is_some_and(|root| self.root_of(b) == Some(root))
    }

    /// How many things are in the group of `item`, which is 0 if it was never added.
    ///
    /// ```
    /// let mut groups = util::UnionFind::from_iter(0..3);
    /// groups.join(0, 2);
    /// assert_eq!([0, 1, 9].map(|item| groups.group_size(&item)), [2, 1, 0]);
    /// ```
    pub fn group_size(&self, item: &T) -> usize {
        self.root_of(item).map_or(0, |root| self.forest.weight(root))
    }

    /// How many groups there are.
    ///
    /// ```
    /// let mut groups = util::UnionFind::from_iter(0..5);
    /// groups.join(0, 2);
    /// assert_eq!(groups.group_count(), 4);
    /// ```
    pub fn group_count(&self) -> usize {
        self.forest.count()
    }

    /// The groups, the largest first. Members, and groups of one size, are in the order of adding.
    ///
    /// ```
    /// let mut groups = util::UnionFind::from_iter(0..4);
    /// groups.join(3, 1);
    /// assert_eq!(groups.groups(), [vec![1, 3], vec![0], vec![2]]);
    /// ```
    pub fn groups(&self) -> Vec<Vec<T>>
    where
        T: Clone,
    {
        let items = self.numbers.items();
        let mut groups = self.forest.lists(|number, group| group.push(items[number].clone()));
        groups.sort_by_key(|group| Reverse(group.len()));
        groups
    }

    /// The number of `item`, which is added if it is new.
    #[inline(always)]
    fn number(&mut self, item: T) -> usize {
        if let Some(number) = self.numbers.in_slot(&item) {
            return number;
        }
        let unused = self.numbers.len();
        let number = self.numbers.get_or_add(item);
        if number == unused {
            self.forest.add(1);
        }
        number
    }

    fn root_of(&self, item: &T) -> Option<usize> {
        Some(self.forest.root(self.numbers.get(item)?))
    }
}

impl<T> Default for UnionFind<T> {
    fn default() -> Self {
        Self { numbers: Numbering::default(), forest: Forest::default() }
    }
}

impl<T: Eq + Hash> FromIterator<T> for UnionFind<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut groups = Self::new();
        for item in items {
            groups.insert(item);
        }
        groups
    }
}
