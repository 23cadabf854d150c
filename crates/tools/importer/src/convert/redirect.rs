//! Points the code at the new places of the files that it names.
//!
//! A public file goes into the crate. A private file goes under `inputs/`, where git does not see
//! it. A fresh clone has to build without private files, so they are read at run time, and the
//! tests that need one are ignored.

use std::collections::BTreeSet;
use std::fs;

use syn::{Item, Stmt};

use super::edits::Edits;
use super::publish::after_attributes;
use super::{Crate, Draft};
use crate::read::tree::{bytes, defined_name, has_attribute, is_test};
use crate::read::{File, Kind, Mention, below, paths};

/// Changes each mention in the file, and adds the files that the mentions name to the draft.
pub fn mentions(krate: &Crate, file: &File, edits: &mut Edits, draft: &mut Draft) {
    for mention in &file.mentions {
        let name = below(&krate.source.package.folder, &mention.path);
        if mention.is_public {
            draft.copies.extend(fs::read(&mention.path).map(|bytes| (name.clone().into(), bytes)));
        }
        let code = match (&mention.kind, mention.is_public) {
            (Kind::Included(by), true) => format!("{by}!({})", from_crate(&name)),
            (Kind::Path, true) => from_crate(&name),
            // Code cannot be read at run time, so the build fails, and says which file it misses.
            (Kind::Included(by), false) if by == "include" => continue,
            (Kind::InputPattern, _) | (_, true) => continue,
            (_, false) => read_private(krate, file, mention, store(krate, mention, &name, draft)),
        };
        edits.replace(file.tokens.bytes(mention.tokens.start, mention.tokens.end - 1), code);
    }
    file.items().into_iter().for_each(|(_, item)| make_lazy(file, item, edits));
}

/// Adds a private file to the draft, and gives its path under `inputs/`. The day's own input comes
/// with the day, or later by `fetch`.
fn store(krate: &Crate, mention: &Mention, name: &str, draft: &mut Draft) -> String {
    let is_missing_input = !mention.path.exists() && paths::unusual_words_of_input(name).is_some();
    let is_own_input = krate.solution().is_some_and(|day| match &day.input {
        Some((path, _)) => *path == mention.path,
        None => is_missing_input && paths::day_in(name).unwrap_or(day.day) == day.day,
    });
    let digest = |text| format!("pasted-{:x}.txt", md5::compute(text));
    let (name, contents) = match &mention.kind {
        Kind::Pasted(text) => (digest(text), Ok(text.clone().into())),
        _ if is_own_input => return format!("{}.txt", krate.id),
        _ => (name.to_owned(), fs::read(&mention.path)),
    };
    let name = format!("imported/{}/{name}", krate.id);
    draft.private_files.extend(contents.map(|contents| (name.clone(), contents)));
    name
}

/// Code that gives what the mention gave, from the file `name` under `inputs/`.
fn read_private(krate: &Crate, file: &File, mention: &Mention, name: String) -> String {
    let path = from_crate(&format!("../../inputs/{name}"));
    let code = file.text_at(&mention.tokens);
    let is_bytes = code.starts_with('b') || code.contains("include_bytes!");
    let function = if is_bytes { "read" } else { "read_to_string" };
    let read = format!("(&*std::fs::{function}({path}).expect({name:?}).leak())");
    match mention.kind {
        Kind::Path => path,
        Kind::TemplateRead => format!("String::from({})", krate.fixes.form.code(&read)),
        _ => read,
    }
}

/// Code for a file's whole path, since the runner's current folder may be any.
fn from_crate(path: &str) -> String {
    format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {:?})", format!("/{path}"))
}

/// The private mentions inside an item.
fn private_in<'a>(file: &'a File, item: &Item) -> impl Iterator<Item = &'a Mention> + use<'a> {
    let tokens = file.tokens_of(item);
    let index_of = |token| file.mentions.partition_point(|it| it.tokens.start < token);
    file.mentions[index_of(tokens.start)..index_of(tokens.end)].iter().filter(|it| !it.is_public)
}

/// A constant cannot read a file, so each that held a private text becomes a static that reads it
/// on first use. A reference to a `LazyLock<&str>` passes for a `&str`, so the uses stay as they are.
fn make_lazy(file: &File, item: &Item, edits: &mut Edits) {
    let (keyword, name, ty, value) = match item {
        Item::Const(it) => (bytes(&it.const_token), &it.ident, file.text_of(&it.ty), &it.expr),
        Item::Static(it) => (bytes(&it.static_token), &it.ident, file.text_of(&it.ty), &it.expr),
        Item::Fn(function) => {
            for statement in &function.block.stmts {
                let Stmt::Item(inner) = statement else { continue };
                make_lazy(file, inner, edits);
            }
            return;
        }
        _ => return,
    };
    let is_text = |it: &Mention| matches!(it.kind, Kind::Included(_) | Kind::Pasted(_));
    if !ty.contains("Lazy") && private_in(file, item).any(is_text) {
        let (lazy, ty) = ("std::sync::LazyLock", if ty.contains("[u8;") { "&[u8]" } else { ty });
        let inner = format!("static TEXT: {lazy}<{ty}> = {lazy}::new(|| ");
        let start = format!("static {name}: &{lazy}<{ty}> = {{\n    {inner}");
        edits.replace(keyword.start..bytes(value).start, start);
        edits.replace(bytes(value).end..bytes(item).end, ");\n    &TEXT\n};");
    }
}

/// The names of the items in these files that lead to a private file, also through each other.
pub fn private_readers(files: Vec<&File>) -> BTreeSet<String> {
    let (mut readers, mut count) = (BTreeSet::new(), None);
    while count.replace(readers.len()) != Some(readers.len()) {
        for file in files.iter().filter(|file| count > Some(0) || !file.mentions.is_empty()) {
            for (_, item) in file.items() {
                let is_test = matches!(item, Item::Fn(it) if is_test(it) || it.sig.ident == "main");
                if !is_test && leads_to_private(file, item, &readers) {
                    readers.extend(defined_name(item));
                    // The names in a `lazy_static!`.
                    let names = file.tokens_of(item).filter(|&at| file.tokens.is(at, "static ref"));
                    readers.extend(names.map(|at| file.tokens.text(at + 2).to_owned()));
                }
            }
        }
    }
    readers
}

fn leads_to_private(file: &File, item: &Item, readers: &BTreeSet<String>) -> bool {
    private_in(file, item).next().is_some()
        || file.tokens_of(item).any(|at| readers.contains(file.tokens.text(at)))
}

/// Marks each test that needs a private file.
pub fn ignore_tests(file: &File, readers: &BTreeSet<String>, edits: &mut Edits) {
    for (_, item) in file.items() {
        let Item::Fn(test) = item else { continue };
        let is_run = is_test(test) && !has_attribute(&test.attrs, "ignore");
        if is_run && leads_to_private(file, item, readers) {
            let start = after_attributes(file, bytes(item));
            edits.insert_line(start, "#[ignore = \"needs a private file, which is not in git\"]");
        }
    }
}
