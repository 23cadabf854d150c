//! What a path says about a file: its year, its day, and whether it is an input or an example.
//!
//! Each function takes a path inside the other repository, with `/` between the names.

/// The runs of letters and the runs of digits in a text, in lower case: `Day01` is `day` and `01`.
fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.to_lowercase().chars().collect();
    let kind = |c: &char| (c.is_alphabetic(), c.is_ascii_digit());
    let runs = letters.chunk_by(|a, b| kind(a) == kind(b));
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
    let words = words(name);
    let is_about_advent = words.iter().any(|word| word.contains("aoc") || word.contains("advent"));
    let last = words.last().filter(|_| is_about_advent && labelled_day(name).is_none());
    year_in(name).or_else(|| as_year(&format!("20{}", last?)))
}

/// The numbers in a text that could be a day or a part.
pub fn small_numbers(text: &str) -> Vec<u8> {
    words(text).iter().filter_map(|word| as_day(word)).collect()
}

/// The day in `day01`, `d1` or `aoc2020day01`, where a word says that the number is a day.
pub fn labelled_day(path: &str) -> Option<u8> {
    let is_label = |word: &str| word.ends_with("day") || ["d", "dec", "puzzle"].contains(&word);
    words(path).windows(2).find_map(|pair| as_day(&pair[1]).filter(|_| is_label(&pair[0])))
}

/// The day that a path names. A bare number counts at the start of a name, or right after a year.
pub fn day_in(path: &str) -> Option<u8> {
    let bare_day = |name: &str| {
        let words = words(name);
        let year = words.iter().position(|word| as_year(word).is_some());
        as_day(words.get(year.map_or(0, |year| year + 1))?)
    };
    labelled_day(path).or_else(|| path.rsplit('/').find_map(bare_day))
}

/// Whether the file has an ending that inputs and examples have. The puzzle's own text, in
/// Markdown or HTML, has another.
pub fn is_plain_text(path: &str) -> bool {
    let ending = std::path::Path::new(path).extension().unwrap_or_default();
    ["", "txt", "in", "input", "dat", "example", "sample", "test"].iter().any(|it| ending == *it)
}

/// Whether the path calls the file an example. Cargo's folder `tests` says nothing, because people
/// test with real inputs too.
pub fn is_example(path: &str) -> bool {
    let mut words = path.split('/').filter(|name| *name != "tests").flat_map(words);
    let starts = ["example", "sample", "test"];
    is_plain_text(path) && words.any(|word| starts.iter().any(|start| word.starts_with(start)))
}

/// If the path may be a real input's, the result counts its unusual words. So `data/inputs/01.txt`
/// gives 0, `big_inputs/01.txt` gives 1, and `answers/01.txt` gives `None`.
pub fn unusual_words_of_input(path: &str) -> Option<usize> {
    const USUAL: &str = "aoc assets bin d dat data day days files in input inputs puzzle puzzles \
                         real res resources src tests txt y year";
    let words = words(path);
    let is_usual = |word: &&String| {
        word.parse::<u16>().is_ok() || USUAL.split(' ').any(|usual| usual == *word)
    };
    let unusual = words.iter().filter(|word| !is_usual(word)).count();
    let says_input = words.iter().any(|word| word == "input" || word == "inputs");
    (is_plain_text(path) && !is_example(path) && (unusual == 0 || says_input)).then_some(unusual)
}
