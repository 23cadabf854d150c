//! How many stars each puzzle has. Git ignores the answers that they are counted from, so the count
//! is also kept in a file that it tracks. The format is in `docs/stored-answers.md`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use toml_edit::{Item, table, value};

use crate::{Answers, Lock, Toml, Workspace, replace};

/// The stars of each of `ids`: those on record, or more if more answers are stored here. The record
/// is brought up to date.
pub fn count_stars(workspace: &Workspace, ids: &[&str]) -> Result<Vec<Result<usize>>> {
    let path = workspace.path("inputs/.stars.toml");
    let _lock = Lock::for_file(&path)?;
    let toml = Toml::read(&path)?;
    let recorded = read(&toml).with_context(|| path.display().to_string())?;
    let (mut document, mut has_changed) = (toml.into_editable(), false);
    let mut count = |&id: &&str| {
        let answers = Answers::beside(&workspace.input(id))?;
        let here = (1..=2).filter(|&part| answers.plain(part).is_some()).count();
        let before = recorded.get(id).copied().unwrap_or(0);
        if here > before {
            document.entry("stars").or_insert(table())[id] = value(here as i64);
            has_changed = true;
        }
        Ok(here.max(before))
    };
    let counts = ids.iter().map(&mut count).collect();
    if has_changed {
        document.entry("format").or_insert(value(1));
        // In order, so that two machines' additions seldom conflict in a merge.
        document["stars"].as_table_mut().into_iter().for_each(|stars| stars.sort_values());
        replace(&path, document.to_string().as_bytes())?;
    }
    Ok(counts)
}

/// Brings the record of one puzzle up to date, after an answer was stored. That answer matters more,
/// so trouble here is only a note.
pub fn record_stars(workspace: &Workspace, id: &str) {
    if let Err(error) = count_stars(workspace, &[id]) {
        cli_base::output::note(format!("the stars were not recorded: {error:#}"));
    }
}

fn read(toml: &Toml) -> Result<BTreeMap<String, usize>> {
    let Some(stars) = toml.root().get("stars") else { return Ok(BTreeMap::new()) };
    let stars = stars
        .as_table()
        .with_context(|| format!("{}: expected [stars]", toml.place(toml.root(), "stars")))?;
    let entry = |(id, count): (&str, &Item)| {
        let count = count.as_integer().filter(|count| (0..=2).contains(count));
        let count =
            count.with_context(|| format!("{}: expected 0, 1 or 2", toml.place(stars, id)))?;
        Ok((id.to_owned(), count as usize))
    };
    stars.iter().map(entry).collect()
}
