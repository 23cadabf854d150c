//! Running a solver on one input, and judging what comes of it.

use std::collections::BTreeSet;

use cli_base::{CheckRow, Sink, Verdict};
use puzzle::host::{Cause, Finding, Parts};
use store::{Example, Expected};

use crate::{Event, Task, verdict};

/// Each guess that runs out its time holds up the real input, so after this many the rest are left.
const MOST_TIMEOUTS: usize = 2;

pub struct Check {
    pub task: Task,
    pub example: Example,
    /// The engines that are held to the stored answers. `None` is the default one.
    pub engines: Vec<Option<String>>,
    /// The parts that get rows, if the puzzle has them.
    pub parts: BTreeSet<usize>,
    /// The parts that are known to be written.
    pub solved: Vec<usize>,
    /// Whether the input is a real one, which suits every part.
    pub is_private: bool,
}

/// Runs one stored case, or the guessed examples of one part. Each row is sent with whether it is
/// muted: what the solver says for the likeliest guess helps, and for the others it is noise.
pub fn run_all(checks: &[Check], send: Sink<(CheckRow, bool)>) {
    let (mut timeouts, mut is_unsolved) = (0, false);
    for (index, check) in checks.iter().enumerate() {
        let muted = index > 0;
        check.run(muted, |finding, row| {
            timeouts += usize::from(has_timed_out(finding));
            is_unsolved = finding.is_unsolved();
            send((row, muted));
        });
        if is_unsolved || timeouts == MOST_TIMEOUTS {
            break;
        }
    }
}

fn has_timed_out(finding: &Finding) -> bool {
    finding.has_failed(|cause| cause == Cause::TimedOut)
}

impl Check {
    pub fn label(&self) -> String {
        let Some(file) = self.task.source.file() else { return self.task.source.to_string() };
        let options = self.example.options.iter().map(|(name, value)| format!(" {name}={value}"));
        format!("{}{}", file.file_stem().unwrap_or_default().display(), String::from_iter(options))
    }

    pub fn is_stored(&self, part: usize) -> bool {
        self.example.has_answer(part) && !self.example.is_guess()
    }

    fn run(&self, muted: bool, mut send: impl FnMut(&Finding, CheckRow) + Send) {
        // Nothing says that a text suits a part without a stored answer, so that gets a short try.
        // But a real input does suit the parts that a stored answer may rely on.
        let last_real = Parts::ALL.into_iter().rfind(|&it| self.is_private && self.is_stored(it));
        let is_trial = |&part: &usize| !self.is_stored(part) && Some(part) > last_real;
        let trials = Parts::ALL.into_iter().filter(is_trial).collect();
        let mut task = Task { short_tries: trials, muted, ..self.task.clone() };

        // With one engine, one job solves all parts, so that part 1 runs once.
        let default = [task.job.engine.clone()];
        let is_one_job = self.engines.len() == 1 || self.example.expected.is_empty();
        let known = self.example.expected.iter().map(|it| it.part).chain(task.job.parts.only());
        for parts in Parts::grouped(&self.parts, is_one_job, &Vec::from_iter(known)) {
            let is_held = !is_one_job && parts.only().is_some_and(|part| self.is_stored(part));
            let engines = if is_held { &self.engines[..] } else { &default };
            let mut any_ran = false;
            for engine in engines {
                (task.job.engine, task.job.parts) = (engine.clone(), parts.clone());
                // An engine may decline a case, but one has to run it unless the user named this one.
                let is_last_hope = !any_ran && default == [None] && Some(engine) == engines.last();
                self.solve(&task, |finding| {
                    let is_refusal = finding.has_failed(Cause::is_refusal);
                    any_ran |= !is_refusal;
                    if !is_refusal || self.example.has_answer(finding.part) {
                        send(finding, self.row(finding, is_refusal && !is_last_hope));
                    }
                });
            }
        }
    }

    /// Gives `take` a finding for each part, as soon as that is certain.
    fn solve(&self, task: &Task, mut take: impl FnMut(&Finding) + Send) {
        let is_certain = |it: &Finding| {
            it.after_failed.is_none() || it.is_unsolved() || self.agreed(it).is_some()
        };
        let report = crate::supervisor::solve(&task, &mut |event| {
            match event {
                Event::Found(finding) if finding.asked && is_certain(&finding) => take(&finding),
                _ => {}
            }
            Ok(())
        });

        let (parts, missing) = (&task.job.parts, task.job.parts.missing(&report));
        let stand_in = |&part: &usize| parts.stand_in(&task.puzzle, part, &report);
        let uncertain = report.asked().filter(|finding| !is_certain(finding)).cloned();
        for finding in uncertain.chain(missing.iter().filter_map(stand_in)) {
            // An example for a later part may be one on which an earlier part fails. So a part that
            // has gone wrong after such a failure is solved again alone, unless it declines that.
            let again =
                || crate::supervisor::solve_quietly(&task.with_parts(Parts::alone(finding.part)));
            let again = (!is_certain(&finding)).then(again).unwrap_or_default();
            let alone = again.finding(finding.part).filter(|it| !it.has_failed(Cause::is_refusal));
            take(alone.unwrap_or(&finding));
        }
        if missing.is_empty() && report.failure.is_some() {
            let mut report = report;
            crate::supervisor::blame_a_part(task, &mut report);
            report.findings.last().into_iter().for_each(take);
        }
    }

    /// The expected answer that a finding gives.
    fn agreed(&self, finding: &Finding) -> Option<&Expected> {
        let mut of_part = self.example.expected.iter().filter(|it| it.part == finding.part);
        of_part.find(|expected| verdict::gives(finding, &expected.answer))
    }

    /// The row of a guess has the value that the solver agrees with, or else the likeliest.
    fn row(&self, finding: &Finding, is_skipped: bool) -> CheckRow {
        let (source, all) = (&self.task.source, &self.example.expected);
        let expected = self.agreed(finding).or(all.iter().find(|it| it.part == finding.part));
        let (answer, number) = (expected.map(|it| &*it.answer), expected.and_then(|it| it.guess));
        // A text with an answer for another part may be unfit for this one.
        let may_be_unfit = answer.is_none() && (has_timed_out(finding) || !all.is_empty());
        let result = match verdict::judge(finding, answer, self.solved.contains(&finding.part)) {
            Verdict::Passed if number.is_some() => Verdict::Agrees,
            Verdict::Failed if number.is_some() => Verdict::Differs,
            Verdict::Failed if is_skipped => Verdict::Skipped,
            Verdict::Failed if may_be_unfit => Verdict::Unchecked,
            verdict => verdict,
        };
        let missed = answer.filter(|_| result == Verdict::Failed && finding.is_unsolved());
        let missed = missed.map(|it| format!("{source}: {}", verdict::mismatch(finding, it)));
        CheckRow {
            id: self.task.puzzle.id().to_owned(),
            input: Some(number.map_or(self.label(), |number| format!("page, guess {number}"))),
            part: Some(finding.part),
            engine: Some(finding.engine.clone()),
            expected: answer.map(String::from),
            actual: finding.answer().map(String::from),
            result,
            error: crate::blame::part(&self.task, finding)
                .map(|error| error.to_string())
                .or(missed),
            proposed: number.is_some(),
            text: source.text().map(String::from),
            number,
        }
    }
}
