//! Points and bounds against listing every point nearby.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use pathfinding::prelude::bfs;
use util::{Bounds, Grid, Hex, Point, Point3};

use crate::common::{cases, random_point, sorted};

fn random_point3(rng: &mut Rng) -> Point3 {
    Point3::new(rng.i64(-3..4), rng.i64(-3..4), rng.i64(-3..4))
}

fn nearby() -> impl Iterator<Item = Point3> {
    iproduct!(-5..6, -5..6, -5..6).map(|(z, y, x)| Point3::new(x, y, z))
}

#[test]
fn distances_are_shortest_walks() {
    cases(|rng| {
        let (a, b) = (random_point(rng), random_point(rng));
        let walk = bfs(&a, |at| at.neighbours8(), |&at| at == b).unwrap();
        assert_eq!(a.chebyshev(b), walk.len() as i64 - 1);

        let (a, b) = (Hex::new(a.x, a.y), Hex::new(b.x, b.y));
        let walk = bfs(&a, |at| at.neighbours(), |&at| at == b).unwrap();
        assert_eq!(a.distance(b), walk.len() as i64 - 1);
        assert_eq!(a.turn_right().turn_right().turn_right(), -a);
        assert_eq!(a.turn_left().turn_right(), a);
    });
}

#[test]
fn a_line_has_the_points_between_its_ends() {
    cases(|rng| {
        let (a, b) = (random_point(rng), random_point(rng));
        let in_line = |at: &Point| (b - a).x * (*at - a).y == (b - a).y * (*at - a).x;
        let on = Bounds::between(a, b).points().filter(in_line).sorted_by_key(|at| at.manhattan(a));
        assert_eq!(a.line_to(b).collect_vec(), on.collect_vec());
    });
}

#[test]
fn hexagon_steps_lead_where_their_names_say() {
    cases(|rng| {
        let floors: [(_, fn(&str) -> _); 2] = [
            (["ne", "e", "se", "sw", "w", "nw"], Hex::parse_pointy),
            (["ne", "se", "s", "sw", "nw", "n"], Hex::parse_flat),
        ];
        for (names, parse) in floors {
            let picks = (0..rng.usize(..9)).map(|_| rng.usize(..6)).collect_vec();
            let text =
                picks.iter().map(|&pick| names[pick]).join(rng.choice(["", ",", " "]).unwrap());
            assert_eq!(
                parse(&text).unwrap(),
                picks.iter().map(|&pick| Hex::DIRECTIONS[pick]).collect_vec()
            );
        }
    });
    let error = Hex::parse_flat("n,\ns,é").unwrap_err().to_string();
    assert_eq!(error, r#"line 2, column 3: expected one of ne se s sw nw n, found "é""#);
}

#[test]
fn neighbours_in_space() {
    cases(|rng| {
        let at = random_point3(rng);
        let within = |most| {
            sorted(nearby().filter(|&other| (1..=most).contains(&at.distance_squared(other))))
        };
        assert_eq!(sorted(at.neighbours6()), within(1));
        assert_eq!(sorted(at.neighbours26()), within(3));
    });
}

#[test]
fn rotations_all_differ_and_none_is_a_mirror() {
    assert!(Point3::new(1, 2, 3).rotations().iter().all_unique());
    cases(|rng| {
        let (a, b, way) = (random_point3(rng), random_point3(rng), rng.usize(..24));
        let turn = |point: Point3| point.rotations()[way];
        assert_eq!(turn(a).dot(turn(b)), a.dot(b));
        assert_eq!(turn(a).cross(turn(b)), turn(a.cross(b)));
    });
}

#[test]
fn boxes() {
    cases(|rng| {
        let points = (0..rng.usize(1..4)).map(|_| random_point3(rng)).collect_vec();
        let margin = rng.i64(-2..3);
        let bounds = Bounds::of(&points).unwrap().grow(margin);
        let is_inside = |at: &Point3| {
            (0..3).all(|axis| {
                let gaps = || points.iter().map(|&point| (point - *at).to_array()[axis]);
                gaps().any(|gap| gap <= margin) && gaps().any(|gap| gap >= -margin)
            })
        };
        let inside = nearby().filter(is_inside).collect_vec();
        assert_eq!(bounds.points().collect_vec(), inside);
        assert_eq!(nearby().filter(|&at| bounds.contains(at)).collect_vec(), inside);
        assert_eq!(bounds.count(), inside.len() as i64);

        let other = Bounds::between(random_point3(rng), random_point3(rng));
        assert_eq!(bounds.intersection(other), Bounds::of(other.points().filter(is_inside)));
        assert_eq!(bounds.is_empty(), inside.is_empty());

        let points_of = |pieces: &[Bounds<Point3>]| {
            assert!(pieces.iter().all(|piece| !piece.is_empty()));
            sorted(pieces.iter().flat_map(|piece| piece.points()))
        };
        for (whole, hole) in [(bounds, other), (other, bounds)] {
            let pieces = whole.difference(hole);
            assert_eq!(points_of(&pieces), sorted(whole.points().filter(|&at| !hole.contains(at))));
            assert!(pieces.len() <= 6);
        }

        let (pieces, size) = (bounds.split(), bounds.size().to_array());
        assert_eq!(points_of(&pieces), sorted(inside));
        assert_eq!(pieces.len() as i64, size.iter().map(|&side| side.min(2)).product());
        for piece in pieces {
            assert!((0..3).all(|axis| piece.size().to_array()[axis] <= (size[axis] + 1) / 2));
        }

        let from = random_point3(rng) * 2;
        let nearest = other.points().min_by_key(|at| at.manhattan(from)).unwrap();
        assert_eq!(
            (other.nearest(from), other.manhattan(from)),
            (nearest, nearest.manhattan(from))
        );
    });
}

/// In each drawing, the row says whether a character joins up and down, and the column whether it
/// joins left and right. `?` stands where a style has no character.
#[test]
fn pipes_join_what_a_drawing_shows() {
    let lattices = [
        "F?7?\n?+?|\nL?J?\n?-??",
        "┌┬┐╷\n├┼┤│\n└┴┘╵\n╶─╴?",
        "┏┳┓╻\n┣╋┫┃\n┗┻┛╹\n╺━╸?",
        "╔╦╗?\n╠╬╣║\n╚╩╝?\n?═??",
        "╒╤╕?\n╞╪╡╽\n╘╧╛?\n?╼??",
        "╭┲╮?\n┡╆┩┆\n╰┹╯?\n?┄??",
    ];
    for lattice in lattices {
        for (at, &symbol) in Grid::parse(lattice, Some).unwrap().iter() {
            let (up, down) = (matches!(at.y, 1 | 2), matches!(at.y, 0 | 1));
            let (left, right) = (matches!(at.x, 1 | 2), matches!(at.x, 0 | 1));
            let arms = Point::DIRECTIONS4.into_iter().zip([up, right, down, left]);
            let joined = arms.filter(|&(_, has)| has && symbol != '?').map(|(way, _)| way);
            assert_eq!(Point::pipe(symbol), joined.collect_vec(), "{symbol}");
        }
    }
    let unknown = ('─'..='╿').filter(|&symbol| Point::pipe(symbol).is_empty());
    assert_eq!(String::from_iter(unknown), "╱╲╳");
}
