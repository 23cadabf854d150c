//! Takes out of the author's code what belongs to the other tool, or cannot be in the runner.

use syn::{Item, UseTree};

use super::edits::Edits;
use crate::read::tree::{File, Module, bytes, child, defined_macro, last_name};
use crate::read::{cargo_aoc, template};

/// `deny` and `forbid` would make errors of the lints that came after the code. `feature` is
/// refused by stable Rust, even where the feature is stable by now. The next two clash between
/// the days in one runner, and each file moves to where no `path` is needed.
const ATTRIBUTES: [&str; 6] =
    ["deny", "forbid", "feature", "global_allocator", "no_mangle", "path"];

/// `left_out` are the modules that are not in this crate.
pub fn strip(file: &File, left_out: &[Module], edits: &mut Edits) {
    let tokens = &file.tokens;
    for at in tokens.find("#") {
        let open = at + 1 + usize::from(tokens.is(at, "# !"));
        let mut name = open + 1;
        while tokens.is(name + 1, ": :") {
            name += 3;
        }
        let is_among = |names: &[&str]| names.contains(&tokens.text(name));
        let is_unwanted = is_among(&ATTRIBUTES)
            || is_among(&cargo_aoc::ATTRIBUTES)
            || tokens.is(name, "unsafe ( no_mangle");
        if tokens.is(open, "[") && is_unwanted {
            edits.remove(tokens.bytes(at, open));
        }
    }
    // Authors choose the example's sizes by this, since they test a debug build and run a release.
    for at in tokens.find("debug_assertions") {
        edits.replace(tokens.bytes(at, at), "test");
    }

    for (module, item) in file.items() {
        if is_unwanted(file, &module, item, left_out) {
            edits.remove(bytes(item));
        } else if let Item::Use(item) = item {
            remove_attribute_imports(file, &item.tree, edits);
        } else if defined_macro(item).is_some_and(|name| template::MACROS.contains(&&*name)) {
            // The macro stays for the sake of `DAY`, which the tests use.
            let main = file.tokens_of(item).filter(|&at| tokens.is(at, "fn main ( )"));
            for at in main {
                let body = (at..tokens.all().end).find(|&at| tokens.is(at, "{")).unwrap_or(at);
                edits.remove(tokens.bytes(at - usize::from(tokens.previous(at) == "pub"), body));
            }
        }
    }
}

/// Takes out `solution!(1);`.
pub fn template_macro(file: &File, edits: &mut Edits) {
    let calls = file.top_items().iter().filter(|item| template::macro_call(item).is_some());
    calls.for_each(|call| edits.remove(bytes(call)));
}

pub fn is_unwanted(file: &File, module: &Module, item: &Item, left_out: &[Module]) -> bool {
    match item {
        Item::Mod(item) => left_out.contains(&child(module, &item.ident)),
        Item::Fn(item) => module.is_empty() && item.sig.ident == "main",
        Item::Macro(item) => cargo_aoc::MACROS.contains(&&*last_name(&item.mac.path)),
        Item::ExternCrate(item) => {
            item.ident == "test" || cargo_aoc::CRATES.iter().any(|name| item.ident == name)
        }
        Item::Use(item) => {
            // The names of the path, up to any braces.
            let names = file.tokens_of(&item.tree).map(|at| file.tokens.text(at));
            let names: Vec<&str> = names.take_while(|&name| name != "{").collect();
            let first = names.iter().find(|name| !matches!(**name, ":" | "self" | "crate"));
            let first = first.copied().unwrap_or_default();
            cargo_aoc::CRATES.contains(&first)
                || names.last().is_some_and(|last| names.len() > 1 && is_attribute(file, last))
                || left_out.contains(&[&module[..], &[first.to_owned()]].concat())
        }
        _ => false,
    }
}

/// The author may have a module named `aoc`.
fn is_attribute(file: &File, name: &str) -> bool {
    cargo_aoc::ATTRIBUTES.contains(&name) && !file.tokens.has(&format!("{name} : :"))
}

/// For `use crate::prelude::{aoc, Grid}` and `use {aoc_runner_derive::aoc, std::fmt}`.
fn remove_attribute_imports(file: &File, tree: &UseTree, edits: &mut Edits) {
    match tree {
        UseTree::Path(path) => remove_attribute_imports(file, &path.tree, edits),
        UseTree::Group(group) => {
            for pair in group.items.pairs() {
                let text = file.text_of(*pair.value());
                if is_attribute(file, text) || text.starts_with(cargo_aoc::CRATES[0]) {
                    edits.remove(bytes(&pair));
                }
            }
        }
        _ => {}
    }
}
