//! The crate as a user's own puzzle calls it.

use std::collections::HashSet;

use fastrand::Rng;
use life::{Edge, Error, Format, Rule, Setup, Stepper, World};
use util::{Bounds, Grid, Point};

fn naive(grid: &Grid<bool>) -> Grid<bool> {
    Grid::from_fn(grid.width(), grid.height(), |at| {
        let neighbours = grid.neighbours8(at).filter(|&other| grid[other]).count();
        neighbours == 3 || (neighbours == 2 && grid[at])
    })
}

#[test]
fn the_promised_calls_work() -> Result<(), Error> {
    let mut rows = vec![vec![0, 1, 0], vec![0, 1, 0], vec![0, 1, 0]];
    life::step_rows(&mut rows)?;
    assert_eq!(rows, [[0, 0, 0], [1, 1, 1], [0, 0, 0]]);

    let mut world = life::World::parse("b2o$2o$bo!")?;
    world.advance(1103)?;
    assert_eq!(world.population().to_string(), "116");

    let grid = Grid::new(4, 3, false);
    let mut lights = life::World::from_grid(&grid, life::Rule::LIFE, life::Edge::Dead)?;
    lights.set(Point::ORIGIN, true)?;
    assert!(lights.get(Point::ORIGIN));
    Ok(())
}

#[test]
fn integers_step_in_place_at_every_width_and_with_any_live_value() {
    let mut rng = Rng::with_seed(1);
    for width in (0..70).chain(1021..1028).chain(2046..2051).chain([3100]) {
        for height in [0, 1, 2, 3, 9] {
            let mut bytes = Grid::from_fn(width, height, |_| rng.u8(..) * u8::from(rng.bool()));
            let expected = naive(&bytes.map(|&cell| cell != 0));
            // The low byte of these is 0, live or not.
            let mut rows = bytes.map(|&cell| i64::from(cell) * -256).into_rows();
            let allocations = allocation_counter::measure(|| {
                life::step(&mut bytes);
                life::step_rows(&mut rows).unwrap();
            });
            assert_eq!(allocations.count_total, 0);
            assert!(bytes == expected.map(|&live| u8::from(live)), "{width} by {height}");
            assert!(rows == expected.map(|&live| i64::from(live)).into_rows());
        }
    }
}

#[test]
fn ragged_rows_are_refused_and_left_alone() {
    let mut rows = [vec![1u16, 7], vec![1, 1], vec![1]];
    assert!(matches!(life::step_rows(&mut rows), Err(Error::Ragged { row: 2, .. })));
    assert_eq!(rows, [vec![1, 7], vec![1, 1], vec![1]]);
}

#[test]
fn cells_change_between_the_steps_of_a_grid() {
    let mut rng = Rng::with_seed(2);
    for (width, height) in [(1, 1), (7, 6), (53, 9), (430, 5), (3, 10_001)] {
        let mut grid = Grid::from_fn(width, height, |_| rng.bool());
        let mut world = World::from_grid(&grid, Rule::LIFE, Edge::Dead).unwrap();
        for _ in 0..8 {
            for _ in 0..20 {
                let at = Point::new(rng.i64(0..width as i64), rng.i64(0..height as i64));
                assert_eq!(world.get(at), grid[at]);
                grid[at] = rng.bool();
                world.set(at, grid[at]).unwrap();
            }
            assert_eq!(world.live_bounds(), Bounds::of(grid.find_all(&true)));
            world.advance(1).unwrap();
            grid = naive(&grid);
            assert!(world.to_grid().unwrap() == grid);
        }
        let text = world.into_text(Format::Rle).unwrap().to_string();
        assert!(World::parse(text).unwrap().to_grid().unwrap() == grid);
    }
}

#[test]
fn cells_change_anywhere_on_the_plane() {
    let mut rng = Rng::with_seed(3);
    // So little memory that old squares must be dropped.
    let setup = Setup::default().with_edge(Edge::Grow).with_memory(256 << 10);
    let mut world = setup.build(&Grid::new(5, 5, false)).unwrap();
    let mut live = HashSet::new();
    for _ in 0..30 {
        for _ in 0..200 {
            let far = rng.choice([0, 1 << 60, -(1 << 40)]).unwrap();
            let at = Point::new(far + rng.i64(-6..6), rng.i64(-6..6) - far);
            let state = rng.bool();
            assert_eq!(world.get(at), live.contains(&at));
            world.set(at, state).unwrap();
            if state {
                live.insert(at);
            } else {
                live.remove(&at);
            }
        }
        world.advance(1).unwrap();
        let lives = |at: &Point| {
            let neighbours = at.neighbours8().iter().filter(|&other| live.contains(other)).count();
            neighbours == 3 || (neighbours == 2 && live.contains(at))
        };
        live = live.iter().flat_map(|at| at.neighbours8()).filter(lives).collect();
        assert_eq!(world.population(), live.len() as u128);
        assert_eq!(world.live_bounds(), Bounds::of(&live));
    }
}

