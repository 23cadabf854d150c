//! One run of one puzzle, as its engine sees it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::fmt::{self, Display, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use util::parse;

use crate::adapt::Answer;
use crate::current::{CURRENT, Current};
use crate::frame::WANTED;
use crate::job::{Host, Input, Job, Silent};
use crate::parts::Role;
use crate::report::{Finding, Outcome, Report};
use crate::{Context, Error, MemoryLimit, Puzzle, Result, Text, Unfit, anyhow, ensure};

/// Gives an engine its input and options, and takes its answers.
///
/// Parsing and each part are passed as functions, so that the runner can time them apart and go on
/// after a panic in one. A part has the same answer whether or not another is asked for: whatever
/// comes before it runs in either case.
pub struct Run<'a> {
    puzzle: &'a Puzzle,
    job: &'a Job,
    host: &'a dyn Host,
    input: Cell<Option<Input<'a>>>,
    text: OnceCell<Cow<'a, str>>,
    report: RefCell<Report>,
    first_error: OnceCell<Error>,
}

/// A part's solver without its type. It is called at most once.
type Work<'r, 'w> = &'r mut dyn FnMut() -> Result<Box<dyn Display + 'w>>;

impl<'a> Run<'a> {
    /// Hands a run to the job's engine, and gives what that found. The first error comes too, as the
    /// solver made it, so that a test can ask for its type.
    pub(crate) fn solve(
        puzzle: &'a Puzzle,
        job: &'a Job,
        input: Input<'a>,
        host: &'a dyn Host,
    ) -> (Report, Option<Error>) {
        let input = Cell::new(Some(input));
        let (text, report, first_error) = Default::default();
        let run = Self { puzzle, job, host, input, text, report, first_error };
        let solve = || {
            let engine = job.engine_of(puzzle)?;
            run.chose(engine.name);
            (engine.solve)(&run).and_then(|()| run.ensure_any_finding())
        };
        let ended = run.watched_by(host, solve);
        let error = ended.err().map(|error| run.located(error));
        let failure = error.as_ref().map(Into::into);
        let report = Report { failure, ..run.report.into_inner() };
        (report, error.or(run.first_error.into_inner()))
    }

    /// Runs a piece of the solver as the current job of this thread.
    fn watched_by<T>(&self, host: &dyn Host, solve: impl FnOnce() -> Result<T>) -> Result<T> {
        let wanted_before = WANTED.replace(host.wants_frames());
        let current = Current { puzzle: self.puzzle, job: self.job, host };
        let result = CURRENT.set(current, || guarded(solve));
        WANTED.set(wanted_before);
        result
    }

    fn ensure_any_finding(&self) -> Result<()> {
        let id = self.puzzle.id;
        match self.only_part() {
            _ if self.report.borrow().asked().next().is_some() => Ok(()),
            Some(part) => Err(Unfit(format!("this run of {id} has no part {part}")).into()),
            None => Err(anyhow!("{id} gave no answer: its engine must call `run.part1`")),
        }
    }

    /// Parses the input, once. The result may borrow from the text.
    ///
    /// Lines end in `\n` and there is no byte-order mark. Nothing is trimmed.
    pub fn parse<'t, T>(&'t self, parse: impl FnOnce(&'t str) -> Result<T>) -> Result<T> {
        let text = self.whole_text()?;
        self.timed(|| parse(text)).map_err(|error| self.located(error))
    }

    /// Like [`parse`](Self::parse), for inputs that are too large to hold as text.
    pub fn read<T>(&self, read: impl FnOnce(&mut Text) -> Result<T>) -> Result<T> {
        let mut text = match self.take_input()? {
            Input::Memory(text) => Text::open(Box::new(text.as_bytes()), self.job.memory)?,
            Input::Stream(text) => text,
        };
        self.timed(|| read(&mut text))
    }

    /// Solves part 1. The answer may have several lines.
    pub fn part1<T: Answer>(&self, solve: impl FnOnce() -> Result<T>) {
        self.part(1, Role::Usual, &mut boxed(solve));
    }

    /// Solves part 2. A puzzle with one part leaves this out.
    pub fn part2<T: Answer>(&self, solve: impl FnOnce() -> Result<T>) {
        self.part(2, Role::Usual, &mut boxed(solve));
    }

    /// Solves part 3, in an event that has one.
    pub fn part3<T: Answer>(&self, solve: impl FnOnce() -> Result<T>) {
        self.part(3, Role::Usual, &mut boxed(solve));
    }

    /// Solves part 1 and then part 2, which gets its answer and whatever it did to `state`.
    pub fn chain<S, A: Display, B: Display>(
        &self,
        mut state: S,
        part1: impl FnOnce(&mut S) -> Result<A>,
        part2: impl FnOnce(&mut S, A) -> Result<B>,
    ) {
        let mut first = None;
        let slot = &mut first;
        let keep_first = || part1(&mut state).map(|answer| &*slot.insert(answer));
        self.part(1, Role::Needed, &mut boxed(keep_first));
        self.part2(|| part2(&mut state, first.ok_or_else(|| self.lack_of_part1())?));
    }

