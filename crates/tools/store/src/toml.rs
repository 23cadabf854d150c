//! What our TOML files have in common. Each is in format 1, and a missing one counts as empty.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml_edit::ser::to_string_pretty;
use toml_edit::{Document, DocumentMut, Item, Key, Table, Value, value};

use crate::{Lock, read_text, replace};

/// Reads any TOML file, such as a manifest.
pub fn read_toml(path: &Path) -> Result<DocumentMut> {
    let text = read_text(path)?;
    text.parse().with_context(|| path.display().to_string())
}

/// Changes any TOML file under a lock, and keeps its comments and its layout.
pub fn edit_toml(path: &Path, change: impl FnOnce(&mut DocumentMut)) -> Result<()> {
    let _lock = Lock::for_file(path)?;
    let mut document = read_toml(path)?;
    let before = document.to_string();
    change(&mut document);
    write_if_changed(path, &before, &document.to_string())
}

/// Replaces the value of a key, and keeps the comment after it.
pub fn set_text(item: &mut Item, text: &str) {
    let mut new = Value::from(text);
    if let Some(old) = item.as_value() {
        *new.decor_mut() = old.decor().clone();
    }
    *item = value(new);
}

fn write_if_changed(path: &Path, before: &str, after: &str) -> Result<()> {
    if before != after {
        replace(path, after.as_bytes())?;
    }
    Ok(())
}

/// A file that only the tools write, so that it can be written whole.
pub trait Record: Serialize + DeserializeOwned {
    /// Reads the file. A missing one counts as empty.
    fn read(path: &Path) -> Result<Self> {
        Toml::read(path, Toml::parse)
    }

    /// Reads, changes and writes the file under a lock.
    fn update<T>(path: &Path, change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let _lock = Lock::for_file(path)?;
        let mut record = Self::read(path)?;
        let before = to_string_pretty(&record)?;
        let result = change(&mut record);
        let after = to_string_pretty(&record)?;
        write_if_changed(path, &before, &after)?;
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

/// One of our files, which can say on which line a key stands.
pub(crate) struct Toml {
    pub document: Document<String>,
}

impl Toml {
    /// Gives what `take` makes of the file. A file from a later release is an error.
    pub fn read<T>(path: &Path, take: impl FnOnce(Self) -> Result<T>) -> Result<T> {
        let text = if path.exists() { read_text(path)? } else { String::new() };
        Self::from_text(text).and_then(take).with_context(|| path.display().to_string())
    }

    /// Parses `text`, and refuses any format but 1.
    fn from_text(text: String) -> Result<Self> {
        let toml = Self { document: Document::parse(text)? };
        if let Some(format) = toml.document.get("format")
            && format.as_integer() != Some(1)
        {
            let found = &toml.document.raw()[format.span().unwrap_or_default()];
            bail!("{}: expected format 1, found {found}", toml.place(&toml.document, "format"));
        }
        Ok(toml)
    }

    /// Turns the whole file into a `T`. An error names its line.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T> {
        let parsed = toml_edit::de::from_str(self.document.raw());
        parsed.map_err(|error| anyhow!("{}: {}", self.line(error.span()), error.message()))
    }

    /// Where a key of one of this file's tables stands, as `line 4`.
    pub fn place(&self, table: &Table, key: &str) -> String {
        let span_of_key = table.key(key).and_then(Key::span);
        self.line(span_of_key.or(table.span()))
    }

    /// The line on which a span of bytes starts, as `line 4`. Without a span it is the first line.
    fn line(&self, span: Option<Range<usize>>) -> String {
        let start = span.unwrap_or_default().start;
        let number = self.document.raw()[..start].split('\n').count();
        format!("line {number}")
    }
}

/// Writes one of our files, and gives it the key `format` if it has none.
pub(crate) fn write(path: &Path, document: &mut DocumentMut) -> Result<()> {
    document.entry("format").or_insert(value(1));
    replace(path, document.to_string().as_bytes())
}
