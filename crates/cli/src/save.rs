//! `--save`: the answers of a run, stored beside its input.

use std::path::Path;

use anyhow::Result;
use cli_base::output;
use puzzle::Puzzle;
use puzzle::host::{self, Job, Outcome, Report};
use store::{Answers, Options};

use crate::cell;

pub fn answers(input: &Path, puzzle: &Puzzle, job: &Job, report: &Report) -> Result<()> {
    let answered = || report.asked().filter(|found| matches!(found.outcome, Outcome::Answer(_)));
    if answered().next().is_none() {
        output::note("there is no answer to save");
        return Ok(());
    }
    let mut options = respelled(puzzle, &job.options);
    options.retain(|name, _| host::options(puzzle).any(|spec| spec.stored && spec.name == name));
    let alike = |stored: &Options| respelled(puzzle, stored) == options;
    let mut notes = Vec::new();
    Answers::update(input, |answers| {
        for finding in answered() {
            let (part, answer) = (finding.part, finding.outcome.text());
            if let Some(old) = answers.set_where(alike, &options, part, answer) {
                notes.push(format!("part {part} was stored as {}", cell::brief(&old)));
            }
        }
        notes.push(format!("saved in {}", answers.path().display()));
    })?;
    notes.iter().for_each(output::note);
    Ok(())
}

/// The options in one spelling: `06` is `6`, and a flag that is `false` is none.
fn respelled(puzzle: &Puzzle, options: &Options) -> Options {
    let mut respelled = options.clone();
    for spec in host::options(puzzle) {
        let Some(value) = options.get(spec.name) else { continue };
        if spec.value_name.is_none() && value == "false" {
            respelled.remove(spec.name);
        } else if let Some(value) = (spec.respell)(value) {
            respelled.insert(spec.name.to_owned(), value);
        }
    }
    respelled
}
