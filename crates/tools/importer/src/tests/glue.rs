//! How `PUZZLE` calls the author's functions, and in which form they get the text.

use super::{CARGO_AOC, PLAIN, TEMPLATE, import};
use crate::form::{Form, LineEnds, Trim};

#[test]
fn variants_are_engines_with_their_own_generators() {
    let day = "=== src/day1.rs
#[aoc_generator(day1)] fn parse(text: &str) -> A {}
#[aoc_generator(day1, part2, Fast)] fn quick(text: &[u8]) -> Option<B> {}
#[aoc(day1, part1)] fn one(a: &A) -> u8 {}
#[aoc(day1, part2)] fn two(a: &A) -> u8 {}
#[aoc(day1, part1, Other)] fn other(a: &A) -> u8 {}
#[aoc(day1, part2, Fast)] fn run(b: &B) -> io::Result<u8> {}";
    let engines = [
        r#""plain", |puzzle_run| {"#,
        "puzzle_run.part1(|| Ok(other(&parse(puzzle_text)).to_string())); puzzle_run.part2(|| Ok(two(",
        r#""fast", |puzzle_run| {"#,
        "run(&puzzle::Context::context(quick(str::as_bytes(puzzle_text)),",
    ];
    import(CARGO_AOC, day).expect("y2019-day01/src/day1.rs", &engines, &["#[aoc"]);
}

#[test]
fn parts_that_can_change_their_input_get_one_each() {
    let day = "=== src/day1.rs
#[aoc_generator(day1)] fn parse(text: &str) -> RefCell<u8> {}
#[aoc(day1, part1)] #[aoc(day1, part2)] fn both(cell: &RefCell<u8>) -> u8 {}";
    let parts = ["part1(|| Ok(both(&parse(puzzle_text))", "part2(|| Ok(both(&parse(puzzle_text))"];
    import(CARGO_AOC, day).expect("y2019-day01/src/day1.rs", &parts, &[]);
}

#[test]
fn only_cargo_aoc_has_a_rule_for_the_last_line_end() {
    let trim = |layout| import(layout, "").day("y2019-day01").cargo_aoc_form.unwrap().trim;
    assert!(trim(CARGO_AOC) == Trim::LastLineEnds);
    assert!(trim(&CARGO_AOC.replace("0.3", "0.1.2")) == Trim::Nothing);
}

#[test]
fn no_word_in_the_code_and_no_stray_line_end_changes_the_text() {
    for body in ["assert!(!text.trim().is_empty()); text", "path.pop(); load(path)"] {
        let layout = TEMPLATE.replace("load(folder, day)", body);
        let import = import(&layout, "=== data/inputs/01.txt\n1\r\n2\n");
        import.expect("y2023-day01/src/lib.rs", &["puzzle!(_, part_one, part_two)"], &["trim"]);
    }
}

#[test]
fn a_form_that_a_run_has_chosen_is_applied_before_the_parser() {
    let day = "=== src/day01.rs
pub fn parse<'a>(text: &'a str) -> Vec<&'a str> {}
pub fn part1(words: &[&str]) -> usize {}";
    let mut import = import(PLAIN, day);
    import.expect("y2020-day01/src/day01.rs", &["puzzle!(parse, part1, _)"], &[]);
    let form = Form { line_ends: LineEnds::CrLf, trim: Trim::LastLineEnds };
    import.change("y2020-day01", |krate| krate.fixes.text_form = form);
    let parser = r#"fn parse_as_at_home<'a>(text: &'a str) -> Vec<&'a str> { parse(&*text.trim_end_matches('\n').replace('\n', "\r\n").leak()) }"#;
    import.expect("y2020-day01/src/day01.rs", &["(parse_as_at_home, part1, _)", parser], &[]);
    assert_eq!(form.apply("a\r\nb\n"), "a\r\nb");
}

#[test]
fn a_parser_is_called_unless_the_parts_call_it() {
    let glue = |parts: &str, expected: &str| {
        let day =
            format!("=== src/day01.rs\nfn parse(text: &str) -> &str {{ let part1; }}\n{parts}");
        import(PLAIN, &day).expect("y2020-day01/src/day01.rs", &[expected], &[]);
    };
    glue("fn part1(text: &str) -> u8 {}", "(parse, part1, _)");
    glue(
        "fn part1(t: &str) -> u8 { solve1(parse(t)) } fn solve1(t: &str) -> u8 {}",
        "(_, part1, _)",
    );
    glue(
        "fn part1(t: &str) -> u8 { count(t) } fn count(t: &str) -> u8 { parse(t) }",
        "(_, part1, _)",
    );
    glue("fn part1(grid: &mut Grid) -> u8 {}", "part1(&mut parse(puzzle_text))");
}

#[test]
fn the_authors_own_module_named_puzzle_keeps_its_paths() {
    let day = "=== src/day1.rs
mod puzzle;
#[aoc(day1, part2)] fn two(text: &str) -> u8 {}
=== src/day1/puzzle.rs
#[aoc(day1, part1)] fn one(text: &str) -> u8 {}";
    let call = "::puzzle::puzzle!(_, crate::day1::puzzle::one, crate::day1::two)";
    import(CARGO_AOC, day).expect("y2019-day01/src/lib.rs", &[call], &[]);
}
