//! Builds many crates at once, and gives the steps that test each.
//!
//! With hundreds of crates a cargo command takes longer than most tests, so there are few of them.

use std::collections::BTreeMap;

use anyhow::Result;

use super::describe::{TestProgram, cargo_test};
use super::step::Step;
use crate::cargo::{Build, cargo, folder_of};
use crate::manifest::Crate;
use crate::runner::{Profile, Runner};

/// The steps of each crate, by id.
#[derive(Default)]
pub struct Plan(pub BTreeMap<String, Vec<Step>>);

/// Builds some crates and adds their steps, or gives the build that failed.
type Attempt<'a> = dyn FnMut(&mut Plan, &[Crate]) -> Result<Option<Build>> + 'a;

impl Plan {
    fn add(&mut self, id: &str, step: Step) {
        self.0.entry(id.to_owned()).or_default().push(step);
    }

    /// Adds the stored answers of `puzzles`, and gives those that can be built into a runner.
    pub fn add_stored_answers(&mut self, puzzles: &[Crate]) -> Result<Vec<Crate>> {
        let mut working = Vec::new();
        self.without_the_broken(puzzles, &mut |plan, puzzles| {
            let quietly = |cargo: &mut _| Build::quiet(cargo, "the puzzles");
            let (build, runner) = Runner::build_by(puzzles, Profile::Dev, quietly)?;
            let Some(runner) = runner else { return Ok(Some(build)) };
            puzzles.iter().for_each(|one| plan.add(&one.id, Step::StoredAnswers(runner.clone())));
            working.extend_from_slice(puzzles);
            Ok(None)
        })?;
        Ok(working)
    }

    /// Adds the unit, integration and doc tests of `crates`, built with cargo's `flags`.
    pub fn add_tests(&mut self, crates: &[Crate], flags: &str) -> Result<()> {
        let is_broken = |steps: &Vec<Step>| matches!(steps[..], [Step::Broken(_)]);
        let mut crates = crates.to_vec();
        crates.retain(|krate| !self.0.get(&krate.id).is_some_and(is_broken));
        self.without_the_broken(&crates, &mut |plan, crates| {
            let args = crates.iter().fold(flags.to_owned(), |args, one| args + " -p " + &one.id);
            let described = Build::of(&mut cargo_test(&args)?, "the tests")?;
            if described.succeeded {
                for program in described.messages.iter().filter_map(TestProgram::from_json) {
                    plan.add(&program.id.clone(), Step::Tests(Box::new(program)));
                }
                return Ok(None);
            }
            // `cargo test` stops at the first error, and `cargo build` can go on.
            let mut all = cargo(&format!("build -q --profile test --tests --examples {args}"));
            let build = Build::quiet(&mut all, "the tests")?;
            Ok(Some(if build.succeeded { described } else { build }))
        })
    }

    /// Has `attempt` build all crates together. Where it gives a failed build, the crates that are
    /// to blame are marked, and it is asked again for the rest.
    fn without_the_broken(&mut self, crates: &[Crate], attempt: &mut Attempt) -> Result<()> {
        let failed = if crates.is_empty() { None } else { attempt(self, crates)? };
        let Some(build) = failed else { return Ok(()) };
        let (errors, built) = (build.errors(), Vec::from_iter(build.artifacts().map(folder_of)));
        let is_broken = |krate: &Crate| {
            crates.len() == 1
                || errors.contains_key(&krate.folder)
                || !built.contains(&krate.folder)
        };
        let (broken, rest): (Vec<_>, Vec<_>) = crates.iter().cloned().partition(is_broken);
        for krate in &broken {
            // The crate's own errors explain it, or else those of what it needs.
            let own = errors.get(&krate.folder).cloned();
            let errors = own.unwrap_or_else(|| errors.values().map(String::as_str).collect());
            self.add(&krate.id, Step::Broken(errors + &build.log));
        }
        // If each compiles, one does not fit the runner, as when it has no `PUZZLE`. Halving finds it.
        let (first, second) = rest.split_at(if broken.is_empty() { rest.len() / 2 } else { 0 });
        self.without_the_broken(first, attempt)?;
        self.without_the_broken(second, attempt)
    }
}
