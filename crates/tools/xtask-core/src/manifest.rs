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
}

/// The item at a path of keys, such as `package.name`.
pub fn lookup<'a>(document: &'a DocumentMut, keys: &str) -> Option<&'a Item> {
    keys.split('.').try_fold(document.as_item(), |item, key| item.get(key))
}

pub fn text_at<'a>(document: &'a DocumentMut, keys: &str) -> Option<&'a str> {
    lookup(document, keys)?.as_str()
}

/// The table at a path of keys. Unlike indexing, this adds no table that is missing.
pub fn table_at<'a>(document: &'a mut DocumentMut, keys: &str) -> Option<&'a mut dyn TableLike> {
    let root: &mut dyn TableLike = document.as_table_mut();
    keys.split('.').try_fold(root, |table, key| table.get_mut(key)?.as_table_like_mut())
}

impl Crate {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        let (manifest, name) = (store::read_toml(&path)?, path.display().to_string());
        let id = text_at(&manifest, "package.name").map(String::from);
        let id = id.with_context(|| format!("{name}: expected a package's name"))?;
        let day = text_at(&manifest, "package.metadata.advent").map(str::parse).transpose();
        Ok(Self { id, day: day.context(name)?, folder: folder.canonicalize()?, manifest })
    }

    /// What crates are sorted and found by.
    pub fn key(&self) -> (Option<Day>, &str) {
        (self.day, &self.id)
    }

    /// Whether `[package.metadata]` sets this key to `true`.
    pub fn is_marked(&self, key: &str) -> bool {
        let mark = lookup(&self.manifest, &format!("package.metadata.{key}"));
        mark.and_then(Item::as_bool) == Some(true)
    }

    /// The name of the folder, which mostly is the id.
    pub fn folder_name(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}
