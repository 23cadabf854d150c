//! What `xtask examples` prints.

use anyhow::Result;
use store::Proposal;

use crate::print;

/// So much of an input is enough to find it on the page.
const MOST_LINES: usize = 12;

/// One object a line.
pub fn json(proposals: &[Proposal]) -> Result<()> {
    proposals.iter().try_for_each(|Proposal { part, input, answer }| {
        print::result(jzon::object! { part: *part, input: &**input, answer: &**answer }.dump())
    })
}

/// Each input once a part, with the values that it may give.
pub fn text(proposals: &[Proposal]) -> Result<()> {
    print::aside(match proposals {
        [] => "Nothing on the page looks like an example.",
        _ => "These are guesses, the likeliest first.",
    });
    for group in [1, 2].into_iter().flat_map(|part| Proposal::by_input(proposals, part)) {
        let (first, answers) =
            (group[0].1, Vec::from_iter(group.iter().map(|(_, one)| &*one.answer)));
        let mut entry = format!("Part {} may give {} for:\n", first.part, answers.join(" or "));
        for line in first.input.lines().take(MOST_LINES) {
            entry += &format!("{}\n", format!("    {line}").trim_end());
        }
        if let more @ 1.. = first.input.lines().count().saturating_sub(MOST_LINES) {
            entry += &format!("    ({more} more)\n");
        }
        print::result(entry)?;
    }
    Ok(())
}
