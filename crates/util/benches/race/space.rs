//! Points, boxes and loops.

use std::hint::black_box;

use fastrand::Rng;
use rustc_hash::FxHashSet;
use util::{Bounds, Hex, Point, Point3, shape};

use crate::races::{Races, list};

type Cuboid = Bounds<Point3>;

pub fn race(races: &mut Races) {
    race_points(races);
    race_points_in_space(races);
    race_boxes(races);
    races.run("`on_loop`", skyline, |corners| shape::on_loop(corners), |corners| length(corners));
    races.run("`inside_loop`", skyline, |corners| shape::inside_loop(corners), |all| inside(all));
}

fn race_points(races: &mut Races) {
    let points = |rng: &mut Rng| list(300, || point(rng, 1000));
    races.run(
        "`manhattan`, for all pairs",
        points,
        |points| over_pairs(points, Point::manhattan),
        |points| over_pairs(points, |a, b| (a.x - b.x).abs() + (a.y - b.y).abs()),
    );
    races.run(
        "`Hex::distance`, for all pairs",
        |rng| list(300, || Hex::new(rng.i64(-99..99), rng.i64(-99..99))),
        |hexagons| over_pairs(hexagons, Hex::distance),
        |hexagons| over_pairs(hexagons, hex_distance),
    );
    races.run(
        "`wrap`",
        |rng| (list(10_000, || point(rng, 10_000)), rng.i64(100..104)),
        |(points, side)| points.iter().map(|at| mix(at.wrap(*side, *side))).sum::<i64>(),
        |(points, side)| {
            let wrap = |at: &Point| Point::new(at.x.rem_euclid(*side), at.y.rem_euclid(*side));
            points.iter().map(wrap).map(mix).sum()
        },
    );
    races.run("`line_to`", vents, |vents| overlaps(vents), |vents| overlaps_by_hand(vents));
}

fn race_points_in_space(races: &mut Races) {
    races.run(
        "`distance_squared`, for all pairs",
        |rng| list(300, || point3(rng, 100_000)),
        |points| over_pairs(points, Point3::distance_squared),
        |points| over_pairs(points, |a, b| square(a - b)),
    );
    let cubes = |rng: &mut Rng| FxHashSet::from_iter(list(1000, || point3(rng, 12)));
    races.run(
        "`neighbours6`, in a set",
        cubes,
        |cubes| cubes.iter().map(|at| count_in(cubes, at.neighbours6())).sum::<usize>(),
        |cubes| {
            let around = |&at: &Point3| Point3::DIRECTIONS6.map(|step| at + step);
            cubes.iter().map(|at| count_in(cubes, around(at))).sum()
        },
    );
    races.run(
        "`neighbours26`, in a set",
        cubes,
        |cubes| cubes.iter().map(|at| count_in(cubes, at.neighbours26())).sum::<usize>(),
        |cubes| cubes.iter().map(|&at| count_around(cubes, at)).sum(),
    );
    races.run(
        "`rotations`",
        |rng| list(1000, || point3(rng, 1000)),
        |points| points.iter().map(|at| black_box(&at.rotations())[23]).collect::<Vec<_>>(),
        |points| points.iter().map(|&at| black_box(&rotations(at))[23]).collect(),
    );
}

fn race_boxes(races: &mut Races) {
    let cuboids = |rng: &mut Rng| list(100, || cuboid(rng));
    races.run(
        "`Bounds::of`",
        |rng| list(10_000, || point(rng, 1000)),
        |points| Bounds::of(points).unwrap(),
        |points| bounds_of(points),
    );
    races.run(
        "`Bounds::points` and `contains`",
        |rng| [30, 15].map(|side| Bounds { min: point3(rng, 3), max: Point3::new(side, 30, 30) }),
        |[outer, inner]| outer.points().filter(|&at| inner.contains(at)).map(square).sum(),
        |&[outer, inner]| squares_inside(outer, inner),
    );
    races.run(
        "`Bounds::intersection` and `count`",
        cuboids,
        |all| over_pairs(all, |a, b| a.intersection(b).map_or(0, Bounds::count)),
        |all| over_pairs(all, |a, b| common(a, b).map_or(0, volume)),
    );
    races.run(
        "`Bounds::difference`",
        cuboids,
        |all| lit(all, |whole, hole, pieces| pieces.extend(whole.difference(hole))),
        |all| lit(all, cut_out),
    );
    races.run(
        "`Bounds::split` and `manhattan`",
        |rng| (list(100, || cuboid(rng)), list(20, || point3(rng, 100_000))),
        |(all, bots)| near_bots(all, bots, Bounds::split, Bounds::manhattan),
        |(all, bots)| near_bots(all, bots, eighths, gap),
    );
}

