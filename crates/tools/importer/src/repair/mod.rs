//! Builds the new crates on the stage, and changes each that fails, until it builds or is given up.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::cargo::CompileError;
use crate::read::days::TEMPLATE_MACROS;
use crate::read::tree::{bytes, called_macro, defined_name};
use crate::read::{Dependency, File};
use crate::{Crate, Stage};

/// The compiler's codes for a crate that it cannot find.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];

/// Afterwards each crate either builds or has a fault.
pub fn until_built(crates: &mut [Crate], stage: &Stage) -> Result<()> {
    crates.iter_mut().filter(|krate| krate.fault.is_none()).for_each(|it| it.redraft(true));
    loop {
        let given_up = crates.iter().filter_map(|it| Some((it.id.clone(), it.fault.clone()?)));
        for (id, cause) in Vec::from_iter(given_up) {
            withdraw(crates, |dependency| dependency.entry.path.as_ref() == Some(&id), &cause);
        }
        let live = crate::plan::wanted(crates);
        live.iter().try_for_each(|krate| stage.put(krate))?;
        let ids = Vec::from_iter(live.iter().map(|krate| &*krate.id));
        stage.set_members(&ids, BTreeSet::new())?;
        let mut build = stage.run("build", &ids)?;
        let in_tests = build.failure.is_none();
        if in_tests {
            let tested = live.iter().filter(|krate| krate.fixes.without_tests.is_none());
            build = stage.run("check --tests", &Vec::from_iter(tested.map(|krate| &*krate.id)))?;
        }
        let Some(failure) = build.failure else { return Ok(()) };

        // If none of the new crates has an error, then a dependency has one, or cannot be had.
        if !ids.iter().any(|id| build.errors.contains_key(*id)) {
            let broken = broken_dependencies(&live, stage)?;
            ensure!(!broken.is_empty(), failure);
            broken.iter().for_each(|(broken, cause)| withdraw(crates, |it| it == broken, cause));
        }
        for krate in &mut *crates {
            if let Some(errors) = build.errors.get(&krate.id).filter(|_| krate.fault.is_none()) {
                take_next_step(krate, errors, in_tests);
                krate.redraft(true);
            }
        }
    }
}

/// Takes a dependency away from every crate. The next build shows which code misses it.
fn withdraw(crates: &mut [Crate], is_meant: impl Fn(&Dependency) -> bool, cause: &str) {
    for krate in crates {
        let lost = krate.offered.extract_if(.., |dependency| is_meant(dependency));
        krate.fixes.lost.extend(lost.map(|dependency| (dependency.name_in_code(), cause.into())));
        krate.draft.dependencies.retain(|dependency| !is_meant(dependency));
    }
}

/// Cargo stops at the first dependency that it cannot have, so they are added one by one.
fn broken_dependencies(crates: &[&Crate], stage: &Stage) -> Result<Vec<(Dependency, String)>> {
    let (mut seen, mut sound, mut broken) = (BTreeSet::new(), Vec::new(), Vec::new());
    let all = crates.iter().flat_map(|krate| &krate.draft.dependencies);
    for dependency in all.filter(|it| it.entry.path.is_none() && seen.insert(it.line())) {
        let id = stage.put_dependency(dependency)?;
        let members = Vec::from_iter(sound.iter().chain([&id]).map(String::as_str));
        stage.set_members(&members, BTreeSet::new())?;
        match stage.run("build", &[&id])?.failure {
            Some(cause) => broken.push((dependency.clone(), cause)),
            None => sound.push(id),
        }
    }
    Ok(broken)
}

