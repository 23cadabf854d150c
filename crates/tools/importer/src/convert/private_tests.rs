//! Ignores the tests that need a private file, since a fresh clone has no such files.
//!
//! An item is a private reader if it names a private file, or names another private reader:
//!
//! ```text
//! const INPUT: &str = include_str!("../input/01.txt");   a reader
//! fn grid() -> Grid { parse(INPUT) }                     a reader, through `INPUT`
//! #[test] fn real() { part1(grid()); }                   gets `#[ignore]`
//! ```

use std::collections::BTreeSet;

use syn::Item;

use super::edits::Edits;
use crate::read::File;
use crate::read::syntax::{defined_name, has_attribute, is_test};

const IGNORE: &str = "#[ignore = \"needs a private file, which is not in git\"]";

/// The names of the private readers in these files.
pub fn private_readers(files: &[&File]) -> BTreeSet<String> {
    let mut readers = BTreeSet::new();
    // Most code names no file, and need not be searched.
    if files.iter().all(|file| file.mentions.is_empty()) {
        return readers;
    }
    // Each pass finds the items that name the readers of the pass before.
    loop {
        let known = readers.len();
        for file in files {
            for item in file.items() {
                if !is_entry_point(item) && leads_to_private(file, item, &readers) {
                    readers.extend(names_defined_by(file, item));
                }
            }
        }
        if readers.len() == known {
            return readers;
        }
    }
}

/// Whether the item is a test or a `main`, which no other code calls.
fn is_entry_point(item: &Item) -> bool {
    let Item::Fn(function) = item else { return false };
    is_test(function) || function.sig.ident == "main"
}

/// The item's own name, and each name that it defines as `static ref NAME` in a `lazy_static!`.
fn names_defined_by(file: &File, item: &Item) -> Vec<String> {
    let mut names = Vec::from_iter(defined_name(item));
    for at in file.tokens_of(item) {
        if file.tokens.is(at, "static ref") {
            names.push(file.tokens.text(at + 2).to_owned());
        }
    }
    names
}

/// Whether the item names a private file, or one of the `readers`.
fn leads_to_private(file: &File, item: &Item, readers: &BTreeSet<String>) -> bool {
    !file.private_mentions_in(item).is_empty()
        || file.tokens_of(item).any(|at| readers.contains(file.tokens.text(at)))
}

/// Puts `#[ignore]` on each of the file's tests that needs a private file.
pub fn ignore(file: &File, readers: &BTreeSet<String>, edits: &mut Edits) {
    for item in file.items() {
        let Item::Fn(function) = item else { continue };
        let is_run = is_test(function) && !has_attribute(&function.attrs, "ignore");
        if is_run && leads_to_private(file, item, readers) {
            edits.insert_line(file.start_after_attributes(item), IGNORE);
        }
    }
}
