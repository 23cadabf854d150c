//! Where the text of an input comes from.

use std::fmt;
use std::path::{Path, PathBuf};

/// A file, a stream, or a text in memory with a name for messages.
#[derive(Clone, PartialEq)]
pub enum Source {
    File(PathBuf),
    StandardInput,
    Text { name: String, text: String },
}

impl Source {
    /// The path, if the text is in a file.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    /// The text, if it is held in memory.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text { text, .. } => Some(text),
            _ => None,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::StandardInput => f.write_str("standard input"),
            Self::Text { name, .. } => f.write_str(name),
        }
    }
}
