//! What becomes of the steps that the author's `main` took.

use super::{Import, PLAIN, import};
use crate::read::Solution;

/// The import of a program that has this `main`, and whose second part takes `second`.
fn with_main(main: &str, second: &str) -> Import {
    let parts = format!("fn part1(t: &str) -> u8 {{}} fn part2({second}) -> u8 {{}}");
    let files = format!("=== src/day01.rs\n=== src/main.rs\n=== src/bin/02.rs\n{parts}\n{main}");
    import(PLAIN, &files)
}

#[test]
fn what_main_does_to_the_text_is_replayed() {
    let main = r#"fn main() {
        let path = std::env::args().nth(1).unwrap();
        let start = Instant::now();
        let input = std::fs::read_to_string("in.txt").expect("an input");
        println!("{}", part1(&input));
        let signal = input.trim().repeat(10000);
        println!("{}", part2(&signal, STEPS));
    }"#;
    let steps = [
        "let input = puzzle_text.to_owned(); puzzle_run.part1(|| Ok(part1(&input)",
        "let signal = input.trim().repeat(10000); puzzle_run.part2(|| Ok(part2(&signal, STEPS)",
    ];
    let import = with_main(main, "t: &str, steps: u8");
    import.expect("y2020-day02/src/lib.rs", &steps, &["args", "Instant", "in.txt"]);
    assert!(import.day("y2020-day02").remarks.is_empty());

    let flag = "fn main() { let input = &load(2); part1(input); part2(input, true); }";
    with_main(flag, "t: &str, b: bool").expect("y2020-day02/src/lib.rs", &["(input, true)"], &[]);
}

#[test]
fn a_main_that_only_passes_the_text_on_is_dropped() {
    for read in [
        r#"let input = include_str!("../../input/02.txt");"#,
        "let mut input = String::new(); io::stdin().read_to_string(&mut input).unwrap();",
        "let input = aoc::get_input(2020, 2)?;",
    ] {
        let main = format!("fn main() {{ {read} dbg!(part1(&input), part2(&input)); }}");
        let import = with_main(&main, "t: &str");
        import.expect("y2020-day02/src/lib.rs", &["puzzle!(_, part1, part2)"], &["main"]);
        assert!(import.day("y2020-day02").remarks.is_empty(), "{read}");
    }
}

#[test]
fn what_cannot_be_replayed_gets_a_remark() {
    let is_remarked = |day: &Solution| day.remarks.concat().contains("its answers may differ");
    for body in [
        "let input = read(2); part1(&input); part2(&input) + 1;",
        "let input = from_somewhere(); part1(&input); part2(&input.repeat(2));",
        "part1(&read(1)); part2(&read(2).repeat(2));",
    ] {
        let import = with_main(&format!("fn main() {{ {body} }}"), "t: &str");
        assert!(is_remarked(import.day("y2020-day02")), "{body}");
    }
    let dispatcher = "=== src/main.rs
mod day01;
fn main() { match day { 1 => { let big = load(1).repeat(9); day01::part2(&big) } } }";
    assert!(is_remarked(import(PLAIN, dispatcher).day("y2020-day01")));
    assert!(!is_remarked(import(PLAIN, "").day("y2020-day01")));
}
