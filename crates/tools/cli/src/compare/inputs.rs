//! The user's inputs that the engines are compared on.

use std::path::{Path, PathBuf};

use anyhow::Result;
use puzzle::host::Parts;
use store::{Example, Source, Workspace};

use crate::task::Task;
use crate::{examples, input};

/// A task for the named `file`. Without one, there is a task for each example, each further input
/// and the user's own input, or else for the built-in sample.
pub fn tasks(asked: &Task, file: Option<PathBuf>) -> Result<Vec<Task>> {
    if let Some(file) = file {
        let task = Task { source: input::named(file)?, ..asked.clone() };
        return Ok(task.one_per_input());
    }
    let files = Workspace::find().files(asked.puzzle.id());
    let mut tasks = for_examples(asked, &cases_in(asked, &files.examples)?);

    let mut real_cases = Vec::new();
    if files.further_inputs.is_dir() {
        real_cases = cases_in(asked, &files.further_inputs)?;
    }
    if input::is_there(&files.input) {
        real_cases.extend(examples::cases_of(&asked.puzzle, &files.input)?);
    }
    for case in real_cases {
        tasks.extend(examples::task(asked, &case).one_per_input());
    }

    if tasks.is_empty()
        && let Some(source) = input::sample(&asked.puzzle)
    {
        tasks.push(Task { source, ..asked.clone() });
    }
    Ok(tasks)
}

/// The stored cases of all inputs in a folder.
fn cases_in(asked: &Task, folder: &Path) -> Result<Vec<Example>> {
    let mut cases = Vec::new();
    for file in store::inputs_in(folder)? {
        cases.extend(examples::cases_of(&asked.puzzle, &file)?);
    }
    Ok(cases)
}

/// An example that has answers is not run on a part for which only other examples have one, since it
/// is plainly not meant for that part.
fn for_examples(asked: &Task, cases: &[Example]) -> Vec<Task> {
    let mut tasks = Vec::new();
    for case in cases {
        let is_meant_for = |part: usize| {
            let has_other_example = cases.iter().any(|other| other.has_answer(part));
            case.has_answer(part) || case.expected.is_empty() || !has_other_example
        };
        let unmeant = Vec::from_iter(Parts::ALL.into_iter().filter(|&part| !is_meant_for(part)));
        let task = examples::task(asked, case);
        if unmeant.is_empty() {
            tasks.push(task);
            continue;
        }
        // A part that is asked for by name still has the earlier parts run before it.
        let mut parts = asked.job.parts.asked();
        parts.retain(|part| !unmeant.contains(part) && (*part < 3 || case.has_answer(3)));
        if !parts.is_empty() {
            tasks.push(task.with_parts(Parts::named(parts)));
        }
    }
    tasks
}

/// The task on a text that is held in memory.
pub fn on_text(task: &Task, name: String, text: String) -> Task {
    Task { source: Source::Text { name, text }, ..task.clone() }
}
