//! Which parts of which inputs one puzzle is checked on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use cli_base::output;
use puzzle::host::{self, Job, Parts};
use store::{Answers, Case, Proposal, Workspace, same_input};

use super::case::{Check, Kind};
use crate::source::{self, Source};

/// Checks to run one after the other, or a puzzle's id and something stored that cannot be checked.
pub type Task = Result<Vec<Check>, (&'static str, Error)>;

pub struct Plan {
    /// What all of the puzzle's checks have in common.
    common: Check,
    tasks: Vec<Task>,
}

impl Plan {
    pub fn new(common: Check) -> Self {
        Self { common, tasks: Vec::new() }
    }

    pub fn add_examples(&mut self, workspace: &Workspace) {
        self.add_all(workspace.examples(self.common.puzzle.id()), &Kind::Example);
    }

    /// The user's own input is left to `runner ID` until it has an answer. Further ones are there
    /// to be checked.
    pub fn add_private_inputs(&mut self, workspace: &Workspace) {
        let (id, own) = (self.common.puzzle.id(), workspace.input(self.common.puzzle.id()));
        if !Answers::beside(&own).is_ok_and(|answers| answers.cases().next().is_none()) {
            self.add(&own, &Kind::Private);
        }
        self.add_all(workspace.further_inputs(id), &Kind::Private);
    }

    fn add_all(&mut self, inputs: Result<Vec<PathBuf>>, kind: &Kind) {
        match inputs {
            Ok(inputs) => inputs.iter().for_each(|input| self.add(input, kind)),
            Err(error) => self.tasks.push(Err((self.common.puzzle.id(), error))),
        }
    }

    /// Adds each input of the page that is no stored example yet, since a solver that fits a small
    /// one may well differ on a large one. Proposals fail nothing, even if unreadable.
    ///
    /// Unless `for_all_parts`, a part with an example gets none once it is solved, or if that example
    /// is not on the page: the user then knows better than the guesses.
    pub fn add_proposals(&mut self, workspace: &Workspace, for_all_parts: bool) {
        let id = self.common.puzzle.id();
        let all = Proposal::read_all(&workspace.proposals(id));
        let all = all.inspect_err(|error| output::note(format!("{error:#}"))).unwrap_or_default();
        for part in self.asked() {
            let checks =
                self.tasks.iter().flatten().flatten().filter(|check| check.stored(part).is_some());
            let stored: Vec<String> = checks
                .flat_map(|check| check.source.text(check.job.memory)?.into_string())
                .collect();
            let is_own = |text: &String| all.iter().all(|one| !same_input(&one.input, text));
            let is_solved =
                || Answers::beside(&workspace.input(id)).is_ok_and(|own| own.plain(part).is_some());
            if !for_all_parts && !stored.is_empty() && (stored.iter().any(is_own) || is_solved()) {
                continue;
            }
            let check = |group: Vec<(usize, &Proposal)>| {
                let (name, text) =
                    (format!("page, guess {}", group[0].0), group[0].1.input.clone());
                let kind = Kind::Proposal(
                    group.iter().map(|(number, one)| (*number, one.answer.clone())).collect(),
                );
                Check {
                    source: Source::Text { name, text },
                    kind,
                    parts: vec![part],
                    ..self.common.clone()
                }
            };
            let mut groups = Proposal::by_input(&all, part);
            groups.retain(|group| stored.iter().all(|text| !same_input(text, &group[0].1.input)));
            let checks: Vec<Check> = groups.into_iter().map(check).collect();
            self.tasks.extend((!checks.is_empty()).then_some(Ok(checks)));
        }
    }

    /// A case with an answer for one part is for that part only. But while no case has one for the
    /// other part, the first is run on it too, to show how that part stands.
    pub fn into_tasks(mut self) -> Vec<Task> {
        let uncovered: Vec<usize> =
            self.asked().into_iter().filter(|&part| !self.covers(part)).collect();
        let first = self.tasks.iter_mut().flatten().flatten().next();
        if let Some(first) = first.filter(|check| !matches!(check.kind, Kind::Proposal(_))) {
            first.parts = (1..=2)
                .filter(|part| first.parts.contains(part) || uncovered.contains(part))
                .collect();
        }
        self.tasks
    }

    fn asked(&self) -> Vec<usize> {
        Parts::of(&self.common.puzzle, &self.common.job).asked().collect()
    }

    fn covers(&self, part: usize) -> bool {
        self.tasks.iter().flatten().flatten().any(|check| check.stored(part).is_some())
    }

    fn add(&mut self, input: &Path, kind: &Kind) {
        let check = |case: Case| {
            let mut parts = self.asked();
            parts.retain(|part| case.parts == [None, None] || case.parts[part - 1].is_some());
            let (source, kind) = (Source::File(input.to_owned()), kind.clone());
            let job = Job { options: case.options, ..self.common.job.clone() };
            Ok(vec![Check { job, source, kind, stored: case.parts, parts, ..self.common.clone() }])
        };
        let tasks = match self.cases(input) {
            Ok(cases) => cases.into_iter().map(check).collect(),
            Err(error) => vec![Err((self.common.puzzle.id(), error))],
        };
        self.tasks.extend(tasks);
    }

    /// The stored cases of `input`, or one without answers. An empty file has none.
    fn cases(&self, input: &Path) -> Result<Vec<Case>> {
        let (answers, puzzle) = (Answers::beside(input)?, &self.common.puzzle);
        let (id, path) = (puzzle.id(), answers.path().display());
        for (name, value) in answers.cases().flat_map(|case| &case.options) {
            let spec = host::options(puzzle).find(|spec| spec.name == name);
            let spec = spec
                .with_context(|| format!("{path}: {id} has no option {name:?}; see its --help"))?;
            ensure!(spec.stored, "{path}: the option {name} cannot be stored");
            (spec.check)(value)
                .map_err(|why| anyhow!("{path}: invalid value {value:?} for {name}: {why}"))?;
        }
        let mut cases: Vec<Case> = answers.cases().cloned().collect();
        cases.resize(cases.len().max(1), Case::default());
        if source::is_empty(input) {
            let unanswered = cases.iter().all(|case| case.parts == [None, None]);
            ensure!(unanswered, "{}: the input is empty, but {path} has answers", input.display());
            cases.clear();
        }
        Ok(cases)
    }
}
