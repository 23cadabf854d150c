//! The runs of the user's solver that `submit` needs.

use std::process::Command;
use std::slice;

use anyhow::{Context, Result, bail};
use cli_base::{CheckRow, Solved, output};
use xtask_core::{Crate, Profile, Runner, runner};

use crate::SiteDay;

/// The runner's flag for the deadline of every run but the one that the user is waiting for.
const DEADLINE: &str = "--timeout=10";
/// The runner's flag that gives the other engines a short try on the same input.
const CROSS_CHECK: &str = "--CROSS-CHECK";

pub struct Solver<'a> {
    day: &'a SiteDay<'a>,
    /// There is no runner if the puzzle could not be built.
    runner: Option<Runner>,
}

/// What the solver gives for one part of the user's input.
pub struct Solution {
    pub answer: String,
    /// A sentence about another engine that gives another answer.
    pub disagreement: Option<String>,
}

impl<'a> Solver<'a> {
    /// A failed build is only a note, since an answer that was found by hand needs no solver.
    pub fn build(day: &'a SiteDay<'a>, puzzle: &Crate) -> Self {
        let built = Runner::build(day.site.project, slice::from_ref(puzzle), Profile::Dev);
        if let Err(error) = &built {
            output::note(error);
        }
        Self { day, runner: built.ok() }
    }

    pub fn is_built(&self) -> bool {
        self.runner.is_some()
    }

    /// Solves the part that is to be sent, for however long that takes.
    pub fn solve(&self, part: usize) -> Result<Solution> {
        self.run(part, &[CROSS_CHECK])
    }

    /// Like [`solve`](Self::solve), but with a deadline, for a solver that the user may have given up on.
    pub fn try_briefly(&self, part: usize) -> Option<Solution> {
        self.run(part, &[CROSS_CHECK, DEADLINE]).ok()
    }

    /// The answer of part 1, if it comes before the deadline.
    pub fn answer_of_part_1(&self) -> Option<String> {
        let solution = self.run(1, &[DEADLINE]).ok()?;
        Some(solution.answer)
    }

    /// Runs `part` on the stored examples and on all guesses.
    pub fn run_examples(&self, part: usize) -> Result<Vec<CheckRow>> {
        let mut command = self.command(part)?;
        command.args(["--example", "--ALL-GUESSES", DEADLINE]);
        runner::rows(&mut command)
    }

    fn run(&self, part: usize, flags: &[&str]) -> Result<Solution> {
        let mut command = self.command(part)?;
        // The input is named, so that the runner cannot fall back to the sample.
        command.arg("--input").arg(&self.day.files.input);
        command.arg("--json").args(flags);
        let (succeeded, reports) = runner::lines::<Solved>(&mut command)?;

        let no_answer = || format!("part {part} gave no answer");
        if !succeeded {
            bail!(no_answer());
        }
        let mut all_parts = reports.into_iter().flat_map(|report| report.parts);
        let solved = all_parts.find(|solved| solved.part == part).with_context(no_answer)?;
        let answer = solved.answer.with_context(no_answer)?;
        if let Some(failed) = solved.after_failed {
            bail!("part {part} may rely on part {failed}, which failed");
        }
        Ok(Solution { answer, disagreement: solved.disagreement })
    }

    fn command(&self, part: usize) -> Result<Command> {
        let runner = self.runner.as_ref().context("the puzzle could not be built")?;
        let mut command = runner.command();
        command.arg(self.day.id).arg(format!("--part={part}"));
        Ok(command)
    }
}
