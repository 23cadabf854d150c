//! One run of one puzzle, as its engine sees it.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt::{self, Display, Write};
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::error::Unsolved;
use crate::host::{self, Finding, Host, Input, Job, Outcome, Report, guarded};
use crate::{AnyOpt, Context, Error, MemoryLimit, Opt, Puzzle, Result, Text, anyhow, ensure};

/// Gives an engine its input and options, and takes its answers.
///
/// Parsing and each part are passed as functions, so that the runner can time them apart, leave
/// out a part that was not asked for, and go on after a panic in one.
pub struct Run<'a> {
    puzzle: &'a Puzzle,
    job: &'a Job,
    host: &'a dyn Host,
    input: Cell<Option<Input<'a>>>,
    text: OnceCell<String>,
    engine: Cell<&'static str>,
    parse_time: Cell<Duration>,
    findings: RefCell<Vec<Finding>>,
}

type Work<'w> = Box<dyn FnOnce() -> Result<Box<dyn Display + 'w>> + 'w>;

impl<'a> Run<'a> {
    pub(crate) fn new(
        puzzle: &'a Puzzle,
        job: &'a Job,
        engine: &'static str,
        input: Input<'a>,
        host: &'a dyn Host,
    ) -> Self {
        let (input, engine) = (Cell::new(Some(input)), Cell::new(engine));
        let (text, parse_time, findings) = Default::default();
        Self { puzzle, job, host, input, text, engine, parse_time, findings }
    }

    pub(crate) fn into_report(self) -> Report {
        let (engine, parse_time) = (self.engine.get(), self.parse_time.get());
        Report { engine, parse_time, findings: self.findings.into_inner() }
    }

    /// Parses the input, once. The result may borrow from the text.
    ///
    /// Lines end in `\n` and there is no byte-order mark. Nothing is trimmed.
    pub fn parse<'t, T>(&'t self, parse: impl FnOnce(&'t str) -> Result<T>) -> Result<T> {
        let text = self.whole_text()?;
        self.timed(|| parse(text)).map_err(|error| located(error, text))
    }

    /// Like [`parse`](Self::parse), for inputs that are too large to hold as text.
    pub fn read<T>(&self, read: impl FnOnce(&mut Text) -> Result<T>) -> Result<T> {
        let mut text = match self.take_input()? {
            Input::Memory(text) => Text::open(text.as_bytes(), self.job.memory)?,
            Input::Stream(text) => text,
        };
        self.timed(|| read(&mut text))
    }

    /// Solves part 1. The answer may have several lines.
    pub fn part1<T: Display>(&self, solve: impl FnOnce() -> Result<T>) {
        self.part(1, false, boxed(solve));
    }

    /// Solves part 2. A puzzle with one part leaves this out.
    pub fn part2<T: Display>(&self, solve: impl FnOnce() -> Result<T>) {
        self.part(2, false, boxed(solve));
    }

    /// Solves a job with a single answer, which is printed without a label. It counts as part 1.
    pub fn answer<T: Display>(&self, solve: impl FnOnce() -> Result<T>) {
        self.part(1, true, boxed(solve));
    }

    /// The value of one of the puzzle's options, if it was given.
    pub fn option<T: FromStr<Err: Display>>(&self, option: &Opt<T>) -> Result<Option<T>> {
        let name = option.spec().name;
        let parse = |text: &str| {
            text.parse().map_err(|error| anyhow!("invalid value {text:?} for {name}: {error}"))
        };
        self.option_text(name)?.map(parse).transpose()
    }

    /// Whether one of the puzzle's flags was given.
    pub fn flag(&self, flag: &Opt<bool>) -> Result<bool> {
        Ok(self.option(flag)?.unwrap_or(false))
    }

    /// The part that `--part` asked for, if it did.
    pub fn only_part(&self) -> Option<usize> {
        self.job.part
    }

    /// How much memory the job may take.
    pub fn memory(&self) -> MemoryLimit {
        self.job.memory
    }

    /// Names the engine that the function given to [`Puzzle::with_default`] picked.
    pub fn chose(&self, engine: &'static str) {
        self.engine.set(engine);
    }

    /// Says how far the part has come. A long run on a terminal shows it as a bar.
    pub fn progress(&self, done: u64, total: u64) {
        self.host.progress(done, total);
    }

    /// Tells the user something on standard error.
    pub fn note(&self, text: &str) {
        self.host.note(text);
    }

    /// Prints a table or a picture that an option asked for, ahead of the answer.
    pub fn draw(&self, text: impl Display) -> Result<()> {
        self.host.draw(&text)
    }

    fn option_text(&self, name: &str) -> Result<Option<&str>> {
        let declared = host::options(self.puzzle).any(|spec| spec.name == name);
        ensure!(declared, "the option {name:?} is missing from `Puzzle::with_options`");
        Ok(self.job.options.get(name).map(String::as_str))
    }

    fn take_input(&self) -> Result<Input<'a>> {
        self.input.take().context("the input can be parsed only once")
    }

    fn whole_text(&self) -> Result<&str> {
        match self.take_input()? {
            Input::Memory(text) => Ok(text),
            Input::Stream(text) => text.into_string().map(|all| &**self.text.get_or_init(|| all)),
        }
    }

    fn timed<T>(&self, parse: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let parsed = parse();
        self.parse_time.set(start.elapsed());
        parsed
    }

    fn part(&self, part: usize, sole: bool, solve: Work) {
        if self.job.part.is_some_and(|wanted| wanted != part) {
            return;
        }
        let (start, mut time) = (Instant::now(), Duration::ZERO);
        let result = guarded(|| {
            let answer = solve()?;
            time = start.elapsed();
            if sole && let Some(written) = self.host.stream(&answer) {
                return written.map(|()| Outcome::Streamed);
            }
            let mut text = collect(&answer, self.job.memory)?;
            text.truncate(text.trim_end_matches('\n').len());
            Ok(Outcome::Answer(text))
        });
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(error) if error.is::<Unsolved>() => Outcome::Unsolved,
            Err(error) => Outcome::Failed(located(error, self.text.get().map_or("", |text| text))),
        };
        let finding = Finding { part, sole, time, outcome };
        self.host.found(&finding);
        self.findings.borrow_mut().push(finding);
    }
}

fn boxed<'w, T: Display + 'w>(solve: impl FnOnce() -> Result<T> + 'w) -> Work<'w> {
    Box::new(|| Ok(Box::new(solve()?)))
}

/// An answer as a string, which may be far larger than what it was made from.
fn collect(answer: &dyn Display, memory: MemoryLimit) -> Result<String> {
    struct Collector(Result<String>, MemoryLimit);
    impl Write for Collector {
        fn write_str(&mut self, more: &str) -> fmt::Result {
            let text = self.0.as_mut().map_err(|_| fmt::Error)?;
            // Room for the string to grow, and for its copies in JSON or TOML.
            match self.1.admit(6 * (text.len() + more.len()) as u64, "keeping the answer so far") {
                Ok(()) => text.push_str(more),
                Err(refusal) => self.0 = Err(refusal),
            }
            Ok(())
        }
    }
    let mut collector = Collector(Ok(String::new()), memory);
    let written = write!(collector, "{answer}");
    collector.0.and_then(|text| written.map(|()| text).context("the answer cannot be displayed"))
}

/// Makes the line of a parse error that of the whole input.
fn located(mut error: Error, text: &str) -> Error {
    if let Some(fault) = error.downcast_mut::<util::parse::Error>() {
        fault.locate(text);
    }
    error
}
