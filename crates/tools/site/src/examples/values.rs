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
}

/// Code with emphasis, which is how the site marks a result.
const HIGHLIGHTED: i32 = 8;
/// Code alone, or a number with emphasis alone, which is how the early years wrote a result.
const PLAIN: i32 = 0;
/// For the last value of its style, and for the two before it.
const LAST: [i32; 3] = [5, 2, 1];
/// For a value that the closing question names too, such as a number of steps.
const PARAMETER: i32 = -6;
/// For a value that is no number, as few answers are.
const WORD: i32 = -2;

impl Value {
    /// Whether it is likely to be some result, rather than a value that is only mentioned.
    pub fn is_firm(&self) -> bool {
        self.rating >= HIGHLIGHTED + WORD
    }
}

/// The values from the block at `start` on, in the order of the page.
pub fn find(blocks: &[&Block], start: usize) -> Vec<Value> {
    let mut values = Vec::new();
    let mut parameters = HashSet::new();
    for (place, block) in blocks.iter().enumerate().skip(start) {
        let words = block.words();
        let (leads_on, in_item) = (words.ends_with(':'), matches!(block.kind, Kind::Item(_)));
        // The closing question is about the user's input, so its values are no example's results.
        if place + 1 == blocks.len() && words.contains('?') && !words.contains("example") {
            parameters.extend(in_block(block).into_iter().map(|(text, _)| text));
        } else if in_item || block.kind == Kind::Paragraph {
            let value = |(text, rating)| Value { text, place, rating, leads_on, in_item };
            values.extend(in_block(block).into_iter().map(value));
        }
    }
    // Up to the last highlight, the page has marked its results itself. To offer other values there
    // would only let a wrong solver agree by accident.
    let is_result = |it: &&Value| it.rating == HIGHLIGHTED && !parameters.contains(&it.text);
    let marked_until = values.iter().rfind(is_result).map(|value| value.place);
    values.retain(|value| value.rating == HIGHLIGHTED || Some(value.place) > marked_until);
    for style in [HIGHLIGHTED, PLAIN] {
        let from_the_end = values.iter_mut().rev().filter(|value| value.rating == style);
        from_the_end.zip(LAST).for_each(|(value, bonus)| value.rating += bonus);
    }
    for value in &mut values {
        value.rating += if is_number(&value.text) { 0 } else { WORD };
        value.rating += if parameters.contains(&value.text) { PARAMETER } else { 0 };
    }
    values
}

fn in_block(block: &Block) -> Vec<(String, i32)> {
    let runs: Vec<&[Span]> = block.runs().collect();
    let mut values = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        if !run[0].style.code {
            let stressed = run.iter().filter(|span| span.style.emphasis);
            let words = stressed.flat_map(|span| span.text.split_whitespace());
            values.extend(words.filter(|word| is_number(word)).map(|word| (word.into(), PLAIN)));
            continue;
        }
        // In a stressed phrase, such as a question, code is emphasised without being a result.
        let before = index.checked_sub(1).and_then(|index| runs[index].last());
        let in_phrase = before.is_some_and(|span| span.style.emphasis);
        let last = &run[run.len() - 1];
        let highlighted = last.style.emphasis && !in_phrase;
        // Of `2 * 3 = 6` the result counts.
        let text = if highlighted { last.text.clone() } else { text_of(run) };
        let text = text.rsplit(" = ").next().unwrap_or_default().trim();
        // A lone sign is one of the input's, which is being explained.
        if (is_number(text) || text.len() > 1) && !text.contains(char::is_whitespace) {
            values.push((text.to_owned(), if highlighted { HIGHLIGHTED } else { PLAIN }));
        }
    }
    values
}

fn is_number(text: &str) -> bool {
    text.parse::<i128>().is_ok()
}
