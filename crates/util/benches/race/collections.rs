//! Ranges, counters and groups.

use std::hash::Hash;

use fastrand::Rng;
use rustc_hash::FxHashMap;
use util::{Counter, Ranges, UnionFind};

use crate::races::{Races, list};

/// The first and the last number of a range.
type Span = [i64; 2];

pub fn race(races: &mut Races) {
    race_ranges(races);
    race_counters(races);
    race_groups(races);
}

fn race_ranges(races: &mut Races) {
    races.run(
        "`Ranges::from_iter`, 200 small sets",
        |rng| list(200, || spans(rng, 30)),
        |rows| rows.iter().map(|row| set_of(row).len()).sum::<u64>(),
        |rows| rows.iter().map(|row| size(&merged(row.clone()))).sum(),
    );
    races.run(
        "`Ranges::contains`",
        |rng| (spans(rng, 200), list(2000, || rng.i64(0..1 << 40))),
        |(spans, numbers)| {
            let set = set_of(spans);
            numbers.iter().filter(|&&number| set.contains(number)).count()
        },
        |(spans, numbers)| {
            let set = merged(spans.clone());
            numbers.iter().filter(|&&number| holds(&set, number)).count()
        },
    );
    races.run(
        "`Ranges::insert`",
        |rng| spans(rng, 1000),
        |all| inserted(all),
        |all| inserted_by_hand(all),
    );
    races.run(
        "`Ranges::intersection`",
        |rng| {
            let spans = [(); 2].map(|()| merged(spans(rng, 1000)));
            (spans.each_ref().map(|spans| set_of(spans)), spans)
        },
        |([a, b], _)| a.intersection(b).len(),
        |(_, [a, b])| size(&common(a, b)),
    );
    races.run("`Ranges::remove`, `shift` and `union`", almanac, planted, planted_by_hand);
}

fn race_counters(races: &mut Races) {
    races.run(
        "`Counter`, letters",
        |rng| String::from_iter(list(20_000, || rng.lowercase())),
        |text| Counter::from_iter(text.chars())[&'e'],
        |text| {
            let mut counts = [0; 128];
            for letter in text.chars() {
                counts[letter as usize] += 1;
            }
            counts[usize::from(b'e')]
        },
    );
    races.run(
        "`Counter::add`, large numbers",
        |rng| list(10_000, || rng.u64(..4000) * 2024),
        |stones| Counter::from_counts(stones.iter().map(|&stone| (stone, 1))).len(),
        |stones| counts(stones).len(),
    );
    races.run(
        "`most_common`, 1,000 small counters",
        |rng| list(1000, || list(5, || rng.char('a'..='m'))),
        |hands| {
            let ranked = |hand: &Vec<char>| Counter::from_iter(hand.iter().copied()).most_common();
            Vec::from_iter(hands.iter().map(ranked))
        },
        |hands| hands.iter().map(|hand| ranked(hand)).collect(),
    );
}

fn race_groups(races: &mut Races) {
    const THINGS: usize = 10_000;
    let links = |rng: &mut Rng| list(2 * THINGS, || [rng.usize(..THINGS), rng.usize(..THINGS)]);
    let by_hand = |links: &Vec<[usize; 2]>| {
        let mut forest = Forest::new(THINGS);
        links.iter().filter(|&&[a, b]| forest.join(a, b)).count()
    };
    races.run(
        "`UnionFind`, numbers",
        links,
        |links| joins(UnionFind::from_iter(0..THINGS), links),
        by_hand,
    );
    races.run(
        "`UnionFind`, numbers as they come",
        links,
        |links| joins(UnionFind::new(), links),
        by_hand,
    );
    races.run(
        "`UnionFind`, names",
        |rng| list(4000, || [(); 2].map(|()| [rng.lowercase(), rng.lowercase(), rng.digit(3)])),
        |links| joins(UnionFind::new(), links),
        |links| joins_of_names(links),
    );
}

/// Random ranges, which cover about a third of the numbers below 2⁴⁰.
fn spans(rng: &mut Rng, count: usize) -> Vec<Span> {
    list(count, || {
        let first = rng.i64(0..1 << 40);
        [first, first + rng.i64(0..(1 << 40) / count as i64)]
    })
}

fn set_of(spans: &[Span]) -> Ranges {
    spans.iter().map(|&[first, last]| first..=last).collect()
}

fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_unstable_by_key(|span| span[0]);
    spans.dedup_by(|span, before| {
        let joins = span[0] <= before[1] + 1;
        if joins {
            before[1] = before[1].max(span[1]);
        }
        joins
    });
    spans
}

fn size(spans: &[Span]) -> u64 {
    spans.iter().map(|[first, last]| (last - first + 1) as u64).sum()
}

fn holds(set: &[Span], number: i64) -> bool {
    let index = set.partition_point(|span| span[1] < number);
    index < set.len() && set[index][0] <= number
}

