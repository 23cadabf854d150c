//! Which parts of which stored cases one puzzle is run on.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use cli_base::output;
use puzzle::Puzzle;
use puzzle::host::{self, Job};
use store::{Answers, Case, Proposal, Workspace};

use super::{Check, Proposals, Task};
use crate::source;

pub struct Plan {
    puzzle: Puzzle,
    job: Job,
    engines: Vec<Option<String>>,
    timeout: Option<Duration>,
    tasks: Vec<Task>,
}

impl Plan {
    /// Among `engines`, `None` is the default one.
    pub fn new(
        puzzle: Puzzle,
        job: Job,
        engines: Vec<Option<String>>,
        timeout: Option<Duration>,
    ) -> Self {
        Self { puzzle, job, engines, timeout, tasks: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.tasks.is_empty()
    }

    /// Gives the files that are still empty, and so are no examples.
    pub fn add_examples(&mut self, workspace: &Workspace) -> Vec<PathBuf> {
        let inputs = workspace.examples(self.puzzle.id()).unwrap_or_else(|error| {
            self.tasks.push(Task::Fault(self.puzzle.id(), error));
            Vec::new()
        });
        inputs.into_iter().filter(|input| !self.add(input, true)).collect()
    }

    pub fn add_own(&mut self, input: PathBuf) {
        self.add(&input, false);
    }

    /// For the parts that have no stored example yet. Proposals fail nothing, even if unreadable.
    pub fn add_proposals(&mut self, workspace: &Workspace) {
        let all = Proposal::read_all(&workspace.proposals(self.puzzle.id()));
        let all = all.inspect_err(|error| output::note(format!("{error:#}"))).unwrap_or_default();
        for part in self.parts() {
            let proposals: Vec<_> = all.iter().filter(|one| one.part == part).cloned().collect();
            if !proposals.is_empty() && !self.covers(part) {
                let (puzzle, job, timeout) = (self.puzzle, self.job.clone(), self.timeout);
                self.tasks.push(Task::Proposals(Proposals {
                    puzzle,
                    job,
                    timeout,
                    part,
                    proposals,
                }));
            }
        }
    }

    /// A case with an answer for one part is for that part only. But while no case has one for the
    /// other part, the first is run on it too, to show how that part stands.
    pub fn into_tasks(mut self) -> Vec<Task> {
        let uncovered: Vec<usize> =
            self.parts().into_iter().filter(|&part| !self.covers(part)).collect();
        if let Some(Task::Case(first)) =
            self.tasks.iter_mut().find(|task| matches!(task, Task::Case(_)))
        {
            first.parts.extend(uncovered);
            first.parts.sort();
            first.parts.dedup();
        }
        self.tasks
    }

    fn parts(&self) -> Vec<usize> {
        self.job.part.map_or(vec![1, 2], |part| vec![part])
    }

    fn covers(&self, part: usize) -> bool {
        let covers =
            |task: &Task| matches!(task, Task::Case(check) if check.stored(part).is_some());
        self.tasks.iter().any(covers)
    }

    /// Gives whether there was anything to add.
    fn add(&mut self, input: &Path, is_example: bool) -> bool {
        let before = self.tasks.len();
        match self.cases(input) {
            Err(error) => self.tasks.push(Task::Fault(self.puzzle.id(), error)),
            Ok(cases) => {
                for case in cases {
                    let mut parts = self.parts();
                    parts.retain(|part| {
                        case.parts == [None, None] || case.parts[part - 1].is_some()
                    });
                    self.tasks.push(Task::Case(Check {
                        puzzle: self.puzzle,
                        job: Job { options: case.options.clone(), ..self.job.clone() },
                        engines: self.engines.clone(),
                        timeout: self.timeout,
                        input: input.to_owned(),
                        is_example,
                        case,
                        parts,
                    }));
                }
            }
        }
        self.tasks.len() > before
    }

    /// The stored cases of `input`, or one without answers. An empty file has none.
    fn cases(&self, input: &Path) -> Result<Vec<Case>> {
        let answers = Answers::beside(input)?;
        let (id, path) = (self.puzzle.id(), answers.path().display());
        for (name, value) in answers.cases().flat_map(|case| &case.options) {
            let spec = host::options(&self.puzzle).find(|spec| spec.name == name);
            let spec = spec
                .with_context(|| format!("{path}: {id} has no option {name:?}; see its --help"))?;
            ensure!(spec.stored, "{path}: the option {name} cannot be stored");
            (spec.check)(value)
                .map_err(|why| anyhow!("{path}: invalid value {value:?} for {name}: {why}"))?;
        }
        let mut cases: Vec<Case> = answers.cases().cloned().collect();
        if source::is_empty(input) {
            let unanswered = cases.iter().all(|case| case.parts == [None, None]);
            ensure!(unanswered, "{}: the input is empty, but {path} has answers", input.display());
            return Ok(Vec::new());
        }
        cases.resize(cases.len().max(1), Case::default());
        Ok(cases)
    }
}
