//! `cargo xtask profile`. No test here asks that anything be quick.

use crate::*;

/// Nine tenths of the time go to `heavy`, which is compiled into one function with `light`. The solver
/// prints, and it panics on any input but a number.
const UNEVEN: &str = "use std::hint::black_box;

pub const PUZZLE: puzzle::Puzzle = puzzle::puzzle!(_, part1, _);

#[inline(always)]
fn heavy(value: i64) -> i64 {
    (0..900_000).fold(value, |value, step| black_box(value ^ step))
}

#[inline(always)]
fn light(value: i64) -> i64 {
    (0..100_000).fold(value, |value, step| black_box(value | step))
}

fn part1(text: &str) -> i64 {
    println!(\"a leftover line\");
    let number = text.trim().parse().unwrap();
    light(number) + heavy(number)
}
";
const GRAPH: &str = "inputs/y2020-day07.flame.svg";

#[test]
#[cfg(target_os = "linux")]
fn the_profile_names_the_heavy_function_first_and_none_of_the_runners() {
    let copy = Copy::with_puzzle(UNEVEN, "1");
    let said = copy.expect("profile 2020/7", 0, &["samples of"]);
    let table = said.split_once("costliest line ").unwrap().1;
    let first_row = Vec::from_iter(table.split(' ').take(4)).join(" ");
    assert!(first_row.contains("heavy") && first_row.contains("src/lib.rs:"), "{said}");
    let graph = copy.read(GRAPH);
    assert!(graph.contains("light") && !graph.contains("cli::"), "{graph}");
    assert!(!table.contains("puzzle::"), "{said}");
    assert!(!said.contains("a leftover line"));

    copy.write("a.txt", "one");
    copy.expect("profile 2020/7 a.txt", 1, &["a.txt: panicked", "src/lib.rs:17:"]);
}

#[test]
#[cfg(not(target_os = "linux"))]
fn for_samply_the_solver_runs_on_the_named_file_and_nothing_is_saved() {
    let copy = Copy::with_puzzle(UNEVEN, "1");
    let profile = |text, code, phrases| {
        copy.write("a.txt", text);
        let args = "run --quiet -p runner --bin profiled -F profiler -- y2020-day07 a.txt";
        expect(copy.command(CARGO, args), code, phrases)
    };
    assert_eq!(profile("1", 0, &[]), "");
    profile("one", 1, &["a.txt: panicked"]);
    assert!(!copy.root.join(GRAPH).exists());
}
