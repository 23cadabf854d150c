//! Runs every engine on input after input, until two disagree.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use cli_base::output;
use puzzle::host::Parts;

use super::inputs;
use super::reply::{Replies, Reply};
use crate::task::Task;

/// Two engines that disagree on one part of a text.
pub struct Disagreement {
    /// The task, for that part alone. Its source has the name of the input.
    pub task: Task,
    pub text: String,
    pub part: usize,
    /// The engine that gives an answer.
    pub first: Side,
    /// The engine that gives another answer, or has a fault.
    pub second: Side,
}

pub struct Side {
    pub engine: &'static str,
    pub reply: Reply,
    /// How long the engine took on the text.
    pub time: Duration,
}

impl Side {
    pub fn of(replies: &Replies, part: usize) -> Self {
        Self { engine: replies.engine, reply: replies.to_part(part), time: replies.time }
    }
}

#[derive(Default)]
pub struct Search {
    pub found: Option<Disagreement>,
    /// On how many inputs at least two engines have given the same answer.
    pub agreed_inputs: usize,
    /// For which parts they have done so.
    pub agreed_parts: BTreeSet<usize>,
}

impl Search {
    /// Tries the user's inputs. An engine's fault on an example may only mean that the example is not
    /// meant for that part, so the search goes on until it finds two different answers.
    pub fn try_given(&mut self, tasks: Vec<Task>) -> Result<()> {
        for task in tasks {
            let text = task.read_text()?;
            let name = task.source.to_string();
            let slow = format!("still comparing the engines on {name}");
            let task = inputs::on_text(&task, name, text);
            let all = output::note_if_slow(slow, Duration::from_secs(1), || self.try_text(&task));
            if self.has_two_answers() {
                break;
            }
            note_missing_answers(&task, &all);
        }
        Ok(())
    }

    fn has_two_answers(&self) -> bool {
        self.found.as_ref().is_some_and(|found| found.second.reply.answer().is_some())
    }

    /// Runs every engine on a task whose text is in memory, and gives their replies.
    pub fn try_text(&mut self, task: &Task) -> Vec<Replies> {
        let all = Vec::from_iter(task.puzzle.engines().map(|engine| Replies::ask(task, engine)));
        let mut has_agreement = false;
        for part in Parts::ALL {
            let mut sides = Vec::from_iter(all.iter().map(|replies| Side::of(replies, part)));
            // The answers come first, so that two different ones are found before a fault.
            sides.sort_by_key(|side| side.reply.answer().is_none());
            let first = sides.remove(0);
            let Some(answer) = first.reply.answer() else { continue };
            if let Some(place) = sides.iter().position(|side| side.reply.disagrees_with(answer)) {
                self.keep(task, part, first, sides.remove(place));
            } else if sides[0].reply.answer().is_some() {
                self.agreed_parts.insert(part);
                has_agreement = true;
            }
        }
        if has_agreement {
            self.agreed_inputs += 1;
        }
        all
    }

    /// Keeps a disagreement if it is the first, or the first of two answers.
    fn keep(&mut self, task: &Task, part: usize, first: Side, second: Side) {
        let is_better = second.reply.answer().is_some() && !self.has_two_answers();
        if self.found.is_some() && !is_better {
            return;
        }
        let mut task = task.clone();
        task.job.parts.named = vec![part];
        let text = task.source.text().unwrap_or_default().to_owned();
        self.found = Some(Disagreement { task, text, part, first, second });
    }
}

/// Says which engine was too slow for an input, and why an input has given no answer at all.
fn note_missing_answers(task: &Task, all: &[Replies]) {
    let input = &task.source;
    for replies in all {
        if let Some(part) = replies.first_slow_part() {
            let engine = replies.engine;
            let limit = task.timeout.unwrap_or_default();
            output::note(format!("{engine} did not finish part {part} of {input} in {limit:?}"));
            return;
        }
    }
    if let Some(why) = why_no_answer_at_all(all) {
        output::note(format!("no engine has an answer for {input}: {why}"));
    }
}

/// The first engine's reason, if no engine has an answer for any part.
pub fn why_no_answer_at_all(all: &[Replies]) -> Option<String> {
    let replies = Vec::from_iter(all.iter().flat_map(Replies::parts).map(|(_, reply)| reply));
    if replies.iter().any(|reply| reply.answer().is_some()) {
        return None;
    }
    replies.first()?.why_no_answer()
}
