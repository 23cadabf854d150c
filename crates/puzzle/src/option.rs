//! Options that a puzzle declares for itself.

use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use crate::current::{CURRENT, Current};
use crate::{bail, ensure};

/// An option of one puzzle, with a value of type `T`. The value can be given on the command line or
/// beside a stored answer.
///
/// ```
/// use puzzle::{Opt, Puzzle, Result, puzzle};
///
/// const TIMES: Opt<usize> = Opt::new("times", "N", "How often to repeat [default: 2]");
/// const PUZZLE: Puzzle = puzzle!(_, part1, _).with_options(&[&TIMES]);
///
/// fn part1(text: &str) -> Result<String> {
///     Ok(text.repeat(TIMES.get()?.unwrap_or(2)))
/// }
///
/// assert_eq!(PUZZLE.answers("ab", None, &[("times", "3")])?, ["ababab"]);
/// assert!(part1("ab").is_err(), "there is no job here");
/// # Ok::<(), puzzle::Error>(())
/// ```
pub type Opt<T> = Declared<PhantomData<fn() -> T>>;

/// An [`Opt`] of any type. A reference to an `Opt` turns into one by itself, so one list holds all.
pub type AnyOpt = Declared<dyn Sync>;

/// What [`Opt`] and [`AnyOpt`] have in common. A trait would not do, since the runner's registry
/// reads the names while it is compiled.
pub struct Declared<Type: ?Sized> {
    #[doc(hidden)]
    pub spec: Spec,
    _type: Type,
}

/// An option as the runner sees it.
#[derive(Clone, Copy)]
pub struct Spec {
    /// The name, without the dashes.
    pub name: &'static str,
    /// What stands for the value in the help. A flag has none.
    pub value_name: Option<&'static str>,
    /// One line of help.
    pub help: &'static str,
    /// Whether the answers depend on the option.
    pub stored: bool,
    /// Spells a value in one way, so that `6` and `06` are one case, or says why it is not valid.
    pub respell: fn(&str) -> Result<String, String>,
}

impl<T: FromStr<Err: Display> + Display> Opt<T> {
    /// The option `--name VALUE_NAME`. Two values that display alike count as the same.
    pub const fn new(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        let begins_with_letter = matches!(name.as_bytes(), [b'a'..=b'z', ..]);
        assert!(begins_with_letter, "an option's name begins with a-z, without dashes");
        let value_name = Some(value_name);
        let spec = Spec { name, value_name, help, stored: true, respell: respell::<T> };
        Self { spec, _type: PhantomData }
    }

    /// The option's value in the job that this thread is solving, if it was given.
    pub fn get(&self) -> crate::Result<Option<T>> {
        let name = self.spec.name;
        let advice = "is known only on the thread that solves; in a test, use `PUZZLE.answers`";
        ensure!(CURRENT.is_set(), "the option {name:?} {advice}");
        CURRENT.with(|Current { puzzle, job, .. }| {
            let is_declared = puzzle.option(name).is_some();
            ensure!(is_declared, "the option {name:?} is missing from `Puzzle::with_options`");
            let Some(text) = job.options.get(name) else { return Ok(None) };
            match text.parse() {
                Ok(value) => Ok(Some(value)),
                Err(why) => bail!("invalid value {text:?} for {name}: {why}"),
            }
        })
    }

    /// Marks an option that leaves the answers as they are, such as a number of threads. Such an
    /// option is not stored with them.
    pub const fn unstored(mut self) -> Self {
        self.spec.stored = false;
        self
    }
}

impl Opt<bool> {
    /// The option `--name`, without a value. Its [`get`](Self::get) gives `Some(true)` or `None`.
    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        let mut flag = Self::new(name, "", help);
        flag.spec.value_name = None;
        flag
    }
}

/// Parses `text` as a `T` and displays it again. An error is the reason why `text` is no `T`.
fn respell<T: FromStr<Err: Display> + Display>(text: &str) -> Result<String, String> {
    match text.parse::<T>() {
        Ok(value) => Ok(value.to_string()),
        Err(error) => Err(error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv6Addr;
    use std::num::NonZero;

    use super::*;

    fn spelling<T: FromStr<Err: Display> + Display>(text: &str) -> String {
        (Opt::<T>::new("a", "", "").spec.respell)(text).unwrap()
    }

    #[test]
    fn numbers_have_one_spelling_and_texts_keep_theirs() {
        let numbers =
            [spelling::<u8>("06"), spelling::<NonZero<usize>>("+6"), spelling::<f64>("6.0")];
        assert_eq!(numbers, ["6"; 3]);
        assert_eq!(spelling::<String>("06"), "06");
        assert_eq!(spelling::<Ipv6Addr>("0::01"), "::1");
    }
}