#[test]
fn each_edge_has_its_own_outside() {
    let world = |edge| World::from_grid(&Grid::new(3, 2, false), Rule::LIFE, edge).unwrap();
    for at in [Point::new(i64::MAX, 0), Point::new(-1, i64::MIN)] {
        assert_eq!(world(Edge::Dead).set(at, true), Err(Error::OffTheGrid(at)));
        assert_eq!(world(Edge::Grow).set(at, true), Err(Error::OffThePlane));
        assert!(!world(Edge::Dead).get(at) && !world(Edge::Grow).get(at));
    }
    let mut torus = world(Edge::Wrap);
    torus.set(Point::new(-1, 2), true).unwrap();
    assert_eq!(torus.to_grid().unwrap().find(&true), Some(Point::new(2, 0)));
    assert!(World::parse("2 3\n100\n000").unwrap().get(Point::ORIGIN));

    let mut plane = world(Edge::Grow);
    let far = 1 << 61;
    let corners = Bounds { min: Point::new(-far, 1 - far), max: Point::new(far - 1, far) };
    plane.set(corners.min, true).unwrap();
    plane.set(corners.max, true).unwrap();
    assert_eq!(plane.live_bounds(), Some(corners));
    assert_eq!(plane.set(corners.max + Point::new(1, 0), true), Err(Error::OffThePlane));
    assert!(matches!(plane.to_grid(), Err(Error::OverLimit { .. })));
}

#[test]
fn an_error_has_a_type_and_names_no_flag() {
    fn refusal<T>(result: Result<T, Error>) -> Error {
        let Err(error) = result else { panic!("nothing was refused") };
        assert!(!error.to_string().contains("--"), "{error}");
        error
    }
    let small = Setup::default().with_memory(2000);
    let b0 = "B0/S".parse().unwrap();
    let too_large = refusal(small.parse("\n9000 9000\n0"));
    assert!(matches!(too_large, Error::OverLimit { limit: 2000, .. }));
    assert!(too_large.to_string().starts_with("line 2: a grid 9000 wide"), "{too_large}");
    small.parse(format!("#C {}\no!", "long ".repeat(9000))).unwrap();

    let stray = refusal(World::parse("x = 1, y = 1\no?!"));
    assert!(matches!(stray, Error::Unreadable { message, .. } if message.starts_with("line 2: ")));
    assert!(matches!(refusal(World::parse("")), Error::Unreadable { .. }));
    assert!(matches!(refusal("B3/S23:T5".parse::<Rule>()), Error::Unreadable { .. }));
    assert!(matches!(refusal(World::parse("1 2000000000\n0")), Error::GridTooLarge { .. }));

    let cell = Grid::new(1, 1, true);
    let nothing = Grid::new(0, 3, true);
    assert_eq!(refusal(World::from_grid(&cell, b0, Edge::Grow)), Error::FillsThePlane);
    assert_eq!(refusal(Setup::default().with_rule(b0).parse("o!")), Error::FillsThePlane);
    assert_eq!(refusal(World::from_grid(&nothing, Rule::LIFE, Edge::Wrap)), Error::EmptyGrid);
    assert_eq!(World::from_grid(&nothing, Rule::LIFE, Edge::Grow).unwrap().population(), 0);

    let mut grid = World::parse("1 1\n1").unwrap();
    assert_eq!(refusal(grid.advance_with(Stepper::Quadtree, 1, &|_| {})), Error::HasEdges);
    assert_eq!(refusal(grid.advance(u64::MAX)), Error::TooManySteps);
    let sparse = World::parse("o999999999$999999999bo!").unwrap();
    assert!(matches!(refusal(sparse.into_text(Format::Cells)), Error::TooMuchToWrite { .. }));
}
