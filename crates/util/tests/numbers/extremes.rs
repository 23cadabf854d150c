//! Results near the ends of `i64`, against sums in `i128`. Each result is exact or panics with a
//! message of this crate's, so these tests ask the same whether overflow checks are on or off.

use std::cell::Cell;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use fastrand::Rng;
use itertools::Itertools;
use util::{Bounds, Grid, Hex, Point, Point3, shape};

use crate::common::cases;

/// A number that is small, or near an end of `i64`, or of any length.
fn extreme(rng: &mut Rng) -> i64 {
    let all = [rng.i64(-2..3), i64::MIN + rng.i64(0..2), i64::MAX - rng.i64(0..2)];
    if rng.bool() { all[rng.usize(..3)] } else { rng.i64(..) >> rng.u32(..64) }
}

/// What `work` gives, or the message of its panic.
fn attempt<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    // To report thousands of these panics, perhaps with backtraces, would be most of the time.
    thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_EXPECTED.get() {
                report(panic);
            }
        }));
    });
    IS_EXPECTED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_EXPECTED.set(false);
    result.map_err(|panic| match panic.downcast::<String>() {
        Ok(message) => *message,
        Err(panic) => (*panic.downcast::<&str>().unwrap()).to_owned(),
    })
}

/// `work` must give the `expected` numbers if all fit in `i64`, and must otherwise say so.
#[track_caller]
fn check<const N: usize>(expected: [i128; N], work: &dyn Fn() -> [i64; N]) {
    let fits = expected.iter().all(|&number| i64::try_from(number).is_ok());
    let expected = if fits { Ok(expected) } else { Err("the result does not fit in i64".into()) };
    assert_eq!(attempt(work).map(|found| found.map(i128::from)), expected);
}

#[track_caller]
fn refuses<T: Debug>(message: &str, work: impl FnOnce() -> T) {
    let found = attempt(work).unwrap_err();
    assert!(found.contains(message), "{found}");
}

fn xy(point: Point) -> [i64; 2] {
    [point.x, point.y]
}

#[test]
fn points_and_hexagons() {
    cases(|rng| {
        let numbers = [(); 4].map(|()| extreme(rng));
        let (p, q) = (Point::new(numbers[0], numbers[1]), Point::new(numbers[2], numbers[3]));
        let [a, b, x, y] = numbers.map(i128::from);
        check([(a - x).abs() + (b - y).abs()], &|| [p.manhattan(q)]);
        check([(a - x).abs().max((b - y).abs())], &|| [p.chebyshev(q)]);
        check([b, -a], &|| xy(p.turn_left()));
        check([-b, a], &|| xy(p.turn_right()));
        check([a + x, b + y], &|| xy([p, q].iter().sum()));
        let around = [a - 1, b - 1, a + 1, b + 1];
        let corners = |all: &[Point]| Bounds::of(all).map(|b| [b.min.x, b.min.y, b.max.x, b.max.y]);
        check(around, &|| corners(&p.neighbours4()).unwrap());
        check(around, &|| corners(&p.neighbours8()).unwrap());
        assert_eq!((p.line_to(q).next(), p.line_to(q).next_back()), (Some(p), Some(q)));

        let (p, q) = (Hex::new(p.x, p.y), Hex::new(q.x, q.y));
        let qr = |hex: Hex| [hex.q, hex.r];
        check([(a - x).abs().max((b - y).abs()).max((a + b - x - y).abs())], &|| [p.distance(q)]);
        check([a + b, -a], &|| qr(p.turn_left()));
        check([-b, a + b], &|| qr(p.turn_right()));
        check(around, &|| corners(&p.neighbours().map(|hex| qr(hex).into())).unwrap());
    });
    refuses("no cells", || Point::ORIGIN.wrap(-3, 3));
}

#[test]
fn points_in_space() {
    cases(|rng| {
        let [p, q] = [(); 2].map(|()| Point3::from([(); 3].map(|()| extreme(rng))));
        let [[a, b, c], [x, y, z]] = [p, q].map(|point| point.to_array().map(i128::from));
        let sum = |terms: [i128; 3]| [terms.into_iter().fold(0, i128::saturating_add)];
        let gaps = [a - x, b - y, c - z];
        check(sum(gaps.map(i128::abs)), &|| [p.manhattan(q)]);
        check(sum(gaps.map(|gap| gap.saturating_pow(2))), &|| [p.distance_squared(q)]);
        check(sum([a * x, b * y, c * z]), &|| [p.dot(q)]);
        check([b * z - c * y, c * x - a * z, a * y - b * x], &|| p.cross(q).to_array());
        check([a, -c, b], &|| p.rotate_x().to_array());
        check([c, b, -a], &|| p.rotate_y().to_array());
        check([-b, a, c], &|| p.rotate_z().to_array());
        let reach = a.abs().max(b.abs()).max(c.abs());
        check([reach], &|| [Bounds::of(p.rotations()).unwrap().max.x]);
        let around = [a.min(b).min(c) - 1, a.max(b).max(c) + 1];
        let ends = |all: &[Point3]| {
            let coordinates = || all.iter().flat_map(|point| point.to_array());
            [coordinates().min().unwrap(), coordinates().max().unwrap()]
        };
        check(around, &|| ends(&p.neighbours6()));
        check(around, &|| ends(&p.neighbours26()));
    });
    refuses("does not fit", || Point3::new(4_000_000_000, 0, 0).distance_squared(Point3::ORIGIN));
}

