//! Where the text of an input comes from.

use std::fmt;
use std::path::{Path, PathBuf};

/// Where the text of an input comes from.
#[derive(Clone, PartialEq)]
pub enum Source {
    File(PathBuf),
    StandardInput,
    Text { name: String, text: String },
}

impl Source {
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The text, if it is held in memory.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text { text, .. } = self { Some(text) } else { None }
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
