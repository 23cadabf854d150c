//! All engines, at every vector level, against a naive solver.

mod long_runs;

use std::collections::BTreeSet;
use std::num::NonZero;

use fastrand::Rng;
use puzzle::{MemoryLimit, Result, Text};
use util::{Grid, Point};
use vector::Level;

use crate::board::{Board, CELLS};
use crate::format::{self, Format};
use crate::rule::{Edge, Rule, RuleAndSurface};
use crate::setup::Setup;
use crate::stepper::Stepper;
use crate::two_bit;
use crate::world::World;

/// The rule as it is stated, into a second grid.
fn naive(grid: &Grid<u8>, rule: Rule, wrap: bool) -> Grid<u8> {
    // A frame of one cell holds what lies past each edge.
    let framed = Grid::from_fn(grid.width() + 2, grid.height() + 2, |at| {
        let at = at - Point::new(1, 1);
        grid.get(at).copied().unwrap_or_else(|| if wrap { grid[grid.wrap(at)] } else { 0 })
    });
    let rows: Vec<&[u8]> = framed.rows().collect();
    Grid::from_fn(grid.width(), grid.height(), |at| {
        let (x, y) = (at.x as usize, at.y as usize);
        let block: u8 = rows[y..y + 3].iter().map(|row| row[x] + row[x + 1] + row[x + 2]).sum();
        let cell = rows[y + 1][x + 1];
        rule.next(cell == 1, block - cell).into()
    })
}

/// So many of `cases`, or all of them if `FULL_SWEEPS` is set.
fn sample<T>(rng: &mut Rng, count: usize, cases: impl IntoIterator<Item = T>) -> Vec<T> {
    match std::env::var_os("FULL_SWEEPS") {
        Some(_) => cases.into_iter().collect(),
        None => rng.choose_multiple(cases, count),
    }
}

/// A random grid whose corners are live.
fn soup(rng: &mut Rng, width: usize, height: usize) -> Grid<u8> {
    let density = rng.f64() * 0.8 + 0.1;
    let corner =
        |p: Point| [0, width as i64 - 1].contains(&p.x) && [0, height as i64 - 1].contains(&p.y);
    Grid::from_fn(width, height, |p| (corner(p) || rng.f64() < density).into())
}

/// B3/S23 half of the time, since it has logic of its own.
fn any_rule(rng: &mut Rng, edge: Edge) -> Rule {
    let mut counts = |from: u8| {
        let mut digits = String::new();
        for count in from..=8 {
            if rng.bool() {
                digits += &count.to_string();
            }
        }
        digits
    };
    let random = format!("B{}/S{}", counts(u8::from(edge == Edge::Grow)), counts(0));
    if rng.bool() { Rule::LIFE } else { random.parse::<Rule>().unwrap() }
}

fn read(text: &str, rule: Option<Rule>, edge: Option<Edge>, level: Level) -> Result<World> {
    let rule = rule.map(|rule| RuleAndSurface { rule, surface: None });
    let memory = MemoryLimit::default();
    let mut text = Text::open(Box::new(text.as_bytes()), memory)?;
    Ok(format::read(&mut text, Setup { rule, edge, level, memory })?.world)
}

fn picture(grid: &Grid<u8>) -> String {
    let symbol = |&cell: &u8| ['.', 'O'][usize::from(cell)];
    grid.rows().flat_map(|row| row.iter().map(symbol).chain(['\n'])).collect()
}

fn world(grid: &Grid<u8>, rule: Rule, edge: Edge, level: Level) -> World {
    read(&picture(grid), Some(rule), Some(edge), level).unwrap()
}

/// The live cells by their place on the plane, in reading order.
fn live_by_rows(world: &World) -> Vec<Point> {
    let mut cells = Vec::new();
    let add = |start, length| {
        cells.extend((0..length as i64).map(|x| start + Point::new(x, 0)));
        Ok(())
    };
    world.cells.each_run(add).unwrap();
    assert_eq!(cells.len() as u128, world.cells.population());
    cells
}

