//! The pieces of a page that may be an example's input, rated by the words around them.

use std::collections::{BTreeSet, HashMap};

use super::prose::{last_sentence, rate_introduction};
use super::values::Value;
use crate::html::{Block, Kind, text_of};

pub struct Input {
    /// The text ends with one line end, as a real input does.
    pub text: String,
    /// The index of its block.
    pub place: usize,
    pub rating: i32,
    reach: Reach,
}

/// Where the answer of an input can stand.
#[derive(Clone, Copy)]
enum Reach {
    /// In the same item of a list, as in "`abc` gives `3`".
    OwnItem,
    /// Anywhere after the input, or in the paragraph that introduces it.
    Onwards,
}

/// From this rating on, an input counts as an example that the text goes on to talk about.
const EXAMPLE: i32 = 3;

/// For the block after "your puzzle input", which the text says to show the input's format.
const ANNOUNCED: i32 = 3;
/// For the first block of a page.
const FIRST: i32 = 1;
/// For a block that shows an example at work.
const TRACE: i32 = -5;
/// For the first state in such a block.
const FIRST_STATE: i32 = -3;
/// For a piece of a sentence, which is seldom a whole input.
const INLINE: i32 = -3;
/// For an item of a list of examples: the code that opens it, or the block that ends it.
const LISTED: i32 = 3;
/// For a text with a sign that the user's own input does not have.
const UNLIKE: i32 = -8;

/// Shorter code in a sentence is a number or a symbol that is being explained.
const SHORTEST_INLINE: usize = 5;
/// Only the end of a longer sentence is kept, since it is read again for each piece of code in it.
const LONGEST_SENTENCE: usize = 400;

impl Input {
    pub fn is_example(&self) -> bool {
        self.rating >= EXAMPLE
    }

    /// Whether `value` stands where this input's answer could, and is not the input itself.
    pub fn can_give(&self, value: &Value) -> bool {
        let is_in_reach = match self.reach {
            Reach::OwnItem => self.place == value.place,
            Reach::Onwards if value.leads_on => self.place <= value.place + 1,
            Reach::Onwards => self.place <= value.place,
        };
        is_in_reach && self.text.trim_end() != value.text
    }
}

/// The possible inputs among `blocks`, in the order of the page.
pub fn find(blocks: &[&Block], own_input: Option<&str>) -> Vec<Input> {
    let mut finder = Finder::default();
    for block in blocks {
        finder.read(block);
    }
    let mut inputs = finder.inputs;
    if let Some(own_input) = own_input {
        let own_signs = signs(own_input);
        for input in &mut inputs {
            if !signs(&input.text).is_subset(&own_signs) {
                input.rating += UNLIKE;
            }
        }
    }
    inputs
}

/// Reads a page from the top.
#[derive(Default)]
struct Finder<'a> {
    inputs: Vec<Input>,
    /// The index of the block that is being read.
    place: usize,
    previous: Option<&'a Block>,
    /// The text has spoken of "your puzzle input", and no verbatim block has come since.
    is_announced: bool,
    /// The last paragraph ended by speaking of examples.
    lists_examples: bool,
    /// The rating of each verbatim text so far.
    seen: HashMap<String, i32>,
}

impl<'a> Finder<'a> {
    fn read(&mut self, block: &'a Block) {
        match block.kind {
            Kind::Heading => self.is_announced = false,
            Kind::Paragraph => self.read_paragraph(block),
            Kind::Item(_) => self.read_item(block),
            Kind::Verbatim => self.read_verbatim(&block.text()),
        }
        self.previous = Some(block);
        self.place += 1;
    }

    /// Takes each piece of code that its own sentence introduces as an example.
    fn read_paragraph(&mut self, block: &Block) {
        let words = block.words();
        if words.contains("your puzzle input") {
            self.is_announced = true;
        }
        let names_several = last_sentence(&words).contains("examples");
        self.lists_examples = names_several || rate_introduction(&words) >= EXAMPLE;

        // The prose of the current sentence so far, without its code.
        let mut sentence = String::new();
        for run in block.runs() {
            let text = text_of(run);
            if !run[0].style.code {
                sentence = last_sentence(&(sentence + &text));
                if let Some((start, _)) = sentence.char_indices().nth_back(LONGEST_SENTENCE) {
                    sentence.drain(..start);
                }
            } else if text.len() >= SHORTEST_INLINE {
                let introduction = rate_introduction(&sentence);
                if introduction >= EXAMPLE {
                    self.add(&text, introduction + INLINE + self.announcement(), Reach::Onwards);
                }
            }
        }
    }

    /// Takes the first piece of code in an item of a list.
    fn read_item(&mut self, block: &Block) {
        let Some(code) = block.codes().next() else { return };
        if self.lists_examples {
            self.add(&code, LISTED, Reach::OwnItem);
        } else if code.len() >= SHORTEST_INLINE {
            self.add(&code, 0, Reach::OwnItem);
        }
    }

    fn read_verbatim(&mut self, text: &str) {
        let mut rating = self.rate_by_previous_block();
        if self.seen.is_empty() {
            rating += FIRST;
        }
        // A text that is printed again keeps its first rating, since the page is coming back to it.
        let rating = *self.seen.entry(text.to_owned()).or_insert(rating);
        self.is_announced = false;

        if !is_trace(text) {
            self.add(text, rating, Reach::Onwards);
            return;
        }
        self.add(text, rating + TRACE, Reach::Onwards);
        // A trace's first state may be the only place where the input stands.
        if let Some(state) = first_state(text) {
            self.add(state, rating + FIRST_STATE, Reach::Onwards);
        }
    }

    /// The points that a verbatim block gets from what stands right before it.
    fn rate_by_previous_block(&self) -> i32 {
        let Some(previous) = self.previous else { return self.announcement() };
        match previous.kind {
            Kind::Item(_) if self.lists_examples => LISTED,
            Kind::Verbatim => self.announcement(),
            _ => rate_introduction(&previous.words()) + self.announcement(),
        }
    }

    fn announcement(&self) -> i32 {
        if self.is_announced { ANNOUNCED } else { 0 }
    }

    fn add(&mut self, text: &str, rating: i32, reach: Reach) {
        if text.trim().is_empty() {
            return;
        }
        let text = format!("{}\n", text.trim_end_matches('\n'));
        self.inputs.push(Input { text, place: self.place, rating, reach });
    }
}

/// Whether a block shows an example at work, state after state.
fn is_trace(text: &str) -> bool {
    const USUAL_WORDS: [&str; 8] =
        ["initial", "initially", "before", "after", "round", "step", "minute", "move"];
    // An input may have such a word in each line, but a trace has it in headings.
    let headings = text.lines().filter(|line| line.ends_with(':') || line.starts_with(['=', '-']));
    let mut words = headings.flat_map(|line| line.split(|sign: char| !sign.is_alphabetic()));
    words.any(|word| USUAL_WORDS.contains(&word.to_lowercase().as_str()))
}

/// The lines between a trace's first heading and its first empty line.
fn first_state(trace: &str) -> Option<&str> {
    let (first_section, _) = trace.split_once("\n\n")?;
    let (heading, state) = first_section.split_once('\n')?;
    if is_trace(heading) { Some(state) } else { None }
}

/// The kinds of character in a text. All digits are one kind, and so are the letters of each case.
fn signs(text: &str) -> BTreeSet<char> {
    let kind = |sign| match sign {
        '0'..='9' => '0',
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        _ => sign,
    };
    text.trim_end().chars().map(kind).collect()
}
