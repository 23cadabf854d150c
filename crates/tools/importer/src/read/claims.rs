//! Finds the answers that the author's tests state, as in `assert_eq!(part1(&parse(TEXT)), 7)`.
//!
//! The reading is rough: one side of the assertion leads to one part and one text, and the other
//! side to one value. A wrong reading is harmless, because a claim counts only if a run confirms it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{File, Kind, Solution, inventory};

/// Each claim costs a run for each form of its text.
const MOST_CLAIMS: usize = 24;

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
    /// A text or a number, and whether it is public.
    Value(String, bool),
}

/// What the latest constant or variable of each name leads to.
type Names<'a> = BTreeMap<&'a str, BTreeSet<Lead>>;

pub fn in_file(solution: &Solution, file: &File) -> Vec<Claim> {
    let (tokens, mut names, mut claims) = (&file.tokens, Names::new(), Vec::new());
    for at in tokens.all() {
        if ["let", "const", "static"].contains(&tokens.text(at)) && tokens.previous(at) != "'" {
            let name = tokens.text(at + 1 + usize::from(tokens.is(at + 1, "mut")));
            let siblings = || tokens.siblings(at).take_while(|&at| !tokens.is(at, ";"));
            let value = siblings().find(|&at| tokens.is(at, "=")).unwrap_or(at);
            let end = tokens.closing(siblings().last().unwrap_or(at));
            names.insert(name, leads(value..end + 1, solution, file, &names));
        } else if tokens.is(at, "assert_eq ! (") && claims.len() < MOST_CLAIMS {
            let mut ends = tokens.siblings(at + 3).filter(|&at| tokens.is(at, ","));
            let Some(comma) = ends.next() else { continue };
            let sides = [at + 3..comma, comma..ends.next().unwrap_or(tokens.closing(at + 2))];
            let mut sides = sides.map(|side| Vec::from_iter(leads(side, solution, file, &names)));
            sides.sort();
            if let [Lead::Part(part), Lead::Value(text, is_public)] = &sides[0][..]
                && let [Lead::Value(answer, _)] = &sides[1][..]
            {
                let (text, answer) = (text.clone(), answer.clone());
                claims.push(Claim { part: *part, text, is_public: *is_public, answer });
            }
        }
    }
    claims
}

fn leads(code: Range<usize>, solution: &Solution, file: &File, names: &Names) -> BTreeSet<Lead> {
    let (tokens, mut leads, mut at) = (&file.tokens, BTreeSet::new(), code.start);
    // Three leads are too many for a claim, and a table of thousands would be copied at each use.
    while at < code.end && leads.len() < 3 {
        let token = tokens.text(at);
        let named = solution.solvers.iter().filter(|solver| solver.function.name == token);
        if let Ok(index) = file.mentions.binary_search_by_key(&at, |it| it.tokens.start) {
            let mention = &file.mentions[index];
            let pasted = if let Kind::Pasted(text) = &mention.kind { Some(text) } else { None };
            let text = pasted.cloned().or_else(|| inventory::text(&mention.path));
            leads.extend(text.map(|text| Lead::Value(text, mention.is_public)));
            at = mention.tokens.end - 1;
        } else if token == "expect" {
            at = tokens.closing(at + 1);
        } else if let Some(value) = tokens.string(at).or_else(|| tokens.integer(at)) {
            leads.insert(Lead::Value(value, true));
        } else if let Some(solver) = named.max_by_key(|it| it.function.module == file.module) {
            leads.insert(Lead::Part(solver.part));
        } else {
            leads.extend(names.get(token).into_iter().flatten().cloned());
        }
        at += 1;
    }
    leads
}
