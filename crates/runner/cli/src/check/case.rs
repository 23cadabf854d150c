//! Running a solver on one input, and judging what comes of it.

use std::cell::Cell;
use std::time::Duration;

use puzzle::Puzzle;
use puzzle::host::{self, Finding, Host, Job, Report, Silent};

use crate::attempt::{Attempt, Verdict};
use crate::source::Source;
use crate::supervisor::Supervised;

/// Each proposal that runs out its time holds up the real input, so after this many the rest are left.
const MOST_TIMEOUTS: usize = 2;

#[derive(Clone)]
pub struct Check {
    pub puzzle: Puzzle,
    pub job: Job,
    /// Those that are held to the stored answers. `None` is the default engine.
    pub engines: Vec<Option<String>>,
    pub timeout: Option<Duration>,
    pub source: Source,
    pub kind: Kind,
    pub stored: [Option<String>; 2],
    /// The parts that get rows.
    pub parts: Vec<usize>,
}

#[derive(Clone)]
pub enum Kind {
    /// A real input.
    Private,
    Example,
    /// A block of the puzzle's page, with the values that it may give and their numbers, the
    /// likeliest first. One such guess in four is wrong, so it fails nothing.
    Proposal(Vec<(usize, String)>),
}

/// One part of one input on one engine.
pub struct Row {
    pub id: &'static str,
    pub label: String,
    pub part: usize,
    pub engine: String,
    pub expected: Option<String>,
    pub attempt: Attempt,
    pub verdict: Verdict,
    /// The number and the input of a proposal.
    pub proposal: Option<(usize, String)>,
    /// Whether it is an unlikely proposal, whose errors and long answers would be noise.
    pub is_muted: bool,
}

/// The engine that ran, and what came of it.
type Tried = (String, Attempt);

/// Runs one stored case, or the proposals of one part.
pub fn run_all(checks: &[Check], send: &dyn Fn(Row)) {
    let mut timeouts = 0;
    for (index, check) in checks.iter().enumerate() {
        let Kind::Proposal(values) = &check.kind else { return check.run(send) };
        // What the solver prints for the likeliest block helps; for the others it is noise.
        let row = check.try_proposal(values, index > 0);
        timeouts += usize::from(matches!(row.attempt, Attempt::TimedOut(_)));
        let is_last = row.verdict == Verdict::Unsolved || timeouts == MOST_TIMEOUTS;
        send(row);
        if is_last {
            break;
        }
    }
}

impl Check {
    /// One with no input yet.
    pub fn new(
        puzzle: Puzzle,
        job: Job,
        engines: Vec<Option<String>>,
        timeout: Option<Duration>,
    ) -> Self {
        let (source, kind, (stored, parts)) =
            (Source::StandardInput, Kind::Private, Default::default());
        Self { puzzle, job, engines, timeout, source, kind, stored, parts }
    }

    pub fn stored(&self, part: usize) -> Option<&str> {
        self.stored[part - 1].as_deref()
    }

    pub fn label(&self) -> String {
        let Some(file) = self.source.file() else { return self.source.to_string() };
        let name = file.file_stem().unwrap_or_default().display().to_string();
        self.job.options.iter().fold(name, |label, (name, value)| format!("{label} {name}={value}"))
    }

