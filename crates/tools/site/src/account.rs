//! Keeping the files of one account apart from the answers of another.
//!
//! A token does not tell whose it is, and an account gets a new token now and then. But each account
//! has an input of its own. So `inputs/ID.account.toml` records which token was given the input, and
//! which was given the page:
//!
//! ```text
//! inputs/ID.html ◄── page_token  =  token ──► inputs/ID.txt
//! ```
//!
//! Two rules follow:
//! - An answer on a page is trusted only if that whole chain holds.
//! - A token that the site gives another input stops the command.
//!
//! The link from a token to an input is learnt by downloading the input once.

use std::path::PathBuf;

use anyhow::{Result, bail};
use store::{Account, Record, SentAnswers, same_answer};

use crate::{Page, SiteDay, Token, reply};

/// The puzzle's files cannot be used with this token.
#[derive(Debug, thiserror::Error)]
#[error("{why}:{files}\nUse that account's token, or move the files away and fetch again.")]
pub struct OtherAccount {
    why: String,
    /// One file a line.
    files: String,
}

/// Whose the puzzle's files are, as seen from the token in use. Each `input` is a digest.
enum Owner {
    /// The record ties no file to an account, and there is no input.
    Nobody,
    /// The token in use has downloaded the input.
    ThisToken,
    /// Another token has downloaded the input. The token in use may be its renewal.
    EarlierToken { input: String },
    /// Another token has sent answers before there was an input, so nothing can be compared.
    EarlierTokenAlone,
    /// No token is known to get this input, which the user has put there.
    Pasted { input: String },
}

/// The first rule: which answers on a page are trusted.
impl SiteDay<'_> {
    /// The answer that `page` shows for `part`, if it is known to go with the input.
    pub fn trusted_answer<'p>(&self, page: &'p Page, part: usize) -> Result<Option<&'p str>> {
        let Some(answer) = page.accepted(part) else { return Ok(None) };

        // An answer that was sent from here and called right needs no proof from the page.
        let sent = SentAnswers::read(&self.files.sent_answers)?;
        if sent.right(part).is_some_and(|right| same_answer(right, answer)) {
            return Ok(Some(answer));
        }
        if let Some(input) = self.digest_of_input()
            && self.account()?.owns_both(&page.digest, &input)
        {
            return Ok(Some(answer));
        }
        Ok(None)
    }

    pub fn has_untrusted_answer(&self, page: &Page) -> Result<bool> {
        for part in self.parts() {
            if page.accepted(part).is_some() && self.trusted_answer(page, part)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn why_untrusted(&self) -> String {
        let input = self.files.input.display();
        format!(
            "the page's answers are not taken, since {input} is not known to be the input of the \
             account that fetched the page"
        )
    }

    /// Whether `page` shows an untrusted answer, and the token in use is not known to have fetched it.
    pub fn may_be_another_accounts(&self, page: &Page) -> Result<bool> {
        // Without a token, no better page can be had.
        let Ok(token) = Token::find() else { return Ok(false) };
        if !self.has_untrusted_answer(page)? {
            return Ok(false);
        }
        Ok(!self.account()?.has_fetched(&token.fingerprint(), &page.digest))
    }

    /// Finds out whether a pasted input is the token's, if an answer on `page` hangs on that.
    pub fn compare_pasted_input_for(&self, page: &Page) -> Result<()> {
        let Ok(token) = Token::find() else { return Ok(()) };
        if self.has_untrusted_answer(page)?
            && let Owner::Pasted { input } = self.owner(&token)?
        {
            self.ensure_token_gets(&token, &input)?;
        }
        Ok(())
    }
}

/// The second rule: which tokens stop the command.
impl SiteDay<'_> {
    /// Fails if the puzzle's files are known to be of another account than the token in use.
    pub fn ensure_not_another_account(&self) -> Result<()> {
        // Without a token, nothing can come from the site.
        let Ok(token) = Token::find() else { return Ok(()) };
        match self.owner(&token)? {
            Owner::Nobody | Owner::ThisToken => Ok(()),
            Owner::EarlierToken { input } => self.ensure_token_gets(&token, &input),
            // A download would hold up an answer, so only what is known already counts.
            Owner::Pasted { input } => self.ensure_not_known_as_other(&token, &input),
            Owner::EarlierTokenAlone => bail!(self.other_account(format!(
                "answers were sent with another token than the one in {}, before there was an \
                 input, so these files may belong to another account",
                token.place
            ))),
        }
    }

    fn owner(&self, token: &Token) -> Result<Owner> {
        let account = self.account()?;
        let on_disk = self.digest_of_input();
        let has_answers = self.files_of_answers().iter().any(|file| file.exists());
        if let Some(recorded) = account.token {
            let is_this_token = recorded == token.fingerprint();
            match account.input {
                Some(_) if is_this_token => return Ok(Owner::ThisToken),
                // The record counts for as long as some file of its account is left.
                Some(input) if has_answers || on_disk.as_ref() == Some(&input) => {
                    return Ok(Owner::EarlierToken { input });
                }
                None if has_answers && !is_this_token => return Ok(Owner::EarlierTokenAlone),
                _ => {}
            }
        }
        match on_disk {
            Some(input) => Ok(Owner::Pasted { input }),
            None => Ok(Owner::Nobody),
        }
    }

    /// Fails unless the site gives `token` the input with this digest. Either finding is recorded.
    fn ensure_token_gets(&self, token: &Token, input: &str) -> Result<()> {
        self.ensure_not_known_as_other(token, input)?;
        let fingerprint = token.fingerprint();
        if digest(&self.request_input()?) == input {
            return self.update_account(|account| account.set_own_token(&fingerprint, input));
        }
        self.update_account(|account| account.set_other_token(&fingerprint, input))?;
        bail!(self.gets_another_input(token))
    }

    fn ensure_not_known_as_other(&self, token: &Token, input: &str) -> Result<()> {
        if self.account()?.is_other_token(&token.fingerprint(), input) {
            bail!(self.gets_another_input(token));
        }
        Ok(())
    }

    fn gets_another_input(&self, token: &Token) -> OtherAccount {
        self.other_account(format!(
            "the site gives the token in {} another input, so these files belong to another account",
            token.place
        ))
    }

    fn other_account(&self, why: String) -> OtherAccount {
        let [answers, sent_answers] = self.files_of_answers();
        let mut files = String::new();
        for file in [&self.files.input, &answers, &sent_answers] {
            if file.exists() {
                files += &format!("\n  {}", file.display());
            }
        }
        OtherAccount { why, files }
    }

    fn files_of_answers(&self) -> [PathBuf; 2] {
        [store::answers_of(&self.files.input), self.files.sent_answers.clone()]
    }
}

