//! `--save`: the answers of a run, stored beside its input.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::ArgMatches;
use cli_base::output;
use puzzle::host::{Finding, Job, Report};
use puzzle::{Puzzle, Unfit};
use store::{Answers, Guesses, Source, Stamp, Stars, Workspace, stamp};

use crate::{args, cell, input, options, verdict};

pub struct Save {
    puzzle: Puzzle,
    input: PathBuf,
    /// Whether the input is the user's own, whose answers are stars.
    is_own: bool,
    /// The input and those of later parts, as they were before the run.
    stamps: Vec<(PathBuf, Option<Stamp>)>,
    force: bool,
}

impl Save {
    /// A faulty file of answers is refused now, before any time is spent.
    pub fn if_asked(
        puzzle: &Puzzle,
        source: Option<&Source>,
        matches: &ArgMatches,
    ) -> Result<Option<Self>> {
        if !matches.get_flag("save") {
            return Ok(None);
        }
        // A pipe or a device has no place beside it.
        let input = source.and_then(Source::file).filter(|path| path.is_file() || !path.exists());
        let Some((source, input)) = source.zip(input) else {
            bail!(Unfit("--save stores answers beside an input file, and this run has none".into()))
        };
        Answers::beside(input)?;
        let later = input::of_later_parts(puzzle, source);
        let files = later.iter().filter_map(|(_, source)| source.file()).chain([input]);
        Ok(Some(Self {
            puzzle: *puzzle,
            input: input.to_owned(),
            is_own: input::is_own(puzzle, source),
            stamps: files.map(|file| (file.to_owned(), stamp(file))).collect(),
            force: args::get(matches, args::FORCE) == Some(true),
        }))
    }

    /// Stores the answers that count. It is an error if one is refused, and the others are stored.
    pub fn answers(&self, job: &Job, report: &Report) -> Result<()> {
        for (file, before) in &self.stamps {
            let file_name = file.display();
            ensure!(
                stamp(file) == *before,
                "{file_name} changed during the run, so nothing is saved"
            );
        }
        let sound: Vec<&Finding> = report.asked().filter(|finding| counts(finding)).collect();
        if sound.is_empty() {
            output::note("there is no answer to save");
            return Ok(());
        }
        let (workspace, id) = (Workspace::find(), self.puzzle.id());
        let options = options::stored(&self.puzzle, &job.options);
        let was_sent = self.is_own && options.is_empty();
        let guesses = was_sent.then(|| Guesses::read(&workspace.guesses(id))).transpose()?;

        let (mut notes, mut refusals) = (Vec::new(), Vec::new());
        Answers::update(&self.input, |answers| {
            answers.respell(|options| options::respelled(&self.puzzle, options));
            let path = answers.path().display().to_string();
            for &finding in &sound {
                let (part, answer) = (finding.part, finding.text());
                let as_sent = util::letters(answer).unwrap_or(answer.trim().to_owned());
                let stored = answers.get(&options, part);
                let differing = stored.filter(|stored| !verdict::gives(finding, stored));
                if let Some(guess) =
                    guesses.iter().find_map(|all| all.against(part, &as_sent, None))
                {
                    let why = format!("the site said that {} is {}", guess.answer, guess.verdict);
                    refusals.push(format!("part {part} is not saved: {why}"));
                } else if let Some(stored) = differing.filter(|_| !self.force) {
                    let why = verdict::mismatch(finding, stored);
                    refusals.push(format!(
                        "{path}: {why}; the stored answer stays, unless you add --force"
                    ));
                } else if stored.is_none() || differing.is_some() {
                    let old = answers.set(&options, part, answer);
                    notes.extend(
                        old.map(|old| format!("part {part} was stored as {}", cell::brief(&old))),
                    );
                }
            }
            notes.extend((refusals.len() < sound.len()).then(|| format!("saved in {path}")));
        })?;
        notes.iter().for_each(output::note);
        if self.is_own
            && let Err(error) = Stars::open(&workspace).and_then(|mut it| it.count(id))
        {
            output::note(format!("the stars were not recorded: {error:#}"));
        }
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
