//! What a puzzle gives the runner: its id, options, engines and answers.
//!
//! A puzzle crate exports one constant, `PUZZLE`. Each of its engines is a function that takes the
//! text from a [`Run`] and hands the answers back to it.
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

mod error;
#[doc(hidden)]
pub mod host;
mod memory;
mod option;
mod run;
mod text;

pub use anyhow::{Context, Error, Result, anyhow, bail, ensure};
pub use error::{Unfit, unsolved};
pub use memory::MemoryLimit;
pub use option::{AnyOpt, Opt};
pub use run::Run;
pub use text::Text;

/// A function that reads the input from a [`Run`] and gives it the answers.
pub type Solve = fn(&Run) -> Result<()>;

/// One named way to solve a puzzle. `runner check` holds all of them to the same answers.
#[derive(Clone, Copy)]
pub struct Engine {
    name: &'static str,
    solve: Solve,
}

impl Engine {
    /// The engine that `--engine NAME` runs.
    pub const fn new(name: &'static str, solve: Solve) -> Self {
        Self { name, solve }
    }
}

/// Everything that the runner knows about a puzzle.
#[derive(Clone, Copy)]
pub struct Puzzle {
    id: &'static str,
    title: &'static str,
    engines: &'static [Engine],
    default: Solve,
    options: &'static [&'static dyn AnyOpt],
    sample: Option<&'static str>,
    usage: &'static str,
}

impl Puzzle {
    /// A puzzle whose id is the name of its crate. The first engine is the default.
    pub const fn new(id: &'static str, title: &'static str, engines: &'static [Engine]) -> Self {
        assert!(!engines.is_empty(), "a puzzle needs an engine");
        let default = engines[0].solve;
        Self { id, title, engines, default, options: &[], sample: None, usage: "" }
    }

    /// Declares the puzzle's own options.
    pub const fn with_options(self, options: &'static [&'static dyn AnyOpt]) -> Self {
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
        Self { default, ..self }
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
        let text = Text::open(input.as_ref(), job.memory)?;
        let report = job.run(self, host::Input::Stream(text), &host::Silent)?;
        report.findings.into_iter().map(|finding| finding.outcome.into_text()).collect()
    }
}
