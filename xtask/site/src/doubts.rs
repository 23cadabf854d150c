//! Reasons to think that an answer is wrong, before the site locks its author out for it.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};
use cli_base::output::{self, printable};
use cli_base::{CheckRow, Verdict};
use store::Answers;
use xtask_core::{Runner, runner};

use crate::{SiteDay, answer};

/// The runner's flag for a run that `submit` can do without.
pub const DEADLINE: &str = "--timeout=10";
pub const UNBUILT: &str = "the puzzle could not be built";

/// What is known about a part, beside its answer.
pub struct Evidence {
    /// The runner's rows for the part's examples, both stored and guessed.
    rows: Result<Vec<CheckRow>>,
    /// The name and the stored answer of each example, for any part.
    example_answers: Vec<(String, String)>,
    /// The answer of part 1, if this is part 2.
    part1: Option<String>,
}

pub fn run_examples(runner: &Runner, id: &str, part: usize) -> Result<Vec<CheckRow>> {
    let args = [id, "--example", "--ALL-GUESSES", DEADLINE, &format!("--part={part}")];
    runner::rows(runner.command().args(args))
}

impl Evidence {
    /// There is no `runner` if the puzzle could not be built.
    pub fn gather(day: &SiteDay, runner: Option<&Runner>, part: usize) -> Result<Self> {
        let mut example_answers = Vec::new();
        // A file that cannot be read has a row that says so.
        let examples = store::inputs_in(&day.files.examples)?;
        for answers in examples.iter().flat_map(|example| Answers::beside(example)) {
            let name = answers.path.display().to_string();
            let stored = answers.cases().flat_map(|case| case.answers.values());
            example_answers.extend(stored.map(|answer| (name.clone(), answer.clone())));
        }
        let part1 = match part {
            1 => None,
            _ => day.accepted(1)?.or_else(|| answer::solve(day, runner?, 1, &[DEADLINE]).ok()),
        };
        let rows = runner.context(UNBUILT).and_then(|runner| run_examples(runner, day.id, part));
        Ok(Self { rows, example_answers, part1 })
    }

    /// `answer` is the text that would be sent. One that was found `by_hand` needs no solver.
    pub fn doubts(&self, answer: &str, by_hand: bool) -> Vec<String> {
        let mut doubts = Vec::new();
        let rows = self.rows.as_deref().unwrap_or_else(|error| {
            doubts.push(format!("the examples could not be run: {error:#}"));
            &[]
        });
        let text = |field: &Option<String>| field.clone().unwrap_or_default();
        let outcome = |row: &CheckRow| match (&row.actual, &row.error) {
            (Some(actual), _) => format!("it gives {actual}, and not {}", text(&row.expected)),
            (None, error) => error.clone().unwrap_or("it gives no answer".to_owned()),
        };
        let (guessed, stored): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.proposed);
        for row in stored {
            let gives_nothing = row.expected.is_some() && row.actual.is_none() && !by_hand;
            if row.part.is_none() {
                doubts.push(format!("the examples could not be run: {row}"));
            } else if row.result == Verdict::Failed || gives_nothing {
                doubts.push(format!("the example {} fails: {}", text(&row.input), outcome(row)));
            }
        }

        let is_right = |row: &CheckRow| matches!(row.result, Verdict::Passed | Verdict::Agrees);
        let likeliest = guessed.first().filter(|row| row.result == Verdict::Differs);
        if let Some(row) = likeliest.filter(|_| !rows.iter().any(is_right)) {
            let outcome = outcome(row);
            doubts.push(format!("the solver differs from the page's likeliest example: {outcome}"));
        }
        let is_part1 = self.part1.as_deref() == Some(answer);
        doubts.extend(is_part1.then(|| "it is the answer of part 1 too".to_owned()));

        // Most blocks of the page are no examples, so only the likeliest counts, or one that agrees.
        let likely = guessed.iter().enumerate().filter(|(at, row)| *at == 0 || is_right(row));
        let likely = likely.map(|(_, row)| (text(&row.input), text(&row.expected)));
        let mut examples = self.example_answers.iter().cloned().chain(likely);
        let same = examples.find(|(_, expected)| expected == answer);
        doubts.extend(same.map(|(name, _)| format!("it is the answer of an example ({name})")));
        doubts.extend(odd_look(answer).map(String::from));
        doubts
    }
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
