//! What `xtask examples` prints.

use anyhow::Result;
use store::Proposal;

use crate::print;

/// So much of an input is enough to find it on the page.
const MOST_LINES: usize = 12;

/// One object a line.
pub fn json(proposals: &[Proposal]) -> Result<()> {
    (1..).zip(proposals).filter(|(_, one)| !one.dropped).try_for_each(|(number, one)| {
        print::result(jzon::object! { part: one.part, input: &*one.input, answer: &*one.answer, number: number })
    })
}

/// Each input once a part, with the values that it may give.
pub fn text(proposals: &[Proposal]) -> Result<()> {
    let groups = [1, 2].map(|part| Proposal::by_input(proposals, part)).concat();
    print::aside(match groups[..] {
        [] => "Nothing on the page looks like an example.",
        _ => {
            "These are guesses, the likeliest first. --keep N stores one, and --drop N hides its input."
        }
    });
    for group in groups {
        let answers = Vec::from_iter(group.iter().map(|(_, one)| &*one.answer)).join(" or ");
        let numbers = Vec::from_iter(
            group.iter().map(|(number, one)| format!("guess {number}: {}", one.answer)),
        );
        let (part, input) = (group[0].1.part, indented(&group[0].1.input));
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
