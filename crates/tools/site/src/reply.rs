//! What the site's replies mean. Only whole phrases count, and anything else is no verdict.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use store::{LOGGED_OUT, STILL_LOCKED, SiteVerdict};

use crate::Token;
use crate::client::Response;
use crate::html::{self, Block};

/// The site does not know the token that came from this place. No other request would fare better.
#[derive(Debug, thiserror::Error)]
#[error("the site does not accept the token in {0}; log in again and copy the new one")]
pub struct LoggedOut(String);

/// What the site says to an answer.
pub enum ToAnswer {
    Right,
    NotRight {
        verdict: SiteVerdict,
        /// How long the site says to wait now.
        wait: Option<Duration>,
        /// Whether the answer is right for another account's input.
        someone_elses: bool,
    },
    /// The answer was not judged, and the site says to wait for so long.
    TooSoon(Option<Duration>),
    /// The part is solved already, or the one before it is not.
    WrongLevel,
}

/// The input, if that is what came.
pub fn input<'a>(response: &'a Response, token: &Token) -> Result<&'a [u8]> {
    ensure!(!response.text.contains(LOGGED_OUT), LoggedOut(token.place.clone()));
    if matches!(response.status, 300..=400 | 500) {
        let likely = anyhow::Error::new(LoggedOut(token.place.clone()));
        bail!(likely.context(format!("status {}, which mostly means this", response.status)));
    }
    ensure_served(response, token)?;
    let text = response.text.trim_start_matches('\u{feff}').trim_start();
    ensure!(!text.is_empty() && !is_markup(text, response.says_html), unknown(response, token));
    Ok(&response.body)
}

/// The HTML of a page, whatever its layout.
pub fn page(response: &Response, token: &Token) -> Result<String> {
    // With a dead cookie the page still comes, but without the user's progress.
    ensure!(!offers_log_in(&response.text), LoggedOut(token.place.clone()));
    ensure_served(response, token)?;
    Ok(token.hide_if_real(&String::from_utf8_lossy(&response.body)))
}

fn ensure_served(response: &Response, token: &Token) -> Result<()> {
    const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
    ensure!(!response.text.contains(STILL_LOCKED), "the puzzle has not unlocked yet");
    ensure!(response.status == 200, unknown(response, token));
    let packed = response.packed || response.body.starts_with(GZIP_MAGIC);
    ensure!(!packed, "the reply is packed in a way that was not asked for");
    ensure!(response.is_whole, "the reply does not say how long it is, so it may be cut short");
    Ok(())
}

/// Whether `text` is a page of some server on the way. A real input may begin with `<` too, as
/// `<x=1, y=2>` and `<<>>` do, and nothing promises that the site calls it plain text.
fn is_markup(text: &str, says_html: bool) -> bool {
    let opening = r"(?is)^(<!--.*?-->\s*)?<(!doctype|html|\?xml|head[> ]|body)";
    let tag = r"(?i)<(!--|html|head|body|meta |script|p>|br>|h1|/[[:alnum:]]+>)";
    crate::matches(opening, text) || (says_html && crate::matches(tag, text))
}

pub fn to_answer(response: &Response, token: &Token) -> Result<ToAnswer> {
    let article = article(&response.text);
    let says = |phrase: &str| response.status == 200 && article.contains(phrase);
    if says("That's not the right answer") {
        let verdict = match (says("your answer is too high"), says("your answer is too low")) {
            (true, _) => SiteVerdict::TooHigh,
            (_, true) => SiteVerdict::TooLow,
            _ => SiteVerdict::Wrong,
        };
        let minutes = between(&article, "wait ", " minute").map(|count| count.replace("one", "1"));
        let wait = minutes.and_then(|count| duration(&format!("{count}m")));
        Ok(ToAnswer::NotRight { verdict, wait, someone_elses: says("answer for someone else") })
    } else if says("That's the right answer") || says("You've finished every puzzle") {
        Ok(ToAnswer::Right)
    } else if says("You gave an answer too recently") {
        Ok(ToAnswer::TooSoon(between(&article, "You have ", " left to wait").and_then(duration)))
    } else if says("You don't seem to be solving the right level") {
        Ok(ToAnswer::WrongLevel)
    } else {
        let asks_to_log_in = response.text.contains("[Log In]") || offers_log_in(&response.text);
        let is_logged_out = asks_to_log_in || (300..=400).contains(&response.status);
        ensure!(!is_logged_out, LoggedOut(token.place.clone()));
        bail!(unknown(response, token))
    }
}

/// Reads `4m 12s` or `38s`. A wait of more than a month is taken to be misread.
fn duration(text: &str) -> Option<Duration> {
    humantime::parse_duration(text).ok().filter(|wait| wait.as_secs() < 31 * 24 * 3600)
}

fn offers_log_in(page: &str) -> bool {
    let outside = html::sections(page).into_iter().filter(|section| section.article.is_none());
    outside.flat_map(|section| section.links).any(|link| link.ends_with("/auth/login"))
}

/// The words of the page's first `<article>`.
fn article(page: &str) -> String {
    let article = html::sections(page).into_iter().find(|section| section.article.is_some());
    article.unwrap_or_default().blocks.iter().map(Block::words).collect::<Vec<_>>().join(" ")
}

/// The text before the first `end`, from the last `start` before that.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(end)?.0.rsplit_once(start)?.1)
}

fn unknown(response: &Response, token: &Token) -> String {
    let (status, article) = (response.status, article(&response.text));
    let text = if article.is_empty() { &response.text } else { &article };
    let text: String = text.chars().take(200).collect();
    // The site gives this status for a cookie that is malformed.
    let hint = (status == 500).then(|| format!("; the token in {} is a likely cause", token.place));
    format!("unknown reply with status {status}: {text:?}{}", hint.unwrap_or_default())
}
