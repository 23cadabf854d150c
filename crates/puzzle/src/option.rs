//! Options that a puzzle declares for itself.

use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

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
        let spec = Spec { name, value_name: Some(value_name), help, stored: true, check };
        Self { spec, value: PhantomData }
    }

    /// Marks an option that leaves the answers as they are, such as one that draws. `--save` does
    /// not store it.
    pub const fn unstored(mut self) -> Self {
        self.spec.stored = false;
        self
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
    fn spec(&self) -> Spec;
}

impl<T> AnyOpt for Opt<T> {
    fn spec(&self) -> Spec {
        self.spec
    }
}
