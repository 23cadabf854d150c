//! What our TOML files have in common. Each is in format 1, and a missing one counts as empty.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml_edit::{Document, DocumentMut, Key, Table, value};

use crate::{Lock, read_text, replace};

/// A file that only the tools write, so that it can be written whole.
pub trait Record: Serialize + DeserializeOwned {
    fn read(path: &Path) -> Result<Self> {
        Toml::read(path)?.parse().with_context(|| path.display().to_string())
    }

    /// Reads, changes and writes the file under a lock. A file that stays the same is not written.
    fn update<T>(path: &Path, change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let _lock = Lock::for_file(path)?;
        let mut record = Self::read(path)?;
        let before = toml_edit::ser::to_string_pretty(&record)?;
        let result = change(&mut record);
        let after = toml_edit::ser::to_string_pretty(&record)?;
        if after != before {
            replace(path, after.as_bytes())?;
        }
        Ok(result)
    }
}

/// The key `format` of a [`Record`].
#[derive(Serialize, Deserialize)]
pub(crate) struct Format(u8);

impl Default for Format {
    fn default() -> Self {
        Self(1)
    }
}

/// A file that can say on which line a key stands.
pub(crate) struct Toml(Document<String>);

impl Toml {
    /// A file from a later release is an error.
    pub fn read(path: &Path) -> Result<Self> {
        let text = if path.exists() { read_text(path)? } else { String::new() };
        let parse = || {
            let toml = Self(Document::parse(text)?);
            match toml.root().get("format") {
                Some(format) if format.as_integer() != Some(1) => {
                    let found = format.span().map_or("", |span| &toml.0.raw()[span]);
                    bail!("{}: expected format 1, found {found}", toml.place(toml.root(), "format"))
                }
                _ => Ok(toml),
            }
        };
        parse().with_context(|| path.display().to_string())
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(toml_edit::de::from_str(self.0.raw())?)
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

    /// The document for changing, with its comments and layout.
    pub fn into_editable(self) -> DocumentMut {
        self.0.into_mut()
    }
}

/// Writes a document that was changed, with its format.
pub(crate) fn write(path: &Path, document: &mut DocumentMut) -> Result<()> {
    document.entry("format").or_insert(value(1));
    replace(path, document.to_string().as_bytes())
}
