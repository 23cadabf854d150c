//! Sending an answer, unless its verdict is known.

pub mod answer;
pub mod doubts;

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, bail, ensure};
use cli_base::{output, take_turn};
use store::{Answers, LockOut, Options, Record, SentAnswer, SentAnswers, SiteVerdict};

use crate::answer::{Answer, as_text};
use crate::clock::span;
use crate::reply::{self, ToAnswer};
use crate::{Layout, SiteDay, Token};

/// Asks the user about a doubtful answer. After an error, nothing is sent.
type Confirm<'a> = &'a dyn Fn() -> Result<()>;

/// How an answer came to be known as right.
enum Right {
    Now,
    Already,
}

impl SiteDay<'_> {
    /// Succeeds only when the answer is right. With `wait`, a lock-out is sat out.
    pub fn submit(&self, part: usize, answer: &Answer, wait: bool, confirm: Confirm) -> Result<()> {
        let (text, input) = (&answer.text, &self.files.input);
        let had_part_2 = self.saved_page().is_some_and(|page| page.parts.len() == 2);
        let how = match self.settle(part, text, wait, confirm)? {
            Right::Now => "is right",
            Right::Already => "was right already",
        };
        let old = Answers::update(input, |all| all.set(&Options::new(), part, &answer.stored));
        let old = old.with_context(|| format!("{text} {how}, but is not stored"))?;
        self.record_stars(|stars| stars.count(self.id).map(drop));
        let instead = old.filter(|old| old != text && !old.contains('\n'));
        let instead = instead.map_or(String::new(), |old| format!(" in place of {old}"));
        let path = store::answers_of(input);
        output::print(format!("{text} {how}, and is stored in {}{instead}.", path.display()))?;

        // The star is won whatever happens to the page, so trouble with that is only a note.
        let opens_part_2 = part == 1 && !had_part_2 && !self.day.is_last();
        if opens_part_2 && let Err(error) = self.show_part_2() {
            output::note(format!("part 2 was not fetched: {error:#}"));
        }
        Ok(())
    }

    /// Sends `text`, unless its verdict is known. An answer that is not right is an error.
    fn settle(&self, part: usize, text: &str, wait: bool, confirm: Confirm) -> Result<Right> {
        /// A site that says again and again that it is too soon is left alone.
        const MOST_ROUNDS: usize = 4;
        let token = Token::find().ok().map(|token| token.fingerprint());
        for round in 0..MOST_ROUNDS {
            if self.is_right(part, text, &token)? {
                return Ok(Right::Already);
            }
            let locked = self.lock_out(&token)?.map(|(end, left)| (end, span(left)));
            if let Some((_, left)) = locked.as_ref().filter(|_| !wait) {
                let why = format!("the site has asked for a wait, and {left} is left");
                bail!("{text} was not sent: {why}; --wait sits that out");
            } else if round == 0 {
                confirm()?;
            }
            if let Some((end, left)) = locked {
                output::to_stderr(format!("Sending {text} in {left}, when the lock-out ends."));
                self.site.clock.sleep_until(end);
            }
            // One submit at a time goes from reading the guesses to recording its own, so that the
            // next knows the verdict. This is not the folder's lock, which `--save` must get meanwhile.
            let turn = self.site.project.path("inputs/.locks/submit");
            let _turn = take_turn(&turn, "is sending an answer")?;
            let is_open = !self.is_right(part, text, &token)? && self.lock_out(&token)?.is_none();
            if is_open && let Some(right) = self.send(part, text, wait)? {
                return Ok(right);
            }
        }
        bail!("{text} was not judged, since the site keeps asking for a wait")
    }

    /// Whether `text` is known to be right. It is an error if it is known to be wrong, or if its
    /// verdict could not be kept.
    fn is_right(&self, part: usize, text: &str, token: &Option<String>) -> Result<bool> {
        let answers = Answers::beside(&self.files.input)?;
        let guesses = SentAnswers::read(&self.files.sent_answers)?;
        if let Some(accepted) = self.accepted(part)? {
            ensure!(text == accepted, "{text} was not sent, because {accepted} was right");
            return Ok(true);
        } else if let Some(guess) = guesses.against(part, text, token.as_deref()) {
            let hint = " with this token, but right for someone else";
            let hint = if guess.token.is_some() { hint } else { "" };
            bail!("{text} was not sent, because {} was {}{hint}", guess.answer, guess.verdict);
        }
        for file in [&self.files.sent_answers, &answers.path] {
            store::check_replaceable(file).with_context(|| format!("{text} was not sent"))?;
        }
        Ok(false)
    }

    /// Gives `None` if it came too soon, and the user `will_wait` to send it again.
    fn send(&self, part: usize, text: &str, will_wait: bool) -> Result<Option<Right>> {
        let client = self.site.client()?;
        let (answer, file, token) = (text.to_owned(), &self.files.sent_answers, &client.token);
        let record = |verdict, token| SentAnswer { part, answer, verdict, token }.record(file);
        // The verdict matters more than the wait, so trouble with that is only a note.
        let remember = |wait| self.record_lock_out(token, wait).map_err(output::note).is_ok();
        self.site.clock.ensure_unlocked(self.day)?;
        let form = [("level", &*part.to_string()), ("answer", text)];
        let response = client.request(self.day, "/answer", &form);
        let response = response.context("no verdict came; submit again to learn how it stands")?;
        match reply::to_answer(&response, token)? {
            ToAnswer::Right => record(SiteVerdict::Right, None).map(|()| Some(Right::Now)),
            ToAnswer::WrongLevel => self.compare_with_page(part, text).map(Some),
            ToAnswer::TooSoon(wait) => {
                let is_recorded = wait.is_some_and(remember);
                let why = "too soon after the last answer, so this one was not judged";
                let left = wait.map_or("a little".to_owned(), span);
                ensure!(will_wait && is_recorded, "{why}; wait {left}");
                Ok(None)
            }
            ToAnswer::NotRight { verdict, wait, someone_elses } => {
                record(verdict, someone_elses.then(|| token.fingerprint()))?;
                let mut message = format!("{text} is {verdict}");
                if let Some(wait) = wait {
                    remember(wait);
                    message += &format!("; wait {} before the next try", span(wait));
                }
                if someone_elses {
                    let (input, place) = (self.files.input.display(), &token.place);
                    message += &format!(
                        "\nIt is the right answer for someone else: are {input} and the token in \
                         {place} of one account? With another token it can be sent again."
                    );
                } else if self.forget_rejected(part, text).context(message.clone())? {
                    message += "\nIt is no longer stored as the answer.";
                }
                bail!(message)
            }
        }
    }

    /// When the wait ends that the site has asked of this token, and how long that is from now.
    fn lock_out(&self, token: &Option<String>) -> Result<Option<(SystemTime, Duration)>> {
        let lock_out = LockOut::read(&self.site.project.path(LockOut::FILE))?;
        let end = UNIX_EPOCH + Duration::from_secs(lock_out.until.into());
        Ok((lock_out.token == *token).then_some(end).zip(self.site.clock.until(end)))
    }

    fn record_lock_out(&self, token: &Token, wait: Duration) -> Result<()> {
        // The time is rounded up, so that no answer comes a moment too soon.
        let end = (self.site.clock.now() + wait).duration_since(UNIX_EPOCH)?;
        let new = (u32::try_from(end.as_secs() + 1)?, Some(token.fingerprint()));
        LockOut::update(&self.site.project.path(LockOut::FILE), |it| (it.until, it.token) = new)
    }

    /// Takes back a rejected answer that `--save` has stored, and its star. The result is whether
    /// there was one.
    fn forget_rejected(&self, part: usize, text: &str) -> Result<bool> {
        let is_it = |stored: &str| as_text(stored).as_deref() == Some(text);
        let (was_stored, left) = Answers::update(&self.files.input, |answers| {
            let was_stored = answers.remove_first(part, |with, it| with.is_empty() && is_it(it));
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
        ensure!(part <= page.parts.len(), "not judged: solve part 1 first");
        let accepted = page.accepted(part).context(UNSURE)?;
        if accepted != text {
            self.learn_from(&page)?;
            bail!("{text} is wrong: part {part} is solved already, with {accepted}");
        }
        Ok(Right::Already)
    }

    fn show_part_2(&self) -> Result<()> {
        output::to_stderr("Fetching part 2.");
        let page = self.page()?;
        ensure!(page.parts.len() == 2, "the page does not have it");
        output::print(format!("\n{}\n", Layout::of_stdout().parts(&page.parts[1..])))?;
        self.learn_from(&page)
    }
}
