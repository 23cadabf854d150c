//! The files that code names: in `include_str!`, or in a string that it opens.
//!
//! An ordinary file is copied into the crate. A real input stays under `inputs/`, where git does
//! not see it. A fresh clone has to build without it, so it is read at run time, and the tests
//! that need it are ignored.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use syn::Item;
use syn::visit::Visit;

use super::edits::Edits;
use super::publish::after_attributes;
use crate::read::tree::{File, bytes, has_attribute};
use crate::read::{Source, data, template};

/// A shorter input, such as one number, may be in the code for another reason.
const LONG_INPUT: usize = 100;

/// Where a file of the other repository goes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    InCrate(String),
    InInputs(String),
}

/// Points the code at the new places of the files that it names, and gives those with the old ones.
pub fn redirect(source: &Source, file: &File, edits: &mut Edits) -> Vec<(Place, PathBuf)> {
    let (tokens, folder) = (&file.tokens, &source.package.folder);
    let mut copies = Vec::new();
    // Where the code reads a real input.
    let mut reads: Vec<Range<usize>> = Vec::new();
    let mut at = 0;
    while at < tokens.all().end {
        if let Some(from) = included(folder, file, at) {
            let call = tokens.bytes(tokens.start_of_path(at), at + 2);
            let to = place(source, &from);
            match &to {
                Place::InInputs(name) => {
                    let read =
                        if tokens.is(at, "include_bytes") { "read" } else { "read_to_string" };
                    edits.replace(call.clone(), format!("(&*{}.leak())", reading(read, name)));
                    reads.push(call);
                }
                Place::InCrate(name) => {
                    let up = "../".repeat(file.place().components().count() - 1);
                    let path = format!("{up}{name}").replace(&format!("{up}src/"), &up[3..]);
                    edits.replace(call, format!("{}!({path:?})", tokens.text(at)));
                }
            }
            copies.push((to, from));
            at = tokens.closing(at + 2);
        } else if let Some(string) = tokens.string(at).filter(|_| !in_attribute(file, at)) {
            let (literal, from) = (tokens.bytes(at, at), folder.join(&string));
            let is_path = string.contains(['.', '/']) && !string.contains(char::is_whitespace);
            let is_private = string.contains('/') && data::is_private(Path::new(&string));
            let pasted = source.solutions.iter().find(|it| it.has_input(&string));
            if let Some(solution) = pasted.filter(|_| string.len() > LONG_INPUT) {
                // The literal may differ from the file in the white space around it.
                let start = &string[..string.len() - string.trim_start().len()];
                let end = &string[string.trim_end().len()..];
                let read = reading("read_to_string", &format!("{}.txt", solution.id()));
                let text = format!("[{start:?}, {read}.trim(), {end:?}].concat()");
                edits.replace(literal.clone(), format!("(&*{text}.leak())"));
                reads.push(literal);
            } else if is_path && is_private && string.contains('{') {
                reads.push(literal);
            } else if is_path && Path::new(&string).is_relative() && (is_private || from.is_file())
            {
                // The runner's current folder may be any.
                let to = place(source, &from);
                edits.replace(literal.clone(), from_crate(&to));
                reads.extend(matches!(to, Place::InInputs(_)).then_some(literal));
                copies.push((to, from));
            }
        }
        at += 1;
    }
    if let [solution] = &source.solutions[..]
        && solution.is_program()
    {
        for call in template::input_reads(file) {
            let read = reading("read_to_string", &format!("{}.txt", solution.id()));
            let owned = if solution.trimming.is_empty() { "" } else { ".to_owned()" };
            edits.replace(call.clone(), format!("{read}{}{owned}", solution.trimming));
            reads.push(call);
        }
    }
    let mut constants = Constants { file, reads: &reads, edits };
    file.top_items().iter().for_each(|item| constants.visit_item(item));
    ignore_tests(file, &reads, edits);
    copies.retain(|(_, from)| from.is_file());
    copies
}

/// The file that a macro such as `include_str!` names `at` this token.
pub fn included(package: &Path, file: &File, at: usize) -> Option<PathBuf> {
    let tokens = &file.tokens;
    let is_include = matches!(tokens.text(at), "include" | "include_str" | "include_bytes");
    let inside = (is_include && tokens.is(at + 1, "!")).then(|| at + 3..tokens.closing(at + 2))?;
    let path: String = inside.clone().filter_map(|at| tokens.string(at)).collect();
    match path.strip_prefix("CARGO_MANIFEST_DIR/") {
        _ if inside.clone().any(|at| tokens.is(at, "$")) => None,
        Some(path) => Some(package.join(path)),
        None => Some(file.folder().join(path)),
    }
}

fn in_attribute(file: &File, at: usize) -> bool {
    let tokens = &file.tokens;
    let is_doc = tokens.is(at.wrapping_sub(2), "doc =");
    let is_attribute =
        |open: usize| tokens.previous(open) == "#" || tokens.is(open.wrapping_sub(2), "# !");
    is_doc || tokens.around(at, "[").any(is_attribute)
}

