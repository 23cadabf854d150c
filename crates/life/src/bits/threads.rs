//! Rounds on several threads, each with its own share of adjacent strips.
//!
//! A round lasts a few milliseconds, and starting or waking a thread can take a good part of that.
//! So the threads stay for all rounds, and wait for each other without going to sleep. Cores
//! differ in speed, so between rounds strips pass from slower threads to faster ones.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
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

/// Runs `rounds` on `threads`, which are no more than the strips.
pub fn run(
    strips: &mut [Strip],
    level: Level,
    threads: usize,
    rounds: impl Iterator<Item = Round> + Clone + Send,
) -> Result<()> {
    let (lanes, count) = (level.lanes(), strips.len());
    let share = |index: usize| {
        let (first, end) = (index * count / threads, (index + 1) * count / threads);
        let strips = strips[first..end].iter_mut().map(mem::take).collect();
        Mutex::new(Share { first, strips, pace: Duration::ZERO })
    };
    let shares: Vec<_> = (0..threads).map(share).collect();
    let (begun, walked) = (&AtomicUsize::new(0), AtomicUsize::new(0));
    let called_off = &AtomicBool::new(false);
    let walk = &|index: usize, round: Round| {
        let (mut share, start) = (lock(&shares[index]), Instant::now());
        let first = share.first * lanes * CELLS;
        vector::run!(level, Walk { round, first, strips: &mut share.strips });
        share.pace = start.elapsed() / share.strips.len() as u32;
        drop(share);
        walked.fetch_add(1, SeqCst);
    };
    let result = thread::scope(|scope| {
        let _guard = CallOffOnPanic(called_off);
        for index in 1..threads {
            let rounds =
                rounds.clone().zip(1..).take_while(|&(_, number)| wait(begun, number, called_off));
            let work = move || {
                let _guard = CallOffOnPanic(called_off);
                rounds.for_each(|(round, _)| walk(index, round));
            };
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .inspect_err(|_| called_off.store(true, SeqCst))
                .map_err(|cause| Error::NoThread { cause: cause.to_string() })?;
        }
        for (round, number) in rounds.zip(1..) {
            prepare(shares.iter().map(lock).collect(), round, lanes);
            begun.store(number, SeqCst);
            walk(0, round);
            if !wait(&walked, number * threads, called_off) {
                // The scope passes the other thread's panic on.
                break;
            }
        }
        Ok(())
    });
    for share in &shares {
        let share = &mut *lock(share);
        strips[share.first..][..share.strips.len()].swap_with_slice(&mut share.strips);
    }
    result
}

/// Does the part of a round that crosses shares, while all other threads wait.
fn prepare(mut shares: Vec<MutexGuard<Share>>, round: Round, lanes: usize) {
    let mut strips = Vec::new();
    shares.iter_mut().for_each(|share| strips.extend(&mut share.strips));
    torus::copy_edges(&mut strips, round, lanes);
    for seam in 1..shares.len() {
        let [left, right] = &mut shares[seam - 1..=seam] else { continue };
        balance(left, right);
        let last = left.strips.len() - 1;
        walk::refresh_seam(left.strips[last].words_mut(), right.strips[0].words_mut(), lanes);
    }
}

/// Moves strips across a seam while that makes the later thread earlier.
fn balance(left: &mut Share, right: &mut Share) {
    let would_help = |from: &Share, to: &Share| {
        let (gives, takes) = (from.strips.len() as u32, to.strips.len() as u32 + 1);
        gives > 1 && to.pace * takes < from.pace * gives
    };
    for _ in 0..MOST_MOVES {
        if would_help(left, right) {
            right.strips.splice(..0, left.strips.pop());
        } else if would_help(right, left) {
            left.strips.push(right.strips.remove(0));
        }
    }
    right.first = left.first + left.strips.len();
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for `counter` to reach `least`, and says whether it did before the run was called off.
fn wait(counter: &AtomicUsize, least: usize, called_off: &AtomicBool) -> bool {
    while counter.load(SeqCst) < least {
        if called_off.load(SeqCst) {
            return false;
        }
        thread::yield_now();
    }
    true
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
            let rounds = (0..9).map(|number| {
                assert!(number < 3 || (thread::current().id() == first) != in_first);
                round
            });
            let work = AssertUnwindSafe(|| run(board.strips(), Level::Portable, 3, rounds));
            assert!(catch_unwind(work).is_err());
        }
    }
}
