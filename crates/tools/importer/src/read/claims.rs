//! Finds the answers that the author's tests state.
//!
//! The reading is rough. Each side of an assertion is followed through the constants and variables
//! that it names, to see which parts and which values it leads to:
//!
//! ```text
//! const TEXT: &str = "1 2";
//! let result = part1(&parse(TEXT));
//! assert_eq!(result, Some(7));        the left leads to part 1 and "1 2", and the right to 7
//! ```
//!
//! A wrong reading is harmless, because a claim counts only if a run confirms it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::inventory::read_text;
use super::{File, Mention, MentionKind, Solution};

/// Each claim costs a run for each form of its text.
const MOST_CLAIMS: usize = 24;
/// A side of a claim has two leads at most, so the search stops at the third. Without that limit, a
/// table of thousands of values would be copied at each use.
const TOO_MANY_LEADS: usize = 3;

/// A test's statement that a part gives this answer for this text.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub part: u8,
    pub text: String,
    /// Whether the text may be stored as an example.
    pub is_public: bool,
    pub answer: String,
}

/// Something that an expression leads to. Parts sort before values.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    Part(u8),
    /// A string, a number or the contents of a file.
    Value {
        text: String,
        is_public: bool,
    },
}

/// The claims that the file makes about the day's parts.
pub fn in_file(day: &Solution, file: &File) -> Vec<Claim> {
    let tokens = &file.tokens;
    let mut reader = Reader { day, file, variables: BTreeMap::new() };
    let mut claims = Vec::new();
    for at in tokens.all() {
        let is_keyword = ["let", "const", "static"].contains(&tokens.text(at));
        // The `static` in `&'static str` defines nothing.
        if is_keyword && tokens.previous(at) != "'" {
            reader.read_definition(at);
        } else if tokens.is(at, "assert_eq ! (")
            && claims.len() < MOST_CLAIMS
            && let Some(claim) = reader.read_assertion(at + 2)
        {
            claims.push(claim);
        }
    }
    claims
}

/// Reads a file from top to bottom.
struct Reader<'a> {
    day: &'a Solution,
    file: &'a File,
    /// What the latest constant or variable of each name leads to.
    variables: BTreeMap<&'a str, Vec<Lead>>,
}

impl Reader<'_> {
    /// Notes what the value in `let NAME = VALUE;` leads to. `keyword` is the first token.
    fn read_definition(&mut self, keyword: usize) {
        let tokens = &self.file.tokens;
        let name = if tokens.is(keyword + 1, "mut") { keyword + 2 } else { keyword + 1 };
        let statement: Vec<usize> =
            tokens.siblings(keyword).take_while(|&at| !tokens.is(at, ";")).collect();
        let equals_sign = statement.iter().find(|&&at| tokens.is(at, "="));
        let first = *equals_sign.unwrap_or(&keyword);
        let last = tokens.closing(*statement.last().unwrap_or(&keyword));
        let leads = self.leads(first..last + 1);
        self.variables.insert(tokens.text(name), leads);
    }

    /// The claim in `assert_eq!(LEFT, RIGHT)`, whose opening bracket is the token `open`.
    fn read_assertion(&self, open: usize) -> Option<Claim> {
        let tokens = &self.file.tokens;
        let mut commas = tokens.siblings(open + 1).filter(|&at| tokens.is(at, ","));
        let middle = commas.next()?;
        // A second comma starts the assertion's message.
        let end = commas.next().unwrap_or(tokens.closing(open));
        let left = self.leads(open + 1..middle);
        let right = self.leads(middle..end);
        claim_from(&left, &right).or_else(|| claim_from(&right, &left))
    }

    /// The parts and the values that some tokens lead to, sorted, and each once.
    fn leads(&self, code: Range<usize>) -> Vec<Lead> {
        let tokens = &self.file.tokens;
        let mut leads = BTreeSet::new();
        let mut at = code.start;
        while at < code.end && leads.len() < TOO_MANY_LEADS {
            if let Some(mention) = self.mention_from(at) {
                if let Some(text) = text_of(mention) {
                    leads.insert(Lead::Value { text, is_public: mention.is_public });
                }
                at = mention.tokens.end;
            } else if tokens.text(at) == "expect" {
                // The message in `.expect("…")` is neither a text nor an answer.
                at = tokens.closing(at + 1) + 1;
            } else {
                leads.extend(self.leads_of_token(at));
                at += 1;
            }
        }
        leads.into_iter().collect()
    }

    /// What a literal, the name of a part or the name of a variable leads to.
    fn leads_of_token(&self, at: usize) -> Vec<Lead> {
        let tokens = &self.file.tokens;
        if let Some(text) = tokens.string(at).or_else(|| tokens.integer(at)) {
            return vec![Lead::Value { text, is_public: true }];
        }
        let name = tokens.text(at);
        if let Some(part) = self.part_named(name) {
            return vec![Lead::Part(part)];
        }
        self.variables.get(name).cloned().unwrap_or_default()
    }

    /// The part that a function of this name solves. Of two such functions, the file's own counts.
    fn part_named(&self, name: &str) -> Option<u8> {
        let named = self.day.solvers.iter().filter(|solver| solver.function.name == name);
        let nearest = named.max_by_key(|solver| solver.function.module == self.file.module)?;
        Some(nearest.part)
    }

    /// The mention whose first token is `at`.
    fn mention_from(&self, at: usize) -> Option<&Mention> {
        let mentions = &self.file.mentions;
        let index = mentions.binary_search_by_key(&at, |mention| mention.tokens.start).ok()?;
        Some(&mentions[index])
    }
}

/// The pasted text, or the text of the file that is named.
fn text_of(mention: &Mention) -> Option<String> {
    match &mention.kind {
        MentionKind::Pasted { text } => Some(text.clone()),
        _ => read_text(&mention.path),
    }
}

/// Makes a claim if `actual` is one part and one text, and `expected` is one value.
fn claim_from(actual: &[Lead], expected: &[Lead]) -> Option<Claim> {
    let [Lead::Part(part), Lead::Value { text, is_public }] = actual else { return None };
    let [Lead::Value { text: answer, .. }] = expected else { return None };
    Some(Claim { part: *part, text: text.clone(), is_public: *is_public, answer: answer.clone() })
}
