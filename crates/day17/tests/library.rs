//! The typed library, as another program calls it.

use day17::{BigUint, Error, Method, Setup};
use util::Grid;

fn slice(text: &str) -> Grid<bool> {
    day17::parse(text).unwrap()
}

fn glider() -> Grid<bool> {
    slice(".#.\n..#\n###\n")
}

fn setup(dims: usize, cycles: usize) -> Setup {
    Setup::new(dims, cycles).unwrap()
}

#[test]
fn errors_are_matched_by_type_and_name_no_flag() {
    let refusal = |setup: Setup| setup.run(&glider()).unwrap_err();
    let errors = [
        Setup::new(1, 6).unwrap_err(),
        setup(3, 1).formula(&glider()).unwrap().at(usize::MAX).unwrap_err(),
        Setup::new(3, 100_001).unwrap_err(),
        refusal(setup(5, 6).with_method(Method::Dense)),
        refusal(setup(4, 30).with_method(Method::Bits).with_memory(1000)),
        refusal(setup(4, 100_000).with_method(Method::Packed).with_memory(u64::MAX)),
        setup(100, 6).run(&glider()).unwrap().cubes().unwrap_err(),
    ];
    assert!(
        matches!(
            errors,
            [
                Error::Dims(1),
                Error::Dims(usize::MAX),
                Error::Cycles(100_001),
                Error::WrongMethod { method: Method::Dense, dims: 5, .. },
                Error::OverLimit { limit: 1000, needed: 1001.., .. },
                Error::OutOfMemory { .. },
                Error::OverLimit { needed: u64::MAX, .. },
            ]
        ),
        "{errors:?}"
    );
    assert!(errors.iter().all(|error| !error.to_string().contains("--")), "{errors:?}");
    assert!(!format!("{:#}", day17::count(&glider(), 100, 40).unwrap_err()).contains("--"));
}

#[cfg(feature = "command")]
#[test]
fn the_runner_knows_the_refusals_of_count_and_has_the_same_limit() {
    assert!(day17::count(&glider(), 1, 6).unwrap_err().is::<puzzle::Unfit>());
    let cause = puzzle::host::Cause::of(&day17::count(&glider(), 100, 40).unwrap_err());
    assert_eq!(cause, puzzle::host::Cause::OverLimit);
    assert_eq!(setup(3, 6), setup(3, 6).with_memory(puzzle::MemoryLimit::default().bytes()));
}

/// Runs the first cycles of a long job, or all of them if `FULL_SWEEPS` is set.
fn count_after(first: usize, setup: Setup, slice: &Grid<bool>) -> BigUint {
    let all = std::env::var_os("FULL_SWEEPS").is_some();
    let mut space = setup.start(slice).unwrap();
    while (all || space.cycle() < first) && space.step().unwrap() {}
    space.count()
}

#[test]
fn a_pattern_that_stays_small_runs_where_bits_does_not_fit() {
    let empty = Grid::new(8, 8, false);
    let block = slice("##\n##");
    for dims in [2, 3, 4, 5, 6, 7, 16, 17] {
        for dying in [&empty, &Grid::new(0, 0, false), &slice("##")] {
            assert_eq!(count_after(100, setup(dims, 100_000), dying), 0u8.into(), "{dims}D");
        }
        assert_eq!(count_after(100, setup(dims, 3000), &block), 4u8.into(), "{dims}D");
    }
    // Many cubes are no reason to give up, as long as they do not spread.
    let blocks = Grid::from_fn(300, 300, |p| p.x % 4 < 2 && p.y % 4 < 2);
    let tight = setup(3, 70).with_memory(24 << 20).with_method(Method::Sparse);
    assert_eq!(count_after(3, tight, &blocks), blocks.count(&true).into());
}

#[test]
fn sparse_keeps_the_places_of_cubes_in_the_largest_volume() {
    let after_two = |cycles, method| {
        let mut space = setup(6, cycles).with_method(method).start(&glider()).unwrap();
        assert_eq!([space.step(), space.step()], [Ok(true), Ok(true)]);
        let mut cubes = space.cubes().unwrap();
        cubes.sort();
        cubes
    };
    assert_eq!(after_two(100_000, Method::Sparse), after_two(2, Method::Bits));
}

#[test]
fn a_pattern_that_spreads_is_refused_early_and_keeps_its_cubes() {
    for (dims, cycles, latest) in
        [(3, 900, 40), (4, 100_000, 16), (6, 100, 6), (20, 16, 11), (20, 1000, 9)]
    {
        let mut space = setup(dims, cycles).start(&glider()).unwrap();
        let error = (0..=latest).find_map(|_| space.step().err());
        assert!(matches!(error, Some(Error::OverLimit { .. })), "{space:?}: {error:?}");
        assert_eq!(space.count(), day17::count(&glider(), dims, space.cycle()).unwrap());
    }
}

#[test]
fn a_few_cubes_are_listed_in_any_number_of_dimensions() {
    let mut cubes = setup(100_000, 6).run(&slice("##\n##")).unwrap().cubes().unwrap();
    cubes.sort();
    let block = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|xy| [&xy[..], &[0; 99_998]].concat());
    assert!(cubes == block);
}

#[test]
fn a_formula_is_exact_also_below_where_its_text_holds() {
    let formula = setup(2, 6).formula(&glider()).unwrap();
    assert!(formula.holds_from() > 4);
    let counts = [2, 3, 4, 10].map(|dims| formula.at(dims).unwrap().to_string());
    assert_eq!(counts, ["5", "112", "848", "20251648"]);
}
