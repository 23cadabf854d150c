//! Says why a text does not follow a pattern. Nothing here runs until reading has failed.

use super::bytes::between;
use super::cursor::{Cursor, after_hole, fixed_length};
use super::{Error, quote};

/// The error for the first fixed text of `pattern` that `text` lacks, if it lacks any.
#[cold]
pub(super) fn find(text: &str, pattern: &str) -> Option<Error> {
    let whole = text.trim();
    let fault = |cursor: Cursor, expected: &str, relation: &str| {
        let rest = between(whole, cursor.text, &[]);
        Some(Error::at(text, rest, format!("expected {expected}{relation} {}", quote(rest))))
    };
    let start = Cursor { text: whole.as_bytes(), pattern: pattern.as_bytes() };
    let Some(mut cursor) = start.past_fixed() else {
        return fault(start, &quote(opening(pattern)), " at the start of");
    };
    while let Some(inside) = cursor.past_hole() {
        if inside.is_at_hole() {
            cursor = inside;
        } else if let Some(closing) = inside.find_closing() {
            cursor = closing.end;
        } else {
            let rest = between(pattern, inside.pattern, &[]);
            let fixed = opening(rest);
            let relation = if fixed.len() == rest.len() { " at the end of" } else { " in" };
            return fault(cursor, &quote(fixed), relation);
        }
    }
    if cursor.text.is_empty() { None } else { fault(cursor, "nothing more", ", found") }
}

/// Places `error` in `text`, unless its cause is a brace that `pattern` doubles as for `format!`.
#[cold]
pub(super) fn blame(error: Error, text: &str, pattern: &str) -> Error {
    for brace in ['{', '}'] {
        let has_one = text.bytes().any(|byte| byte == brace as u8);
        if has_one && !has_two(text, brace) && fixed_text_has_two(pattern, brace) {
            return Error::of_solver(format!(
                "the pattern has \"{brace}{brace}\" where the text has \"{brace}\"; a brace in a \
                 pattern matches itself, so do not double it as in `format!`"
            ));
        }
    }
    error.located(text)
}

fn has_two(text: &str, brace: char) -> bool {
    text.as_bytes().windows(2).any(|pair| pair == [brace as u8; 2])
}

fn fixed_text_has_two(mut pattern: &str, brace: char) -> bool {
    loop {
        let fixed = opening(pattern);
        if has_two(fixed, brace) {
            return true;
        }
        let Some(rest) = after_hole(&pattern.as_bytes()[fixed.len()..]) else { return false };
        pattern = between(pattern, rest, &[]);
    }
}

/// The fixed text before the first hole of `pattern`.
fn opening(pattern: &str) -> &str {
    &pattern[..fixed_length(pattern.as_bytes())]
}