fn point(rng: &mut Rng, side: i64) -> Point {
    Point::new(rng.i64(0..side), rng.i64(0..side))
}

fn point3(rng: &mut Rng, side: i64) -> Point3 {
    Point3::new(rng.i64(0..side), rng.i64(0..side), rng.i64(0..side))
}

fn cuboid(rng: &mut Rng) -> Cuboid {
    let min = point3(rng, 100_000);
    Bounds { min, max: min + point3(rng, 30_000) + Point3::new(9999, 9999, 9999) }
}

fn over_pairs<T: Copy>(all: &[T], measure: impl Fn(T, T) -> i64) -> i64 {
    let mut sum = 0;
    for (index, &a) in all.iter().enumerate() {
        for &b in &all[..index] {
            sum += measure(a, b);
        }
    }
    sum
}

fn mix(at: Point) -> i64 {
    at.x ^ at.y
}

fn square(at: Point3) -> i64 {
    at.x * at.x + at.y * at.y + at.z * at.z
}

fn hex_distance(a: Hex, b: Hex) -> i64 {
    let Hex { q, r } = a - b;
    (q.abs() + r.abs() + (q + r).abs()) / 2
}

/// Short level, upright and diagonal lines on a floor of 256 × 256.
fn vents(rng: &mut Rng) -> Vec<[Point; 2]> {
    list(500, || {
        let start = point(rng, 128) + Point::new(64, 64);
        [start, start + Point::DIRECTIONS8[rng.usize(..8)] * rng.i64(1..64)]
    })
}

fn overlaps(vents: &[[Point; 2]]) -> Vec<u8> {
    let mut floor = vec![0; 256 * 256];
    for &[start, end] in vents {
        for at in start.line_to(end) {
            floor[(at.y * 256 + at.x) as usize] += 1;
        }
    }
    floor
}

fn overlaps_by_hand(vents: &[[Point; 2]]) -> Vec<u8> {
    let mut floor = vec![0; 256 * 256];
    for &[mut at, end] in vents {
        let step = Point::new((end.x - at.x).signum(), (end.y - at.y).signum());
        while at != end + step {
            floor[(at.y * 256 + at.x) as usize] += 1;
            at += step;
        }
    }
    floor
}

fn count_in<const N: usize>(cubes: &FxHashSet<Point3>, places: [Point3; N]) -> usize {
    places.iter().filter(|at| cubes.contains(at)).count()
}

fn count_around(cubes: &FxHashSet<Point3>, at: Point3) -> usize {
    let mut count = 0;
    for z in -1..2 {
        for y in -1..2 {
            for x in -1..2 {
                count += usize::from(cubes.contains(&(at + Point3::new(x, y, z))));
            }
        }
    }
    count - 1
}

fn rotations(Point3 { x, y, z }: Point3) -> [Point3; 24] {
    let faces = [[x, y, z], [-x, y, -z], [z, y, -x], [-z, y, x], [-y, x, z], [y, x, -z]];
    let mut all = [Point3::ORIGIN; 24];
    for (spins, [x, y, z]) in all.chunks_mut(4).zip(faces) {
        spins[0] = Point3::new(x, y, z);
        spins[1] = Point3::new(x, -z, y);
        spins[2] = Point3::new(x, -y, -z);
        spins[3] = Point3::new(x, z, -y);
    }
    all
}

pub fn bounds_of(points: &[Point]) -> Bounds {
    let mut min = points[0];
    let mut max = points[0];
    for at in points {
        min = Point::new(min.x.min(at.x), min.y.min(at.y));
        max = Point::new(max.x.max(at.x), max.y.max(at.y));
    }
    Bounds { min, max }
}

fn squares_inside(outer: Cuboid, Bounds { min, max }: Cuboid) -> i64 {
    let mut sum = 0;
    for z in outer.min.z..outer.max.z + 1 {
        for y in outer.min.y..outer.max.y + 1 {
            for x in outer.min.x..outer.max.x + 1 {
                let is_above = min.x <= x && min.y <= y && min.z <= z;
                if is_above && x <= max.x && y <= max.y && z <= max.z {
                    sum += square(Point3::new(x, y, z));
                }
            }
        }
    }
    sum
}

