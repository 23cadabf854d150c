//! Searches of a grid, and measures of the regions that they find.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use util::{Grid, Point, shape};

use crate::map::{BORDER, Map, SIDE};
use crate::races::{Races, list};

pub fn race(races: &mut Races) {
    race_walks(races);
    race_regions(races);
}

fn race_walks(races: &mut Races) {
    races.run("`distances`", Map::maze, total_distance, total_distance_by_hand);
    races.run("`costs`", |rng| Map::random(rng, SIDE, "123456789"), cheapest, cheapest_by_hand);
    races.run(
        "`costs`, dear steps",
        |rng| Map::random(rng, SIDE, "123456789"),
        dearest,
        dearest_by_hand,
    );
    races.run(
        "`flood`, one large",
        Map::maze,
        |Map { grid, .. }| grid.flood(Point::ORIGIN, |_, to| grid[to] == b'.').len(),
        |map| Flooder::new(map).flood(map.top_left(), |_, to| to == b'.'),
    );
    races.run("`flood`, 4,000 small", |rng| hills(rng, SIDE), trails, trails_by_hand);
    races.run("`flood`, 4,000 small on 500 × 500", |rng| hills(rng, 500), trails, trails_by_hand);
    races.run(
        "`path`, one long",
        |rng| trips(Map::maze(rng), vec![Point::ORIGIN], SIDE as i64 - 1),
        path_lengths,
        path_lengths_by_hand,
    );
    races.run(
        "`path`, 100 short",
        |rng| trips(Map::random(rng, SIDE, ".........#"), places(rng, 100, SIDE - 5), 4),
        path_lengths,
        path_lengths_by_hand,
    );
}

fn race_regions(races: &mut Races) {
    let noise = |rng: &mut Rng| Map::random(rng, SIDE, "aaab");
    let specks = |rng: &mut Rng| Map::random(rng, SIDE, "abcdefgh");
    let by_perimeter = |map: &Map| price(map, |region| shape::perimeter(region));
    let by_sides = |map: &Map| price(map, |region| shape::sides(region));
    let by_panels = |map: &Map| price_by_hand(map, panels);
    let by_corners = |map: &Map| price_by_hand(map, corners);
    races.run("`regions` and `perimeter`, patches", Map::garden, by_perimeter, by_panels);
    races.run("`regions` and `perimeter`, noise", noise, by_perimeter, by_panels);
    races.run("`regions` and `sides`, patches", Map::garden, by_sides, by_corners);
    races.run("`regions` and `sides`, noise", noise, by_sides, by_corners);
    races.run("`regions` and `sides`, specks", specks, by_sides, by_corners);
    races.run("`regions` and `sides`, blocks", blocks, by_sides, by_corners);
    races.run(
        "`regions8`",
        Map::garden,
        |map| map.grid.regions8(|a, b| a == b).iter().map(|region| region.len().pow(2)).sum(),
        |map| sum_over_regions(map, |at| map.around8(at), |_| 1),
    );
}

/// A map of a few large regions with straight edges.
fn blocks(rng: &mut Rng) -> Map {
    let plants = Map::random(rng, SIDE / 12 + 1, "abcdefgh").grid;
    Map::new(Grid::from_fn(SIDE, SIDE, |at| plants[at / 12]))
}

fn places(rng: &mut Rng, count: usize, side: usize) -> Vec<Point> {
    list(count, || Point::new(rng.i64(0..side as i64), rng.i64(0..side as i64)))
}

fn total_distance(Map { grid, .. }: &Map) -> usize {
    grid.distances(Point::ORIGIN, |_, to| grid[to] == b'.').cells().iter().flatten().sum()
}

fn total_distance_by_hand(map: &Map) -> usize {
    let mut steps = vec![u32::MAX; map.cells.len()];
    steps[map.top_left()] = 0;
    let mut queue = vec![map.top_left()];
    let mut done = 0;
    let mut total = 0;
    while let Some(&from) = queue.get(done) {
        done += 1;
        total += steps[from] as usize;
        for to in map.around4(from) {
            if map.cells[to] == b'.' && steps[to] == u32::MAX {
                steps[to] = steps[from] + 1;
                queue.push(to);
            }
        }
    }
    total
}

