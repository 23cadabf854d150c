//! The short ways to turn a few plain functions into a puzzle.

/// A [`Puzzle`](crate::Puzzle) with one engine, `plain`, made of the functions that
/// [`solver!`](crate::solver) takes. Its id and title are the name and the description in the
/// crate's `Cargo.toml`.
///
/// ```
/// use puzzle::{Puzzle, Result, puzzle};
///
/// pub const PUZZLE: Puzzle = puzzle!(parse, part1, part2);
///
/// fn parse(text: &str) -> Result<Vec<&str>> {
///     Ok(text.split(' ').collect())
/// }
///
/// fn part1(words: &[&str]) -> Result<usize> {
///     Ok(words.len())
/// }
///
/// fn part2(words: &mut [&str]) -> Result<String> {
///     words.sort();
///     Ok(words.concat())
/// }
///
/// assert_eq!(PUZZLE.answers("c a b", None, &[])?, ["3", "abc"]);
/// # Ok::<(), puzzle::Error>(())
/// ```
#[macro_export]
macro_rules! puzzle {
    ($($functions:tt)+) => {
        $crate::Puzzle::new(
            env!("CARGO_PKG_NAME"),
            env!("CARGO_PKG_DESCRIPTION"),
            &[$crate::Engine::new("plain", $crate::solver!($($functions)+))],
        )
    };
}

/// The function of an [`Engine`](crate::Engine), from a parser and the parts. Each of them gives a
/// [`Result`](crate::Result), and the parser's may have any type of error.
///
/// | shape | functions |
/// |---|---|
/// | `parse, part1, part2` | `part1(&input)` and `part2(&input)`; part 2 may take `&mut` |
/// | `parse, part1 => part2` | `part1(&mut input)`, and then `part2(&mut input, answer1)` |
/// | `parse, both` | `both(input)` gives the two answers as a pair |
/// | `parse, part1, _` | there is no part 2 |
///
/// ```
/// use puzzle::{Engine, Puzzle, Result, solver};
///
/// fn parse(text: &str) -> Result<Vec<u32>, util::parse::Error> {
///     util::parse::unsigned(text)
/// }
///
/// fn take_last(numbers: &mut Vec<u32>) -> Result<u32> {
///     Ok(numbers.pop().unwrap_or(0))
/// }
///
/// fn times_the_rest(numbers: &[u32], last: u32) -> Result<u32> {
///     Ok(last * numbers.iter().sum::<u32>())
/// }
///
/// fn both(mut numbers: Vec<u32>) -> Result<(u32, u32)> {
///     let last = take_last(&mut numbers)?;
///     Ok((last, times_the_rest(&numbers, last)?))
/// }
///
/// const PUZZLE: Puzzle = Puzzle::new("last", "Last", &[
///     Engine::new("chained", solver!(parse, take_last => times_the_rest)),
///     Engine::new("together", solver!(parse, both)),
/// ]);
/// for engine in PUZZLE.engines() {
///     assert_eq!(PUZZLE.answers("1 2 7", Some(engine), &[])?, ["7", "21"]);
/// }
/// # Ok::<(), puzzle::Error>(())
/// ```
#[macro_export]
macro_rules! solver {
    ($parse:path, $part1:path, _ $(,)?) => {
        |run| {
            let input = run.parse(|text| $parse(text).map_err($crate::Error::from))?;
            run.part1(|| $part1(&input));
            Ok(())
        }
    };
    ($parse:path, $part1:path, $part2:path $(,)?) => {
        |run| {
            let input = &mut run.parse(|text| $parse(text).map_err($crate::Error::from))?;
            run.part1(|| $part1(&*input));
            run.part2(|| $part2(input));
            Ok(())
        }
    };
    ($parse:path, $part1:path => $part2:path $(,)?) => {
        |run| {
            let input = run.parse(|text| $parse(text).map_err($crate::Error::from))?;
            run.chain(input, |input| $part1(input), |input, first| $part2(input, first));
            Ok(())
        }
    };
    ($parse:path, $both:path $(,)?) => {
        |run| {
            let input = run.parse(|text| $parse(text).map_err($crate::Error::from))?;
            run.both(|| $both(input));
            Ok(())
        }
    };
}
