//! The stored cases of an input, as tasks. `check` and `compare` both run them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use puzzle::Puzzle;
use store::Example;

use crate::task::Task;
use crate::{input, options};

/// The stored cases of `file`, or else one case without answers. An empty file has no case.
pub fn cases_of(puzzle: &Puzzle, file: &Path) -> Result<Vec<Example>> {
    let cases = Example::stored(file)?;
    for case in &cases {
        let checked = options::check(puzzle, &case.options);
        checked.with_context(|| store::answers_of(file).display().to_string())?;
    }
    if !input::is_empty(file) {
        return Ok(cases);
    }
    let has_answers = cases.iter().any(|case| !case.expected.is_empty());
    ensure!(!has_answers, "{}: the input is empty, but has stored answers", file.display());
    Ok(Vec::new())
}

/// The task that the command line `asked` for, on an example's input. An option of the command line
/// takes the place of a stored one.
pub fn task(asked: &Task, example: &Example) -> Task {
    let mut task = Task { source: example.source.clone(), ..asked.clone() };
    task.job.options = example.options.clone();
    task.job.options.extend(asked.job.options.clone());
    task
}
