//! How many stars each puzzle has. Git ignores the answers that the stars are counted from, so the
//! count is also kept in a file that git tracks. The format is in `docs/files.md`.

use anyhow::{Result, bail, ensure};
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
        let lock = Lock::for_file(&path)?;
        let document = Toml::read(&path, |toml| {
            check_layout(&toml)?;
            Ok(toml.0.into_mut())
        })?;
        Ok(Self { workspace, document, _lock: lock })
    }

    /// The stars of a puzzle: those on record, or more if more answers are stored here. The record
    /// is brought up to date. An answer that the site has rejected is no star, whatever is on record.
    pub fn count(&mut self, id: &str) -> Result<usize> {
        let files = self.workspace.files(id);
        let answers = Answers::beside(&files.input)?;
        let sent = SentAnswers::read(&files.sent_answers)?;
        let mut sound = 0;
        let mut has_rejected = false;
        for part in 1..=PART_KEYS.len() {
            let Some(answer) = answers.plain(part) else { continue };
            if sent.against(part, answer, None).is_some() {
                has_rejected = true;
            } else {
                sound += 1;
            }
        }

        let recorded = self.recorded(id).unwrap_or(0);
        let stars = if has_rejected { sound } else { sound.max(recorded) };
        if stars != recorded {
            self.set(id, Some(stars))?;
        }
        Ok(stars)
    }

    /// Records a puzzle's stars. With `None`, the puzzle is taken off the record.
    pub fn set(&mut self, id: &str, stars: Option<usize>) -> Result<()> {
        let all = self.document.entry("stars").or_insert(table());
        all[id] = match stars {
            Some(stars) => value(stars as i64),
            None => Item::None,
        };
        // With the ids in order, two machines' additions seldom conflict in a merge.
        if let Some(all) = all.as_table_mut() {
            all.sort_values();
        }
        toml::write(&self.workspace.path(Self::FILE), &mut self.document)
    }

    fn recorded(&self, id: &str) -> Option<usize> {
        let stars = self.document.get("stars")?.get(id)?.as_integer()?;
        usize::try_from(stars).ok()
    }
}

fn check_layout(toml: &Toml) -> Result<()> {
    let Some(stars) = toml.0.get("stars") else { return Ok(()) };
    let Some(stars) = stars.as_table() else {
        bail!("{}: expected [stars]", toml.place(&toml.0, "stars"));
    };
    for (id, count) in stars {
        let is_count = matches!(count.as_integer(), Some(0..=3));
        ensure!(is_count, "{}: expected 0 to 3", toml.place(stars, id));
    }
    Ok(())
}
