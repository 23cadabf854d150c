//! What the workspace has already, so that an import overwrites nothing and makes nothing twice.
//!
//! An imported library is known again by the checksum in its manifest:
//!
//! ```text
//! [package.metadata]
//! imported = "0cc175b9c0f1b6a831c399e269772661"
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result};
use cargo_metadata::Metadata;
use store::Workspace;

use crate::convert::CHECKSUM_KEY;

#[derive(Default)]
pub struct Existing {
    /// The names of the workspace's packages and of the folders under `crates/`.
    pub names: BTreeSet<String>,
    /// The ids of the libraries that were imported before, by their checksums.
    pub libraries: BTreeMap<String, String>,
}

impl Existing {
    pub fn read(workspace: &Workspace, metadata: &Metadata) -> Result<Self> {
        let mut existing = Self::default();
        for entry in fs::read_dir(workspace.path("crates")).context("cannot read crates")? {
            existing.names.insert(entry?.file_name().to_string_lossy().into_owned());
        }
        for member in &metadata.packages {
            let name = member.name.to_string();
            // A new day finds a library by its id alone, so the folder has to have that name.
            let is_in_place = member.manifest_path.ends_with(format!("{name}/Cargo.toml"));
            if is_in_place && let Some(checksum) = member.metadata[CHECKSUM_KEY].as_str() {
                existing.libraries.insert(checksum.to_owned(), name.clone());
            }
            existing.names.insert(name);
        }
        Ok(existing)
    }

    /// Takes the first free name of `NAME`, `NAME2`, `NAME3` and so on for a new library.
    pub fn add_library(&mut self, name: &str, checksum: &str) -> String {
        let mut id = name.to_owned();
        let mut number = 1;
        while self.names.contains(&id) {
            number += 1;
            id = format!("{name}{number}");
        }
        self.names.insert(id.clone());
        self.libraries.insert(checksum.to_owned(), id.clone());
        id
    }
}
