//! What `xtask examples` prints.

use anyhow::Result;
use cli_base::output;
use store::{Example, Expected, Guess};

/// So much of an input is enough to find it on the page.
const MOST_LINES: usize = 12;

/// Tells whether a guess is a stored example by now.
type IsStored<'a> = &'a dyn Fn(&Guess) -> bool;

/// One object a line.
pub fn json(proposals: &[Guess], is_stored: IsStored) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Line<'a> {
        #[serde(flatten)]
        guess: &'a Guess,
        number: usize,
        stored: bool,
    }
    let shown = (1..).zip(proposals).filter(|(_, guess)| !guess.dropped);
    let mut lines = shown.map(|(number, guess)| Line { guess, number, stored: is_stored(guess) });
    lines.try_for_each(|line| output::print(serde_json::to_string(&line)?))
}

/// Each input once a part, with the values that it may give.
pub fn text(proposals: &[Guess], is_stored: IsStored) -> Result<()> {
    let groups = [1, 2].map(|part| Example::guessed(proposals, part)).concat();
    let advice = "--keep N stores one, and --drop N hides its input";
    output::to_stderr(match groups[..] {
        [] => "Nothing on the page looks like an example.".to_owned(),
        _ => format!("These are guesses, the likeliest first. {advice}."),
    });
    let numbered = |Expected { guess, answer, .. }: &Expected| {
        let mark = if is_stored(&proposals[(*guess)? - 1]) { ", stored" } else { "" };
        Some(format!("guess {}: {answer}{mark}", (*guess)?))
    };
    for Example { source, expected, .. } in groups {
        let answers = Vec::from_iter(expected.iter().map(|one| &*one.answer)).join(" or ");
        let numbers = Vec::from_iter(expected.iter().filter_map(numbered)).join("; ");
        let (part, input) = (expected[0].part, indented(source.text().unwrap_or_default()));
        output::print(format!("Part {part} may give {answers} for:\n{input}({numbers})\n"))?;
    }
    Ok(())
}

/// The first lines of an input.
pub fn indented(input: &str) -> String {
    let more = input.lines().skip(MOST_LINES).count();
    let more = (more > 0).then(|| format!("({more} more)"));
    let lines = input.lines().take(MOST_LINES).chain(more.as_deref());
    lines.map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}
