//! Trying a solver on the examples that were guessed from the puzzle's page.
//!
//! One guess in four is wrong, so nothing here fails. But when the solver turns a block of the page
//! into a value that the page highlights, that pair is almost surely an example.

use std::time::Duration;

use puzzle::Puzzle;
use puzzle::host::Job;
use store::Proposal;

use super::case::{one_part, part2_alone};
use super::sheet::Row;
use crate::attempt::{Attempt, Verdict};
use crate::source::Source;
use crate::supervisor::Supervised;

/// Each block that runs out its time holds up the real input, so after this many the rest are left.
const MOST_TIMEOUTS: usize = 2;

/// Those of one part, the likeliest first.
pub struct Proposals {
    pub puzzle: Puzzle,
    pub job: Job,
    pub timeout: Option<Duration>,
    pub part: usize,
    pub proposals: Vec<Proposal>,
}

impl Proposals {
    pub const LABEL: &str = "page, guess";

    /// Sends a row for each block that agrees, or else for the likeliest.
    pub fn run(&self, send: &dyn Fn(Row)) {
        let mut blocks: Vec<&str> = Vec::new();
        for proposal in &self.proposals {
            if !blocks.contains(&&*proposal.input) {
                blocks.push(&proposal.input);
            }
        }
        let (mut likeliest, mut any_agrees, mut timeouts) = (None, false, 0);
        for (block, number) in blocks.into_iter().zip(1..) {
            let row = self.try_block(block, number);
            timeouts += usize::from(matches!(row.attempt, Attempt::TimedOut(_)));
            let is_last = row.verdict == Verdict::Unsolved || timeouts == MOST_TIMEOUTS;
            if row.verdict == Verdict::Agrees {
                any_agrees = true;
                send(row);
            } else {
                likeliest.get_or_insert(row);
            }
            if is_last {
                break;
            }
        }
        likeliest.filter(|_| !any_agrees).map(send);
    }

    fn try_block(&self, block: &str, number: usize) -> Row {
        let label = format!("{} {number}", Self::LABEL);
        let source = Source::Text { name: label.clone(), text: block.to_owned() };
        let run = Supervised::new(&self.puzzle, &source, self.job.clone(), self.timeout);
        // What the solver prints for the likeliest block helps; for the others it is noise.
        let run = Supervised { trials: [true; 2], muted: number > 1, ..run };
        let values = || self.proposals.iter().map(|one| &one.answer);
        let agreed = |attempt: &Attempt| values().find(|value| attempt.gives(value));
        let (engine, attempt) = match self.part {
            1 => one_part(&run, 1),
            _ => part2_alone(&run, |attempt| agreed(attempt).is_some()),
        };
        let verdict = match attempt {
            Attempt::Unsolved => Verdict::Unsolved,
            _ if agreed(&attempt).is_some() => Verdict::Agrees,
            _ => Verdict::Differs,
        };
        let expected = agreed(&attempt).or(values().next()).cloned();
        let (id, part, proposed_text) = (self.puzzle.id(), self.part, Some(block.to_owned()));
        Row { id, label, part, engine, expected, attempt, verdict, proposed_text }
    }
}
