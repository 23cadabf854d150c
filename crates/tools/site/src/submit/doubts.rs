//! Reasons to think that an answer is wrong, before the site locks its author out for it.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};
use cli_base::output::{self, printable};
use cli_base::{CheckRow, Verdict};
use store::{Answers, Case};
use xtask_core::{Runner, runner};

use crate::{SiteDay, answer};

/// The deadline of the runs beside the answer's own, as a flag of the runner.
pub const DEADLINE: &str = "--timeout=10";
pub const UNBUILT: &str = "the puzzle could not be built";

pub fn run_examples(runner: &Runner, id: &str, part: usize) -> Result<Vec<CheckRow>> {
    let args = [id, "--example", "--ALL-GUESSES", DEADLINE, &format!("--part={part}")];
    runner::rows(runner.command().args(args))
}

impl SiteDay<'_> {
    /// `answer` is the text that would be sent. There is no `runner` if the puzzle could not be built,
    /// and an answer that was found `by_hand` needs none.
    pub fn doubts(
        &self,
        part: usize,
        answer: &str,
        runner: Option<&Runner>,
        by_hand: bool,
    ) -> Result<Vec<String>> {
        let mut doubts = Vec::new();
        let rows = runner.context(UNBUILT).and_then(|runner| run_examples(runner, self.id, part));
        let unrun = |error| doubts.push(format!("the examples could not be run: {error:#}"));
        let rows = rows.map_err(unrun).unwrap_or_default();
        let (guessed, stored): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.proposed);
        for row in stored {
            let gives_nothing = row.expected.is_some() && row.actual.is_none() && !by_hand;
            if row.part.is_none() {
                doubts.push(format!("the examples could not be run: {row}"));
            } else if row.result == Verdict::Failed || gives_nothing {
                doubts.push(format!("the example {} fails: {}", row.texts()[0], outcome(row)));
            }
        }
        let is_right = |row: &CheckRow| matches!(row.result, Verdict::Passed | Verdict::Agrees);
        let likeliest = guessed.first().filter(|row| row.result == Verdict::Differs);
        let why = likeliest.filter(|_| !rows.iter().any(is_right)).map(|row| outcome(row));
        let differs = "the solver differs from the page's likeliest example";
        doubts.extend(why.map(|why| format!("{differs}: {why}")));

        let solve_part1 = || answer::solve(self, runner?, 1, &[DEADLINE]).ok();
        if part == 2 && self.accepted(1)?.or_else(solve_part1).as_deref() == Some(answer) {
            doubts.push("it is the answer of part 1 too".to_owned());
        }

        // Most blocks of the page are no examples, so only the likeliest counts, or one that agrees.
        let mut likely = guessed.iter().enumerate().filter(|(at, row)| *at == 0 || is_right(row));
        let guess = likely.find(|(_, row)| row.expected.as_deref() == Some(answer));
        let same = self.example_with(answer)?.or(guess.and_then(|(_, row)| row.input.clone()));
        doubts.extend(same.map(|name| format!("it is the answer of an example ({name})")));
        doubts.extend(odd_look(answer).map(String::from));
        Ok(doubts)
    }

    /// The file in which an example has this answer, for any part. One that cannot be read is passed
    /// over, since the runner gives a row that says so.
    fn example_with(&self, answer: &str) -> Result<Option<String>> {
        let has_it = |case: &Case| case.answers.values().any(|stored| stored == answer);
        let examples = store::inputs_in(&self.files.examples)?;
        let mut all = examples.iter().flat_map(|example| Answers::beside(example));
        Ok(all.find(|answers| answers.cases().any(has_it)).map(|it| it.path.display().to_string()))
    }
}

/// What the solver has made of an example that it fails.
fn outcome(row: &CheckRow) -> String {
    let [.., expected, actual] = row.texts();
    let wrong = row.actual.as_ref().map(|_| format!("it gives {actual}, and not {expected}"));
    wrong.or(row.error.clone()).unwrap_or("it gives no answer".to_owned())
}

fn odd_look(answer: &str) -> Option<&'static str> {
    // Brackets or quotes, perhaps after a type's name: `Some(5)`, `Point { x: 1 }`, `[1, 2]`, `"a"`.
    let debug_print = r#"^(None|\w*\s*(\(.*\)|\[.*\]|\{.*\}|".*"|'.*'))$"#;
    match answer {
        "" => Some("it is empty"),
        "NaN" | "inf" | "-inf" => Some("it is no number, as after a division by zero"),
        _ if answer.contains('0') && answer.chars().all(|c| "-0.".contains(c)) => Some("it is 0"),
        _ => crate::matches(debug_print, answer).then_some("it looks like a debug print"),
    }
}

/// Shows the doubts, if there are any. It is an error unless the answer is to be sent all the same.
pub fn confirm(answer: &str, doubts: &[String], yes: bool) -> Result<()> {
    if doubts.is_empty() {
        return Ok(());
    }
    let reasons: String = doubts.iter().map(|doubt| format!("\n  - {doubt}")).collect();
    output::to_stderr(printable(&format!("warning: the answer {answer:?} is doubtful:{reasons}")));
    if yes {
        return Ok(());
    }
    ensure!(io::stdin().is_terminal(), "nothing was sent; --yes sends a doubtful answer");
    output::to_stderr("Send it all the same? [y/N]");
    let mut reply = String::new();
    io::stdin().read_line(&mut reply)?;
    ensure!(matches!(&*reply.trim().to_lowercase(), "y" | "yes"), "nothing was sent");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn real_answers_look_fine_and_slips_do_not() {
        for answer in
            ["7", "-10", "100", "4,6,3", "ABCDEF", "co,de,ka", "2=-1=0", "info", "nan", "0a"]
        {
            assert_eq!(odd_look(answer), None, "{answer}");
        }
        for answer in [
            "",
            "0",
            "-0",
            "0.0",
            "NaN",
            "-inf",
            "None",
            "Some(5)",
            "Ok(\"a\")",
            "[1, 2]",
            "(1, 2)",
            "\"a\"",
            "P { x: 1 }",
        ] {
            assert!(odd_look(answer).is_some(), "{answer}");
        }
    }
}
