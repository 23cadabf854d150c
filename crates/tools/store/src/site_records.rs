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
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    format: Format,
    /// The fingerprint of the last token that was found to be this account's.
    pub token: Option<String>,
    /// The digest of the input that the site gives this account.
    pub input: Option<String>,
    /// The fingerprint of the last token that was found to be another account's.
    pub other_token: Option<String>,
}

impl Record for Account {}
