//! Every signature that `puzzle!` and `solver!` take.

use std::error::Error;
use std::fmt::Display;
use std::num::ParseIntError;
use std::str::FromStr;

use puzzle::{Engine, Puzzle, Result, Solve, Unfit, solver, unsolved};
use util::parse;

fn run(solve: Solve, text: &str) -> Result<Vec<String>> {
    Puzzle::new("shape", "Shape", vec![Engine::new("plain", solve)].leak()).answers(text, None, &[])
}

/// The answers with a space between them, or the error with its causes.
fn shown(solve: Solve, text: &str) -> String {
    run(solve, text).map_or_else(|error| format!("{error:#}"), |answers| answers.join(" "))
}

fn numbers(text: &str) -> Vec<i64> {
    parse::signed(text).unwrap()
}

fn sum(numbers: &[i64]) -> i64 {
    numbers.iter().sum()
}

#[test]
fn plain_functions_are_a_puzzle() {
    const PUZZLE: Puzzle = puzzle::puzzle!(numbers, sum, first_negative);
    fn first_negative(numbers: &[i64]) -> Option<usize> {
        numbers.iter().position(|&n| n < 0)
    }
    assert_eq!(PUZZLE.answers("5 -2", None, &[]).unwrap(), ["3", "1"]);
    assert_eq!(PUZZLE.answers("5 2", None, &[]).unwrap(), ["7", "unsolved"]);
}

#[test]
fn every_shape_can_do_without_a_parser() {
    const PUZZLE: Puzzle = puzzle::puzzle!(_, number, reversed);
    fn number(text: &str) -> Option<i64> {
        text.parse().ok()
    }
    fn reversed(text: &str) -> String {
        text.chars().rev().collect()
    }
    fn repeated(text: &str, times: i64) -> String {
        text.repeat(times as usize)
    }
    fn halves(text: &str) -> Option<(&str, &str)> {
        text.split_once('-')
    }
    assert_eq!(PUZZLE.answers("12", None, &[]).unwrap(), ["12", "21"]);
    assert_eq!(shown(solver!(_, reversed, _), "ab"), "ba");
    assert_eq!(shown(solver!(_, number => repeated), "3"), "3 333");
    assert_eq!(shown(solver!(_, number => repeated), "x"), "unsolved unsolved");
    assert_eq!(shown(solver!(_, halves), "a-b"), "a b");
    assert_eq!(shown(solver!(_, halves,), "ab"), "unsolved unsolved");
}

#[test]
fn none_from_a_parser_is_an_error_but_not_inside_ok() {
    fn first(text: &str) -> Option<u8> {
        text.parse().ok()
    }
    fn maybe(text: &str) -> Result<Option<u8>> {
        Ok(first(text))
    }
    assert_eq!(shown(solver!(first, u8::clone, _), "7"), "7");
    assert_eq!(shown(solver!(first, u8::clone, _), "x"), "the parser gave `None`");
    assert_eq!(shown(solver!(maybe, Option::is_some, _), "x"), "false");
}

#[test]
fn both_takes_the_input_or_borrows_it() {
    fn owned(numbers: Vec<i64>) -> (usize, i64) {
        (numbers.len(), sum(&numbers))
    }
    fn lent<T>(items: &[T]) -> (&T, usize) {
        (&items[0], items.len())
    }
    fn sorted(numbers: &mut [i64]) -> Result<(i64, i64), String> {
        numbers.sort();
        Ok((numbers[0], numbers[1]))
    }
    fn generic(numbers: impl Into<Vec<i64>>) -> (usize, i64) {
        owned(numbers.into())
    }
    fn halves(text: &str) -> (&str, &str) {
        text.split_at(1)
    }
    fn array(_: &str) -> &'static [i64; 2] {
        &[8, 9]
    }
    assert_eq!(shown(solver!(numbers, owned), "4 3"), "2 7");
    assert_eq!(shown(solver!(numbers, lent), "4 3"), "4 2");
    assert_eq!(shown(solver!(numbers, sorted), "4 3"), "3 4");
    assert_eq!(shown(solver!(numbers, generic), "4 3"), "2 7");
    assert_eq!(shown(solver!(str::to_uppercase, halves), "ab"), "A B");
    assert_eq!(shown(solver!(array, lent), "x"), "8 2");
}

