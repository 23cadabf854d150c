//! The pieces of a page that may be an example's input, rated by the words around them.

use std::collections::{BTreeSet, HashMap};

use super::values::Value;
use crate::html::{Block, Kind, text_of};

pub struct Input {
    /// The text ends with one line end, as a real input does.
    pub text: String,
    /// The index of its block.
    pub place: usize,
    pub rating: i32,
    /// Whether the input opens an item of a list, as in "`abc` gives `3`". It is then for that item alone.
    in_item: bool,
}

/// From this rating on, an input counts as an example that the text goes on to talk about.
const EXAMPLE: i32 = 3;

/// Phrases in the sentence that introduces a block. Each row counts once.
const INTRODUCTIONS: &[(&[&str], i32)] = &[
    // Something is brought in.
    (&["example"], 3),
    (&["suppose", "consider", "given", "here is", "here's", "here are", "might"], 1),
    (&["larger", "complex", "another example"], 1),
    // An earlier example is worked on.
    (&["above", "in this example", "the example", "same", "again", "earlier", "before", "now"], -4),
    (&["after", "become", "produce", "result", "step", "mark", "drawn", "shown", "as follows"], -2),
    // The block is an aside.
    (&["small"], -2),
];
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

const LONGEST_SENTENCE: usize = 400;

/// In the order of the page.
pub fn find(blocks: &[&Block], own_input: Option<&str>) -> Vec<Input> {
    let mut finder = Finder::default();
    for (place, block) in blocks.iter().enumerate() {
        finder.place = place;
        match block.kind {
            Kind::Heading => finder.announced = false,
            Kind::Paragraph => finder.paragraph(block),
            Kind::Item(_) => finder.item(block),
            Kind::Verbatim => finder.verbatim(&block.text()),
        }
        finder.before = if block.kind == Kind::Verbatim { None } else { Some(block.words()) };
        finder.after_item = matches!(block.kind, Kind::Item(_));
    }
    let mut inputs = finder.inputs;
    let known = own_input.map(signs);
    let is_unlike = |text: &str| known.as_ref().is_some_and(|known| !signs(text).is_subset(known));
    inputs.iter_mut().filter(|input| is_unlike(&input.text)).for_each(|it| it.rating += UNLIKE);
    inputs
}

/// Reads a page from the top.
#[derive(Default)]
struct Finder {
    inputs: Vec<Input>,
    place: usize,
    /// The prose right before this block.
    before: Option<String>,
    /// The block before this one is an item of a list, which this may belong to.
    after_item: bool,
    /// The text has spoken of "your puzzle input", and no block has come since.
    announced: bool,
    /// The last paragraph ended by speaking of examples.
    lists_examples: bool,
    /// The rating of each verbatim text so far.
    seen: HashMap<String, i32>,
}

impl Finder {
    fn paragraph(&mut self, block: &Block) {
        let words = block.words();
        self.announced |= words.contains("your puzzle input");
        let names_several = last_sentence(&words).contains("examples");
        self.lists_examples = names_several || introduces(&words) >= EXAMPLE;
        let mut sentence = String::new();
        for run in block.runs() {
            let text = text_of(run);
            if !run[0].style.code {
                sentence = last_sentence(&(sentence + &text));
                // A sentence without end would be read again for each piece of code in it.
                let (start, _) = sentence.char_indices().nth_back(LONGEST_SENTENCE).unzip();
                sentence.drain(..start.unwrap_or(0));
            } else if text.len() >= SHORTEST_INLINE && introduces(&sentence) >= EXAMPLE {
                let rating = introduces(&sentence) + INLINE + self.announcement();
                self.add(&text, rating, false);
            }
        }
    }

    fn item(&mut self, block: &Block) {
        let Some(code) = block.codes().next() else { return };
        if self.lists_examples {
            self.add(&code, LISTED, true);
        } else if code.len() >= SHORTEST_INLINE {
            self.add(&code, 0, true);
        }
    }

    fn verbatim(&mut self, text: &str) {
        let mut rating = self.before.as_deref().map_or(0, introduces) + self.announcement();
        rating = if self.after_item && self.lists_examples { LISTED } else { rating };
        rating += if self.seen.is_empty() { FIRST } else { 0 };
        // To print a text again is to come back to it.
        rating = *self.seen.entry(text.to_owned()).or_insert(rating);
        self.announced = false;
        if !is_trace(text) {
            return self.add(text, rating, false);
        }
        self.add(text, rating + TRACE, false);
        // A trace's first state may be the only place where the input stands.
        let first_state = text.split_once("\n\n").and_then(|(first, _)| first.split_once('\n'));
        if let Some((_, state)) = first_state.filter(|(heading, _)| is_trace(heading)) {
            self.add(state, rating + FIRST_STATE, false);
        }
    }

    fn announcement(&self) -> i32 {
        if self.announced { ANNOUNCED } else { 0 }
    }

    fn add(&mut self, text: &str, rating: i32, in_item: bool) {
        if !text.trim().is_empty() {
            let text = format!("{}\n", text.trim_end_matches('\n'));
            self.inputs.push(Input { text, place: self.place, rating, in_item });
        }
    }
}

/// In lower case.
fn last_sentence(prose: &str) -> String {
    let ends = [". ", "! ", "? ", ".) "].map(|end| prose.rfind(end).map(|at| at + end.len()));
    prose[ends.into_iter().flatten().max().unwrap_or(0)..].to_lowercase()
}

/// Whether a block shows an example at work, state after state.
fn is_trace(text: &str) -> bool {
    let usual = ["initial", "initially", "before", "after", "round", "step", "minute", "move"];
    // An input may have such a word in each line, but a trace has it in headings.
    let is_heading = |line: &&str| line.ends_with(':') || line.starts_with(['=', '-']);
    let headings = text.lines().filter(is_heading);
    let mut words = headings.flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
    words.any(|word| usual.contains(&&*word.to_lowercase()))
}

/// How much the last sentence of `prose` sounds like "here is an input".
fn introduces(prose: &str) -> i32 {
    let sentence = last_sentence(prose);
    // A phrase must begin a word: "marked" counts as "mark", but "known" not as "now".
    let has = |phrase: &&str| {
        sentence.match_indices(phrase).any(|(at, _)| !sentence[..at].ends_with(char::is_alphabetic))
    };
    INTRODUCTIONS.iter().filter(|(phrases, _)| phrases.iter().any(has)).map(|row| row.1).sum()
}

/// The kinds of character in a text. All digits are one kind, and so are the letters of each case.
fn signs(text: &str) -> BTreeSet<char> {
    let kind = |c| match c {
        '0'..='9' => '0',
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        _ => c,
    };
    text.trim_end().chars().map(kind).collect()
}

impl Input {
    pub fn is_example(&self) -> bool {
        self.rating >= EXAMPLE
    }

    /// Whether `value` stands where this input's answer could: after it, or in its introduction.
    pub fn can_give(&self, value: &Value) -> bool {
        let last = value.place + usize::from(value.leads_on);
        let in_reach = if self.in_item { self.place == value.place } else { self.place <= last };
        in_reach && self.text.trim_end() != value.text
    }
}
