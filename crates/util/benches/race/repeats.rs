//! Cycles and remembered results.

use std::hash::Hash;

use fastrand::Rng;
use rustc_hash::FxHashMap;
use util::cycle::{self, Cycle};
use util::memoise;

use crate::races::{Races, list};

const FAR: u64 = 1_000_000_000_000;

pub fn race(races: &mut Races) {
    let banks = |rng: &mut Rng| -> Banks { std::array::from_fn(|_| rng.u8(..16)) };
    races.run(
        "`cycle::nth`",
        banks,
        |&first| cycle::nth(first, FAR, spread),
        |&first| {
            let (Cycle { start, length }, states) = history(first, spread);
            states[(start + (FAR - start) % length) as usize]
        },
    );
    races.run(
        "`cycle::find`",
        banks,
        |&first| cycle::find(first, spread),
        |&first| history(first, spread).0,
    );
    races.run(
        "`cycle::extrapolate`",
        |rng| rng.u64(2000..3000),
        |&period| cycle::extrapolate(tower(period), FAR).unwrap(),
        |&period| height(period),
    );
    races.run(
        "`memoise`, one large",
        |rng| list(8, || rng.u64(..1_000_000)),
        |stones| stones_after_blinks(stones),
        |stones| {
            let mut known = FxHashMap::default();
            stones.iter().map(|&stone| blink_by_hand(&mut known, (stone, BLINKS))).sum()
        },
    );
    races.run(
        "`memoise`, 200 small",
        |rng| list(200, || list(50, || rng.u8(1..4))),
        |rows| rows.iter().map(|row| ways(row)).sum::<u64>(),
        |rows| rows.iter().map(|row| ways_by_hand(row, &mut vec![None; row.len()], 0)).sum(),
    );
}

type Banks = [u8; 12];

/// Deals the blocks of the fullest bank out to the banks after it.
fn spread(banks: &Banks) -> Banks {
    let mut banks = *banks;
    let fullest = (0..banks.len()).rev().max_by_key(|&index| banks[index]).unwrap();
    for step in 1..=usize::from(std::mem::take(&mut banks[fullest])) {
        banks[(fullest + step) % banks.len()] += 1;
    }
    banks
}

/// The cycle that steps from `state` run into, and all the different states.
fn history<S: Copy + Eq + Hash>(mut state: S, step: impl Fn(&S) -> S) -> (Cycle, Vec<S>) {
    let mut seen = FxHashMap::default();
    let mut states = Vec::new();
    loop {
        let now = states.len() as u64;
        if let Some(start) = seen.insert(state, now) {
            return (Cycle { start, length: now - start }, states);
        }
        states.push(state);
        state = step(&state);
    }
}

/// The key and the height of a tower after each step.
fn tower(period: u64) -> impl Iterator<Item = (u64, i64)> {
    (0..).map(move |step| (step % period, 3 * step as i64))
}

fn height(period: u64) -> i64 {
    let mut seen = FxHashMap::default();
    let mut heights = Vec::new();
    for (key, height) in tower(period) {
        if let Some(start) = seen.insert(key, heights.len()) {
            let length = heights.len() - start;
            let left = FAR as usize - start;
            let gain = height - heights[start];
            return heights[start + left % length] + gain * (left / length) as i64;
        }
        heights.push(height);
    }
    unreachable!("the tower has no end")
}

const BLINKS: u32 = 30;

/// How many stones one becomes in so many blinks. `recurse` answers the same for fewer blinks.
fn blink(mut recurse: impl FnMut((u64, u32)) -> u64, (stone, blinks): (u64, u32)) -> u64 {
    let Some(left) = blinks.checked_sub(1) else { return 1 };
    let Some(digits) = stone.checked_ilog10().map(|log| log + 1) else { return recurse((1, left)) };
    if digits % 2 == 1 {
        return recurse((stone * 2024, left));
    }
    let half = 10_u64.pow(digits / 2);
    recurse((stone / half, left)) + recurse((stone % half, left))
}

fn stones_after_blinks(stones: &[u64]) -> u64 {
    let mut count = memoise(|recurse, argument| blink(recurse, argument));
    stones.iter().map(|&stone| count((stone, BLINKS))).sum()
}

fn blink_by_hand(known: &mut FxHashMap<(u64, u32), u64>, argument: (u64, u32)) -> u64 {
    if let Some(&count) = known.get(&argument) {
        return count;
    }
    let count = blink(|inner| blink_by_hand(known, inner), argument);
    known.insert(argument, count);
    count
}

/// In how many ways one can hop along a row, where each cell says how far a hop from it may go.
fn ways(row: &[u8]) -> u64 {
    memoise(|ways, at: usize| match row.get(at) {
        Some(&reach) => (1..usize::from(reach) + 1).map(|hop| ways(at + hop)).sum(),
        None => 1,
    })(0)
}

fn ways_by_hand(row: &[u8], known: &mut [Option<u64>], at: usize) -> u64 {
    let Some(&reach) = row.get(at) else { return 1 };
    if let Some(count) = known[at] {
        return count;
    }
    let count = (1..usize::from(reach) + 1).map(|hop| ways_by_hand(row, known, at + hop)).sum();
    known[at] = Some(count);
    count
}
