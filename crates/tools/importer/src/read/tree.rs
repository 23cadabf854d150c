//! Finds the files of one library or program, by following its modules from the root.
//!
//! ```text
//! mod grid;                       grid.rs or grid/mod.rs
//! #[path = "../a.rs"] mod util;   ../a.rs
//! days!(day01, day02);            day01.rs and day02.rs, which count as undeclared
//! // mod day03;                   day03.rs, which counts as undeclared too
//! ```

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use syn::ext::IdentExt;
use syn::{Item, ItemMod};

use super::{File, Inventory, Module, ScopedItem, mentions, paths, submodule};

/// Only a circle of `#[path]` attributes or of links leads deeper.
const MAX_DEPTH: usize = 12;

/// Where a module's file is, and where the files of the modules below it are.
struct Location {
    module: Module,
    path: PathBuf,
    submodule_folder: PathBuf,
}

impl Location {
    /// The location of a root or of a file that `#[path]` names, whose modules lie beside it.
    fn at_path(module: Module, path: PathBuf) -> Self {
        let submodule_folder = path.parent().unwrap_or(&path).to_owned();
        Self { module, path, submodule_folder }
    }

    /// The location of the module `name` in `folder`, by the compiler's usual rule.
    fn in_folder(module: Module, folder: &Path, name: &str) -> Self {
        let path = file_of_module(folder, name);
        Self { module, path, submodule_folder: folder.join(name) }
    }
}

/// `NAME.rs` if there is such a file, and otherwise `NAME/mod.rs`.
fn file_of_module(folder: &Path, name: &str) -> PathBuf {
    let beside = folder.join(format!("{name}.rs"));
    if beside.is_file() { beside } else { folder.join(name).join("mod.rs") }
}

/// Reads the file `root`, and after it those of all its modules.
pub fn read(root: &Path, package: &Path, inventory: &Inventory) -> Vec<File> {
    let mut files = Vec::new();
    add_with_submodules(Location::at_path(Module::new(), root.to_owned()), inventory, &mut files);
    for file in &mut files {
        mentions::find(file, package, inventory);
    }
    files
}

/// Adds a module's file to `files`, and then the files of all the modules below it.
fn add_with_submodules(location: Location, inventory: &Inventory, files: &mut Vec<File>) {
    let mut file = File::read(&location.path, location.module, inventory);
    let folder = &location.submodule_folder;
    // The files beside a program in these folders are programs too.
    if !folder.ends_with("bin") && !folder.ends_with("examples") {
        file.undeclared = undeclared_modules(&file, folder, inventory);
    }
    let mut children = declared_modules(&file, folder);
    for name in &file.undeclared {
        children.push(Location::in_folder(submodule(&file.module, name), folder, name));
    }
    files.push(file);

    for child in children {
        let is_known = files.iter().any(|file| file.module == child.module);
        if !is_known && child.module.len() <= MAX_DEPTH {
            add_with_submodules(child, inventory, files);
        }
    }
}

/// The modules that the file declares as `mod NAME;`, and whose files exist.
fn declared_modules(file: &File, folder: &Path) -> Vec<Location> {
    let mut locations = Vec::new();
    for ScopedItem { module: parent, item } in file.scoped_items() {
        let Item::Mod(declaration @ ItemMod { content: None, .. }) = item else { continue };
        let module = submodule(&parent, &declaration.ident);
        // Each inline module around the declaration stands for a folder.
        let inline_modules = &parent[file.module.len()..];
        let folder = folder.join(inline_modules.join("/"));

        let location = if let Some(path) = path_attribute(file, declaration) {
            let base = if inline_modules.is_empty() { file.folder() } else { &folder };
            Location::at_path(module, base.join(path))
        } else {
            Location::in_folder(module, &folder, &declaration.ident.unraw().to_string())
        };
        if location.path.is_file() {
            locations.push(location);
        }
    }
    locations
}

/// The string in the declaration's `#[path = "…"]`.
fn path_attribute(file: &File, declaration: &ItemMod) -> Option<String> {
    let attribute = declaration.attrs.iter().find(|attribute| attribute.path().is_ident("path"))?;
    // The string follows the four tokens `# [ path =`.
    file.tokens.string(file.tokens_of(attribute).start + 4)
}

/// The modules in `folder` that a macro declares, and the days whose `mod` line is commented out,
/// which people do so that the newest day builds sooner.
fn undeclared_modules(file: &File, folder: &Path, inventory: &Inventory) -> Vec<String> {
    let day_of = |name: &str| inventory.day_of(&folder.join(name));
    let mut known_days = Vec::new();
    let mut candidates = Vec::new();
    for name in names_with_code(folder, inventory) {
        if file.tokens.has(&format!("mod {name}")) {
            known_days.extend(day_of(&name));
        } else if is_module_name(&name) {
            candidates.push(name);
        }
    }

    let mut found = Vec::new();
    for name in candidates {
        let day = day_of(&name);
        let is_new_day = day.is_some_and(|day| !known_days.contains(&day));
        let is_lost_day =
            is_new_day && file.day.is_none() && file_of_module(folder, &name).is_file();
        if is_lost_day || is_declared_by_macro(file, &name) {
            known_days.extend(day);
            found.push(name);
        }
    }
    found
}

/// The names of the Rust files in `folder`, without `.rs`, and of its folders that hold such files.
fn names_with_code(folder: &Path, inventory: &Inventory) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for path in inventory.files.iter().filter(|path| paths::is_rust(path)) {
        let Ok(inner) = path.strip_prefix(folder) else { continue };
        if let Some(name) = inner.iter().next().and_then(|first| first.to_str()) {
            names.insert(name.trim_end_matches(".rs").to_owned());
        }
    }
    names
}

fn is_module_name(name: &str) -> bool {
    syn::parse_str::<syn::Ident>(name).is_ok() && name != "lib" && name != "main"
}

/// Whether a macro may declare the module `name` below the file. If the file does not exist, then a
/// macro has made its module, and is taken to declare all that lies in the folder.
fn is_declared_by_macro(file: &File, name: &str) -> bool {
    !file.path.exists() || file.top_items.iter().any(|item| file.declares_by_macro(item, name))
}
