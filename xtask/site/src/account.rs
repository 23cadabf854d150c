//! Keeping the files of one account apart from the answers of another.
//!
//! A token does not tell whose it is, and an account gets a new one now and then. But each account
//! has an input of its own. So when the token changes, the input is downloaded once and compared.

use anyhow::{Result, ensure};
use store::{Account, Record, Workspace};

use crate::reply;
use crate::site_day::SiteDay;
use crate::token::Token;

#[derive(Debug, thiserror::Error)]
#[error(
    "the site gives the token in {place} another input, so these files belong to another account:\
     {files}\nUse that account's token, or move the files away and fetch again."
)]
pub struct OtherAccount {
    place: String,
    files: String,
}

/// What to do with an input whose token was never recorded, such as one that was pasted.
#[derive(Clone, Copy, PartialEq)]
pub enum Unrecorded {
    Compare,
    Trust,
}

impl SiteDay<'_> {
    /// Downloads the input, and records that this puzzle's files are those of the token's account.
    pub fn download_input(&self) -> Result<()> {
        let (bytes, token) = (self.request_input()?, &self.site.client()?.token);
        store::create(&self.input_file(), &bytes)?;
        Account::update(&self.site.workspace.account(self.id), |account| {
            account.input = Some(digest(&String::from_utf8_lossy(&bytes)));
            (account.token, account.other_token) = (Some(token.fingerprint()), None);
        })
    }

    /// Fails if the puzzle has files of an account that is not the token's.
    pub fn ensure_same_account(&self, unrecorded: Unrecorded) -> Result<()> {
        // Without a token, nothing can come from the site.
        let Ok(token) = Token::find() else { return Ok(()) };
        let (workspace, input) = (&self.site.workspace, self.input_file());
        let (record, fingerprint) = (workspace.account(self.id), Some(token.fingerprint()));
        let files = [Workspace::answers_of(&input), self.guesses_file(), self.page_file()];
        let files = Vec::from_iter([&input].into_iter().chain(&files).filter(|it| it.exists()));
        let account = Account::read(&record)?;
        let own_input = match account.token {
            Some(_) if account.token == fingerprint || files.is_empty() => return Ok(()),
            Some(_) => account.input.clone(),
            None if unrecorded == Unrecorded::Trust || !input.exists() => return Ok(()),
            None => Some(digest(&store::read_text(&input)?)),
        };

        let is_known_other = account.other_token == fingerprint && account.input == own_input;
        let is_same = !is_known_other
            && own_input == Some(digest(&String::from_utf8_lossy(&self.request_input()?)));
        Account::update(&record, |account| {
            account.input = own_input;
            *(if is_same { &mut account.token } else { &mut account.other_token }) = fingerprint;
        })?;
        let files = files.iter().map(|file| format!("\n  {}", file.display())).collect();
        ensure!(is_same, OtherAccount { place: token.place, files });
        Ok(())
    }

    fn request_input(&self) -> Result<Vec<u8>> {
        let client = self.site.client()?;
        Ok(reply::input(&client.input(self.day)?, &client.token)?.to_vec())
    }
}

/// An editor may have changed the line ends of an input, which is still the same one.
fn digest(input: &str) -> String {
    store::digest(Vec::from_iter(input.trim_end().lines()).join("\n"))
}
