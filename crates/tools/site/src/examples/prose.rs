//! How much a sentence sounds like "here is an input".

/// Phrases in the sentence that introduces a block, with their points. Each row counts once.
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

/// The points of the last sentence of `prose`, as an introduction to what follows it.
pub fn rate_introduction(prose: &str) -> i32 {
    let sentence = last_sentence(prose);
    let mut rating = 0;
    for (phrases, points) in INTRODUCTIONS {
        if phrases.iter().any(|phrase| has_phrase(&sentence, phrase)) {
            rating += points;
        }
    }
    rating
}

/// A phrase must begin a word: "marked" counts as "mark", but "known" not as "now".
fn has_phrase(sentence: &str, phrase: &str) -> bool {
    let mut starts = sentence.match_indices(phrase).map(|(start, _)| start);
    starts.any(|start| !sentence[..start].ends_with(char::is_alphabetic))
}

/// The last sentence of `prose`, in lower case.
pub fn last_sentence(prose: &str) -> String {
    let mut start = 0;
    for ending in [". ", "! ", "? ", ".) "] {
        if let Some(at) = prose.rfind(ending) {
            start = start.max(at + ending.len());
        }
    }
    prose[start..].to_lowercase()
}
