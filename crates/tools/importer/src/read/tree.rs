//! The files of one library or program, found by following its `mod` items.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Item, ItemFn};

use super::inventory::is_rust;
use super::{Data, Mention, Tokens, mentions};

/// A module's names, from the root down. The root has none.
pub type Module = Vec<String>;

/// Only a circle of `#[path]` attributes or of links leads deeper.
const MAX_DEPTH: usize = 12;

#[derive(Default)]
pub struct File {
    pub module: Module,
    /// For a folder that a macro makes a module of, this names a `mod.rs` that does not exist.
    pub path: PathBuf,
    /// The path inside the repository.
    pub name: String,
    /// The day that the path names.
    pub day: Option<u8>,
    pub text: String,
    pub tokens: Tokens,
    /// The crates and modules that the code may refer to.
    pub path_names: BTreeSet<String>,
    pub top_items: Vec<Item>,
    /// The modules below this one that have no `mod` line.
    pub undeclared: Vec<String>,
    pub mentions: Vec<Mention>,
    /// Why none of the file's text can be taken.
    pub fault: Option<String>,
}

impl File {
    pub fn read(path: &Path, module: Module, data: &Data) -> Self {
        let (name, day) = (data.name(path), data.day_of(path));
        let mut file = Self { module, path: path.to_owned(), name, day, ..Self::default() };
        if data.is_ignored(path) {
            file.fault = Some(format!("{}: git ignores this file, so it stays private", file.name));
        } else if path.exists() {
            file.fault = file.parse().err().map(|error| format!("{}{error}", file.name));
        }
        file
    }

    fn parse(&mut self) -> Result<(), String> {
        let text = fs::read_to_string(&self.path).map_err(|error| format!(": {error}"))?;
        // The compiler makes the same two changes, also inside literals.
        self.text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let located = |error: syn::Error| format!(":{}: {error}", error.span().start().line);
        self.top_items = syn::parse_file(&self.text).map_err(located)?.items;
        self.tokens = Tokens::of(&self.text);
        self.path_names = self.tokens.path_names();
        Ok(())
    }

    /// The file's items and those of its inline modules, each with the module that it is in.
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
        add(&self.top_items, &self.module, &mut all);
        all
    }

    /// The free functions that are no tests, and are in no module of tests.
    pub fn functions(&self) -> impl Iterator<Item = (Module, &ItemFn)> {
        self.items().into_iter().filter_map(|(module, item)| {
            let Item::Fn(function) = item else { return None };
            let in_tests = module.iter().any(|it| it.contains("test") || it.contains("bench"));
            (!in_tests && !is_test(function)).then_some((module, function))
        })
    }

    /// Whether the item is a macro call that may declare the module, as `days!(day01, day02)` does.
    pub fn declares_by_macro(&self, item: &Item, name: &str) -> bool {
        let has = |word| self.tokens_of(item).any(|at| self.tokens.text(at) == word);
        matches!(item, Item::Macro(call) if call.ident.is_none()) && has(name) && !has("static")
    }

    /// The author's text of a piece of syntax.
    pub fn text_of(&self, syntax: &impl Spanned) -> &str {
        &self.text[bytes(syntax)]
    }

    /// The author's text of some tokens.
    pub fn text_at(&self, &Range { start, end }: &Range<usize>) -> &str {
        if start < end { &self.text[self.tokens.bytes(start, end - 1)] } else { "" }
    }

    pub fn tokens_of(&self, syntax: &impl Spanned) -> Range<usize> {
        self.tokens.within(bytes(syntax))
    }

    /// Where the file goes in a crate, which is where rustc looks for its module.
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
pub fn read(root: &Path, package: &Path, data: &Data) -> Vec<File> {
    let mut files = Vec::new();
    add(File::read(root, Module::new(), data), true, data, &mut files);
    files.iter_mut().for_each(|file| mentions::find(file, package, data));
    files
}

