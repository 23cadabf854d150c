//! Writes the root of a day that was one module among many.
//!
//! The root has the modules that the old root had, so that every path in the day's code still leads
//! to the same thing. For `days::day2`, which uses helpers and `days::day1`, that is:
//!
//! ```text
//! #[macro_use]
//! extern crate y2019_shared;
//!
//! pub use y2019_shared::*;
//! pub mod days {
//!     pub use y2019_shared::days::*;
//!     extern crate y2019_day01;
//!     pub use self::y2019_day01::days::day1;
//!     pub mod day2;
//! }
//! ```

use std::collections::BTreeSet;

use syn::Item;

use super::{NewCrate, strip};
use crate::read::syntax::has_attribute;
use crate::read::{Solution, submodule};

/// The code of the day's new root.
pub fn code(krate: &NewCrate, day: &Solution) -> String {
    let mut lines = extern_crates(krate);
    let shared = krate.shared_crate().map(name_in_code);
    if let Some(shared) = &shared {
        lines.push(format!("#[macro_use]\nextern crate {shared};\n"));
    }
    let is_offered = |other: &Solution| krate.offered.iter().any(|offer| offer.key == other.id());
    let used_days = krate.source.solutions.iter().filter(|other| is_offered(other)).collect();
    ModuleTree { day, used_days, shared }.declare_inside(&[], &mut lines);
    lines.join("\n") + "\n"
}

fn name_in_code(id: &str) -> String {
    id.replace('-', "_")
}

/// The old root's `extern crate` items that the day names, or whose macros it may use.
fn extern_crates(krate: &NewCrate) -> Vec<String> {
    let old_root = krate.source.root();
    let mut lines = Vec::new();
    for item in &old_root.top_items {
        let Item::ExternCrate(declaration) = item else { continue };
        if strip::is_unwanted_crate(declaration) {
            continue;
        }
        let name = match &declaration.rename {
            Some((_as, new_name)) => new_name.to_string(),
            None => declaration.ident.to_string(),
        };
        let is_named = krate.files().iter().any(|file| file.path_names.contains(&name));
        if is_named || has_attribute(&declaration.attrs, "macro_use") {
            lines.push(old_root.text_of(item).to_owned());
        }
    }
    lines
}

/// Where the modules that a day can see have gone.
struct ModuleTree<'a> {
    day: &'a Solution,
    /// The other days that the day's crate may depend on.
    used_days: Vec<&'a Solution>,
    /// What code calls the crate with the helpers.
    shared: Option<String>,
}

impl ModuleTree<'_> {
    /// Adds the lines that go inside the module `outer`.
    fn declare_inside(&self, outer: &[String], lines: &mut Vec<String>) {
        let indent = "    ".repeat(outer.len());
        let prefix: String = outer.iter().map(|name| format!("{name}::")).collect();
        if let Some(shared) = &self.shared {
            lines.push(format!("{indent}pub use {shared}::{prefix}*;"));
        }
        for name in self.names_inside(outer) {
            let module = submodule(outer, name);
            if self.day.owns(&module) {
                lines.push(format!("{indent}pub mod {name};"));
            } else if let Some(other) = self.used_days.iter().find(|other| other.owns(&module)) {
                // The edition of 2015 needs the `extern crate`, and the others take it too.
                let other = name_in_code(&other.id());
                lines.push(format!("{indent}extern crate {other};"));
                lines.push(format!("{indent}pub use self::{other}::{prefix}{name};"));
            } else {
                lines.push(format!("{indent}pub mod {name} {{"));
                self.declare_inside(&module, lines);
                lines.push(format!("{indent}}}"));
            }
        }
    }

    /// The names of the modules directly inside `outer` that are, or hold, a module of these days.
    fn names_inside(&self, outer: &[String]) -> BTreeSet<&String> {
        let of_others = self.used_days.iter().flat_map(|other| &other.modules);
        let modules = self.day.modules.iter().chain(of_others);
        modules.filter_map(|module| module.strip_prefix(outer)?.first()).collect()
    }
}