/// Keeping the record.
impl SiteDay<'_> {
    /// Downloads and saves the input, and records whose it is.
    pub fn download_input(&self) -> Result<()> {
        let input = self.request_input()?;
        store::create(&self.files.input, &input)?;
        let token = self.site.client()?.token.fingerprint();
        self.update_account(|account| account.set_own_token(&token, &digest(&input)))
    }

    /// Records that `token` has fetched `page`.
    pub fn record_page(&self, page: &Page, token: &Token) -> Result<()> {
        self.update_account(|account| account.set_page(&token.fingerprint(), &page.digest))
    }

    /// Records whose a verdict is, if no input tells that. Call this before the verdict is stored.
    pub fn record_sender(&self, token: &Token) -> Result<()> {
        if let Owner::Nobody = self.owner(token)? {
            self.update_account(|account| account.set_token_alone(&token.fingerprint()))?;
        }
        Ok(())
    }

    fn account(&self) -> Result<Account> {
        Account::read(&self.files.account)
    }

    fn update_account(&self, change: impl FnOnce(&mut Account)) -> Result<()> {
        Account::update(&self.files.account, change)
    }

    fn request_input(&self) -> Result<Vec<u8>> {
        let client = self.site.client()?;
        let response = client.request(self.day, "/input", &[])?;
        Ok(reply::input(&response, &client.token)?.to_vec())
    }

    /// A file that is empty or cannot be read is no account's input.
    fn digest_of_input(&self) -> Option<String> {
        let input = store::read_text(&self.files.input).ok()?;
        if input.trim().is_empty() {
            return None;
        }
        Some(digest(input.as_bytes()))
    }
}

/// The digest of an input. Its line ends do not count, since an editor may have changed them.
fn digest(input: &[u8]) -> String {
    let text = String::from_utf8_lossy(input);
    let lines: Vec<&str> = text.trim_end().lines().collect();
    store::digest(lines.join("\n"))
}
