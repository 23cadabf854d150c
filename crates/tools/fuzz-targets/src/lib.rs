//! Fuzz targets for every parser of the workspace. Any bytes must give a result or an error, and
//! engines must agree. `docs/architecture.md` says how to run them.

mod seeds;

use std::fs;

use puzzle::host::{Input, Job, Silent};
use puzzle::{MemoryLimit, Puzzle, Text};
use site::{client::Response, page::Page, reply, text::Layout, token::Token};
use store::{Answers, Day, Guesses, Options, Record, SentAnswers};
use util::{Grid, Hex, Point, parse};

pub use seeds::write_seeds;

/// The `main` of a target. Built without `cargo fuzz`, it writes the target's seeds into the folder
/// that it is given.
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $crate::$name(bytes));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            $crate::write_seeds(stringify!($name))
        }
    };
}

/// The input of day 17.
pub fn cubes(bytes: &[u8]) {
    engines_agree(&day17::PUZZLE, bytes, &[("cycles", "2"), ("dims", "3")]);
}

/// The first line is the output format, and the rest a file.
pub fn life(bytes: &[u8]) {
    let line_end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0);
    let format = String::from_utf8_lossy(&bytes[..line_end]);
    engines_agree(&life::PUZZLE, &bytes[line_end..], &[("steps", "3"), ("to", &format)]);
}

/// Runs each engine on `bytes`. An engine may refuse the job, but none may panic, and all answers
/// must be alike.
fn engines_agree(puzzle: &Puzzle, bytes: &[u8], options: &[(&str, &str)]) {
    // The limit is so small that every job which is not refused is quick.
    let memory: MemoryLimit = "256K".parse().unwrap();
    let mut answers = Vec::new();
    for engine in puzzle.engines() {
        let Ok(text) = Text::open(Box::new(bytes), memory) else { return };
        let options = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let job = Job { engine: Some(engine.into()), options, memory, ..Job::default() };
        let report = job.run(puzzle, Input::Stream(text), &Silent);
        match report.failures().next() {
            Some(failure) => assert!(!failure.message.starts_with("panicked"), "{failure:?}"),
            None => answers.push(report.findings[0].outcome.to_string()),
        }
    }
    assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
}

/// What people type on the command line.
pub fn names(bytes: &[u8]) {
    let text = &*String::from_utf8_lossy(bytes);
    if let Ok(day) = text.parse::<Day>() {
        assert_eq!(day.to_string().parse::<Day>().unwrap(), day);
    }
    if let Ok(limit) = text.parse::<MemoryLimit>() {
        assert!(!limit.to_string().is_empty());
    }
    for option in day17::PUZZLE.options.iter().chain(life::PUZZLE.options) {
        let respell = option.spec.respell;
        // A value that is valid stays so when it is stored.
        if let Ok(stored) = respell(text) {
            assert!(respell(&stored).is_ok(), "--{} {stored}", option.spec.name);
        }
    }
}

/// What the site sends.
pub fn pages(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).into_owned();
    if let Ok(page) = Page::parse(&text) {
        let shown = Layout { width: 30, styled: false }.parts(&page.parts);
        let is_unsafe =
            |character: char| character.is_control() && !matches!(character, '\n' | '\t');
        assert!(!shown.contains(is_unsafe), "{shown:?}");
        let _ = page.title();
        let _ = site::examples::propose(&page, Some("1 2\n"));
    }
    let token = match Token::parse("here", &text) {
        Ok(token) => token,
        Err(_) => Token::parse("here", "made-up").unwrap(),
    };
    let response = Response {
        status: 200,
        says_html: true,
        has_unknown_encoding: false,
        is_whole: true,
        body: bytes.into(),
        text,
    };
    let _ = reply::input(&response, &token);
    let _ = reply::to_answer(&response, &token);
}

/// The files that people may edit. The same bytes are read as each kind of file.
pub fn stored(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("a.txt");
    let file = folder.path().join("a.toml");
    fs::write(&file, bytes).unwrap();
    let _ = Guesses::read(&file);
    if let Ok(sent_answers) = SentAnswers::read(&file) {
        let _ = sent_answers.ruling_out(1, "5", None);
    }
    // An answer that was saved can be read back.
    let options = Options::from([("n".to_owned(), "1".to_owned())]);
    if Answers::update(&input, |answers| answers.set(&options, 2, "new")).is_ok() {
        assert_eq!(Answers::beside(&input).unwrap().get(&options, 2), Some("new"));
    }

    let sample = folder.path().join("1.in");
    fs::write(&sample, "1").unwrap();
    fs::write(sample.with_extension("out"), bytes).unwrap();
    if let Ok(answers) = Answers::beside(&sample)
        && let Some(answer) = answers.without_options(1)
    {
        assert!(!answer.contains(['\r', '\0']), "{answer:?}");
    }
}

/// The first line is a pattern, and the rest a text.
pub fn util(bytes: &[u8]) {
    let whole = String::from_utf8_lossy(bytes);
    let (pattern, text) = whole.split_once('\n').unwrap_or(("{} {}", &whole));
    let errors = [
        parse::signed::<i8>(text).err(),
        parse::groups::<u64, 2>(text).err(),
        parse::array::<i32, 3>(text).err(),
        parse::digits(text).err(),
        parse::sections::<2>(text).err(),
        parse::each_block(text, parse::words::<(&str, Option<i64>)>).err(),
        parse::scan::<(u32, char, String)>(text, pattern).err(),
        parse::scan_lines::<(Point, Vec<i16>)>(text, pattern).err(),
        Hex::parse_pointy(text).err(),
        Hex::parse_flat(text).err(),
        Grid::parse(text, |character| character.to_digit(10)).err(),
        Grid::parse_with_spaces(text, Some).err(),
        Grid::parse_padded(text, Some).err(),
    ];
    for mut error in errors.into_iter().flatten() {
        error.locate_or_forget(&whole);
        assert!(!error.to_string().is_empty());
    }
    if let Ok(grid) = Grid::parse_padded(text, Some) {
        let _ = grid.view().to_string();
    }
    let _ = util::letters(text);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seed, with up to two of its bytes replaced by others of its own.
    fn damaged(seed: &str, rng: &mut fastrand::Rng) -> Vec<u8> {
        let mut bytes = seed.as_bytes().to_vec();
        for _ in 0..rng.usize(..3) {
            let from = rng.usize(..bytes.len());
            let to = rng.usize(..bytes.len());
            bytes[to] = bytes[from];
        }
        bytes
    }

    /// This test keeps the targets working between real runs of a fuzzer.
    #[test]
    fn damaged_seeds_pass_every_target() {
        let mut rng = fastrand::Rng::with_seed(1);
        for target in seeds::TARGETS {
            for seed in target.seeds.iter().cycle().take(100) {
                (target.run)(&damaged(seed, &mut rng));
            }
        }
    }
}