pub fn place(source: &Source, path: &Path) -> Place {
    // Its path inside the package. One that leads out of the package stays inside the crate.
    let mut names = Vec::new();
    for component in path.strip_prefix(&source.package.folder).unwrap_or(path).components() {
        match component {
            Component::Normal(name) => names.push(name.to_string_lossy()),
            Component::ParentDir => drop(names.pop()),
            _ => {}
        }
    }
    let name = names.join("/");
    let text = data::text(path);
    let of_day = source.solutions.iter().find(|solution| match &text {
        Some(text) => solution.has_input(text),
        None => data::is_input(Path::new(&name), solution.year, solution.day),
    });
    match of_day {
        Some(solution) => Place::InInputs(format!("{}.txt", solution.id())),
        None if data::is_private(Path::new(&name)) && !name.ends_with(".rs") => {
            Place::InInputs(format!("imported/{}/{name}", source.package.name))
        }
        None => Place::InCrate(name),
    }
}

/// Code that gives the whole path.
fn from_crate(place: &Place) -> String {
    let path = match place {
        Place::InCrate(name) => format!("/{name}"),
        Place::InInputs(name) => format!("/../../inputs/{name}"),
    };
    format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?})")
}

/// Code that reads a file under `inputs/` with a function of `std::fs`.
fn reading(function: &str, name: &str) -> String {
    let path = from_crate(&Place::InInputs(name.to_owned()));
    format!("std::fs::{function}({path}).unwrap()")
}

/// Makes a function of each constant that held a real input, since a constant cannot read a file.
struct Constants<'a, 'b> {
    file: &'a File,
    reads: &'a [Range<usize>],
    edits: &'a mut Edits<'b>,
}

impl Visit<'_> for Constants<'_, '_> {
    fn visit_item(&mut self, item: &Item) {
        let (keyword, name, ty, value) = match item {
            Item::Const(it) => (bytes(&it.const_token), &it.ident, &it.ty, &it.expr),
            Item::Static(it) => (bytes(&it.static_token), &it.ident, &it.ty, &it.expr),
            _ => return syn::visit::visit_item(self, item),
        };
        let (file, tokens, end) = (self.file, &self.file.tokens, bytes(item).end);
        let is_reference = matches!(**ty, syn::Type::Reference(_));
        if !is_reference || !self.reads.iter().any(|read| bytes(value).contains(&read.start)) {
            return;
        }
        let ty = if file.text_of(ty).contains("u8") { "[u8]" } else { "str" };
        let header = format!("fn {name}() -> &'static {ty} {{");
        self.edits.replace(keyword.start..file.text[..bytes(value).start].trim_end().len(), header);
        self.edits.replace(end - 1..end, " }");

        let block = tokens.around(file.tokens_of(name).start, "{").next();
        let scope = block.map_or(tokens.all(), |open| open..tokens.closing(open));
        for at in scope.filter(|&at| name == tokens.text(at)) {
            if !tokens.is(tokens.start_of_path(at).wrapping_sub(1), "use") {
                self.edits.replace(tokens.bytes(at, at), format!("{name}()"));
            }
        }
    }
}

/// Marks each test that reads a real input, itself or through other items of its file.
fn ignore_tests(file: &File, reads: &[Range<usize>], edits: &mut Edits) {
    let tokens = &file.tokens;
    let mut items: Vec<&Item> = file.items().into_iter().map(|(_, item)| item).collect();
    items.retain(|item| {
        matches!(item, Item::Fn(_) | Item::Const(_) | Item::Static(_) | Item::Macro(_))
    });
    let mut readers = BTreeSet::new();
    let is_reader = |item: &Item, readers: &BTreeSet<&str>| {
        reads.iter().any(|read| bytes(item).contains(&read.start))
            || file.tokens_of(item).any(|at| readers.contains(tokens.text(at)))
    };
    while let Some(next) = items.iter().position(|item| is_reader(item, &readers)) {
        let item = items.swap_remove(next);
        // Its name. `ref` comes before the names in `lazy_static!`.
        let is_name =
            |&at: &usize| matches!(tokens.previous(at), "fn" | "const" | "static" | "ref");
        let names = file.tokens_of(item).filter(is_name).map(|at| tokens.text(at));
        let most = if matches!(item, Item::Macro(_)) { usize::MAX } else { 1 };
        readers.extend(names.filter(|name| !matches!(*name, "ref" | "str" | "main")).take(most));
        if let Item::Fn(test) = item
            && ["test", "rstest"].iter().any(|name| has_attribute(&test.attrs, name))
            && !has_attribute(&test.attrs, "ignore")
        {
            let start = after_attributes(file, bytes(item));
            edits.insert_line(start, "#[ignore = \"it reads a real input, which is not in git\"]");
        }
    }
}