#[test]
fn inputs_and_answers_may_borrow_and_be_opaque() {
    fn words(text: &str) -> Vec<&str> {
        text.split(' ').collect()
    }
    fn first<'t>(words: &[&'t str]) -> &'t str {
        words[0]
    }
    fn last<T: Display>(items: &[T]) -> Option<impl Display> {
        items.last()
    }
    fn count(words: &[&str]) -> impl Display {
        words.len()
    }
    fn joined(words: &[&str], glue: &str) -> String {
        words.join(glue)
    }
    assert_eq!(shown(solver!(words, first, last), "a b c"), "a c");
    assert_eq!(shown(solver!(words, count, count), "a b c"), "3 3");
    assert_eq!(shown(solver!(words, first => joined), "a b c"), "a aabac");
    assert_eq!(shown(solver!(String::from, str::len, str::trim), " a"), "2 a");
}

#[test]
fn a_parsers_own_error_keeps_its_type() {
    fn parse(text: &str) -> Result<u8, ParseIntError> {
        text.parse()
    }
    const PUZZLE: Puzzle = puzzle::puzzle!(parse, u8::clone, _);
    assert!(PUZZLE.answers("x", None, &[]).unwrap_err().is::<ParseIntError>());
}

#[test]
fn any_error_comes_from_a_parser_or_a_part_with_its_message() {
    #[derive(Debug)]
    struct OnlyDebug;
    struct Mute;
    struct Convertible;
    impl From<Convertible> for puzzle::Error {
        fn from(_: Convertible) -> Self {
            puzzle::anyhow!("converted")
        }
    }
    macro_rules! check {
        ($error:ty, $make:expr, $message:expr) => {{
            fn fail<'t>(text: &'t str) -> Result<u8, $error> {
                let make: fn(&'t str) -> $error = $make;
                Err(make(text))
            }
            for solve in [solver!(fail, u8::clone, _), solver!(_, fail, _)] as [Solve; 2] {
                let shown = shown(solve, "x");
                assert!(shown.ends_with($message), "{shown}");
            }
        }};
    }
    check!(String, |text| format!("bad {text}"), "bad x");
    check!(&'t str, |text| text, "x");
    check!(Box<dyn Error>, |_| "boxed".into(), "boxed");
    check!(Box<dyn Error + Send + Sync>, |_| "sent".into(), "sent");
    check!((), |_| (), "it gave `Err(())`");
    check!(OnlyDebug, |_| OnlyDebug, "OnlyDebug");
    check!(Mute, |_| Mute, "::Mute`");
    check!(Convertible, |_| Convertible, "converted");
    check!(puzzle::Error, |_| puzzle::anyhow!("inner").context("outer"), "outer: inner");
}

#[test]
fn a_parse_error_names_the_line_of_the_whole_input() {
    fn own(text: &str) -> Result<Vec<Vec<[u32; 2]>>, parse::Error> {
        parse::blocks(text).map(parse::groups).collect()
    }
    fn wrapped(text: &str) -> Result<usize> {
        Ok(own(text)?.len())
    }
    fn boxed(text: &str) -> Result<usize, Box<dyn Error>> {
        Ok(own(text)?.len())
    }
    assert_eq!(shown(solver!(own, Vec::len, _), "1 2\n3 4\n\n5 6\n"), "2");
    let engines: [Solve; 4] = [
        solver!(own, Vec::len, _),
        solver!(wrapped, usize::clone, _),
        solver!(boxed, usize::clone, _),
        solver!(_, boxed, _),
    ];
    for solve in engines {
        let error = shown(solve, "1 2\n\n3 4\n5\n");
        assert!(error.contains("line 4, column 1: expected numbers in groups of 2"), "{error}");
    }
}

#[test]
fn unsolved_and_unfit_keep_their_meaning() {
    fn later(_: &str) -> Result<u8> {
        unsolved()
    }
    fn later_boxed(_: &str) -> Result<u8, Box<dyn Error>> {
        Ok(unsolved()?)
    }
    fn unfit(_: &str) -> Result<u8, Unfit> {
        Err(Unfit("too large".into()))
    }
    fn unfit_wrapped(text: &str) -> Result<u8> {
        Ok(unfit(text)?)
    }
    fn unfit_boxed(text: &str) -> Result<u8, Box<dyn Error>> {
        Ok(unfit(text)?)
    }
    assert_eq!(run(solver!(_, later, later_boxed), "x").unwrap(), ["unsolved", "unsolved"]);
    let engines: [Solve; 4] = [
        solver!(unfit, u8::clone, _),
        solver!(_, unfit, _),
        solver!(_, unfit_wrapped, _),
        solver!(_, unfit_boxed, _),
    ];
    for solve in engines {
        assert!(run(solve, "x").unwrap_err().is::<Unfit>());
    }
}

#[test]
fn generic_functions_get_their_types_from_each_other() {
    fn list<T: FromStr>(text: &str) -> Result<Vec<T>, T::Err> {
        text.split(' ').map(str::parse).collect()
    }
    #[expect(clippy::ptr_arg, reason = "a slice would leave the parser's type open")]
    fn any_error<E: From<ParseIntError>>(numbers: &Vec<u8>) -> Result<usize, E> {
        Ok(numbers.len())
    }
    fn any_zero<T: Default>(_: &mut u8) -> Result<T> {
        Ok(T::default())
    }
    fn plus(number: &mut u8, first: u8) -> Result<u8> {
        Ok(*number + first)
    }
    fn twice(number: u8) -> Result<(u8, u8)> {
        Ok((number, number))
    }
    assert_eq!(shown(solver!(list, any_error, _), "1 2"), "2");
    assert_eq!(shown(solver!(list, any_error, _), "x"), "invalid digit found in string");
    assert_eq!(shown(solver!(list::<i64>, sum, _), "1 2"), "3");
    assert_eq!(shown(solver!(str::parse, any_zero => plus), "4"), "0 4");
    assert_eq!(shown(solver!(str::parse, twice), "4"), "4 4");
}

#[test]
fn the_names_in_a_puzzles_crate_do_not_matter() {
    #[expect(unused_imports)]
    use anyhow::Ok;
    fn input(text: &str) -> usize {
        text.len()
    }
    fn both(length: usize) -> (usize, usize) {
        (length, length + 1)
    }
    assert_eq!(shown(solver!(input, both), "ab"), "2 3");
}

#[test]
fn a_third_part_follows_the_second() {
    fn doubled(numbers: &mut [i64]) -> i64 {
        for number in numbers.iter_mut() {
            *number *= 2;
        }
        sum(numbers)
    }
    assert_eq!(shown(solver!(numbers, sum, doubled, doubled), "1 2"), "3 6 12");
    assert_eq!(shown(solver!(_, str::len, str::trim, str::to_uppercase,), "a "), "2 a A ");
}

#[test]
fn a_part_that_takes_the_input_by_value_gets_a_copy() {
    fn last(mut numbers: Vec<i64>) -> Option<i64> {
        numbers.pop()
    }
    assert_eq!(shown(solver!(numbers, last, last, sum), "1 2"), "2 2 3");
    assert_eq!(shown(solver!(str::len, usize::count_ones, _), "abc"), "2");
}

#[test]
fn added_engines_follow_the_first_and_need_names_of_their_own() {
    const ONE: Puzzle = puzzle::puzzle!(_, str::len, _);
    const THREE: Puzzle = ONE
        .with_engine("plainer", solver!(_, str::trim, _))
        .with_engine("b", solver!(_, str::len, _));
    assert!(THREE.engines().eq(["plain", "plainer", "b"]));
    assert_eq!(THREE.answers(" a", Some("plainer"), &[]).unwrap(), ["a"]);
    for taken in ["plain", "b"] {
        let add = || THREE.with_engine(taken, solver!(_, str::len, _));
        assert!(std::panic::catch_unwind(add).is_err(), "{taken}");
    }
}
