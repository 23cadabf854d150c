//! The ways to skip generations, against `bits`, which steps them all.

use std::cell::Cell;

use super::*;
use crate::cells::Cells;
use crate::error::Error;

const BITS: Stepper = Stepper::Bits { threads: None };
const AUTO: Stepper = Stepper::Auto { threads: None };

/// The rounds of a random test: a fifth of `all`, unless `FULL_SWEEPS` is set.
fn rounds(all: usize) -> usize {
    if std::env::var_os("FULL_SWEEPS").is_some() { all } else { all / 5 }
}

fn after(start: &World, engine: Stepper, steps: u64) -> World {
    let mut world = start.clone();
    world.advance_with(engine, steps, &|_| {}).unwrap();
    world
}

fn limited(world: &World, limit: u64) -> World {
    let mut world = world.clone();
    let limit = format!("{limit}K").parse().unwrap();
    world.cells.set_memory(limit, "the test").unwrap();
    world
}

/// A small soup near a line that parts large squares, which may be far from the centre.
fn placed_soup(rng: &mut Rng, rule: Rule, level: Level) -> World {
    let (width, height) = (rng.usize(1..80), rng.usize(1..80));
    let mut world = world(&soup(rng, width, height), rule, Edge::Grow, level);
    let mut place = || (rng.i64(-2..=2) << rng.u32(..60)) + rng.i64(-90..10);
    world.cells.as_patch().unwrap().origin = Point::new(place(), place());
    world
}

#[test]
fn quadtree_agrees_with_bits_over_rules_places_and_steps() {
    let mut rng = Rng::with_seed(1);
    for level in Level::all().collect::<Vec<_>>().into_iter().cycle().take(rounds(240)) {
        let rule = any_rule(&mut rng, Edge::Grow);
        let mut bits = placed_soup(&mut rng, rule, level);
        let mut others = [Stepper::Quadtree, AUTO].map(|engine| (engine, bits.clone()));
        // Later runs meet what earlier ones, of another length, have remembered.
        for _ in 0..3 {
            let most = 1 << rng.u32(..if rule == Rule::LIFE { 11 } else { 8 });
            let steps = if rng.bool() { most } else { rng.u64(..most) };
            bits = after(&bits, BITS, steps);
            for (engine, world) in &mut others {
                world.advance_with(*engine, steps, &|_| {}).unwrap();
                assert!(
                    write(world, Format::Rle) == write(&bits, Format::Rle),
                    "{rule:?}, {steps}"
                );
                assert_eq!(world.cells.population(), bits.cells.population());
            }
        }
        let format = rng.choice(FORMATS).unwrap();
        assert!(write(&others[0].1, format) == write(&bits, format));
    }
}

#[test]
fn quadtree_drops_what_it_can_work_out_again() {
    let mut rng = Rng::with_seed(2);
    let mut dropped = 0;
    for _ in 0..rounds(60) {
        let rule = any_rule(&mut rng, Edge::Grow);
        let mut start = placed_soup(&mut rng, rule, Level::best());
        let steps = rng.u64(1..if rule == Rule::LIFE { 3000 } else { 150 });
        let expected = after(&start, BITS, steps);
        let unlimited = after(&start, Stepper::Quadtree, steps).cells.bytes();

        // The least limit, in steps of a half, that holds the pattern itself.
        start.cells.as_tree().unwrap();
        let mut limit = start.cells.bytes() / 1024 + 1;
        let world = loop {
            let mut world = limited(&start, limit);
            match world.advance_with(Stepper::Quadtree, steps, &|_| {}) {
                Ok(()) => break world,
                Err(error) => assert!(error.to_string().contains("memory limit"), "{error}"),
            }
            limit += limit.div_ceil(2);
        };
        assert!(write(&world, Format::Rle) == write(&expected, Format::Rle), "{rule:?}, {steps}");
        // The store's size is checked once for each batch, so it can be over by a few squares for
        // each level.
        assert!(world.cells.bytes() <= (limit << 10) + (16 << 10));
        dropped += usize::from(unlimited > 2 * (limit << 10));
    }
    assert!(dropped >= rounds(60) / 3, "{dropped}");
}

#[test]
fn a_full_store_keeps_large_batches_right_and_within_the_limit() {
    let mut rng = Rng::with_seed(11);
    let grid = Grid::from_fn(500, 500, |_| u8::from(rng.f64() < 0.37));
    let start = world(&grid, Rule::LIFE, Edge::Grow, Level::best());
    // An odd number of steps needs the futures of fewer generations than the most too.
    let expected = live_by_rows(&after(&start, BITS, 777));
    assert!(after(&start, Stepper::Quadtree, 777).cells.bytes() > 2 << 20);
    for limit in [500, 2000] {
        let mut world = limited(&start, limit);
        for steps in [300, 477] {
            world.advance_with(Stepper::Quadtree, steps, &|_| {}).unwrap();
            assert!(world.cells.bytes() <= limit << 10, "{limit}: {}", world.cells.bytes());
        }
        assert!(live_by_rows(&world) == expected, "{limit}");
    }
}

