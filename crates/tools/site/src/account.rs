//! Keeping the files of one account apart from the answers of another.
//!
//! A token does not tell whose it is, and an account gets a new one now and then. But each account
//! has an input of its own. So when the token changes, the input is downloaded once and compared.

use anyhow::{Result, ensure};
use store::{Account, Files, Record};

use crate::{SiteDay, Token, reply};

/// The place of the token, and a list of files.
#[derive(Debug, thiserror::Error)]
#[error(
    "the site gives the token in {0} another input, so these files belong to another account:\
     {1}\nUse that account's token, or move the files away and fetch again."
)]
pub struct OtherAccount(String, String);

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
        store::create(&self.files.input, &bytes)?;
        Account::update(&self.files.account, |account| {
            account.input = Some(digest(&bytes));
            (account.token, account.other_token) = (Some(token.fingerprint()), None);
        })
    }

    /// Fails if the puzzle has files of an account that is not the token's.
    pub fn ensure_same_account(&self, unrecorded: Unrecorded) -> Result<()> {
        // Without a token, nothing can come from the site.
        let Ok(token) = Token::find() else { return Ok(()) };
        let Files { input, sent_answers, page, .. } = &self.files;
        let files = [input, &store::answers_of(input), sent_answers, page];
        let files = files.iter().filter(|file| file.exists());
        let files: String = files.map(|file| format!("\n  {}", file.display())).collect();
        let (account, print) = (Account::read(&self.files.account)?, Some(token.fingerprint()));
        let own_input = match account.token {
            Some(_) if account.token == print || files.is_empty() => return Ok(()),
            Some(_) => account.input.clone(),
            None if unrecorded == Unrecorded::Trust || !input.exists() => return Ok(()),
            None => Some(digest(store::read_text(input)?.as_bytes())),
        };

        let is_known_other = account.other_token == print && account.input == own_input;
        let is_same = !is_known_other && own_input == Some(digest(&self.request_input()?));
        Account::update(&self.files.account, |account| {
            account.input = own_input;
            *(if is_same { &mut account.token } else { &mut account.other_token }) = print;
        })?;
        ensure!(is_same, OtherAccount(token.place, files));
        Ok(())
    }

    fn request_input(&self) -> Result<Vec<u8>> {
        let client = self.site.client()?;
        Ok(reply::input(&client.request(self.day, "/input", &[])?, &client.token)?.to_vec())
    }
}

/// An editor may have changed the line ends of an input, which is still the same one.
fn digest(input: &[u8]) -> String {
    store::digest(Vec::from_iter(String::from_utf8_lossy(input).trim_end().lines()).join("\n"))
}
