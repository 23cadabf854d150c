//! Changes to a text that leave the rest of it as the author wrote it.
//!
//! Every change names bytes of the old text, and all are applied at once. The new text knows where
//! its pieces came from, so that an error of the compiler's can be shown in the author's file.
//!
//! ```text
//! old      #[aoc(day1, part1)] fn one() {}
//! changes  └───── remove ─────┘▲ insert "pub "
//! new      pub fn one() {}
//! ```

use std::cmp::Reverse;
use std::ops::Range;

const INDENTATION: [char; 2] = [' ', '\t'];

pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<Change>,
}

struct Change {
    old_bytes: Range<usize>,
    new_text: String,
}

/// A changed text, which knows where each piece of it came from.
#[derive(Default)]
pub struct Edited {
    pub text: String,
    pieces: Vec<Piece>,
}

struct Piece {
    /// Where the piece starts in the new text.
    start: usize,
    /// The bytes of the old text that the piece stands for. Appended code stands for none.
    old_bytes: Option<Range<usize>>,
}

impl<'a> Edits<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, changes: Vec::new() }
    }

    pub fn replace(&mut self, old_bytes: Range<usize>, new_text: impl Into<String>) {
        self.changes.push(Change { old_bytes, new_text: new_text.into() });
    }

    pub fn insert(&mut self, byte: usize, new_text: &str) {
        self.replace(byte..byte, new_text);
    }

    /// Puts a line above the code that starts at this byte, with the same indentation.
    pub fn insert_line(&mut self, byte: usize, line: &str) {
        let before = &self.text[..byte];
        let indentation = &before[before.trim_end_matches(INDENTATION).len()..];
        self.insert(byte, &format!("{line}\n{indentation}"));
    }

    /// Removes the bytes and the spaces after them, or their whole lines if nothing else is there.
    pub fn remove(&mut self, bytes: Range<usize>) {
        let before = self.text[..bytes.start].trim_end_matches(INDENTATION);
        let after = self.text[bytes.end..].trim_start_matches(INDENTATION);
        let end_of_spaces = self.text.len() - after.len();
        let starts_line = before.is_empty() || before.ends_with('\n');
        if starts_line && after.starts_with('\n') {
            self.replace(before.len()..end_of_spaces + 1, "");
        } else {
            self.replace(bytes.start..end_of_spaces, "");
        }
    }

    /// The changed text, after a `header`. A change inside another change is dropped.
    pub fn apply(mut self, header: &str) -> Edited {
        // Of the changes that start at one place, the longest goes first.
        self.changes.sort_by_key(|change| (change.old_bytes.start, Reverse(change.old_bytes.end)));
        let mut edited = Edited { text: header.to_owned(), pieces: Vec::new() };
        // The old text is dealt with up to this byte.
        let mut done = 0;
        for Change { old_bytes, new_text } in self.changes {
            let start = old_bytes.start;
            if start < done {
                continue;
            }
            edited.push(&self.text[done..start], Some(done..start));
            edited.push(&new_text, Some(start..start));
            done = old_bytes.end;

            // A removed paragraph leaves one blank line, not two.
            let follows_blank_line = edited.text.is_empty() || edited.text.ends_with("\n\n");
            if new_text.is_empty() && follows_blank_line && self.text[done..].starts_with('\n') {
                done += 1;
            }
        }
        edited.push(&self.text[done..], Some(done..self.text.len()));
        edited
    }
}

impl Edited {
    fn push(&mut self, text: &str, old_bytes: Option<Range<usize>>) {
        self.pieces.push(Piece { start: self.text.len(), old_bytes });
        self.text += text;
    }

    /// Adds a paragraph of code at the end, after one blank line.
    pub fn append(&mut self, code: &str) {
        self.text.truncate(self.text.trim_end().len());
        self.pieces.retain(|piece| piece.start < self.text.len());
        let gap = if self.text.is_empty() { "" } else { "\n\n" };
        self.push(&format!("{gap}{code}"), None);
    }

    /// The byte of the old text that this byte of the new text came from.
    pub fn origin(&self, byte: usize) -> Option<usize> {
        let piece = self.pieces.iter().rfind(|piece| piece.start <= byte)?;
        let old_bytes = piece.old_bytes.as_ref()?;
        // All the text of a change stands for the one place where the change was made.
        Some(old_bytes.end.min(old_bytes.start + (byte - piece.start)))
    }
}
