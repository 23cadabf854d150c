//! Runs the program that a day has on the stage, whose source is `stage/trial.rs.txt`.
//!
//! Each run has a process and an empty folder of its own, and no terminal. The program takes the
//! name of an engine as its argument, and all else goes through files in that folder:
//!
//! ```text
//! text      what the solver is given
//! answers   the answer of each part, with a null character between each two
//! failure   the first panic or error, if there are no answers
//! ```

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{fs, thread};

use anyhow::Result;
use cli_base::process::{Group, now};
use store::{Staged, same_answer};

/// What came of one run.
#[derive(Clone, PartialEq)]
pub enum Outcome {
    /// The answer of each part that was run.
    Answers(Vec<String>),
    /// The solver panicked, or gave an error, with this message.
    Failed(String),
    /// The process ended without a word.
    Ended(ExitStatus),
    /// The run was stopped after this time.
    Stopped(Duration),
}

impl Outcome {
    /// The answers, of which a run that went wrong has none.
    pub fn answers(&self) -> &[String] {
        match self {
            Self::Answers(answers) => answers,
            _ => &[],
        }
    }

    /// Whether the run gave this answer, and no other.
    pub fn is_answer(&self, expected: &str) -> bool {
        matches!(self.answers(), [answer] if same_answer(answer, expected))
    }

    /// Whether two runs gave the same answers, or went wrong in the same way.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let (Self::Answers(ours), Self::Answers(theirs)) = (self, other) else {
            return self == other;
        };
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(our, their)| same_answer(our, their))
    }

    /// Completes the sentence "The run …", if the run went wrong.
    pub fn problem(&self) -> Option<String> {
        match self {
            Self::Answers(_) => None,
            Self::Failed(message) => Some(format!("failed: {message}")),
            Self::Ended(status) => Some(format!("failed with {status}")),
            Self::Stopped(time) => Some(format!("was stopped after {time:?}")),
        }
    }
}

/// One build of one day.
pub struct Program<'a> {
    path: &'a Path,
    /// The runs so far. Several forms often give the same text, which is then run only once.
    outcomes: BTreeMap<Job, Outcome>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Job {
    engine: String,
    text: String,
}

impl<'a> Program<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, outcomes: BTreeMap::new() }
    }

    /// Runs an engine on a text, unless the outcome is known already.
    pub fn run(&mut self, engine: &str, text: String, time_limit: Duration) -> Result<Outcome> {
        let job = Job { engine: engine.to_owned(), text };
        if let Some(known) = self.outcomes.get(&job) {
            return Ok(known.clone());
        }
        let outcome = self.run_in_new_folder(&job, time_limit)?;
        self.outcomes.insert(job, outcome.clone());
        Ok(outcome)
    }

    /// What went wrong in the runs so far.
    pub fn failures(&self) -> Vec<String> {
        self.outcomes.values().filter_map(Outcome::problem).collect()
    }

    fn run_in_new_folder(&self, job: &Job, time_limit: Duration) -> Result<Outcome> {
        let staged = Staged::in_folder(&self.path.with_file_name(""))?;
        let folder = &staged.path;
        fs::write(folder.join("text"), &job.text)?;
        let mut command = Command::new(self.path);
        command.arg(&job.engine).current_dir(folder);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());

        // The group ends the process when this function returns.
        let mut solver = Group::spawn(&mut command)?;
        let Some(status) = wait_at_most(&mut solver, time_limit)? else {
            return Ok(Outcome::Stopped(time_limit));
        };
        if let Ok(answers) = fs::read_to_string(folder.join("answers")) {
            Ok(Outcome::Answers(answers.split('\0').map(String::from).collect()))
        } else if let Ok(message) = fs::read_to_string(folder.join("failure")) {
            Ok(Outcome::Failed(message))
        } else {
            Ok(Outcome::Ended(status))
        }
    }
}

/// Waits for the process, and gives its status if it ends in time.
fn wait_at_most(process: &mut Group, time_limit: Duration) -> Result<Option<ExitStatus>> {
    let deadline = now() + time_limit;
    loop {
        let status = process.child.try_wait()?;
        if status.is_some() || now() >= deadline {
            return Ok(status);
        }
        thread::sleep(Duration::from_millis(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_space_at_the_end_of_an_answer_does_not_refute_a_claim() {
        let gave = |answer: &str| Outcome::Answers(vec![answer.to_owned()]);
        assert!(gave("#. \n.#\n").is_answer("#.\n.#"));
        assert!(!gave(" 7").is_answer("7"));
    }
}
