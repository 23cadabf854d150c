//! What a build on the stage has given for each crate.
//!
//! ```text
//! programs   y2019-day01 → target/import/y2019-day01
//! errors     y2019-day03 → E0308 "mismatched types" at byte 412 of …/src/day3.rs
//! failure    "could not compile `y2019-day03` (lib) due to 1 previous error"
//! ```

use std::collections::BTreeMap;
use std::path::PathBuf;

use cargo_metadata::Target;
use cargo_metadata::diagnostic::Diagnostic;
use xtask_core::Build;

/// The keys of the maps are the crates' ids.
#[derive(Default)]
pub struct Built {
    pub programs: BTreeMap<String, PathBuf>,
    pub errors: BTreeMap<String, Vec<CompileError>>,
    /// What cargo itself said, if the build failed.
    pub failure: Option<String>,
}

pub struct CompileError {
    /// The first line of the compiler's message.
    pub message: String,
    /// A code such as `E0432`, or the name of a lint, or nothing.
    pub code: String,
    pub place: Option<Place>,
}

/// A place in a file on the stage.
pub struct Place {
    pub file: PathBuf,
    pub byte: usize,
}

impl From<Build> for Built {
    fn from(build: Build) -> Self {
        let mut built = Self::default();
        if !build.succeeded {
            built.failure = Some(summary(&build.log));
        }
        for artifact in build.artifacts {
            if let Some(program) = artifact.executable {
                built.programs.insert(id_of(&artifact.target), program.into());
            }
        }
        for error in build.errors {
            let of_crate = built.errors.entry(id_of(&error.target)).or_default();
            of_crate.push(CompileError::from(error.message));
        }
        built
    }
}

impl From<Diagnostic> for CompileError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            place: place_of(&diagnostic),
            message: diagnostic.message.lines().next().unwrap_or_default().to_owned(),
            code: diagnostic.code.map(|code| code.code).unwrap_or_default(),
        }
    }
}

/// The id of the target's crate. Cargo names a library as its crate, but with `_` for `-`.
fn id_of(target: &Target) -> String {
    target.name.replace('_', "-")
}

/// Where the error is. An error inside a macro is placed where the macro is called.
fn place_of(diagnostic: &Diagnostic) -> Option<Place> {
    let mut span = diagnostic.spans.iter().find(|span| span.is_primary)?;
    while let Some(expansion) = &span.expansion {
        span = &expansion.span;
    }
    Some(Place { file: PathBuf::from(&span.file_name), byte: span.byte_start as usize })
}

/// Cargo's first error and its last cause, on one line.
fn summary(log: &str) -> String {
    let error = log.split_once("error: ").map_or(log, |(_before, error)| error);
    // The package that wanted a dependency is one on the stage, which means nothing to the user.
    let headline = error.split(" as a dependency of").next().unwrap_or(error);
    let mut paragraphs = vec![headline];
    if let Some((_before, last_cause)) = error.rsplit_once("Caused by:") {
        paragraphs.push(last_cause);
    }

    let mut lines = Vec::new();
    for paragraph in paragraphs {
        let Some(line) = paragraph.trim().lines().next() else { continue };
        // The status of a build script comes with a long path, and says nothing.
        if !line.starts_with("process didn't") {
            lines.push(line);
        }
    }
    lines.join(": ")
}