fn inserted(spans: &[Span]) -> u64 {
    let mut set = Ranges::new();
    for &[first, last] in spans {
        set.insert(first..=last);
    }
    set.len()
}

fn inserted_by_hand(spans: &[Span]) -> u64 {
    let mut set: Vec<Span> = Vec::new();
    for &[first, last] in spans {
        let start = set.partition_point(|span| span[1] + 1 < first);
        let end = set.partition_point(|span| span[0] <= last + 1);
        if start == end {
            set.insert(start, [first, last]);
        } else {
            set[start] = [first.min(set[start][0]), last.max(set[end - 1][1])];
            set.drain(start + 1..end);
        }
    }
    size(&set)
}

fn common(mut a: &[Span], mut b: &[Span]) -> Vec<Span> {
    let mut both = Vec::new();
    while let ([one, ..], [other, ..]) = (a, b) {
        let span = [one[0].max(other[0]), one[1].min(other[1])];
        if span[0] <= span[1] {
            both.push(span);
        }
        if one[1] < other[1] {
            a = &a[1..];
        } else {
            b = &b[1..];
        }
    }
    both
}

/// Ranges of seeds, and layers of rules. A rule moves the numbers of a range by a distance.
struct Almanac {
    seeds: Vec<Span>,
    layers: Vec<Vec<(Span, i64)>>,
}

fn almanac(rng: &mut Rng) -> Almanac {
    let seeds = spans(rng, 10);
    let layers = list(7, || {
        let sources = merged(spans(rng, 40));
        sources.into_iter().map(|span| (span, rng.i64(0..1 << 40) - span[0])).collect()
    });
    Almanac { seeds, layers }
}

fn planted(almanac: &Almanac) -> u64 {
    let mut left = set_of(&almanac.seeds);
    for rules in &almanac.layers {
        let mut moved = Ranges::new();
        for &([first, last], distance) in rules {
            moved = moved.union(&left.remove(first..=last).shift(0, distance));
        }
        left = left.union(&moved);
    }
    left.len()
}

fn planted_by_hand(almanac: &Almanac) -> u64 {
    let mut left = almanac.seeds.clone();
    let mut kept = Vec::new();
    for rules in &almanac.layers {
        let mut moved = Vec::new();
        for &([low, high], distance) in rules {
            for [first, last] in left.drain(..) {
                if last < low || high < first {
                    kept.push([first, last]);
                    continue;
                }
                moved.push([first.max(low) + distance, last.min(high) + distance]);
                if first < low {
                    kept.push([first, low - 1]);
                }
                if high < last {
                    kept.push([high + 1, last]);
                }
            }
            std::mem::swap(&mut left, &mut kept);
        }
        left.extend(moved);
    }
    size(&merged(left))
}

fn counts(stones: &[u64]) -> FxHashMap<u64, usize> {
    let mut counts = FxHashMap::default();
    for &stone in stones {
        *counts.entry(stone).or_insert(0) += 1;
    }
    counts
}

fn ranked(hand: &[char]) -> Vec<(char, usize)> {
    let mut counts: Vec<(char, usize)> = Vec::with_capacity(hand.len());
    for &card in hand {
        match counts.iter_mut().find(|(other, _)| *other == card) {
            Some((_, count)) => *count += 1,
            None => counts.push((card, 1)),
        }
    }
    counts.sort_unstable_by_key(|&(card, count)| (std::cmp::Reverse(count), card));
    counts
}

/// How many of the links join two groups.
fn joins<T: Copy + Eq + Hash>(mut groups: UnionFind<T>, links: &[[T; 2]]) -> usize {
    links.iter().filter(|&&[a, b]| groups.join(a, b)).count()
}

fn joins_of_names(links: &[[[char; 3]; 2]]) -> usize {
    let mut numbers = FxHashMap::default();
    let mut forest = Forest::new(2 * links.len());
    let mut number = |name: [char; 3]| {
        let unused = numbers.len();
        *numbers.entry(name).or_insert(unused)
    };
    links.iter().filter(|&&[a, b]| forest.join(number(a), number(b))).count()
}

/// Groups of the numbers from 0, with union by size and path halving.
struct Forest {
    parents: Vec<usize>,
    sizes: Vec<usize>,
}

impl Forest {
    fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), sizes: vec![1; count] }
    }

    fn root(&mut self, mut at: usize) -> usize {
        while self.parents[at] != at {
            self.parents[at] = self.parents[self.parents[at]];
            at = self.parents[at];
        }
        at
    }

    fn join(&mut self, a: usize, b: usize) -> bool {
        let mut small = self.root(a);
        let mut large = self.root(b);
        if small == large {
            return false;
        }
        if self.sizes[small] > self.sizes[large] {
            std::mem::swap(&mut small, &mut large);
        }
        self.parents[small] = large;
        self.sizes[large] += self.sizes[small];
        true
    }
}
