//! Tries a day in one form of its text: on the real input, and on the text of each claim.
//!
//! ```text
//! form                        claims confirmed   parts solved
//! untrimmed                   0                  0               `"41\n".parse()` panics
//! without the last line end   2                  2
//! ```

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;

use super::program::{Outcome, Program};
use crate::convert::engine_of_part;
use crate::form::{Form, LineEnds, Trim};
use crate::read::{Claim, Engine, Solution};

const TIME_FOR_INPUT: Duration = Duration::from_secs(10);
const TIME_FOR_EXAMPLE: Duration = Duration::from_secs(2);

/// The runs of one day in one form, with one choice of checks.
#[derive(Default)]
pub struct Attempt {
    pub form: Form,
    /// The crates that had no overflow checks.
    pub unchecked: BTreeSet<String>,
    /// The claims that every engine has confirmed.
    pub confirmed: Vec<Claim>,
    /// The run on the real input, or a run of each part if that one failed.
    pub on_input: Vec<Outcome>,
    pub score: Score,
    /// What the user should know of the trial. Only the best attempt gets remarks.
    pub remarks: Vec<String>,
}

/// How well an attempt went. The greater is the better, so the order of the fields matters.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    /// How often a test's answer came out.
    pub confirmations: usize,
    /// How many parts gave an answer for the real input.
    pub solved_parts: usize,
}

/// The forms in which the day may have got its text from the author's runner, the plainest first.
pub fn forms(day: &Solution) -> Vec<Form> {
    let trims = match day.cargo_aoc_form {
        Some(form) => vec![form.trim],
        None => vec![Trim::Nothing, Trim::LastLineEnds, Trim::BothEnds],
    };
    let mut all_line_ends = vec![LineEnds::Lf];
    let input_has_crlf = day.input.as_ref().is_some_and(|input| input.text.contains('\r'));
    if input_has_crlf || day.claims.iter().any(|claim| claim.text.contains('\r')) {
        all_line_ends.push(LineEnds::CrLf);
    }

    let mut forms = Vec::new();
    for line_ends in all_line_ends {
        for &trim in &trims {
            forms.push(Form { line_ends, trim });
        }
    }
    forms
}

/// Runs the day's program on the input and on the claims, each in this form, and scores the runs.
pub fn make(program: &mut Program, day: &Solution, form: Form) -> Result<Attempt> {
    let engines = day.engines();
    let usual = &engines[0];
    let mut attempt = Attempt { form, ..Attempt::default() };

    if let Some(input) = &day.input {
        attempt.on_input = run_on_input(program, usual, &form.apply(&input.text))?;
        let answers = attempt.on_input.iter().flat_map(Outcome::answers);
        attempt.score.solved_parts = answers.filter(|answer| *answer != "unsolved").count();
    }

    for claim in &day.claims {
        let text = form.apply(&claim.text);
        if !engines.iter().all(|engine| confirms(program, engine, claim, &text)) {
            continue;
        }
        attempt.confirmed.push(claim.clone());
        attempt.score.confirmations += 1;

        // With no input to try, the example stands in for one, and so gets a last line end.
        let like_an_input = format!("{}\n", claim.text.trim_end_matches(['\r', '\n']));
        if day.input.is_none() && confirms(program, usual, claim, &form.apply(&like_an_input)) {
            attempt.score.confirmations += 1;
        }
    }
    Ok(attempt)
}

/// Runs the engine on the input. If that fails, each part is run alone, to see which of them work.
fn run_on_input(program: &mut Program, engine: &Engine, text: &str) -> Result<Vec<Outcome>> {
    let whole = program.run(engine.name, text.to_owned(), TIME_FOR_INPUT)?;
    if let Outcome::Answers(_) | Outcome::Stopped(_) = whole {
        return Ok(vec![whole]);
    }
    let mut outcomes = Vec::new();
    for solver in &engine.solvers {
        let part_alone = engine_of_part(engine.name, solver.part);
        outcomes.push(program.run(&part_alone, text.to_owned(), TIME_FOR_INPUT)?);
    }
    Ok(outcomes)
}

/// Whether the engine gives the claim's answer to the claim's part, when it is run on `text`.
fn confirms(program: &mut Program, engine: &Engine, claim: &Claim, text: &str) -> bool {
    let part_alone = engine_of_part(engine.name, claim.part);
    let outcome = program.run(&part_alone, text.to_owned(), TIME_FOR_EXAMPLE);
    outcome.is_ok_and(|outcome| outcome.is_answer(&claim.answer))
}
