//! Skipping and remembering against taking every step.

use std::cell::Cell;
use std::iter::successors;

use itertools::Itertools;
use util::cycle::{self, Cycle};
use util::memoise;

use crate::common::cases;

#[test]
fn cycles_in_a_random_table() {
    cases(|rng| {
        let size = rng.usize(1..40);
        let next = (0..size).map(|_| rng.usize(..size)).collect_vec();
        let states = successors(Some(0), |&state| Some(next[state])).take(300).collect_vec();
        let again = (1..).find(|&n| states[..n].contains(&states[n])).unwrap();
        let start = states.iter().position(|&state| state == states[again]).unwrap();
        let expected = Cycle { start: start as u64, length: (again - start) as u64 };
        assert_eq!(cycle::find(0, |&state| next[state]), expected);

        let totals =
            (0..300).map(|n| states[..n].iter().map(|&state| state as i64 - 9).sum()).collect_vec();
        for n in [0, 1, start, again, rng.usize(..300)] {
            assert_eq!(cycle::nth(0, n as u64, |&state| next[state]), states[n]);
            assert_eq!(
                cycle::extrapolate(states.iter().zip(totals.clone()), n as u64),
                Some(totals[n])
            );
        }
        let last = start + ((u64::MAX - expected.start) % expected.length) as usize;
        assert_eq!(cycle::nth(0, u64::MAX, |&state| next[state]), states[last]);
    });
}

#[test]
fn a_sequence_need_not_repeat() {
    assert_eq!(cycle::nth(0_u8, 255, |n| n + 1), 255);
    assert_eq!(cycle::extrapolate([('a', 1), ('b', 2)], 2), None);
}

#[test]
fn a_memoised_function_runs_once_for_each_argument() {
    fn ways(strides: &[u32], stairs: u32) -> u64 {
        let below = strides.iter().filter_map(|&stride| stairs.checked_sub(stride));
        u64::from(stairs == 0) + below.map(|rest| ways(strides, rest)).sum::<u64>()
    }
    cases(|rng| {
        let (strides, runs) = ([rng.u32(1..4), rng.u32(2..6)], Cell::new(0));
        let mut memoised = memoise(|ways, stairs: u32| {
            runs.set(runs.get() + 1);
            let below = strides.iter().filter_map(|&stride| stairs.checked_sub(stride));
            u64::from(stairs == 0) + below.map(ways).sum::<u64>()
        });
        for stairs in (0..15).rev() {
            assert_eq!(memoised(stairs), ways(&strides, stairs));
        }
        assert_eq!(runs.get(), 15);
    });
}

#[test]
#[should_panic(expected = "a memoised result depends on itself")]
fn endless_recursion_does_not_overflow_the_stack() {
    memoise(|again, n: u8| -> u8 { again((n + 1) % 3) })(0);
}