    /// Solves both parts in one go. The time counts as part 1's.
    pub fn both<A: Display, B: Display>(&self, solve: impl FnOnce() -> Result<(A, B)>) {
        let keep_second = |second: &mut Option<B>| {
            let answers = solve()?;
            *second = Some(answers.1);
            Ok(answers.0)
        };
        self.chain(None, keep_second, |second, _| Ok(second.take().expect("part 1 kept it")));
    }

    /// Solves a job with a single answer, which is printed without a label. It counts as part 1.
    pub fn answer<T: Display>(&self, solve: impl FnOnce() -> Result<T>) {
        self.part(1, Role::Sole, &mut boxed(solve));
    }

    /// The part that is asked for, if there is just one.
    pub fn only_part(&self) -> Option<usize> {
        self.job.parts.only()
    }

    /// How much memory the job may take.
    pub fn memory(&self) -> MemoryLimit {
        self.job.memory
    }

    /// Names the engine that the function given to [`Puzzle::with_default`] picked.
    pub fn chose(&self, engine: &'static str) {
        engine.clone_into(&mut self.report.borrow_mut().engine);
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
        CURRENT.with(|current| current.host.draw(&text))
    }

    fn take_input(&self) -> Result<Input<'a>> {
        self.input.take().context("the input can be parsed only once")
    }

    fn whole_text(&self) -> Result<&str> {
        let text = match self.take_input()? {
            Input::Memory(text) => Cow::Borrowed(text),
            Input::Stream(text) => {
                let (start, text) = (Instant::now(), text.into_string());
                self.report.borrow_mut().idle_time += start.elapsed();
                Cow::Owned(text?)
            }
        };
        Ok(self.text.get_or_init(|| text))
    }

    fn timed<T>(&self, parse: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let parsed = parse();
        self.report.borrow_mut().parse_time = start.elapsed();
        parsed
    }

    fn part(&self, part: usize, role: Role, solve: Work) {
        let (puzzle, parts) = (self.puzzle, &self.job.parts);
        if !parts.runs(puzzle, part, role, &self.report.borrow()) {
            return;
        }
        let asked = parts.is_asked(part);
        let sole = role == Role::Sole;
        let repeated = self.report.borrow().finding(part).is_some();
        self.host.began(part);

        let start = Instant::now();
        let answer = self.watched_by(if asked { self.host } else { &Silent }, solve);
        let time = start.elapsed();

        let outcome = guarded(|| {
            let answer = answer?;
            ensure!(!repeated, "it was given a second answer, and a part has one");
            if asked { self.deliver(&answer, sole) } else { Ok(Outcome::Answer(String::new())) }
        });
        let outcome = outcome.unwrap_or_else(|error| self.outcome_of(error));
        let finding = parts.finding(puzzle, part, outcome, &self.report.borrow());
        let finding = Finding { sole, time, ..finding };
        self.host.found(&finding);
        self.report.borrow_mut().add(finding);
        self.report.borrow_mut().idle_time += start.elapsed() - time;
    }

    fn outcome_of(&self, error: Error) -> Outcome {
        error.downcast().unwrap_or_else(|error| {
            let error = self.located(error);
            let outcome = Outcome::Failed((&error).into());
            let _ = self.first_error.set(error);
            outcome
        })
    }

    /// Has the host print a sole answer, if it will, and otherwise keeps the text.
    fn deliver(&self, answer: &dyn Display, sole: bool) -> Result<Outcome> {
        if sole && let Some(written) = self.host.stream(answer) {
            return written.map(|()| Outcome::Streamed);
        }
        let mut text = collect(answer, self.job.memory)?;
        text.truncate(text.trim_end_matches('\n').len());
        Ok(Outcome::Answer(text))
    }

    fn lack_of_part1(&self) -> Error {
        const APART: &str = "this puzzle finds part 2 in one go with part 1, or from its result, so \
            part 2 cannot have an input of its own; write `puzzle!(parse, part1, part2)`";
        match self.report.borrow().finding(1) {
            None => Unfit(APART.into()).into(),
            Some(first) if first.is_unsolved() => Error::msg(first.outcome.clone()),
            Some(_) => anyhow!("it needs the result of part 1, which failed"),
        }
    }

    /// Makes the line of a parse error that of the whole input. A puzzle that reads piece by piece
    /// counts its lines itself.
    fn located(&self, mut error: Error) -> Error {
        if let Some((fault, text)) = error.downcast_mut::<parse::Error>().zip(self.text.get()) {
            fault.locate_or_forget(text);
        }
        error
    }
}

/// Turns a panic in a puzzle into an error, so that the other parts and puzzles still run.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied());
        Err(anyhow!("panicked: {}", message.unwrap_or("no message")))
    })
}

fn boxed<'w, T: Display + 'w>(
    solve: impl FnOnce() -> Result<T> + 'w,
) -> impl FnMut() -> Result<Box<dyn Display + 'w>> {
    let mut solve = Some(solve);
    move || Ok(Box::new(solve.take().expect("a part runs once")()?))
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
