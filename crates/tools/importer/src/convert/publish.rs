//! Lets other crates see what the modules of one crate could see of each other.
//!
//! ```text
//! pub(crate) fn width()   becomes `pub`, in any file
//! struct Point(u8)        becomes `pub struct Point(pub u8)`, in a file that a day lay below
//! macro_rules! at         gets `#[macro_export]`, in a library whose macro a day uses
//! ```

use syn::spanned::Spanned;
use syn::{ImplItem, Item, ItemImpl};

use super::NewCrate;
use super::edits::Edits;
use crate::read::syntax::{bytes, has_attribute};
use crate::read::{File, Solution, Source};

/// Opens the file to the code that used it, and is now in another crate.
pub fn open_to_other_crates(krate: &NewCrate, file: &File, edits: &mut Edits) {
    let source = &krate.source;
    let split_days: Vec<&Solution> =
        source.solutions.iter().filter(|day| !day.owns_root()).collect();
    if split_days.is_empty() {
        return;
    }
    widen_restricted_items(file, edits);
    if split_days.iter().any(|day| needs_private_items(day, file)) {
        publish_private_items(file, edits);
    }
    if !krate.is_day() {
        export_macros(file, source, edits);
    }
}

/// Turns `pub(crate)` and its like into `pub`.
fn widen_restricted_items(file: &File, edits: &mut Edits) {
    for pattern in ["pub ( crate )", "pub ( super )", "pub ( in"] {
        for at in file.tokens.find(pattern) {
            edits.replace(file.tokens.bytes(at, at + 1), "pub");
        }
    }
}

/// Whether the day has a function below the file, which could see the file's private items, or has
/// a function in the file that `PUZZLE` calls from elsewhere.
fn needs_private_items(day: &Solution, file: &File) -> bool {
    let has_puzzle = file.module == day.puzzle_module && day.owns(&file.module);
    day.functions().any(|function| {
        if function.module == file.module {
            !has_puzzle
        } else {
            function.module.starts_with(&file.module)
        }
    })
}

/// Makes `pub` of every item, method and field that can be `pub`.
fn publish_private_items(file: &File, edits: &mut Edits) {
    for item in file.items() {
        match item {
            Item::Impl(block) => publish_members(file, block, edits),
            Item::Macro(_) | Item::ExternCrate(_) | Item::ForeignMod(_) => {}
            Item::Struct(definition) => {
                make_pub(file, item, edits);
                for field in &definition.fields {
                    make_pub(file, field, edits);
                }
            }
            _ => make_pub(file, item, edits),
        }
    }
}

/// Makes `pub` of the members of an `impl` block, unless the block implements a trait.
fn publish_members(file: &File, block: &ItemImpl, edits: &mut Edits) {
    if block.trait_.is_some() {
        return;
    }
    for member in &block.items {
        if !matches!(member, ImplItem::Macro(_)) {
            make_pub(file, member, edits);
        }
    }
}

fn make_pub(file: &File, syntax: &impl Spanned, edits: &mut Edits) {
    let start = file.start_after_attributes(syntax);
    if !file.tokens.is(file.tokens.first_from(start), "pub") {
        edits.insert(start, "pub ");
    }
}

/// Exports each of the file's macros that a day calls, or that the file passes on with a `use`.
fn export_macros(file: &File, source: &Source, edits: &mut Edits) {
    for item in &file.top_items {
        let Item::Macro(definition) = item else { continue };
        let Some(name) = &definition.ident else { continue };
        let call = format!("{name} !");
        let is_called_by_day =
            source.files.iter().any(|other| !source.is_helper(other) && other.tokens.has(&call));
        let is_needed = is_called_by_day || file.tokens.has(&format!("use {name}"));
        if is_needed && !has_attribute(&definition.attrs, "macro_export") {
            edits.insert_line(bytes(&definition.mac.path).start, "#[macro_export]");
        }
    }
}
