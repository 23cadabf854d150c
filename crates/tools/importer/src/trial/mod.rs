//! Runs each day that builds, to learn what its code cannot tell.
//!
//! A day is run on each form of its input and of its tests' texts. If it trips a check, as by an
//! overflow, it is run again without checks. The attempt that gives the most of the tests' answers
//! wins, and after that the one that solves the most parts. A tie goes to the plainer attempt, and
//! the day gets a remark if the tied attempts have different answers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use cli_base::process::{Group, now};
use store::Staged;

use crate::convert::glue::engine_of_part;
use crate::form::{Form, Trim};
use crate::read::{Claim, Solution};
use crate::{Crate, Stage};

const INPUT_DEADLINE: Duration = Duration::from_secs(10);
const EXAMPLE_DEADLINE: Duration = Duration::from_secs(2);

/// The answer of each part that was run, or why there is none.
type Outcome = Result<Vec<String>, String>;

/// The runs of one day in one form, with one choice of checks.
#[derive(Default)]
pub struct Attempt {
    pub form: Form,
    /// The crates that had no overflow checks.
    pub unchecked: BTreeSet<String>,
    /// The claims that every engine has confirmed.
    pub confirmed: Vec<Claim>,
    pub remarks: Vec<String>,
    on_input: Vec<Outcome>,
    /// How many of the tests' answers came out, and how many parts solved the real input.
    score: (usize, usize),
}

/// The best attempt of each day, by the day's id.
pub type Attempts = BTreeMap<String, Attempt>;

pub fn all(crates: &[Crate], stage: &Stage) -> Result<Attempts> {
    let live = crate::plan::wanted(crates).into_iter();
    let members = Vec::from_iter(live.clone().map(|krate| &*krate.id));
    let days = live.filter_map(|krate| Some((krate, krate.solution()?, BTreeSet::new())));
    // The days to be run in the next round, each with the crates that get no checks.
    let mut waiting: Vec<(&Crate, &Solution, BTreeSet<String>)> = days.collect();
    let mut attempts: BTreeMap<String, Vec<Attempt>> = BTreeMap::new();
    for round in 0..3 {
        stage.set_members(&members, waiting.iter().flat_map(|day| day.2.clone()).collect())?;
        let build = stage.run("build", &Vec::from_iter(waiting.iter().map(|day| &*day.0.id)))?;
        for (day, solution, unchecked) in std::mem::take(&mut waiting) {
            crate::doing(format!("running {}", day.id));
            let failure = || build.failure.clone().unwrap_or_default();
            let program = build.programs.get(&day.id).with_context(failure)?;
            let mut runs = Runs { program, solution, known: BTreeMap::new() };
            for form in forms(solution) {
                let attempt = Attempt { unchecked: unchecked.clone(), ..runs.attempt(form)? };
                attempts.entry(day.id.clone()).or_default().push(attempt);
            }
            // Checks go off in the day and where it has failed, and at last in all its helpers.
            let failures: String = runs.known.into_values().filter_map(Result::err).collect();
            if ["overflow", "assert", "unsafe"].iter().any(|check| failures.contains(check)) {
                let helpers = day.needs().filter(|id| round > 0 || failures.contains(id));
                waiting.push((day, solution, helpers.chain([&*day.id]).map(Into::into).collect()));
            }
        }
    }
    let mut best = |day: &Crate| Some(judge(attempts.remove(&day.id)?, day.solution()?));
    Ok(crates.iter().filter_map(|day| Some((day.id.clone(), best(day)?))).collect())
}

/// The forms in which the day may have got its text at home, the default first.
fn forms(solution: &Solution) -> Vec<Form> {
    let texts = solution.claims.iter().map(|claim| &claim.text);
    let has_crlf = texts.chain(solution.input.iter().map(|it| &it.1)).any(|it| it.contains('\r'));
    let any = vec![Trim::Nothing, Trim::LastLineEnds, Trim::BothEnds];
    let trims = solution.cargo_aoc_form.map_or(any, |form| vec![form.trim]);
    let line_ends = [false].into_iter().chain(has_crlf.then_some(true));
    line_ends.flat_map(|crlf| trims.iter().map(move |&trim| Form { crlf, trim })).collect()
}

fn judge(mut attempts: Vec<Attempt>, solution: &Solution) -> Attempt {
    // The sort is stable, so for each form the attempt with the most checks stays first.
    let forms = forms(solution);
    attempts.sort_by_key(|it| (Reverse(it.score), forms.iter().position(|form| *form == it.form)));
    let mut best = attempts.remove(0);
    // A test may trim where `main` did not, so the default is a rival whenever it solves the input.
    let is_close = |it: &&Attempt| it.score == best.score || it.form == forms[0];
    let differs = |it: &&Attempt| {
        it.score.1 == best.score.1 && !all_same(&it.on_input, &best.on_input, same_outcome)
    };
    let rival = attempts.iter().filter(is_close).find(differs);
    let (form, is_untried) = (best.form.describe(), best.score == (0, 0));
    best.remarks.extend(match (best.on_input.iter().find_map(|it| it.as_ref().err()), rival) {
        (Some(why), _) => Some(format!("its answers may differ, as the run on its input {why}")),
        (None, Some(rival)) => {
            let other = format!("gives others {}", rival.form.describe());
            Some(format!("its answers may differ: it gets the text {form}, and {other}"))
        }
        _ if best.form != forms[0] => Some(format!("it needs the text {form}")),
        _ if is_untried && solution.cargo_aoc_form.is_none() => {
            Some("no run has shown whether it needs its text trimmed".to_owned())
        }
        _ => None,
    });
    if !best.unchecked.is_empty() {
        let crates = Vec::from_iter(best.unchecked.clone()).join(" and ");
        best.remarks.push(format!("it needs wrapping, so overflow checks are off in {crates}"));
    }
    best
}