/// The cheapest way from corner to corner, where a digit is the cost of entering its cell.
fn cheapest(Map { grid, .. }: &Map) -> usize {
    let costs = grid.costs(Point::ORIGIN, |_, to| Some(usize::from(grid[to] - b'0')));
    costs[grid.bounds().max].unwrap()
}

/// The first offer for a cell is the best here, so each cell waits only once.
fn cheapest_by_hand(map: &Map) -> usize {
    let mut unvisited = map.cells.clone();
    // A cell waits in the bucket of its total's last digit, since no step costs more than 9.
    let mut ring = [const { Vec::new() }; 10];
    ring[0].push(map.top_left());
    unvisited[map.top_left()] = BORDER;
    let mut total = 0;
    loop {
        while let Some(from) = ring[total % 10].pop() {
            if from == map.bottom_right() {
                return total;
            }
            for to in map.around4(from) {
                if unvisited[to] != BORDER {
                    ring[(total + usize::from(unvisited[to] - b'0')) % 10].push(to);
                    unvisited[to] = BORDER;
                }
            }
        }
        total += 1;
    }
}

/// The cost of a step between two digits, which is mostly far too large for a ring of buckets.
fn toll(from: u8, to: u8) -> usize {
    1 + 1000 * usize::from(from.abs_diff(to))
}

fn dearest(Map { grid, .. }: &Map) -> usize {
    let costs = grid.costs(Point::ORIGIN, |from, to| Some(toll(grid[from], grid[to])));
    costs.cells().iter().flatten().sum()
}

fn dearest_by_hand(map: &Map) -> usize {
    let mut totals = vec![usize::MAX; map.cells.len()];
    totals[map.top_left()] = 0;
    let mut heap = BinaryHeap::from([Reverse((0, map.top_left()))]);
    let mut sum = 0;
    while let Some(Reverse((total, from))) = heap.pop() {
        if total > totals[from] {
            continue;
        }
        sum += total;
        for to in map.around4(from) {
            let offer = total + toll(map.cells[from], map.cells[to]);
            if map.cells[to] != BORDER && offer < totals[to] {
                totals[to] = offer;
                heap.push(Reverse((offer, to)));
            }
        }
    }
    sum
}

/// A map, and the places from which searches start.
struct Starts {
    map: Map,
    starts: Vec<Point>,
}

fn hills(rng: &mut Rng, side: usize) -> Starts {
    Starts { map: Map::random(rng, side, "0123"), starts: places(rng, 4000, side) }
}

/// How many cells are reached from the starts by steps that climb by one.
fn trails(Starts { map, starts }: &Starts) -> usize {
    let grid = &map.grid;
    starts.iter().map(|&start| grid.flood(start, |from, to| grid[to] == grid[from] + 1).len()).sum()
}

fn trails_by_hand(Starts { map, starts }: &Starts) -> usize {
    let mut flooder = Flooder::new(map);
    starts.iter().map(|&start| flooder.flood(map.index(start), |from, to| to == from + 1)).sum()
}

/// The memory of many searches. A cell holds the number of the last search that reached it, so
/// nothing is ever cleared.
struct Flooder<'m> {
    map: &'m Map,
    search: u32,
    seen_by: Vec<u32>,
    queue: Vec<usize>,
}

impl<'m> Flooder<'m> {
    fn new(map: &'m Map) -> Self {
        Self { map, search: 0, seen_by: vec![0; map.cells.len()], queue: Vec::new() }
    }

    fn begin(&mut self, start: usize) {
        self.search += 1;
        self.seen_by[start] = self.search;
        self.queue.clear();
        self.queue.push(start);
    }

    /// How many cells are reached from `start`. `can_step` gets the contents of two cells.
    fn flood(&mut self, start: usize, can_step: impl Fn(u8, u8) -> bool) -> usize {
        self.begin(start);
        let cells = &self.map.cells;
        let mut done = 0;
        while let Some(&from) = self.queue.get(done) {
            done += 1;
            for to in self.map.around4(from) {
                if can_step(cells[from], cells[to]) && self.seen_by[to] != self.search {
                    self.seen_by[to] = self.search;
                    self.queue.push(to);
                }
            }
        }
        done
    }

