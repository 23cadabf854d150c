//! Chooses the next fix for a crate that does not compile.
//!
//! The first row that applies, and that changes something, is taken. Each can be taken only so
//! often, so the fixes come to an end.
//!
//! ```text
//! the errors are                   the fix
//! lints, or crates not found       allow the lints, and add the offered dependencies
//! in the tests                     turn the tests off
//! in items of helpers              leave those items out
//! in a `PUZZLE` with a replay      call the parts without the replay
//! anywhere else in a day           give the day its own copy of the helpers
//! still there                      give the crate up
//! ```

use super::errors::{Origin, describe, quoted_names};
use crate::convert::{ItemPlace, NewCrate};
use crate::read::syntax::{called_macro, defined_name};
use crate::read::template;
use crate::stage::{CompileError, Task};

/// The compiler's codes for a crate that it cannot find.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];

/// Adds the next fix to the crate, or gives it a fault. `task` has given at least one error.
pub fn take_next(krate: &mut NewCrate, errors: &[CompileError], task: Task) {
    let cause = describe(krate, &errors[0]);
    let has_new_lints = allow_lints(krate, errors);
    let has_new_dependencies = add_missing_dependencies(krate, errors);
    if has_new_lints || has_new_dependencies {
        return;
    }
    if task == Task::CheckTests {
        krate.fixes.without_tests = Some(cause);
        return;
    }
    let has_left_out_more = leave_out_items(krate, errors);
    if has_left_out_more {
        return;
    }

    if !krate.fixes.without_replay && may_be_in_replay(krate, errors) {
        krate.fixes.without_replay = true;
    } else if krate.is_day() && !krate.fixes.has_own_helpers {
        krate.fixes.has_own_helpers = true;
    } else {
        krate.fault = Some(cause);
    }
}

/// Allows the lints among the errors, and tells whether any is new. Rust has made errors of some
/// lints since the code was written.
fn allow_lints(krate: &mut NewCrate, errors: &[CompileError]) -> bool {
    let allowed = &mut krate.fixes.allowed_lints;
    let count_before = allowed.len();
    for error in errors {
        let is_lint = error.code.starts_with(char::is_lowercase);
        if is_lint {
            allowed.insert(error.code.clone());
        }
    }
    allowed.len() > count_before
}

/// Adds the offered dependencies that the errors miss, and tells whether any is new. A macro may
/// use a dependency that the code does not name.
fn add_missing_dependencies(krate: &mut NewCrate, errors: &[CompileError]) -> bool {
    let count_before = krate.fixes.dependencies.len();
    for error in errors.iter().filter(|error| UNRESOLVED.contains(&error.code.as_str())) {
        let Some(missing) = quoted_names(&error.message).next() else { continue };
        for offered in &krate.offered {
            if !krate.draft.dependencies.contains(offered) && may_provide(&offered.key, missing) {
                krate.fixes.dependencies.insert(offered.name_in_code());
            }
        }
    }
    krate.fixes.dependencies.len() > count_before
}

/// Whether a package may have the library of this name, as `md-5` has `md5`.
fn may_provide(package: &str, library: &str) -> bool {
    package.replace(['-', '_'], "").contains(&library.replace('_', ""))
}

/// Leaves out the items of helpers that do not compile, such as a dispatcher that calls every day,
/// and tells whether any is new.
fn leave_out_items(krate: &mut NewCrate, errors: &[CompileError]) -> bool {
    let count_before = krate.fixes.left_out.len();
    for error in errors {
        let Some(origin) = Origin::of(krate, error) else { continue };
        let Some(item) = origin.item() else { continue };
        // Of a day's own code only the template's macro may go. In a fork of the template, that
        // macro may need code that stays behind.
        let is_own = krate.solution().is_some_and(|day| day.owns(&origin.file.module));
        if is_own && called_macro(item, &template::MACROS).is_none() {
            continue;
        }

        let place = ItemPlace::of(origin.file, item);
        let cause = describe(krate, error);
        if let Some(name) = defined_name(item) {
            krate.fixes.lost.insert(name, cause.clone());
        }
        krate.fixes.left_out.entry(place).or_insert(cause);
    }
    krate.fixes.left_out.len() > count_before
}

/// Whether the day has a replay, and an error lies outside the author's files.
fn may_be_in_replay(krate: &NewCrate, errors: &[CompileError]) -> bool {
    let has_replay = krate.solution().is_some_and(|day| day.solvers[0].replay.is_some());
    has_replay && errors.iter().any(|error| Origin::of(krate, error).is_none())
}
