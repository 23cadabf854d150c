//! Shows where two answers differ, even if they are huge or look alike.

use std::fmt;

/// The most characters of a line that are shown.
const WIDTH: usize = 80;
/// If the start of a line is cut off, this many characters are kept before the difference.
const LEAD: usize = 30;

/// The first place at which two answers differ. White space at the end of a line does not count.
pub struct Difference<'a> {
    /// The line and the character in it, both counted from 0.
    pub line: usize,
    pub column: usize,
    expected_line: &'a str,
    actual_line: &'a str,
    /// Whether both answers are so short that they are shown whole.
    is_whole: bool,
}

impl<'a> Difference<'a> {
    /// Finds the place. For two answers that are the same, the place is their end.
    pub fn between(expected: &'a str, actual: &'a str) -> Self {
        let is_short = |answer: &str| !answer.contains('\n') && answer.chars().count() <= WIDTH;
        let is_whole = is_short(expected.trim_end()) && is_short(actual.trim_end());

        let mut expected_lines = expected.lines().map(str::trim_end);
        let mut actual_lines = actual.lines().map(str::trim_end);
        let mut line = 0;
        loop {
            let next_expected = expected_lines.next();
            let next_actual = actual_lines.next();
            let have_both_ended = next_expected.is_none() && next_actual.is_none();
            // The shorter answer counts as going on with empty lines.
            let expected_line = next_expected.unwrap_or("");
            let actual_line = next_actual.unwrap_or("");
            if expected_line != actual_line || have_both_ended {
                let pairs = expected_line.chars().zip(actual_line.chars());
                let column = pairs.take_while(|(expected, actual)| expected == actual).count();
                return Self { line, column, expected_line, actual_line, is_whole };
            }
            line += 1;
        }
    }

    /// The piece of a line around the difference. The character that differs is escaped unless it
    /// is ASCII, since it may look just like the other.
    fn quoted(&self, line: &str) -> String {
        let mut marked = String::new();
        for (column, character) in line.chars().enumerate() {
            if column == self.column && !character.is_ascii() {
                marked.extend(character.escape_unicode());
            } else {
                marked.push(character);
            }
        }
        format!("\"{}\"", excerpt(&marked, self.column))
    }
}

/// As in `line 2, character 9001: expected "…aa1zz…", found "…aa2zz…"`.
impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_whole {
            write!(f, "line {}, character {}: ", self.line + 1, self.column + 1)?;
        }
        let expected = self.quoted(self.expected_line);
        let actual = self.quoted(self.actual_line);
        write!(f, "expected {expected}, found {actual}")
    }
}

/// As much of a line as fits a screen, with `column` in it. Invisible characters are escaped.
pub fn excerpt(line: &str, column: usize) -> String {
    let fits_whole = line.chars().nth(WIDTH).is_none();
    let start = if fits_whole { 0 } else { column.saturating_sub(LEAD) };
    let mut shown = String::from(if start > 0 { "…" } else { "" });
    let mut characters = line.chars().skip(start);
    for character in characters.by_ref().take(WIDTH) {
        // Quotes and backslashes are visible as they are, but `escape_debug` would escape them too.
        if character.is_ascii_graphic() {
            shown.push(character);
        } else {
            shown.extend(character.escape_debug());
        }
    }
    if characters.next().is_some() {
        shown.push('…');
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_difference_is_named_and_can_be_seen() {
        for (expected, actual, shown) in [
            ("4", "5 \n", r#"expected "4", found "5""#),
            ("a b", "a\tb", r#"expected "a b", found "a\tb""#),
            ("-1", "−1", r#"expected "-1", found "\u{2212}1""#),
            ("a \n\nb", "a", r#"line 3, character 1: expected "b", found """#),
        ] {
            assert_eq!(Difference::between(expected, actual).to_string(), shown);
        }
    }

    #[test]
    fn an_answer_that_fits_is_shown_whole_wherever_it_differs() {
        let start = "7".repeat(WIDTH - 1);
        let shown = Difference::between(&format!("{start}1"), &format!("{start}2")).to_string();
        assert_eq!(shown, format!(r#"expected "{start}1", found "{start}2""#));
    }
}
