//! Builds many crates at once, and gives the steps that test each.
//!
//! A cargo command costs as much as a hundred small tests, so there are few of them. Cargo's report
//! names a crate that does not compile, and the others are built all the same.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;

use super::find::kinds_of_tests;
use super::process;
use super::step::{Step, Tally, doc_tests};
use crate::cargo::{Build, cargo};
use crate::manifest::Crate;
use crate::runner::{Profile, Runner, solo};

/// The steps of each crate, by id.
#[derive(Default)]
pub struct Plan(BTreeMap<String, Vec<Step>>);

impl Plan {
    pub fn take(&mut self, krate: &Crate) -> Vec<Step> {
        self.0.remove(&krate.id).unwrap_or_default()
    }

    /// Starts the steps of a crate at once, should the plan have any.
    pub fn start(&mut self, id: &str, timeout: Option<Duration>) {
        if let Some(steps) = self.0.get_mut(id) {
            *steps = vec![Step::start(std::mem::take(steps), id.to_owned(), timeout)];
        }
    }

    fn add(&mut self, krate: &Crate, steps: impl IntoIterator<Item = Step>) {
        self.0.entry(krate.id.clone()).or_default().extend(steps);
    }

    fn is_broken(&self, krate: &Crate) -> bool {
        let is_failure = |step: &Step| matches!(step, Step::Known(tally) if tally.does_not_compile);
        self.0.get(&krate.id).is_some_and(|steps| steps.iter().any(is_failure))
    }

    /// Adds the stored answers of `puzzles`, and gives those that can be built into a runner.
    pub fn add_stored_answers(&mut self, puzzles: &[Crate]) -> Result<Vec<Crate>> {
        if puzzles.is_empty() {
            return Ok(Vec::new());
        }
        let build = Build::quiet(&mut solo("build", puzzles, Profile::Dev))?;
        if let Some(runner) = Runner::built(&build, puzzles) {
            puzzles
                .iter()
                .for_each(|puzzle| self.add(puzzle, [Step::StoredAnswers(runner.clone())]));
            return Ok(puzzles.to_vec());
        }
        let compiles = |puzzle: &Crate| {
            build.libraries.contains("cli") && build.libraries.contains(&puzzle.folder_name())
        };
        let (mut rest, mut broken): (Vec<_>, Vec<_>) = puzzles.iter().cloned().partition(compiles);
        match (&broken[..], &rest[..]) {
            ([], [_]) => broken.append(&mut rest),
            // Each compiles, but one does not fit the runner, as when it has no `PUZZLE`.
            ([], _) => {
                let (left, right) = rest.split_at(rest.len() / 2);
                return Ok(
                    [self.add_stored_answers(left)?, self.add_stored_answers(right)?].concat()
                );
            }
            _ => {}
        }
        broken.iter().for_each(|puzzle| self.add_broken(puzzle, &build));
        self.add_stored_answers(&rest)
    }

    /// Adds unit, integration and doc tests. Puzzles without any are not built for them.
    pub fn add_tests(&mut self, puzzles: &[Crate], others: &[Crate]) -> Result<()> {
        let kinds = |crates: &[Crate]| crates.iter().map(kinds_of_tests).collect::<Vec<_>>();
        let (of_puzzles, of_others) = (kinds(puzzles), kinds(others));
        let tested = puzzles.iter().zip(&of_puzzles).filter(|(_, kinds)| kinds.unit);
        let tested = tested.map(|(puzzle, _)| puzzle).filter(|puzzle| !self.is_broken(puzzle));
        self.add_built("--tests", &tested.chain(others).collect::<Vec<_>>())?;

        let all = puzzles.iter().zip(of_puzzles).chain(others.iter().zip(of_others));
        let documented = all.filter(|(krate, kinds)| kinds.doc && !self.is_broken(krate));
        let documented: Vec<&Crate> = documented.map(|(krate, _)| krate).collect();
        // Only if some fail does each crate get a run of its own, to tell which.
        let mut together = doc_tests(documented.iter().map(|krate| &*krate.id));
        let all_pass =
            documented.len() > 1 && process::run(&mut together, "doc tests", None)?.succeeded;
        for krate in documented {
            self.add(krate, [if all_pass { Step::Known(Tally::passed()) } else { Step::DocTests }]);
        }
        Ok(())
    }

    /// Adds the test of the runner itself, built with the puzzles that work.
    pub fn add_runner(&mut self, runner: &Crate, working: &[Crate]) -> Result<()> {
        let ids: Vec<&str> = working.iter().map(|puzzle| &*puzzle.id).collect();
        self.add_built(
            &format!("--tests --no-default-features --features={}", ids.join(",")),
            &[runner],
        )
    }

    fn add_built(&mut self, flags: &str, crates: &[&Crate]) -> Result<()> {
        if crates.is_empty() {
            return Ok(());
        }
        let mut command = cargo(&format!("build -q {flags}"));
        let build = Build::quiet(command.args(crates.iter().flat_map(|krate| ["-p", &krate.id])))?;
        for krate in crates {
            let programs = build.tests.get(&krate.folder_name());
            let has_errors = build.errors.contains_key(&krate.folder_name());
            if !build.succeeded && (has_errors || programs.is_none()) {
                self.add_broken(krate, &build);
                continue;
            }
            for program in programs.into_iter().flatten() {
                self.add(krate, Step::tests_in(program, krate)?);
            }
        }
        Ok(())
    }

    /// The crate's own errors explain it, or else those of what it needs.
    fn add_broken(&mut self, krate: &Crate, build: &Build) {
        let own = build.errors.get(&krate.folder_name()).cloned();
        let errors = own.unwrap_or_else(|| build.errors.values().map(String::as_str).collect());
        self.add(krate, [Step::Known(Tally::broken(errors + &build.log))]);
    }
}
