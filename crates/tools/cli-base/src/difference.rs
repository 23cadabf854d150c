//! Shows where two answers differ, even if they are huge or look alike.

use std::fmt;

/// So many characters of a line are shown.
const WIDTH: usize = 80;
/// Of a line that is cut, so many characters are shown before the place that matters.
const LEAD: usize = 30;

/// The first place at which two answers differ. White space at the end of a line does not count.
pub struct Difference<'a> {
    /// The line and the character in it, both counted from 0.
    pub line: usize,
    pub column: usize,
    /// That line of each answer.
    expected: &'a str,
    actual: &'a str,
    /// Whether both answers are so short that they are shown whole.
    is_whole: bool,
}

impl<'a> Difference<'a> {
    pub fn between(expected: &'a str, actual: &'a str) -> Self {
        let is_short = |answer: &str| !answer.contains('\n') && answer.chars().count() <= WIDTH;
        let is_whole = is_short(expected.trim_end()) && is_short(actual.trim_end());

        let mut expected_lines = expected.lines().map(str::trim_end);
        let mut actual_lines = actual.lines().map(str::trim_end);
        let mut line = 0;
        loop {
            let (one, other) = (expected_lines.next(), actual_lines.next());
            let have_both_ended = one.is_none() && other.is_none();
            let (expected, actual) = (one.unwrap_or(""), other.unwrap_or(""));
            if expected != actual || have_both_ended {
                let column =
                    expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
                return Self { line, column, expected, actual, is_whole };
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
        write!(f, "expected {}, found {}", self.quoted(self.expected), self.quoted(self.actual))
    }
}

/// As much of a line as fits a screen, with `column` in it. Invisible characters are escaped.
pub fn excerpt(line: &str, column: usize) -> String {
    let start = if column < WIDTH - LEAD { 0 } else { column - LEAD };
    let mut shown = String::from(if start > 0 { "…" } else { "" });
    let mut characters = line.chars().skip(start);
    for character in characters.by_ref().take(WIDTH) {
        // `escape_debug` would escape quotes and backslashes too, which can be seen.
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
}
