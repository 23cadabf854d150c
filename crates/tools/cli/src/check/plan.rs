//! Which inputs one puzzle is checked on, and with which goal for each part.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Error, Result};
use cli_base::CheckRow;
use puzzle::Puzzle;
use puzzle::host::Parts;
use store::{
    Answers, Example, Files, Guess, Guesses, Options, Record, Source, Workspace, same_input,
};

use super::case::{Case, Engines, Kind};
use super::goal::Goal;
use super::step::Step;
use crate::args::{Guessed, JobArgs};
use crate::task::Task;
use crate::{examples, input, options};

/// The steps of `runner check`.
pub fn for_everything(puzzle: &Puzzle, args: &JobArgs) -> Vec<Step> {
    let files = Workspace::find().files(puzzle.id());
    let mut plan = Plan::new(puzzle, args, &files, Engines::Every);
    plan.add_folder(&files.examples, Kind::Example);
    // The user's own input is left to `runner ID` until something is stored for it. A file of answers
    // that cannot be read is added too, and gives its error.
    if !Answers::beside(&files.input).is_ok_and(|own| own.cases().next().is_none()) {
        plan.add_input(&files.input, Kind::Real);
    }
    if files.further_inputs.is_dir() {
        plan.add_folder(&files.further_inputs, Kind::Real);
    }
    plan.show_parts_without_answers();
    if puzzle.engines().count() > 1 {
        plan.compare_on_real_inputs();
    }
    plan.steps
}

/// The steps of `runner ID --example`.
pub fn for_examples(puzzle: &Puzzle, args: &JobArgs, guessed: Guessed) -> Vec<Step> {
    let files = Workspace::find().files(puzzle.id());
    let mut plan = Plan::new(puzzle, args, &files, Engines::Chosen);
    plan.add_folder(&files.examples, Kind::Example);
    plan.show_parts_without_answers();
    match Guesses::read(&files.guesses) {
        Ok(guesses) => {
            for part in plan.task.job.parts.asked() {
                plan.add_guesses(&guesses.all, part, guessed);
            }
        }
        Err(error) => {
            let row = CheckRow { proposed: true, ..plan.fault_row(&error) };
            plan.steps.push(Step::Fault(Box::new(row)));
        }
    }
    plan.steps
}

struct Plan {
    /// What the command line asks for, on the user's own input. Each case has a copy with its own
    /// input and options.
    task: Task,
    engines: Engines,
    /// The parts that have an answer for the user's own input.
    solved: Vec<usize>,
    steps: Vec<Step>,
}

impl Plan {
    fn new(puzzle: &Puzzle, args: &JobArgs, files: &Files, engines: Engines) -> Self {
        let mut solved = Vec::new();
        if let Ok(own) = Answers::beside(&files.input) {
            solved
                .extend(Parts::ALL.into_iter().filter(|&part| own.without_options(part).is_some()));
        }
        let task = args.task(puzzle, Source::File(files.input.clone()));
        Self { task, engines, solved, steps: Vec::new() }
    }

    fn add_folder(&mut self, folder: &Path, kind: Kind) {
        match store::inputs_in(folder) {
            Ok(inputs) => {
                for input in inputs {
                    self.add_input(&input, kind);
                }
            }
            Err(error) => self.add_fault(&error),
        }
    }

    fn add_input(&mut self, input: &Path, kind: Kind) {
        match examples::cases_of(&self.task.puzzle, input) {
            Ok(examples) => {
                for example in examples {
                    let case = self.stored_case(example, kind);
                    self.steps.push(Step::Case(Box::new(case)));
                }
            }
            Err(error) => self.add_fault(&error),
        }
    }

    fn add_fault(&mut self, error: &Error) {
        self.steps.push(Step::Fault(Box::new(self.fault_row(error))));
    }

    fn fault_row(&self, error: &Error) -> CheckRow {
        let id = self.task.puzzle.id().to_owned();
        CheckRow { id, error: Some(format!("{error:#}")), ..CheckRow::default() }
    }

    /// A case with stored answers is run for those parts only. A case with none is run for all.
    fn stored_case(&self, example: Example, kind: Kind) -> Case {
        let has_answers = !example.expected.is_empty() && !self.overrides(&example.options);
        let mut goals = BTreeMap::new();
        for part in self.task.job.parts.asked() {
            if !has_answers {
                goals.insert(part, Goal::Open);
            } else if let Some(stored) = example.expected.iter().find(|stored| stored.part == part)
            {
                goals.insert(part, Goal::Stored(stored.answer.clone()));
            }
        }
        self.case(examples::task(&self.task, &example), kind, goals)
    }