fn common(a: Cuboid, b: Cuboid) -> Option<Cuboid> {
    let min = Point3::new(a.min.x.max(b.min.x), a.min.y.max(b.min.y), a.min.z.max(b.min.z));
    let max = Point3::new(a.max.x.min(b.max.x), a.max.y.min(b.max.y), a.max.z.min(b.max.z));
    if min.x > max.x || min.y > max.y || min.z > max.z {
        return None;
    }
    Some(Bounds { min, max })
}

fn volume(Bounds { min, max }: Cuboid) -> i64 {
    (max.x - min.x + 1) * (max.y - min.y + 1) * (max.z - min.z + 1)
}

/// The volume that the cuboids fill together. `cut` adds the part of one box that is outside
/// another to a list.
fn lit(cuboids: &[Cuboid], cut: impl Fn(Cuboid, Cuboid, &mut Vec<Cuboid>)) -> i64 {
    let mut pieces = Vec::new();
    for &cuboid in cuboids {
        let mut next = vec![cuboid];
        for piece in pieces {
            cut(piece, cuboid, &mut next);
        }
        pieces = next;
    }
    pieces.into_iter().map(volume).sum()
}

fn cut_out(whole: Cuboid, hole: Cuboid, pieces: &mut Vec<Cuboid>) {
    let Some(hole) = common(whole, hole) else {
        pieces.push(whole);
        return;
    };
    let mut min = whole.min.to_array();
    let mut max = whole.max.to_array();
    for axis in 0..3 {
        let low = hole.min.to_array()[axis];
        let high = hole.max.to_array()[axis];
        if min[axis] < low {
            let mut end = max;
            end[axis] = low - 1;
            pieces.push(Bounds { min: min.into(), max: end.into() });
        }
        if high < max[axis] {
            let mut start = min;
            start[axis] = high + 1;
            pieces.push(Bounds { min: start.into(), max: max.into() });
        }
        min[axis] = low;
        max[axis] = high;
    }
}

/// How often a bot is near an eighth of a cuboid.
fn near_bots<Pieces: IntoIterator<Item = Cuboid>>(
    cuboids: &[Cuboid],
    bots: &[Point3],
    split: impl Fn(Cuboid) -> Pieces,
    distance: impl Fn(Cuboid, Point3) -> i64,
) -> usize {
    let mut count = 0;
    for &cuboid in cuboids {
        for piece in split(cuboid) {
            count += bots.iter().filter(|&&bot| distance(piece, bot) < 50_000).count();
        }
    }
    count
}

fn eighths(Bounds { min, max }: Cuboid) -> [Cuboid; 8] {
    let middle = (min + max) / 2;
    std::array::from_fn(|bits| {
        let x = if bits & 1 == 0 { [min.x, middle.x] } else { [middle.x + 1, max.x] };
        let y = if bits & 2 == 0 { [min.y, middle.y] } else { [middle.y + 1, max.y] };
        let z = if bits & 4 == 0 { [min.z, middle.z] } else { [middle.z + 1, max.z] };
        Bounds { min: Point3::new(x[0], y[0], z[0]), max: Point3::new(x[1], y[1], z[1]) }
    })
}

fn gap(Bounds { min, max }: Cuboid, at: Point3) -> i64 {
    let along = |low: i64, high: i64, at: i64| (low - at).max(at - high).max(0);
    along(min.x, max.x, at.x) + along(min.y, max.y, at.y) + along(min.z, max.z, at.z)
}

/// A loop of 700 corners, in the shape of a row of towers.
fn skyline(rng: &mut Rng) -> Vec<Point> {
    let mut corners = vec![Point::ORIGIN];
    let mut x = 0;
    for _ in 0..349 {
        let y = rng.i64(1..1_000_000);
        corners.push(Point::new(x, y));
        x += rng.i64(1..100_000);
        corners.push(Point::new(x, y));
    }
    corners.push(Point::new(x, 0));
    corners
}

fn length(corners: &[Point]) -> i64 {
    let mut from = corners[corners.len() - 1];
    let mut length = 0;
    for &to in corners {
        length += (to.x - from.x).abs() + (to.y - from.y).abs();
        from = to;
    }
    length
}

/// Unlike `inside_loop`, this function does not look whether the loop touches itself.
fn inside(corners: &[Point]) -> i64 {
    let mut from = corners[corners.len() - 1];
    let mut twice_area = 0;
    for &to in corners {
        twice_area += from.x * to.y - to.x * from.y;
        from = to;
    }
    (twice_area.abs() - length(corners)) / 2 + 1
}