    /// A shortest way over the floor, from its end to its start.
    fn path(&mut self, start: usize, end: usize, came_from: &mut [usize]) -> Option<Vec<usize>> {
        self.begin(start);
        let mut done = 0;
        while self.seen_by[end] != self.search {
            let from = *self.queue.get(done)?;
            done += 1;
            for to in self.map.around4(from) {
                if self.map.cells[to] == b'.' && self.seen_by[to] != self.search {
                    self.seen_by[to] = self.search;
                    came_from[to] = from;
                    self.queue.push(to);
                }
            }
        }
        let mut path = vec![end];
        let mut at = end;
        while at != start {
            at = came_from[at];
            path.push(at);
        }
        Some(path)
    }
}

/// A map, and the two ends of each way that is wanted.
struct Trips {
    map: Map,
    ends: Vec<[Point; 2]>,
}

/// Trips that go `length` to the right and as far down, and end on the floor.
fn trips(map: Map, starts: Vec<Point>, length: i64) -> Trips {
    let mut grid = map.grid;
    let mut ends = Vec::new();
    for start in starts {
        let end = start + Point::new(length, length);
        grid[end] = b'.';
        ends.push([start, end]);
    }
    Trips { map: Map::new(grid), ends }
}

fn path_lengths(Trips { map, ends }: &Trips) -> usize {
    let path = |&[start, end]: &[Point; 2]| map.grid.path(start, end, |_, to| map.grid[to] == b'.');
    ends.iter().filter_map(path).map(|path| path.len()).sum()
}

fn path_lengths_by_hand(Trips { map, ends }: &Trips) -> usize {
    let mut flooder = Flooder::new(map);
    let mut came_from = vec![0; map.cells.len()];
    let path =
        |&[start, end]: &[Point; 2]| flooder.path(map.index(start), map.index(end), &mut came_from);
    ends.iter().filter_map(path).map(|path| path.len()).sum()
}

/// The sum of area times fence over the regions of equal cells.
fn price(map: &Map, fence: impl Fn(&[Point]) -> usize) -> usize {
    map.grid.regions(|a, b| a == b).iter().map(|region| region.len() * fence(region)).sum()
}

fn price_by_hand(map: &Map, fence: impl Fn(&Map, usize) -> usize) -> usize {
    sum_over_regions(map, |at| map.around4(at), |at| fence(map, at))
}

/// The sum over the regions of the area times the total `share` of the region's cells.
fn sum_over_regions<const N: usize>(
    map: &Map,
    around: impl Fn(usize) -> [usize; N],
    share: impl Fn(usize) -> usize,
) -> usize {
    let mut is_done: Vec<bool> = map.cells.iter().map(|&cell| cell == BORDER).collect();
    let mut stack = Vec::new();
    let mut sum = 0;
    for start in 0..map.cells.len() {
        if is_done[start] {
            continue;
        }
        is_done[start] = true;
        stack.push(start);
        let mut area = 0;
        let mut shares = 0;
        while let Some(from) = stack.pop() {
            area += 1;
            shares += share(from);
            for to in around(from) {
                if map.cells[to] == map.cells[from] && !is_done[to] {
                    is_done[to] = true;
                    stack.push(to);
                }
            }
        }
        sum += area * shares;
    }
    sum
}

/// How many sides of a cell have a fence.
fn panels(map: &Map, at: usize) -> usize {
    map.around4(at).iter().filter(|&&near| map.cells[near] != map.cells[at]).count()
}

/// At how many corners of a cell the fence of its region turns.
fn corners(map: &Map, at: usize) -> usize {
    let is_same = |near: usize| map.cells[near] == map.cells[at];
    let [up, right, down, left] = map.around4(at);
    let mut count = 0;
    for [a, b] in [[up, right], [right, down], [down, left], [left, up]] {
        let is_outer = !is_same(a) & !is_same(b);
        let is_inner = is_same(a) & is_same(b) & !is_same(a + b - at);
        count += usize::from(is_outer | is_inner);
    }
    count
}
