//! What an engine makes of one part of an input, and when two engines disagree about it.
//!
//! | one engine | the other | they … |
//! |---|---|---|
//! | an answer | the same answer | agree |
//! | an answer | another answer | disagree |
//! | an answer | a fault: an error, a panic, a crash or `None` | disagree |
//! | a fault | a fault | say nothing, since the input may be invalid |
//! | anything | no opinion: it declines, is not written, or runs out of time | say nothing |

use std::collections::BTreeMap;
use std::time::Duration;

use puzzle::host::{Cause, Failure, Finding, Outcome};

use crate::supervisor::{self, Event};
use crate::task::Task;
use crate::verdict;

#[derive(Clone)]
pub enum Reply {
    Answer(String),
    Fault(Fault),
    TooSlow,
    /// The text says why the engine has no opinion.
    NoOpinion(String),
}

#[derive(Clone)]
pub struct Fault {
    pub message: String,
    /// Where in the code the solver has panicked, if it has.
    pub place: Option<String>,
}

/// One engine's run on one input.
pub struct Replies {
    pub engine: &'static str,
    /// How long the run took.
    pub time: Duration,
    by_part: BTreeMap<usize, Reply>,
}

impl Replies {
    pub fn ask(task: &Task, engine: &'static str) -> Self {
        let task = task.with_engine(engine);
        // A panic is told before the finding of its part, and a parser's panic before any finding.
        let mut latest_panic = None;
        let mut panics = BTreeMap::new();
        let mut report = supervisor::solve(&task, &mut |event| {
            match event {
                Event::Panicked(place) => latest_panic = Some(place),
                Event::Found(finding) => {
                    panics.insert(finding.part, latest_panic.take());
                }
                _ => {}
            }
            Ok(())
        });
        supervisor::blame_a_part(&task, &mut report);

        let mut by_part = BTreeMap::new();
        for finding in report.asked() {
            let place = panics.remove(&finding.part).unwrap_or(latest_panic.clone());
            by_part.insert(finding.part, Reply::of(finding, place));
        }
        Self { engine, time: report.total_time, by_part }
    }

    pub fn parts(&self) -> impl Iterator<Item = (usize, &Reply)> {
        self.by_part.iter().map(|(&part, reply)| (part, reply))
    }

    /// The first part on which the engine has run out of time.
    pub fn first_slow_part(&self) -> Option<usize> {
        let (part, _) = self.parts().find(|(_, reply)| matches!(reply, Reply::TooSlow))?;
        Some(part)
    }

    pub fn to_part(&self, part: usize) -> Reply {
        let reply = self.by_part.get(&part).cloned();
        reply.unwrap_or_else(|| Reply::NoOpinion("it did not come to this part".to_owned()))
    }
}

impl Reply {
    fn of(finding: &Finding, place: Option<String>) -> Self {
        if finding.has_failed(|cause| cause == Cause::TimedOut) {
            return Self::TooSlow;
        }
        if let Some(earlier) = finding.after_failed {
            return Self::NoOpinion(format!("part {earlier}, which runs first, has failed"));
        }
        match &finding.outcome {
            Outcome::Answer(answer) => Self::Answer(answer.clone()),
            Outcome::NoAnswer => {
                Self::Fault(Fault { message: "it gives `None`".to_owned(), place })
            }
            Outcome::Unsolved | Outcome::Streamed => Self::NoOpinion("it is unsolved".to_owned()),
            Outcome::Failed(Failure { cause, message }) if cause.is_refusal() => {
                Self::NoOpinion(message.clone())
            }
            Outcome::Failed(failure) => Self::Fault(Fault { message: failure.to_string(), place }),
        }
    }

    /// Whether this reply and an engine's `answer` to the same question disagree.
    pub fn disagrees_with(&self, answer: &str) -> bool {
        match self {
            Self::Answer(own) => !verdict::agree(own, answer),
            Self::Fault(_) => true,
            Self::TooSlow | Self::NoOpinion(_) => false,
        }
    }

    /// Whether both replies are answers, or both are the same fault.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Answer(_), Self::Answer(_)) => true,
            (Self::Fault(one), Self::Fault(other)) => one.is_like(other),
            _ => false,
        }
    }

    pub fn answer(&self) -> Option<&str> {
        if let Self::Answer(answer) = self { Some(answer) } else { None }
    }

    /// Why there is no answer, or `None` if there is one.
    pub fn why_no_answer(&self) -> Option<String> {
        match self {
            Self::Answer(_) => None,
            Self::Fault(Fault { message, place: Some(place) }) => {
                Some(format!("{message} ({place})"))
            }
            Self::Fault(Fault { message, place: None }) => Some(message.clone()),
            Self::TooSlow => Some("it ran out of time".to_owned()),
            Self::NoOpinion(why) => Some(why.clone()),
        }
    }
}

impl Fault {
    /// A panic is known by its place. Any other fault is known by its words, without the numbers,
    /// which change with the input.
    fn is_like(&self, other: &Self) -> bool {
        let words = |fault: &Self| fault.message.replace(|sign: char| sign.is_ascii_digit(), "");
        self.place == other.place && (self.place.is_some() || words(self) == words(other))
    }
}
