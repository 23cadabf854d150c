//! Stored answers: the TOML file beside an input, and the judge's answer if the input is a sample.
//! The format is in `docs/files.md`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Table, value};

use crate::case::read_cases;
use crate::samples::JudgesAnswer;
use crate::toml::{self, Toml};
use crate::{Case, Lock, Options, answers_of, same_answer};

/// The answers of one input. Comments and layout survive a change.
pub struct Answers {
    /// The TOML file, which may be missing.
    pub path: PathBuf,
    document: DocumentMut,
    /// The top-level table, then each `[[case]]`.
    cases: Vec<Case>,
    /// The judge's answer is among `cases` too, but is never copied into `document`.
    judges_answer: Option<JudgesAnswer>,
}

pub(crate) const PART_KEYS: [&str; 3] = ["part1", "part2", "part3"];

impl Answers {
    /// Opens the answers beside `input`. There are none if the file is missing.
    pub fn beside(input: &Path) -> Result<Self> {
        let path = answers_of(input);
        let (cases, document) = Toml::read(&path, |toml| {
            let cases = read_cases(&toml)?;
            Ok((cases, toml.0.into_mut()))
        })?;
        let mut answers = Self { path, document, cases, judges_answer: None };
        if let Some(judges_answer) = JudgesAnswer::beside(input)? {
            answers.include(judges_answer)?;
        }
        Ok(answers)
    }

    /// Changes the answers beside `input`. They are read under a lock and written at once, so that
    /// nothing is lost of what others saved while the puzzle was being solved.
    ///
    /// A change to a judge's answer is an error, and nothing is written then.
    pub fn update<T>(input: &Path, change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let _lock = Lock::for_file(&answers_of(input))?;
        let mut answers = Self::beside(input)?;
        let before = answers.document.to_string();
        let result = change(&mut answers);
        answers.check_judges_answer_stands()?;
        if answers.document.to_string() != before {
            toml::write(&answers.path, &mut answers.document)?;
        }
        Ok(result)
    }

    /// Stores the answer of `part` without options, unless there is one. The result is that one.
    pub fn add_if_missing(input: &Path, part: usize, answer: &str) -> Result<Option<String>> {
        Self::update(input, |answers| match answers.plain(part) {
            Some(stored) => Some(stored.to_owned()),
            None => answers.set(&Options::new(), part, answer),
        })
    }

