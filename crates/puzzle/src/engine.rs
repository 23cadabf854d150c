//! The ways in which one puzzle can be solved.

use crate::{Result, Run};

/// A function that reads the input from a [`Run`] and gives it the answers.
pub type Solve = fn(&Run) -> Result<()>;

/// One named way to solve a puzzle. `cargo xtask test` holds all of them to the same answers.
#[derive(Clone, Copy)]
pub struct Engine {
    pub(crate) name: &'static str,
    pub(crate) solve: Solve,
}

impl Engine {
    /// An engine that users pick by this name.
    pub const fn new(name: &'static str, solve: Solve) -> Self {
        Self { name, solve }
    }
}

const MOST_ADDED: usize = 8;

/// The engines of a puzzle. A constant cannot make a slice longer, so the engines that are added one
/// by one have places of their own.
#[derive(Clone, Copy)]
pub(crate) struct Engines {
    listed: &'static [Engine],
    added: [Option<Engine>; MOST_ADDED],
}

impl Engines {
    pub const fn new(listed: &'static [Engine]) -> Self {
        assert!(!listed.is_empty(), "a puzzle needs an engine");
        let mut rest = listed;
        while let [first, later @ ..] = rest {
            assert_name_is_free(first.name, later);
            rest = later;
        }
        Self { listed, added: [None; MOST_ADDED] }
    }

    /// These engines, followed by `engine`.
    pub const fn and(mut self, engine: Engine) -> Self {
        assert_name_is_free(engine.name, self.listed);
        let mut place = 0;
        while let Some(earlier) = self.added[place] {
            assert_name_is_free(engine.name, &[earlier]);
            place += 1;
            assert!(place < MOST_ADDED, "list more than nine engines in `Puzzle::new`");
        }
        self.added[place] = Some(engine);
        self
    }

    pub fn iter(self) -> impl Iterator<Item = Engine> {
        self.listed.iter().copied().chain(self.added.into_iter().flatten())
    }
}

/// Engines are picked by name, so the second of two with one name would never run.
const fn assert_name_is_free(name: &str, mut engines: &[Engine]) {
    while let [engine, rest @ ..] = engines {
        assert!(
            !are_equal(name.as_bytes(), engine.name.as_bytes()),
            "two engines have the same name; the one that `puzzle!` makes is named `plain`"
        );
        engines = rest;
    }
}

/// Does what `==` does, which a constant cannot call.
const fn are_equal(one: &[u8], other: &[u8]) -> bool {
    match (one, other) {
        ([], []) => true,
        ([a, one @ ..], [b, other @ ..]) => *a == *b && are_equal(one, other),
        _ => false,
    }
}
