//! What stands in the holes of a pattern. A hole is cut out of the text when a value asks for it.

use super::bytes::{self, between, skip_char, skip_spaces, trim};
use super::cursor::{Closing, Cursor, KEPT};
use super::numbers::leading_integer;
use super::pieces::{Kind, Pieces, Taken, missing, unexpected};
use super::touching::Run;
use super::words::{Words, has_separator};
use super::{Integer, Value, mismatch};

/// Where the text ends that must follow the pattern.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Known,
    /// The text starts with a visible character, and ends with its first line. The pattern has no
    /// line end. A line of plain numbers ends where its pattern does, so the search for the line's
    /// end waits until a hole needs it.
    FirstLine,
}

/// The holes of a pattern that are still to be taken. If the text does not follow the pattern, the
/// holes run out early, and [`read`](Self::read) then finds the reason.
pub struct Holes<'a, 'p> {
    text: &'a str,
    end: End,
    /// `text` without the white space around it.
    trimmed: &'a str,
    /// The holes that have been cut out and not yet taken.
    run: Option<Run<'a, 'p>>,
    /// The start of the hole after `run`.
    cursor: Cursor<'a, 'p>,
}

impl<'a, 'p> Holes<'a, 'p> {
    /// The value in the holes, and how many bytes of `text` it has used. The pattern must be trimmed.
    #[inline(always)]
    pub(super) fn read<T: Value<'a>>(
        text: &'a str,
        end: End,
        pattern: &'p str,
    ) -> Taken<(T, usize)> {
        let trimmed = if end == End::Known { trim(text) } else { text };
        let cursor = Cursor { text: trimmed.as_bytes(), pattern: pattern.as_bytes() };
        let mut holes = Self { text, end, trimmed, run: None, cursor };
        let mut fault = None;
        if holes.pass_opening().is_some() {
            match T::take(&mut holes, Kind::Text) {
                Ok(value) if holes.is_finished() => {
                    return Ok((value, holes.text.len() - holes.cursor.text.len()));
                }
                Ok(_) => fault = holes.run.map(|run| unexpected(run.text, "no more values")),
                Err(error) => fault = Some(error),
            }
        }
        // A text that does not follow the pattern has its values in the wrong holes. So the fault
        // of a value counts only if all the fixed text is there.
        holes.find_end();
        let mismatch = mismatch::find(holes.text, pattern).map(Box::new);
        Err(mismatch.or(fault).expect("reading fails only for the fixed text or for a value"))
    }

    /// Moves past the fixed text before the first hole, if the text starts with it.
    #[inline(always)]
    fn pass_opening(&mut self) -> Option<()> {
        if let Some(cursor) = self.past_plain(self.cursor) {
            self.cursor = cursor;
        } else {
            self.find_end();
            self.cursor = self.cursor.past_fixed()?;
        }
        Some(())
    }

    /// Moves past the fixed text at `start`, if the text repeats it byte for byte. Such a step
    /// cannot leave the line.
    #[inline(always)]
    fn past_plain(&self, start: Cursor<'a, 'p>) -> Option<Cursor<'a, 'p>> {
        let mut cursor = start.past_same();
        if cursor.pattern.starts_with(KEPT) {
            // A `{}` loses the spaces at its start.
            loop {
                match cursor.text {
                    [b'!'..=b'~', ..] => return Some(cursor),
                    [b' ', rest @ ..] => cursor.text = rest,
                    _ => return None,
                }
            }
        }
        let is_at_end = match cursor.text {
            [] => true,
            [b'\n', ..] | [b'\r', b'\n', ..] => self.end == End::FirstLine,
            _ => false,
        };
        if is_at_end && cursor.pattern.is_empty() { Some(cursor) } else { None }
    }

    /// Cuts the text off at its end, unless that has been done.
    #[inline(always)]
    fn find_end(&mut self) {
        if self.end == End::Known {
            return;
        }
        let passed = self.text.len() - self.cursor.text.len();
        if let Some(distance) = bytes::find(self.cursor.text, b'\n') {
            self.text = &self.text[..passed + distance];
        }
        self.end = End::Known;
        self.trimmed = trim(self.text);
        self.cursor.text = &self.trimmed.as_bytes()[passed..];
    }

    /// Passes over any last holes that are dropped, and says whether text and pattern are used up.
    #[inline(always)]
    fn is_finished(&mut self) -> bool {
        if !self.cursor.pattern.is_empty() {
            self.cut_run();
        }
        // A plain step that uses the pattern up has seen the end of the line.
        let is_at_end = self.end == End::FirstLine || self.cursor.text.is_empty();
        self.run.is_none() && self.cursor.pattern.is_empty() && is_at_end
    }

    /// The start of the next hole's text, with the pattern after that hole. The result is `None`
    /// if the hole is dropped, or is part of a run that has been cut out.
    #[inline(always)]
    fn inside_hole(&self) -> Option<Cursor<'a, 'p>> {
        if self.run.is_some() {
            return None;
        }
        Some(Cursor { pattern: self.cursor.pattern.strip_prefix(KEPT)?, ..self.cursor })
    }

    /// The text of the next hole, and the start of the hole after it, if no run is needed to find
    /// them: the hole touches no other, or it is for a `char`, which the next hole cannot change.
    #[inline(always)]
    fn peek_alone(&mut self, kind: Kind) -> Option<(&'a str, Cursor<'a, 'p>)> {
        self.find_end();
        let mut start = self.inside_hole()?;
        start.text = skip_spaces(start.text);
        let second = Cursor { text: skip_char(start.text), ..start };
        let closing = if !start.is_at_hole() {
            second.find_closing()?
        } else if kind == Kind::Char && start.pattern.starts_with(KEPT) && start.text.is_ascii() {
            Closing { start: second.text, end: second }
        } else {
            return None;
        };
        Some((trim(between(self.trimmed, start.text, closing.start)), closing.end))
    }

    /// Takes the text of the next hole, whatever other holes it touches. The text must not be empty.
    fn take_from_run(&mut self, kind: Kind, follower: Kind, expected: &str) -> Taken<&'a str> {
        self.cut_run();
        let Some(run) = self.run else { return Err(missing(self.text, expected)) };
        let piece;
        (piece, self.run) = run.split_first(kind, follower)?;
        if piece.is_empty() { Err(missing(self.text, expected)) } else { Ok(piece) }
    }

    /// Cuts holes out of the text until the run has one that is kept, or no more are found.
    fn cut_run(&mut self) {
        self.find_end();
        while self.run.is_none() {
            let start = self.cursor;
            let Some(mut inside) = start.past_hole() else { return };
            while let Some(further) = inside.past_hole() {
                inside = further;
            }
            let Some(closing) = inside.find_closing() else { return };
            let holes = &start.pattern[..start.pattern.len() - inside.pattern.len()];
            self.run = Run::new(trim(between(self.trimmed, start.text, closing.start)), holes);
            self.cursor = closing.end;
        }
    }
}

