//! Small questions about a syntax tree.
//!
//! Attributes and macros are known by the last name in their path, so `#[tokio::test]` is a `test`
//! and `advent_of_code::solution!(1)` is a call of `solution`.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::{Attribute, Item, ItemFn};

/// Where a piece of syntax is in its file.
pub fn bytes(syntax: &impl Spanned) -> Range<usize> {
    syntax.span().byte_range()
}

pub fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}

pub fn has_attribute(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| last_name(attribute.path()) == name)
}

/// Whether the function is a test or a benchmark.
pub fn is_test(function: &ItemFn) -> bool {
    let names = ["test", "rstest", "test_case", "bench"];
    names.iter().any(|name| has_attribute(&function.attrs, name))
}

/// The item as a call of one of these macros.
pub fn called_macro<'a>(item: &'a Item, names: &[&str]) -> Option<&'a syn::Macro> {
    let Item::Macro(call) = item else { return None };
    let name = last_name(&call.mac.path);
    names.contains(&name.as_str()).then_some(&call.mac)
}

/// The name that an item defines. Imports, modules, `impl` blocks and macro calls have none here.
pub fn defined_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}
