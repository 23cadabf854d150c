//! Skips ahead in a sequence that comes to repeat itself.
//!
//! ```text
//! step    0   1   2   3   4   5   6   7
//! state   a → b → c → d → e → c → d → e      start 2, length 3
//!                 ╰───────╯
//! ```
//!
//! [`nth`] and [`find`] use Brent's method: keep one state, see whether it comes again, and after
//! twice as many steps each time keep a newer one. So a state needs no `Hash`, and only two are
//! held.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::math::narrow;

/// Where a sequence starts to repeat, and how often. State `start + length` is the first that has
/// been seen before.
///
/// ```
/// # use util::cycle::{self, Cycle};
/// // 1 2 4 8 16 12 4 ...
/// assert_eq!(cycle::find(1, |n| n * 2 % 20), Cycle { start: 2, length: 4 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    /// The number of steps to the first state that comes again.
    pub start: u64,
    /// The number of steps after which it does.
    pub length: u64,
}

/// The state after `n` steps from `first`. The call takes at most `n` steps, and once the states
/// repeat, only a few times as many as there are different ones. `step` must depend on the state
/// alone.
///
/// ```
/// assert_eq!(util::cycle::nth(1_u32, 1_000_000_000_000, |n| n * 2 % 7), 2);
/// ```
pub fn nth<S: Clone + PartialEq>(first: S, n: u64, mut step: impl FnMut(&S) -> S) -> S {
    let (state, repeat) = run_until_repeat(first, n, &mut step);
    match repeat {
        Some(Cycle { start, length }) => advance(state, (n - start) % length, &mut step),
        None => state,
    }
}

/// The cycle that steps from `first` run into. The call does not return if the states never repeat.
/// `step` must depend on the state alone.
///
/// ```
/// let cycle = util::cycle::find(['a', 'b', 'c'], |&[x, y, z]| [y, z, x]);
/// assert_eq!((cycle.start, cycle.length), (0, 3));
/// ```
pub fn find<S: Clone + PartialEq>(first: S, mut step: impl FnMut(&S) -> S) -> Cycle {
    let (_, repeat) = run_until_repeat(first.clone(), u64::MAX, &mut step);
    let length = repeat.expect("nothing runs for 2^64 steps").length;
    // Two states that are one cycle apart first agree where the cycle starts.
    let mut ahead = advance(first.clone(), length, &mut step);
    let mut behind = first;
    let mut start = 0;
    while ahead != behind {
        ahead = step(&ahead);
        behind = step(&behind);
        start += 1;
    }
    Cycle { start, length }
}

/// The total after `n` steps, for a total that grows by the same amount in each cycle, such as the
/// height of a tower.
///
/// `history` gives a key and the total before any step, after one step, and so on. The key must
/// hold all that decides the steps to come. The result is `None` if `history` ends before step `n`
/// and before a key repeats. Panics if the total is beyond `i64`.
///
/// ```
/// // A frog hops 3, 1, 1, 3, 1, 1 and so on. The key is where it is in that pattern.
/// let history = [(0, 0), (1, 3), (2, 4), (0, 5), (1, 8)];
/// assert_eq!(util::cycle::extrapolate(history, 3_000_000_001), Some(5_000_000_003));
/// ```
#[track_caller]
pub fn extrapolate<K: Eq + Hash>(
    history: impl IntoIterator<Item = (K, i64)>,
    n: u64,
) -> Option<i64> {
    let mut first_seen = FxHashMap::default();
    let mut totals: Vec<i128> = Vec::new();
    for (now, (key, total)) in (0..).zip(history) {
        if now == n {
            return Some(total);
        }
        if let Some(start) = first_seen.insert(key, now) {
            let gain = i128::from(total) - totals[start as usize];
            let length = now - start;
            let cycles = (n - start) / length;
            let rest = (n - start) % length;
            let skipped = gain.saturating_mul(cycles.into());
            return Some(narrow(skipped.saturating_add(totals[(start + rest) as usize])));
        }
        totals.push(total.into());
    }
    None
}

/// Takes up to `most` steps, and gives the last state. If that state has been seen before, the
/// result also has the length of the cycle and an earlier step with the same state, which need not
/// be the first such step.
fn run_until_repeat<S: Clone + PartialEq>(
    mut state: S,
    most: u64,
    step: &mut impl FnMut(&S) -> S,
) -> (S, Option<Cycle>) {
    let mut kept = state.clone();
    let mut kept_at = 0;
    for now in 1..=most {
        state = step(&state);
        if state == kept {
            return (state, Some(Cycle { start: kept_at, length: now - kept_at }));
        }
        if now.is_power_of_two() {
            kept = state.clone();
            kept_at = now;
        }
    }
    (state, None)
}

fn advance<S>(mut state: S, steps: u64, step: &mut impl FnMut(&S) -> S) -> S {
    for _ in 0..steps {
        state = step(&state);
    }
    state
}
