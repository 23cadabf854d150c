//! The files of one library or program, found by following its `mod` items.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Item};

use super::tokens::Tokens;

/// A module's names, from the root down. The root has none.
pub type Module = Vec<String>;

/// Only a circle of `#[path]` attributes leads deeper.
const MAX_DEPTH: usize = 12;

pub struct File {
    pub module: Module,
    pub path: PathBuf,
    pub text: String,
    pub tokens: Tokens,
    /// The crates and modules that it may refer to.
    pub path_names: BTreeSet<String>,
    items: Vec<Item>,
    /// Why it could not be read or parsed. It has no items then.
    pub fault: Option<String>,
}

impl File {
    fn read(path: &Path, module: Module) -> Self {
        let read = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()));
        let text = read.as_deref().unwrap_or_default().trim_start_matches('\u{feff}').to_owned();
        let parsed = read.and_then(|_| {
            let line = |error: &syn::Error| error.span().start().line;
            syn::parse_file(&text)
                .map_err(|error| format!("{}:{}: {error}", path.display(), line(&error)))
        });
        let fault = parsed.as_ref().err().cloned();
        let items = parsed.map(|file| file.items).unwrap_or_default();
        let tokens = Tokens::of(&text);
        let path_names = tokens.path_names();
        Self { module, path: path.to_owned(), text, tokens, path_names, items, fault }
    }

    /// Its items and those of its inline modules, each with the module that it is in.
    pub fn items(&self) -> Vec<(Module, &Item)> {
        fn add<'a>(items: &'a [Item], module: &Module, all: &mut Vec<(Module, &'a Item)>) {
            for item in items {
                all.push((module.clone(), item));
                if let Item::Mod(syn::ItemMod { ident, content: Some((_, inner)), .. }) = item {
                    add(inner, &child(module, ident), all);
                }
            }
        }
        let mut all = Vec::new();
        add(&self.items, &self.module, &mut all);
        all
    }

    pub fn top_items(&self) -> &[Item] {
        &self.items
    }

    pub fn function(&self, name: &str) -> Option<&syn::ItemFn> {
        self.items.iter().find_map(|item| match item {
            Item::Fn(function) if function.sig.ident == name => Some(function),
            _ => None,
        })
    }

    /// Whether it may use the module. A parent declares all its modules, so there only an import counts.
    pub fn refers_to(&self, module: &[String]) -> bool {
        let Some(name) = module.last() else { return true };
        if !module.starts_with(&self.module) {
            return self.path_names.contains(name);
        }
        let imports = self.items.iter().filter(|item| matches!(item, Item::Use(_)));
        imports.flat_map(|item| self.tokens_of(item)).any(|at| self.tokens.text(at) == name)
    }

    /// The author's text of a piece of syntax.
    pub fn text_of(&self, syntax: &impl Spanned) -> &str {
        &self.text[bytes(syntax)]
    }

    pub fn tokens_of(&self, syntax: &impl Spanned) -> Range<usize> {
        self.tokens.within(bytes(syntax))
    }

    /// Where it goes in a crate: the place where rustc looks for its module.
    pub fn place(&self) -> PathBuf {
        let stem = self.module.join("/");
        PathBuf::from(match &self.module[..] {
            [] => "src/lib.rs".to_owned(),
            _ if self.path.ends_with("mod.rs") => format!("src/{stem}/mod.rs"),
            _ => format!("src/{stem}.rs"),
        })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

/// The file `root`, and after it those of all its modules.
pub fn read(root: &Path) -> Vec<File> {
    let mut files = Vec::new();
    add(root, Module::new(), true, &mut files);
    files
}

/// Adds a file and its modules. They lie beside it if it `owns_folder`, and otherwise in a folder
/// of its name.
pub fn add(path: &Path, module: Module, owns_folder: bool, files: &mut Vec<File>) {
    let file = File::read(path, module);
    let folder = if owns_folder { file.folder().to_owned() } else { path.with_extension("") };
    let mut children = Vec::new();
    for (module, item) in file.items() {
        let Item::Mod(syn::ItemMod { attrs, ident, content: None, .. }) = item else { continue };
        let inline = &module[file.module.len()..];
        let folder = folder.join(inline.join("/"));
        let places = match path_attribute(attrs) {
            Some(path) if inline.is_empty() => vec![(file.folder().join(path), true)],
            Some(path) => vec![(folder.join(path), true)],
            None => vec![
                (folder.join(format!("{}.rs", ident.unraw())), false),
                (folder.join(format!("{}/mod.rs", ident.unraw())), true),
            ],
        };
        let found = places.into_iter().find(|(path, _)| path.is_file());
        children.extend(found.map(|found| (child(&module, ident), found)));
    }
    files.push(file);
    for (module, (path, owns_folder)) in children {
        if module.len() <= MAX_DEPTH && files.iter().all(|file| file.module != module) {
            add(&path, module, owns_folder, files);
        }
    }
}

fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

pub fn child(module: &[String], name: &syn::Ident) -> Module {
    [module, &[name.unraw().to_string()]].concat()
}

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

/// The name of the macro that an item defines.
pub fn defined_macro(item: &Item) -> Option<String> {
    match item {
        Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => Some(name.to_string()),
        _ => None,
    }
}
