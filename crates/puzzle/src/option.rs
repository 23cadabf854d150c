//! Options that a puzzle declares for itself.

use std::any::type_name;
use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use crate::anyhow;
use crate::current::Current;

/// An option of one puzzle, with a value of type `T`.
///
/// It can be given on the command line or beside a stored answer. A name that the runner has taken
/// does not compile:
///
/// ```compile_fail
/// const TIME: puzzle::Opt<u32> = puzzle::Opt::new("time", "N", "Seconds to simulate");
/// ```
///
/// ```
/// use puzzle::{Engine, Opt, Puzzle, Result, Run};
///
/// const TIMES: Opt<usize> = Opt::new("times", "N", "How often to repeat [default: 2]");
/// const PUZZLE: Puzzle =
///     Puzzle::new("echo", "Echo", &[Engine::new("plain", solve)]).with_options(&[&TIMES]);
///
/// fn solve(run: &Run) -> Result<()> {
///     let times = run.option(&TIMES)?.unwrap_or(2);
///     let text = run.parse(Ok)?;
///     run.part1(|| Ok(text.repeat(times)));
///     Ok(())
/// }
///
/// assert_eq!(PUZZLE.answers("ab", None, &[("times", "3")])?, ["ababab"]);
/// # Ok::<(), puzzle::Error>(())
/// ```
pub struct Opt<T> {
    spec: Spec,
    value: PhantomData<fn() -> T>,
}

/// An [`Opt`] as the runner sees it, without its type.
#[derive(Clone, Copy)]
pub struct Spec {
    /// The name, without the dashes.
    pub name: &'static str,
    /// What stands for the value in the help. A flag has none.
    pub value_name: Option<&'static str>,
    /// One line of help.
    pub help: &'static str,
    /// Whether the answers depend on it.
    pub stored: bool,
    /// Says why a value is not valid.
    pub check: fn(&str) -> Result<(), String>,
    /// Spells a value in one way, so that `6` and `06` are one case of the stored answers.
    pub respell: fn(&str) -> Option<String>,
}

impl<T: FromStr<Err: Display>> Opt<T> {
    /// The option `--name VALUE_NAME`.
    pub const fn new(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        assert!(
            matches!(name.as_bytes(), [b'a'..=b'z', ..]),
            "an option's name begins with a-z, without dashes"
        );
        assert!(
            !matches!(
                name.as_bytes(),
                b"file"
                    | b"input"
                    | b"part"
                    | b"engine"
                    | b"example"
                    | b"save"
                    | b"time"
                    | b"json"
                    | b"max-memory"
                    | b"release"
                    | b"help"
            ),
            "the runner has taken this option name"
        );
        let check = |text: &str| text.parse::<T>().map(drop).map_err(|error| error.to_string());
        let spec = Spec {
            name,
            value_name: Some(value_name),
            help,
            stored: true,
            check,
            respell: |text| respell_number(text, type_name::<T>()),
        };
        Self { spec, value: PhantomData }
    }

    /// The option's value in the job that is being solved, if it was given.
    ///
    /// ```
    /// use puzzle::{Opt, Puzzle, Result, puzzle};
    ///
    /// const TIMES: Opt<usize> = Opt::new("times", "N", "How often to repeat [default: 2]");
    /// const PUZZLE: Puzzle = puzzle!(parse, part1, _).with_options(&[&TIMES]);
    ///
    /// # fn parse(text: &str) -> Result<&str> { Ok(text) }
    /// fn part1(text: &str) -> Result<String> {
    ///     Ok(text.repeat(TIMES.get()?.unwrap_or(2)))
    /// }
    ///
    /// assert_eq!(PUZZLE.answers("ab", None, &[("times", "3")])?, ["ababab"]);
    /// assert!(part1("ab").is_err(), "there is no job here");
    /// # Ok::<(), puzzle::Error>(())
    /// ```
    pub fn get(&self) -> crate::Result<Option<T>> {
        let name = self.spec.name;
        let parse = |text: String| {
            text.parse().map_err(|error| anyhow!("invalid value {text:?} for {name}: {error}"))
        };
        Current::option(name)?.map(parse).transpose()
    }

    /// Has values that display alike count as one case of the stored answers. The built-in number
    /// types do without it.
    pub const fn compared_by_display(mut self) -> Self
    where
        T: Display,
    {
        self.spec.respell = |text| Some(text.parse::<T>().ok()?.to_string());
        self
    }

    /// Marks an option that leaves the answers as they are, such as one that draws. `--save` does
    /// not store it.
    pub const fn unstored(mut self) -> Self {
        self.spec.stored = false;
        self
    }
}

/// An option's type need not be `Display` or comparable, so only its `name` tells a number from a
/// text like "007".
fn respell_number(text: &str, name: &str) -> Option<String> {
    let name = name.strip_prefix("core::num::nonzero::NonZero<").unwrap_or(name);
    match name.trim_end_matches('>').split_at_checked(1)? {
        ("f", "32" | "64") => Some(text.parse::<f64>().ok()?.to_string()),
        ("u" | "i", "8" | "16" | "32" | "64" | "128" | "size") => {
            Some(text.parse::<i128>().ok()?.to_string())
        }
        _ => None,
    }
}

impl Opt<bool> {
    /// The option `--name`, without a value.
    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        let mut flag = Self::new(name, "", help);
        flag.spec.value_name = None;
        flag
    }
}

/// An [`Opt`] of any type, so that one list holds them all.
pub trait AnyOpt: Sync {
    #[doc(hidden)]
    fn spec(&self) -> &Spec;
}

impl<T> AnyOpt for Opt<T> {
    fn spec(&self) -> &Spec {
        &self.spec
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv6Addr;
    use std::num::NonZero;

    use super::*;

    fn respell<T: FromStr<Err: Display>>(text: &str) -> Option<String> {
        (Opt::<T>::new("a", "", "").spec.respell)(text)
    }

    #[test]
    fn numbers_have_one_spelling_and_texts_keep_theirs() {
        let numbers = [respell::<u8>("06"), respell::<NonZero<usize>>("+6"), respell::<f64>("6.0")];
        assert!(numbers.iter().all(|number| number.as_deref() == Some("6")), "{numbers:?}");
        assert_eq!(respell::<String>("06"), None);
        let displayed = Opt::<Ipv6Addr>::new("a", "", "").compared_by_display();
        assert_eq!((displayed.spec.respell)("0::01").as_deref(), Some("::1"));
    }
}
