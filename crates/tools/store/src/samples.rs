//! A judge's samples: `NAME.in`, with its answer in `NAME.out` or `NAME.ans`.
//!
//! The judge's own tools save these files, and ours never write to them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::{read_text, same_answer};

const ANSWER_ENDINGS: [&str; 2] = ["out", "ans"];

/// What the judge expects for one sample. This is the answer of part 1, without options.
pub(crate) struct JudgesAnswer {
    pub path: PathBuf,
    pub text: String,
}

impl JudgesAnswer {
    pub const PART: usize = 1;

    /// Reads the answer beside `input`, if `input` is a sample and has one.
    pub fn beside(input: &Path) -> Result<Option<Self>> {
        if !is_sample(input) {
            return Ok(None);
        }
        let mut found: Option<Self> = None;
        for ending in ANSWER_ENDINGS {
            let path = input.with_extension(ending);
            if !is_answer_file(&path) {
                continue;
            }
            ensure!(
                input.exists(),
                "{}: its input {} is missing; restore the input, or delete this answer",
                path.display(),
                input.display()
            );
            let answer = Self::read(path)?;
            match &found {
                Some(first) => first.check_agrees(&answer.text, &answer.path)?,
                None => found = Some(answer),
            }
        }
        Ok(found)
    }

    /// Refuses an `answer` from another file that differs from this one. Nothing tells which is right.
    pub fn check_agrees(&self, answer: &str, other_file: &Path) -> Result<()> {
        ensure!(
            same_answer(&self.text, answer),
            "{} and {} give different answers for part 1; delete the wrong one",
            self.path.display(),
            other_file.display()
        );
        Ok(())
    }

    fn read(path: PathBuf) -> Result<Self> {
        let name = path.display();
        // Reading a named pipe would wait for ever.
        ensure!(path.is_file(), "{name}: expected a file with the sample's answer");
        let text = read_text(&path)?.replace("\r\n", "\n").replace('\r', "\n");
        if let Some(index) = text.lines().position(|line| line.contains('\0')) {
            let line = index + 1;
            bail!("{name}: line {line}: expected text, found a NUL byte; save the file as UTF-8");
        }
        let text = text.trim_end_matches('\n').to_owned();
        Ok(Self { path, text })
    }
}

/// Whether `path` is named as the input of a sample.
pub(crate) fn is_sample(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "in")
}

/// Whether `path` is there, is named as the answer of a sample, and is no program.
pub(crate) fn is_answer_file(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    let is_named_so = ANSWER_ENDINGS.iter().any(|&known| ending == known);
    is_named_so && path.symlink_metadata().is_ok() && !is_program(path)
}

