//! The `quadtree` engine: Gosper's HashLife, for the endless plane.
//!
//! The plane is one large square, a square is four smaller ones, and equal squares are stored once.
//! So empty space and repeats cost next to nothing, in space and, since a square remembers its
//! future, in time too.
//!
//! Start at [`future`], which is the method. The squares live in a [`store`]. The smallest square, a
//! [`leaf`], holds cells, and four leaves are stepped as a [`block`]. [`build`] puts cells in,
//! [`survey`] and [`runs`] get them out, and [`cell`] does both for a single cell. This file runs the
//! tree in leaps, within the memory limit, and gives up when [`thrashing`] says so.

mod block;
mod build;
mod cell;
mod future;
pub mod leaf;
mod runs;
pub mod store;
mod survey;
mod thrashing;

use puzzle::MemoryLimit;
use util::Point;
use vector::Level;

use crate::error::{Error, Result};
use crate::limits::PLANE_LEVEL;
use crate::rule::Rule;
pub use build::Piece;
use future::Future;
pub use future::{LEAF_COST, NODE_COST};
use store::{Id, Store};
use thrashing::{Decision, Thrashing};

/// The root is never smaller than four leaves, so that it has quarters.
pub const MIN_LEVEL: u32 = leaf::LEVEL + 1;
/// The shortest leap whose results the leaves remember for good.
const SHORTEST_LEAP: u64 = leaf::SIDE as u64 / 2;
/// The first leap is the run's length divided by this. A shorter leap would waste time on the large
/// squares, and a longer leap would show too late that the tree is the wrong engine.
const FIRST_PART: u64 = 64;
/// Once a leap costs this much, about a third of a second, leaps stay at about 1/[`FIRST_PART`] of
/// the run, so that a slow run shows its progress.
const SLOW_LEAP: u64 = 30_000_000_000;
/// The store begins with room for this many bytes. The tree asks the system before it doubles the
/// room.
const FIRST_ROOM: u64 = 16 << 20;
/// A leap that went well is followed by a leap this many times as long. Each length has its own
/// results to work out, so a run should use few lengths.
const LONGER: u64 = 4;
/// A leap that does not fit is tried again this many times shorter. A failed leap wastes much work,
/// so leaps shrink faster than they grow.
const SHORTER: u64 = 8;

#[derive(Clone)]
pub struct Tree {
    store: Store,
    /// The smallest square around the centre of the plane that holds all live cells.
    root: Id,
    level: u32,
    /// How many generations the tree has run.
    age: u64,
    /// How many generations to try in one leap. The number is a power of two.
    leap: u64,
    /// How many bytes the store may hold before more are asked for or squares are dropped.
    room: u64,
    thrashing: Thrashing,
    pub vectors: Level,
    pub memory: MemoryLimit,
}

/// What a leap got done, and its cost in the unit of [`LEAF_COST`].
pub struct Leap {
    pub generations: u64,
    pub cost: u64,
}