fn live(world: &World) -> BTreeSet<Point> {
    live_by_rows(world).into_iter().collect()
}

const FORMATS: [Format; 6] =
    [Format::Judge, Format::Json, Format::Cells, Format::Picture, Format::Rle, Format::Macrocell];

fn write(world: &World, format: Format) -> String {
    world.clone().into_text(format).unwrap().to_string()
}

fn agree(rng: &mut Rng, width: usize, height: usize, edge: Edge, steps: u64) {
    let start = soup(rng, width, height);
    let rule = any_rule(rng, edge);
    let margin = if edge == Edge::Grow { steps as usize } else { 0 };
    let corner = Point::new(margin as i64, margin as i64);
    let padded = Grid::from_fn(width + 2 * margin, height + 2 * margin, |at| {
        *start.get(at - corner).unwrap_or(&0)
    });
    let end = (0..steps).fold(padded, |grid, _| naive(&grid, rule, edge == Edge::Wrap));

    // `two-bit` knows nothing of words or blocks, and takes longer than all others together.
    let is_small = end.cells().len() as u64 * steps < 100_000;
    let mut engines = sample(rng, usize::from(is_small), [(Level::Portable, Stepper::TwoBit)]);
    for level in Level::all() {
        engines.push((level, Stepper::Bits { threads: NonZero::new(rng.usize(1..=3)) }));
        if edge == Edge::Grow {
            engines.push((level, Stepper::Quadtree));
        }
    }
    let text = picture(&start);
    let expected: Vec<Point> = end.find_all(&1).map(|at| at - corner).collect();
    for (level, engine) in engines {
        let mut world = read(&text, Some(rule), Some(edge), level).unwrap();
        let origin = world.extent().min;
        let first = rng.u64(..=steps);
        world.advance_with(engine, first, &|_| {}).unwrap();
        world.advance_with(engine, steps - first, &|_| {}).unwrap();
        assert!(
            live_by_rows(&world).into_iter().map(|at| at - origin).eq(expected.iter().copied()),
            "{engine:?}, {level:?}, {width}x{height}, {edge:?}, {rule:?}, {steps} steps"
        );
    }
}

const EDGES: [Edge; 3] = [Edge::Dead, Edge::Wrap, Edge::Grow];

#[test]
fn every_small_size() {
    let mut rng = Rng::with_seed(1);
    for size in sample(&mut rng, 20, Grid::new(9, 9, ()).points()) {
        for (edge, steps) in EDGES.into_iter().flat_map(|edge| [(edge, 1), (edge, 2), (edge, 15)]) {
            agree(&mut rng, size.x as usize + 1, size.y as usize + 1, edge, steps);
        }
    }
}

#[test]
fn widths_across_every_word_and_vector_boundary() {
    let mut rng = Rng::with_seed(2);
    for boundary in [1, 2, 3, 4, 8, 16].map(|words| words * CELLS).into_iter().chain([64, 128, 512])
    {
        for edge in EDGES {
            for width in sample(&mut rng, 3, boundary - 7..=boundary + 7) {
                let height = rng.usize(1..=12);
                let steps = rng.u64(1..=14);
                agree(&mut rng, width, height, edge, steps);
            }
        }
    }
}

#[test]
fn heights_across_every_block_boundary() {
    let mut rng = Rng::with_seed(3);
    for (block, edge) in
        [256, 512, 1024].into_iter().flat_map(|n| [(n, Edge::Dead), (n, Edge::Wrap)])
    {
        for height in sample(&mut rng, 3, block - 13..=block + 7) {
            let width = rng.choice([1, 7, 60]).unwrap();
            agree(&mut rng, width, height, edge, 13);
        }
    }
    // Several strips of several blocks, at every level.
    agree(&mut rng, 420, 1030, Edge::Wrap, 7);
    // So tall a grid changes its layout while it is read.
    agree(&mut rng, 3, 15_000, Edge::Wrap, 3);
}

