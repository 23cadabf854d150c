//! Running a solver on one input, and judging what comes of it.

use std::collections::BTreeSet;
use std::sync::{Arc, mpsc};
use std::thread;

use cli_base::report::{CheckRow, Verdict};
use puzzle::host::{Cause, Finding, Parts};
use store::{Example, Expected};

use crate::supervisor::{Event, Task};
use crate::verdict;

/// Each guess that runs out its time holds up the real input, so after this many the rest are left.
const MOST_TIMEOUTS: usize = 2;

#[derive(Clone)]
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
pub fn run_all(checks: &[Check], send: &dyn Fn((CheckRow, bool))) {
    let (mut timeouts, mut is_unsolved) = (0, false);
    for (index, check) in checks.iter().enumerate() {
        let muted = index > 0;
        check.run(muted, &mut |finding, row| {
            timeouts +=
                usize::from(finding.failure().is_some_and(|it| it.cause == Cause::TimedOut));
            is_unsolved = finding.is_unsolved();
            send((row, muted));
        });
        if is_unsolved || timeouts == MOST_TIMEOUTS {
            break;
        }
    }
}

impl Check {
    pub fn label(&self) -> String {
        let Some(file) = self.example.source.file() else { return self.example.source.to_string() };
        let name = file.file_stem().unwrap_or_default().display().to_string();
        self.example
            .options
            .iter()
            .fold(name, |label, (name, value)| format!("{label} {name}={value}"))
    }

    fn is_stored(&self, part: usize) -> bool {
        self.example.has_answer(part) && !self.example.is_guess()
    }

    fn run(&self, muted: bool, send: &mut dyn FnMut(&Finding, CheckRow)) {
        // Nothing says that a text suits a part without a stored answer, so that gets a short try.
        // But a real input does suit the parts that a stored answer may rely on.
        let last_stored =
            Parts::ALL.into_iter().rfind(|&part| self.is_private && self.is_stored(part));
        let is_trial = |&part: &usize| !self.is_stored(part) && Some(part) > last_stored;
        let trials = Parts::ALL.into_iter().filter(is_trial).collect();
        let mut task = Task { trials, muted, ..self.task.clone() };

        // With one engine, one job solves all parts, so that part 1 runs once.
        let default = [self.task.order.job.engine.clone()];
        let is_one_job = self.engines.len() == 1 || self.example.expected.is_empty();
        let is_known =
            |part| self.example.has_answer(part) || self.task.order.job.parts.only() == Some(part);
        for parts in Parts::grouped(&self.parts, is_one_job, is_known) {
            let is_held = !is_one_job && parts.only().is_some_and(|part| self.is_stored(part));
            let engines = if is_held { &self.engines[..] } else { &default };
            let mut any_ran = false;
            for engine in engines {
                task.order.job.engine.clone_from(engine);
                // An engine may decline a case, but one has to run it unless the user named this one.
                let is_last_hope = !any_ran && default == [None] && Some(engine) == engines.last();
                self.solve(&task.with_parts(parts.clone()), &mut |finding| {
                    let is_refusal = finding.failure().is_some_and(|it| it.cause.is_refusal());
                    any_ran |= !is_refusal;
                    if !is_refusal || self.example.has_answer(finding.part) {
                        send(finding, self.row(finding, is_refusal && !is_last_hope));
                    }
                });
            }
        }
    }

    /// Gives `take` a finding for each part, as soon as that is certain.
    ///
    /// An example for a later part may be one on which an earlier part fails. So a part that has gone
    /// wrong after such a failure is solved again, alone.
    fn solve(&self, task: &Task, take: &mut dyn FnMut(&Finding)) {
        let is_certain = |finding: &Finding| {
            finding.after_failed.is_none()
                || finding.is_unsolved()
                || self.agreed(finding).is_some()
        };
        let (sender, events) = mpsc::channel();
        let forward = move |event: Event| match event {
            Event::Found(finding) if finding.asked => Ok(sender.send(finding)?),
            _ => Ok(()),
        };
        let report = thread::scope(|scope| {
            let solving = scope.spawn(|| task.solve(Arc::new(forward)));
            events.into_iter().filter(is_certain).for_each(|finding| take(&finding));
            solving.join().expect("the supervisor does not panic")
        });

        let parts = &task.order.job.parts;
        let missing = parts.missing(&report);
        let stand_ins = missing
            .iter()
            .filter_map(|&part| parts.in_place_of_missing(&task.puzzle, part, &report));
        let late_failure = task.failure_as_finding(&report).filter(|_| missing.is_empty());
        for finding in report.asked().filter(|it| !is_certain(it)).cloned().chain(stand_ins) {
            let alone = (!is_certain(&finding))
                .then(|| task.with_parts(Parts::alone(finding.part)).solve_quietly());
            // A part that takes the result of another declines to run alone.
            let ran = |alone: &&Finding| alone.failure().is_none_or(|it| !it.cause.is_refusal());
            take(
                alone
                    .iter()
                    .find_map(|alone| alone.finding(finding.part))
                    .filter(ran)
                    .unwrap_or(&finding),
            );
        }
        late_failure.iter().for_each(take);
    }

    /// The expected answer that a finding gives.
    fn agreed(&self, finding: &Finding) -> Option<&Expected> {
        self.expected(finding).find(|expected| verdict::gives(finding, &expected.answer))
    }

    fn expected(&self, finding: &Finding) -> impl Iterator<Item = &Expected> {
        let part = finding.part;
        self.example.expected.iter().filter(move |expected| expected.part == part)
    }

    /// The row of a guess has the value that the solver agrees with, or else the likeliest.
    fn row(&self, finding: &Finding, is_skipped: bool) -> CheckRow {
        let expected = self.agreed(finding).or(self.expected(finding).next());
        let (answer, number) =
            (expected.map(|it| it.answer.clone()), expected.and_then(|it| it.guess));
        let timed_out = finding.failure().is_some_and(|failure| failure.cause == Cause::TimedOut);
        let result =
            match verdict::judge(finding, answer.as_deref(), self.solved.contains(&finding.part)) {
                Verdict::Passed if number.is_some() => Verdict::Agrees,
                Verdict::Failed if number.is_some() => Verdict::Differs,
                Verdict::Failed if is_skipped => Verdict::Skipped,
                // A text with an answer for another part may be unfit for this one.
                Verdict::Failed
                    if answer.is_none() && (timed_out || !self.example.expected.is_empty()) =>
                {
                    Verdict::Unchecked
                }
                verdict => verdict,
            };
        let gave_none =
            answer.as_ref().filter(|_| result == Verdict::Failed && finding.is_unsolved());
        let gave_none =
            gave_none.map(|it| format!("{}: {}", self.task.source, verdict::mismatch(finding, it)));
        CheckRow {
            id: self.task.puzzle.id().to_owned(),
            input: Some(
                number.map_or_else(|| self.label(), |number| format!("page, guess {number}")),
            ),
            part: Some(finding.part),
            engine: Some(finding.engine.clone()),
            expected: answer,
            actual: finding.answer().map(String::from),
            result,
            error: self.task.error_in(finding).map(|error| error.to_string()).or(gave_none),
            proposed: number.is_some(),
            text: self.example.source.text().map(String::from),
            number,
        }
    }
}
