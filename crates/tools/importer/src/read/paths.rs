//! What a path says about a file: its year, its day, and whether it is an input or an example.
//!
//! A path is read as words, which are its runs of letters and its runs of digits:
//!
//! ```text
//! input/2019/Day01.txt   input 2019 day 01 txt   an input of day 1 of 2019
//! examples/07.txt        examples 07 txt         an example of day 7
//! src/md5.rs             src md 5 rs             no day, since the number is inside a name
//! ```
//!
//! A path that is given as text is one inside the other repository, as [`below`] makes it.

use std::path::{Component, Path};

use path_clean::clean;

/// The endings of inputs and examples. The puzzle's own text, in Markdown or HTML, has another.
const PLAIN_ENDINGS: [&str; 8] = ["", "txt", "in", "input", "dat", "example", "sample", "test"];
/// A word that starts with one of these calls a file an example.
const EXAMPLE_WORDS: [&str; 3] = ["example", "sample", "test"];
/// The words, besides numbers, that are usual in the path of a real input.
const INPUT_WORDS: [&str; 22] = [
    "aoc",
    "assets",
    "bin",
    "d",
    "dat",
    "data",
    "day",
    "days",
    "files",
    "in",
    "input",
    "inputs",
    "puzzle",
    "puzzles",
    "real",
    "res",
    "resources",
    "src",
    "tests",
    "txt",
    "y",
    "year",
];

/// The names in `path` after those that it shares with `base`, joined by `/`.
pub fn below(base: &Path, path: &Path) -> String {
    let path = clean(path);
    let rest = base.ancestors().find_map(|shared| path.strip_prefix(shared).ok()).unwrap_or(&path);
    let mut names = Vec::new();
    for component in rest.components() {
        if let Component::Normal(name) = component {
            names.push(name.to_string_lossy());
        }
    }
    names.join("/")
}

pub fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "rs")
}

/// The runs of letters and the runs of digits in a text, in lower case.
fn words(text: &str) -> Vec<String> {
    let is_same_kind = |one: &char, next: &char| {
        one.is_alphabetic() == next.is_alphabetic() && one.is_ascii_digit() == next.is_ascii_digit()
    };
    let characters: Vec<char> = text.to_lowercase().chars().collect();
    let runs = characters.chunk_by(is_same_kind);
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

fn as_year(word: &str) -> Option<u16> {
    word.parse().ok().filter(|year| (2015..2100).contains(year))
}

fn as_day(word: &str) -> Option<u8> {
    word.parse().ok().filter(|day| (1..=25).contains(day))
}

/// The last year that a text names.
pub fn year_in(text: &str) -> Option<u16> {
    words(text).iter().rev().find_map(|word| as_year(word))
}

/// The year in the name of a package or a folder, which may be short, as in `aoc-22`.
pub fn year_in_name(name: &str) -> Option<u16> {
    if let Some(year) = year_in(name) {
        return Some(year);
    }
    let words = words(name);
    let is_about_advent = words.iter().any(|word| word.contains("aoc") || word.contains("advent"));
    // The number in `aoc-day22` is a day.
    if !is_about_advent || labelled_day(name).is_some() {
        return None;
    }
    as_year(&format!("20{}", words.last()?))
}

/// The numbers in a text that could be a day or a part.
pub fn small_numbers(text: &str) -> Vec<u8> {
    words(text).iter().filter_map(|word| as_day(word)).collect()
}

/// The day in `day01`, `d1` or `aoc2020day01`, where a word says that the number is a day.
pub fn labelled_day(path: &str) -> Option<u8> {
    for pair in words(path).windows(2) {
        let label = pair[0].as_str();
        let is_label = label.ends_with("day") || ["d", "dec", "puzzle"].contains(&label);
        if is_label && let Some(day) = as_day(&pair[1]) {
            return Some(day);
        }
    }
    None
}

/// The day in `07_bags` or `2021_07`, where the number starts a name or follows a year.
fn bare_day(name: &str) -> Option<u8> {
    let words = words(name);
    let index = match words.iter().position(|word| as_year(word).is_some()) {
        Some(index_of_year) => index_of_year + 1,
        None => 0,
    };
    as_day(words.get(index)?)
}

/// The day that a path names, with a label or else as a bare number.
pub fn day_in(path: &str) -> Option<u8> {
    labelled_day(path).or_else(|| path.rsplit('/').find_map(bare_day))
}

/// Whether the file has an ending that inputs and examples have.
pub fn is_plain_text(path: &str) -> bool {
    let ending = Path::new(path).extension().unwrap_or_default();
    PLAIN_ENDINGS.iter().any(|plain| ending == *plain)
}

/// Whether the path calls the file an example. Cargo's folder `tests` says nothing, because people
/// test with real inputs too.
pub fn is_example(path: &str) -> bool {
    let means_example = |word: String| EXAMPLE_WORDS.iter().any(|start| word.starts_with(start));
    let names = path.split('/').filter(|name| *name != "tests");
    is_plain_text(path) && names.flat_map(words).any(means_example)
}

/// Whether the path may be a real input's.
pub fn may_be_input(path: &str) -> bool {
    unusual_words_of_input(path).is_some()
}

/// If the path may be a real input's, the result counts its unusual words. So `data/inputs/01.txt`
/// gives 0, `big_inputs/01.txt` gives 1, and `answers/01.txt` gives `None`.
pub fn unusual_words_of_input(path: &str) -> Option<usize> {
    if !is_plain_text(path) || is_example(path) {
        return None;
    }
    let words = words(path);
    let is_usual = |word: &str| word.parse::<u16>().is_ok() || INPUT_WORDS.contains(&word);
    let unusual = words.iter().filter(|word| !is_usual(word)).count();
    let says_input = words.iter().any(|word| word == "input" || word == "inputs");
    if unusual == 0 || says_input { Some(unusual) } else { None }
}
