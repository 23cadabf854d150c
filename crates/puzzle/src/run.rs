//! One run of one puzzle, as its engine sees it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use util::parse;

use crate::adapt::Answer;
use crate::current::{CURRENT, Current};
use crate::frame::WANTED;
use crate::job::{Host, Input, Job, Silent};
use crate::parts::Role;
use crate::report::{Failure, Finding, Outcome, Report};
use crate::{Context, Error, MemoryLimit, Puzzle, Result, Text, Unfit, anyhow, collect, ensure};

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

/// A part's solver without its type, so that most of `Run` is compiled once and not for each puzzle.
type Work<'r, 'w> = &'r mut dyn FnMut() -> Result<Box<dyn Display + 'w>>;

impl<'a> Run<'a> {
    /// Hands a run to the job's engine, and gives what the engine found. The first error comes too, as the
    /// solver made it, so that a test can ask for its type.
    pub(crate) fn solve(
        puzzle: &'a Puzzle,
        job: &'a Job,
        input: Input<'a>,
        host: &'a dyn Host,
    ) -> (Report, Option<Error>) {
        let run = Self {
            puzzle,
            job,
            host,
            input: Cell::new(Some(input)),
            text: OnceCell::new(),
            report: RefCell::default(),
            first_error: OnceCell::new(),
        };
        let Err(error) = run.watched_by(host, || run.call_engine()) else {
            return (run.report.into_inner(), run.first_error.into_inner());
        };
        let error = run.located(error);
        let mut report = run.report.into_inner();
        report.failure = Some(Failure::from(&error));
        (report, Some(error))
    }

    /// Calls the job's engine. It is an error if the engine comes to no part that was asked for.
    fn call_engine(&self) -> Result<()> {
        let engine = self.job.engine_of(self.puzzle)?;
        self.chose(engine.name);
        (engine.solve)(self)?;
        if self.report.borrow().asked().next().is_some() {
            return Ok(());
        }
        let id = self.puzzle.id;
        match self.only_part() {
            Some(part) => Err(Unfit(format!("this run of {id} has no part {part}")).into()),
            None => Err(anyhow!("{id} gave no answer: its engine must call `run.part1`")),
        }
    }

    /// Runs a piece of the solver as the current job of this thread.
    fn watched_by<T>(&self, host: &dyn Host, solve: impl FnOnce() -> Result<T>) -> Result<T> {
        let wanted_before = WANTED.replace(host.wants_frames());
        let current = Current { puzzle: self.puzzle, job: self.job, host };
        let result = CURRENT.set(current, || guarded(solve));
        WANTED.set(wanted_before);
        result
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
            let (answer1, answer2) = solve()?;
            *second = Some(answer2);
            Ok(answer1)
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
                let start = Instant::now();
                let text = text.into_string();
                self.report.borrow_mut().idle_time += start.elapsed();
                Cow::Owned(text?)
            }
        };
        Ok(self.text.get_or_init(|| text))
    }

    /// Calls the parser, and records its time.
    fn timed<T>(&self, parse: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let parsed = parse();
        self.report.borrow_mut().parse_time = start.elapsed();
        parsed
    }

    /// Solves one part if the job needs it, and adds its finding to the report.
    fn part(&self, part: usize, role: Role, solve: Work) {
        let parts = &self.job.parts;
        if !parts.runs(self.puzzle, part, role, &self.report.borrow()) {
            return;
        }
        self.host.began(part);

        // A part that was not asked for draws nothing.
        let host = if parts.is_asked(part) { self.host } else { &Silent };
        let start = Instant::now();
        let answer = self.watched_by(host, solve);
        let time = start.elapsed();

        // The answer's `Display` is the solver's code too, and may panic.
        let outcome = match guarded(|| self.deliver(part, role, &answer?)) {
            Ok(outcome) => outcome,
            Err(error) => self.outcome_of(error),
        };
        let finding = parts.finding(self.puzzle, part, outcome, &self.report.borrow());
        let finding = Finding { sole: role == Role::Sole, time, ..finding };
        self.host.found(&finding);

        let mut report = self.report.borrow_mut();
        report.add(finding);
        report.idle_time += start.elapsed() - time;
    }

    /// The outcome of a part that gave an error. `unsolved()` and `None` travel as errors too.
    fn outcome_of(&self, error: Error) -> Outcome {
        let error = match error.downcast::<Outcome>() {
            Ok(unsolved) => return unsolved,
            Err(error) => self.located(error),
        };
        let failure = Failure::from(&error);
        self.first_error.get_or_init(|| error);
        Outcome::Failed(failure)
    }

    /// Turns a part's answer into text. A sole answer may be huge, so the host may print it instead.
    fn deliver(&self, part: usize, role: Role, answer: &dyn Display) -> Result<Outcome> {
        let is_first_answer = self.report.borrow().finding(part).is_none();
        ensure!(is_first_answer, "it was given a second answer, and a part has one");
        if !self.job.parts.is_asked(part) {
            return Ok(Outcome::Answer(String::new()));
        }
        if role == Role::Sole
            && let Some(written) = self.host.stream(answer)
        {
            written?;
            return Ok(Outcome::Streamed);
        }
        let mut text = collect::to_string(answer, self.job.memory)?;
        text.truncate(text.trim_end_matches('\n').len());
        Ok(Outcome::Answer(text))
    }

    /// Says why a part 2 that needs the result of part 1 has none.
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
        if let Some(fault) = error.downcast_mut::<parse::Error>()
            && let Some(text) = self.text.get()
        {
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

/// Makes [`Work`] of a part's solver. The result must be called at most once.
fn boxed<'w, T: Display + 'w>(
    solve: impl FnOnce() -> Result<T> + 'w,
) -> impl FnMut() -> Result<Box<dyn Display + 'w>> {
    let mut solve = Some(solve);
    move || Ok(Box::new(solve.take().expect("a part runs once")()?))
}
