//! The answer that `submit` sends, and the one that it stores.
//!
//! The site takes one line. Some solvers give a picture instead: several lines that draw capital
//! letters. The letters are sent then, and the picture is stored, because `test` compares what the
//! solver gives.

use anyhow::{Result, bail, ensure};
use store::same_answer;

use super::solver::Solution;

pub struct Answer {
    /// The one line that the site gets.
    pub text: String,
    /// What the solver has to give from now on: the same line, or a picture of it.
    pub stored: String,
    /// A sentence about an engine that gives another answer.
    pub disagreement: Option<String>,
}

impl Answer {
    pub fn of_solver(solution: Solution) -> Result<Self> {
        let Some(text) = as_one_line(&solution.answer) else {
            let advice = "the answer is a picture of no known letters; give them with --as TEXT";
            bail!("{advice}\n{}", solution.answer);
        };
        Ok(Self::with_text(solution, text))
    }

    /// The `text` that the user has given with `--as`. If the solver's `solution` may be the same
    /// answer, it decides what is stored.
    pub fn by_hand(text: &str, solution: Option<Solution>) -> Result<Self> {
        let text = text.trim().to_owned();
        ensure!(!text.contains('\n'), "--as takes one line");
        if let Some(solution) = solution {
            let is_unreadable_picture = as_one_line(&solution.answer).is_none();
            if is_unreadable_picture || reads_as(&solution.answer, &text) {
                return Ok(Self::with_text(solution, text));
            }
        }
        Ok(Self { stored: text.clone(), text, disagreement: None })
    }

    /// A `solution` that is sent as `text`. A picture is stored as itself, and a line as it is sent.
    fn with_text(solution: Solution, text: String) -> Self {
        let stored = if is_picture(&solution.answer) { solution.answer } else { text.clone() };
        Self { text, stored, disagreement: solution.disagreement }
    }
}

/// The line that the site would get for `answer`. For a picture this is its letters, and `None` if
/// they cannot be read.
pub fn as_one_line(answer: &str) -> Option<String> {
    if is_picture(answer) { util::letters(answer) } else { Some(answer.trim().to_owned()) }
}

/// Whether `answer` would reach the site as `text`.
pub fn reads_as(answer: &str, text: &str) -> bool {
    as_one_line(answer).is_some_and(|line| same_answer(&line, text))
}

pub fn is_picture(answer: &str) -> bool {
    answer.trim().contains('\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solution(answer: &str) -> Solution {
        Solution { answer: answer.to_owned(), disagreement: Some("differs".to_owned()) }
    }

    fn by_hand(text: &str, solved: &str) -> Answer {
        Answer::by_hand(text, Some(solution(solved))).unwrap()
    }

    #[test]
    fn a_line_is_stored_as_it_was_sent() {
        for solved in ["100 ", " 100", "100\r\n"] {
            assert_eq!(Answer::of_solver(solution(solved)).unwrap().stored, "100");
            assert_eq!(by_hand("100", solved).stored, "100");
        }
    }

    #[test]
    fn a_picture_is_sent_as_its_letters_and_stored_as_itself() {
        let picture = "#..#.#...\n#..#.#...\n####.#...\n#..#.#...\n#..#.#...\n#..#.####";
        let answer = Answer::of_solver(solution(picture)).unwrap();
        assert_eq!(answer.text, "HL");
        assert_eq!(answer.stored, picture);

        let error = Answer::of_solver(solution("#.\n##")).err().unwrap();
        assert!(error.to_string().contains("--as"));
        assert_eq!(by_hand("L", "#.\n##").stored, "#.\n##");
        assert_eq!(by_hand("HI", picture).stored, "HI");
        assert_eq!(by_hand("7", "8").stored, "7");
    }

    #[test]
    fn engines_that_disagree_count_only_against_the_solvers_own_answer() {
        assert!(Answer::of_solver(solution("7")).unwrap().disagreement.is_some());
        assert!(by_hand("7", "7").disagreement.is_some());
        assert!(by_hand("8", "7").disagreement.is_none());
    }
}
