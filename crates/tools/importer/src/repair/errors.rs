//! Traces an error of the compiler's from the stage back to the author's code.
//!
//! ```text
//! on the stage   "mismatched types" at byte 412 of crates/y2019-day03/src/day3.rs
//! in the row     src/day3.rs:41: mismatched types
//! ```

use std::path::Path;

use syn::Item;

use crate::convert::NewCrate;
use crate::read::File;
use crate::read::syntax::bytes;
use crate::stage::CompileError;

/// A place in the author's code.
pub struct Origin<'a> {
    pub file: &'a File,
    byte: usize,
}

impl<'a> Origin<'a> {
    /// Where the error is in the author's code. An error in the importer's own code has no origin.
    pub fn of(krate: &'a NewCrate, error: &CompileError) -> Option<Self> {
        let place = error.place.as_ref()?;
        let on_stage = |file: &File| Path::new(&krate.id).join(file.path_in_crate());
        let file = krate.source.files.iter().find(|file| place.file.ends_with(on_stage(file)))?;
        let code = krate.draft.code.get(&file.path_in_crate())?;
        Some(Self { file, byte: code.origin(place.byte)? })
    }

    /// The item at this place. Of an inline module and an item inside it, that is the inner one.
    pub fn item(&self) -> Option<&'a Item> {
        self.file.items().into_iter().rfind(|item| bytes(item).contains(&self.byte))
    }
}

/// The names in the paths that a message quotes, such as `a` and `b` in "no `a::b` here".
pub fn quoted_names(message: &str) -> impl Iterator<Item = &str> {
    // Every second piece lies between two backticks.
    let quotations = message.split('`').skip(1).step_by(2);
    quotations.flat_map(|path| path.split("::"))
}

/// The error at its place in the author's code, or the reason why something that it names is gone.
pub fn describe(krate: &NewCrate, error: &CompileError) -> String {
    let message = &error.message;
    if let Some(cause) = quoted_names(message).find_map(|name| krate.fixes.lost.get(name)) {
        return cause.clone();
    }
    if let Some(Origin { file, byte }) = Origin::of(krate, error) {
        return format!("{}:{}: {message}", file.name, file.line_of(byte));
    }
    // Any other place in a day is in the code that calls the parts.
    if error.place.is_some()
        && let Some(day) = krate.solution()
    {
        let first_part = &day.solvers[0].function.place;
        return format!("{first_part}: the parts have no shape that `puzzle!` takes: {message}");
    }
    message.clone()
}
