//! The short ways to turn a few plain functions into a puzzle.

/// A [`Puzzle`](crate::Puzzle) with one engine, `plain`, made of the functions that
/// [`solver!`](crate::solver) takes. Its id and title are the name and the description in the
/// crate's `Cargo.toml`.
///
/// ```
/// use puzzle::{Puzzle, puzzle};
///
/// pub const PUZZLE: Puzzle = puzzle!(parse, part1, part2);
///
/// fn parse(text: &str) -> Vec<&str> {
///     text.split(' ').collect()
/// }
///
/// fn part1(words: &[&str]) -> usize {
///     words.len()
/// }
///
/// fn part2(words: &mut [&str]) -> Option<String> {
///     words.sort();
///     Some(words.concat())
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

/// The function of an [`Engine`](crate::Engine), from a parser and the parts.
///
/// Each of them gives a plain value, an `Option`, or a `Result` with any type of error. `None` is
/// an error from the parser, and "unsolved" from a part. A part may take `&[T]` for a `Vec<T>`, and
/// `&str` for a `String`. A part that takes the input by value gets a clone of it.
///
/// | shape | functions |
/// |---|---|
/// | `parse, part1, part2` | `part1(&input)` and `part2(&input)`; part 2 may take `&mut` |
/// | `parse, part1, part2, part3` | the same, for an event with three parts |
/// | `parse, part1 => part2` | `part1(&mut input)`, and then `part2(&mut input, answer1)` |
/// | `parse, both` | `both(input)` or `both(&input)` gives the two answers as a pair |
/// | `parse, part1, _` | there is no part 2 |
/// | `_, …` | there is no parser, and the input is the text |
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
    (_, $($parts:tt)+) => {
        $crate::solver!($crate::adapt::whole_text, $($parts)+)
    };
    (part1, part2 $($rest:tt)*) => {
        ::core::compile_error!("the parser comes first; with none, write `_, part1, part2`")
    };
    ($parse:path, $part1:path, _ $(,)?) => {
        $crate::with_input!($parse, |run, input| {
            run.part1(|| $crate::call_part!($part1, &input));
        })
    };
    ($parse:path, $part1:path, $part2:path $(, $part3:path)? $(,)?) => {
        $crate::with_input!($parse, |run, input| {
            let input = &mut { input };
            run.part1(|| $crate::call_part!($part1, &*input));
            run.part2(|| $crate::call_part!($part2, &mut *input));
            $(run.part3(|| $crate::call_part!($part3, &mut *input));)?
        })
    };
    ($parse:path, $part1:path => $part2:path $(,)?) => {
        $crate::with_input!($parse, |run, input| {
            run.chain(
                input,
                |input| $crate::result_of_part!($part1(input)),
                |input, first| $crate::result_of_part!($part2(input, first)),
            );
        })
    };
    ($parse:path, $both:path $(,)?) => {
        $crate::with_input!($parse, |run, input| {
            use $crate::adapt::ArgumentOf as _;
            let both = $both;
            let mut input = ::core::option::Option::Some(input);
            let input = (&&&&$crate::adapt::types_of(&both, &input)).argument_of(&mut input);
            let input = input.expect("the input is passed once");
            run.both(|| $crate::result_of_part!(both(input)).map($crate::adapt::Pair::split));
        })
    };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "expected the names of functions: `parse, part1, part2`, `parse, part1 => part2` or \
             `parse, both`, with `_` for no parser or no part 2; a third part may follow `part2`"
        )
    };
}

/// An engine that parses the text, and then runs `$parts`.
///
/// The engine is a named function that is never inlined, so that the puzzle's own crate compiles it
/// and the generic parts that it calls. A closure in a constant would be compiled in the runner,
/// with the runner's settings.
#[doc(hidden)]
#[macro_export]
macro_rules! with_input {
    ($parse:path, |$run:ident, $input:ident| $parts:block) => {{
        #[inline(never)]
        fn engine_made_by_solver($run: &$crate::Run) -> $crate::Result<()> {
            use ::core::result::Result::{Err, Ok};
            use $crate::adapt::{ErrorOf as _, ResultOf as _};
            let parsed = $run.parse(|text| {
                let given = $parse(text);
                Ok((&&&$crate::adapt::type_of(&given)).result_of(given, $crate::adapt::unparsed))
            });
            // The error comes last, since the parts may be what settles a generic parser's types.
            match parsed? {
                Ok($input) => {
                    $parts
                    Ok(())
                }
                Err(error) => Err((&&&&&&$crate::adapt::type_of(&error)).error_of(error)),
            }
        }
        engine_made_by_solver
    }};
}

/// Calls a part with a reference to the input, or with a copy if it takes a value.
#[doc(hidden)]
#[macro_export]
macro_rules! call_part {
    ($part:path, $input:expr) => {{
        #[allow(unused_imports)]
        use $crate::adapt::{TakesReference as _, TakesValue as _};
        let part = $part;
        let argument = (&&$crate::adapt::parameter_of(&part)).argument($input);
        $crate::result_of_part!(part(argument))
    }};
}

/// What a part gave, as a [`Result`](crate::Result). It needs the imports of `with_input!`.
#[doc(hidden)]
#[macro_export]
macro_rules! result_of_part {
    ($call:expr) => {{
        let given = $call;
        (&&&$crate::adapt::type_of(&given))
            .result_of(given, $crate::adapt::no_answer)
            .map_err(|error| (&&&&&&$crate::adapt::type_of(&error)).error_of(error))
    }};
}
