//! What `cargo xtask examples` prints.

use anyhow::Result;
use cli_base::output;
use store::{Files, Guess};

use super::promote;

/// So much of an input is enough to find it on the page.
const MOST_LINES: usize = 12;

/// The guesses that are not dropped, the likeliest first within each part.
pub struct Listing(Vec<Entry>);

/// One guess, with the keys of its line of JSON.
#[derive(serde::Serialize)]
struct Entry {
    #[serde(flatten)]
    guess: Guess,
    number: usize,
    /// Whether the guess is a stored example by now.
    stored: bool,
}

impl Listing {
    pub fn of_no_puzzle(guesses: Vec<Guess>) -> Self {
        let mut entries = Vec::new();
        for (number, guess) in (1..).zip(guesses) {
            if !guess.dropped {
                entries.push(Entry { guess, number, stored: false });
            }
        }
        Self(entries)
    }

    /// Marks the guesses that are among the puzzle's examples.
    pub fn of_puzzle(guesses: Vec<Guess>, files: &Files) -> Self {
        let mut listing = Self::of_no_puzzle(guesses);
        for entry in &mut listing.0 {
            entry.stored = promote::is_stored(files, &entry.guess);
        }
        listing
    }

    /// Prints one object a line.
    pub fn print_json(&self) -> Result<()> {
        for entry in &self.0 {
            output::print_json(entry)?;
        }
        Ok(())
    }

    /// Prints each input once a part, with the values that it may give.
    pub fn print_text(&self) -> Result<()> {
        if self.0.is_empty() {
            output::to_stderr("Nothing on the page looks like an example.");
            return Ok(());
        }
        let advice = "--keep N stores one, and --drop N hides its input";
        output::to_stderr(format!("These are guesses, the likeliest first. {advice}."));
        for group in self.groups() {
            output::print(describe(&group))?;
        }
        Ok(())
    }

    /// The entries in groups, each of which has one part and one input.
    fn groups(&self) -> Vec<Vec<&Entry>> {
        let mut groups: Vec<Vec<&Entry>> = Vec::new();
        for entry in &self.0 {
            match groups.iter_mut().find(|group| group[0].guess.is_like(&entry.guess)) {
                Some(group) => group.push(entry),
                None => groups.push(vec![entry]),
            }
        }
        groups.sort_by_key(|group| group[0].guess.part);
        groups
    }
}

/// ```text
/// Part 1 may give 12 or 5 for:
///     3 4 5
/// (guess 1: 12, stored; guess 2: 5)
/// ```
fn describe(group: &[&Entry]) -> String {
    let mut answers = Vec::new();
    let mut numbered = Vec::new();
    for Entry { guess, number, stored } in group {
        let mark = if *stored { ", stored" } else { "" };
        answers.push(guess.answer.as_str());
        numbered.push(format!("guess {number}: {}{mark}", guess.answer));
    }
    let Guess { part, input, .. } = &group[0].guess;
    let answers = answers.join(" or ");
    let numbered = numbered.join("; ");
    format!("Part {part} may give {answers} for:\n{}({numbered})\n", indented(input))
}

/// The first lines of an input.
pub fn indented(input: &str) -> String {
    let mut text = String::new();
    for line in input.lines().take(MOST_LINES) {
        text += format!("    {line}").trim_end();
        text += "\n";
    }
    let left_out = input.lines().skip(MOST_LINES).count();
    if left_out > 0 {
        text += &format!("    ({left_out} more)\n");
    }
    text
}
