//! Groups of the numbers from 0, which can be merged.
//!
//! Each group is a tree, and is known by its root. Joining hangs the lighter tree under the heavier,
//! so no tree is deeper than the logarithm of its weight.
//!
//! ```text
//!   0     3                   0
//!  ╱ ╲    │    join(2, 4)   ╱ │ ╲       parents = [0, 0, 0, 0, 3]
//! 1   2   4                1  2  3
//!                                │
//!                                4
//! ```

/// Numbers in groups. Each number has a weight of at least 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Forest {
    /// A root is its own parent.
    parents: Vec<usize>,
    /// For a root, the weight of its group.
    weights: Vec<usize>,
    count: usize,
}

impl Forest {
    /// Adds the next number, in a group of its own.
    #[inline]
    pub fn add(&mut self, weight: usize) {
        self.parents.push(self.parents.len());
        self.weights.push(weight);
        self.count += 1;
    }

    /// Merges the groups of `a` and `b`, and says whether they were apart.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let a = self.shorten_way_to_root(a);
        let b = self.shorten_way_to_root(b);
        if a == b {
            return false;
        }
        let (light, heavy) = if self.weights[a] < self.weights[b] { (a, b) } else { (b, a) };
        self.parents[light] = heavy;
        self.weights[heavy] += self.weights[light];
        self.count -= 1;
        true
    }

    #[inline]
    pub fn root(&self, mut number: usize) -> usize {
        while self.parents[number] != number {
            number = self.parents[number];
        }
        number
    }

    /// A list for each group, in the order of the groups' lowest numbers. `add(number, list)` is
    /// called for each number in turn, and adds as many things as the number weighs.
    #[inline]
    pub fn lists<T>(&self, mut add: impl FnMut(usize, &mut Vec<T>)) -> Vec<Vec<T>> {
        let mut lists = Vec::with_capacity(self.count);
        // A group that has no list yet gets the next.
        let mut index_of_root = vec![usize::MAX; self.parents.len()];
        for number in 0..self.parents.len() {
            let root = self.root(number);
            let index = index_of_root[root].min(lists.len());
            index_of_root[root] = index;
            if index == lists.len() {
                lists.push(Vec::with_capacity(self.weights[root]));
            }
            add(number, &mut lists[index]);
        }
        lists
    }

    /// The weight of the group that has this root.
    #[inline]
    pub fn weight(&self, root: usize) -> usize {
        self.weights[root]
    }

    /// How many groups there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    /// Gives the root, and hangs each second number on the way there under its grandparent.
    #[inline]
    fn shorten_way_to_root(&mut self, mut number: usize) -> usize {
        loop {
            let parent = self.parents[number];
            let grandparent = self.parents[parent];
            if grandparent == parent {
                return parent;
            }
            self.parents[number] = grandparent;
            number = grandparent;
        }
    }
}
