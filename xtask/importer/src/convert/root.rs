//! The root of a day that was one module among many.

use std::collections::BTreeSet;

use syn::Item;

use super::{Crate, strip};
use crate::read::Source;
use crate::read::solution::Solution;
use crate::read::tree::{File, Module, defined_macro, has_attribute};

/// The modules of other days that a day names, each with its day.
pub fn days_used_by<'a>(
    day: &'a Solution,
    source: &'a Source,
) -> impl Iterator<Item = (&'a Solution, &'a Module)> {
    let others = source.solutions.iter().filter(|it| it.year == day.year && it.day != day.day);
    let modules = others.flat_map(|other| other.modules.iter().map(move |module| (other, module)));
    modules.filter(|(_, module)| module.last().is_some_and(|name| names(day, source, name)))
}

fn names(day: &Solution, source: &Source, name: &str) -> bool {
    source.files.iter().any(|file| day.owns(&file.module) && file.path_names.contains(name))
}

pub fn new(krate: &Crate, day: &Solution) -> String {
    let (source, root) = (&*krate.source, &krate.source.files[0]);
    let mut lines = Vec::new();
    for item in root.top_items() {
        if let Item::ExternCrate(named) = item
            && !strip::is_unwanted(root, &root.module, item, &[])
        {
            let name = named.rename.as_ref().map_or(&named.ident, |(_, name)| name).to_string();
            let is_used = has_attribute(&named.attrs, "macro_use") || names(day, source, &name);
            lines.extend(is_used.then(|| root.text_of(item).to_owned()));
        }
    }
    let shared = krate.shared.as_ref().map(|id| id.replace('-', "_"));
    let used: Vec<_> = days_used_by(day, source)
        .map(|(other, module)| (other.id().replace('-', "_"), module))
        .collect();
    let helpers = source.files.iter().filter(|file| source.owner(&file.module).is_none());
    let has_macros = helpers.flat_map(File::items).any(|(_, item)| defined_macro(item).is_some());
    let is_2015 = source.package.edition() == "2015";
    if let Some(shared) = shared.as_ref().filter(|_| has_macros || is_2015) {
        lines.push(format!("#[macro_use]\nextern crate {shared};"));
    }
    if is_2015 {
        lines.extend(BTreeSet::from_iter(
            used.iter().map(|(name, _)| format!("extern crate {name};")),
        ));
    }
    lines.extend((!lines.is_empty()).then(String::new));
    declare(&[], &Declared { shared, own: &day.modules, used }, &mut lines);
    lines.join("\n") + "\n"
}

struct Declared<'a> {
    shared: Option<String>,
    own: &'a [Module],
    /// The modules of other days, each with its crate.
    used: Vec<(String, &'a Module)>,
}

/// The lines inside the module `outer`.
fn declare(outer: &[String], all: &Declared, lines: &mut Vec<String>) {
    let indent = "    ".repeat(outer.len());
    if let Some(shared) = &all.shared {
        lines.push(format!(
            "{indent}pub use {}::*;",
            [std::slice::from_ref(shared), outer].concat().join("::")
        ));
    }
    let modules = all.own.iter().chain(all.used.iter().map(|(_, module)| *module));
    let names: BTreeSet<&String> =
        modules.filter_map(|module| module.strip_prefix(outer)?.first()).collect();
    for name in names {
        let module = [outer, std::slice::from_ref(name)].concat();
        if all.own.contains(&module) {
            lines.push(format!("{indent}pub mod {name};"));
        } else if let Some((other, _)) = all.used.iter().find(|(_, used)| **used == module) {
            lines.push(format!("{indent}pub use {other}::{};", module.join("::")));
        } else {
            lines.push(format!("{indent}pub mod {name} {{"));
            declare(&module, all, lines);
            lines.push(format!("{indent}}}"));
        }
    }
}

/// The `mod` lines that the author's root lacks for these files, as when they were commented out.
pub fn undeclared(files: &[&File]) -> String {
    let line = |file: &&File| match &file.module[..] {
        [name]
            if !files[0].tokens.has(&format!("mod {name}"))
                && !files[0].tokens.has(&format!("mod r#{name}")) =>
        {
            Some(format!("\npub mod {name};"))
        }
        _ => None,
    };
    files.iter().filter_map(line).collect()
}
