//! Builds the new crates on the stage, and changes each that fails, until it builds or is given up.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};

use crate::cargo::Diagnostic;
use crate::convert::{Crate, Draft};
use crate::read::package::Dependency;
use crate::read::template;
use crate::read::tree::File;
use crate::stage::Stage;

/// The compiler's codes for a crate that it cannot find.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];

struct Failure {
    /// There is at least one.
    errors: Vec<Diagnostic>,
    /// Whether the crate itself may be sound.
    in_tests: bool,
}

impl Failure {
    fn new(message: String, in_tests: bool) -> Self {
        Self { errors: vec![Diagnostic { message, ..Diagnostic::default() }], in_tests }
    }
}

type Drafts = BTreeMap<String, Draft>;
type Failures = BTreeMap<String, Failure>;

/// Afterwards each crate either builds or has a fault.
pub fn all(crates: &mut [Crate], stage: &Stage) -> Result<()> {
    loop {
        let live = || crates.iter().filter(|krate| krate.fault.is_none());
        let drafts: Drafts = live().map(|krate| (krate.id.clone(), krate.draft())).collect();
        live().try_for_each(|krate| stage.put(krate, &drafts[&krate.id]))?;
        let mut failures = failures(crates, &drafts, stage)?;
        if failures.is_empty() {
            return Ok(());
        }
        // A crate waits while one that it needs is being mended, unless they all need each other.
        let waits = |id: &String| {
            drafts[id].needs().any(|it| failures.get(it).is_some_and(|it| !it.in_tests))
        };
        let waiting: Vec<String> = failures.keys().filter(|id| waits(id)).cloned().collect();
        if waiting.len() < failures.len() {
            failures.retain(|id, _| !waiting.contains(id));
        }
        for index in 0..crates.len() {
            let Some(failure) = failures.get(&crates[index].id) else { continue };
            let shared = crates.iter().find(|it| Some(&it.id) == crates[index].shared.as_ref());
            if let Some(broken) = shared.map(|shared| shared.fixes.broken.clone()) {
                crates[index].fixes.broken = broken;
            }
            let draft = &drafts[&crates[index].id];
            mend(&mut crates[index], draft, failure);
        }
    }
}

/// Those of the first step that has any.
fn failures(crates: &[Crate], drafts: &Drafts, stage: &Stage) -> Result<Failures> {
    let live = crates.iter().filter(|krate| krate.fault.is_none());
    let tested = live.clone().filter(|krate| krate.fixes.without_tests.is_none());
    let ids: Vec<&str> = live.map(|krate| &*krate.id).collect();
    let tested: Vec<&str> = tested.map(|krate| &*krate.id).collect();

    let mut failures = lacking_a_crate(crates, drafts);
    if failures.is_empty() && !ids.is_empty() {
        failures = unresolvable(&ids, drafts, stage)?;
    }
    for (ids, in_tests) in [(ids, false), (tested, true)] {
        if failures.is_empty() && !ids.is_empty() {
            failures = unbuilt(&ids, in_tests, drafts, stage)?;
        }
    }
    Ok(failures)
}

/// The crates that need one that was given up.
fn lacking_a_crate(crates: &[Crate], drafts: &Drafts) -> Failures {
    let failure = |draft: &Draft| {
        let mut needed = crates.iter().filter(|other| draft.needs().any(|id| id == other.id));
        let cause = needed.find_map(|it| Some(format!("in {}: {}", it.id, it.fault.as_ref()?)))?;
        Some(Failure::new(cause, false))
    };
    drafts.iter().filter_map(|(id, draft)| Some((id.clone(), failure(draft)?))).collect()
}

/// The crates whose dependencies cannot be had. Cargo stops at the first, so they are added one by one.
fn unresolvable(ids: &[&str], drafts: &Drafts, stage: &Stage) -> Result<Failures> {
    let mut failures = Failures::new();
    if stage.resolve(ids)?.is_none() {
        return Ok(failures);
    } else if let Some(complaint) = stage.resolve(&[])? {
        bail!(complaint);
    }
    let mut sound = Vec::new();
    for &id in ids {
        let blamed = |complaint: &str| {
            let mut dependencies = drafts[id].dependencies.iter();
            dependencies.find(|it| complaint.contains(&format!("`{}`", it.package())))
        };
        // A source that cannot be reached is slow to fail, so it is asked once.
        let mut known = failures.values().map(|failure| &failure.errors[0].message);
        let complaint = match known.find(|it| blamed(it).is_some_and(|it| it.folder.is_none())) {
            Some(known) => Some(known.clone()),
            None => stage.resolve(&[&sound[..], &[id]].concat())?,
        };
        let Some(complaint) = complaint else {
            sound.push(id);
            continue;
        };
        let in_tests = blamed(&complaint).is_some_and(Dependency::is_for_tests);
        failures.insert(id.to_owned(), Failure::new(complaint, in_tests));
    }
    Ok(failures)
}

