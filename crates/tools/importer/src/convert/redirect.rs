//! Points the code at the new places of the files that it names.
//!
//! A public file goes into the crate. A private file goes under `inputs/`, where git does not see
//! it. A fresh clone has to build without private files, so they are read at run time.
//!
//! ```text
//! include_str!("../examples/01.txt")   include_str!(CRATE/examples/01.txt)
//! include_str!("../input/01.txt")      read_to_string(CRATE/../../inputs/y2019-day01.txt)
//! "font.txt"                           CRATE/../../inputs/imported/y2019-day01/font.txt
//! ```

use std::fs;
use std::ops::Range;

use syn::{Expr, Ident, Item, Stmt, Type};

use super::edits::Edits;
use super::{Draft, NewCrate};
use crate::read::syntax::bytes;
use crate::read::{File, Mention, MentionKind, paths};

/// Changes each mention in the file, and adds the files that the mentions name to the draft.
pub fn mentions(krate: &NewCrate, file: &File, edits: &mut Edits, draft: &mut Draft) {
    for mention in &file.mentions {
        let new_code = if mention.is_public {
            redirect_public(krate, mention, draft)
        } else {
            redirect_private(krate, file, mention, draft)
        };
        if let Some(new_code) = new_code {
            let Range { start, end } = mention.tokens;
            edits.replace(file.tokens.bytes(start, end - 1), new_code);
        }
    }
    for item in file.items() {
        make_constants_lazy(file, item, edits);
    }
}

/// The path of the mention's file inside the author's package.
fn name_in_package(krate: &NewCrate, mention: &Mention) -> String {
    paths::below(&krate.source.package.folder, &mention.path)
}

/// Code for a file's whole path, since the runner's current folder may be any.
fn path_from_crate(path: &str) -> String {
    format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {:?})", format!("/{path}"))
}

/// Copies a public file into the crate, and gives the mention's new code if it needs any.
fn redirect_public(krate: &NewCrate, mention: &Mention, draft: &mut Draft) -> Option<String> {
    let name = name_in_package(krate, mention);
    if let Ok(contents) = fs::read(&mention.path) {
        draft.copies.insert(name.clone().into(), contents);
    }
    let path = path_from_crate(&name);
    match &mention.kind {
        MentionKind::Included { macro_name } => Some(format!("{macro_name}!({path})")),
        MentionKind::Path => Some(path),
        MentionKind::TemplateRead | MentionKind::InputPattern | MentionKind::Pasted { .. } => None,
    }
}

/// Moves a private file under `inputs/`, and gives the mention's new code if there can be any.
fn redirect_private(
    krate: &NewCrate,
    file: &File,
    mention: &Mention,
    draft: &mut Draft,
) -> Option<String> {
    let stays_as_it_is = match &mention.kind {
        // Code cannot be read at run time, so the build fails, and says which file it misses.
        MentionKind::Included { macro_name } => macro_name == "include",
        MentionKind::InputPattern => true,
        _ => false,
    };
    if stays_as_it_is {
        return None;
    }

    let name = store_private(krate, mention, draft);
    let path = path_from_crate(&format!("../../inputs/{name}"));
    let old_code = file.text_at(&mention.tokens);
    let is_bytes = old_code.starts_with('b') || old_code.contains("include_bytes!");
    let function = if is_bytes { "read" } else { "read_to_string" };
    let contents = format!("(&*std::fs::{function}({path}).expect({name:?}).leak())");
    Some(match mention.kind {
        MentionKind::Path => path,
        MentionKind::TemplateRead => {
            format!("String::from({})", krate.fixes.text_form.code(&contents))
        }
        _ => contents,
    })
}

/// Adds a private file to the draft, and gives its path under `inputs/`.
fn store_private(krate: &NewCrate, mention: &Mention, draft: &mut Draft) -> String {
    let id = &krate.id;
    if let MentionKind::Pasted { text } = &mention.kind {
        let name = format!("imported/{id}/pasted-{:x}.txt", md5::compute(text));
        draft.private_files.insert(name.clone(), text.clone().into_bytes());
        return name;
    }
    // The day's own input is installed with the day, or comes later by `fetch`.
    if names_own_input(krate, mention) {
        return format!("{id}.txt");
    }
    let name = format!("imported/{id}/{}", name_in_package(krate, mention));
    if let Ok(contents) = fs::read(&mention.path) {
        draft.private_files.insert(name.clone(), contents);
    }
    name
}

/// Whether the mention names the input of the crate's day. If the day has no input, then a missing
/// file with a fitting name counts.
fn names_own_input(krate: &NewCrate, mention: &Mention) -> bool {
    let Some(day) = krate.solution() else { return false };
    if let Some(input) = &day.input {
        return input.path == mention.path;
    }
    let name = name_in_package(krate, mention);
    !mention.path.exists()
        && paths::may_be_input(&name)
        && paths::day_in(&name).is_none_or(|named| named == day.day)
}

/// The parts of a `const` or a `static`.
struct Constant<'a> {
    /// The first byte of the word `const` or `static`.
    keyword: usize,
    name: &'a Ident,
    ty: &'a Type,
    value: &'a Expr,
}

impl<'a> Constant<'a> {
    fn of(item: &'a Item) -> Option<Self> {
        match item {
            Item::Const(item) => {
                let keyword = bytes(&item.const_token).start;
                Some(Self { keyword, name: &item.ident, ty: &item.ty, value: &item.expr })
            }
            Item::Static(item) => {
                let keyword = bytes(&item.static_token).start;
                Some(Self { keyword, name: &item.ident, ty: &item.ty, value: &item.expr })
            }
            _ => None,
        }
    }
}

/// Applies [`make_lazy`] to the item, or to the items in its body if it is a function.
fn make_constants_lazy(file: &File, item: &Item, edits: &mut Edits) {
    let Item::Fn(function) = item else {
        make_lazy(file, item, edits);
        return;
    };
    for statement in &function.block.stmts {
        if let Stmt::Item(inner) = statement {
            make_constants_lazy(file, inner, edits);
        }
    }
}

/// Turns a constant that held a private text into a static that reads the text on first use, since
/// a constant cannot read a file. A `&LazyLock<&str>` passes for a `&str`, so the uses stay.
///
/// ```text
/// const INPUT: &str = VALUE;   static INPUT: &LazyLock<&str> = {
///                                  static TEXT: LazyLock<&str> = LazyLock::new(|| VALUE);
///                                  &TEXT
///                              };
/// ```
fn make_lazy(file: &File, item: &Item, edits: &mut Edits) {
    let Some(Constant { keyword, name, ty, value }) = Constant::of(item) else { return };
    let holds_private_text = file.private_mentions_in(item).iter().any(|mention| {
        matches!(mention.kind, MentionKind::Included { .. } | MentionKind::Pasted { .. })
    });
    let old_type = file.text_of(ty);
    if !holds_private_text || old_type.contains("Lazy") {
        return;
    }

    // The length of a file that is read at run time cannot be in a type.
    let ty = if old_type.contains("[u8;") { "&[u8]" } else { old_type };
    let lazy = "std::sync::LazyLock";
    let outer = format!("static {name}: &{lazy}<{ty}> = {{");
    let inner = format!("static TEXT: {lazy}<{ty}> = {lazy}::new(|| ");
    edits.replace(keyword..bytes(value).start, format!("{outer}\n    {inner}"));
    edits.replace(bytes(value).end..bytes(item).end, ");\n    &TEXT\n};");
}
