//! Running one stored case, and judging what comes of it.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use puzzle::Puzzle;
use puzzle::host::{self, Finding, Host, Job, Report, Silent};
use store::Case;

use super::sheet::Row;
use crate::attempt::{Attempt, Verdict};
use crate::source::Source;
use crate::supervisor::Supervised;

pub struct Check {
    pub puzzle: Puzzle,
    pub job: Job,
    /// Those that are held to the stored answers. `None` is the default engine.
    pub engines: Vec<Option<String>>,
    pub timeout: Option<Duration>,
    pub input: PathBuf,
    pub is_example: bool,
    pub case: Case,
    /// The parts that get rows.
    pub parts: Vec<usize>,
}

/// An attempt, and the engine that made it.
pub type Made = (String, Attempt);

impl Check {
    pub fn stored(&self, part: usize) -> Option<&str> {
        self.case.parts[part - 1].as_deref()
    }

    pub fn label(&self) -> String {
        let name = self.input.file_stem().unwrap_or_default().display();
        let options = self.case.options.iter().map(|(name, value)| format!(" {name}={value}"));
        format!("{name}{}", options.collect::<String>())
    }

    pub fn run(&self, send: &dyn Fn(Row)) {
        let source = Source::File(self.input.clone());
        // Nothing says that this text suits a part without a stored answer, so that gets a short
        // try. But the user's own input does suit the part 1 that its part 2 may rely on.
        let mut trials = [1, 2].map(|part| self.stored(part).is_none());
        trials[0] &= self.is_example || trials[1];
        let on = |engine: &Option<String>| {
            let job = Job { engine: engine.clone(), ..self.job.clone() };
            Supervised { trials, ..Supervised::new(&self.puzzle, &source, job, self.timeout) }
        };

        let for_part2_alone = self.stored(2).filter(|_| trials[0]);
        if let ([engine], [1, 2], None) = (&self.engines[..], &self.parts[..], for_part2_alone) {
            return both_parts(&on(engine), &|part, made| self.judge(part, [made], send));
        }
        for &part in &self.parts {
            let default = [self.job.engine.clone()];
            let engines = if self.stored(part).is_some() { &self.engines[..] } else { &default };
            let attempts = engines.iter().map(|engine| match for_part2_alone {
                Some(stored) if part == 2 => {
                    part2_alone(&on(engine), |attempt| attempt.gives(stored))
                }
                _ => one_part(&on(engine), part),
            });
            self.judge(part, attempts, send);
        }
    }

    /// Gives a row to each engine's attempt. It is no failure that one declines, unless all do.
    fn judge(&self, part: usize, attempts: impl IntoIterator<Item = Made>, send: &dyn Fn(Row)) {
        let stored = self.stored(part);
        let row = |(engine, attempt): Made, verdict| Row {
            id: self.puzzle.id(),
            label: self.label(),
            part,
            engine,
            expected: stored.map(str::to_owned),
            attempt,
            verdict,
            proposed_text: None,
        };
        let (mut refusals, mut any_ran) = (Vec::new(), false);
        for made in attempts {
            let verdict = match (&made.1, stored) {
                (Attempt::Refused(_), _) => {
                    refusals.extend(stored.map(|_| made));
                    continue;
                }
                (Attempt::TimedOut(_), None) => Verdict::Unchecked,
                // A text with an answer for the other part may be unfit for this one.
                (Attempt::Failed(_), None) if self.stored(3 - part).is_some() => Verdict::Unchecked,
                (attempt, _) => attempt.verdict(stored),
            };
            any_ran = true;
            send(row(made, verdict));
        }
        for (index, made) in refusals.into_iter().enumerate() {
            let fails = index == 0 && !any_ran && self.job.engine.is_none();
            send(row(made, if fails { Verdict::Failed } else { Verdict::Skipped }));
        }
    }
}

pub fn one_part(run: &Supervised, part: usize) -> Made {
    let job = Job { part: Some(part), ..run.job.clone() };
    made(run, &Supervised { job, ..run.clone() }.solve(&Silent).report, part)
}

/// Part 2 on a text that is for it alone, so part 1 is left out. Should that not give the answer,
/// part 2 may rely on part 1, and is tried once more after it.
pub fn part2_alone(run: &Supervised, is_right: impl Fn(&Attempt) -> bool) -> Made {
    let alone = one_part(&without_part1(run), 2);
    let is_final = is_right(&alone.1) || matches!(alone.1, Attempt::Unsolved);
    if is_final || host::has_independent_parts(run.puzzle) {
        return alone;
    }
    let after_part1 = one_part(&Supervised { muted: true, ..run.clone() }, 2);
    if is_right(&after_part1.1) { after_part1 } else { alone }
}

fn without_part1<'a>(run: &Supervised<'a>) -> Supervised<'a> {
    Supervised { job: Job { alone: true, ..run.job.clone() }, ..run.clone() }
}

/// One job for both parts, so that part 1 runs once. Its row does not wait for part 2.
fn both_parts(run: &Supervised, take: &dyn Fn(usize, Made)) {
    struct OnFound<F>(F);
    impl<F: Fn(&Finding)> Host for OnFound<F> {
        fn found(&self, finding: &Finding) {
            self.0(finding);
        }
    }
    let first_is_taken = Cell::new(false);
    let solved = run.solve(&OnFound(|finding: &Finding| {
        if finding.part == 1 {
            first_is_taken.set(true);
            take(1, (finding.engine.clone(), Attempt::found(finding, run.source)));
        }
    }));
    if !first_is_taken.get() {
        take(1, made(run, &solved.report, 1));
    }
    // Part 1 took the process with it. The stored answer will tell whether part 2 can do without.
    let unreached = solved.cut_short && solved.report.findings.iter().all(|found| found.part == 1);
    take(
        2,
        if unreached { one_part(&without_part1(run), 2) } else { made(run, &solved.report, 2) },
    );
}

fn made(run: &Supervised, report: &Report, part: usize) -> Made {
    let attempt = Attempt::in_report(report, part, run.source);
    let missing = || Attempt::Refused(host::no_such_part(run.puzzle, part).to_string());
    (report.engine.clone(), attempt.unwrap_or_else(missing))
}
