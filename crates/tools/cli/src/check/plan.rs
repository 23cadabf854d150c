//! Which inputs one puzzle is checked on.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use cli_base::CheckRow;
use puzzle::Puzzle;
use puzzle::host::Parts;
use store::{Answers, Example, Files, Guesses, Record, Source, same_input};

use super::case::Check;
use crate::{Args, Task, input, options};

/// One stored case, or the guessed examples of one part. The row is for a file that cannot be checked.
pub type Step = Result<Vec<Check>, CheckRow>;

pub struct Plan {
    files: Files,
    /// What the command line asks for. Each check has its own input and options.
    task: Task,
    engines: Vec<Option<String>>,
    /// The parts that have an answer for the user's own input.
    solved: Vec<usize>,
    steps: Vec<Step>,
}

impl Plan {
    /// A plan that holds `engines` to the stored examples. `None` is the default engine.
    pub fn new(puzzle: &Puzzle, files: Files, args: &Args, engines: Vec<Option<String>>) -> Self {
        let own = Answers::beside(&files.input);
        let is_solved = |part: &usize| own.as_ref().is_ok_and(|own| own.plain(*part).is_some());
        let solved = Parts::ALL.into_iter().filter(is_solved).collect();
        let task = args.task(puzzle, Source::File(files.input.clone()));
        let mut plan = Self { files, task, engines, solved, steps: Vec::new() };
        plan.add_folder(&plan.files.examples.clone(), false);
        plan
    }

    /// The user's own input is left to `runner ID` until it has an answer. Further ones are there
    /// to be checked.
    pub fn add_private_inputs(&mut self) {
        if !Answers::beside(&self.files.input).is_ok_and(|own| own.cases().next().is_none()) {
            self.add_input(&self.files.input.clone(), true);
        }
        if self.files.further_inputs.is_dir() {
            self.add_folder(&self.files.further_inputs.clone(), true);
        }
    }

    /// Adds each guessed example that is not stored yet, since a solver that fits a small example may
    /// well differ on a large one.
    ///
    /// Unless `all` are wanted, a part's guesses are hidden once it has a stored example, and either
    /// the part is solved or that example is none of the guesses. The user then knows better.
    pub fn add_guesses(&mut self, all: bool) {
        let read = Guesses::read(&self.files.guesses).map(|proposals| proposals.all);
        let proposals = self.or_fault(read, true).unwrap_or_default();
        for part in self.asked() {
            let files = self.with_answer(part).filter_map(|check| check.task.source.file());
            let stored: Vec<String> = files.flat_map(store::read_text).collect();
            let is_guess = |text: &String| proposals.iter().any(|one| same_input(&one.input, text));
            let is_settled = self.solved.contains(&part) || !stored.iter().all(is_guess);
            let mut guesses = Example::guessed(&proposals, part);
            let is_stored = |guess: &str| stored.iter().any(|text| same_input(text, guess));
            guesses.retain(|guess| !guess.source.text().is_some_and(is_stored));
            if !guesses.is_empty() && (all || stored.is_empty() || !is_settled) {
                let checks = guesses.into_iter().map(|guess| self.check(guess, false));
                self.steps.push(Ok(checks.collect()));
            }
        }
    }

    /// A case with an answer for one part is for that part only. But while no case has one for
    /// another part, the first is run on that too, to show how it stands.
    pub fn into_steps(mut self) -> Vec<Step> {
        let mut uncovered = self.asked();
        uncovered.retain(|&part| self.with_answer(part).next().is_none());
        let first = self.steps.iter_mut().flatten().flatten().next();
        if let Some(first) = first.filter(|check| !check.example.is_guess()) {
            first.parts.extend(uncovered);
        }
        self.steps
    }

    fn asked(&self) -> Vec<usize> {
        Parts::ALL.into_iter().filter(|&part| self.task.job.parts.is_asked(part)).collect()
    }

    /// The checks so far that have a stored answer for `part`.
    fn with_answer(&self, part: usize) -> impl Iterator<Item = &Check> {
        self.steps.iter().flatten().flatten().filter(move |check| check.is_stored(part))
    }

    fn add_folder(&mut self, folder: &Path, is_private: bool) {
        for input in self.or_fault(store::inputs_in(folder), false).unwrap_or_default() {
            self.add_input(&input, is_private);
        }
    }

    fn add_input(&mut self, input: &Path, is_private: bool) {
        for case in self.or_fault(cases(&self.task.puzzle, input), false).unwrap_or_default() {
            self.steps.push(Ok(vec![self.check(case, is_private)]));
        }
    }

    /// What was read. If that is an error, the plan gets a row that says so.
    fn or_fault<T>(&mut self, read: Result<T>, proposed: bool) -> Option<T> {
        if let Err(error) = &read {
            let (id, error) = (self.task.puzzle.id().to_owned(), Some(format!("{error:#}")));
            self.steps.push(Err(CheckRow { id, error, proposed, ..CheckRow::default() }));
        }
        read.ok()
    }

    fn check(&self, mut example: Example, is_private: bool) -> Check {
        // The options of the command line count, and answers that were stored for others do not hold.
        let given = options::stored(&self.task.puzzle, &self.task.job.options);
        let stored = options::stored(&self.task.puzzle, &example.options);
        if given.iter().any(|(name, value)| stored.get(name).is_some_and(|it| it != value)) {
            example.expected.clear();
        }
        let mut task = Task { source: example.source.clone(), ..self.task.clone() };
        example.options.append(&mut task.job.options);
        task.job.options = example.options.clone();

        let is_wanted = |&part: &usize| example.expected.is_empty() || example.has_answer(part);
        let parts = self.asked().into_iter().filter(is_wanted).collect();
        let solved = if is_private { Parts::ALL.into() } else { self.solved.clone() };
        Check { task, example, engines: self.engines.clone(), parts, solved, is_private }
    }
}

/// The stored cases of `input`, or one without answers. An empty file has none.
fn cases(puzzle: &Puzzle, input: &Path) -> Result<Vec<Example>> {
    let (cases, path) = (Example::stored(input)?, store::answers_of(input).display().to_string());
    cases.iter().try_for_each(|it| options::check(puzzle, &it.options).context(path.clone()))?;
    if !input::is_empty(input) {
        return Ok(cases);
    }
    let unanswered = cases.iter().all(|case| case.expected.is_empty());
    ensure!(unanswered, "{}: the input is empty, but {path} has answers", input.display());
    Ok(Vec::new())
}