    /// Nothing says that a text suits a part without a stored answer, so that gets a short try. But
    /// a real input does suit the part 1 that its part 2 may rely on.
    fn on(&self, engine: &Option<String>) -> Supervised<'_> {
        let mut trials = [1, 2].map(|part| self.stored(part).is_none());
        if matches!(self.kind, Kind::Private) && self.stored(2).is_some() {
            trials[0] = false;
        }
        let job = Job { engine: engine.clone(), ..self.job.clone() };
        Supervised { trials, ..Supervised::new(&self.puzzle, &self.source, job, self.timeout) }
    }

    fn run(&self, send: &dyn Fn(Row)) {
        let is_for_part2_alone = self.on(&None).trials == [true, false];
        if let ([engine], [1, 2], false) = (&self.engines[..], &self.parts[..], is_for_part2_alone)
        {
            return both_parts(&self.on(engine), &|part, tried| self.judge(part, [tried], send));
        }
        for &part in &self.parts {
            let default = [self.job.engine.clone()];
            let engines = if self.stored(part).is_some() { &self.engines[..] } else { &default };
            let tries = engines.iter().map(|engine| match self.stored(part) {
                Some(stored) if is_for_part2_alone => {
                    part2_alone(&self.on(engine), |one| one.gives(stored))
                }
                _ => one_part(&self.on(engine), part),
            });
            self.judge(part, tries, send);
        }
    }

    fn row(&self, part: usize, (engine, attempt): Tried, verdict: Verdict) -> Row {
        let (id, label, expected) = (self.puzzle.id(), self.label(), self.stored[part - 1].clone());
        Row { id, label, part, engine, expected, attempt, verdict, proposal: None, is_muted: false }
    }

    /// Gives a row to each engine's attempt. It is no failure that one declines, unless all do.
    fn judge(&self, part: usize, tries: impl IntoIterator<Item = Tried>, send: &dyn Fn(Row)) {
        let (stored, mut refusals, mut any_ran) = (self.stored(part), Vec::new(), false);
        for tried in tries {
            let verdict = match (&tried.1, stored) {
                (Attempt::Refused(_), _) => {
                    refusals.extend(stored.map(|_| tried));
                    continue;
                }
                (Attempt::TimedOut(_), None) => Verdict::Unchecked,
                // A text with an answer for the other part may be unfit for this one.
                (Attempt::Failed(_), None) if self.stored(3 - part).is_some() => Verdict::Unchecked,
                (attempt, _) => attempt.verdict(stored),
            };
            any_ran = true;
            send(self.row(part, tried, verdict));
        }
        for (index, tried) in refusals.into_iter().enumerate() {
            let fails = index == 0 && !any_ran && self.job.engine.is_none();
            send(self.row(part, tried, if fails { Verdict::Failed } else { Verdict::Skipped }));
        }
    }

    /// Its row has the value that the solver agrees with, or else the likeliest.
    fn try_proposal(&self, values: &[(usize, String)], muted: bool) -> Row {
        let (run, part) = (Supervised { muted, ..self.on(&self.job.engine) }, self.parts[0]);
        let agreed = |attempt: &Attempt| values.iter().find(|(_, value)| attempt.gives(value));
        let tried = if part == 1 {
            one_part(&run, 1)
        } else {
            part2_alone(&run, |one| agreed(one).is_some())
        };
        let (verdict, (number, value)) = match (&tried.1, agreed(&tried.1)) {
            (Attempt::Unsolved, _) => (Verdict::Unsolved, values[0].clone()),
            (_, Some(agreed)) => (Verdict::Agrees, agreed.clone()),
            (_, None) => (Verdict::Differs, values[0].clone()),
        };
        let Source::Text { text, .. } = &self.source else { unreachable!("a proposal is no file") };
        let (label, proposal) = (format!("page, guess {number}"), Some((number, text.clone())));
        Row {
            label,
            expected: Some(value),
            proposal,
            is_muted: muted,
            ..self.row(part, tried, verdict)
        }
    }
}

fn one_part(run: &Supervised, part: usize) -> Tried {
    let run = run.with_job(Job { part: Some(part), ..run.job.clone() });
    in_report(&run, &run.solve(&Silent).report, part)
}

/// Part 2 on a text that may not suit part 1. Where it does, the answer after part 1 is the one that
/// a real run would give, and so the one that counts.
fn part2_alone(run: &Supervised, is_right: impl Fn(&Attempt) -> bool) -> Tried {
    let alone = one_part(&run.with_job(run.parts().part2_alone()), 2);
    let Some(job) =
        run.parts().part2_after_part1().filter(|_| !matches!(alone.1, Attempt::Unsolved))
    else {
        return alone;
    };
    let again = Supervised { muted: true, ..run.with_job(job) };
    let report = again.solve(&Silent).report;
    let after = in_report(&again, &report, 2);
    let counts =
        after.1.answer().is_some() && report.asked().all(|found| found.after_failed.is_none());
    if counts || is_right(&after.1) { after } else { alone }
}

/// One job for both parts, so that part 1 runs once. Its row does not wait for part 2.
fn both_parts(run: &Supervised, take: &dyn Fn(usize, Tried)) {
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
        take(1, in_report(run, &solved.report, 1));
    }
    // Part 1 took the process with it. The stored answer will tell whether part 2 can do without.
    let unreached = solved.cut_short && solved.report.findings.iter().all(|found| found.part == 1);
    let alone = run.with_job(run.parts().part2_alone());
    take(2, if unreached { one_part(&alone, 2) } else { in_report(run, &solved.report, 2) });
}

/// A failure of the whole job counts for the part.
fn in_report(run: &Supervised, report: &Report, part: usize) -> Tried {
    let attempt = match (&report.failure, report.asked().find(|finding| finding.part == part)) {
        (Some(error), _) => Attempt::failed(error, run.source, None),
        (None, Some(finding)) => Attempt::found(finding, run.source),
        (None, None) => Attempt::Refused(host::no_such_part(run.puzzle, part).to_string()),
    };
    (report.engine.clone(), attempt)
}
