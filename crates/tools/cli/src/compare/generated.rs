//! Tries the engines on inputs from the puzzle's generator.
//!
//! The size starts at 1 and grows. Small inputs are quick and show a fault best, so a small size gets
//! more of them. The seeds count up from 0, so the same code meets the same inputs in every run.

use std::time::Duration;

use anyhow::Result;
use cli_base::process::{self, now};
use cli_base::{output, progress};

use super::inputs;
use super::reduce::Reduced;
use super::search::{Disagreement, Search, why_no_answer_at_all};
use crate::supervisor::{self, SHORT_TRY};
use crate::task::{Mode, Task};

const SEARCH_TIME: Duration = Duration::from_secs(4);
/// The search goes on past its time until it has tried this many inputs, unless an engine is slow.
const FEWEST_INPUTS: u64 = 100;
/// After this size, or one that is too large for an engine, the sizes start again with new seeds.
const LARGEST_SIZE: usize = 1000;

/// Goes on until two engines disagree, or the time is up.
pub fn try_on(asked: &Task, search: &mut Search) -> Result<()> {
    let mut generated = Generated::new(asked);
    let start = now();
    let agreed_before = search.agreed_inputs;
    let mut size = 1;
    'sizes: loop {
        let mut next_size = if size < LARGEST_SIZE { size + size.div_ceil(4) } else { 1 };
        for text in generate(asked, size, generated.tried)? {
            let has_tried_enough = generated.tried >= FEWEST_INPUTS || generated.too_slow.is_some();
            if search.found.is_some() || (has_tried_enough && now() - start > SEARCH_TIME) {
                break 'sizes;
            }
            if generated.try_one(text, size, search) == Pace::TooSlow {
                next_size = 1;
                break;
            }
        }
        size = next_size;
    }
    progress::hide();

    if search.found.is_none() {
        if let Some(sentence) = generated.too_slow {
            output::note(sentence);
        }
        if search.agreed_inputs == agreed_before
            && let Some(why) = generated.first_refusal
        {
            output::note(format!("no engine has an answer for the generator's inputs: {why}"));
        }
    }
    Ok(())
}

/// Looks among the first generated inputs for a disagreement on the same part, in a shorter text.
pub fn find_shorter(known: &Reduced) -> Option<Disagreement> {
    let mut generated = Generated::new(&known.task);
    let mut search = Search::default();
    let mut size = 1;
    while generated.tried < FEWEST_INPUTS {
        // One disagreement is known already, and a generator that fails must not lose it.
        let mut texts = generate(&known.task, size, generated.tried).ok()?;
        texts.retain(|text| text.len() < known.text.len());
        if texts.is_empty() {
            break;
        }
        for text in texts {
            let pace = generated.try_one(text, size, &mut search);
            if process::has_caught_ctrl_c() {
                return None;
            }
            if search.found.is_some() || pace == Pace::TooSlow {
                return search.found;
            }
        }
        size += 1;
    }
    None
}

/// Has a worker make the inputs of one size, since a generator too may print, loop or panic.
fn generate(asked: &Task, size: usize, first_seed: u64) -> Result<Vec<String>> {
    let count = (96 / size as u64).clamp(4, 24);
    let task = inputs::on_text(asked, format!("the generator, at size {size}"), String::new());
    supervisor::summary_of(&Task { mode: Mode::Generate { size, first_seed, count }, ..task })
}

/// What has come of the generated inputs so far.
struct Generated {
    task: Task,
    /// The number of inputs so far, which is the seed of the next.
    tried: u64,
    /// A sentence about the first engine that ran out of time.
    too_slow: Option<String>,
    /// Why the first input without any answer has none.
    first_refusal: Option<String>,
}

#[derive(PartialEq, Eq)]
enum Pace {
    InTime,
    TooSlow,
}

impl Generated {
    fn new(asked: &Task) -> Self {
        // `--timeout` may shorten the time for each input. A longer one is meant for the real input.
        let task = Task { timeout: asked.timeout.min(Some(SHORT_TRY)), ..asked.clone() };
        Self { task, tried: 0, too_slow: None, first_refusal: None }
    }

    /// Runs every engine on one generated text.
    fn try_one(&mut self, text: String, size: usize, search: &mut Search) -> Pace {
        let seed = self.tried;
        self.tried += 1;
        progress::show(move |seconds, _| {
            format!("generated input {seed}, of size {size}  {seconds}s")
        });

        let name = format!("a generated input (size {size}, seed {seed})");
        let all = search.try_text(&inputs::on_text(&self.task, name.clone(), text));
        if self.first_refusal.is_none() {
            self.first_refusal = why_no_answer_at_all(&all);
        }
        let Some(slow) = all.iter().find(|replies| replies.first_slow_part().is_some()) else {
            return Pace::InTime;
        };
        self.too_slow.get_or_insert(format!("{} did not finish {name} in time", slow.engine));
        Pace::TooSlow
    }
}
