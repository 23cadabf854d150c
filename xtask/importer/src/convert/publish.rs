//! Lets other crates see what the modules of one crate could see of each other.

use std::ops::Range;

use syn::{ImplItem, Item, Visibility};

use super::edits::Edits;
use super::{Crate, root};
use crate::read::solution::{Function, Solution};
use crate::read::tree::{File, bytes, defined_macro, has_attribute};

/// Opens the file as far as those need who used it, and are now further away.
pub fn publish(krate: &Crate, file: &File, edits: &mut Edits) {
    let source = &*krate.source;
    let split_days = || source.solutions.iter().filter(|day| !day.is_program());
    let uses_crate = |other: &Solution| match krate.solution() {
        Some(day) => root::days_used_by(other, source).any(|(used, _)| used.id() == day.id()),
        None => true,
    };
    if split_days().any(uses_crate) {
        restricted_items(file, edits);
    }

    // A day is below this file, or the root calls the day's functions in it.
    let is_on_the_way = |day: &Solution| {
        let is_called_from_root = day.main_file(&source.files).is_none();
        let is_behind = |Function { module, .. }: &Function| {
            module.starts_with(&file.module) && (*module != file.module || is_called_from_root)
        };
        day.functions().any(is_behind)
    };
    if split_days().any(is_on_the_way) {
        private_items(file, edits);
    }

    if krate.day.is_none() {
        let of_days = || source.files.iter().filter(|other| source.owner(&other.module).is_some());
        macros(file, |name| of_days().any(|day| day.tokens.has(&format!("{name} !"))), edits);
    }
}

/// Makes `pub` of `pub(crate)`, `pub(super)` and `pub(in …)`.
fn restricted_items(file: &File, edits: &mut Edits) {
    let tokens = &file.tokens;
    for pattern in ["pub ( crate )", "pub ( super )", "pub ( in"] {
        tokens.find(pattern).for_each(|at| edits.replace(tokens.bytes(at, at + 1), "pub"));
    }
}

/// Exports the macros that `is_used` says.
fn macros(file: &File, is_used: impl Fn(&str) -> bool, edits: &mut Edits) {
    for (_, item) in file.items() {
        if let Item::Macro(definition) = item
            && defined_macro(item).is_some_and(|name| is_used(&name))
            && !has_attribute(&definition.attrs, "macro_export")
        {
            edits.insert_line(bytes(&definition.mac.path).start, "#[macro_export]");
        }
    }
}

/// Makes `pub` of all that is private, which the modules below this file could see.
fn private_items(file: &File, edits: &mut Edits) {
    let mut open = |visibility: &Visibility, bytes: Range<usize>| {
        if matches!(visibility, Visibility::Inherited) {
            edits.insert(after_attributes(file, bytes), "pub ");
        }
    };
    for (_, item) in file.items() {
        let visibility = match item {
            Item::Const(item) => &item.vis,
            Item::Enum(item) => &item.vis,
            Item::Fn(item) => &item.vis,
            Item::Mod(item) => &item.vis,
            Item::Static(item) => &item.vis,
            Item::Trait(item) => &item.vis,
            Item::Type(item) => &item.vis,
            Item::Use(item) => &item.vis,
            Item::Struct(item) => {
                item.fields.iter().for_each(|field| open(&field.vis, bytes(field)));
                &item.vis
            }
            Item::Impl(block) if block.trait_.is_none() => {
                for member in &block.items {
                    if let ImplItem::Fn(syn::ImplItemFn { vis, .. })
                    | ImplItem::Const(syn::ImplItemConst { vis, .. }) = member
                    {
                        open(vis, bytes(member));
                    }
                }
                continue;
            }
            _ => continue,
        };
        open(visibility, bytes(item));
    }
}

/// Where an item starts, once its attributes and doc comments are over.
pub fn after_attributes(file: &File, item: Range<usize>) -> usize {
    let mut at = file.tokens.within(item).start;
    while file.tokens.is(at, "# [") {
        at = file.tokens.closing(at + 1) + 1;
    }
    file.tokens.bytes(at, at).start
}
