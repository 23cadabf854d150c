//! Writes a crate's `Cargo.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use toml_edit::{Array, Value};

use super::Crate;

/// The key under `[package.metadata]` by which a later import knows a library that it has made.
pub const CHECKSUM: &str = "imported";

/// `folder_of` gives the folder of a crate, by its id, if the crate is not beside this one.
pub fn manifest<'a>(krate: &Crate, folder_of: impl Fn(&str) -> Option<&'a Path>) -> String {
    let (package, solution) = (&krate.source.package, krate.solution());
    let about = &package.about;
    let description = solution.map_or(format!("Code from {}", about.name), |day| day.title());
    let mut lines = vec![
        format!("[package]\nname = \"{}\"\ndescription = {}", krate.id, Value::from(description)),
        format!("version = \"0.1.0\"\nedition = \"{}\"", about.edition()),
    ];
    let authors = Some(about.authors()).filter(|authors| !authors.is_empty());
    lines.extend(authors.map(|authors| format!("authors = {}", Array::from_iter(authors))));
    lines.extend(about.license().map(|license| format!("license = {}", Value::from(license))));
    lines.push(match solution {
        Some(day) => format!("\n[package.metadata]\nadvent = \"{}/{}\"", day.year, day.day),
        None => format!("\n[package.metadata]\n{CHECKSUM} = \"{}\"", krate.checksum),
    });

    lines.push("\n[lib]\ndoctest = false".into());
    let is_proc_macro = package.library.as_ref().is_some_and(|library| library.proc_macro);
    lines.extend(is_proc_macro.then(|| "proc-macro = true".into()));
    if krate.fixes.without_tests.is_some() {
        let why = "# The unit tests did not compile. Delete these two lines to fix them.";
        lines.push(format!("{why}\ntest = false\nbench = false"));
    }
    if !package.features.is_empty() {
        lines.push(format!("\n[features]\ndefault = {}", Array::from_iter(&package.features)));
        lines.extend(package.features.iter().map(|name| format!("{name:?} = []")));
    }

    let puzzle = Vec::from_iter(solution.map(|_| "puzzle.workspace = true".to_owned()));
    let mut tables = BTreeMap::from([("dependencies".to_owned(), puzzle)]);
    for mut dependency in krate.draft.dependencies.clone() {
        if let Some(id) = &mut dependency.entry.path {
            *id = folder_of(id).map_or(format!("../{id}"), |it| it.to_string_lossy().into());
        }
        tables.entry(dependency.table.clone()).or_default().push(dependency.line());
    }
    lines.extend(tables.iter().map(|(name, table)| format!("\n[{name}]\n{}", table.join("\n"))));
    lines.join("\n") + "\n"
}
