//! Ranges, counters and groups.

use std::cmp::Reverse;
use std::hash::Hash;

use fastrand::Rng;
use rustc_hash::FxHashMap;
use util::{Counter, Ranges, UnionFind};

use crate::races::{Races, list};

/// The first and the last number of a range.
type Span = [i64; 2];

/// How many things there are to be grouped.
const THINGS: usize = 10_000;

pub fn race(races: &mut Races) {
    race_ranges(races);
    race_counters(races);
    race_many_counters(races);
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
    let two_sets = |rng: &mut Rng| {
        let spans = [(); 2].map(|()| merged(spans(rng, 1000)));
        (spans.each_ref().map(|spans| set_of(spans)), spans)
    };
    races.run(
        "`Ranges::difference`",
        two_sets,
        |([a, b], _)| a.difference(b).len(),
        |(_, [a, b])| size(&without(a, b)),
    );
    races.run(
        "`Ranges::intersection`",
        two_sets,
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
        "`Counter::add`, small numbers",
        |rng| list(10_000, || rng.u8(..100)),
        |ages| {
            let mut counter = Counter::new();
            for &age in ages {
                counter.add(age, 3);
            }
            counter[&7]
        },
        |ages| {
            let mut counts = [0; 100];
            for &age in ages {
                counts[usize::from(age)] += 3;
            }
            counts[7]
        },
    );
    races.run(
        "`Counter`, negative numbers and looking up",
        |rng| list(10_000, || rng.i64(-4000..4000) * 2024),
        |numbers| {
            let counter = Counter::from_iter(numbers.iter().copied());
            numbers.iter().map(|number| counter[&-number]).sum::<usize>()
        },
        |numbers| {
            let counts = counts(numbers);
            numbers.iter().map(|number| counts.get(&-number).unwrap_or(&0)).sum()
        },
    );
}

fn race_many_counters(races: &mut Races) {
    races.run(
        "`Counter`, a new one for each step",
        |rng| list(100, || rng.u64(..1_000_000)),
        |stones| weathered(stones),
        |stones| weathered_by_hand(stones),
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
        "`UnionFind`, large and negative numbers",
        |rng| {
            let things = list(THINGS, || rng.i64(..));
            list(2 * THINGS, || [(); 2].map(|()| things[rng.usize(..THINGS)]))
        },
        |links| joins(UnionFind::new(), links),
        |links| joins_of_names(links),
    );
    races.run(
        "`UnionFind`, `are_joined` and `groups`",
        |rng| list(THINGS / 2, || [rng.usize(..THINGS), rng.usize(..THINGS)]),
        |links| circuits(links),
        |links| circuits_by_hand(links),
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

fn without(spans: &[Span], mut cuts: &[Span]) -> Vec<Span> {
    let mut left = Vec::new();
    for &[mut first, last] in spans {
        while let [[low, high], later @ ..] = cuts
            && *low <= last
        {
            if first < *low {
                left.push([first, low - 1]);
            }
            first = first.max(high + 1);
            if *high > last {
                break;
            }
            cuts = later;
        }
        if first <= last {
            left.push([first, last]);
        }
    }
    left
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

fn counts<T: Copy + Eq + Hash>(stones: &[T]) -> FxHashMap<T, usize> {
    let mut counts = FxHashMap::default();
    for &stone in stones {
        *counts.entry(stone).or_insert(0) += 1;
    }
    counts
}

/// The two stones that one stone becomes.
fn halves(stone: u64) -> [u64; 2] {
    [stone * 2024 % 1_000_003 % 3000 * 77, stone / 1000]
}

/// How many different stones there are after 20 steps.
fn weathered(stones: &[u64]) -> usize {
    let mut counter = Counter::from_iter(stones.iter().copied());
    for _ in 0..20 {
        let mut next = Counter::new();
        for (&stone, times) in &counter {
            for half in halves(stone) {
                next.add(half, times);
            }
        }
        counter = next;
    }
    counter.len()
}

fn weathered_by_hand(stones: &[u64]) -> usize {
    let mut counts = counts(stones);
    for _ in 0..20 {
        let mut next = FxHashMap::default();
        for (&stone, &times) in &counts {
            for half in halves(stone) {
                *next.entry(half).or_insert(0) += times;
            }
        }
        counts = next;
    }
    counts.len()
}

fn ranked(hand: &[char]) -> Vec<(char, usize)> {
    let mut counts: Vec<(char, usize)> = Vec::with_capacity(hand.len());
    for &card in hand {
        match counts.iter_mut().find(|(other, _)| *other == card) {
            Some((_, count)) => *count += 1,
            None => counts.push((card, 1)),
        }
    }
    counts.sort_unstable_by_key(|&(card, count)| (Reverse(count), card));
    counts
}

/// How many of the links join two groups.
fn joins<T: Copy + Eq + Hash>(mut groups: UnionFind<T>, links: &[[T; 2]]) -> usize {
    links.iter().filter(|&&[a, b]| groups.join(a, b)).count()
}

fn joins_of_names<T: Copy + Eq + Hash>(links: &[[T; 2]]) -> usize {
    let mut numbers = FxHashMap::default();
    let mut forest = Forest::new(2 * links.len());
    let mut number = |name: T| {
        let unused = numbers.len();
        *numbers.entry(name).or_insert(unused)
    };
    links.iter().filter(|&&[a, b]| forest.join(number(a), number(b))).count()
}

/// The groups that the links make, the largest first.
fn circuits(links: &[[usize; 2]]) -> Vec<Vec<usize>> {
    let mut groups = UnionFind::from_iter(0..THINGS);
    for &[a, b] in links {
        if !groups.are_joined(&a, &b) {
            groups.join(a, b);
        }
    }
    groups.groups()
}

fn circuits_by_hand(links: &[[usize; 2]]) -> Vec<Vec<usize>> {
    let mut forest = Forest::new(THINGS);
    for &[a, b] in links {
        forest.join(a, b);
    }
    let mut groups = vec![Vec::new(); THINGS];
    for thing in 0..THINGS {
        groups[forest.root(thing)].push(thing);
    }
    groups.retain(|group| !group.is_empty());
    groups.sort_unstable_by_key(|group| (Reverse(group.len()), group[0]));
    groups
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
