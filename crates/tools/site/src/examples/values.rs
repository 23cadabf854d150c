//! The values in a part's text that may be an example's answer, rated by their style and place.

use std::collections::HashSet;

use crate::html::{Block, Kind, Span, text_of};

pub struct Value {
    pub text: String,
    /// The index of its block.
    pub place: usize,
    pub rating: i32,
    /// Whether the value's block ends with a colon, so that it may be the answer for the next block.
    pub leads_on: bool,
    /// Whether the value's block is an item of a list.
    pub in_item: bool,
    look: Look,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// Code with emphasis, which is how the site marks a result.
    Highlighted,
    /// Code alone, or a number with emphasis alone, which is how the early years wrote a result.
    Plain,
}

/// For a value that is highlighted.
const HIGHLIGHTED: i32 = 8;
/// For the last value of its look, and for the two before it.
const LAST: [i32; 3] = [5, 2, 1];
/// For a value that the closing question names too, such as a number of steps.
const PARAMETER: i32 = -6;
/// For a value that is no number, as few answers are.
const WORD: i32 = -2;

impl Value {
    /// Whether this is likely to be some result, rather than a value that is only mentioned.
    pub fn is_firm(&self) -> bool {
        self.rating >= HIGHLIGHTED + WORD
    }
}

/// The values from the block at `start` on, in the order of the page.
pub fn find(blocks: &[&Block], start: usize) -> Vec<Value> {
    let mut values = Vec::new();
    let mut parameters = HashSet::new();
    for (place, block) in blocks.iter().enumerate().skip(start) {
        let is_last = place + 1 == blocks.len();
        if is_last && asks_about_own_input(block) {
            parameters.extend(in_block(block, place).into_iter().map(|value| value.text));
        } else if matches!(block.kind, Kind::Paragraph | Kind::Item(_)) {
            values.extend(in_block(block, place));
        }
    }
    remove_unmarked(&mut values, &parameters);
    rate(&mut values, &parameters);
    values
}

/// Whether `block` is a question about the user's input, whose values are no example's results.
fn asks_about_own_input(block: &Block) -> bool {
    let words = block.words();
    words.contains('?') && !words.contains("example")
}

/// Removes the plain values up to the last highlighted result. So far the page has marked its results
/// itself, and other values would only let a wrong solver agree by accident.
fn remove_unmarked(values: &mut Vec<Value>, parameters: &HashSet<String>) {
    let is_result =
        |value: &&Value| value.look == Look::Highlighted && !parameters.contains(&value.text);
    let Some(last_result) = values.iter().rfind(is_result) else { return };
    let marked_until = last_result.place;
    values.retain(|value| value.look == Look::Highlighted || value.place > marked_until);
}

fn rate(values: &mut [Value], parameters: &HashSet<String>) {
    for look in [Look::Highlighted, Look::Plain] {
        let from_the_end = values.iter_mut().rev().filter(|value| value.look == look);
        for (value, points) in from_the_end.zip(LAST) {
            value.rating += points;
        }
    }
    for value in values {
        if value.look == Look::Highlighted {
            value.rating += HIGHLIGHTED;
        }
        if !is_number(&value.text) {
            value.rating += WORD;
        }
        if parameters.contains(&value.text) {
            value.rating += PARAMETER;
        }
    }
}

/// The values of one block, not rated yet.
fn in_block(block: &Block, place: usize) -> Vec<Value> {
    let leads_on = block.words().ends_with(':');
    let in_item = block.is_item();
    let new_value = |text, look| Value { text, look, place, leads_on, in_item, rating: 0 };

    let mut values = Vec::new();
    let mut follows_emphasis = false;
    for run in block.runs() {
        let last = &run[run.len() - 1];
        if last.style.code {
            // In a stressed phrase, such as a question, code is emphasised without being a result.
            let is_highlighted = last.style.emphasis && !follows_emphasis;
            let look = if is_highlighted { Look::Highlighted } else { Look::Plain };
            let code = if is_highlighted { last.text.clone() } else { text_of(run) };
            if let Some(result) = result_in(&code) {
                values.push(new_value(result.to_owned(), look));
            }
        } else {
            for number in stressed_numbers(run) {
                values.push(new_value(number.to_owned(), Look::Plain));
            }
        }
        follows_emphasis = last.style.emphasis;
    }
    values
}

/// The one word in a piece of code that may be a result. Of `2 * 3 = 6`, that is the `6`.
fn result_in(code: &str) -> Option<&str> {
    let result = code.rsplit(" = ").next()?.trim();
    // A lone sign is one of the input's, which is being explained.
    let is_lone_sign = result.len() <= 1 && !is_number(result);
    if is_lone_sign || result.contains(char::is_whitespace) {
        return None;
    }
    Some(result)
}

fn stressed_numbers(prose: &[Span]) -> impl Iterator<Item = &str> {
    let stressed = prose.iter().filter(|span| span.style.emphasis);
    let words = stressed.flat_map(|span| span.text.split_whitespace());
    words.filter(|word| is_number(word))
}

fn is_number(text: &str) -> bool {
    text.parse::<i128>().is_ok()
}
