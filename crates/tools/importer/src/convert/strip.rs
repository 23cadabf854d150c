//! Takes out of the author's code what belongs to the other tool, or cannot be in the runner.
//!
//! ```text
//! #![deny(warnings)]              removed, as an unwanted attribute
//! use aoc_runner_derive::aoc;     removed, as an unwanted item
//! mod day2;                       removed, if that module goes into another crate
//! use prelude::{aoc, Grid};       becomes `use prelude::{Grid};`
//! cfg!(debug_assertions)          becomes `cfg!(test)`
//! ```

use syn::{Item, ItemExternCrate, ItemUse};

use super::edits::Edits;
use crate::read::syntax::{bytes, called_macro, defined_name, has_attribute};
use crate::read::{File, Module, ScopedItem, Source, Tokens, cargo_aoc, submodule, template};

/// The patterns of the attributes that are removed, besides those of cargo-aoc.
const UNWANTED_ATTRIBUTES: [&str; 7] = [
    // These two would make errors of the lints that came after the code.
    "deny",
    "forbid",
    // Stable Rust refuses this, even for a feature that is stable by now.
    "feature",
    // These three clash between the days in one runner.
    "global_allocator",
    "no_mangle",
    "unsafe ( no_mangle",
    // Each file moves to where the compiler looks for it anyway.
    "path",
];

/// Makes all the edits that are shown above. `absent` are the modules that are not in this crate.
pub fn remove_unwanted(file: &File, absent: &[Module], edits: &mut Edits) {
    remove_attributes(&file.tokens, edits);
    // Authors choose the example's sizes by this, since they test a debug build and run a release.
    for at in file.tokens.find("debug_assertions") {
        edits.replace(file.tokens.bytes(at, at), "test");
    }
    for scoped in file.scoped_items() {
        if is_unwanted(file, &scoped, absent) {
            edits.remove(bytes(scoped.item));
        } else if let Item::Use(import) = scoped.item {
            remove_cargo_aoc_from_list(file, import, edits);
        } else if defines_template_macro(scoped.item) {
            // The macro stays for the sake of `DAY`, which the tests use.
            remove_main_from_macro(file, scoped.item, edits);
        }
    }
}

/// Removes each unwanted `#[…]` and `#![…]`, even inside a macro.
fn remove_attributes(tokens: &Tokens, edits: &mut Edits) {
    for hash in tokens.find("#") {
        let open = if tokens.is(hash + 1, "!") { hash + 2 } else { hash + 1 };
        if tokens.is(open, "[") && is_unwanted_attribute(tokens, open) {
            edits.remove(tokens.bytes(hash, open));
        }
    }
}

/// Whether the attribute whose opening bracket is the token `open` has to go.
fn is_unwanted_attribute(tokens: &Tokens, open: usize) -> bool {
    // A file that is included as documentation is usually the puzzle's text.
    let has = |pattern| (open..tokens.closing(open)).any(|at| tokens.is(at, pattern));
    if has("doc =") && has("include_str") {
        return true;
    }
    let name = tokens.end_of_path(open + 1);
    UNWANTED_ATTRIBUTES.iter().chain(&cargo_aoc::ATTRIBUTES).any(|pattern| tokens.is(name, pattern))
}

/// Whether the whole item has to go. `absent` are the modules that are not in this crate.
fn is_unwanted(file: &File, scoped: &ScopedItem, absent: &[Module]) -> bool {
    let ScopedItem { module, item } = scoped;
    match item {
        Item::Mod(declaration) => absent.contains(&submodule(module, &declaration.ident)),
        Item::Fn(function) => {
            let is_main = module.is_empty() && function.sig.ident == "main";
            // Benchmarks need nightly Rust.
            is_main || has_attribute(&function.attrs, "bench")
        }
        Item::Macro(_) => {
            // Plain `mod` lines take the place of a macro that declares modules.
            let declares = file.undeclared.iter().any(|name| file.declares_by_macro(item, name));
            declares || called_macro(item, &cargo_aoc::MACROS).is_some()
        }
        Item::ExternCrate(declaration) => is_unwanted_crate(declaration),
        Item::Use(import) => is_unwanted_import(file, module, import, absent),
        _ => false,
    }
}

/// Whether the crate is one of cargo-aoc's, or the one that benchmarks use.
pub fn is_unwanted_crate(declaration: &ItemExternCrate) -> bool {
    let name = declaration.ident.to_string();
    name == "test" || cargo_aoc::CRATES.contains(&name.as_str())
}

