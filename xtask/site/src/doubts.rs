//! Reasons to think that an answer is wrong, before the site locks its author out for it.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use cli_base::output::printable;
use jzon::JsonValue;

use crate::print;

/// What is known about a part, beside its answer.
pub struct Evidence {
    /// The runner's rows for the part's examples and proposals.
    pub rows: Vec<JsonValue>,
    /// The name and the stored answer of each example, for either part.
    pub example_answers: Vec<(String, String)>,
    /// The answer of part 1, if this is part 2.
    pub part1: Option<String>,
}

impl Evidence {
    /// `answer` is the text that would be sent.
    pub fn doubts(&self, answer: &str) -> Vec<String> {
        let (proposed, stored): (Vec<_>, Vec<_>) =
            self.rows.iter().partition(|row| row["proposed"] == true);
        let outcome = |row: &JsonValue| match row["actual"].as_str() {
            Some(actual) => format!("it gives {actual}, and not {}", row["expected"]),
            None => row["error"].to_string(),
        };
        let failed = stored.iter().filter(|row| row["result"] == "failed");
        let mut doubts: Vec<String> = failed
            .map(|row| {
                format!(
                    "the example {} fails: {}",
                    row["input"].as_str().unwrap_or("file"),
                    outcome(row)
                )
            })
            .collect();

        let any_is_right =
            self.rows.iter().any(|row| row["result"] == "passed" || row["result"] == "agrees");
        if let Some(likeliest) =
            proposed.first().filter(|row| row["result"] == "differs" && !any_is_right)
        {
            doubts.push(format!(
                "the solver differs from the page's likeliest example: {}",
                outcome(likeliest)
            ));
        }
        if self.part1.as_deref() == Some(answer) {
            doubts.push("it is the answer of part 1 too".to_owned());
        }

        // Most blocks of the page are no examples, so only the likeliest counts, or one that agrees.
        let likely =
            proposed.iter().enumerate().filter(|(at, row)| *at == 0 || row["result"] == "agrees");
        let guessed =
            likely.map(|(_, row)| (row["input"].to_string(), row["expected"].to_string()));
        let mut examples = self.example_answers.iter().cloned().chain(guessed);
        let same = examples.find(|(_, expected)| expected == answer);
        doubts.extend(same.map(|(name, _)| format!("it is the answer of an example ({name})")));
        doubts.extend(odd_look(answer).map(String::from));
        doubts
    }
}

fn odd_look(answer: &str) -> Option<&'static str> {
    // What follows a type's name, if there is one: `Some(5)`, `Point { x: 1 }`, `[1, 2]`, `"a"`.
    let after_name =
        answer.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_').trim_start();
    let brackets = [('(', ')'), ('[', ']'), ('{', '}'), ('"', '"'), ('\'', '\'')];
    let is_enclosed = |(open, close)| after_name.starts_with(open) && after_name.ends_with(close);
    match answer {
        "" => Some("it is empty"),
        "NaN" | "inf" | "-inf" => Some("it is no number, as after a division by zero"),
        _ if answer.contains('0') && answer.chars().all(|c| "-0.".contains(c)) => Some("it is 0"),
        _ if answer == "None" || brackets.into_iter().any(is_enclosed) => {
            Some("it looks like a debug print")
        }
        _ => None,
    }
}

/// Shows the doubts, if there are any. It is an error unless the answer is to be sent all the same.
pub fn confirm(answer: &str, doubts: &[String], yes: bool) -> Result<()> {
    if doubts.is_empty() {
        return Ok(());
    }
    let reasons: String = doubts.iter().map(|doubt| format!("\n  - {doubt}")).collect();
    print::aside(printable(&format!("warning: the answer {answer:?} is doubtful:{reasons}")));
    if yes {
        return Ok(());
    } else if !io::stdin().is_terminal() {
        // Nobody is there to ask. A script gets what it asked for, unless that cannot be right.
        ensure!(!answer.is_empty(), "the answer is empty, so nothing was sent");
        return Ok(());
    }
    print::aside("Send it all the same? [y/N]");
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