    /// The cases that say anything.
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|&case| *case != Case::default())
    }

    /// From now on, options compare as `respell` gives them. The file keeps its own spelling.
    pub fn respell(&mut self, respell: impl Fn(&Options) -> Options) {
        self.cases.iter_mut().for_each(|case| case.options = respell(&case.options));
    }

    pub fn get(&self, options: &Options, part: usize) -> Option<&str> {
        let mut cases = self.cases.iter().filter(|case| case.options == *options);
        cases.find_map(|case| case.answers.get(&part)).map(String::as_str)
    }

    /// The answer of `part` without options.
    pub fn plain(&self, part: usize) -> Option<&str> {
        self.get(&Options::new(), part)
    }

    /// The file that holds the answer of `part` under `options`, or that would get one.
    pub fn file_of(&self, options: &Options, part: usize) -> &Path {
        match &self.judges_answer {
            Some(judges) if options.is_empty() && part == JudgesAnswer::PART => &judges.path,
            _ => &self.path,
        }
    }

    /// Sets the answer of `part` under `options`, and gives a different one that it displaces.
    pub fn set(&mut self, options: &Options, part: usize, answer: &str) -> Option<String> {
        let alike = (0..self.cases.len()).filter(|&index| self.cases[index].options == *options);
        let (mut places, others): (Vec<_>, Vec<_>) =
            alike.partition(|&index| self.cases[index].answers.contains_key(&part));
        if places.is_empty() {
            places.push(others.first().copied().unwrap_or_else(|| self.add_case(options)));
        }
        places.into_iter().fold(None, |old, index| self.set_in(index, part, answer).or(old))
    }

    /// Takes out the first answer of `part` that `is_meant`, and its case if that has no other.
    /// Their comments move to the end of the file. The result is whether there was such an answer.
    pub fn remove_first(&mut self, part: usize, is_meant: impl Fn(&Options, &str) -> bool) -> bool {
        let has_it =
            |it: &Case| it.answers.get(&part).is_some_and(|old| is_meant(&it.options, old));
        let Some(index) = self.cases.iter().position(has_it) else { return false };
        self.cases[index].answers.remove(&part);
        let before = self.document.to_string();
        if index > 0 && self.cases[index].answers.is_empty() {
            self.cases.remove(index);
            self.case_tables().remove(index - 1);
        } else {
            self.table(index).remove(PART_KEYS[part - 1]);
        }
        let after = self.document.to_string();
        let comments = before.lines().filter_map(|line| Some(&line[line.find('#')?..]));
        let lost = comments.filter(|comment| !after.contains(comment)).map(|it| format!("{it}\n"));
        let trailing = self.document.trailing().as_str().unwrap_or_default().to_owned();
        self.document.set_trailing(lost.fold(trailing, |all, comment| all + &comment));
        true
    }

    /// Adds the judge's answer to the cases, unless the TOML file has the same one.
    fn include(&mut self, judges: JudgesAnswer) -> Result<()> {
        let no_options = Options::new();
        for case in &self.cases {
            if case.options == no_options
                && let Some(stored) = case.answers.get(&JudgesAnswer::PART)
            {
                judges.check_agrees(stored, &self.path)?;
            }
        }
        if self.plain(JudgesAnswer::PART).is_none() {
            let index = self.find_or_add_case(&no_options);
            self.cases[index].answers.insert(JudgesAnswer::PART, judges.text.clone());
        }
        self.judges_answer = Some(judges);
        Ok(())
    }

    fn check_judges_answer_stands(&self) -> Result<()> {
        let Some(judges) = &self.judges_answer else { return Ok(()) };
        let answer = self.plain(JudgesAnswer::PART);
        ensure!(
            answer.is_some_and(|answer| same_answer(answer, &judges.text)),
            "{} is the judge's answer for part 1, so nothing is saved; if it is wrong, edit it",
            judges.path.display()
        );
        Ok(())
    }

    /// The index of the first case that has these options.
    fn find_or_add_case(&mut self, options: &Options) -> usize {
        match self.cases.iter().position(|case| case.options == *options) {
            Some(index) => index,
            None => self.add_case(options),
        }
    }

    fn set_in(&mut self, index: usize, part: usize, answer: &str) -> Option<String> {
        if self.cases[index].answers.get(&part).is_some_and(|old| same_answer(old, answer)) {
            return None;
        }
        toml::set_text(&mut self.table(index)[PART_KEYS[part - 1]], answer);
        self.cases[index].answers.insert(part, answer.to_owned())
    }

    fn table(&mut self, index: usize) -> &mut Table {
        match index {
            0 => self.document.as_table_mut(),
            _ => self.case_tables().get_mut(index - 1).expect("every case has its table"),
        }
    }

    fn add_case(&mut self, options: &Options) -> usize {
        let mut table = Table::new();
        if !options.is_empty() {
            table["options"] = value(InlineTable::from_iter(options));
        }
        self.case_tables().push(table);
        self.cases.push(Case { options: options.clone(), ..Case::default() });
        self.cases.len() - 1
    }

    fn case_tables(&mut self) -> &mut ArrayOfTables {
        let item = self.document.entry("case").or_insert(ArrayOfTables::new().into());
        item.as_array_of_tables_mut().expect("checked when the file was read")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(toml: &str) -> (tempfile::TempDir, Result<Answers>) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.toml"), toml).unwrap();
        let answers = Answers::beside(&folder.path().join("a.txt"));
        (folder, answers)
    }

    fn case(options: &[(&str, &str)], parts: [Option<&str>; 2]) -> Case {
        let options = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let answers = (1..).zip(parts).filter_map(|(part, answer)| Some((part, answer?.into())));
        Case { options, answers: answers.collect() }
    }

    /// Users hold files like this one. It must open the same in every later release.
    const FORMAT_1: &str = "\
format = 1
part1 = 112 # by hand
part2 = \"848\"

