//! `runner check` and `runner ID --example`: stored answers against actual ones.

mod sheet;

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use puzzle::host::{self, Job, Outcome, Silent};
use puzzle::{MemoryLimit, Puzzle};
use store::{Answers, Case, Workspace};

use crate::output::Status;
use crate::source::{self, Source};
use sheet::{Row, Sheet, Verdict};

/// Checks the examples and the user's own input with every engine.
pub fn everything(puzzles: &[&Puzzle], memory: MemoryLimit) -> Result<Status> {
    let (workspace, mut sheet) = (Workspace::find(), Sheet::new());
    if !workspace.path("inputs").is_dir() {
        bail!("there is no inputs folder here; run this inside a workspace");
    }
    for puzzle in puzzles {
        let mut inputs = workspace.examples(puzzle.id())?;
        let own = workspace.input(puzzle.id());
        if !Answers::beside(&own).is_ok_and(|answers| answers.cases().next().is_none()) {
            inputs.push(own);
        }
        let engines = puzzle.engines().map(|engine| Some(engine.to_owned())).collect();
        let job = Job { memory, ..Job::default() };
        Checker { puzzle, engines, job, sheet: &mut sheet }.inputs(&inputs);
    }
    sheet.print()
}

/// Checks the examples with the engine and the part of `job`.
pub fn examples(puzzle: &Puzzle, job: &Job) -> Result<Status> {
    let (workspace, mut sheet) = (Workspace::find(), Sheet::new());
    let inputs = workspace.examples(puzzle.id())?;
    if inputs.is_empty() {
        bail!("there are no examples in {}", workspace.example_folder(puzzle.id()).display());
    }
    let engines = vec![job.engine.clone()];
    Checker { puzzle, engines, job: job.clone(), sheet: &mut sheet }.inputs(&inputs);
    sheet.print()
}

struct Checker<'a> {
    puzzle: &'a Puzzle,
    /// `None` is the default engine.
    engines: Vec<Option<String>>,
    job: Job,
    sheet: &'a mut Sheet,
}

impl Checker<'_> {
    fn inputs(&mut self, inputs: &[PathBuf]) {
        let mut stored = Vec::new();
        for input in inputs {
            match self.cases(input) {
                Ok(cases) => stored.extend(cases.into_iter().map(|case| (input, case))),
                Err(error) => self.sheet.add_error(&error),
            }
        }
        // An example with an answer for one part is for that part only. But while no example has
        // one for the other part, the first is run on it too, to show how that part stands.
        let covered =
            [0, 1].map(|index| stored.iter().any(|(_, case)| case.parts[index].is_some()));
        for (number, (input, case)) in stored.iter().enumerate() {
            for part in [1, 2] {
                if self.job.part.is_some_and(|wanted| wanted != part) {
                    continue;
                } else if case.parts[part - 1].is_some() {
                    self.check(input, case, part);
                } else if case.parts == [None, None] || (number == 0 && !covered[part - 1]) {
                    self.show(input, case, part);
                }
            }
        }
    }

    /// The stored cases of `input`, or one without answers.
    fn cases(&self, input: &Path) -> Result<Vec<Case>> {
        let answers = Answers::beside(input)?;
        let (id, path) = (self.puzzle.id(), answers.path().display());
        for (name, value) in answers.cases().flat_map(|case| &case.options) {
            let spec = host::options(self.puzzle).find(|spec| spec.name == name);
            let spec = spec
                .with_context(|| format!("{path}: {id} has no option {name:?}; see its --help"))?;
            ensure!(spec.stored, "{path}: the option {name} cannot be stored");
            (spec.check)(value)
                .map_err(|why| anyhow!("{path}: invalid value {value:?} for {name}: {why}"))?;
        }
        let mut cases: Vec<Case> = answers.cases().cloned().collect();
        cases.resize(cases.len().max(1), Case::default());
        Ok(cases)
    }

    /// Holds every engine that can run the case to the stored answer.
    fn check(&mut self, input: &Path, case: &Case, part: usize) {
        let expected = case.parts[part - 1].as_deref();
        let runs = self.engines.iter().map(|engine| self.run(input, case, part, engine.clone()));
        let (mut rows, unfit): (Vec<Row>, Vec<Row>) = runs.partition(|row| !is_unfit(&row.outcome));
        if rows.is_empty() && self.job.engine.is_none() {
            rows.extend(unfit.into_iter().next());
        } else {
            unfit.into_iter().for_each(|row| self.sheet.add(Verdict::Skipped, row));
        }
        for row in rows {
            let verdict = match &row.outcome {
                Outcome::Answer(actual)
                    if expected.is_some_and(|expected| store::same_answer(expected, actual)) =>
                {
                    Verdict::Passed
                }
                Outcome::Unsolved => Verdict::Unsolved,
                _ => Verdict::Failed,
            };
            self.sheet.add(verdict, row);
        }
    }

    /// Runs a part that has no stored answer.
    fn show(&mut self, input: &Path, case: &Case, part: usize) {
        let mut row = self.run(input, case, part, self.job.engine.clone());
        let placeholder = input.metadata().is_ok_and(|metadata| metadata.len() == 0);
        let job = Job { part: Some(part), ..self.job.clone() };
        if placeholder && source::still_unsolved(self.puzzle, &job).is_some() {
            row.outcome = Outcome::Unsolved;
        } else if placeholder {
            row.outcome = Outcome::Answer("(the example is empty)".to_owned());
        }
        let verdict = match &row.outcome {
            outcome if is_unfit(outcome) => return,
            Outcome::Unsolved => Verdict::Unsolved,
            Outcome::Failed(_) if case.parts == [None, None] => Verdict::Failed,
            _ => Verdict::Unchecked,
        };
        self.sheet.add(verdict, row);
    }

    fn run(&self, input: &Path, case: &Case, part: usize, engine: Option<String>) -> Row {
        let mut engine_name = engine.clone().unwrap_or_default();
        let job = Job { engine, part: Some(part), options: case.options.clone(), ..self.job };
        let source = Source::File(input.to_owned());
        let mut solve = || {
            let mut report = source.solve(self.puzzle, &job, &Silent)?;
            engine_name = report.engine.to_owned();
            let finding = report.findings.remove(0);
            match finding.outcome {
                Outcome::Failed(error) => Err(source.blame_part(error, part, finding.sole)),
                outcome => Ok::<_, Error>(outcome),
            }
        };
        let outcome = solve().unwrap_or_else(Outcome::Failed);
        let name = input.file_stem().unwrap_or_default().display();
        let options = case.options.iter().map(|(name, value)| format!(" {name}={value}"));
        let label = format!("{name}{}", options.collect::<String>());
        let expected = case.parts[part - 1].clone();
        Row { id: self.puzzle.id(), label, engine: engine_name, part, expected, outcome }
    }
}

fn is_unfit(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Failed(error) if source::is_refusal(error))
}
