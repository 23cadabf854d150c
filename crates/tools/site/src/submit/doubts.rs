//! Reasons to think that an answer is wrong, before the site locks its author out for it.
//!
//! A doubt is one sentence for the user, who then decides. Each row of this table is one function.
//!
//! | the evidence | the doubt |
//! |---|---|
//! | the other engines | one gives another answer |
//! | the files of examples and guesses | one cannot be read, so its check is missing |
//! | the stored examples | the solver fails one |
//! | the guessed examples | the solver differs from the likeliest, and gets no example right |
//! | part 1 | part 2 has the same answer |
//! | the examples' answers | the answer is one of them |
//! | the answer's look | it is empty, 0, no number, or a debug print |

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use cli_base::difference::excerpt;
use cli_base::output::{self, printable};
use cli_base::{CheckRow, Verdict};
use store::{Answers, same_answer};

use super::Submission;
use super::answer::reads_as;

impl Submission<'_> {
    /// Shows the doubts, if there are any, and fails unless the answer is to be sent all the same.
    pub fn confirm(&self) -> Result<()> {
        let doubts = self.doubts()?;
        if doubts.is_empty() {
            return Ok(());
        }
        let mut warning = format!("warning: the answer {:?} is doubtful:", self.answer.text);
        for doubt in doubts {
            warning += &format!("\n  - {doubt}");
        }
        output::to_stderr(printable(&warning));
        if self.args.yes { Ok(()) } else { ask_whether_to_send() }
    }

    fn doubts(&self) -> Result<Vec<String>> {
        let mut doubts = Vec::new();
        doubts.extend(self.answer.disagreement.clone());
        let rows = match self.solver.run_examples(self.part) {
            Ok(rows) => rows,
            Err(error) => {
                doubts.push(format!("the examples could not be run: {error:#}"));
                Vec::new()
            }
        };
        doubts.extend(unreadable_files(&rows));
        doubts.extend(self.failed_examples(&rows));
        doubts.extend(differing_guess(&rows));
        doubts.extend(self.same_as_part_1()?);
        doubts.extend(self.same_as_an_example(&rows)?);
        doubts.extend(odd_look(&self.answer.text).map(String::from));
        Ok(doubts)
    }

    fn failed_examples(&self, rows: &[CheckRow]) -> Vec<String> {
        // Whoever has found the answer by hand may have no solver for the part.
        let needs_solver = self.args.text.is_none();
        let mut doubts = Vec::new();
        for row in rows {
            if row.proposed || row.part.is_none() {
                continue;
            }
            let gives_nothing = row.expected.is_some() && row.actual.is_none();
            if row.result == Verdict::Failed || (gives_nothing && needs_solver) {
                let name = row.input.as_deref().unwrap_or_default();
                doubts.push(format!("the example {name} fails: {}", outcome(row)));
            }
        }
        doubts
    }

    fn same_as_part_1(&self) -> Result<Option<String>> {
        if self.part == 1 {
            return Ok(None);
        }
        let first = self.day.accepted(1)?.or_else(|| self.solver.answer_of_part_1());
        if first.is_some_and(|first| reads_as(&first, &self.answer.text)) {
            return Ok(Some("it is the answer of part 1 too".to_owned()));
        }
        Ok(None)
    }

    fn same_as_an_example(&self, rows: &[CheckRow]) -> Result<Option<String>> {
        let stored = self.stored_example_with_answer()?;
        let name = stored.or_else(|| guess_with_answer(rows, &self.answer.text));
        Ok(name.map(|name| format!("it is the answer of an example ({name})")))
    }

    /// The file in which an example has this answer, for any part.
    fn stored_example_with_answer(&self) -> Result<Option<String>> {
        for example in store::inputs_in(&self.day.files.examples)? {
            // A file that cannot be read is a doubt of its own.
            let Ok(answers) = Answers::beside(&example) else { continue };
            for case in answers.cases() {
                for (&part, stored) in &case.answers {
                    if same_answer(stored, &self.answer.text) {
                        let file = answers.file_of(&case.options, part);
                        return Ok(Some(file.display().to_string()));
                    }
                }
            }
        }
        Ok(None)
    }
}

