//! A file in one of our TOML formats, which can say on which line a key stands.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};
use toml_edit::{Document, DocumentMut, Key, Table};

pub struct Toml(Document<String>);

impl Toml {
    /// A missing file is an empty document, and one from a later release is an error.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let text = match fs::read_to_string(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
                text => text?,
            };
            let toml = Self(Document::parse(text)?);
            match toml.root().get("format") {
                Some(format) if format.as_integer() != Some(1) => {
                    let found = format.span().map_or("", |span| &toml.0.raw()[span]);
                    bail!("{}: expected format 1, found {found}", toml.place(toml.root(), "format"))
                }
                _ => Ok(toml),
            }
        };
        read().with_context(|| path.display().to_string())
    }

    pub fn root(&self) -> &Table {
        self.0.as_table()
    }

    /// `line 4`, for a key of one of this file's tables.
    pub fn place(&self, table: &Table, key: &str) -> String {
        match table.key(key).and_then(Key::span).or(table.span()) {
            Some(span) => format!("line {}", 1 + self.0.raw()[..span.start].matches('\n').count()),
            None => format!("{key:?}"),
        }
    }

    /// The document for changing, with its comments and layout. It knows no places.
    pub fn into_editable(self) -> DocumentMut {
        self.0.into_mut()
    }
}
