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
    /// By the number of the part.
    pub answers: BTreeMap<usize, String>,
}

pub(crate) fn read_cases(toml: &Toml) -> Result<Vec<Case>> {
    let read = |table: &Table, other_keys: &[&str]| {
        let mut case = Case::default();
        for (key, item) in table.iter().filter(|(key, _)| !other_keys.contains(key)) {
            read_entry(&mut case, key, item).with_context(|| toml.place(table, key))?;
        }
        Ok(case)
    };
    let advice = || format!("{}: write each case as [[case]]", toml.place(&toml.0, "case"));
    let tables = toml.0.get("case").map(|item| item.as_array_of_tables().with_context(advice));
    let further = tables.transpose()?.into_iter().flatten().map(|table| read(table, &[]));
    [read(&toml.0, &["format", "case"])].into_iter().chain(further).collect()
}

fn read_entry(case: &mut Case, key: &str, item: &Item) -> Result<()> {
    if let Some(part) = PART_KEYS.iter().position(|&part| part == key) {
        let answer = text(key, item)?.replace("\r\n", "\n");
        case.answers.insert(part + 1, answer.trim_end_matches('\n').to_owned());
        return Ok(());
    }
    ensure!(key == "options", "expected part1, part2, part3 or options, found {key:?}");
    let options = item.as_table_like().context("expected options = { name = value }")?;
    for (name, item) in options.iter() {
        case.options.insert(name.to_owned(), text(name, item)?);
    }
    Ok(())
}

fn text(key: &str, item: &Item) -> Result<String> {
    match item.as_value() {
        Some(Value::String(text)) => Ok(text.value().clone()),
        Some(Value::Integer(number)) => Ok(number.value().to_string()),
        Some(Value::Boolean(flag)) => Ok(flag.value().to_string()),
        _ => bail!("{key:?}: expected a string or an integer, found a {}", item.type_name()),
    }
}
