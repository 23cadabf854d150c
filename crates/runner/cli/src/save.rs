//! `--save`: the answers of a run, stored beside its input.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use cli_base::output;
use puzzle::host::{Finding, Job, Outcome, Report};
use puzzle::{Puzzle, Unfit};
use store::{Answers, Options, Stamp, Workspace, stamp};

use crate::cell;
use crate::options::{self, respelled};
use crate::source::Source;

/// An input file, as it was before the run.
pub struct Save<'a> {
    input: &'a Path,
    stamp: Option<Stamp>,
}

impl<'a> Save<'a> {
    /// A faulty file of answers is refused now, before any time is spent.
    pub fn beside(source: Option<&'a Source>) -> Result<Self> {
        // A pipe or a device has no place beside it.
        let is_special = |path: &Path| path.metadata().is_ok_and(|metadata| !metadata.is_file());
        match source {
            Some(Source::File(input)) if !is_special(input) => {
                Answers::beside(input).map(|_| Self { input, stamp: stamp(input) })
            }
            _ => bail!(Unfit(
                "--save stores answers beside an input file, and this run has none".into()
            )),
        }
    }

    pub fn answers(&self, puzzle: &Puzzle, job: &Job, report: &Report) -> Result<()> {
        let input = self.input;
        ensure!(
            stamp(input) == self.stamp,
            "{} changed during the run, so nothing is saved",
            input.display()
        );
        let sound: Vec<_> = report.asked().filter(|found| is_worth_saving(found)).collect();
        if sound.is_empty() {
            output::note("there is no answer to save");
            return Ok(());
        }
        let options = options::stored(puzzle, &job.options);
        let alike = |stored: &Options| respelled(puzzle, stored) == options;
        let mut notes = Vec::new();
        Answers::update(input, |answers| {
            for Finding { part, outcome, .. } in sound {
                if let Some(old) = answers.set_where(alike, &options, *part, outcome.text()) {
                    notes.push(format!("part {part} was stored as {}", cell::brief(&old)));
                }
            }
            notes.push(format!("saved in {}", answers.path().display()));
        })?;
        notes.iter().for_each(output::note);
        let workspace = Workspace::find();
        if workspace.input(puzzle.id()).is_file() {
            store::record_stars(&workspace, puzzle.id());
        }
        Ok(())
    }
}

/// Whether a finding is an answer that counts. Of an answer that does not, it says why.
fn is_worth_saving(finding: &Finding) -> bool {
    let why_not = match (&finding.outcome, finding.after_failed) {
        (Outcome::Answer(_), Some(_)) => "it may rely on the part that failed",
        (Outcome::Answer(answer), None) if answer.trim().is_empty() => "its answer is empty",
        (outcome, _) => return matches!(outcome, Outcome::Answer(_)),
    };
    output::note(format!("part {} is not saved: {why_not}", finding.part));
    false
}