/// Whether a `use` in `module` is for benchmarks, for cargo-aoc, or from an absent module.
fn is_unwanted_import(file: &File, module: &Module, import: &ItemUse, absent: &[Module]) -> bool {
    if file.text_of(import).contains("Bencher") {
        return true;
    }
    // The tokens of the path, up to any list in braces.
    let tokens = file.tokens_of(&import.tree).map(|at| file.tokens.text(at));
    let path: Vec<&str> = tokens.take_while(|token| *token != "{").collect();
    if let [_, .., last] = path[..]
        && is_cargo_aoc_attribute(file, last)
    {
        return true;
    }
    let first_name = path.into_iter().find(|token| ![":", "self", "crate"].contains(token));
    let Some(first_name) = first_name else { return false };
    cargo_aoc::CRATES.contains(&first_name) || absent.contains(&submodule(module, &first_name))
}

/// Whether the name means one of cargo-aoc's attributes, and not a module that the author calls so.
fn is_cargo_aoc_attribute(file: &File, name: &str) -> bool {
    cargo_aoc::ATTRIBUTES.contains(&name) && !file.tokens.has(&format!("{name} : :"))
}

/// Removes cargo-aoc's entries from a `use` that has others too, as in `use prelude::{aoc, Grid}`
/// and `use {aoc_runner_derive::aoc, std::fmt}`.
fn remove_cargo_aoc_from_list(file: &File, import: &ItemUse, edits: &mut Edits) {
    let tokens = &file.tokens;
    for at in file.tokens_of(import) {
        let is_from_tool = at >= 3 && tokens.is(at - 3, "aoc_runner_derive : :");
        if is_from_tool || is_cargo_aoc_attribute(file, tokens.text(at)) {
            let last = if tokens.is(at + 1, ",") { at + 1 } else { at };
            edits.remove(tokens.bytes(tokens.start_of_path(at), last));
        }
    }
}

/// Whether the item is the `macro_rules!` of the template's `solution!`.
fn defines_template_macro(item: &Item) -> bool {
    matches!(item, Item::Macro(_))
        && defined_name(item).is_some_and(|name| template::MACROS.contains(&name.as_str()))
}

/// Removes each `fn main() { … }` from the definition of a macro.
fn remove_main_from_macro(file: &File, definition: &Item, edits: &mut Edits) {
    let tokens = &file.tokens;
    for at in file.tokens_of(definition) {
        if tokens.is(at, "fn main ( )") {
            let first = if tokens.previous(at) == "pub" { at - 1 } else { at };
            let body = (at..tokens.count()).find(|&later| tokens.is(later, "{"));
            edits.remove(tokens.bytes(first, body.unwrap_or(at)));
        }
    }
}

/// Removes all the code from a file that only runs the days, and leaves its declarations.
pub fn empty_if_harness(file: &File, source: &Source, edits: &mut Edits) {
    if !is_harness(file, source) {
        return;
    }
    for item in file.items() {
        if is_code(item) {
            edits.remove(bytes(item));
        }
    }
}

/// Whether the file is the root of a program, with nothing that the days use. Such a root only runs
/// the days, and may need a client for the site to do so.
fn is_harness(file: &File, source: &Source) -> bool {
    if !file.is_root() || source.is_library || file.tokens.has("macro_rules") {
        return false;
    }
    // A day with no module of its own may have its functions in the root.
    source.solutions.iter().all(|day| !day.modules.is_empty())
        && !source.files.iter().any(|other| !other.is_root() && uses_root(other, source))
}

/// Whether the file has a path `crate::NAME` in which the name is no module's.
fn uses_root(file: &File, source: &Source) -> bool {
    let is_module = |name: &str| source.files.iter().any(|other| other.module == [name]);
    file.tokens.find("crate : :").any(|at| !is_module(file.tokens.text(at + 3)))
}

/// Whether the item is more than the declaration of a crate or a module.
fn is_code(item: &Item) -> bool {
    !matches!(item, Item::ExternCrate(_) | Item::Mod(_))
}

/// Whether any code is left of the source once its days and all that is unwanted are taken out.
pub fn has_shared_code(source: &Source) -> bool {
    let days: Vec<Module> = source.solutions.iter().flat_map(|day| day.modules.clone()).collect();
    for file in source.helpers().filter(|file| !is_harness(file, source)) {
        for scoped in file.scoped_items() {
            if is_code(scoped.item) && !is_unwanted(file, &scoped, &days) {
                return true;
            }
        }
    }
    false
}
