//! What `xtask examples` prints.

use anyhow::Result;
use serde::Serialize;
use store::{Example, Proposal};

use crate::print;

/// So much of an input is enough to find it on the page.
const MOST_LINES: usize = 12;

/// One object a line.
pub fn json(proposals: &[Proposal]) -> Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        part: usize,
        input: &'a str,
        answer: &'a str,
        number: usize,
    }
    let mut shown = (1..).zip(proposals).filter(|(_, one)| !one.dropped);
    shown.try_for_each(|(number, Proposal { part, input, answer, .. })| {
        print::result(serde_json::to_string(&Line { part: *part, input, answer, number })?)
    })
}

/// Each input once a part, with the values that it may give.
pub fn text(proposals: &[Proposal]) -> Result<()> {
    let groups = [1, 2].map(|part| Example::guessed(proposals, part)).concat();
    print::to_stderr(match groups[..] {
        [] => "Nothing on the page looks like an example.",
        _ => {
            "These are guesses, the likeliest first. --keep N stores one, and --drop N hides its input."
        }
    });
    for Example { source, expected, .. } in groups {
        let answers = Vec::from_iter(expected.iter().map(|one| &*one.answer)).join(" or ");
        let numbers = Vec::from_iter(
            expected.iter().filter_map(|one| Some(format!("guess {}: {}", one.guess?, one.answer))),
        );
        let (part, input) = (expected[0].part, indented(source.text().unwrap_or_default()));
        print::result(format!(
            "Part {part} may give {answers} for:\n{input}({})\n",
            numbers.join("; ")
        ))?;
    }
    Ok(())
}

/// The first lines of an input.
pub fn indented(input: &str) -> String {
    let more = input
        .lines()
        .count()
        .checked_sub(MOST_LINES + 1)
        .map(|more| format!("({} more)", more + 1));
    let lines = input.lines().take(MOST_LINES).chain(more.as_deref());
    lines.map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}
