//! Rounds on several threads, each with its own share of adjacent strips.
//!
//! A round lasts a few milliseconds, and starting or waking a thread can take a good part of that.
//! So the threads stay for all rounds, and wait for each other without going to sleep. Cores
//! differ in speed, so between rounds strips pass from slower threads to faster ones.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use vector::Level;

use super::torus;
use super::walk::{self, Round, Walk};
use crate::board::{CELLS, Strip};
use crate::error::{Error, Result};

/// The cells that a thread needs to be worth waiting for once a round.
const CELLS_A_THREAD: usize = 4 << 20;
/// The most strips that cross a seam at once, so that one interrupted round does not tip the balance.
const MOST_MOVES: usize = 2;

/// The number of threads that pays off for so many cells.
pub fn useful_threads(cells: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    match cells / CELLS_A_THREAD {
        0 | 1 => 1,
        most => most.min(*CORES),
    }
}

struct Share {
    /// The index of the first strip.
    first: usize,
    strips: Vec<Strip>,
    /// What a strip took in the last round.
    pace: Duration,
}

/// What the threads have in common.
struct Team<'a> {
    shares: Vec<Mutex<Share>>,
    level: Level,
    rounds: u64,
    round: &'a (dyn Fn(u64) -> Round + Sync),
    /// The rounds that have been prepared.
    begun: AtomicU64,
    /// The shares that have been walked, in all rounds together.
    walked: AtomicU64,
    called_off: AtomicBool,
}

/// Runs so many `rounds` on `threads`, which are no more than the strips.
#[inline(never)]
pub fn run(
    strips: &mut [Strip],
    level: Level,
    threads: usize,
    rounds: u64,
    round: &(dyn Fn(u64) -> Round + Sync),
) -> Result<()> {
    let mut shares = Vec::new();
    for index in 0..threads {
        let first = index * strips.len() / threads;
        let end = (index + 1) * strips.len() / threads;
        let strips = strips[first..end].iter_mut().map(mem::take).collect();
        shares.push(Mutex::new(Share { first, strips, pace: Duration::ZERO }));
    }
    let team = &Team {
        shares,
        level,
        rounds,
        round,
        begun: AtomicU64::new(0),
        walked: AtomicU64::new(0),
        called_off: AtomicBool::new(false),
    };
    // The scope passes the panic of any thread on.
    let result = thread::scope(|scope| team.start(scope));
    for share in &team.shares {
        let share = &mut *lock(share);
        strips[share.first..][..share.strips.len()].swap_with_slice(&mut share.strips);
    }
    result
}

// If these methods were inlined, they would be optimised again in each of the closures that
// `thread` wraps them in.
impl Team<'_> {
    #[inline(never)]
    fn start<'s>(&'s self, scope: &'s thread::Scope<'s, '_>) -> Result<()> {
        for index in 1..self.shares.len() {
            let spawned = thread::Builder::new().spawn_scoped(scope, move || self.work(index));
            if let Err(cause) = spawned {
                self.called_off.store(true, SeqCst);
                return Err(Error::NoThread { cause: cause.to_string() });
            }
        }
        self.work(0);
        Ok(())
    }

    /// Walks one share in every round. The thread with the first share also prepares each round.
    #[inline(never)]
    fn work(&self, index: usize) {
        let _guard = CallOffOnPanic(&self.called_off);
        for number in 0..self.rounds {
            let round = (self.round)(number);
            if index == 0 && self.wait(&self.walked, number * self.shares.len() as u64) {
                self.prepare(round);
                self.begun.store(number + 1, SeqCst);
            }
            if !self.wait(&self.begun, number + 1) {
                return;
            }
            self.walk(&mut lock(&self.shares[index]), round);
            self.walked.fetch_add(1, SeqCst);
        }
    }

    /// Does the part of a round that crosses shares, while all other threads wait.
    #[inline(never)]
    fn prepare(&self, round: Round) {
        let lanes = self.level.lanes();
        let mut shares = Vec::new();
        for share in &self.shares {
            shares.push(lock(share));
        }
        let mut strips = Vec::new();
        for share in &mut shares {
            for strip in &mut share.strips {
                strips.push(strip);
            }
        }
        torus::copy_edges(&mut strips, round, lanes);
        for seam in 1..shares.len() {
            let [left, right] = &mut shares[seam - 1..=seam] else { continue };
            balance(left, right);
            let last = left.strips.len() - 1;
            walk::refresh_seam(left.strips[last].words_mut(), right.strips[0].words_mut(), lanes);
        }
    }

    /// Runs a round on one share, and notes how long that took.
    fn walk(&self, share: &mut Share, round: Round) {
        let start = Instant::now();
        let first = share.first * self.level.lanes() * CELLS;
        vector::run!(self.level, Walk { round, first, strips: &mut share.strips });
        share.pace = start.elapsed() / share.strips.len() as u32;
    }

    /// Waits for `counter` to reach `least`, and says whether it did before the run was called off.
    fn wait(&self, counter: &AtomicU64, least: u64) -> bool {
        while counter.load(SeqCst) < least {
            if self.called_off.load(SeqCst) {
                return false;
            }
            thread::yield_now();
        }
        true
    }
}

/// Moves strips across a seam while that makes the later thread earlier.
fn balance(left: &mut Share, right: &mut Share) {
    let would_help = |from: &Share, to: &Share| {
        let gives = from.strips.len() as u32;
        let takes = to.strips.len() as u32 + 1;
        gives > 1 && to.pace * takes < from.pace * gives
    };
    for _ in 0..MOST_MOVES {
        if would_help(left, right) {
            let last = left.strips.len() - 1;
            right.strips.insert(0, left.strips.remove(last));
        } else if would_help(right, left) {
            left.strips.push(right.strips.remove(0));
        }
    }
    right.first = left.first + left.strips.len();
}

#[inline(never)]
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tells the other threads not to wait for one that has panicked.
struct CallOffOnPanic<'a>(&'a AtomicBool);

impl Drop for CallOffOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), SeqCst);
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::board::Board;
    use crate::rule::Rule;

    #[test]
    fn a_panic_in_any_thread_ends_all() {
        let first = thread::current().id();
        for in_first in [true, false] {
            let mut board = Board::new(Level::Portable, Default::default());
            board.resize(1000, 10).unwrap();
            let round = Round { rule: Rule::LIFE, generations: 1, area: board.area(), margin: 0 };
            let round = |number| {
                assert!(number < 3 || (thread::current().id() == first) != in_first);
                round
            };
            let work = AssertUnwindSafe(|| run(board.strips(), Level::Portable, 3, 9, &round));
            assert!(catch_unwind(work).is_err());
        }
    }
}
