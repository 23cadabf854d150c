//! What the workspace has already, so that an import overwrites nothing and makes nothing twice.
//!
//! A library that several days share is imported as a crate of its own. Its manifest gets a checksum
//! of its code, so that a later import finds the crate and makes no second one:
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
    /// For each checksum, the name of the crate that the library was imported as.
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
            // An imported day looks for the library in `crates/NAME`, so a moved one is of no use.
            let is_in_place = member.manifest_path.ends_with(format!("{name}/Cargo.toml"));
            if is_in_place && let Some(checksum) = member.metadata[CHECKSUM_KEY].as_str() {
                existing.libraries.insert(checksum.to_owned(), name.clone());
            }
            existing.names.insert(name);
        }
        Ok(existing)
    }

    /// Reserves the first free name of `NAME`, `NAME2`, `NAME3` and so on for a new library.
    pub fn add_library(&mut self, wanted_name: &str, checksum: &str) -> String {
        let mut name = wanted_name.to_owned();
        let mut number = 1;
        while self.names.contains(&name) {
            number += 1;
            name = format!("{wanted_name}{number}");
        }
        self.names.insert(name.clone());
        self.libraries.insert(checksum.to_owned(), name.clone());
        name
    }
}