/// The runner gives a row with no part for each file that it cannot check.
fn unreadable_files(rows: &[CheckRow]) -> Vec<String> {
    let unreadable = rows.iter().filter(|row| row.part.is_none());
    unreadable.map(|row| format!("the examples could not be run: {row}")).collect()
}

fn differing_guess(rows: &[CheckRow]) -> Option<String> {
    let likeliest = guessed(rows).next()?;
    if likeliest.result != Verdict::Differs || rows.iter().any(is_right) {
        return None;
    }
    Some(format!("the solver differs from the page's likeliest example: {}", outcome(likeliest)))
}

/// The name of a guess that has this answer. Most blocks of a page are no examples, so only the
/// likeliest guess counts, or one that the solver agrees with.
fn guess_with_answer(rows: &[CheckRow], answer: &str) -> Option<String> {
    for (rank, row) in guessed(rows).enumerate() {
        let is_likely = rank == 0 || is_right(row);
        let has_answer = row.expected.as_ref().is_some_and(|guess| same_answer(guess, answer));
        if is_likely && has_answer {
            return row.input.clone();
        }
    }
    None
}

/// The rows of the guesses, the likeliest first.
fn guessed(rows: &[CheckRow]) -> impl Iterator<Item = &CheckRow> {
    rows.iter().filter(|row| row.proposed && row.part.is_some())
}

fn is_right(row: &CheckRow) -> bool {
    matches!(row.result, Verdict::Passed | Verdict::Agrees)
}

/// What the solver has made of an example that it fails.
fn outcome(row: &CheckRow) -> String {
    let Some(actual) = &row.actual else {
        return row.error.clone().unwrap_or("it gives no answer".to_owned());
    };
    let expected = row.expected.as_deref().unwrap_or_default();
    format!("it gives {}, and not {}", excerpt(actual, 0), excerpt(expected, 0))
}

fn odd_look(answer: &str) -> Option<&'static str> {
    // Brackets or quotes, perhaps after a type's name: `Some(5)`, `Point { x: 1 }`, `[1, 2]`, `"a"`.
    const DEBUG_PRINT: &str = r#"^(None|\w*\s*(\(.*\)|\[.*\]|\{.*\}|".*"|'.*'))$"#;
    let is_zero = answer.contains('0') && answer.chars().all(|sign| "-0.".contains(sign));
    if answer.is_empty() {
        Some("it is empty")
    } else if matches!(answer, "NaN" | "inf" | "-inf") {
        Some("it is no number, as after a division by zero")
    } else if is_zero {
        Some("it is 0")
    } else if crate::contains_pattern(DEBUG_PRINT, answer) {
        Some("it looks like a debug print")
    } else {
        None
    }
}

/// Fails unless the user says yes at a terminal.
fn ask_whether_to_send() -> Result<()> {
    ensure!(io::stdin().is_terminal(), "nothing was sent; --yes sends a doubtful answer");
    output::to_stderr("Send it all the same? [y/N]");
    let mut reply = String::new();
    io::stdin().read_line(&mut reply)?;
    let reply = reply.trim().to_lowercase();
    ensure!(reply == "y" || reply == "yes", "nothing was sent");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn real_answers_look_fine_and_slips_do_not() {
        let real =
            ["7", "-10", "100", "4,6,3", "ABCDEF", "co,de,ka", "2=-1=0", "info", "nan", "0a"];
        for answer in real {
            assert_eq!(odd_look(answer), None, "{answer}");
        }
        let numbers = ["", "0", "-0", "0.0", "NaN", "-inf"];
        let prints = ["None", "Some(5)", "Ok(\"a\")", "[1, 2]", "(1, 2)", "\"a\"", "P { x: 1 }"];
        for answer in numbers.into_iter().chain(prints) {
            assert!(odd_look(answer).is_some(), "{answer}");
        }
    }
}
