//! Takes out of the author's code what belongs to the other tool, or cannot be in the runner.

use syn::Item;

use super::edits::Edits;
use crate::read::days::TEMPLATE_MACROS;
use crate::read::tree::{bytes, called_macro, child, defined_name, has_attribute};
use crate::read::{File, Module, Source, cargo_aoc};

/// `deny` and `forbid` would make errors of the lints that came after the code. Stable Rust refuses
/// `feature`, even for a feature that is stable by now. The next two clash between the days in one
/// runner, and each file moves to where no `path` is needed.
const ATTRIBUTES: [&str; 7] =
    ["deny", "forbid", "feature", "global_allocator", "no_mangle", "unsafe ( no_mangle", "path"];

/// The modules of fspoettel's template that run, time, download and submit.
const TEMPLATE_TOOLS: [&str; 6] =
    ["aoc_cli", "commands", "readme_benchmarks", "run_multi", "runner", "timings"];

pub fn is_template_tool(module: &[String]) -> bool {
    matches!(module, [home, tool, ..] if home == "template" && TEMPLATE_TOOLS.contains(&&**tool))
}

/// Whether the file is the root of a program, with nothing that the days reach for. Such a root
/// only runs the days, and may need a client for the site to do so.
pub fn is_harness(file: &File, source: &Source) -> bool {
    let is_module = |name: &str| source.files.iter().any(|other| other.module == [name]);
    let reaches_root = |other: &File| {
        other.tokens.find("crate : :").any(|at| !is_module(other.tokens.text(at + 3)))
    };
    (file.module.is_empty() && !source.is_library && !file.tokens.has("macro_rules"))
        && source.solutions.iter().all(|day| !day.modules.is_empty())
        && !source.files[1..].iter().any(reaches_root)
}

/// `left_out` are the modules that are not in this crate.
pub fn strip(file: &File, left_out: &[Module], edits: &mut Edits) {
    let tokens = &file.tokens;
    for at in tokens.find("#") {
        let open = at + 1 + usize::from(tokens.is(at, "# !"));
        let name = (open + 1..).step_by(3).find(|&at| !tokens.is(at + 1, ": :")).unwrap_or(open);
        let mut names = ATTRIBUTES.iter().chain(&cargo_aoc::ATTRIBUTES);
        let has = |pattern| (open..tokens.closing(open)).any(|at| tokens.is(at, pattern));
        // A file that is included as documentation is usually the puzzle's text.
        let is_page = has("doc =") && has("include_str");
        if tokens.is(open, "[") && (is_page || names.any(|it| tokens.is(name, it))) {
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
            // For `use crate::prelude::{aoc, Grid}` and `use {aoc_runner_derive::aoc, std::fmt}`.
            let is_from_tool = |at| tokens.is(usize::wrapping_sub(at, 3), "aoc_runner_derive : :");
            let is_meant = |&at: &usize| is_attribute(file, tokens.text(at)) || is_from_tool(at);
            for at in file.tokens_of(item).filter(is_meant) {
                let last = at + usize::from(tokens.is(at + 1, ","));
                edits.remove(tokens.bytes(tokens.start_of_path(at), last));
            }
        } else if let Item::Macro(_) = item
            && defined_name(item).is_some_and(|name| TEMPLATE_MACROS.contains(&&*name))
        {
            // The macro stays for the sake of `DAY`, which the tests use.
            for at in file.tokens_of(item).filter(|&at| tokens.is(at, "fn main ( )")) {
                let body = (at..tokens.all().end).find(|&at| tokens.is(at, "{")).unwrap_or(at);
                edits.remove(tokens.bytes(at - usize::from(tokens.previous(at) == "pub"), body));
            }
        }
    }
}

pub fn is_unwanted(file: &File, module: &Module, item: &Item, left_out: &[Module]) -> bool {
    match item {
        Item::Mod(item) => left_out.contains(&child(module, &item.ident)),
        // Benchmarks need nightly Rust.
        Item::Fn(item) if has_attribute(&item.attrs, "bench") => true,
        Item::Use(item) if file.text_of(item).contains("Bencher") => true,
        Item::Fn(item) => module.is_empty() && item.sig.ident == "main",
        Item::Macro(_) if called_macro(item, &cargo_aoc::MACROS).is_some() => true,
        Item::Macro(_) => file.undeclared.iter().any(|name| file.declares_by_macro(item, name)),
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
                || left_out.contains(&child(module, &first))
        }
        _ => false,
    }
}

/// The author may have a module named `aoc`.
fn is_attribute(file: &File, name: &str) -> bool {
    cargo_aoc::ATTRIBUTES.contains(&name) && !file.tokens.has(&format!("{name} : :"))
}