#[test]
fn bounds() {
    cases(|rng| {
        let numbers = [(); 5].map(|()| extreme(rng));
        let [min, max] = [0, 2].map(|index| Point::new(numbers[index], numbers[index + 1]));
        let bounds = Bounds { min, max };
        let [left, top, right, bottom, by] = numbers.map(i128::from);
        let size = [(right - left + 1).max(0), (bottom - top + 1).max(0)];
        check(size, &|| xy(bounds.size()));
        check([size[0].saturating_mul(size[1])], &|| [bounds.count()]);
        check([left - by, top - by, right + by, bottom + by], &|| {
            let Bounds { min, max } = bounds.grow(numbers[4]);
            [min.x, min.y, max.x, max.y]
        });
        if !bounds.is_empty() {
            let gap = |low: i128, high: i128| (low - by).max(by - high).max(0);
            let point = Point::new(numbers[4], numbers[4]);
            check([gap(left, right) + gap(top, bottom)], &|| [bounds.manhattan(point)]);
            let covered =
                |pieces: Vec<Bounds>| Bounds::of(pieces.iter().flat_map(|p| [p.min, p.max]));
            assert_eq!(covered(bounds.split()), Some(bounds));
            let corner = Bounds::between(min, min);
            assert_eq!(covered([bounds.difference(corner), vec![corner]].concat()), Some(bounds));
        }
    });
    let widest = Bounds::between(Point::new(i64::MIN, 0), Point::new(i64::MAX, 0));
    refuses("does not fit", || widest.count());
    refuses("empty bounds", || widest.grow(-1).nearest(Point::ORIGIN));
    refuses("does not fit", || Grid::from_bounds(widest, |_| 0));
    refuses("does not fit", || util::picture([widest.min, widest.max]));
}

#[test]
fn shapes() {
    cases(|rng| {
        let [left, top, right, bottom] = [(); 4].map(|()| extreme(rng));
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]].map(Point::from);
        let [width, height] = [left.abs_diff(right), top.abs_diff(bottom)].map(i128::from);
        check([2 * (width + height)], &|| [shape::on_loop(&corners)]);
        let inside = (width - 1).max(0).saturating_mul((height - 1).max(0));
        match i64::try_from(inside) {
            Ok(inside) => assert_eq!(shape::inside_loop(&corners), inside),
            Err(_) => refuses("does not fit", || shape::inside_loop(&corners)),
        }
    });
    // These two would be neighbours if a coordinate wrapped.
    let far_apart = [Point::new(i64::MIN, 0), Point::new(i64::MAX, 0)];
    assert_eq!((shape::perimeter(far_apart), shape::sides(far_apart)), (8, 8));
}

#[test]
fn a_loop_that_touches_itself_has_no_inside() {
    cases(|rng| {
        // The corners are 12 apart, so lines along the axes and diagonals meet only at points.
        let mut corners = vec![Point::ORIGIN];
        let most = rng.usize(4..9);
        while corners.len() < most || !is_straight(corners[corners.len() - 1], Point::ORIGIN) {
            let next = Point::new(rng.i64(0..4), rng.i64(0..4)) * 12;
            if is_straight(corners[corners.len() - 1], next) {
                corners.push(next);
            }
        }
        let lines = corners.iter().circular_tuple_windows();
        let mut points = lines.flat_map(|(from, &to)| from.line_to(to).skip(1));
        if points.all_unique() {
            assert!(shape::inside_loop(&corners) > 0);
        } else {
            refuses("touches itself", || shape::inside_loop(&corners));
        }
    });
}

fn is_straight(from: Point, to: Point) -> bool {
    let Point { x, y } = to - from;
    from != to && (x == 0 || y == 0 || x.abs() == y.abs())
}

#[test]
fn costs_near_the_end_of_usize() {
    let (row, huge) = (Grid::new(3, 1, ()), usize::MAX / 2);
    let totals = row.costs(Point::ORIGIN, |_, _| Some(huge));
    assert_eq!(totals.cells(), [Some(0), Some(huge), Some(2 * huge)]);
    refuses("does not fit in usize", || row.costs(Point::ORIGIN, |_, _| Some(huge + 1)));
    // A way that overflows does no harm if a cheaper one is found later.
    let cost =
        |from, to| Some(if (from, to) == (Point::ORIGIN, Point::RIGHT) { usize::MAX } else { 1 });
    assert_eq!(Grid::new(2, 2, ()).costs(Point::ORIGIN, cost)[Point::RIGHT], Some(3));
}

#[test]
fn regions_refuse_a_one_way_rule() {
    let grid = Grid::from_vec(2, vec![1, 9]).unwrap();
    refuses("for 0,0 and 1,0 either way round", || grid.regions(|_, &to| to != 9));
}

#[test]
fn grids() {
    let (grid, half) = (Grid::new(2, 2, 0), usize::MAX / 2 + 1);
    assert_eq!(grid.neighbours8(Point::new(i64::MAX, i64::MIN)).count(), 0);
    refuses("too many for a grid", || grid.pad(half, 0).width());
    refuses("too many for a grid", || Grid::new(half, 2, ()).width());
    refuses("too many for a grid", || Grid::from_fn(half, 1, |_| 0).width());
    refuses("too many for a grid", || Grid::<u8>::from_vec(half, Vec::new()).is_ok());
}
