//! One input with its options, and the runs that give a finding for each of its goals.

use std::collections::BTreeMap;

use puzzle::host::{Cause, Finding, Parts, Report};

use super::goal::Goal;
use crate::supervisor;
use crate::task::Task;

pub struct Case {
    pub task: Task,
    pub kind: Kind,
    pub engines: Engines,
    /// By part.
    pub goals: BTreeMap<usize, Goal>,
    /// The parts that have an answer for the user's own input, and so are known to be written.
    pub solved: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An example may be meant for one part only.
    Example,
    /// A real input suits every part.
    Real,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Engines {
    Every,
    /// The one that `--engine` names, or else the puzzle's choice.
    Chosen,
}

/// For each part, the finding of each engine that has come to it.
pub type Findings = BTreeMap<usize, Vec<Finding>>;

impl Case {
    /// The name of the input and its options, as in `large size=7`.
    pub fn label(&self) -> String {
        let Some(file) = self.task.source.file() else { return self.task.source.to_string() };
        let mut label = file.file_stem().unwrap_or_default().display().to_string();
        for (name, value) in &self.task.job.options {
            label += &format!(" {name}={value}");
        }
        label
    }

    pub fn has_stored_answer(&self, part: usize) -> bool {
        matches!(self.goals.get(&part), Some(Goal::Stored(_)))
    }

    /// Whether `None` from this part is a failure. Before it is solved, `None` means "not yet".
    pub fn is_solved(&self, part: usize) -> bool {
        self.kind == Kind::Real || self.solved.contains(&part)
    }

    /// Runs one job for each engine.
    pub fn run(&self) -> Findings {
        let mut findings = Findings::new();
        for task in self.tasks() {
            let mut report = supervisor::solve_quietly(&task);
            supervisor::blame_a_part(&task, &mut report);
            for (&part, goal) in &self.goals {
                if let Some(finding) = finding_to_judge(&task, &report, part, goal) {
                    findings.entry(part).or_default().push(finding);
                }
            }
        }
        findings
    }

    fn tasks(&self) -> Vec<Task> {
        if self.goals.is_empty() {
            return Vec::new();
        }
        let task = Task { short_tries: self.short_tries(), ..self.task.with_parts(self.parts()) };
        match self.engines {
            Engines::Every => task.puzzle.engines().map(|name| task.with_engine(name)).collect(),
            Engines::Chosen => vec![task],
        }
    }

    /// The parts that the job asks for.
    fn parts(&self) -> Parts {
        if self.goals.len() == Parts::ALL.len() {
            return Parts::default();
        }
        let mut parts = Vec::from_iter(self.goals.keys().copied());
        // Few puzzles have a third part, and asking for it would make part 2 run unseen.
        let expects_third = self.goals.get(&3).is_some_and(Goal::expects_answer);
        if parts.len() > 1 && !expects_third {
            parts.retain(|&part| part != 3);
        }
        Parts::named(parts)
    }

    /// The parts that get only a short try, because nothing says that the input suits them.
    fn short_tries(&self) -> Vec<usize> {
        let is_known_to_end = |part: usize| match self.kind {
            Kind::Example => self.has_stored_answer(part),
            // A later part's answer may rely on this part, which then has to run to its end.
            Kind::Real => (part..=3).any(|later| self.has_stored_answer(later)),
        };
        Parts::ALL.into_iter().filter(|&part| !is_known_to_end(part)).collect()
    }
}

/// What one engine's job says about a part.
///
/// An example for a later part may be one on which an earlier part fails. So a part that has gone
/// wrong after such a failure, or was not reached, is solved again alone.
fn finding_to_judge(task: &Task, report: &Report, part: usize, goal: &Goal) -> Option<Finding> {
    if let Some(finding) = report.finding(part) {
        let is_in_doubt =
            finding.after_failed.is_some() && !finding.is_unsolved() && !goal.is_met_by(finding);
        return Some(if is_in_doubt {
            solve_alone(task, finding.clone())
        } else {
            finding.clone()
        });
    }
    // The puzzle may not have this part at all. Only an expected answer says that it should.
    if !goal.expects_answer() {
        return None;
    }
    let unreached = supervisor::unreached(task, part, report);
    let has_earlier_part_ended_job =
        report.failure.is_none() && unreached.has_failed(Cause::is_cut_short);
    Some(if has_earlier_part_ended_job { solve_alone(task, unreached) } else { unreached })
}

/// Solves the part of `first` again, with no other part. If the engine declines that, `first` stands.
fn solve_alone(task: &Task, first: Finding) -> Finding {
    let report = supervisor::solve_quietly(&task.with_parts(Parts::alone(first.part)));
    match report.finding(first.part) {
        Some(alone) if !alone.has_failed(Cause::is_refusal) => alone.clone(),
        _ => first,
    }
}