    /// Whether the command line gives another value for one of these stored options. The answers that
    /// were stored with them then do not hold.
    fn overrides(&self, stored: &Options) -> bool {
        let given = options::stored(&self.task.puzzle, &self.task.job.options);
        let stored = options::stored(&self.task.puzzle, stored);
        given.iter().any(|(name, given)| stored.get(name).is_some_and(|stored| stored != given))
    }

    fn case(&self, task: Task, kind: Kind, goals: BTreeMap<usize, Goal>) -> Case {
        Case { task, kind, engines: self.engines, goals, solved: self.solved.clone() }
    }

    /// The cases so far that have a stored answer for `part`.
    fn cases_with_answer(&self, part: usize) -> impl Iterator<Item = &Case> {
        self.steps.iter().flat_map(Step::cases).filter(move |case| case.has_stored_answer(part))
    }

    fn cases_mut(&mut self) -> impl Iterator<Item = &mut Box<Case>> {
        self.steps.iter_mut().filter_map(|step| match step {
            Step::Case(case) => Some(case),
            Step::Guesses(_) | Step::Fault(_) => None,
        })
    }

    /// While no case has an answer for a part, the first case is run on that part too.
    fn show_parts_without_answers(&mut self) {
        let mut parts = self.task.job.parts.asked();
        parts.retain(|&part| self.cases_with_answer(part).next().is_none());
        if let Some(first) = self.cases_mut().next() {
            for part in parts {
                first.goals.entry(part).or_insert(Goal::Shown);
            }
        }
    }

    /// Holds the engines to each other on every part of every real input, the user's own included.
    fn compare_on_real_inputs(&mut self) {
        let own = self.task.source.clone();
        let is_own_planned = self
            .cases_mut()
            .any(|case| case.task.source == own && case.task.job.options.is_empty());
        if !is_own_planned && own.file().is_some_and(input::is_there) {
            // This case has no rows, so nothing would explain what its solver prints.
            let task = Task { muted: true, ..self.task.clone() };
            let case = self.case(task, Kind::Real, BTreeMap::new());
            self.steps.push(Step::Case(Box::new(case)));
        }
        for case in self.cases_mut().filter(|case| case.kind == Kind::Real) {
            for part in Parts::ALL {
                case.goals.entry(part).or_insert(Goal::Compared);
            }
        }
    }

    /// Adds each guess for `part` that is not stored yet, since a solver that fits a small example may
    /// well differ on a large one.
    fn add_guesses(&mut self, guesses: &[Guess], part: usize, wanted: Guessed) {
        let stored_texts = self.texts_with_answer(part);
        if wanted == Guessed::WhileNeeded && self.is_settled(part, &stored_texts, guesses) {
            return;
        }
        let mut cases = Vec::new();
        for example in Example::guessed(guesses, part) {
            let text = example.source.text().unwrap_or_default();
            if stored_texts.iter().any(|stored| same_input(stored, text)) {
                continue;
            }
            let mut task = examples::task(&self.task, &example);
            // What the solver prints helps for the likeliest guess, and is noise for the others.
            task.muted = !cases.is_empty();
            let goals = BTreeMap::from([(part, Goal::Guessed(example.expected))]);
            cases.push(self.case(task, Kind::Example, goals));
        }
        if !cases.is_empty() {
            self.steps.push(Step::Guesses(cases));
        }
    }

    /// Whether the guesses for a part are needed no more. That is so once the part has a stored
    /// example, if it is solved, or if the user knew better and stored a text that was not guessed.
    fn is_settled(&self, part: usize, stored_texts: &[String], guesses: &[Guess]) -> bool {
        let was_guessed =
            |text: &String| guesses.iter().any(|guess| same_input(&guess.input, text));
        !stored_texts.is_empty()
            && (self.solved.contains(&part) || !stored_texts.iter().all(was_guessed))
    }

    /// The texts of the examples that have a stored answer for `part`.
    fn texts_with_answer(&self, part: usize) -> Vec<String> {
        let files = self.cases_with_answer(part).filter_map(|case| case.task.source.file());
        files.map(store::read_text).filter_map(Result::ok).collect()
    }
}