impl Tree {
    /// The tree whose cells are those of `root`, a square of `level` around the centre.
    pub fn new(
        store: Store,
        root: Id,
        level: u32,
        vectors: Level,
        memory: MemoryLimit,
    ) -> Result<Self> {
        let mut tree = Self {
            store,
            root,
            level,
            age: 0,
            leap: SHORTEST_LEAP,
            room: FIRST_ROOM,
            thrashing: Thrashing::default(),
            vectors,
            memory,
        };
        tree.set_root(root, level)?;
        Ok(tree)
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The root and its level.
    pub fn root(&self) -> (Id, u32) {
        (self.root, self.level)
    }

    /// Drops all that the tree has remembered.
    pub fn drop_results(&mut self) {
        self.store.keep_only(std::slice::from_mut(&mut self.root), 0);
    }

    /// Runs from 1 to `most` generations, of those `left` in the run. The rule must not change.
    ///
    /// Leaps grow as the run goes on, since a long one costs little more than a short one wherever
    /// the pattern repeats itself.
    pub fn leap(&mut self, rule: Rule, most: u64, left: u64) -> Result<Leap> {
        let mut cost = 0;
        if self.age == 0 {
            self.leap = 1 << (most / FIRST_PART).max(SHORTEST_LEAP).ilog2();
        }
        loop {
            // Ending on a multiple of the leap lets the next one use what this one remembered.
            let generations = most.min(self.leap - self.age % self.leap);
            let (root, level) = self.padded_root(generations);
            let room = self.room.min(self.most_room());
            self.store.reserve(room.min(FIRST_ROOM));
            let mut future = Future::new(&mut self.store, rule, self.vectors, room);
            let result = future.of(root, level, generations);
            let Future { stack: in_use, cost: this_try, .. } = future;
            cost += this_try;
            let Some(result) = result else {
                if !self.grow_store() {
                    self.drop_squares(in_use, generations)?;
                    self.check_progress(this_try, room, left)?;
                }
                continue;
            };
            self.thrashing.leapt(generations, left, this_try);
            self.set_root(result, level - 1)?;
            self.age = self.age.wrapping_add(generations);
            let longest = if cost < SLOW_LEAP { most } else { most / FIRST_PART };
            if self.leap < longest {
                self.leap *= LONGER;
            }
            return Ok(Leap { generations, cost });
        }
    }

    /// After work of some `cost` has filled the `room` in vain, shortens the leaps or gives up if
    /// the generations that are `left` would take too long.
    fn check_progress(&mut self, cost: u64, room: u64, left: u64) -> Result<()> {
        match self.thrashing.dropped(cost, room, left) {
            Decision::GoOn => {}
            Decision::TryLeap(leap) => self.leap = self.leap.min(leap),
            Decision::GiveUp => return Err(Error::TooSlow { limit: self.memory.bytes() }),
        }
        Ok(())
    }

    /// The root with so much empty space around it that no cell can leave its middle half.
    fn padded_root(&mut self, generations: u64) -> (Id, u32) {
        let (mut root, mut level) = self.root();
        // The cells end up in the middle quarter, an eighth of the side from that half's edge.
        while level < self.level + 2 || 1 << (level - 3) < generations {
            root = self.store.with_rim(root);
            level += 1;
        }
        (root, level)
    }

    /// Takes a new root, without the empty space around it.
    fn set_root(&mut self, mut root: Id, mut level: u32) -> Result<()> {
        while level > MIN_LEVEL && self.has_empty_rim(root) {
            level -= 1;
            root = self.store.middle(self.store.quarters(root), level);
        }
        if level > PLANE_LEVEL {
            return Err(Error::OffThePlane);
        }
        self.root = root;
        self.level = level;
        Ok(())
    }

    /// Whether all live cells of a square lie in its middle half.
    fn has_empty_rim(&self, id: Id) -> bool {
        for (index, quarter) in self.store.quarters(id).into_iter().enumerate() {
            let mut parts = self.store.quarters(quarter);
            // The part in the opposite corner belongs to the middle.
            parts[3 - index] = Id::EMPTY;
            if parts != [Id::EMPTY; 4] {
                return false;
            }
        }
        true
    }

    fn most_room(&self) -> u64 {
        most_room(self.memory)
    }

    /// Doubles the store's room if the limit and the system allow it, and says whether they did.
    fn grow_store(&mut self) -> bool {
        let most = self.most_room();
        let may = self.room < most && self.memory.require(most.min(2 * self.room), "").is_ok();
        if may {
            self.room *= 2;
        }
        may
    }

    /// Makes room for a leap of `generations` that has filled the store.
    fn drop_squares(&mut self, mut in_use: Vec<Id>, generations: u64) -> Result<()> {
        // Dropping takes time, so it must free a good part of the room: half if possible, and an
        // eighth at least.
        let room = self.room.min(self.most_room());
        in_use.push(self.root);
        self.store.keep_only(&mut in_use, room / 2);
        self.root = in_use[in_use.len() - 1];
        if self.store.bytes() <= room / 8 * 7 {
            return Ok(());
        }
        // The leap's own squares fill the store. A shorter one has fewer, as the pattern grows less.
        if generations > 1 {
            self.leap = (generations / SHORTER).next_power_of_two();
            self.drop_results();
            return Ok(());
        }
        // How much is missing cannot be known, so this asks for twice the room.
        self.memory.require(2 * room.max(self.store.bytes()), "stepping the pattern")?;
        Err(Error::TooManySquares)
    }
}

/// What a store may grow to. An eighth of the memory is left for surveys of the tree.
fn most_room(memory: MemoryLimit) -> u64 {
    (memory.free() / 8 * 7).min(Store::MAX_BYTES)
}

/// Refuses a store, which is still being filled with a pattern, once it is too large.
pub fn admit(store: &Store, memory: MemoryLimit) -> Result<()> {
    if store.bytes() <= most_room(memory) {
        return Ok(());
    }
    memory.require((store.bytes() / 7 + 1) * 8, "the pattern")?;
    Err(Error::TooManySquares)
}

/// The top-left cell of the quarter with `index`, in a square of `level` at `corner`.
#[inline]
fn quarter_corner(corner: Point, level: u32, index: usize) -> Point {
    let (x, y) = (index as i64 % 2, index as i64 / 2);
    Point { x: corner.x + (x << (level - 1)), y: corner.y + (y << (level - 1)) }
}
