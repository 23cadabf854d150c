//! Stored answers: the TOML file beside an input. The format is in `docs/stored-answers.md`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

use crate::workspace::answers_of;
use crate::{read_toml, replace};

/// A puzzle's own options, by name. A flag has the value `true`.
pub type Options = BTreeMap<String, String>;

/// What the parts should give under some options.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Case {
    pub options: Options,
    pub parts: [Option<String>; 2],
}

/// The answers of one input. Comments and layout survive a change.
pub struct Answers {
    path: PathBuf,
    document: DocumentMut,
    /// The top-level table, then each `[[case]]`.
    cases: Vec<Case>,
}

const PARTS: [&str; 2] = ["part1", "part2"];

/// Whether an answer is the stored one. A picture's trailing spaces do not count, since nobody can
/// see them and editors remove them.
pub fn same_answer(stored: &str, actual: &str) -> bool {
    let [a, b] = [stored, actual].map(|text| {
        text.trim_end_matches([' ', '\n']).lines().map(|line| line.trim_end_matches(' '))
    });
    stored == actual || (actual.contains('\n') && a.eq(b))
}

impl Answers {
    /// Opens the answers beside `input`. There are none if the file is missing.
    pub fn beside(input: &Path) -> Result<Self> {
        let path = answers_of(input);
        let document = read_toml(&path)?;
        let cases = read_cases(&document).with_context(|| path.display().to_string())?;
        Ok(Self { path, document, cases })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The cases that say anything.
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|&case| *case != Case::default())
    }

    /// Sets the answer of `part` (1 or 2) under `options`, and gives a different one that it displaces.
    pub fn set(&mut self, options: &Options, part: usize, answer: &str) -> Option<String> {
        let alike = |case: &Case| case.options == *options;
        let answered = |case: &Case| alike(case) && case.parts[part - 1].is_some();
        let found = self.cases.iter().position(answered).or(self.cases.iter().position(alike));
        let index = found.unwrap_or_else(|| self.add_case(options));
        if self.cases[index].parts[part - 1].as_ref().is_some_and(|old| same_answer(old, answer)) {
            return None;
        }
        let table = match index {
            0 => Some(self.document.as_table_mut()),
            _ => self.case_tables().get_mut(index - 1),
        };
        let item = &mut table.expect("every case has its table")[PARTS[part - 1]];
        let mut new = Value::from(answer);
        if let Some(old) = item.as_value() {
            *new.decor_mut() = old.decor().clone();
        }
        *item = value(new);
        self.cases[index].parts[part - 1].replace(answer.to_owned())
    }

    pub fn save(&mut self) -> Result<()> {
        self.document.entry("format").or_insert(value(1));
        replace(&self.path, self.document.to_string().as_bytes())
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

fn read_cases(document: &DocumentMut) -> Result<Vec<Case>> {
    let mut cases = vec![read_case(document, document, &["format", "case"])?];
    if let Some(tables) = document.get("case") {
        let tables = tables.as_array_of_tables().context("write each case as [[case]]")?;
        for table in tables {
            cases.push(read_case(document, table, &[])?);
        }
    }
    Ok(cases)
}

fn read_case(document: &DocumentMut, table: &Table, other_keys: &[&str]) -> Result<Case> {
    let mut case = Case::default();
    for (key, item) in table.iter().filter(|(key, _)| !other_keys.contains(key)) {
        read_entry(&mut case, key, item).with_context(|| place(document, key, item))?;
    }
    Ok(case)
}

fn read_entry(case: &mut Case, key: &str, item: &Item) -> Result<()> {
    if let Some(part) = PARTS.iter().position(|&part| part == key) {
        let answer = text(key, item)?.replace("\r\n", "\n");
        case.parts[part] = Some(answer.trim_end_matches('\n').to_owned());
        return Ok(());
    }
    ensure!(key == "options", "expected part1, part2 or options, found {key:?}");
    for (name, item) in item.as_table_like().context("expected options = { name = value }")?.iter()
    {
        case.options.insert(name.to_owned(), text(name, item)?);
    }
    Ok(())
}

/// The line of an entry. An editable document keeps no places, so it is looked for in the text.
fn place(document: &DocumentMut, key: &str, item: &Item) -> String {
    let value = item.as_value().map(ToString::to_string).unwrap_or_default();
    let value = value.lines().next().unwrap_or_default();
    let is_entry = |line: &str| {
        line.trim_start_matches([' ', '\t', '[']).starts_with(key) && line.ends_with(value)
    };
    document
        .to_string()
        .lines()
        .position(is_entry)
        .map_or(format!("{key:?}"), |index| format!("line {}", index + 1))
}

fn text(key: &str, item: &Item) -> Result<String> {
    match item.as_value() {
        Some(Value::String(text)) => Ok(text.value().clone()),
        Some(Value::Integer(number)) => Ok(number.value().to_string()),
        Some(Value::Boolean(flag)) => Ok(flag.value().to_string()),
        _ => bail!("{key:?}: expected a string or an integer, found a {}", item.type_name()),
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
        Case { options, parts: parts.map(|part| part.map(str::to_owned)) }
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
        let (_folder, answers) = open(FORMAT_1);
        let mut answers = answers.unwrap();
        assert_eq!(answers.set(&Options::new(), 1, "113").as_deref(), Some("112"));
        answers.save().unwrap();
        let saved = std::fs::read_to_string(answers.path()).unwrap();
        assert_eq!(saved, FORMAT_1.replace("112", "\"113\""));
    }

    #[test]
    fn any_answer_survives_saving() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (folder, answers) = open("");
        let mut answers = answers.unwrap();
        let alphabet: Vec<char> = "a '\"\\\n\t\x1bé#".chars().collect();
        for n in 0..200 {
            let text: String =
                (0..rng.usize(..9)).map(|_| rng.choice(&alphabet).unwrap()).collect();
            let options = Options::from([("n".into(), format!("{n}{text}"))]);
            answers.set(&options, 1 + n % 2, text.trim_end_matches('\n'));
        }
        answers.save().unwrap();
        assert_eq!(Answers::beside(&folder.path().join("a.txt")).unwrap().cases, answers.cases);
    }

    #[test]
    fn trailing_spaces_count_only_on_a_single_line() {
        assert!(same_answer("#\n #", "#  \n # \n   "));
        assert!(
            !same_answer("#\n#", "#\n #") && !same_answer("#", "#\n#") && !same_answer("a", "a ")
        );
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
            ("[case]\npart1 = 1", "[[case]]"),
            ("\npart1 = abc", "line 2"),
        ] {
            let error = format!("{:#}", open(toml).1.err().unwrap());
            assert!(error.contains("a.toml") && error.contains(message), "{error}");
        }
    }
}