/// Whether a file is a compiled program. C compilers call theirs `a.out`.
fn is_program(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let mut start = [0; 4];
    if File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_err() {
        return false;
    }
    let is_for_linux = start == *b"\x7fELF";
    let is_for_macos = matches!(start, [0xcf, 0xfa, 0xed, 0xfe] | [0xca, 0xfe, 0xba, 0xbe]);
    let is_for_windows = matches!(start, [b'M', b'Z', _, 0]);
    is_for_linux || is_for_macos || is_for_windows
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use crate::{Answers, Example, Options, inputs_in};

    const PROGRAM: &[u8] = b"\x7fELF\x02\x01\x01\0\xff";

    fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        folder
    }

    /// The answer of part 1 for `a.in`, among these other files.
    fn answer_among(files: &[(&str, &[u8])]) -> Result<Option<String>, String> {
        let folder = folder_with(files);
        let input = folder.path().join("a.in");
        fs::write(&input, "1 2 3").unwrap();
        let answers = Answers::beside(&input).map_err(|error| format!("{error:#}"))?;
        Ok(answers.without_options(1).map(str::to_owned))
    }

    fn names_of_inputs(folder: &TempDir) -> Vec<String> {
        let inputs = inputs_in(folder.path()).unwrap();
        inputs.iter().map(|input| input.file_name().unwrap().display().to_string()).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_answer() {
        for line_end in ["\n", "\r\n", "\r"] {
            let plain = " é 1\n\n2\n".replace('\n', line_end);
            let marked = format!("\u{feff}{plain}");
            let little = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
            let big = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_be_bytes));
            for bytes in [plain.as_bytes(), marked.as_bytes(), &little, &big] {
                for name in ["a.out", "a.ans"] {
                    assert_eq!(answer_among(&[(name, bytes)]).unwrap().unwrap(), " é 1\n\n2");
                }
            }
        }
    }

    #[test]
    fn an_empty_file_is_an_answer_and_a_program_is_none() {
        assert_eq!(answer_among(&[]), Ok(None));
        assert_eq!(answer_among(&[("a.out", b"")]), Ok(Some(String::new())));
        assert_eq!(answer_among(&[("a.out", PROGRAM)]), Ok(None));
        assert_eq!(answer_among(&[("a.out", PROGRAM), ("a.ans", b"6")]), Ok(Some("6".into())));
    }

    #[test]
    fn an_answer_that_is_no_text_is_refused_with_its_place() {
        let error = answer_among(&[("a.out", b"6\0\n\0")]).unwrap_err();
        assert!(error.contains("a.out: line 1: expected text, found a NUL"), "{error}");
        let error = answer_among(&[("a.out", b"6\n\xe9\n")]).unwrap_err();
        assert!(
            error.contains("a.out: line 2: expected UTF-8 text, found the byte 0xe9"),
            "{error}"
        );
    }

    #[test]
    fn several_files_must_agree() {
        let agreeing: [(&str, &[u8]); 3] =
            [("a.out", b"6\n"), ("a.ans", b"6 \r\n"), ("a.in.toml", b"part1 = 6")];
        assert_eq!(answer_among(&agreeing), Ok(Some("6".into())));
        for (name, text) in
            [("a.ans", "7"), ("a.in.toml", "part1 = 7"), ("a.in.toml", "[[case]]\npart1 = 7")]
        {
            let error = answer_among(&[("a.out", b"6"), (name, text.as_bytes())]).unwrap_err();
            assert!(error.contains("a.out and ") && error.contains(name), "{error}");
        }
    }

    #[test]
    fn the_judges_answer_joins_the_stored_case_that_has_no_options() {
        let parts_of_each_case = |toml: &str| {
            let folder =
                folder_with(&[("a.in", b"1"), ("a.out", b"6"), ("a.in.toml", toml.as_bytes())]);
            let mut parts = Vec::new();
            for example in Example::stored(&folder.path().join("a.in")).unwrap() {
                let answers = example.expected.iter().map(|expected| &expected.answer);
                parts.push(format!("{:?} {:?}", example.options, Vec::from_iter(answers)));
            }
            parts
        };
        assert_eq!(parts_of_each_case("part2 = 3"), [r#"{} ["6", "3"]"#]);
        assert_eq!(
            parts_of_each_case("options = { n = 2 }\npart1 = 12"),
            [r#"{"n": "2"} ["12"]"#, r#"{} ["6"]"#]
        );
    }

    #[test]
    fn a_change_neither_copies_nor_contradicts_the_judges_answer() {
        let folder = folder_with(&[("a.in", b"1"), ("a.out", b"6\r\n")]);
        let input = folder.path().join("a.in");
        let toml = folder.path().join("a.in.toml");
        let judges_file = folder.path().join("a.out");
        let plain = Options::new();
        let set = |part, answer| Answers::update(&input, |all| all.set(&plain, part, answer));

        assert_eq!(set(1, "6").unwrap(), None);
        assert!(set(1, "7").unwrap_err().to_string().contains("a.out"));
        assert!(Answers::update(&input, |all| all.remove_first(1, |_, _| true)).is_err());
        assert!(!toml.exists());

        set(2, "3").unwrap();
        assert_eq!(fs::read_to_string(&toml).unwrap(), "part2 = \"3\"\nformat = 1\n");
        assert_eq!(fs::read(&judges_file).unwrap(), b"6\r\n");
        let answers = Answers::beside(&input).unwrap();
        assert_eq!(answers.file_of(&plain, 1), judges_file);
        assert_eq!(answers.file_of(&plain, 2), toml);
    }

    #[test]
    fn each_sample_is_listed_once_even_if_only_its_answer_is_left() {
        let names = ["3.ans", "2.in", "1.out", "1.in", "1.ans", "1.in.toml", "4.in.toml"];
        let folder = folder_with(&names.map(|name| (name, &b""[..])));
        assert_eq!(names_of_inputs(&folder), ["1.in", "2.in", "3.in", "4.in"]);
        let error = Example::stored(&folder.path().join("3.in")).err().unwrap().to_string();
        assert!(error.contains("3.ans: its input") && error.contains("3.in is missing"), "{error}");
    }

    #[test]
    fn programs_and_the_output_for_other_inputs_are_passed_over() {
        let folder = folder_with(&[
            ("a.out", PROGRAM),
            ("b.txt", b"1"),
            ("b.out", b"2"),
            ("b.txt.out", b"2"),
            ("c.rle", b"1"),
            ("c.rle.toml", b""),
            ("c.out", b"2"),
            ("d.in.txt", b"1"),
            ("d.in.toml", b""),
        ]);
        fs::create_dir(folder.path().join("folder.out")).unwrap();
        fs::create_dir(folder.path().join("other.in")).unwrap();
        assert_eq!(names_of_inputs(&folder), ["b.txt", "c.rle", "d.in.txt"]);
        assert_eq!(Answers::beside(&folder.path().join("b.txt")).unwrap().without_options(1), None);
    }
}
