//! `--save`: the answers of a run, stored beside its input.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cli_base::exit::usage;
use cli_base::output;
use puzzle::Puzzle;
use puzzle::host::{Finding, Report};
use store::{Answers, SentAnswers, Source, Stamp, Stars, Workspace, stamp};

use crate::{Task, cell, input, options, verdict};

const STAYS: &str = "the stored answer stays, unless you add --force";

pub struct Save {
    input: PathBuf,
    /// The input and those of later parts, as they were before the run.
    stamps: Vec<(PathBuf, Option<Stamp>)>,
}

impl Save {
    /// A faulty file of answers is refused now, before any time is spent.
    pub fn prepare(puzzle: &Puzzle, source: Option<&Source>) -> Result<Self> {
        // A pipe or a device has no place beside it.
        let input = source.and_then(Source::file).filter(|path| path.is_file() || !path.exists());
        let refusal = "--save stores answers beside an input file, and this run has none";
        let (source, input) = source.zip(input).ok_or_else(|| usage(refusal))?;
        Answers::beside(input)?;
        let later = input::of_later_parts(puzzle, source);
        let files = later.values().filter_map(Source::file).chain([input]);
        let stamps = files.map(|file| (file.to_owned(), stamp(file))).collect();
        Ok(Self { input: input.to_owned(), stamps })
    }

    /// Stores the answers that count. It is an error if one is refused, and the others are stored.
    pub fn answers(&self, task: &Task, report: &Report, force: bool) -> Result<()> {
        for (file, before) in &self.stamps {
            let name = file.display();
            ensure!(stamp(file) == *before, "{name} changed during the run, so nothing is saved");
        }
        let sound: Vec<&Finding> = report.asked().filter(|finding| counts(finding)).collect();
        if sound.is_empty() {
            output::note("there is no answer to save");
            return Ok(());
        }
        let (workspace, puzzle) = (Workspace::find(), &task.puzzle);
        let options = options::stored(puzzle, &task.job.options);
        // Only the answers to the user's own input go to the site, and are stars.
        let is_own = input::is_own(puzzle, &task.source);
        let guesses =
            (is_own && options.is_empty()).then(|| workspace.files(puzzle.id()).sent_answers);
        let guesses = guesses.as_deref().map(SentAnswers::read).transpose()?;

        let (mut notes, mut refusals) = (Vec::new(), Vec::new());
        let path = store::answers_of(&self.input).display().to_string();
        Answers::update(&self.input, |answers| {
            answers.respell(|options| options::respelled(puzzle, options));
            for &finding in &sound {
                let (part, answer) = (finding.part, &finding.outcome.to_string());
                let sent = util::letters(answer).unwrap_or(answer.trim().to_owned());
                let stored = answers.get(&options, part);
                let differing = stored.filter(|stored| !verdict::gives(finding, stored));
                if let Some(guess) = guesses.iter().find_map(|all| all.against(part, &sent, None)) {
                    let why = format!("the site said that {} is {}", guess.answer, guess.verdict);
                    refusals.push(format!("part {part} is not saved: {why}"));
                } else if let Some(stored) = differing.filter(|_| !force) {
                    let why = verdict::mismatch(finding, stored);
                    refusals.push(format!("{path}: {why}; {STAYS}"));
                } else if stored.is_none() || differing.is_some() {
                    let old = answers.set(&options, part, answer).map(|old| cell::brief(&old));
                    notes.extend(old.map(|old| format!("part {part} was stored as {old}")));
                }
            }
        })?;
        notes.extend((refusals.len() < sound.len()).then(|| format!("saved in {path}")));
        let stars = is_own.then(|| Stars::open(&workspace)?.count(puzzle.id())).transpose();
        notes.extend(stars.err().map(|error| format!("the stars were not recorded: {error:#}")));
        notes.iter().for_each(output::note);
        ensure!(refusals.is_empty(), refusals.join("\n"));
        Ok(())
    }
}

/// Whether a finding is an answer that counts. Of an answer that does not, it says why.
fn counts(finding: &Finding) -> bool {
    let why_not = match (finding.answer(), finding.after_failed) {
        (Some(_), Some(_)) => "it may rely on the part that failed",
        (Some(answer), None) if answer.trim().is_empty() => "its answer is empty",
        (answer, _) => return answer.is_some(),
    };
    output::note(format!("part {} is not saved: {why_not}", finding.part));
    false
}