/// The modules of a root, of a `mod.rs` and of a file that `#[path]` names lie beside that file.
fn add(mut file: File, is_beside: bool, data: &Data, files: &mut Vec<File>) {
    let folder = if is_beside { file.folder().into() } else { file.path.with_extension("") };
    let mut children = Vec::new();
    for (module, item) in file.items() {
        let Item::Mod(syn::ItemMod { attrs, ident, content: None, .. }) = item else { continue };
        let inline = &module[file.module.len()..];
        let folder = folder.join(inline.join("/"));
        let attribute = attrs.iter().find(|attribute| attribute.path().is_ident("path"));
        let named = attribute.and_then(|it| file.tokens.string(file.tokens_of(it).start + 4));
        let path = match &named {
            Some(path) if inline.is_empty() => file.folder().join(path),
            Some(path) => folder.join(path),
            None => file_of_module(&folder, &ident.unraw().to_string()),
        };
        children.extend(path.is_file().then(|| (child(&module, ident), path, named.is_some())));
    }
    // The files beside a program in these folders are programs too.
    if !(folder.ends_with("bin") || folder.ends_with("examples")) {
        file.undeclared = undeclared(&file, &folder, data);
    }
    for name in &file.undeclared {
        children.push((child(&file.module, name), file_of_module(&folder, name), false));
    }
    files.push(file);
    for (module, path, is_named) in children {
        if module.len() <= MAX_DEPTH && files.iter().all(|file| file.module != module) {
            let is_beside = is_named || path.ends_with("mod.rs");
            add(File::read(&path, module, data), is_beside, data, files);
        }
    }
}

fn file_of_module(folder: &Path, name: &str) -> PathBuf {
    let beside = folder.join(format!("{name}.rs"));
    if beside.is_file() { beside } else { folder.join(name).join("mod.rs") }
}

/// The modules in `folder` that a macro declares, and the days whose `mod` line is commented out,
/// which people do so that the newest day builds sooner.
fn undeclared(file: &File, folder: &Path, data: &Data) -> Vec<String> {
    let code = data.files.iter().filter(|path| is_rust(path));
    let first_name = |path: &PathBuf| {
        let name = path.strip_prefix(folder).ok()?.iter().next()?.to_str()?;
        Some(name.trim_end_matches(".rs").to_owned())
    };
    let names = BTreeSet::from_iter(code.filter_map(first_name));
    let is_declared = |name: &String| file.tokens.has(&format!("mod {name}"));
    let day_of = |name: &String| data.day_of(&folder.join(name));
    let mut days: Vec<u8> = names.iter().filter(|it| is_declared(it)).filter_map(day_of).collect();
    let mut found = Vec::new();
    for name in &names {
        let is_name = syn::parse_str::<syn::Ident>(name).is_ok() && name != "lib" && name != "main";
        let is_lost_day = file.day.is_none()
            && file_of_module(folder, name).is_file()
            && day_of(name).is_some_and(|day| !days.contains(&day));
        let is_by_macro =
            !file.path.exists() || file.top_items.iter().any(|it| file.declares_by_macro(it, name));
        if is_name && !is_declared(name) && (is_lost_day || is_by_macro) {
            days.extend(day_of(name));
            found.push(name.clone());
        }
    }
    found
}

pub fn child(module: &[String], name: &impl ToString) -> Module {
    [module, &[name.to_string().trim_start_matches("r#").to_owned()]].concat()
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

pub fn is_test(function: &ItemFn) -> bool {
    ["test", "rstest", "test_case", "bench"].iter().any(|it| has_attribute(&function.attrs, it))
}

/// The item as a call of one of these macros.
pub fn called_macro<'a>(item: &'a Item, names: &[&str]) -> Option<&'a syn::Macro> {
    let Item::Macro(syn::ItemMacro { mac, .. }) = item else { return None };
    names.contains(&&*last_name(&mac.path)).then_some(mac)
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
