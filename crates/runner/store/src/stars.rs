//! How many stars each puzzle has. Git ignores the answers that they are counted from, so the count
//! is also kept in a file that it tracks. The format is in `docs/files.md`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, table, value};

use crate::answers::PART_KEYS;
use crate::toml::{self, Toml};
use crate::{Answers, Guesses, Lock, Workspace};

/// The record of stars, locked. Its comments survive a change.
pub struct Stars<'a> {
    workspace: &'a Workspace,
    path: PathBuf,
    document: DocumentMut,
    recorded: BTreeMap<String, usize>,
    _lock: Lock,
}

impl<'a> Stars<'a> {
    pub fn open(workspace: &'a Workspace) -> Result<Self> {
        let path = workspace.stars();
        let _lock = Lock::for_file(&path)?;
        let toml = Toml::read(&path)?;
        let recorded = read(&toml).with_context(|| path.display().to_string())?;
        Ok(Self { workspace, path, document: toml.into_editable(), recorded, _lock })
    }

    /// The stars of a puzzle: those on record, or more if more answers are stored here. The record
    /// is brought up to date. An answer that the site has rejected is no star, whatever is on record.
    pub fn count(&mut self, id: &str) -> Result<usize> {
        let answers = Answers::beside(&self.workspace.input(id))?;
        let guesses = Guesses::read(&self.workspace.guesses(id))?;
        let stored = (1..=PART_KEYS.len()).filter_map(|part| Some((part, answers.plain(part)?)));
        let (rejected, sound): (Vec<_>, Vec<_>) =
            stored.partition(|(part, answer)| guesses.against(*part, answer, None).is_some());
        let recorded = self.recorded.get(id).copied().unwrap_or(0);
        let stars = if rejected.is_empty() { sound.len().max(recorded) } else { sound.len() };
        if stars != recorded {
            self.set(id, Some(stars))?;
        }
        Ok(stars)
    }

    /// With `None`, the puzzle is taken off the record.
    pub fn set(&mut self, id: &str, stars: Option<usize>) -> Result<()> {
        let all = self.document.entry("stars").or_insert(table());
        all[id] = stars.map_or(Item::None, |stars| value(stars as i64));
        // In order, two machines' additions seldom conflict in a merge.
        all.as_table_mut().into_iter().for_each(|all| all.sort_values());
        self.recorded.insert(id.to_owned(), stars.unwrap_or(0));
        toml::write(&self.path, &mut self.document)
    }
}

fn read(toml: &Toml) -> Result<BTreeMap<String, usize>> {
    let Some(stars) = toml.root().get("stars") else { return Ok(BTreeMap::new()) };
    let place = toml.place(toml.root(), "stars");
    let stars = stars.as_table().with_context(|| format!("{place}: expected [stars]"))?;
    let entry = |(id, count): (&str, &Item)| {
        let count = count.as_integer().filter(|count| (0..=PART_KEYS.len() as i64).contains(count));
        let count = count.with_context(|| format!("{}: expected 0 to 3", toml.place(stars, id)))?;
        Ok((id.to_owned(), count as usize))
    };
    stars.iter().map(entry).collect()
}
