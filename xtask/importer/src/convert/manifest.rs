//! Writes a crate's `Cargo.toml`.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, value};

use super::{Crate, glue};
use crate::read::package::Dependency;

/// The key under `[package.metadata]` by which a later import knows a library that it has made.
pub const CHECKSUM: &str = "imported";

pub fn manifest(krate: &Crate, dependencies: &[Dependency]) -> DocumentMut {
    let (package, solution) = (&krate.source.package, krate.solution());
    let mut manifest = DocumentMut::new();
    let head = table(&mut manifest, &["package"]);
    head["name"] = value(&krate.id);
    head["description"] =
        value(solution.map_or(format!("Code from {}", package.name), glue::title));
    head["version"] = value("0.1.0");
    head["edition"] = value(package.edition());
    for key in ["authors", "license"] {
        head.extend(package.field(key).map(|field| (key, field.clone().decorated(" ", ""))));
    }

    let metadata = table(&mut manifest, &["package", "metadata"]);
    match solution {
        Some(solution) => metadata["advent"] = value(format!("{}/{}", solution.year, solution.day)),
        None => metadata[CHECKSUM] = value(&krate.checksum),
    }

    let library = table(&mut manifest, &["lib"]);
    library.extend(package.is_proc_macro().then_some(("proc-macro", true)));
    library["doctest"] = value(false);
    if krate.fixes.without_tests.is_some() {
        library.extend([("test", false), ("bench", false)]);
        let why = "# The unit tests did not compile. Delete these two lines to mend them.\n";
        library.key_mut("test").expect("it was just added").leaf_decor_mut().set_prefix(why);
    }

    if !package.features.is_empty() {
        let features = table(&mut manifest, &["features"]);
        features["default"] = value(Array::from_iter(&package.features));
        features.extend(package.features.iter().map(|name| (name, Array::new())));
    }

    if solution.is_some() {
        let mut inherited = InlineTable::from_iter([("workspace", true)]);
        inherited.set_dotted(true);
        table(&mut manifest, &["dependencies"])["puzzle"] = value(inherited);
    }
    for dependency in dependencies {
        let mut entry = dependency.entry.clone();
        entry.fmt();
        let is_short = entry.len() == 1 && !dependency.version().is_empty();
        table(&mut manifest, &dependency.table)[&dependency.key] =
            if is_short { value(dependency.version()) } else { value(entry) };
    }
    manifest
}

/// The table at a path of keys, made if it is missing.
pub fn table<'a>(manifest: &'a mut DocumentMut, keys: &[impl AsRef<str>]) -> &'a mut Table {
    keys.iter().fold(manifest.as_table_mut(), |outer, key| {
        let mut new = Table::new();
        new.set_implicit(true);
        let inner = outer.entry(key.as_ref()).or_insert(Item::Table(new));
        inner.as_table_mut().expect("only tables are put under these keys")
    })
}
