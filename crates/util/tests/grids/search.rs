//! Grid searches against relaxing every step until nothing changes.

use itertools::{Itertools, iproduct};
use util::{Grid, Point};

use crate::common::{cases, random_grid, random_point, sorted};

fn relax(
    grid: &Grid<u8>,
    starts: &[Point],
    is_step: impl Fn(Point, Point) -> bool,
) -> Grid<Option<usize>> {
    let mut steps =
        Grid::from_fn(grid.width(), grid.height(), |at| starts.contains(&at).then_some(0));
    let places = grid.points().collect_vec();
    let all_steps = iproduct!(&places, &places).filter(|&(&a, &b)| is_step(a, b)).collect_vec();
    for _ in &places {
        for &(&from, &to) in &all_steps {
            steps[to] = steps[to].into_iter().chain(steps[from].map(|count| count + 1)).min();
        }
    }
    steps
}

#[test]
fn distances_floods_and_paths_with_one_way_steps() {
    cases(|rng| {
        let grid = random_grid(rng, 4);
        let [start, other, end] = [(); 3].map(|()| random_point(rng) / 2);
        let climb = |from: Point, to: Point| grid[to] <= grid[from] + 1;
        let is_step = |from: Point, to| from.manhattan(to) == 1 && climb(from, to);
        let steps = relax(&grid, &[start], is_step);
        assert_eq!(grid.distances(start, climb), steps);
        assert_eq!(
            grid.distances_from_any([start, other], climb),
            relax(&grid, &[start, other], is_step)
        );

        let flood = grid.flood(start, climb);
        assert!(flood.is_sorted_by_key(|&at| steps[at]));
        assert_eq!(sorted(flood), sorted(grid.points().filter(|&at| steps[at].is_some())));

        let path = grid.path(start, end, climb);
        assert_eq!(path.as_ref().map(|path| path.len() - 1), steps.get(end).copied().flatten());
        if let Some(path) = path {
            assert_eq!((path[0], path[path.len() - 1]), (start, end));
            assert!(path.windows(2).all(|pair| is_step(pair[0], pair[1])));
        }
    });
}

#[test]
fn costs_that_are_free_small_huge_or_forbidden() {
    cases(|rng| {
        let grid = random_grid(rng, 6);
        let start = random_point(rng) / 2;
        let limits = [1, 3, 10, 40, usize::MAX >> 8];
        let (low, high) = (rng.choice(limits).unwrap(), rng.choice(limits).unwrap());
        let prices = [[(); 6]; 6].map(|row| {
            row.map(|()| {
                let limit = if rng.bool() { low } else { high };
                (rng.u8(..6) > 0).then(|| rng.usize(..limit))
            })
        });
        let cost = |from: Point, to: Point| prices[usize::from(grid[from])][usize::from(grid[to])];

        let mut totals =
            Grid::from_fn(grid.width(), grid.height(), |at| (at == start).then_some(0));
        for _ in grid.points() {
            for from in grid.points() {
                for to in grid.neighbours4(from) {
                    let offer = totals[from].zip(cost(from, to)).map(|(total, step)| total + step);
                    totals[to] = totals[to].into_iter().chain(offer).min();
                }
            }
        }
        assert_eq!(grid.costs(start, cost), totals);
    });
}

#[test]
fn regions_are_what_their_first_cell_reaches() {
    cases(|rng| {
        let grid = random_grid(rng, 3);
        let (regions, distance): (_, fn(Point, Point) -> i64) = if rng.bool() {
            (grid.regions(|a, b| a == b), Point::manhattan)
        } else {
            (grid.regions8(|a, b| a == b), Point::chebyshev)
        };
        assert_eq!(sorted(regions.concat()), sorted(grid.points()));
        assert!(regions.is_sorted_by_key(|region| (region[0].y, region[0].x)));
        for region in regions {
            let steps =
                relax(&grid, &region[..1], |a, b| distance(a, b) == 1 && grid[a] == grid[b]);
            assert_eq!(sorted(region), sorted(grid.points().filter(|&at| steps[at].is_some())));
        }
    });
}

#[test]
fn a_long_corridor_needs_no_deep_stack() {
    let corridor = Grid::new(300_000, 1, 0);
    let region = &corridor.regions(|a, b| a == b)[0];
    assert_eq!((region.len(), util::shape::sides(region)), (300_000, 4));
    let path = corridor.path(Point::ORIGIN, corridor.bounds().max, |_, _| true);
    assert_eq!(path.as_ref(), Some(region));
}
