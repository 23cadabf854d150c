//! A short cut for the usual line, which has the pattern's fixed text byte for byte and one number
//! or word in each hole.
//!
//! Such a line is read in one pass, with no search for the end of a hole. Every other line gives
//! `None` here and is then read by the full rules, which also word the errors.

use super::numbers::read_digits;
use super::pattern::{Hole, Pattern};
use super::{Integer, Value};

/// The value at the start of `text`, and the text after the end of the pattern.
#[inline(always)]
pub(super) fn read<'a, T: Value<'a>>(pattern: &Pattern, text: &'a str) -> Option<(T, &'a str)> {
    let mut line = Tidy { text, at: 0, holes: &pattern.holes };
    line.pass(pattern.opening)?;
    let value = T::take_tidy(&mut line)?;
    line.holes.is_empty().then_some((value, text.get(line.at..)?))
}

/// A place in a text, and the holes that are still to be filled from there.
pub struct Tidy<'a, 'p> {
    text: &'a str,
    at: usize,
    holes: &'p [Hole<'p>],
}

impl<'a, 'p> Tidy<'a, 'p> {
    #[inline(always)]
    pub(super) fn integer<T: Integer>(&mut self) -> Option<T> {
        let closing = self.open_hole(false)?;
        let bytes = self.text.as_bytes();
        let is_negative = bytes.get(self.at) == Some(&b'-');
        let (number, end) = read_digits(bytes, self.at + usize::from(is_negative), is_negative);
        self.at = end;
        self.pass(closing).and(number)
    }

    /// Takes one visible ASCII character, and unless `is_char`, more up to the closing text.
    #[inline(always)]
    pub(super) fn word(&mut self, is_char: bool) -> Option<&'a str> {
        let (closing, start) = (self.open_hole(is_char)?, self.at);
        let mut bytes = self.text.as_bytes()[start..].iter();
        bytes.next().filter(|first| first.is_ascii_graphic())?;
        let belongs = |byte: &u8| byte.is_ascii_graphic() && closing.bytes().next() != Some(*byte);
        self.at += 1 + bytes.take_while(|byte| !is_char && belongs(byte)).count();
        let word = self.text.get(start..self.at)?;
        self.pass(closing).map(|()| word)
    }

    /// Moves past the spaces at the start of the next hole, and gives the hole's closing text.
    #[inline(always)]
    fn open_hole(&mut self, may_touch_next: bool) -> Option<&'p str> {
        let hole = self.holes.split_off_first()?;
        while self.text.as_bytes().get(self.at) == Some(&b' ') {
            self.at += 1;
        }
        (hole.is_kept && (may_touch_next || !hole.touches_next)).then_some(hole.closing)
    }

    /// Moves past `fixed`, which is so short that a loop is quicker than a call to compare it.
    #[inline(always)]
    fn pass(&mut self, fixed: &str) -> Option<()> {
        for byte in fixed.as_bytes() {
            self.text.as_bytes().get(self.at).filter(|&found| found == byte)?;
            self.at += 1;
        }
        Some(())
    }
}
