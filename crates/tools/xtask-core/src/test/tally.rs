//! What came of testing one crate.

use cli_base::{Totals, Verdict};

#[derive(Default)]
pub struct Tally {
    pub tests: Totals,
    /// The checks of the stored answers. `None` if the crate is no puzzle, or does not compile.
    pub answers: Option<Totals>,
    /// Whether the crate does not compile, which counts as one failure.
    pub is_broken: bool,
    /// The output of what failed.
    pub log: String,
}

impl Tally {
    pub fn passed(&self) -> usize {
        self.count(Verdict::Passed)
    }

    pub fn failed(&self) -> usize {
        self.count(Verdict::Failed) + usize::from(self.is_broken)
    }

    /// Whether this is a puzzle with no test, and no answer that could be compared.
    pub fn had_nothing_to_check(&self) -> bool {
        let is_puzzle = self.answers.is_some();
        is_puzzle && self.passed() == 0 && self.failed() == 0
    }

    pub fn tests_in_words(&self) -> String {
        if self.is_broken { "does not compile".to_owned() } else { self.tests.in_words() }
    }

    pub fn answers_in_words(&self) -> String {
        self.answers.as_ref().map_or(String::new(), Totals::in_words)
    }

    fn count(&self, verdict: Verdict) -> usize {
        let answers = self.answers.as_ref().map_or(0, |answers| answers.of(verdict));
        self.tests.of(verdict) + answers
    }
}
