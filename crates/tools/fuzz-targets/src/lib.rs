//! Fuzz targets for every parser of the workspace. Any bytes must give a result or an error, and
//! engines must agree. `docs/architecture.md` says how to run them.

mod seeds;

use std::fs;

use puzzle::host::{Input, Job, Silent};
use puzzle::{MemoryLimit, Puzzle, Text};
use site::{client::Response, page::Page, reply, text::Layout, token::Token};
use store::{Answers, Day, Guesses, Record, SentAnswers};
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

pub fn cubes(bytes: &[u8]) {
    engines_agree(&day17::PUZZLE, bytes, &[("cycles", "2"), ("dims", "3")]);
}

/// The first line is the output format, and the rest a file.
pub fn life(bytes: &[u8]) {
    let line_end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0);
    let format = String::from_utf8_lossy(&bytes[..line_end]);
    engines_agree(&life::PUZZLE, &bytes[line_end..], &[("steps", "3"), ("to", &format)]);
}

/// An engine may refuse a job, but none may panic, and all answers are alike.
fn engines_agree(puzzle: &Puzzle, bytes: &[u8], options: &[(&str, &str)]) {
    // So small that every job which is not refused is quick.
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
    assert!(answers.is_sorted_by(|a, b| a == b), "{answers:?}");
}

/// What people type on the command line.
pub fn names(bytes: &[u8]) {
    let text = &*String::from_utf8_lossy(bytes);
    if let Ok(day) = text.parse::<Day>() {
        assert_eq!(day.to_string().parse::<Day>().unwrap(), day);
    }
    let _ = text.parse::<MemoryLimit>().map(|limit| limit.to_string());
    for spec in [day17::PUZZLE, life::PUZZLE].iter().flat_map(|it| it.options).map(|it| it.spec) {
        // A value that is valid stays so when it is stored.
        if let Ok(stored) = (spec.respell)(text) {
            assert!((spec.respell)(&stored).is_ok(), "--{} {stored}", spec.name);
        }
    }
}

/// What the site sends.
pub fn pages(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).into_owned();
    if let Ok(page) = Page::parse(&text) {
        let shown = Layout { width: 30, styled: false }.parts(&page.parts);
        assert!(
            !shown.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')),
            "{shown:?}"
        );
        let _ = (page.title(), site::examples::propose(&page, Some("1 2\n")));
    }
    let token =
        Token::parse("here", &text).unwrap_or_else(|_| Token::parse("here", "made-up").unwrap());
    let response = Response {
        status: 200,
        says_html: true,
        packed: false,
        is_whole: true,
        body: bytes.into(),
        text,
    };
    let _ = (reply::input(&response, &token), reply::to_answer(&response, &token));
}

/// The files that people may edit.
pub fn stored(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let (input, file) = (folder.path().join("a.txt"), folder.path().join("a.toml"));
    fs::write(&file, bytes).unwrap();
    let _ = Guesses::read(&file);
    let _ = SentAnswers::read(&file).map(|guesses| guesses.against(1, "5", None).is_some());
    let options = [("n".to_owned(), "1".to_owned())].into();
    if Answers::update(&input, |answers| answers.set(&options, 2, "new")).is_ok() {
        assert_eq!(Answers::beside(&input).unwrap().get(&options, 2), Some("new"));
    }
}

/// The first line is a pattern, and the rest a text.
pub fn util(bytes: &[u8]) {
    let whole = String::from_utf8_lossy(bytes);
    let (pattern, text) = whole.split_once('\n').unwrap_or(("{} {}", &whole));
    let results = [
        parse::signed::<i8>(text).map(drop),
        parse::groups::<u64, 2>(text).map(drop),
        parse::array::<i32, 3>(text).map(drop),
        parse::digits(text).map(drop),
        parse::sections::<2>(text).map(drop),
        parse::each_block(text, parse::words::<(&str, Option<i64>)>).map(drop),
        parse::scan::<(u32, char, String)>(text, pattern).map(drop),
        parse::scan_lines::<(Point, Vec<i16>)>(text, pattern).map(drop),
        Hex::parse_pointy(text).map(drop),
        Hex::parse_flat(text).map(drop),
        Grid::parse(text, |c| c.to_digit(10)).map(drop),
        Grid::parse_with_spaces(text, Some).map(drop),
        Grid::parse_padded(text, Some).map(|grid| drop(grid.view().to_string())),
    ];
    for mut error in results.into_iter().filter_map(Result::err) {
        error.locate_or_forget(&whole);
        assert!(!error.to_string().is_empty());
    }
    let _ = util::letters(text);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A few slips in each seed. That keeps the targets working between real runs.
    #[test]
    fn damaged_seeds_pass_every_target() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (_, target, seeds) in seeds::ALL {
            for seed in seeds.iter().cycle().take(100) {
                let mut bytes = seed.as_bytes().to_vec();
                for _ in 0..rng.usize(..3) {
                    let [from, to] = [(); 2].map(|()| rng.usize(..bytes.len()));
                    bytes[to] = bytes[from];
                }
                target(&bytes);
            }
        }
    }
}
