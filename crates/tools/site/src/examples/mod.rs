//! Guessing a puzzle's examples from its page.
//!
//! A puzzle's text introduces an example, works through it, and highlights the result.
//! So `inputs` rates each block by the words that introduce it, `values` rates each value by its
//! style and place, and here a value is paired above all with the example that is being talked about
//! where it stands.
//!
//! Ratings are points, and only their order matters. Every rule is about pages in general.

mod inputs;
mod prose;
mod values;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use store::Guess;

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

/// Guesses the examples of a page, the likeliest first within each part. The user's `own_input`
/// shows what an input looks like.
pub fn propose(page: &Page, own_input: Option<&str>) -> Vec<Guess> {
    // A place is an index into the blocks of all parts so far, since part 2 may use part 1's example.
    let mut blocks: Vec<&Block> = Vec::new();
    let mut guesses = Vec::new();
    for (number, part) in (1..).zip(&page.parts) {
        let start_of_part = blocks.len();
        blocks.extend(&part.blocks);

        let mut inputs = inputs::find(&blocks, own_input);
        inputs.truncate(MOST_CANDIDATES);
        let values = values::find(&blocks, start_of_part);
        let last_values = &values[values.len().saturating_sub(MOST_CANDIDATES)..];
        guesses.extend(best(number, pairs(&inputs, last_values)));
    }
    guesses
}

struct Pair<'a> {
    input: &'a Input,
    value: &'a Value,
    rating: i32,
}

/// Rates each input together with each value that it can give.
fn pairs<'a>(inputs: &'a [Input], values: &'a [Value]) -> Vec<Pair<'a>> {
    let topics: Vec<Option<&Input>> = values.iter().map(|value| topic(inputs, value)).collect();
    let mut pairs = Vec::new();
    for input in inputs {
        let is_topic = |index: usize| topics[index].is_some_and(|topic| topic.text == input.text);
        let conclusion = (0..values.len()).rfind(|&at| is_topic(at) && values[at].is_firm());
        for (index, value) in values.iter().enumerate() {
            if !input.can_give(value) {
                continue;
            }
            let mut rating = input.rating + value.rating;
            if is_topic(index) {
                rating += SAME_TOPIC;
            }
            if conclusion == Some(index) {
                rating += CONCLUSION;
            }
            pairs.push(Pair { input, value, rating });
        }
    }
    pairs
}

/// The example that was brought in last before `value`, or else the likeliest input so far.
fn topic<'a>(inputs: &'a [Input], value: &Value) -> Option<&'a Input> {
    let possible: Vec<&Input> = inputs.iter().filter(|input| input.can_give(value)).collect();
    for input in possible.iter().rev() {
        // A block after prose that gives a result mostly shows that result, except in a list.
        let has_come = input.place <= value.place || value.in_item;
        if has_come && input.is_example() {
            return Some(input);
        }
    }
    // Of inputs with the same rating, this takes the first.
    possible.into_iter().min_by_key(|input| Reverse(input.rating))
}

/// Makes guesses of the best pairs, up to the limits on inputs and on values for each input.
fn best(part: usize, mut pairs: Vec<Pair>) -> Vec<Guess> {
    pairs.sort_by_key(|pair| Reverse((pair.rating, pair.value.place)));
    let Some(first) = pairs.first() else { return Vec::new() };
    let least_rating = first.rating - FARTHEST;

    let mut count_by_input: BTreeMap<&str, usize> = BTreeMap::new();
    let mut guesses = Vec::new();
    for Pair { input, value, rating } in pairs {
        if rating < least_rating {
            break;
        }
        let is_new_input = !count_by_input.contains_key(input.text.as_str());
        if is_new_input && count_by_input.len() == MOST_INPUTS {
            continue;
        }
        let count = count_by_input.entry(&input.text).or_default();
        let guess =
            Guess { part, input: input.text.clone(), answer: value.text.clone(), dropped: false };
        if *count < MOST_VALUES && !guesses.contains(&guess) {
            *count += 1;
            guesses.push(guess);
        }
    }
    guesses
}