/// The crates whose libraries, or whose tests, do not build.
fn unbuilt(ids: &[&str], in_tests: bool, drafts: &Drafts, stage: &Stage) -> Result<Failures> {
    let mut build = stage.build(ids, in_tests)?;
    let built = if in_tests { &build.tests } else { &build.libraries };
    let is_unbuilt = |id: &str| ids.contains(&id) && !built.contains(id);
    let mut failures = Failures::new();
    for &id in ids.iter().filter(|id| is_unbuilt(id)) {
        let failure = if let Some(errors) = build.errors.remove(id) {
            // What cannot be linked into a test cannot be linked into the runner.
            Failure { in_tests: in_tests && !errors[0].message.starts_with("linking"), errors }
        } else if !in_tests && drafts[id].needs().any(is_unbuilt) {
            Failure::new("a crate that it needs does not build".into(), false)
        } else {
            // Somebody else's package has failed. A build of this crate alone says which.
            Failure::new(stage.build(&[id], in_tests)?.summary, in_tests)
        };
        failures.insert(id.to_owned(), failure);
    }
    Ok(failures)
}

/// Takes the next step for a crate that has failed. Each step is taken once, so they come to an end.
fn mend(krate: &mut Crate, draft: &Draft, failure: &Failure) {
    let cause = describe(krate, &failure.errors[0]);
    if allow_lints(krate, failure) || add_dependencies(krate, draft, failure) {
        return;
    }
    let is_day = krate.day.is_some();
    let fixes = &mut krate.fixes;
    let mut lines = failure.errors.iter().filter_map(|error| Some(&error.place.as_ref()?.2));
    let is_macro =
        |line: &String| template::MACROS.iter().any(|it| line.contains(&format!("{it}!")));
    if is_day && !fixes.without_macro && lines.any(is_macro) {
        fixes.without_macro = true;
    } else if failure.in_tests || fixes.only_tests_failed {
        // The tests may need what the helpers have only under `cfg(test)`. If not, all is as before.
        if krate.shared.is_some() && !fixes.literal {
            (fixes.literal, fixes.only_tests_failed) = (true, true);
        } else {
            fixes.literal &= !std::mem::take(&mut fixes.only_tests_failed);
            fixes.without_tests = Some(cause);
        }
    } else if is_day && !fixes.literal {
        fixes.literal = true;
    } else if is_day || !leave_out_modules(krate, draft, failure) {
        krate.fault = Some(cause);
    }
}

/// Rust has made errors of some things that it took when the code was written.
fn allow_lints(krate: &mut Crate, failure: &Failure) -> bool {
    let codes = failure.errors.iter().map(|error| &error.code);
    let count = krate.fixes.allowed.len();
    krate.fixes.allowed.extend(codes.filter(|code| code.starts_with(char::is_lowercase)).cloned());
    krate.fixes.allowed.len() > count
}

/// Adds the dependencies that the errors name, also loosely: `md5` is in `md-5`, and `crypto` in
/// `rust-crypto`.
fn add_dependencies(krate: &mut Crate, draft: &Draft, failure: &Failure) -> bool {
    let unresolved = || failure.errors.iter().filter(|error| UNRESOLVED.contains(&&*error.code));
    let unused = krate.source.package.dependencies.iter().filter(|dependency| {
        dependency.folder.is_none() && draft.dependencies.iter().all(|it| it.key != dependency.key)
    });
    let missing =
        unresolved().filter_map(|error| error.message.split('`').nth(1)?.split("::").next());
    let missing: Vec<String> = missing.map(|name| name.replace('_', "")).collect();
    let is_missing = |key: &String| {
        let key = key.replace(['-', '_'], "");
        missing.iter().any(|name| key.contains(name))
    };
    let count = krate.fixes.dependencies.len();
    krate.fixes.dependencies.extend(unused.map(|it| it.key.clone()).filter(is_missing));
    krate.fixes.dependencies.len() > count
}

/// Leaves a library's failing modules out, for the sake of the days that do not use them.
fn leave_out_modules(krate: &mut Crate, draft: &Draft, failure: &Failure) -> bool {
    let mut broken = Vec::new();
    for error in failure.errors.iter().rev() {
        // An error with no place is cargo's, about a dependency.
        let blamed = draft
            .dependencies
            .iter()
            .filter(|it| error.place.is_none() && error.message.contains(it.package()));
        let uses_blamed =
            |file: &&File| blamed.clone().any(|it| file.path_names.contains(&it.name_in_code()));
        let files = krate.files().into_iter().filter(uses_blamed).chain(file_of(krate, error));
        let files = files.filter(|file| !file.module.is_empty());
        broken.extend(files.map(|file| (file.module.clone(), describe(krate, error))));
    }
    let count = krate.fixes.broken.len();
    krate.fixes.broken.extend(broken);
    krate.fixes.broken.len() > count
}

fn file_of<'a>(krate: &'a Crate, error: &Diagnostic) -> Option<&'a File> {
    let (path, ..) = error.place.as_ref()?;
    krate.files().into_iter().find(|file| path.ends_with(Path::new(&krate.id).join(file.place())))
}

/// The error, at its place in the author's file.
fn describe(krate: &Crate, error: &Diagnostic) -> String {
    let (Some(file), Some((_, number, text))) = (file_of(krate, error), &error.place) else {
        return error.message.clone();
    };
    // Lines have come and gone above it, so it is the nearest line with that text.
    let bare = |line: &str| line.trim().replace("pub(crate) ", "").replace("pub ", "");
    let same = (1..).zip(file.text.lines()).filter(|(_, line)| bare(line) == bare(text));
    let line = same.map(|(line, _): (usize, _)| line).min_by_key(|line| line.abs_diff(*number));
    let line = line.map_or(String::new(), |line| format!(":{line}"));
    format!("{}{line}: {}", file.path.display(), error.message)
}
