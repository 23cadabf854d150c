//! What a puzzle gives the runner: its id, options, engines and answers.
//!
//! A puzzle crate exports one constant, `PUZZLE`, which [`puzzle!`] makes of a few plain functions.
//! A puzzle that needs more control writes an engine itself: a function that takes the text from a
//! [`Run`] and hands the answers back to it.
//!
//! ```
//! use puzzle::{Engine, Puzzle, Result, Run, unsolved};
//!
//! pub const PUZZLE: Puzzle = Puzzle::new("sums", "Sums", &[Engine::new("plain", solve)]);
//!
//! fn solve(run: &Run) -> Result<()> {
//!     let numbers = run.parse(|text| Ok(util::parse::signed::<i64>(text)?))?;
//!     run.part1(|| Ok(numbers.iter().sum::<i64>()));
//!     run.part2(unsolved::<i64>);
//!     Ok(())
//! }
//!
//! assert_eq!(PUZZLE.answers("1 2 3", None, &[])?, ["6", "unsolved"]);
//! # Ok::<(), puzzle::Error>(())
//! ```
#![warn(missing_docs)]

#[doc(hidden)]
pub mod adapt;
mod collect;
mod current;
#[doc(hidden)]
pub mod draw;
mod engine;
mod error;
mod frame;
#[doc(hidden)]
pub mod host;
mod job;
mod memory;
mod option;
mod parts;
mod report;
mod run;
mod shape;
mod stack;
mod testing;
mod text;

pub use anyhow::{Context, Error, Result, anyhow, bail, ensure};
pub use engine::{Engine, Solve};
pub use error::{Unfit, unsolved};
pub use fastrand::Rng;
pub use frame::frame;
pub use memory::MemoryLimit;
pub use option::{AnyOpt, Declared, Opt};
pub use run::Run;
pub use text::Text;

use engine::Engines;

/// A function that makes a random input of about the given size, which starts at 1 and grows.
pub type Generate = fn(&mut Rng, usize) -> String;

/// Everything that the runner knows about a puzzle.
#[derive(Clone, Copy)]
pub struct Puzzle {
    id: &'static str,
    title: &'static str,
    engines: Engines,
    default: Engine,
    independent: bool,
    stack: usize,
    // The runner reads the rest.
    #[doc(hidden)]
    pub options: &'static [&'static AnyOpt],
    #[doc(hidden)]
    pub sample: Option<&'static str>,
    #[doc(hidden)]
    pub generator: Option<Generate>,
    #[doc(hidden)]
    pub usage: &'static str,
    #[doc(hidden)]
    pub well_behaved: bool,
    /// The year and the day of Advent of Code.
    #[doc(hidden)]
    pub day: Option<(u16, u8)>,
}

impl Puzzle {
    /// A puzzle whose id is the name of its crate. The first engine is the default.
    pub const fn new(id: &'static str, title: &'static str, engines: &'static [Engine]) -> Self {
        Self {
            id,
            title,
            engines: Engines::new(engines),
            default: engines[0],
            options: &[],
            sample: None,
            generator: None,
            usage: "",
            independent: false,
            well_behaved: false,
            stack: stack::DEEP,
            day: None,
        }
    }

    /// Adds an engine, such as a slow and obvious one to compare with. The default stays as it is.
    ///
    /// ```
    /// use puzzle::{Puzzle, puzzle, solver};
    ///
    /// const PUZZLE: Puzzle = puzzle!(_, str::len, _).with_engine("naive", solver!(_, count, _));
    ///
    /// fn count(text: &str) -> usize {
    ///     text.chars().count()
    /// }
    ///
    /// assert_eq!(PUZZLE.answers("é", None, &[])?, ["2"]);
    /// assert_eq!(PUZZLE.answers("é", Some("naive"), &[])?, ["1"]);
    /// # Ok::<(), puzzle::Error>(())
    /// ```
    pub const fn with_engine(self, name: &'static str, solve: Solve) -> Self {
        Self { engines: self.engines.and(Engine::new(name, solve)), ..self }
    }

    /// Gives `cargo xtask compare` random inputs to try the engines on.
    pub const fn with_generator(self, generate: Generate) -> Self {
        Self { generator: Some(generate), ..self }
    }

    /// Declares the puzzle's own options.
    pub const fn with_options(self, options: &'static [&'static AnyOpt]) -> Self {
        Self { options, ..self }
    }

    /// Builds in a text to solve when the user has no input.
    pub const fn with_sample(self, sample: &'static str) -> Self {
        Self { sample: Some(sample), ..self }
    }

    /// Adds example command lines to `runner ID --help`.
    pub const fn with_usage(self, usage: &'static str) -> Self {
        Self { usage, ..self }
    }

    /// Replaces the default engine with a function that picks one for each job, and names it
    /// with [`Run::chose`].
    pub const fn with_default(self, default: Solve) -> Self {
        Self { default: Engine::new(self.default.name, default), ..self }
    }

    /// Promises that no part relies on anything that another does, not even through a `static`.
    /// A run of part 2 then leaves out part 1, which otherwise runs first, unseen.
    pub const fn with_independent_parts(self) -> Self {
        Self { independent: true, ..self }
    }

    /// Sets how much stack the solver has, in place of 1 GiB. Up to 1 MiB, it needs no thread of
    /// its own.
    pub const fn with_stack(self, bytes: usize) -> Self {
        Self { stack: bytes, ..self }
    }

    /// For the shipped puzzles: promises that the solver never prints, exits or crashes, and asks
    /// [`Run::memory`] before it allocates. Its memory limit is 512 MiB by default. The runner does
    /// not take this promise from a copy that has another name.
    #[doc(hidden)]
    pub const fn well_behaved(self) -> Self {
        Self { well_behaved: true, ..self }
    }

    /// The runner's registry takes the id and the day from the crate's manifest, so that a crate
    /// that was copied or renamed needs no edit.
    #[doc(hidden)]
    pub const fn renamed(self, id: &'static str, day: Option<(u16, u8)>) -> Self {
        Self { id, day, ..self }
    }

    #[doc(hidden)]
    pub fn option(&self, name: &str) -> Option<&'static host::Spec> {
        self.options.iter().map(|option| &option.spec).find(|spec| spec.name == name)
    }

    /// The name that the runner knows it by.
    pub const fn id(&self) -> &'static str {
        self.id
    }

    /// The title, for lists.
    pub const fn title(&self) -> &'static str {
        self.title
    }

    /// The names of the engines.
    pub fn engines(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.engines.iter().map(|engine| engine.name)
    }

    /// Solves `input` as the runner would, with `options` as pairs of name and value (`"true"` for
    /// a flag). This is the way in for tests and other programs.
    pub fn answers(
        &self,
        input: impl AsRef<[u8]>,
        engine: Option<&str>,
        options: &[(&str, &str)],
    ) -> Result<Vec<String>> {
        let options = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let job = host::Job { engine: engine.map(str::to_owned), options, ..Default::default() };
        let input = input.as_ref();
        host::with_stack(self, || {
            let text = host::Input::Stream(Text::open(Box::new(input), job.memory)?);
            let (report, error) = Run::solve(self, &job, text, &host::Silent);
            if let Some(error) = error {
                return Err(error);
            }
            Ok(report.findings.iter().map(|finding| finding.outcome.to_string()).collect())
        })
    }
}
