//! How many stars each puzzle has. A puzzle gets a star for each stored answer to its real input.
//! Git ignores those answers, so a second clone has none of them. The count is therefore also
//! recorded in a file that git tracks, whose format is in `docs/files.md`.

use anyhow::{Result, bail, ensure};
use toml_edit::{DocumentMut, Item, table, value};

use crate::answers::PART_KEYS;
use crate::toml::{self, Toml};
use crate::{Answers, Lock, SentAnswers, Workspace};

/// A puzzle has a star for each part at most.
const MOST_STARS: usize = PART_KEYS.len();

/// The file in which the stars are recorded. No other command can change it while this value lives.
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
            Ok(toml.document.into_mut())
        })?;
        Ok(Self { workspace, document, _lock: lock })
    }

    /// Counts a puzzle's stars, records the count, and gives it.
    ///
    /// The record may be higher than the number of answers that are stored here, since the puzzle
    /// may have been solved in another clone. Only a verdict of the site lowers the record.
    pub fn update(&mut self, id: &str) -> Result<usize> {
        let files = self.workspace.files(id);
        let answers = Answers::beside(&files.input)?;
        let sent = SentAnswers::read(&files.sent_answers)?;
        let recorded = self.recorded(id).unwrap_or(0);

        let mut earned_here = 0;
        let mut kept_from_record = recorded;
        for part in 1..=MOST_STARS {
            let Some(answer) = answers.without_options(part) else { continue };
            let is_rejected = sent.ruling_out(part, answer, None).is_some();
            if is_rejected {
                // Only the parts before this one can have earned the recorded stars.
                kept_from_record = kept_from_record.min(part - 1);
            } else {
                earned_here += 1;
            }
        }

        let stars = earned_here.max(kept_from_record);
        if stars != recorded {
            self.set(id, Some(stars))?;
        }
        Ok(stars)
    }

    /// Takes back the star of a part whose answer the site has rejected, and gives the stars left.
    pub fn take_back(&mut self, id: &str, part: usize) -> Result<usize> {
        let recorded = self.recorded(id).unwrap_or(0);
        self.set(id, Some(recorded.min(part - 1)))?;
        self.update(id)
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

/// Refuses a file in which anything but a count of stars stands under `[stars]`.
fn check_layout(toml: &Toml) -> Result<()> {
    let Some(stars) = toml.document.get("stars") else { return Ok(()) };
    let Some(stars) = stars.as_table() else {
        bail!("{}: expected [stars]", toml.place(&toml.document, "stars"));
    };
    for (id, count) in stars {
        let count = count.as_integer().and_then(|count| usize::try_from(count).ok());
        let is_possible = count.is_some_and(|count| count <= MOST_STARS);
        ensure!(is_possible, "{}: expected 0 to {MOST_STARS}", toml.place(stars, id));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rejected_answer_leaves_the_recorded_stars_of_earlier_parts() {
        let folder = tempfile::tempdir().unwrap();
        let workspace = Workspace::at(folder.path());
        let files = workspace.files("p");
        let rejected = "[[guess]]\npart = 2\nanswer = '7'\nverdict = 'wrong'\n";
        crate::create(&files.sent_answers, rejected.as_bytes()).unwrap();
        Answers::add_if_missing(&files.input, 2, "7").unwrap();

        let mut stars = Stars::open(&workspace).unwrap();
        stars.set("p", Some(2)).unwrap();
        assert_eq!(stars.update("p").unwrap(), 1);
    }
}
