//! Which inputs one puzzle is checked on.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use cli_base::report::CheckRow;
use puzzle::Puzzle;
use puzzle::host::{Job, Parts};
use store::{Answers, Example, Proposals, Record, Workspace, same_input};

use super::case::Check;
use crate::supervisor::Task;
use crate::{input, options};

pub enum Step {
    /// One stored case, or the guessed examples of one part.
    Checks(Vec<Check>),
    /// Something stored that cannot be checked.
    Fault(CheckRow),
}

impl Step {
    pub fn checks(&self) -> &[Check] {
        if let Self::Checks(checks) = self { checks } else { &[] }
    }
}

pub struct Plan<'a> {
    workspace: &'a Workspace,
    puzzle: &'a Puzzle,
    job: Job,
    timeout: Option<Duration>,
    /// The engines that are held to the stored answers. `None` is the default one.
    pub engines: Vec<Option<String>>,
    /// The parts that have an answer for the user's own input.
    solved: Vec<usize>,
    steps: Vec<Step>,
}

impl<'a> Plan<'a> {
    pub fn new(
        workspace: &'a Workspace,
        puzzle: &'a Puzzle,
        job: Job,
        timeout: Option<Duration>,
    ) -> Self {
        let own = Answers::beside(&workspace.input(puzzle.id()));
        let is_solved = |part: &usize| own.as_ref().is_ok_and(|own| own.plain(*part).is_some());
        let solved = Parts::ALL.into_iter().filter(is_solved).collect();
        Self {
            workspace,
            puzzle,
            engines: vec![job.engine.clone()],
            job,
            timeout,
            solved,
            steps: Vec::new(),
        }
    }

    pub fn add_examples(&mut self) {
        self.add_all(self.workspace.examples(self.puzzle.id()), false);
    }

    /// The user's own input is left to `runner ID` until it has an answer. Further ones are there
    /// to be checked.
    pub fn add_private_inputs(&mut self) {
        let own = self.workspace.input(self.puzzle.id());
        if !Answers::beside(&own).is_ok_and(|answers| answers.cases().next().is_none()) {
            self.add_all(Ok(vec![own]), true);
        }
        self.add_all(self.workspace.further_inputs(self.puzzle.id()), true);
    }

    /// Adds each guessed example that is not stored yet, since a solver that fits a small example may
    /// well differ on a large one.
    ///
    /// Unless `all` are wanted, a part's guesses are hidden once it has a stored example, and either
    /// the part is solved or that example is none of the guesses. The user then knows better.
    pub fn add_guesses(&mut self, all: bool) {
        let proposals = match Proposals::read(&self.workspace.proposals(self.puzzle.id())) {
            Ok(proposals) => proposals.all,
            Err(error) => return self.add_fault(&error, true),
        };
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
                self.steps.push(Step::Checks(checks.collect()));
            }
        }
    }

    /// A case with an answer for one part is for that part only. But while no case has one for
    /// another part, the first is run on that too, to show how it stands.
    pub fn into_steps(mut self) -> Vec<Step> {
        let mut uncovered = self.asked();
        uncovered.retain(|&part| self.with_answer(part).next().is_none());
        let first = self.steps.iter_mut().find_map(|step| match step {
            Step::Checks(checks) => checks.first_mut(),
            Step::Fault(_) => None,
        });
        if let Some(first) = first.filter(|check| !check.example.is_guess()) {
            first.parts.extend(uncovered);
        }
        self.steps
    }

    fn asked(&self) -> Vec<usize> {
        Parts::ALL.into_iter().filter(|&part| self.job.parts.is_asked(part)).collect()
    }

    /// The checks so far that have a stored answer for `part`.
    fn with_answer(&self, part: usize) -> impl Iterator<Item = &Check> {
        let checks = self.steps.iter().flat_map(Step::checks);
        checks.filter(move |check| check.example.has_answer(part) && !check.example.is_guess())
    }

    fn add_all(&mut self, inputs: Result<Vec<PathBuf>>, is_private: bool) {
        for input in inputs.map_err(|error| self.add_fault(&error, false)).unwrap_or_default() {
            for case in self
                .cases(&input)
                .map_err(|error| self.add_fault(&error, false))
                .unwrap_or_default()
            {
                self.steps.push(Step::Checks(vec![self.check(case, is_private)]));
            }
        }
    }

    fn add_fault(&mut self, error: &Error, proposed: bool) {
        let (id, error) = (self.puzzle.id().to_owned(), Some(format!("{error:#}")));
        self.steps.push(Step::Fault(CheckRow { id, error, proposed, ..CheckRow::default() }));
    }

    /// The stored cases of `input`, or one without answers. An empty file has none.
    fn cases(&self, input: &Path) -> Result<Vec<Example>> {
        let (cases, path) =
            (Example::stored(input)?, Workspace::answers_of(input).display().to_string());
        cases
            .iter()
            .try_for_each(|case| options::check(self.puzzle, &case.options))
            .context(path.clone())?;
        if !input::is_empty(input) {
            return Ok(cases);
        }
        let unanswered = cases.iter().all(|case| case.expected.is_empty());
        ensure!(unanswered, "{}: the input is empty, but {path} has answers", input.display());
        Ok(Vec::new())
    }

    fn check(&self, mut example: Example, is_private: bool) -> Check {
        // The options of the command line count, and answers that were stored for others do not hold.
        let [given, stored] =
            [&self.job.options, &example.options].map(|it| options::stored(self.puzzle, it));
        if given.iter().any(|(name, value)| stored.get(name).is_some_and(|stored| stored != value))
        {
            example.expected.clear();
        }
        example.options.extend(self.job.options.clone());

        let job = Job { options: example.options.clone(), ..self.job.clone() };
        let is_wanted = |&part: &usize| example.expected.is_empty() || example.has_answer(part);
        Check {
            task: Task::new(self.puzzle, example.source.clone(), job, self.timeout),
            engines: self.engines.clone(),
            parts: self.asked().into_iter().filter(is_wanted).collect(),
            solved: if is_private { Parts::ALL.into() } else { self.solved.clone() },
            is_private,
            example,
        }
    }
}