impl<'a> Pieces<'a> for Holes<'a, '_> {
    type List = Words<'a>;

    #[inline(always)]
    fn next(&mut self, kind: Kind, follower: Kind, expected: &str) -> Taken<&'a str> {
        match self.peek_alone(kind) {
            Some((piece, end)) if !piece.is_empty() => {
                self.cursor = end;
                Ok(piece)
            }
            _ => self.take_from_run(kind, follower, expected),
        }
    }

    #[inline(always)]
    fn plain_integer<T: Integer>(&mut self) -> Option<T> {
        let start = self.inside_hole()?;
        // The number may touch the next hole.
        if start.pattern.starts_with(b"{") {
            return None;
        }
        let (number, text) = leading_integer(start.text)?;
        self.cursor = self.past_plain(Cursor { text, ..start })?;
        Some(number)
    }

    #[inline(always)]
    fn plain_coordinates<const N: usize>(&mut self) -> Option<[i64; N]> {
        let Cursor { mut text, pattern } = self.inside_hole()?;
        // Such a pattern could end the hole before the last coordinate.
        if matches!(pattern, [b',' | b'-' | b'0'..=b'9' | b'{', ..]) {
            return None;
        }
        let mut numbers = [0; N];
        for (axis, number) in numbers.iter_mut().enumerate() {
            if axis > 0 {
                text = text.strip_prefix(b",")?;
            }
            (*number, text) = leading_integer(text)?;
        }
        self.cursor = self.past_plain(Cursor { text, pattern })?;
        Some(numbers)
    }

    #[inline]
    fn has_value(&mut self) -> bool {
        self.cut_run();
        let Some(run) = self.run else { return false };
        if run.text.is_empty() {
            self.run = run.without_first();
        }
        !run.text.is_empty()
    }

    #[inline(always)]
    fn take_several(&mut self, follower: Kind) -> Taken<Option<&'a str>> {
        if let Some((piece, end)) = self.peek_alone(Kind::Numbers)
            && has_separator(piece)
        {
            self.cursor = end;
            return Ok(Some(piece));
        }
        self.cut_run();
        let Some(run) = self.run else { return Ok(None) };
        let has_several = match run.without_first() {
            // White space may be what stands between this hole and the next, which it touches.
            Some(_) => run.text.as_bytes().contains(&b','),
            None => has_separator(run.text),
        };
        if !has_several {
            return Ok(None);
        }
        self.take_from_run(Kind::Numbers, follower, "a list").map(Some)
    }

    #[inline]
    fn list<T>(
        &mut self,
        kind: Kind,
        follower: Kind,
        take: impl FnOnce(&mut Words<'a>) -> Taken<T>,
    ) -> Taken<T> {
        let piece = if let Some((piece, end)) = self.peek_alone(kind) {
            self.cursor = end;
            piece
        } else {
            self.cut_run();
            let is_empty_hole = self.run.is_some() && !self.has_value();
            if is_empty_hole { "" } else { self.take_from_run(kind, follower, "a list")? }
        };
        Words::read(piece, take)
    }

    #[inline]
    fn bytes_left(&self) -> usize {
        self.cursor.text.len()
    }
}
