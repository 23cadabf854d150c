//! Makes a disagreement small: the shrinker proposes texts, and the two engines are asked about each.

use std::time::{Duration, Instant};

use cli_base::process::{self, now};
use cli_base::{output, progress};

use super::inputs;
use super::reply::{Replies, Reply};
use super::search::{Disagreement, Side};
use super::shrink::{self, Decision};
use crate::task::Task;

/// An input of which little can be taken out could keep the shrinker busy for hours.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);
/// An engine that takes this many times as long as on a larger text is taken to loop.
const SLOWDOWN: u32 = 3;
/// An engine gets this much more, for starting its process and for a busy machine.
const GRACE: Duration = Duration::from_millis(100);

/// A disagreement on the smallest input that was found.
pub struct Reduced {
    /// The task on the input that the search began with.
    pub task: Task,
    pub original_bytes: usize,
    pub text: String,
    pub part: usize,
    pub tries: usize,
    /// Each engine's reply to the small input, in the order of the engines.
    pub replies: Vec<(&'static str, Reply)>,
    /// The engine that had a fault, or else the first of the two that disagree.
    pub suspect: &'static str,
}

pub fn to_small_input(found: Disagreement) -> Reduced {
    let original = found.text.clone();
    output::note(format!(
        "{} and {} disagree on part {} of {}; shrinking it, and Ctrl-C gives the smallest so far",
        found.first.engine, found.second.engine, found.part, found.task.source
    ));
    process::catch_ctrl_c();
    let mut reducer = Reducer { smallest: found, tries: 0, start: now() };
    shrink::shrink(&original, &mut |candidate| reducer.decide(candidate));
    progress::hide();
    if reducer.is_out_of_time() {
        output::note("the search has ended after a minute; compare on the saved input to go on");
    }

    let Reducer { smallest, tries, .. } = reducer;
    let replies =
        smallest.task.puzzle.engines().map(|engine| (engine, reply_of(engine, &smallest)));
    let has_fault = smallest.second.reply.answer().is_none();
    let suspect = if has_fault { smallest.second.engine } else { smallest.first.engine };
    Reduced {
        original_bytes: original.len(),
        part: smallest.part,
        tries,
        replies: replies.collect(),
        suspect,
        task: smallest.task,
        text: smallest.text,
    }
}

/// An engine's reply to the small input. The two that disagree are not asked again, since a solver
/// that depends on chance might then agree.
fn reply_of(engine: &'static str, smallest: &Disagreement) -> Reply {
    for side in [&smallest.first, &smallest.second] {
        if side.engine == engine {
            return side.reply.clone();
        }
    }
    let task = inputs::on_text(&smallest.task, String::new(), smallest.text.clone());
    Replies::ask(&task, engine).to_part(smallest.part)
}

struct Reducer {
    smallest: Disagreement,
    tries: usize,
    start: Instant,
}

impl Reducer {
    /// Keeps a candidate if the two engines disagree on it in the same way.
    fn decide(&mut self, candidate: &str) -> Decision {
        if process::has_caught_ctrl_c() || self.is_out_of_time() {
            return Decision::Stop;
        }
        self.tries += 1;
        let tries = self.tries;
        let bytes = self.smallest.text.len();
        progress::show(move |seconds, _| format!("{bytes} bytes after {tries} tries  {seconds}s"));

        let Some(first) = self.ask_again(&self.smallest.first, candidate) else {
            return Decision::Drop;
        };
        let Some(second) = self.ask_again(&self.smallest.second, candidate) else {
            return Decision::Drop;
        };
        let do_disagree =
            first.reply.answer().is_some_and(|answer| second.reply.disagrees_with(answer));
        // Ctrl-C ends the worker, which looks like a crash of its engine.
        if !do_disagree || process::has_caught_ctrl_c() {
            return Decision::Drop;
        }
        candidate.clone_into(&mut self.smallest.text);
        self.smallest.first = first;
        self.smallest.second = second;
        Decision::Keep
    }

    /// Asks one side's engine about a candidate. The result is `None` unless its reply is of the same
    /// kind as before.
    fn ask_again(&self, before: &Side, candidate: &str) -> Option<Side> {
        let mut task = inputs::on_text(&self.smallest.task, String::new(), candidate.to_owned());
        task.timeout = task.timeout.min(Some(before.time * SLOWDOWN + GRACE));
        let side = Side::of(&Replies::ask(&task, before.engine), self.smallest.part);
        if side.reply.is_like(&before.reply) { Some(side) } else { None }
    }

    fn is_out_of_time(&self) -> bool {
        now() - self.start > LONGEST_SEARCH
    }
}
