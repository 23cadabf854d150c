//! Lets other crates see what the modules of one crate could see of each other.

use std::ops::Range;

use syn::{ImplItem, Item};

use super::Crate;
use super::edits::Edits;
use crate::read::tree::{bytes, defined_name, has_attribute};
use crate::read::{File, Module, Solution};

/// Opens the file to the code that used it, and is now further away.
pub fn publish(krate: &Crate, file: &File, edits: &mut Edits) {
    let (source, tokens) = (&*krate.source, &file.tokens);
    let split_days = || source.solutions.iter().filter(|day| !day.owns(&[]));
    if split_days().next().is_none() {
        return;
    }
    for pattern in ["pub ( crate )", "pub ( super )", "pub ( in"] {
        tokens.find(pattern).for_each(|at| edits.replace(tokens.bytes(at, at + 1), "pub"));
    }

    // Either a day is below this file, or `PUZZLE` is elsewhere and calls a function in it.
    let is_on_the_way = |day: &Solution| {
        let is_beside = |module: &Module| *module == day.home && day.owns(module);
        let mut modules = day.functions().map(|function| &function.module);
        modules.any(|it| it.starts_with(&file.module) && (*it != file.module || !is_beside(it)))
    };
    if split_days().any(is_on_the_way) {
        private_items(file, edits);
    }

    for item in file.top_items.iter().filter(|_| krate.day.is_none()) {
        let (Item::Macro(definition), Some(name)) = (item, defined_name(item)) else { continue };
        let mut of_days = source.files.iter().filter(|file| source.owner(&file.module).is_some());
        let is_used = of_days.any(|day| day.tokens.has(&format!("{name} !")));
        let is_needed = is_used || tokens.has(&format!("use {name}"));
        if is_needed && !has_attribute(&definition.attrs, "macro_export") {
            edits.insert_line(bytes(&definition.mac.path).start, "#[macro_export]");
        }
    }
}

/// Makes `pub` of all that is private, which the modules below this file could see.
fn private_items(file: &File, edits: &mut Edits) {
    let mut open = |syntax: Range<usize>| {
        let start = after_attributes(file, syntax);
        if !file.tokens.is(file.tokens.within(start..start).start, "pub") {
            edits.insert(start, "pub ");
        }
    };
    for (_, item) in file.items() {
        match item {
            Item::Impl(block) if block.trait_.is_none() => {
                let members = block.items.iter().filter(|it| !matches!(it, ImplItem::Macro(_)));
                members.for_each(|member| open(bytes(member)));
            }
            Item::Impl(_) | Item::Macro(_) | Item::ExternCrate(_) | Item::ForeignMod(_) => {}
            _ => open(bytes(item)),
        }
        if let Item::Struct(item) = item {
            item.fields.iter().for_each(|field| open(bytes(field)));
        }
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
