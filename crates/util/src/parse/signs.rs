//! The characters beyond ASCII that web pages and word processors put into numbers.
//!
//! A minus sign in any of its forms is read as `-`. A character that leaves the value in doubt is
//! an error, since to skip the character would give another number in silence.

use super::Error;

/// The forms of `-`: the minus of mathematics, then the small, wide, raised and heavy forms, and
/// the two hyphens.
pub(super) const MINUS: [char; 8] = ['-', '−', '﹣', '－', '˗', '➖', '‐', '‑'];

/// Characters that may be a minus sign or mere punctuation.
const DASHES: [char; 10] = ['‒', '–', '—', '―', '⁃', '⁻', '₋', '﹘', '⸺', '⸻'];

/// `numeral`, which is known to be one number, with `-` for each minus sign or dash.
pub(super) fn with_ascii_signs(numeral: &str) -> String {
    let to_ascii = |c| if MINUS.contains(&c) || DASHES.contains(&c) { '-' } else { c };
    numeral.chars().map(to_ascii).collect()
}

/// Refuses a text whose numbers cannot be told from the digits 0 to 9 and the minus signs.
#[inline]
pub(super) fn check(text: &str) -> Result<(), Error> {
    if text.is_ascii() { Ok(()) } else { check_each_character(text) }
}

fn check_each_character(text: &str) -> Result<(), Error> {
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        if let Some(advice) = doubt(previous, c, &text[at + c.len_utf8()..]) {
            let message = format!("{c:?} (U+{:04X}) {advice}", c as u32);
            return Err(Error::at(text, &text[at..], message));
        }
        previous = c;
    }
    Ok(())
}

/// Why `c` leaves a number in doubt when it stands between `previous` and `rest`, if it does.
fn doubt(previous: char, c: char, rest: &str) -> Option<&'static str> {
    let after_digit = previous.is_ascii_digit();
    let digit_follows =
        || rest.chars().find(|&c| !is_hidden(c)).is_some_and(|c| c.is_ascii_digit());
    if c.is_numeric() && !c.is_ascii() {
        Some("is not one of the digits 0 to 9")
    } else if DASHES.contains(&c) && !after_digit && digit_follows() {
        Some("may be a minus sign or a dash; write '-' or a space in its place")
    } else if is_hidden(c) && (after_digit || MINUS.contains(&previous)) && digit_follows() {
        Some("may be part of a number or stand between two; delete it or write a space")
    } else {
        None
    }
}

/// Whether `c` has no width, or is one of the narrow spaces that group thousands.
fn is_hidden(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{2007}' | '\u{2009}'..='\u{200f}' | '\u{feff}')
        || matches!(c, '\u{202a}'..='\u{202f}' | '\u{2060}'..='\u{2069}' | '\u{fe0f}')
}
