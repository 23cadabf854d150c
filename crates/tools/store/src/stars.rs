//! How many stars each puzzle has. Git ignores the answers that they are counted from, so the count
//! is also kept in a file that it tracks. The format is in `docs/files.md`.

use anyhow::{Result, ensure};
use toml_edit::{DocumentMut, Item, table, value};

use crate::answers::PART_KEYS;
use crate::toml::{self, Toml};
use crate::{Answers, Lock, SentAnswers, Workspace};

/// The record of stars, locked. Its comments survive a change.
pub struct Stars<'a> {
    workspace: &'a Workspace,
    document: DocumentMut,
    _lock: Lock,
}

impl<'a> Stars<'a> {
    pub const FILE: &'static str = "inputs/.stars.toml";

    pub fn open(workspace: &'a Workspace) -> Result<Self> {
        let path = workspace.path(Self::FILE);
        Ok(Self { workspace, _lock: Lock::for_file(&path)?, document: Toml::read(&path, checked)? })
    }

    /// The stars of a puzzle: those on record, or more if more answers are stored here. The record
    /// is brought up to date. An answer that the site has rejected is no star, whatever is on record.
    pub fn count(&mut self, id: &str) -> Result<usize> {
        let files = self.workspace.files(id);
        let (answers, guesses) =
            (Answers::beside(&files.input)?, SentAnswers::read(&files.sent_answers)?);
        let is_sound = |part| Some(guesses.against(part, answers.plain(part)?, None).is_none());
        let stored = Vec::from_iter((1..=PART_KEYS.len()).filter_map(is_sound));
        let sound = stored.iter().filter(|&&is_sound| is_sound).count();
        let recorded = self.document.get("stars").and_then(|all| all.get(id)?.as_integer());
        let recorded = recorded.unwrap_or(0) as usize;
        let stars = if sound == stored.len() { sound.max(recorded) } else { sound };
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
        toml::write(&self.workspace.path(Self::FILE), &mut self.document)
    }
}

fn checked(toml: Toml) -> Result<DocumentMut> {
    let stars = toml.0.get("stars");
    ensure!(stars.is_none_or(Item::is_table), "{}: expected [stars]", toml.place(&toml.0, "stars"));
    if let Some(stars) = stars.and_then(Item::as_table) {
        for (id, count) in stars {
            let is_count = matches!(count.as_integer(), Some(0..=3));
            ensure!(is_count, "{}: expected 0 to 3", toml.place(stars, id));
        }
    }
    Ok(toml.0.into_mut())
}
