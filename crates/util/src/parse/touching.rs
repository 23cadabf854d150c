//! Where a hole ends when another follows it with no fixed text between.
//!
//! ```text
//! 183│cm    a number takes all its digits
//! ab│-12    text ends where a number starts, if the next value is one
//! R│12      anything else takes one character,
//! 1│2│3     and so does a number that runs into the next
//! ```

use super::signs::MINUS;

/// What a value looks like in the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Char,
    Text,
    Integer,
    Decimal,
    /// A list of numbers, or a point.
    Numbers,
}

/// How many bytes at the start of `text` belong to a value of this kind.
#[inline]
pub(super) fn length(text: &str, kind: Kind, before_number: bool) -> usize {
    let first = text.chars().next().map_or(0, char::len_utf8);
    let number = match kind {
        Kind::Text if before_number => return first + number_start(&text[first..]).unwrap_or(0),
        Kind::Char | Kind::Text => return first,
        Kind::Integer => integer_length(text),
        Kind::Decimal => decimal_length(text),
        Kind::Numbers => {
            let belongs = |c: char| "0123456789+.,".contains(c) || MINUS.contains(&c);
            text.find(|c: char| !belongs(c) && !c.is_whitespace()).unwrap_or(text.len())
        }
    };
    if number == 0 {
        // The text is no number, and the error will show all of the text.
        text.len()
    } else if before_number && !starts_with_number(text[number..].trim_start()) {
        first
    } else {
        number
    }
}

/// Where the first number in `text` starts, with its sign.
#[inline]
pub(super) fn number_start(text: &str) -> Option<usize> {
    text.char_indices().map(|(at, _)| at).find(|&at| starts_with_number(&text[at..]))
}

#[inline]
fn starts_with_number(text: &str) -> bool {
    matches!(without_sign(text).as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
}

fn without_sign(text: &str) -> &str {
    text.strip_prefix(|c| c == '+' || MINUS.contains(&c)).unwrap_or(text)
}

/// The length of the sign and the digits that `text` starts with.
#[inline]
fn integer_length(text: &str) -> usize {
    let unsigned = without_sign(text);
    text.len() - unsigned.len() + unsigned.bytes().take_while(u8::is_ascii_digit).count()
}

/// Like [`integer_length`], with a fraction and an exponent if they have digits.
#[inline]
fn decimal_length(text: &str) -> usize {
    let mut end = integer_length(text);
    for marks in [".", "eE"] {
        if text.as_bytes().get(end).is_some_and(|mark| marks.as_bytes().contains(mark)) {
            let further = end + 1 + integer_length(&text[end + 1..]);
            if text.as_bytes()[further - 1].is_ascii_digit() {
                end = further;
            }
        }
    }
    end
}