#[test]
fn a_run_that_stops_dead_for_lack_of_memory_is_refused() {
    // Two gliders fly apart. The first leaps are quick, and the last, of an odd length, never ends.
    let start = read("bo$2bo$3o9$3o$o$bo!", None, None, Level::best()).unwrap();
    let steps = 869_609_165_317_609_196;
    let done = Cell::new(0);
    let result = limited(&start, 60).advance_with(AUTO, steps, &|so_far| done.set(so_far));
    assert_eq!(result, Err(Error::TooSlow { limit: 60 << 10 }));
    assert!(done.get() > steps / 2);
    assert_eq!(after(&limited(&start, 200), AUTO, steps).population(), 10);
}

#[test]
fn surveys_of_a_tree_keep_to_their_eighth_of_the_memory() {
    let mut rng = Rng::with_seed(8);
    let mut place = || rng.i64(-1 << 60..1 << 60);
    let cells: String = (0..500).map(|_| format!("{} {}\n", place(), place())).collect();
    let world = read(&format!("#Life 1.06\n{cells}"), None, None, Level::best()).unwrap();
    let surveys = allocation_counter::measure(|| {
        assert_eq!(world.population(), 500);
        assert!(world.live_bounds().is_some());
    });
    assert!(surveys.bytes_max < world.cells.bytes() / 8, "{}", surveys.bytes_max);

    // A reader leaves that eighth free.
    let with_memory = |bytes| {
        let macrocell = write(&world, Format::Macrocell);
        [macrocell, format!("#Life 1.06\n{cells}")]
            .map(|text| Setup::default().with_memory(bytes).parse(text).map(drop))
    };
    for result in with_memory(world.cells.bytes() / 10 * 11) {
        assert!(matches!(result, Err(Error::OverLimit { .. })), "{result:?}");
    }
    assert_eq!(with_memory(2 * world.cells.bytes()), [Ok(()), Ok(())]);
}

#[test]
fn a_macrocell_file_is_written_within_the_memory_limit() {
    use std::fmt::Write;
    let mut start =
        world(&soup(&mut Rng::with_seed(9), 600, 600), Rule::LIFE, Edge::Grow, Level::best());
    start.cells.as_tree().unwrap();
    let written = limited(&start, 100).into_text(Format::Macrocell).unwrap();
    let mut text = String::with_capacity(1 << 20);
    let writing = allocation_counter::measure(|| write!(text, "{written}").unwrap());
    // The buffer for the text is not counted against the limit.
    assert!(start.cells.bytes() + writing.bytes_max < (100 + 64) << 10, "{}", writing.bytes_max);
    let end = read(&text, None, None, Level::best()).unwrap();
    assert!(write(&end, Format::Rle) == write(&start, Format::Rle));
}

/// The buffer for a writer's text, which is not counted against the limit, and a piece of a row.
const WRITER_BYTES: u64 = 72 << 10;

#[test]
fn a_wide_pattern_is_written_within_the_memory_limit() {
    use std::fmt::Write;
    // Two rows of 2^15 blocks, 32 cells apart. The tree has one square of each size.
    let mut text = "[M2]\n$.**$.**$\n4 1 0 0 0\n5 2 0 0 0\n6 3 3 3 3\n".to_owned();
    for level in 7..=20 {
        writeln!(text, "{level} {0} {0} 0 0", level - 3).unwrap();
    }
    let tree = read(&text, None, None, Level::best()).unwrap();
    let mut row = read("o1500000bo!", None, None, Level::best()).unwrap();
    row.cells.as_tree().unwrap();
    let judge = Format::Judge;
    let json = Format::Json;
    for (start, format) in
        [(&tree, Format::Rle), (&row, Format::Cells), (&row, judge), (&row, json)]
    {
        let mut on_board = start.clone();
        on_board.cells.as_patch().unwrap();
        let expected = write(&on_board, format);
        // Nearly all of the limit is taken, so that the size of the text is not refused.
        let mut world = start.clone();
        let free = 16 << 10;
        let memory = MemoryLimit::from_bytes(1 << 30).beside((1 << 30) - free);
        world.cells.set_memory(memory, "the test").unwrap();
        let written = world.into_text(format).unwrap();
        let mut text = String::with_capacity(expected.len());
        let writing = allocation_counter::measure(|| write!(text, "{written}").unwrap());
        assert!(writing.bytes_max < free + WRITER_BYTES, "{format}: {}", writing.bytes_max);
        assert!(text == expected, "{format}");
    }
}

#[test]
fn runs_are_the_same_with_any_room_for_lists() {
    let mut rng = Rng::with_seed(10);
    for room in [0, 16, 50, 100, 300] {
        let mut world = placed_soup(&mut rng, Rule::LIFE, Level::best());
        let expected = live_by_rows(&world);
        let bytes = world.cells.as_tree().unwrap().store().bytes();
        world.cells.set_memory(MemoryLimit::from_bytes(bytes + room), "the test").unwrap();
        assert!(live_by_rows(&world) == expected, "{room}");
    }
}