/// Strips change hands between rounds, by the clock. The result must not depend on that.
#[test]
fn any_number_of_threads_gives_the_same_result() {
    let mut rng = Rng::with_seed(7);
    for edge in sample(&mut rng, 1, EDGES) {
        let start = world(&soup(&mut rng, 5000, 20), Rule::LIFE, edge, Level::Portable);
        let results = [1, 2, 3, 7, 100].map(|threads| {
            let mut world = start.clone();
            world
                .advance_with(Stepper::Bits { threads: NonZero::new(threads) }, 200, &|_| {})
                .unwrap();
            live_by_rows(&world)
        });
        assert!(!results[0].is_empty() && results.iter().all(|result| *result == results[0]));
    }
}

#[test]
fn a_growing_board_moves_many_times() {
    let mut rng = Rng::with_seed(4);
    for _ in sample(&mut rng, 1, 0..6) {
        agree(&mut rng, 12, 9, Edge::Grow, 130);
    }
}

#[test]
fn writing_and_then_reading_changes_nothing() {
    let mut rng = Rng::with_seed(5);
    for edge in sample(&mut rng, 100, EDGES.into_iter().cycle().take(300)) {
        let (width, height) = (rng.usize(1..200), rng.usize(1..12));
        let level = rng.choice(Level::all().collect::<Vec<_>>()).unwrap();
        let rule = any_rule(&mut rng, edge);
        let mut before = world(&soup(&mut rng, width, height), rule, edge, level);
        before.advance_with(Stepper::Bits { threads: None }, rng.u64(..9), &|_| {}).unwrap();

        assert!(write(&before, Format::Rle).lines().all(|line| line.len() <= 70));
        for format in [Format::Rle, Format::Macrocell] {
            let text = write(&before, format);
            let after = read(&text, None, None, level).unwrap();
            assert_eq!(
                (live(&after), after.rule, after.edge),
                (live(&before), rule, edge),
                "{text}"
            );
            for format in FORMATS {
                assert_eq!(write(&after, format), write(&before, format));
            }
        }

        let size = format!("{} {}\n", before.extent().size().y, before.extent().size().x);
        for (format, head) in [
            (Format::Judge, &*size),
            (Format::Json, ""),
            (Format::Cells, ""),
            (Format::Picture, ""),
        ] {
            let text = write(&before, format);
            let after = read(&format!("{head}{text}"), None, Some(Edge::Dead), level).unwrap();
            assert_eq!(
                (write(&after, format), after.cells.population()),
                (text, before.cells.population())
            );
        }
    }
}

#[test]
fn the_judge_reader_sees_every_byte_of_a_row() {
    let mut rng = Rng::with_seed(7);
    for (level, width) in Level::all().flat_map(|level| [3, 64, 65, 66, 150].map(|w| (level, w))) {
        let clean = world(&soup(&mut rng, width, 2), Rule::LIFE, Edge::Dead, level);
        let cells = live(&clean);
        let rows = write(&clean, Format::Judge);
        for at in 0..2 * width - 1 {
            let with = |other| {
                let text = format!("2 {width}\n{}{other}{}", &rows[..at], &rows[at + 1..]);
                read(&text, None, None, level).map(|world| live(&world))
            };
            // Near misses of a value and of a space.
            let error = with(['2', '!'][at % 2]).unwrap_err().to_string();
            assert!(error.contains(&format!("as value {},", at / 2 + 1)), "{error}");
            if at % 2 == 1 {
                assert_eq!(with('\t').unwrap(), cells);
            }
        }
    }
}

