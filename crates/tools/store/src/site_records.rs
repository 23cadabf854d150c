//! What is known of the user's account on the site. The formats are in `docs/files.md`.

use serde::{Deserialize, Serialize};

use crate::toml::{Format, Record};

/// What the site sends in place of an input, to someone who is not logged in.
pub const LOGGED_OUT: &str = "Please log in to get your puzzle input";
/// What the site sends in place of an input before the day unlocks.
pub const STILL_LOCKED: &str = "Please don't repeatedly request this endpoint";

/// The wait that the site has asked for after a wrong answer.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LockOut {
    format: Format,
    /// When the wait ends, in seconds since 1970.
    pub until: u32,
    /// The fingerprint of the token that has to wait.
    pub token: Option<String>,
}

impl Record for LockOut {}

impl LockOut {
    pub const FILE: &str = "inputs/.lock-out.toml";
}

/// The account that one puzzle's files came from.
///
/// No token, input or page is kept here. Each field and each argument that is named after one holds
/// only its hash.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    format: Format,
    /// The last token that was found to be this account's.
    pub token: Option<String>,
    /// The account's input.
    pub input: Option<String>,
    /// The last token that was found to be another account's.
    other_token: Option<String>,
    /// The page that was saved last.
    page: Option<String>,
    /// The token that fetched `page`, which may be any account's.
    page_token: Option<String>,
}

impl Record for Account {}

impl Account {
    /// Records that the site gives `input` to `token`.
    pub fn set_own_token(&mut self, token: &str, input: &str) {
        self.set_input(input);
        // The page of an account's earlier token counts for the renewed token too. This step compares
        // with the earlier token, so it must come before that is replaced.
        if self.has_own_page() {
            self.page_token = Some(token.to_owned());
        }
        self.token = Some(token.to_owned());
    }

    /// Records that the site does not give `input` to `token`.
    pub fn set_other_token(&mut self, token: &str, input: &str) {
        self.set_input(input);
        self.other_token = Some(token.to_owned());
    }

    /// Records `token` as that of an account whose input is not known, and forgets any other account.
    pub fn set_token_alone(&mut self, token: &str) {
        self.token = Some(token.to_owned());
        self.input = None;
        self.other_token = None;
    }

    /// Records that the site has given `page` to `token`.
    pub fn set_page(&mut self, token: &str, page: &str) {
        self.page = Some(page.to_owned());
        self.page_token = Some(token.to_owned());
    }

    /// Whether the site is known not to give `input` to `token`.
    pub fn is_other_token(&self, token: &str, input: &str) -> bool {
        self.other_token.as_deref() == Some(token) && self.input.as_deref() == Some(input)
    }

    /// Whether the site is known to have given `page` to `token`.
    pub fn has_fetched(&self, token: &str, page: &str) -> bool {
        self.page_token.as_deref() == Some(token) && self.page.as_deref() == Some(page)
    }

    /// Whether the site is known to have given `page` and `input` to one account.
    pub fn owns_both(&self, page: &str, input: &str) -> bool {
        self.has_own_page()
            && self.page.as_deref() == Some(page)
            && self.input.as_deref() == Some(input)
    }

    fn has_own_page(&self) -> bool {
        self.token.is_some() && self.page_token == self.token
    }

    /// Another input means another account, of whose tokens nothing is known yet.
    fn set_input(&mut self, input: &str) {
        if self.input.as_deref() != Some(input) {
            self.input = Some(input.to_owned());
            self.token = None;
            self.other_token = None;
        }
    }
}
