//! Groups that merge, one link at a time.
//!
//! Each group is a tree, and is known by its root. Joining hangs the smaller tree under the larger,
//! so no tree is deeper than the logarithm of its size.
//!
//! ```text
//!   0     3                   0
//!  ╱ ╲    │    join(2, 4)   ╱ │ ╲       parents = [0, 0, 0, 0, 3]
//! 1   2   4                1  2  3
//!                                │
//!                                4
//! ```

use std::hash::Hash;

use rustc_hash::FxHashMap;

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
    /// The things are numbered as they come.
    numbers: FxHashMap<T, usize>,
    /// A root is its own parent.
    parents: Vec<usize>,
    /// For a root, the size of its group.
    sizes: Vec<usize>,
    group_count: usize,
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
    pub fn join(&mut self, a: T, b: T) -> bool {
        let (a, b) = (self.number(a), self.number(b));
        let (a, b) = (self.root(a), self.root(b));
        if a == b {
            return false;
        }
        let (small, large) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
        self.parents[small] = large;
        self.sizes[large] += self.sizes[small];
        self.group_count -= 1;
        true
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
        self.root_of(item).map_or(0, |root| self.sizes[root])
    }

    /// How many groups there are.
    ///
    /// ```
    /// let mut groups = util::UnionFind::from_iter(0..5);
    /// groups.join(0, 2);
    /// assert_eq!(groups.group_count(), 4);
    /// ```
    pub fn group_count(&self) -> usize {
        self.group_count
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
        let mut items = Vec::from_iter(&self.numbers);
        items.sort_unstable_by_key(|&(_, number)| number);
        let mut groups = Vec::new();
        let mut places = vec![None; items.len()];
        for (item, &number) in items {
            let place = *places[self.root(number)].get_or_insert(groups.len());
            if place == groups.len() {
                groups.push(Vec::new());
            }
            groups[place].push(item.clone());
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }

    /// The number of `item`, which is added if it is new.
    fn number(&mut self, item: T) -> usize {
        let unused = self.parents.len();
        let number = *self.numbers.entry(item).or_insert(unused);
        if number == unused {
            self.parents.push(number);
            self.sizes.push(1);
            self.group_count += 1;
        }
        number
    }

    fn root_of(&self, item: &T) -> Option<usize> {
        Some(self.root(*self.numbers.get(item)?))
    }

    fn root(&self, mut number: usize) -> usize {
        while self.parents[number] != number {
            number = self.parents[number];
        }
        number
    }
}

impl<T> Default for UnionFind<T> {
    fn default() -> Self {
        Self {
            numbers: FxHashMap::default(),
            parents: Vec::new(),
            sizes: Vec::new(),
            group_count: 0,
        }
    }
}

impl<T: Eq + Hash> FromIterator<T> for UnionFind<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut groups = Self::new();
        items.into_iter().for_each(|item| groups.insert(item));
        groups
    }
}
