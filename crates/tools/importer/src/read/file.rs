//! One of the author's source files, in three views that share their byte positions.
//!
//! ```text
//! text        fn one() { dbg!(1) }              what gets edited, so that the layout stays
//! top_items   Item::Fn { .. }                   shows which items there are
//! tokens      fn one ( ) { dbg ! ( 1 ) }        shows what is inside them, even in a macro
//! ```

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use syn::spanned::Spanned;
use syn::{Item, ItemFn};

use super::syntax::{bytes, called_macro, is_test};
use super::{Inventory, Mention, Tokens};

/// A module's names, from the root down. The root has none.
pub type Module = Vec<String>;

/// The module of this name inside `parent`.
pub fn submodule(parent: &[String], name: &impl ToString) -> Module {
    let mut module = parent.to_vec();
    module.push(name.to_string().trim_start_matches("r#").to_owned());
    module
}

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
    /// The files that the code names, in the order of the code.
    pub mentions: Vec<Mention>,
    /// Why none of the file's text can be taken.
    pub fault: Option<String>,
}

/// An item, and the module that it is in.
pub struct ScopedItem<'a> {
    pub module: Module,
    pub item: &'a Item,
}

/// A function that is no method, and the module that it is in.
pub struct FreeFunction<'a> {
    pub module: Module,
    pub syntax: &'a ItemFn,
}

impl File {
    /// Reads and parses the file. A file that is private, unreadable or no Rust gets a fault.
    pub fn read(path: &Path, module: Module, inventory: &Inventory) -> Self {
        let mut file = Self {
            module,
            path: path.to_owned(),
            name: inventory.name(path),
            day: inventory.day_of(path),
            ..Self::default()
        };
        if inventory.is_ignored(path) {
            file.fault = Some(format!("{}: git ignores this file, so it stays private", file.name));
        } else if path.exists() {
            file.fault = file.load().err();
        }
        file
    }

    /// Fills in the three views from the disk.
    fn load(&mut self) -> Result<(), String> {
        let name = &self.name;
        let text = fs::read_to_string(&self.path).map_err(|error| format!("{name}: {error}"))?;
        // The compiler makes the same two changes, also inside literals.
        self.text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let syntax = syn::parse_file(&self.text)
            .map_err(|error| format!("{name}:{}: {error}", error.span().start().line))?;
        self.top_items = syntax.items;
        self.tokens = Tokens::of(&self.text);
        self.path_names = self.tokens.path_names();
        Ok(())
    }

    pub fn is_root(&self) -> bool {
        self.module.is_empty()
    }

    /// The file's items and those of its inline modules.
    pub fn items(&self) -> Vec<&Item> {
        self.scoped_items().into_iter().map(|scoped| scoped.item).collect()
    }

    /// The same as [`File::items`], each with the module that it is in.
    pub fn scoped_items(&self) -> Vec<ScopedItem<'_>> {
        let mut all = Vec::new();
        collect_items(&self.top_items, &self.module, &mut all);
        all
    }

    /// The free functions that are no tests, and are in no module of tests.
    pub fn functions(&self) -> Vec<FreeFunction<'_>> {
        let mut functions = Vec::new();
        for ScopedItem { module, item } in self.scoped_items() {
            let Item::Fn(syntax) = item else { continue };
            let in_tests =
                module.iter().any(|name| name.contains("test") || name.contains("bench"));
            if !in_tests && !is_test(syntax) {
                functions.push(FreeFunction { module, syntax });
            }
        }
        functions
    }

    /// The arguments of the file's first call of one of these macros, or an empty text.
    pub fn macro_arguments(&self, names: &[&str]) -> String {
        let call = self.top_items.iter().find_map(|item| called_macro(item, names));
        call.map(|call| call.tokens.to_string()).unwrap_or_default()
    }

    /// Whether the item is a macro call that may declare the module, as `days!(day01, day02)` does.
    pub fn declares_by_macro(&self, item: &Item, module_name: &str) -> bool {
        // A macro item with a name of its own is a `macro_rules!`, and no call.
        let is_call = matches!(item, Item::Macro(call) if call.ident.is_none());
        let has = |word| self.tokens_of(item).any(|at| self.tokens.text(at) == word);
        // A `lazy_static!` may use the module, but does not declare it.
        is_call && has(module_name) && !has("static")
    }

    /// The mentions of private files inside an item.
    pub fn private_mentions_in(&self, item: &Item) -> Vec<&Mention> {
        let tokens = self.tokens_of(item);
        let first_from = |at| self.mentions.partition_point(|mention| mention.tokens.start < at);
        let inside = &self.mentions[first_from(tokens.start)..first_from(tokens.end)];
        inside.iter().filter(|mention| !mention.is_public).collect()
    }

    /// The author's text of a piece of syntax.
    pub fn text_of(&self, syntax: &impl Spanned) -> &str {
        &self.text[bytes(syntax)]
    }

    /// The author's text of some tokens.
    pub fn text_at(&self, tokens: &Range<usize>) -> &str {
        if tokens.is_empty() {
            return "";
        }
        &self.text[self.tokens.bytes(tokens.start, tokens.end - 1)]
    }

    /// The indices of the tokens of a piece of syntax.
    pub fn tokens_of(&self, syntax: &impl Spanned) -> Range<usize> {
        let Range { start, end } = bytes(syntax);
        self.tokens.first_from(start)..self.tokens.first_from(end)
    }

    /// The byte at which an item or a field starts, once its attributes and doc comments are over.
    pub fn start_after_attributes(&self, syntax: &impl Spanned) -> usize {
        let mut at = self.tokens_of(syntax).start;
        while self.tokens.is(at, "# [") {
            at = self.tokens.closing(at + 1) + 1;
        }
        self.tokens.bytes(at, at).start
    }

    /// The number of the line that holds this byte, from 1.
    pub fn line_of(&self, byte: usize) -> usize {
        let before = &self.text.as_bytes()[..byte];
        1 + before.iter().filter(|&&earlier| earlier == b'\n').count()
    }

    /// Where the file goes in a new crate, which is where rustc looks for its module.
    pub fn path_in_crate(&self) -> PathBuf {
        let stem = self.module.join("/");
        if self.is_root() {
            PathBuf::from("src/lib.rs")
        } else if self.path.ends_with("mod.rs") {
            PathBuf::from(format!("src/{stem}/mod.rs"))
        } else {
            PathBuf::from(format!("src/{stem}.rs"))
        }
    }

    /// The folder that holds the file in the author's repository.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

/// Adds the items of a module to `all`. The items of an inline module follow that module.
fn collect_items<'a>(items: &'a [Item], module: &Module, all: &mut Vec<ScopedItem<'a>>) {
    for item in items {
        all.push(ScopedItem { module: module.clone(), item });
        if let Item::Mod(inline) = item
            && let Some((_braces, inner_items)) = &inline.content
        {
            collect_items(inner_items, &submodule(module, &inline.ident), all);
        }
    }
}
