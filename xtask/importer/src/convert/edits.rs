//! Changes to a text that leave the rest of it as the author wrote it.

use std::ops::Range;

pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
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
        let after = self.text[bytes.end..].trim_start_matches([' ', '\t', '\r']);
        let end = self.text.len() - after.len();
        let is_alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
        self.replace(if is_alone { before.len()..end + 1 } else { bytes.start..end }, "");
    }

    /// The changed text. A change inside another is dropped.
    pub fn apply(mut self) -> String {
        // Of those that start at one place, the longest goes first.
        self.changes.sort_by_key(|(bytes, _)| (bytes.start, usize::MAX - bytes.end));
        let (mut result, mut done) = (String::new(), 0);
        for (bytes, new) in self.changes {
            if bytes.start < done {
                continue;
            }
            result += &self.text[done..bytes.start];
            result += &new;
            done = bytes.end;
            // A removed paragraph leaves one blank line, not two.
            if new.is_empty() && (result.is_empty() || result.ends_with("\n\n")) {
                done += usize::from(self.text[done..].starts_with('\n'));
            }
        }
        result + &self.text[done..]
    }
}
