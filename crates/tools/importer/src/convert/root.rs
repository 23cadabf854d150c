//! The root of a day that was one module among many.

use std::collections::BTreeSet;

use syn::Item;

use super::{Crate, strip};
use crate::read::Solution;
use crate::read::tree::{child, has_attribute};

pub fn new(krate: &Crate, day: &Solution) -> String {
    let (source, root) = (&*krate.source, &krate.source.files[0]);
    let mut lines = Vec::new();
    for item in &root.top_items {
        if let Item::ExternCrate(named) = item
            && !strip::is_unwanted(root, &root.module, item, &[])
        {
            let name = named.rename.as_ref().map_or(&named.ident, |(_, name)| name).to_string();
            let is_named = krate.files().iter().any(|file| file.path_names.contains(&name));
            let is_used = is_named || has_attribute(&named.attrs, "macro_use");
            lines.extend(is_used.then(|| root.text_of(item).to_owned()));
        }
    }
    let shared = krate.shared.as_ref().map(|id| id.replace('-', "_"));
    lines.extend(shared.iter().map(|shared| format!("#[macro_use]\nextern crate {shared};\n")));
    let is_offered = |other: &&Solution| krate.offered.iter().any(|it| it.key == other.id());
    let days = Vec::from_iter([day].into_iter().chain(source.solutions.iter().filter(is_offered)));
    declare(&[], &days, shared.as_ref(), &mut lines);
    lines.join("\n") + "\n"
}

/// Adds the lines that go inside the module `outer`. The first of the `days` is the crate's own.
fn declare(outer: &[String], days: &[&Solution], shared: Option<&String>, lines: &mut Vec<String>) {
    let indent = "    ".repeat(outer.len());
    let inner: String = outer.iter().map(|name| format!("{name}::")).collect();
    lines.extend(shared.map(|shared| format!("{indent}pub use {shared}::{inner}*;")));
    let modules = days.iter().flat_map(|day| &day.modules);
    for name in BTreeSet::from_iter(modules.filter_map(|it| it.strip_prefix(outer)?.first())) {
        let module = child(outer, name);
        if days[0].owns(&module) {
            lines.push(format!("{indent}pub mod {name};"));
        } else if let Some(other) = days.iter().find(|day| day.owns(&module)) {
            // The edition of 2015 needs the `extern crate`, and the others take it too.
            let other = other.id().replace('-', "_");
            lines.push(format!("{indent}extern crate {other};"));
            lines.push(format!("{indent}pub use self::{other}::{inner}{name};"));
        } else {
            lines.push(format!("{indent}pub mod {name} {{"));
            declare(&module, days, shared, lines);
            lines.push(format!("{indent}}}"));
        }
    }
}
