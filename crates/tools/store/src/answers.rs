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
    /// Case 0 is the top-level table of `document`, and case N is its Nth `[[case]]`.
    cases: Vec<Case>,
    /// The judge's answer is among `cases` too, but is never copied into `document`.
    judges_answer: Option<JudgesAnswer>,
}

/// The key of each part, from part 1 on.
pub(crate) const PART_KEYS: [&str; 3] = ["part1", "part2", "part3"];

impl Answers {
    /// Opens the answers beside `input`. A missing file is no error, and holds no answers.
    pub fn beside(input: &Path) -> Result<Self> {
        let path = answers_of(input);
        let (cases, document) = Toml::read(&path, |toml| {
            let cases = read_cases(&toml)?;
            Ok((cases, toml.document.into_mut()))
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

    /// Stores the answer of `part` without options. If that part has an answer already, this gives
    /// the stored answer and changes nothing.
    pub fn add_if_missing(input: &Path, part: usize, answer: &str) -> Result<Option<String>> {
        Self::update(input, |answers| {
            if let Some(stored) = answers.without_options(part) {
                return Some(stored.to_owned());
            }
            answers.set(&Options::new(), part, answer);
            None
        })
    }

    /// The cases that have an option or an answer.
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| !case.is_empty())
    }

    /// From now on, options compare as `respell` gives them. The file keeps its own spelling.
    pub fn respell(&mut self, respell: impl Fn(&Options) -> Options) {
        for case in &mut self.cases {
            case.options = respell(&case.options);
        }
    }

    /// The answer of `part` under `options`. If several cases have one, the first counts.
    pub fn get(&self, options: &Options, part: usize) -> Option<&str> {
        self.cases.iter().find_map(|case| case.answer_under(options, part))
    }

    /// The answer of `part` without options.
    pub fn without_options(&self, part: usize) -> Option<&str> {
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
        if self.get(options, part).is_none() {
            let index = self.find_or_add_case(options);
            self.set_in_case(index, part, answer);
            return None;
        }
        // A file may have the same case twice, and none of them may keep the old answer.
        let mut displaced = None;
        for index in 0..self.cases.len() {
            if let Some(old) = self.cases[index].answer_under(options, part)
                && !same_answer(old, answer)
            {
                displaced = Some(old.to_owned());
                self.set_in_case(index, part, answer);
            }
        }
        displaced
    }

    /// Takes out the first answer of `part` that `is_meant`, and its case if that has no other.
    /// Their comments move to the end of the file. The result is whether there was such an answer.
    pub fn remove_first(&mut self, part: usize, is_meant: impl Fn(&Options, &str) -> bool) -> bool {
        let has_meant_answer = |case: &Case| {
            case.answers.get(&part).is_some_and(|answer| is_meant(&case.options, answer))
        };
        let Some(index) = self.cases.iter().position(has_meant_answer) else { return false };
        let before = self.document.to_string();
        self.cases[index].answers.remove(&part);
        if index > 0 && self.cases[index].answers.is_empty() {
            self.cases.remove(index);
            self.case_tables().remove(index - 1);
        } else {
            self.table_of_case(index).remove(PART_KEYS[part - 1]);
        }
        self.append_lost_comments(&before);
        true
    }

    /// Puts each comment that the text `before` has, and the document lacks, at the document's end.
    fn append_lost_comments(&mut self, before: &str) {
        let after = self.document.to_string();
        let mut trailing = self.document.trailing().as_str().unwrap_or_default().to_owned();
        for line in before.lines() {
            let Some(start) = line.find('#') else { continue };
            let comment = &line[start..];
            if !after.contains(comment) {
                trailing.push_str(comment);
                trailing.push('\n');
            }
        }
        self.document.set_trailing(trailing);
    }

    /// Adds the judge's answer to the cases, unless the TOML file has the same one.
    fn include(&mut self, judges: JudgesAnswer) -> Result<()> {
        let no_options = Options::new();
        for case in &self.cases {
            if let Some(stored) = case.answer_under(&no_options, JudgesAnswer::PART) {
                judges.check_agrees(stored, &self.path)?;
            }
        }
        if self.without_options(JudgesAnswer::PART).is_none() {
            let index = self.find_or_add_case(&no_options);
            self.cases[index].answers.insert(JudgesAnswer::PART, judges.text.clone());
        }
        self.judges_answer = Some(judges);
        Ok(())
    }

    /// Fails if a change has replaced or removed the judge's answer.
    fn check_judges_answer_stands(&self) -> Result<()> {
        let Some(judges) = &self.judges_answer else { return Ok(()) };
        let answer = self.without_options(JudgesAnswer::PART);
        ensure!(
            answer.is_some_and(|answer| same_answer(answer, &judges.text)),
            "{} is the judge's answer for part 1, so nothing is saved; if it is wrong, edit it",
            judges.path.display()
        );
        Ok(())
    }

    /// The index of the first case that has these options. If there is none, one is added.
    fn find_or_add_case(&mut self, options: &Options) -> usize {
        match self.cases.iter().position(|case| case.options == *options) {
            Some(index) => index,
            None => self.add_case(options),
        }
    }

    /// Appends a case without answers, and gives its index.
    fn add_case(&mut self, options: &Options) -> usize {
        let mut table = Table::new();
        if !options.is_empty() {
            table["options"] = value(InlineTable::from_iter(options));
        }
        self.case_tables().push(table);
        self.cases.push(Case { options: options.clone(), ..Case::default() });
        self.cases.len() - 1
    }

    /// Sets an answer both in the case and in its table.
    fn set_in_case(&mut self, index: usize, part: usize, answer: &str) {
        let key = PART_KEYS[part - 1];
        toml::set_text(&mut self.table_of_case(index)[key], answer);
        self.cases[index].answers.insert(part, answer.to_owned());
    }

    fn table_of_case(&mut self, index: usize) -> &mut Table {
        if index == 0 {
            return self.document.as_table_mut();
        }
        self.case_tables().get_mut(index - 1).expect("every case has its table")
    }

    /// The `[[case]]` tables of the document.
    fn case_tables(&mut self) -> &mut ArrayOfTables {
        let item = self.document.entry("case").or_insert(ArrayOfTables::new().into());
        item.as_array_of_tables_mut().expect("checked when the file was read")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A folder with the answers of `a.txt`.
    struct Folder(tempfile::TempDir);

    impl Folder {
        fn with(toml: &str) -> Self {
            let folder = Self(tempfile::tempdir().unwrap());
            std::fs::write(answers_of(&folder.input()), toml).unwrap();
            folder
        }

        fn input(&self) -> PathBuf {
            self.0.path().join("a.txt")
        }

        fn open(&self) -> Result<Answers> {
            Answers::beside(&self.input())
        }

        fn saved_text(&self) -> String {
            std::fs::read_to_string(answers_of(&self.input())).unwrap()
        }
    }

    fn case(options: &[(&str, &str)], answers: &[(usize, &str)]) -> Case {
        Case {
            options: options.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
            answers: answers.iter().map(|&(part, answer)| (part, answer.into())).collect(),
        }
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
        let expected = [case(&[], &[(1, "112"), (2, "848")]), case(&options, &[(2, " #.\n.#")])];
        let from_windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
        for text in [FORMAT_1, &from_windows] {
            assert_eq!(Folder::with(text).open().unwrap().cases, expected);
        }
    }

    #[test]
    fn a_change_keeps_everything_else() {
        let folder = Folder::with(FORMAT_1);
        let set = |answers: &mut Answers| answers.set(&Options::new(), 1, "113");
        let old = Answers::update(&folder.input(), set).unwrap();
        assert_eq!(old.as_deref(), Some("112"));
        assert_eq!(folder.saved_text(), FORMAT_1.replace("112", "\"113\""));
    }

    #[test]
    fn a_change_reaches_each_copy_of_a_case() {
        let folder = Folder::with("part2 = 9\n[[case]]\npart1 = 1\n[[case]]\npart1 = 2\n");
        let set = |answers: &mut Answers| answers.set(&Options::new(), 1, "3");
        Answers::update(&folder.input(), set).unwrap();
        let changed = case(&[], &[(1, "3")]);
        assert_eq!(
            folder.open().unwrap().cases,
            [case(&[], &[(2, "9")]), changed.clone(), changed]
        );
    }

    #[test]
    fn taking_an_answer_out_keeps_all_comments_and_other_cases() {
        let mine = "\n[[case]]\npart1 = 5\n";
        let folder = Folder::with(&format!(
            "format = 1\n\n# Above.\n[[case]]\noptions = {{ n = 1 }}\npart1 = 5 # Beside.\n{mine}"
        ));
        let remove = |answers: &mut Answers| answers.remove_first(1, |_, answer| answer == "5");
        assert!(Answers::update(&folder.input(), remove).unwrap());
        assert_eq!(folder.saved_text(), format!("format = 1\n{mine}# Above.\n# Beside.\n"));
    }

    #[test]
    fn any_answer_survives_saving() {
        let mut rng = fastrand::Rng::with_seed(1);
        let folder = Folder::with("");
        let alphabet: Vec<char> = "a '\"\\\n\t\x1bé#".chars().collect();
        let saved = Answers::update(&folder.input(), |answers| {
            for n in 0..200 {
                let length = rng.usize(..9);
                let text: String = (0..length).map(|_| rng.choice(&alphabet).unwrap()).collect();
                let options = Options::from([("n".into(), format!("{n}{text}"))]);
                answers.set(&options, 1 + n % 3, text.trim_end_matches('\n'));
            }
            answers.cases.clone()
        });
        assert_eq!(folder.open().unwrap().cases, saved.unwrap());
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
            let error = format!("{:#}", Folder::with(toml).open().err().unwrap());
            assert!(error.contains("a.toml") && error.contains(message), "{error}");
        }
    }
}