[[case]]
options = { cycles = 2, rule = \"B36/S23\", count = true }
part2 = '''
 #.
.#
'''
";

    #[test]
    fn format_1_opens_whole() {
        let options = [("cycles", "2"), ("rule", "B36/S23"), ("count", "true")];
        let expected =
            [case(&[], [Some("112"), Some("848")]), case(&options, [None, Some(" #.\n.#")])];
        for text in [FORMAT_1.to_owned(), format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"))] {
            assert_eq!(open(&text).1.unwrap().cases, expected);
        }
    }

    #[test]
    fn a_change_keeps_everything_else() {
        let (folder, answers) = open(FORMAT_1);
        let set = |answers: &mut Answers| answers.set(&Options::new(), 1, "113");
        let old = Answers::update(&folder.path().join("a.txt"), set).unwrap();
        assert_eq!(old.as_deref(), Some("112"));
        let saved = std::fs::read_to_string(answers.unwrap().path).unwrap();
        assert_eq!(saved, FORMAT_1.replace("112", "\"113\""));
    }

    #[test]
    fn taking_an_answer_out_keeps_all_comments_and_other_cases() {
        let mine = "\n[[case]]\npart1 = 5\n";
        let (folder, answers) = open(&format!(
            "format = 1\n\n# Above.\n[[case]]\noptions = {{ n = 1 }}\npart1 = 5 # Beside.\n{mine}"
        ));
        let remove = |answers: &mut Answers| answers.remove_first(1, |_, answer| answer == "5");
        assert!(Answers::update(&folder.path().join("a.txt"), remove).unwrap());
        let saved = std::fs::read_to_string(answers.unwrap().path).unwrap();
        assert_eq!(saved, format!("format = 1\n{mine}# Above.\n# Beside.\n"));
    }

    #[test]
    fn any_answer_survives_saving() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (folder, _) = open("");
        let input = folder.path().join("a.txt");
        let alphabet: Vec<char> = "a '\"\\\n\t\x1bé#".chars().collect();
        let saved = Answers::update(&input, |answers| {
            for n in 0..200 {
                let text: String =
                    (0..rng.usize(..9)).map(|_| rng.choice(&alphabet).unwrap()).collect();
                let options = Options::from([("n".into(), format!("{n}{text}"))]);
                answers.set(&options, 1 + n % 3, text.trim_end_matches('\n'));
            }
            answers.cases.clone()
        });
        assert_eq!(Answers::beside(&input).unwrap().cases, saved.unwrap());
    }

    #[test]
    fn a_faulty_file_is_an_error() {
        for (toml, message) in [
            ("part_1 = 1", "found \"part_1\""),
            ("format = 2", "expected format 1, found 2"),
            (
                "part1 = 1\n[[case]]\npart1 = 1.5",
                "line 3: \"part1\": expected a string or an integer, found a float",
            ),
            ("format = 1\n[[case]]\npart1 = 1\nformat = 1", "line 4: expected part1"),
            ("part1 = 1\n\n[[cases]]\npart1 = 1", "line 3: expected part1"),
            ("\u{feff}#\r\n#\r\nx = 1", "line 3: expected part1"),
            ("[case]\npart1 = 1", "[[case]]"),
            ("\npart1 = abc", "line 2"),
        ] {
            let error = format!("{:#}", open(toml).1.err().unwrap());
            assert!(error.contains("a.toml") && error.contains(message), "{error}");
        }
    }
}
