//! Writes a crate's `Cargo.toml`.
//!
//! ```text
//! [package]
//! name = "y2019-day01"
//! description = "2019, day 1"
//! version = "0.1.0"
//! edition = "2018"
//!
//! [package.metadata]
//! advent = "2019/1"
//!
//! [lib]
//! doctest = false
//!
//! [dependencies]
//! puzzle.workspace = true
//! nom = "7"
//! ```

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::path::PathBuf;

use toml_edit::{Array, Value};

use super::{Kind, NewCrate};

/// The key under `[package.metadata]` by which a later import knows a library that it has made.
pub const CHECKSUM_KEY: &str = "imported";

/// The text of the manifest. `elsewhere` has the folder of each crate that is not beside this one,
/// by the crate's id.
pub fn manifest(krate: &NewCrate, elsewhere: &BTreeMap<String, PathBuf>) -> String {
    let mut tables = vec![package_table(krate), metadata_table(krate), lib_table(krate)];
    let features = &krate.source.package.features;
    if !features.is_empty() {
        tables.push(features_table(features));
    }
    tables.extend(dependency_tables(krate, elsewhere));
    tables.join("\n")
}

fn table(heading: &str, lines: &[impl Borrow<str>]) -> String {
    format!("[{heading}]\n{}\n", lines.join("\n"))
}

fn package_table(krate: &NewCrate) -> String {
    let about = &krate.source.package.about;
    let description = match krate.solution() {
        Some(day) => day.date().title(),
        None => format!("Code from {}", about.name),
    };
    let mut lines = vec![
        format!("name = \"{}\"", krate.id),
        format!("description = {}", Value::from(description)),
        "version = \"0.1.0\"".to_owned(),
        format!("edition = \"{}\"", about.edition()),
    ];
    if !about.authors().is_empty() {
        lines.push(format!("authors = {}", Array::from_iter(about.authors())));
    }
    if let Some(license) = about.license() {
        lines.push(format!("license = {}", Value::from(license)));
    }
    table("package", &lines)
}

fn metadata_table(krate: &NewCrate) -> String {
    let line = match &krate.kind {
        Kind::Day { index, .. } => {
            let date = krate.source.solutions[*index].date();
            format!("advent = \"{}/{}\"", date.year, date.day)
        }
        Kind::Library { checksum } => format!("{CHECKSUM_KEY} = \"{checksum}\""),
    };
    table("package.metadata", &[line])
}

fn lib_table(krate: &NewCrate) -> String {
    let mut lines = vec!["doctest = false"];
    if krate.source.package.library.as_ref().is_some_and(|library| library.proc_macro) {
        lines.push("proc-macro = true");
    }
    if krate.fixes.without_tests.is_some() {
        lines.push("# The unit tests did not compile. Delete these two lines to fix them.");
        lines.push("test = false");
        lines.push("bench = false");
    }
    table("lib", &lines)
}

/// Declares the features that were on, and keeps them on, so that each `cfg` means what it meant.
fn features_table(features: &[String]) -> String {
    let mut lines = vec![format!("default = {}", Array::from_iter(features))];
    for name in features {
        lines.push(format!("{name:?} = []"));
    }
    table("features", &lines)
}

/// `[dependencies]`, and each other table that one of the crate's dependencies came from.
fn dependency_tables(krate: &NewCrate, elsewhere: &BTreeMap<String, PathBuf>) -> Vec<String> {
    let mut lines_by_heading: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let usual_lines = lines_by_heading.entry("dependencies".to_owned()).or_default();
    if krate.is_day() {
        usual_lines.push("puzzle.workspace = true".to_owned());
    }
    for mut dependency in krate.draft.dependencies.clone() {
        if let Some(id) = dependency.imported_id() {
            let path = match elsewhere.get(id) {
                Some(folder) => folder.to_string_lossy().into_owned(),
                None => format!("../{id}"),
            };
            dependency.entry.path = Some(path);
        }
        lines_by_heading.entry(dependency.table.clone()).or_default().push(dependency.line());
    }
    lines_by_heading.iter().map(|(heading, lines)| table(heading, lines)).collect()
}