/// Reads, runs and writes under limits from too small to ample, so that each stage gets to refuse.
#[test]
fn every_level_refuses_the_same_jobs_in_the_same_words() {
    let mut rng = Rng::with_seed(8);
    let mut random = |width, height| picture(&soup(&mut rng, width, height));
    let bits = Stepper::Bits { threads: None };
    let auto = Stepper::default();
    for (text, edge, engine, steps) in [
        ("bo$2bo$3o!".to_owned(), Edge::Grow, bits, 400),
        (random(30, 30), Edge::Grow, auto, 40),
        (random(30, 30), Edge::Grow, Stepper::Quadtree, 8),
        (random(450, 3), Edge::Wrap, bits, 60),
        (random(60, 20), Edge::Dead, Stepper::TwoBit, 1),
        ("2o$2o10500$2o$2o!".to_owned(), Edge::Dead, bits, 1),
    ] {
        let job = |level, bytes| -> Result<u64> {
            let setup = Setup { level, ..Setup::default().with_edge(edge).with_memory(bytes) };
            let mut world = setup.parse(&text)?;
            world.advance_with(engine, steps, &|_| {})?;
            let bytes = world.cells.bytes();
            Ok(world.into_text(Format::Rle).map(|_| bytes)?)
        };
        let mut limit = 500;
        loop {
            let outcome = |level| job(level, limit).map_err(|error| format!("{error:#}"));
            let portable = outcome(Level::Portable);
            for level in Level::all().skip(1) {
                assert_eq!(outcome(level), portable, "{level:?}, {engine:?}, {limit} bytes");
            }
            if portable.is_ok() {
                assert!(limit > 500, "nothing was refused");
                break;
            }
            assert!(limit < 1 << 20, "{portable:?}");
            limit += limit / 2;
        }
    }
}

#[test]
fn a_board_takes_no_more_than_is_counted_and_the_widest_vector_nearly_that() {
    for (width, height) in [(1, 1), (5000, 1), (411, 300), (46, 10_001), (47, 10_001)] {
        for level in Level::all() {
            let mut board = Board::new(level, MemoryLimit::default());
            let fit = || board.fit(width, height).unwrap();
            let taken = allocation_counter::measure(fit).bytes_current as u64;
            // A `Vec` of strips starts with room for four, and a strip may have a line to spare.
            assert!(taken <= board.bytes() + 160, "{level:?}, {width}x{height}: {taken}");
            assert!(level != Level::Software || taken >= board.bytes() / 4 * 3, "{taken}");
        }
    }
}

#[test]
fn a_step_allocates_nothing() {
    let mut rng = Rng::with_seed(6);
    let mut grid = soup(&mut rng, 900, 30);
    let allocations = |work: &mut dyn FnMut()| allocation_counter::measure(work).count_total;
    assert_eq!(allocations(&mut || drop(std::hint::black_box(grid.clone()))), 1);
    for (edge, rule) in [
        (Edge::Dead, "B3/S23"),
        (Edge::Wrap, "B3/S23"),
        (Edge::Dead, "B036/S1"),
        (Edge::Wrap, "B2/S"),
    ] {
        let rule = rule.parse::<Rule>().unwrap();
        let wrap = edge == Edge::Wrap;
        assert_eq!(allocations(&mut || two_bit::step(&mut grid, rule, wrap)), 0);
        for level in Level::all() {
            let mut world = world(&grid, rule, edge, level);
            let engine = Stepper::Auto { threads: None };
            for steps in [1, 7] {
                assert_eq!(
                    allocations(&mut || world.advance_with(engine, steps, &|_| {}).unwrap()),
                    0
                );
            }
        }
    }
}

/// One row or one column of these grids, even at a bit a cell, is larger than the whole stack.
#[test]
fn a_step_needs_no_stack_that_grows_with_the_grid() {
    const STACK: usize = 64 << 10;
    for (width, height) in [(9 * STACK, 3), (3, 9 * STACK)] {
        let mut grid = Grid::new(width, height, 1);
        let mut world = world(&grid, Rule::LIFE, Edge::Dead, Level::best());
        let step = move || {
            two_bit::step(&mut grid, Rule::LIFE, false);
            world.advance_with(Stepper::Auto { threads: None }, 1, &|_| {}).unwrap();
            (grid.find_all(&1).count(), world.cells.population())
        };
        let corners = std::thread::Builder::new().stack_size(STACK).spawn(step).unwrap().join();
        assert_eq!(corners.unwrap(), (4, 4));
    }
}
