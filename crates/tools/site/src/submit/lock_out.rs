//! The wait that the site asks for after a wrong answer. The wait holds for all puzzles of one token.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use store::{LockOut, Record};

use crate::{Site, Token};

/// A lock-out that has not ended.
pub struct Wait {
    pub end: SystemTime,
    pub left: Duration,
}

/// The wait that the token in use still has before it.
pub fn current(site: &Site) -> Result<Option<Wait>> {
    let lock_out = LockOut::read(&site.project.path(LockOut::FILE))?;
    if lock_out.token != Token::fingerprint_in_use() {
        return Ok(None);
    }
    let end = UNIX_EPOCH + Duration::from_secs(lock_out.until.into());
    Ok(site.clock.until(end).map(|left| Wait { end, left }))
}

/// Records that `token` has to wait for so long from now.
pub fn record(site: &Site, token: &Token, wait: Duration) -> Result<()> {
    let end = (site.clock.now() + wait).duration_since(UNIX_EPOCH)?;
    // The time is rounded up, so that no answer comes a moment too soon.
    let until = u32::try_from(end.as_secs() + 1)?;
    let recorded = LockOut::update(&site.project.path(LockOut::FILE), |lock_out| {
        lock_out.until = until;
        lock_out.token = Some(token.fingerprint());
    });
    recorded.context("the wait was not recorded")
}