#[test]
fn a_readers_board_and_list_share_the_memory_limit() {
    // The runs are too far apart for a board, until the last rows pay for one of 0.9 MB.
    let sparse = format!("{}$", "o199b".repeat(100)).repeat(300);
    let text = format!("x = 0, y = 0\n{sparse}{}!", "20000o$".repeat(30));
    let is_on_board = |limit| {
        let world = Setup::default().with_memory(limit).parse(&text);
        world.is_ok_and(|world| matches!(world.cells, Cells::Patch(_)))
    };
    // The list takes 0.8 MB by then, so the lower limit holds either of the two but not both.
    assert!(!is_on_board(1400 << 10) && is_on_board(2 << 20));
}

#[test]
fn the_default_changes_engine_as_a_soup_thins_out() {
    let mut rng = Rng::with_seed(3);
    let grid = Grid::from_fn(700, 700, |_| u8::from(rng.f64() < 0.37));
    let start = world(&grid, Rule::LIFE, Edge::Grow, Level::best());
    assert!(matches!(after(&start, AUTO, 100).cells, Cells::Patch(_)));
    let end = after(&start, AUTO, 4000);
    assert!(matches!(end.cells, Cells::Tree(_)));
    assert!(live(&end) == live(&after(&start, BITS, 4000)));
}

#[test]
fn the_default_leaves_the_tree_when_chaos_spreads() {
    let seeds = "B2/S".parse::<Rule>().unwrap();
    let mut start = world(&soup(&mut Rng::with_seed(4), 9, 9), seeds, Edge::Grow, Level::best());
    start.cells.as_tree().unwrap();
    let end = after(&start, AUTO, 1000);
    assert!(matches!(end.cells, Cells::Patch(_)));
    assert!(write(&end, Format::Rle) == write(&after(&start, BITS, 1000), Format::Rle));
}

#[test]
fn the_default_takes_the_engine_that_fits() {
    let mut rng = Rng::with_seed(7);
    let grid = Grid::from_fn(1500, 1500, |_| u8::from(rng.f64() < 0.37));
    let mut dense = limited(&world(&grid, Rule::LIFE, Edge::Grow, Level::Portable), 880);
    dense.cells.as_tree().unwrap();
    assert!(dense.clone().advance_with(Stepper::Quadtree, 2, &|_| {}).is_err());
    assert_eq!(
        after(&dense, AUTO, 2).cells.population(),
        after(&dense, BITS, 2).cells.population()
    );

    let glider = limited(&read("bo$2bo$3o!", None, None, Level::Portable).unwrap(), 2);
    assert!(glider.clone().advance_with(BITS, 60, &|_| {}).is_err());
    assert_eq!(after(&glider, AUTO, 60).cells.population(), 5);
}

#[test]
fn a_bounded_grid_skips_its_cycles_exactly() {
    let mut rng = Rng::with_seed(5);
    let mut skipped = 0;
    for edge in [Edge::Dead, Edge::Wrap].into_iter().cycle().take(rounds(100)) {
        let width = rng.usize(1..9);
        let height = rng.usize(1..9);
        let rule = any_rule(&mut rng, edge);
        let start = soup(&mut rng, width, height);
        let steps = rng.u64(..2000);
        let end = (0..steps).fold(start.clone(), |grid, _| naive(&grid, rule, edge == Edge::Wrap));
        for engine in [BITS, Stepper::TwoBit] {
            let mut world = world(&start, rule, edge, Level::best());
            let looks = Cell::new(0);
            world.advance_with(engine, steps, &|_| looks.set(looks.get() + 1)).unwrap();
            assert_eq!(write(&world, Format::Judge).replace(' ', ""), end.to_string());
            skipped += usize::from(looks.get() < steps / 24);
        }
    }
    assert!(skipped > rounds(100) / 2, "{skipped}");
}

#[test]
fn a_file_gives_the_same_cells_however_they_are_gathered() {
    let mut rng = Rng::with_seed(6);
    let mut trees = 0;
    for _ in 0..rounds(100) {
        // Dense parts and long gaps in any order, so that board and list take turns.
        let mut text = String::from("x = 0, y = 0\n");
        let mut expected = BTreeSet::new();
        let mut at = Point::ORIGIN;
        let far = 1 << rng.u32(1..20);
        for _ in 0..rng.usize(1..3000) {
            let count = if rng.u32(..500) == 0 { rng.i64(1..far) } else { rng.i64(1..40) };
            let symbol = rng.choice(*b"bbbbboooo$").unwrap();
            let count = if symbol == b'o' { count % 100 + 1 } else { count };
            text += &format!("{count}{}", char::from(symbol));
            if symbol == b'o' {
                expected.extend((0..count).map(|x| at + Point::new(x, 0)));
            }
            at = if symbol == b'$' {
                Point::new(0, at.y + count)
            } else {
                at + Point::new(count, 0)
            };
        }
        let world = read(&text, None, None, Level::best()).unwrap();
        assert!(live(&world) == expected);
        assert!(world.cells.bytes() < (256 << 10) + 100 * expected.len() as u64);
        trees += usize::from(matches!(world.cells, Cells::Tree(_)));
    }
    assert!((rounds(100) / 10..rounds(100) * 9 / 10).contains(&trees), "{trees}");
}
