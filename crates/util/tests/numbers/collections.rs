//! Ranges, counters and groups against plain sets and lists.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;
use util::{Counter, Ranges, UnionFind};

use crate::common::{cases, sorted};

/// Some ranges are backwards, and many touch an end of the type.
fn random_range(rng: &mut Rng) -> std::ops::RangeInclusive<i8> {
    let first = rng.i8(..).saturating_add(rng.i8(-30..30));
    first..=first.saturating_add(rng.i8(-3..50))
}

fn random_set(rng: &mut Rng) -> (Ranges<i8>, BTreeSet<i8>) {
    let ranges = (0..rng.usize(..8)).map(|_| random_range(rng)).collect_vec();
    (ranges.iter().cloned().collect(), ranges.into_iter().flatten().collect())
}

#[track_caller]
fn assert_same(ranges: &Ranges<i8>, set: &BTreeSet<i8>) {
    assert!(
        ranges.clone().into_iter().flatten().eq(set.iter().copied()),
        "{ranges:?} is not {set:?}"
    );
    assert_eq!(*ranges, set.iter().map(|&n| n..=n).collect());
    assert_eq!((ranges.len(), ranges.is_empty()), (set.len() as u64, set.is_empty()));
    assert_eq!((ranges.first(), ranges.last()), (set.first().copied(), set.last().copied()));
    assert!((i8::MIN..=i8::MAX).all(|n| ranges.contains(n) == set.contains(&n)));
}

#[test]
fn ranges() {
    cases(|rng| {
        let ((mut a, mut set_a), (b, set_b)) = (random_set(rng), random_set(rng));
        assert_same(&a.union(&b), &(&set_a | &set_b));
        assert_same(&a.intersection(&b), &(&set_a & &set_b));
        assert_same(&a.difference(&b), &(&set_a - &set_b));

        let range = random_range(rng);
        a.insert(range.clone());
        set_a.extend(range);
        assert_same(&a, &set_a);

        let cut = rng.i8(..);
        let (mut high, set_high) = (a.remove(cut..), set_a.split_off(&cut));
        assert_same(&a, &set_a);
        assert_same(&high, &set_high);

        high = high.shift(cut, i8::MIN);
        assert_same(
            &high,
            &set_high.iter().map(|&n| (i32::from(n) - i32::from(cut) - 128) as i8).collect(),
        );
    });
}

#[test]
fn ranges_at_the_ends_of_the_widest_type() {
    let mut all = Ranges::<i128>::from_iter([i128::MIN..=0, 1..=i128::MAX]);
    assert_eq!(all, Ranges::of(..));
    all.remove(i128::MIN + 1..i128::MAX);
    assert_eq!(all.len(), 2);
    assert!(Ranges::of(..i128::MIN).is_empty());
}

#[test]
#[should_panic(expected = "the result does not fit in u8")]
fn a_shift_does_not_wrap() {
    let _ = Ranges::of(3_u8..9).shift(4, 0);
}

#[test]
fn counters() {
    cases(|rng| {
        let mut list = (0..rng.usize(..20)).map(|_| rng.u8(..6)).collect_vec();
        let mut counter = Counter::from_iter(list.clone());
        let (item, times) = (rng.u8(..6), rng.usize(..4));
        counter.add(item, times);
        list.extend(vec![item; times]);

        let (item, times, before) = (rng.u8(..6), rng.usize(..4), list.len());
        for _ in 0..times {
            if let Some(index) = list.iter().position(|&other| other == item) {
                list.remove(index);
            }
        }
        assert_eq!(counter.remove(&item, times), before - list.len());

        let count = |item| list.iter().filter(|&&other| other == item).count();
        let mut counts =
            (0..6).map(|item| (item, count(item))).filter(|pair| pair.1 > 0).collect_vec();
        assert!((0..7).all(|item| counter[&item] == count(item)));
        assert_eq!((counter.len(), counter.total()), (counts.len(), list.len()));
        assert_eq!(sorted(counter.clone()), counts);
        counts.sort_by_key(|&(_, count)| Reverse(count));
        assert_eq!(counter.most_common(), counts);
    });
}

#[test]
fn groups() {
    cases(|rng| {
        let mut groups = UnionFind::from_iter(0..12);
        // The label of a thing is the lowest in its group.
        let mut labels: [usize; 12] = std::array::from_fn(|item| item);
        for _ in 0..rng.usize(..15) {
            let (a, b) = (rng.usize(..12), rng.usize(..12));
            assert_eq!(groups.are_joined(&a, &b), labels[a] == labels[b]);
            assert_eq!(groups.join(a, b), labels[a] != labels[b]);
            let (low, high) = (labels[a].min(labels[b]), labels[a].max(labels[b]));
            labels = labels.map(|label| if label == high { low } else { label });
        }
        let members = |label| labels.iter().positions(|&other| other == label).collect_vec();
        let mut expected = labels.into_iter().unique().map(members).collect_vec();
        expected.sort_by_key(|group| Reverse(group.len()));
        assert_eq!((groups.group_count(), groups.groups()), (expected.len(), expected));
        assert!((0..12).all(|item| groups.group_size(&item) == members(labels[item]).len()));
    });
}
