//! Changes to a text that leave the rest of it as the author wrote it.

use std::ops::Range;

pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

/// A changed text, which knows where each piece of it came from.
#[derive(Default)]
pub struct Edited {
    pub text: String,
    /// Where each piece starts in the new text, and the bytes of the old text that it stands for.
    pieces: Vec<(usize, Range<usize>)>,
}

impl<'a> Edits<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, changes: Vec::new() }
    }

    pub fn replace(&mut self, bytes: Range<usize>, new: impl Into<String>) {
        self.changes.push((bytes, new.into()));
    }

    pub fn insert(&mut self, at: usize, new: &str) {
        self.replace(at..at, new);
    }

    /// Puts a line above the one that starts `at`, with the same indentation.
    pub fn insert_line(&mut self, at: usize, line: &str) {
        let before = &self.text[..at];
        let indentation = &before[before.trim_end_matches([' ', '\t']).len()..];
        self.replace(at..at, format!("{line}\n{indentation}"));
    }

    /// Removes the bytes, and their lines if nothing else is on them.
    pub fn remove(&mut self, bytes: Range<usize>) {
        let before = self.text[..bytes.start].trim_end_matches([' ', '\t']);
        let after = self.text[bytes.end..].trim_start_matches([' ', '\t']);
        let end = self.text.len() - after.len();
        let is_alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
        self.replace(if is_alone { before.len()..end + 1 } else { bytes.start..end }, "");
    }

    /// The changed text, after a `header`. A change inside another change is dropped.
    pub fn apply(mut self, header: &str) -> Edited {
        // Of the changes that start at one place, the longest goes first.
        self.changes.sort_by_key(|(bytes, _)| (bytes.start, usize::MAX - bytes.end));
        let (mut result, mut done) = (Edited { text: header.to_owned(), pieces: Vec::new() }, 0);
        for (bytes, new) in self.changes {
            if bytes.start < done {
                continue;
            }
            result.push(&self.text[done..bytes.start], done..bytes.start);
            result.push(&new, bytes.start..bytes.start);
            done = bytes.end;
            // A removed paragraph leaves one blank line, not two.
            if new.is_empty() && (result.text.is_empty() || result.text.ends_with("\n\n")) {
                done += usize::from(self.text[done..].starts_with('\n'));
            }
        }
        result.push(&self.text[done..], done..self.text.len());
        result
    }
}

impl Edited {
    fn push(&mut self, piece: &str, old: Range<usize>) {
        self.pieces.push((self.text.len(), old));
        self.text += piece;
    }

    /// Adds a paragraph of code at the end. The paragraph stands for nothing in the old text.
    pub fn append(&mut self, code: &str) {
        self.text.truncate(self.text.trim_end().len());
        self.pieces.retain(|(start, _)| *start < self.text.len());
        self.push(if self.text.is_empty() { "" } else { "\n\n" }, usize::MAX..usize::MAX);
        self.text += code;
    }

    /// The byte of the old text that this byte of the new text came from.
    pub fn origin(&self, byte: usize) -> Option<usize> {
        let (start, old) = self.pieces.iter().rfind(|(start, _)| *start <= byte)?;
        old.start.checked_add(byte - start + 1).map(|after| old.end.min(after - 1))
    }
}
