//! `--save`: the answers of a run, stored beside its input.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use cli_base::exit::usage_error;
use cli_base::output;
use puzzle::Puzzle;
use puzzle::host::{Finding, Report};
use store::{Answers, Options, Source, Stamp, Stars, Workspace, stamp};

use crate::args::{IfStored, Request};
use crate::known::{Sent, Stored};
use crate::task::Task;
use crate::{cell, input, options, verdict};

const NO_FILE: &str = "--save stores answers beside an input file, and this run has none";

/// The input that a run with `--save` solves, in place of the `chosen` one.
///
/// The answer to `ID.part2.txt` is stored with those of `ID.txt`. So a run on that file becomes a run
/// of part 2 on the user's own input, which reads the same file.
pub fn input_to_solve(request: &Request, chosen: Option<Source>) -> Result<Source> {
    let Some(Source::File(file)) = chosen else { bail!(usage_error(NO_FILE)) };
    // A pipe or a device has no place beside it.
    ensure!(file.is_file() || !file.exists(), usage_error(NO_FILE));
    match input::part_with_input(&request.puzzle, &file) {
        Some(part) if file.is_file() => {
            let file = file.display();
            let advice = format!("{file} is the input of one part; save it with --part {part}");
            ensure!(request.job.part == Some(part), usage_error(advice));
            Ok(Source::File(input::own_path(&request.puzzle)))
        }
        _ => Ok(Source::File(file)),
    }
}

pub struct Save {
    input: PathBuf,
    if_stored: IfStored,
    /// The input and those of later parts, as they were before the run.
    stamps: Vec<(PathBuf, Option<Stamp>)>,
}

/// Where an answer is after a save.
enum Saved {
    /// The answer is in the TOML file beside the input.
    InOurFile { replaced: Option<String> },
    /// The input is a judge's sample, and this file of the judge's has the same answer.
    ByTheJudge(PathBuf),
}

impl Save {
    /// Refuses a faulty file of answers now, before any time is spent.
    pub fn prepare(task: &Task, if_stored: IfStored) -> Result<Self> {
        let Some(input) = task.source.file() else { bail!(usage_error(NO_FILE)) };
        Stored::read(task)?;
        let mut stamps = Vec::new();
        for piece in task.one_per_input() {
            if let Source::File(file) = piece.source {
                let before = stamp(&file);
                stamps.push((file, before));
            }
        }
        Ok(Self { input: input.to_owned(), if_stored, stamps })
    }

    /// Stores the answers that count. If some are refused, that is an error, and the rest are stored.
    pub fn answers(&self, task: &Task, report: &Report) -> Result<()> {
        for (file, before) in &self.stamps {
            let name = file.display();
            ensure!(stamp(file) == *before, "{name} changed during the run, so nothing is saved");
        }
        let findings = findings_that_count(report);
        if findings.is_empty() {
            output::note("there is no answer to save");
            return Ok(());
        }

        let puzzle = &task.puzzle;
        let sent = Sent::read(task)?;
        let options = options::stored(puzzle, &task.job.options);
        let mut notes = Vec::new();
        let mut refusals = Vec::new();
        let mut is_any_saved = false;
        Answers::update(&self.input, |answers| {
            answers.respell(|stored| options::respelled(puzzle, stored));
            for finding in &findings {
                let part = finding.part;
                match self.store(finding, answers, &options, &sent) {
                    Ok(Saved::InOurFile { replaced }) => {
                        is_any_saved = true;
                        if let Some(old) = replaced {
                            notes.push(format!("part {part} was stored as {}", cell::brief(&old)));
                        }
                    }
                    Ok(Saved::ByTheJudge(file)) => {
                        notes.push(format!("{} has part {part} already", file.display()));
                    }
                    Err(refusal) => refusals.push(refusal.to_string()),
                }
            }
        })?;

        for note in notes {
            output::note(note);
        }
        if is_any_saved {
            output::note(self.where_saved(puzzle));
        }
        if input::is_own(puzzle, &task.source)
            && let Err(error) = record_stars(puzzle)
        {
            output::note(format!("the stars were not recorded: {error:#}"));
        }
        ensure!(refusals.is_empty(), refusals.join("\n"));
        Ok(())
    }

    /// Puts one answer among the stored ones. An error says why the answer is refused.
    fn store(
        &self,
        finding: &Finding,
        answers: &mut Answers,
        options: &Options,
        sent: &Sent,
    ) -> Result<Saved> {
        let part = finding.part;
        if let Some(rejection) = sent.rejection(finding) {
            bail!("part {part} is not saved: {rejection}");
        }
        if let Some(stored) = answers.get(options, part) {
            let file = answers.file_of(options, part);
            let is_judges = file != answers.path;
            match verdict::mismatch(finding, stored) {
                None if is_judges => return Ok(Saved::ByTheJudge(file.to_owned())),
                None => return Ok(Saved::InOurFile { replaced: None }),
                Some(mismatch) if is_judges => {
                    let advice = "the judge's answer stays; if it is wrong, edit that file";
                    bail!("{}: {mismatch}; {advice}", file.display());
                }
                Some(mismatch) if self.if_stored == IfStored::Keep => {
                    let advice = "the stored answer stays, unless you add --force";
                    bail!("{}: {mismatch}; {advice}", file.display());
                }
                Some(_) => {}
            }
        }
        let replaced = answers.set(options, part, finding.outcome.to_string().trim_end());
        Ok(Saved::InOurFile { replaced })
    }

    fn where_saved(&self, puzzle: &Puzzle) -> String {
        let path = store::answers_of(&self.input);
        if is_tested(puzzle, &self.input) {
            return format!("saved in {}", path.display());
        }
        let folder = Workspace::find().files(puzzle.id()).further_inputs;
        format!(
            "saved in {}, but no test reads that file; for a test, move it and its input into {}",
            path.display(),
            folder.display()
        )
    }
}

/// The findings that have an answer to save. Each answer that is left out gets a note that says why.
fn findings_that_count(report: &Report) -> Vec<&Finding> {
    let mut findings = Vec::new();
    for finding in report.asked() {
        let Some(answer) = finding.answer() else { continue };
        let part = finding.part;
        if finding.after_failed.is_some() {
            output::note(format!("part {part} is not saved: it may rely on the part that failed"));
        } else if answer.trim().is_empty() {
            output::note(format!("part {part} is not saved: its answer is empty"));
        } else {
            findings.push(finding);
        }
    }
    findings
}

/// Whether `runner check` comes to this input.
fn is_tested(puzzle: &Puzzle, input: &Path) -> bool {
    let files = Workspace::find().files(puzzle.id());
    let mut tested = vec![files.input];
    for folder in [files.examples, files.further_inputs] {
        tested.extend(store::inputs_in(&folder).unwrap_or_default());
    }
    tested.iter().any(|file| input::is_same_place(file, input))
}

fn record_stars(puzzle: &Puzzle) -> Result<()> {
    Stars::open(&Workspace::find())?.update(puzzle.id())?;
    Ok(())
}