fn gives_answer(outcome: &Outcome, answer: &str) -> bool {
    same_outcome(outcome, &Ok(vec![answer.to_owned()]))
}

fn same_outcome(one: &Outcome, other: &Outcome) -> bool {
    match (one, other) {
        (Ok(one), Ok(other)) => all_same(one, other, |one, other| store::same_answer(one, other)),
        _ => one == other,
    }
}

fn all_same<T>(one: &[T], other: &[T], is_same: impl Fn(&T, &T) -> bool) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(one, other))
}

/// The runs of one build of one day.
struct Runs<'a> {
    program: &'a Path,
    solution: &'a Solution,
    /// The outcomes so far, by the engine and the text. Several forms often give the same text.
    known: BTreeMap<(String, String), Outcome>,
}

impl Runs<'_> {
    fn attempt(&mut self, form: Form) -> Result<Attempt> {
        let (solution, engines) = (self.solution, self.solution.engines());
        let (mut attempt, (usual, parts)) = (Attempt { form, ..Attempt::default() }, &engines[0]);
        if let Some((_, text)) = &solution.input {
            let mut run = |engine: &str| self.run(engine, form.apply(text), INPUT_DEADLINE);
            attempt.on_input = vec![run(usual)?];
            // Only runs of single parts can tell how many parts have failed.
            if attempt.on_input[0].as_ref().is_err_and(|why| why.starts_with("failed")) {
                let outcomes = parts.iter().map(|solver| run(&engine_of_part(usual, solver.part)));
                attempt.on_input = outcomes.collect::<Result<_>>()?;
            }
        }
        let answers = attempt.on_input.iter().flatten().flatten();
        attempt.score.1 = answers.filter(|answer| *answer != "unsolved").count();
        for claim in &solution.claims {
            let mut confirms = |engine: &str, text: &str| {
                let engine = engine_of_part(engine, claim.part);
                let outcome = self.run(&engine, form.apply(text), EXAMPLE_DEADLINE);
                outcome.is_ok_and(|outcome| gives_answer(&outcome, &claim.answer))
            };
            if engines.iter().all(|(engine, _)| confirms(engine, &claim.text)) {
                attempt.confirmed.push(claim.clone());
                // With no input to try, the example stands in for one, and so gets a last line end.
                let like_an_input = format!("{}\n", claim.text.trim_end_matches(['\r', '\n']));
                let stands_in = solution.input.is_none() && confirms(usual, &like_an_input);
                attempt.score.0 += 1 + usize::from(stands_in);
            }
        }
        Ok(attempt)
    }

    /// Runs an engine in a process and an empty folder of its own, with no terminal.
    fn run(&mut self, engine: &str, text: String, deadline: Duration) -> Result<Outcome> {
        let key = (engine.to_owned(), text);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let folder = Staged::in_folder(&self.program.with_file_name(""))?;
        fs::write(folder.0.join("text"), &key.1)?;
        let mut command = Command::new(self.program);
        command.arg(engine).current_dir(&folder.0);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let (mut solver, end) = (Group::spawn(&mut command)?, now() + deadline);
        while solver.0.try_wait()?.is_none() && now() < end {
            thread::sleep(Duration::from_millis(1));
        }
        let read = |name| fs::read_to_string(folder.0.join(name));
        let outcome = match (solver.0.try_wait()?, read("answers"), read("failure")) {
            (None, ..) => Err(format!("was stopped after {deadline:?}")),
            (_, Ok(answers), _) => Ok(answers.split('\0').map(String::from).collect()),
            (_, _, Ok(why)) => Err(format!("failed: {why}")),
            (Some(status), ..) => Err(format!("failed with {status}")),
        };
        Ok(self.known.entry(key).or_insert(outcome).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_space_at_the_end_of_an_answer_makes_no_rival() {
        let attempt = |trim, answer: &str| Attempt {
            form: Form { crlf: false, trim },
            on_input: vec![Ok(vec![answer.to_owned()])],
            score: (0, 1),
            ..Attempt::default()
        };
        let attempts = vec![attempt(Trim::Nothing, "abc\n"), attempt(Trim::BothEnds, "abc")];
        assert_eq!(judge(attempts, &Solution::default()).remarks, [""; 0]);
    }

    #[test]
    fn white_space_at_the_end_of_an_answer_does_not_refute_a_claim() {
        assert!(gives_answer(&Ok(vec!["#. \n.#\n".to_owned()]), "#.\n.#"));
        assert!(!gives_answer(&Ok(vec![" 7".to_owned()]), "7"));
    }
}
