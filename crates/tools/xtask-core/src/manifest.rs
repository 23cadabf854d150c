//! A crate, as its `Cargo.toml` describes it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use store::Day;
use toml_edit::{DocumentMut, Item, TableLike};

#[derive(Clone)]
pub struct Crate {
    /// The package's name, which is a puzzle's id.
    pub id: String,
    /// The day of Advent of Code, for a puzzle from there.
    pub day: Option<Day>,
    /// The path has no links, so that it can be compared.
    pub folder: PathBuf,
    pub manifest: DocumentMut,
    folder_name: String,
}

impl Crate {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        let manifest = store::read_toml(&path)?;
        let id = text_at(&manifest, "package.name")
            .with_context(|| format!("{}: expected a package's name", path.display()))?;
        let day = match text_at(&manifest, "package.metadata.advent") {
            Some(day) => Some(day.parse::<Day>().with_context(|| path.display().to_string())?),
            None => None,
        };
        Ok(Self {
            id: id.to_owned(),
            day,
            folder: folder.canonicalize()?,
            folder_name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            manifest,
        })
    }

    /// What crates are sorted and found by.
    pub fn key(&self) -> (Option<Day>, &str) {
        (self.day, &self.id)
    }

    /// The name under which the folder was found, which may be that of a link. It mostly is the id.
    pub fn folder_name(&self) -> &str {
        &self.folder_name
    }

    /// The file at the root of the crate's library.
    pub fn library_file(&self) -> PathBuf {
        self.folder.join(text_at(&self.manifest, "lib.path").unwrap_or("src/lib.rs"))
    }
}

/// The item at a path of keys, such as `package.name`.
pub fn lookup<'a>(document: &'a DocumentMut, keys: &str) -> Option<&'a Item> {
    let mut item = document.as_item();
    for key in keys.split('.') {
        item = item.get(key)?;
    }
    Some(item)
}

/// The string at a path of keys.
pub fn text_at<'a>(document: &'a DocumentMut, keys: &str) -> Option<&'a str> {
    lookup(document, keys)?.as_str()
}

/// The table at a path of keys. Unlike indexing, this adds no table that is missing.
pub fn table_at<'a>(document: &'a mut DocumentMut, keys: &str) -> Option<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for key in keys.split('.') {
        table = table.get_mut(key)?.as_table_like_mut()?;
    }
    Some(table)
}
