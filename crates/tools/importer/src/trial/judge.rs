//! Picks the best of a day's attempts, and says how far the choice can be trusted.
//!
//! The attempt that gives the most of the tests' answers wins, and after that the one that solves
//! the most parts. A tie goes to the plainer form, and then to the attempt with more checks.
//!
//! ```text
//! what the attempts show                   the remark
//! the best went wrong on the input         its answers may differ, as the run on its input …
//! a rival has other answers                its answers may differ: it gets the text …
//! the best form is not the plainest        it needs the text …
//! no run gave an answer that counts        no run has shown whether it needs its text trimmed
//! ```

use std::cmp::Reverse;

use super::attempt::{self, Attempt, Score};
use super::program::Outcome;
use crate::form::Form;
use crate::read::Solution;

/// The best attempt, with its remarks. `attempts` is not empty, and has earlier rounds first.
pub fn best(mut attempts: Vec<Attempt>, day: &Solution) -> Attempt {
    let forms = attempt::forms(day);
    let rank_of_form = |attempt: &Attempt| forms.iter().position(|form| *form == attempt.form);
    // The sort is stable, so for each form the attempt with the most checks stays first.
    attempts.sort_by_key(|attempt| (Reverse(attempt.score), rank_of_form(attempt)));
    let mut best = attempts.remove(0);

    if let Some(remark) = remark_on_form(&best, &attempts, forms[0], day) {
        best.remarks.push(remark);
    }
    if !best.unchecked.is_empty() {
        let crates = Vec::from_iter(best.unchecked.clone()).join(" and ");
        best.remarks.push(format!("it needs wrapping, so overflow checks are off in {crates}"));
    }
    best
}

/// The first remark in the table above that applies.
fn remark_on_form(
    best: &Attempt,
    others: &[Attempt],
    plainest: Form,
    day: &Solution,
) -> Option<String> {
    let form = best.form.describe();
    if let Some(problem) = best.on_input.iter().find_map(Outcome::problem) {
        Some(format!("its answers may differ, as the run on its input {problem}"))
    } else if let Some(rival) = others.iter().find(|other| is_rival(other, best, plainest)) {
        let other = rival.form.describe();
        Some(format!("its answers may differ: it gets the text {form}, and gives others {other}"))
    } else if best.form != plainest {
        Some(format!("it needs the text {form}"))
    } else if best.score == Score::default() && !day.uses_cargo_aoc() {
        Some("no run has shown whether it needs its text trimmed".to_owned())
    } else {
        None
    }
}

/// Whether the other attempt may as well be the right one, and has other answers for the input.
fn is_rival(other: &Attempt, best: &Attempt, plainest: Form) -> bool {
    // A test may trim where `main` did not, so the plainest form counts even with fewer of the
    // tests' answers.
    let is_as_likely = other.score == best.score || other.form == plainest;
    let solves_as_much = other.score.solved_parts == best.score.solved_parts;
    is_as_likely && solves_as_much && !are_same(&other.on_input, &best.on_input)
}

fn are_same(ours: &[Outcome], theirs: &[Outcome]) -> bool {
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(our, their)| our.is_same_as(their))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::form::Trim;

    #[test]
    fn white_space_at_the_end_of_an_answer_makes_no_rival() {
        let attempt = |trim, answer: &str| Attempt {
            form: Form { trim, ..Form::default() },
            on_input: vec![Outcome::Answers(vec![answer.to_owned()])],
            score: Score { confirmations: 0, solved_parts: 1 },
            ..Attempt::default()
        };
        let attempts = vec![attempt(Trim::Nothing, "abc\n"), attempt(Trim::BothEnds, "abc")];
        assert_eq!(best(attempts, &Solution::default()).remarks, [""; 0]);
    }
}
