//! Quick steps through the bytes of a text.
//!
//! The methods of `str` decode each character, or prepare for a long search. Both cost more than
//! the work itself on the short ASCII lines of a puzzle. White space here is all of Unicode's, as
//! for `str::trim`.

/// Where `wanted` first occurs in `bytes`.
#[inline(always)]
pub(super) fn find(bytes: &[u8], wanted: u8) -> Option<usize> {
    find_marked(bytes, |word| {
        // A wanted byte becomes 0, which gains its top bit when 1 is subtracted.
        let word = word ^ eight_times(wanted);
        word.wrapping_sub(eight_times(1)) & !word
    })
}

/// Where the first byte is that is a space, a control character or beyond ASCII.
#[inline(always)]
pub(super) fn find_possible_space(bytes: &[u8]) -> Option<usize> {
    // A byte below `!` gains its top bit when `!` is subtracted, and one beyond ASCII has that bit.
    find_marked(bytes, |word| word.wrapping_sub(eight_times(b'!')) | word)
}

/// Looks at eight bytes at a time, as one word. `mark` must set the top bit of the first byte that
/// is sought, and of no byte before that one.
#[inline(always)]
fn find_marked(bytes: &[u8], mark: impl Fn(u64) -> u64) -> Option<usize> {
    let mut rest = bytes;
    while let Some((word, after)) = rest.split_first_chunk::<8>() {
        let marks = mark(u64::from_le_bytes(*word)) & eight_times(0x80);
        if marks != 0 {
            return Some(bytes.len() - rest.len() + marks.trailing_zeros() as usize / 8);
        }
        rest = after;
    }
    let in_rest = rest.iter().position(|&byte| mark(byte.into()) & 0x80 != 0)?;
    Some(bytes.len() - rest.len() + in_rest)
}

#[inline(always)]
fn eight_times(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// What follows the first character of `bytes`, if they start with white space.
#[inline(always)]
pub(super) fn after_space(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'!'..=b'~', ..] => None,
        [b' ' | b'\t'..=b'\r', rest @ ..] => Some(rest),
        [0x80..=0xff, ..] => after_wide_space(bytes),
        _ => None,
    }
}

/// [`after_space`] beyond ASCII, where white space takes up to three bytes.
#[cold]
fn after_wide_space(bytes: &[u8]) -> Option<&[u8]> {
    let start = bytes[..bytes.len().min(3)].utf8_chunks().next()?;
    let first = start.valid().chars().next()?;
    if first.is_whitespace() { Some(&bytes[first.len_utf8()..]) } else { None }
}

/// `bytes` without the white space at their start.
#[inline(always)]
pub(super) fn skip_spaces(mut bytes: &[u8]) -> &[u8] {
    while let Some(rest) = after_space(bytes) {
        bytes = rest;
    }
    bytes
}

/// `bytes` without their first character, if they have one.
#[inline(always)]
pub(super) fn skip_char(bytes: &[u8]) -> &[u8] {
    match bytes {
        [] => bytes,
        [0..0x80, rest @ ..] => rest,
        // The first byte of a wider character has a leading 1 for each of the character's bytes.
        [first, ..] => &bytes[first.leading_ones() as usize..],
    }
}

/// The same as `text.trim()`.
#[inline(always)]
pub(super) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => text,
        _ => text.trim(),
    }
}

/// Whether `text` has nothing but white space.
#[inline(always)]
pub(super) fn is_blank(text: &str) -> bool {
    skip_spaces(text.as_bytes()).is_empty()
}

/// The part of `text` from the start of `from` to the start of `to`. Both are ends of `text`.
#[inline(always)]
pub(super) fn between<'a>(text: &'a str, from: &[u8], to: &[u8]) -> &'a str {
    &text[text.len() - from.len()..text.len() - to.len()]
}
