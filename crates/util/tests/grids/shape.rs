//! Measures of shapes against counting cell by cell.

use itertools::Itertools;
use util::{Bounds, Grid, Point, shape};

use crate::common::{cases, random_point};

#[test]
fn fences() {
    cases(|rng| {
        let (width, height, fill) = (rng.usize(..27), rng.usize(..27), rng.f64());
        let grid = Grid::from_fn(width, height, |_| rng.f64() < fill).pad(1, false);
        // Neither the place of the cells, nor their order, nor repeats matter.
        let shift = Point::new(rng.i64(-50..50), rng.i64(-50..50));
        let mut region = grid.find_all(&true).map(|at| at + shift).collect_vec();
        region.extend_from_within(..region.len() / 3);
        rng.shuffle(&mut region);
        // Between two rows, a panel is a difference, and a side is a run of equal differences.
        let (mut panels, mut sides) = (0, 0);
        for grid in [grid.transpose(), grid] {
            for (above, below) in grid.rows().tuple_windows() {
                let changes = above.iter().zip(below).map(|(a, b)| a.cmp(b));
                panels += changes.clone().filter(|change| change.is_ne()).count();
                sides += changes.dedup().filter(|change| change.is_ne()).count();
            }
        }
        assert_eq!((shape::perimeter(&region), shape::sides(&region)), (panels, sides));
    });
}

#[test]
fn triangles() {
    cases(|rng| {
        let corners = [(); 3].map(|()| random_point(rng));
        let side = |a: Point, b: Point, at: Point| {
            ((b - a).x * (at - a).y - (b - a).y * (at - a).x).signum()
        };
        let [a, b, c] = corners;
        let turn = side(a, b, c);
        let least_side = |at| {
            [side(a, b, at), side(b, c, at), side(c, a, at)].map(|s| s * turn).into_iter().min()
        };
        let count = |least| {
            Bounds::of(corners)
                .unwrap()
                .points()
                .filter(|&at| least_side(at) == Some(least))
                .count() as i64
        };
        assert_eq!(shape::inside_loop(&corners), count(1));
        if turn != 0 {
            assert_eq!(shape::on_loop(&[a, b, c, a]), count(0));
        }
    });
}

#[test]
fn a_huge_loop_with_a_dent() {
    let far = 1_000_000_000;
    let corners = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]]
        .map(|at| (Point::from(at) + Point::new(9, 9)) * far);
    assert_eq!(shape::on_loop(&corners), 8 * far);
    assert_eq!(shape::inside_loop(&corners), (far - 1) * (3 * far - 1));
    assert_eq!((shape::on_loop(&[]), shape::inside_loop(&[])), (0, 0));
}
