//! Sending an answer, unless its verdict is known.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, bail, ensure};
use store::{Answers, Guess, Guesses, LockOut, Options, Record, SiteVerdict};

use crate::answer::{Answer, as_text};
use crate::print;
use crate::reply::{self, ToAnswer};
use crate::site_day::SiteDay;
use crate::text::Layout;
use crate::token::Token;

/// What the user has asked for, beside the part.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    /// Whether to sit out a lock-out.
    pub wait: bool,
    /// This function is called before the answer is sent. If it fails, nothing is sent.
    pub confirm: &'a dyn Fn() -> Result<()>,
}

/// How an answer came to be known as right.
enum Right {
    Now,
    Already,
}

impl SiteDay<'_> {
    /// Succeeds only when the answer is right.
    pub fn submit(&self, part: usize, answer: &Answer, terms: Terms) -> Result<()> {
        ensure!(
            self.parts().any(|known| known == part),
            "the last day has no second part to compute; its star is on the site"
        );
        let text = &answer.text;
        let had_part_2 = self.saved_page().is_some_and(|page| page.parts.len() == 2);
        let how = match self.learn_verdict(part, text, terms)? {
            Right::Now => "is right",
            Right::Already => "was right already",
        };
        let (displaced, path) = Answers::update(&self.input_file(), |answers| {
            (
                answers.set(&Options::new(), part, &answer.stored),
                answers.path().display().to_string(),
            )
        })
        .with_context(|| format!("{text} {how}, but is not stored"))?;
        self.record_stars(|stars| stars.count(self.id).map(drop));
        let instead = displaced.filter(|old| old != text && !old.contains('\n'));
        let instead = instead.map_or(String::new(), |old| format!(" in place of {old}"));
        print::result(format!("{text} {how}, and is stored in {path}{instead}."))?;

        // The star is won whatever happens to the page, so trouble with that is only a note.
        let opens_part_2 = part == 1 && !had_part_2 && !self.day.is_last();
        if opens_part_2 && let Err(error) = self.show_part_2() {
            print::note(format!("part 2 was not fetched: {error:#}"));
        }
        Ok(())
    }

    /// An answer that is not right is an error.
    fn learn_verdict(&self, part: usize, text: &str, terms: Terms) -> Result<Right> {
        /// A site that says again and again that it is too soon is left alone.
        const MOST_ROUNDS: usize = 4;
        let (workspace, clock) = (&self.site.workspace, self.site.clock);
        let token = Token::find().ok().map(|token| token.fingerprint());
        let lock_out = || {
            let lock_out = LockOut::read(&workspace.lock_out())?;
            let end = UNIX_EPOCH + Duration::from_secs(lock_out.until.into());
            anyhow::Ok(clock.until(end).filter(|_| lock_out.token == token).map(|left| (end, left)))
        };
        for round in 0..MOST_ROUNDS {
            if self.is_known(part, text, token.as_deref())? {
                return Ok(Right::Already);
            }
            let locked = lock_out()?;
            if let Some((_, left)) = locked.filter(|_| !terms.wait) {
                let left = in_words(left);
                bail!(
                    "{text} was not sent: the site has asked for a wait, and {left} is left; --wait sits that out"
                );
            }
            if round == 0 {
                (terms.confirm)()?;
            }
            if let Some((end, left)) = locked {
                print::to_stderr(format!(
                    "Sending {text} in {}, when the lock-out ends.",
                    in_words(left)
                ));
                clock.sleep_until(end);
            }
            // One submit at a time goes from reading the guesses to recording its own, so that the
            // next knows the verdict. This is not the folder's lock, which `--save` must get meanwhile.
            let _turn =
                cli_base::take_turn(&workspace.path("inputs/.submitting"), "is sending an answer")?;
            if !self.is_known(part, text, token.as_deref())?
                && lock_out()?.is_none()
                && let Some(right) = self.send(part, text, terms.wait)?
            {
                return Ok(right);
            }
        }
        bail!("{text} was not judged, since the site keeps asking for a wait")
    }

    /// Whether `text` is known to be right. It is an error if it is known to be wrong, or if its
    /// verdict could not be kept.
    fn is_known(&self, part: usize, text: &str, token: Option<&str>) -> Result<bool> {
        let answers = Answers::beside(&self.input_file())?;
        let guesses = Guesses::read(&self.guesses_file())?;
        if let Some(accepted) = self.accepted(part)? {
            ensure!(text == accepted, "{text} was not sent, because {accepted} was right");
            return Ok(true);
        }
        if let Some(Guess { answer, verdict, token, .. }) = guesses.against(part, text, token) {
            let hint =
                token.as_ref().map_or("", |_| " with this token, but right for someone else");
            bail!("{text} was not sent, because {answer} was {verdict}{hint}");
        }
        for file in [&self.guesses_file(), answers.path()] {
            store::check_replaceable(file).with_context(|| format!("{text} was not sent"))?;
        }
        Ok(false)
    }

    /// Gives `None` if it came too soon, and the user `will_wait` to send it again.
    fn send(&self, part: usize, text: &str, will_wait: bool) -> Result<Option<Right>> {
        let client = self.site.client()?;
        let record = |verdict, token| {
            Guess { part, answer: text.to_owned(), verdict, token }.record(&self.guesses_file())
        };
        // The verdict matters more than the wait, so trouble with that is only a note.
        let remember = |wait: Duration| {
            let recorded = self.record_lock_out(&client.token, self.site.clock.now() + wait);
            recorded.inspect_err(|error| print::note(format!("{error:#}"))).is_ok()
        };
        self.site.clock.ensure_unlocked(self.day)?;
        let response = client.answer(self.day, part, text);
        let response = response.context("no verdict came; submit again to learn how it stands")?;
        match reply::to_answer(&response, &client.token)? {
            ToAnswer::Right => record(SiteVerdict::Right, None).map(|()| Some(Right::Now)),
            ToAnswer::WrongLevel => self.compare_with_page(part, text).map(Some),
            ToAnswer::TooSoon(wait) => {
                let is_remembered = wait.is_some_and(remember);
                let left = wait.map_or("a little".to_owned(), in_words);
                ensure!(
                    will_wait && is_remembered,
                    "too soon after the last answer, so this one was not judged; wait {left}"
                );
                Ok(None)
            }
            ToAnswer::NotRight { verdict, wait, someone_elses } => {
                record(verdict, someone_elses.then(|| client.token.fingerprint()))?;
                let mut message = format!("{text} is {verdict}");
                if let Some(wait) = wait {
                    remember(wait);
                    let wait = in_words(wait);
                    message += &format!("; wait {wait} before the next try");
                }
                if someone_elses {
                    message += &format!(
                        "\nIt is the right answer for someone else: are {} and the token in {} of \
                         one account? With another token it can be sent again.",
                        self.input_file().display(),
                        client.token.place
                    );
                } else if self.forget_rejected(part, text).context(message.clone())? {
                    message += "\nIt is no longer stored as the answer.";
                }
                bail!(message)
            }
        }
    }

    fn record_lock_out(&self, token: &Token, end: SystemTime) -> Result<()> {
        // The time is rounded up, so that no answer comes a moment too soon.
        let until = u32::try_from(end.duration_since(UNIX_EPOCH)?.as_secs() + 1)?;
        LockOut::update(&self.site.workspace.lock_out(), |lock_out| {
            (lock_out.until, lock_out.token) = (until, Some(token.fingerprint()));
        })
    }

    /// Takes back a rejected answer that `--save` has stored, and its star. The result is whether
    /// there was one.
    fn forget_rejected(&self, part: usize, text: &str) -> Result<bool> {
        let is_it = |options: &Options, stored: &str| {
            options.is_empty() && as_text(stored).as_deref() == Some(text)
        };
        let (was_stored, left) = Answers::update(&self.input_file(), |answers| {
            let was_stored = answers.remove_first(part, is_it);
            (was_stored, self.parts().filter_map(|part| answers.plain(part)).count())
        })?;
        if was_stored {
            self.record_stars(|stars| stars.set(self.id, Some(left)));
        }
        Ok(was_stored)
    }

    /// For a part that was solved in a browser, or whose verdict was lost on the way.
    fn compare_with_page(&self, part: usize, text: &str) -> Result<Right> {
        const UNSURE: &str = "not judged: this part is solved already, or the one before it is not";
        let page = self.download_page().context(UNSURE)?;
        match page.accepted(part) {
            Some(accepted) if accepted == text => Ok(Right::Already),
            Some(accepted) => {
                self.learn_from(&page)?;
                bail!("{text} is wrong: part {part} is solved already, with {accepted}")
            }
            None if part == 2 && page.parts.len() == 1 => bail!("not judged: solve part 1 first"),
            None => bail!(UNSURE),
        }
    }

    fn show_part_2(&self) -> Result<()> {
        print::to_stderr("Fetching part 2.");
        let page = self.page()?;
        ensure!(page.parts.len() == 2, "the page does not have it");
        print::result(format!("\n{}\n", Layout::of_stdout().parts(&page.parts[1..])))?;
        self.learn_from(&page)
    }
}

fn in_words(wait: Duration) -> String {
    let seconds = wait.as_secs().max(1);
    match (seconds / 60, seconds % 60) {
        (0, seconds) => format!("{seconds}s"),
        (1, 0) => "one minute".to_owned(),
        (minutes, 0) => format!("{minutes} minutes"),
        (minutes, seconds) => format!("{minutes}m {seconds}s"),
    }
}
