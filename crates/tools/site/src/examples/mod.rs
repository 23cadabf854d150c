//! Guessing a puzzle's examples from its page.
//!
//! A puzzle's text introduces an example, works through it, and highlights the result.
//! So `inputs` rates each block by the words that introduce it, `values` rates each value by its
//! style and place, and here a value is paired above all with the example that is being talked about
//! where it stands.
//!
//! Ratings are points, and only their order matters. Every rule is about pages in general.

mod inputs;
mod values;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use store::{Files, Guess, Guesses, Record};

use crate::Page;
use crate::html::Block;
use inputs::Input;
use values::Value;

/// The solver is run on each input, so more of them would slow `watch` down and bury the right one.
const MOST_INPUTS: usize = 5;
/// Further values cost no run, but each is a chance for a solver to agree by accident.
const MOST_VALUES: usize = 4;
/// Each input is paired with each value. So only the first inputs and the last values are taken,
/// which on a real page are all.
const MOST_CANDIDATES: usize = 250;
/// A pair that is more points than this behind the best is only noise.
const FARTHEST: i32 = 20;

/// For a value with the example that is being talked about where it stands.
const SAME_TOPIC: i32 = 6;
/// For the last such value, since a worked example ends with its result.
const CONCLUSION: i32 = 3;

/// Makes the page's proposals those of a puzzle.
pub fn keep(page: &Page, files: &Files) -> Result<Vec<Guess>> {
    let own_input = store::read_text(&files.input).ok();
    let mut proposals = propose(page, own_input.as_deref());
    Guesses::update(&files.guesses, |old| {
        // What the user has dropped stays so, even if it is not proposed for a while.
        for dropped in old.all.iter().filter(|old| old.dropped) {
            if !proposals.iter().any(|new| new.is_like(dropped)) {
                proposals.push(dropped.clone());
            }
            proposals.iter_mut().for_each(|new| new.dropped |= new.is_like(dropped));
        }
        old.all.clone_from(&proposals);
    })?;
    Ok(proposals)
}

/// The likeliest come first within each part. The user's `own_input` shows what an input looks like.
pub fn propose(page: &Page, own_input: Option<&str>) -> Vec<Guess> {
    // A place is an index into the blocks of all parts so far, since part 2 may use part 1's example.
    let mut blocks: Vec<&Block> = Vec::new();
    let mut proposals = Vec::new();
    for (part, number) in page.parts.iter().zip(1..) {
        let start = blocks.len();
        blocks.extend(&part.blocks);
        let mut inputs = inputs::find(&blocks, own_input);
        inputs.truncate(MOST_CANDIDATES);
        let mut values = values::find(&blocks, start);
        values.drain(..values.len().saturating_sub(MOST_CANDIDATES));
        proposals.extend(best(number, pairs(&inputs, &values)));
    }
    proposals
}

struct Pair<'a> {
    input: &'a Input,
    value: &'a Value,
    rating: i32,
}

fn pairs<'a>(inputs: &'a [Input], values: &'a [Value]) -> Vec<Pair<'a>> {
    let topics: Vec<Option<&Input>> = values.iter().map(|value| topic(inputs, value)).collect();
    let mut pairs = Vec::new();
    for input in inputs {
        let is_topic = |index: usize| topics[index].is_some_and(|topic| topic.text == input.text);
        let conclusion = (0..values.len()).rfind(|&at| is_topic(at) && values[at].is_firm());
        for (index, value) in values.iter().enumerate().filter(|(_, value)| input.can_give(value)) {
            let mut rating = input.rating + value.rating;
            rating += if is_topic(index) { SAME_TOPIC } else { 0 };
            rating += if conclusion == Some(index) { CONCLUSION } else { 0 };
            pairs.push(Pair { input, value, rating });
        }
    }
    pairs
}

/// The example that was brought in last before `value`, or else the likeliest input so far.
fn topic<'a>(inputs: &'a [Input], value: &Value) -> Option<&'a Input> {
    let so_far = || inputs.iter().filter(|input| input.can_give(value));
    let likeliest = || so_far().min_by_key(|input| Reverse(input.rating));
    // After prose that gives a result, a block mostly shows that result.
    let has_come = |input: &&Input| input.place <= value.place || value.in_item;
    so_far().filter(has_come).rfind(|input| input.is_example()).or_else(likeliest)
}

fn best(part: usize, mut pairs: Vec<Pair>) -> Vec<Guess> {
    pairs.sort_by_key(|pair| Reverse((pair.rating, pair.value.place)));
    let least = pairs.first().map_or(0, |best| best.rating - FARTHEST);
    let (mut inputs, mut proposals) = (BTreeMap::<&str, usize>::new(), Vec::new());
    for Pair { input, value, .. } in pairs.into_iter().filter(|pair| pair.rating >= least) {
        if inputs.len() < MOST_INPUTS || inputs.contains_key(&*input.text) {
            let values = inputs.entry(&input.text).or_default();
            let (input, answer) = (input.text.clone(), value.text.clone());
            let new = Guess { part, input, answer, dropped: false };
            if *values < MOST_VALUES && !proposals.contains(&new) {
                *values += 1;
                proposals.push(new);
            }
        }
    }
    proposals
}
