//! Rounds on several threads, each with its own share of adjacent strips.
//!
//! A round lasts a few milliseconds, and starting or waking a thread can take a good part of that.
//! So the threads stay for all rounds, and wait for each other without going to sleep.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use puzzle::{Context, Result};
use vector::Level;

use super::torus;
use super::walk::{self, Round, Walk};
use crate::board::{CELLS, Strip};

/// The cells that a thread needs to be worth waiting for once a round.
const CELLS_A_THREAD: usize = 4 << 20;

/// The number of threads that pays off for so many cells.
pub fn worthwhile(cells: usize) -> usize {
    match cells / CELLS_A_THREAD {
        0 | 1 => 1,
        most => most.min(thread::available_parallelism().map_or(1, NonZero::get)),
    }
}

pub fn run(
    strips: &mut [Strip],
    level: Level,
    threads: usize,
    rounds: impl Iterator<Item = Round> + Clone + Send,
) -> Result<()> {
    const CALLED_OFF: usize = usize::MAX;
    let (share, lanes) = (strips.len().div_ceil(threads), level.lanes());
    let shares: Vec<_> = strips.chunks_mut(share).map(Mutex::new).collect();
    let (begun, walked) = (&AtomicUsize::new(0), AtomicUsize::new(0));
    let walk = &|index: usize, round: Round| {
        level.run(Walk {
            round,
            first: index * share * lanes * CELLS,
            strips: &mut lock(&shares[index]),
        });
        walked.fetch_add(1, SeqCst);
    };
    thread::scope(|scope| {
        for index in 1..shares.len() {
            let rounds = rounds
                .clone()
                .zip(1..)
                .take_while(|&(_, number)| wait(begun, number) != CALLED_OFF);
            let spawned = thread::Builder::new()
                .spawn_scoped(scope, move || rounds.for_each(|(round, _)| walk(index, round)));
            spawned
                .inspect_err(|_| begun.store(CALLED_OFF, SeqCst))
                .context("cannot start a thread; try fewer with --threads")?;
        }
        for (round, number) in rounds.zip(1..) {
            prepare(&shares, round, lanes);
            begun.store(number, SeqCst);
            walk(0, round);
            wait(&walked, number * shares.len());
        }
        Ok(())
    })
}

/// Does the part of a round that crosses shares, while all other threads wait.
fn prepare(shares: &[Mutex<&mut [Strip]>], round: Round, lanes: usize) {
    let mut shares: Vec<_> = shares.iter().map(lock).collect();
    let share = shares[0].len();
    let mut strips: Vec<&mut Strip> =
        shares.iter_mut().flat_map(|share| share.iter_mut()).collect();
    torus::lend(&mut strips, round, lanes);
    for seam in (share..strips.len()).step_by(share) {
        let (left, right) = strips.split_at_mut(seam);
        walk::refresh_seam(left[seam - 1].words_mut(), right[0].words_mut(), lanes);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for `counter` to reach `least`, and gives its value.
fn wait(counter: &AtomicUsize, least: usize) -> usize {
    loop {
        match counter.load(SeqCst) {
            value if value >= least => return value,
            _ => thread::yield_now(),
        }
    }
}
