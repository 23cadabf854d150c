//! One case of a file of answers, and how the cases are read.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{Item, Table, Value};

use crate::answers::PART_KEYS;
use crate::toml::Toml;

/// A puzzle's own options, by name. A flag has the value `true`.
pub type Options = BTreeMap<String, String>;

/// What the parts should give under some options.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Case {
    pub options: Options,
    /// The answers by the number of their part, which counts from 1.
    pub answers: BTreeMap<usize, String>,
}

impl Case {
    pub(crate) fn is_empty(&self) -> bool {
        self.options.is_empty() && self.answers.is_empty()
    }

    /// The answer of `part`, if this case has one and is for exactly these `options`.
    pub(crate) fn answer_under(&self, options: &Options, part: usize) -> Option<&str> {
        if self.options != *options {
            return None;
        }
        self.answers.get(&part).map(String::as_str)
    }
}

/// Reads the top-level table as a case, and then each `[[case]]`.
pub(crate) fn read_cases(toml: &Toml) -> Result<Vec<Case>> {
    let top_level = toml.document.as_table();
    let mut cases = vec![read_case(toml, top_level, &["format", "case"])?];
    if let Some(item) = top_level.get("case") {
        let Some(tables) = item.as_array_of_tables() else {
            bail!("{}: write each case as [[case]]", toml.place(top_level, "case"));
        };
        for table in tables {
            cases.push(read_case(toml, table, &[])?);
        }
    }
    Ok(cases)
}

/// Reads one table of `toml` as a case, apart from its `other_keys`.
fn read_case(toml: &Toml, table: &Table, other_keys: &[&str]) -> Result<Case> {
    let mut case = Case::default();
    for (key, item) in table {
        if !other_keys.contains(&key) {
            read_entry(&mut case, key, item).with_context(|| toml.place(table, key))?;
        }
    }
    Ok(case)
}

/// Adds one entry of a table to `case`: the answer of a part, or the options.
fn read_entry(case: &mut Case, key: &str, item: &Item) -> Result<()> {
    if let Some(index) = PART_KEYS.iter().position(|&part_key| part_key == key) {
        let answer = as_text(key, item)?.replace("\r\n", "\n");
        case.answers.insert(index + 1, answer.trim_end_matches('\n').to_owned());
        return Ok(());
    }
    ensure!(key == "options", "expected part1, part2, part3 or options, found {key:?}");
    let options = item.as_table_like().context("expected options = { name = value }")?;
    for (name, item) in options.iter() {
        case.options.insert(name.to_owned(), as_text(name, item)?);
    }
    Ok(())
}

/// The value of `key` as text. The value may be a string, an integer or a boolean.
fn as_text(key: &str, item: &Item) -> Result<String> {
    match item.as_value() {
        Some(Value::String(text)) => Ok(text.value().clone()),
        Some(Value::Integer(number)) => Ok(number.value().to_string()),
        Some(Value::Boolean(flag)) => Ok(flag.value().to_string()),
        _ => bail!("{key:?}: expected a string or an integer, found a {}", item.type_name()),
    }
}
