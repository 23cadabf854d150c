//! `cargo xtask compare`. The runner's own tests have the shrinking.

use crate::*;

const SMALL: &str = "inputs/y2020-day07.small.txt";

/// A second engine, which forgets each negative number.
const CARELESS: &str =
    "fn careless(numbers: &[i64]) -> i64 { numbers.iter().filter(|&&number| number > 0).sum() }";

#[test]
fn compare_builds_one_puzzle_and_saves_a_small_input_that_git_ignores() {
    let copy = Copy::with_puzzle(PEBBLES, "10\n20\n-7\n30\n");
    copy.expect("new broken", 0, &[]);
    copy.write("crates/broken/src/lib.rs", "not Rust");
    let with_careless =
        r#"part2).with_engine("careless", puzzle::solver!(parse, careless, part2))"#;
    copy.edit(LIB, "part2)", with_careless);
    copy.append(LIB, CARELESS);

    copy.expect("compare 2020/7", 1, &["disagree on part 1", "plain -7 careless 0", SMALL]);
    assert_eq!(copy.read(SMALL).trim(), "-7");
    copy.git("init -q");
    assert_eq!(copy.git(&format!("check-ignore {SMALL}")), SMALL);

    copy.expect("compare 2020/7 --part 2", 0, &["The engines agree"]);
    copy.write("other.txt", "1\n-3\n");
    copy.expect("compare 2020/7 other.txt --json", 1, &[r#""careless":"0""#, r#""plain":"-3""#]);
}