/// Each step can be taken only so often, so the steps come to an end.
fn take_next_step(krate: &mut Crate, errors: &[CompileError], in_tests: bool) {
    let cause = describe(krate, &errors[0]);
    if add_lints_and_dependencies(krate, errors) || (!in_tests && leave_out_items(krate, errors)) {
        return;
    }
    let has_replay = krate.solution().is_some_and(|day| day.solvers[0].replay.is_some());
    let is_replay_wrong = has_replay && errors.iter().any(|error| origin(krate, error).is_none());
    let fixes = &mut krate.fixes;
    if in_tests {
        fixes.without_tests = Some(cause);
    } else if is_replay_wrong && !fixes.without_replay {
        fixes.without_replay = true;
    } else if krate.day.is_some() && !fixes.has_own_helpers {
        fixes.has_own_helpers = true;
    } else {
        krate.fault = Some(cause);
    }
}

/// Rust has made errors of some lints since the code was written. And a macro may use a dependency
/// that the code does not name, perhaps by a loose name: `md5` is in `md-5`.
fn add_lints_and_dependencies(krate: &mut Crate, errors: &[CompileError]) -> bool {
    let mut is_new = false;
    for CompileError { code, message, .. } in errors {
        let is_lint = code.starts_with(char::is_lowercase);
        is_new |= is_lint && krate.fixes.allowed.insert(code.clone());
        let missing = names_in(message).next().filter(|_| UNRESOLVED.contains(&&**code));
        let Some(missing) = missing.map(|name| name.replace('_', "")) else { continue };
        for unused in krate.offered.iter().filter(|it| !krate.draft.dependencies.contains(it)) {
            let is_meant = unused.key.replace(['-', '_'], "").contains(&missing);
            is_new |= is_meant && krate.fixes.dependencies.insert(unused.name_in_code());
        }
    }
    is_new
}

/// Leaves out the items of helpers that do not compile, such as a dispatcher that calls every day.
/// Of a day's own code only the template's macro may go, since a fork's may need what stays behind.
fn leave_out_items(krate: &mut Crate, errors: &[CompileError]) -> bool {
    let count = krate.fixes.left_out.len();
    for error in errors {
        let Some((file, byte)) = origin(krate, error) else { continue };
        let mut items = file.items().into_iter().map(|(_, item)| item);
        let Some(item) = items.rfind(|item| bytes(item).contains(&byte)) else { continue };
        let is_own = krate.solution().is_some_and(|day| day.owns(&file.module));
        if !is_own || called_macro(item, &TEMPLATE_MACROS).is_some() {
            let (place, name) = ((file.module.clone(), bytes(item).start), defined_name(item));
            let cause = describe(krate, error);
            krate.fixes.lost.extend(name.map(|name| (name, cause.clone())));
            krate.fixes.left_out.entry(place).or_insert(cause);
        }
    }
    krate.fixes.left_out.len() > count
}

/// The author's file and byte that the error is at. An error in the importer's own code has none.
fn origin<'a>(krate: &'a Crate, error: &CompileError) -> Option<(&'a File, usize)> {
    let (path, byte) = error.place.as_ref()?;
    let is_meant = |file: &&File| path.ends_with(Path::new(&krate.id).join(file.place()));
    let file = krate.source.files.iter().find(is_meant)?;
    Some((file, krate.draft.code.get(&file.place())?.origin(*byte)?))
}

/// The names in the paths that a message quotes.
fn names_in(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2).flat_map(|path| path.split("::"))
}

/// The error at its place in the author's code, or the reason why something that it names is gone.
fn describe(krate: &Crate, error: &CompileError) -> String {
    let message = &error.message;
    let lost = names_in(message).find_map(|name| krate.fixes.lost.get(name));
    let line = |file: &File, byte| file.text.as_bytes()[..byte].split(|&it| it == b'\n').count();
    let first_part = krate.solution().map(|day| &day.solvers[0].function.place);
    match (lost, origin(krate, error), first_part.filter(|_| error.place.is_some())) {
        (Some(cause), ..) => cause.clone(),
        (_, Some((file, byte)), _) => format!("{}:{}: {message}", file.name, line(file, byte)),
        (.., Some(place)) => {
            format!("{place}: the parts have no shape that `puzzle!` takes: {message}")
        }
        _ => message.clone(),
    }
}
