//! Getting the verdict on an answer: from the files if they know it, and otherwise from the site.
//!
//! Once the site has judged an answer, a write that fails is only a note. An error in place of the
//! verdict would make the user send the answer again.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cli_base::{output, take_turn};
use store::{Answers, SentAnswer, SentAnswers, SiteVerdict, same_answer};

use super::Submission;
use super::lock_out::{self, Wait};
use super::verdict::Verdict;
use crate::Token;
use crate::clock::in_words;
use crate::reply::{self, Rejection, ToAnswer};

/// A site that says so often that it is too soon is left alone.
const MOST_TRIES: usize = 4;

impl Submission<'_> {
    /// Sends the answer unless its verdict is known. An error means that no new verdict has come.
    pub fn get_verdict(&self) -> Result<Verdict> {
        // Whatever would refuse the answer comes before the question about doubts.
        if self.is_known_right()? {
            return Ok(Verdict::RightAlready);
        }
        self.wait_to_sit_out()?;
        self.confirm()?;

        let text = &self.answer.text;
        for _ in 0..MOST_TRIES {
            if let Some(wait) = self.wait_to_sit_out()? {
                let left = in_words(wait.left);
                output::to_stderr(format!("Sending {text} in {left}, when the lock-out ends."));
                self.day.site.clock.sleep_until(wait.end);
            }
            if let Some(verdict) = self.try_in_turn()? {
                return Ok(verdict);
            }
        }
        bail!("{text} was not judged, since the site keeps asking for a wait")
    }

    /// Whether the answer is known to be right. An answer that is known to be wrong is an error, and
    /// so is one whose verdict could not be kept.
    fn is_known_right(&self) -> Result<bool> {
        let text = &self.answer.text;
        let files = &self.day.files;
        let stored = Answers::beside(&files.input)?;
        if let Some(accepted) = self.day.accepted(self.part)? {
            if !same_answer(text, &accepted) {
                bail!("{text} was not sent, because {accepted} was right");
            }
            return Ok(true);
        }

        let all_sent = SentAnswers::read(&files.sent_answers)?;
        let token = Token::fingerprint_in_use();
        if let Some(sent) = all_sent.ruling_out(self.part, text, token.as_deref()) {
            let mut why = format!("{} was {}", sent.answer, sent.verdict);
            if sent.token.is_some() {
                why += " with this token, but right for someone else";
            }
            bail!("{text} was not sent, because {why}");
        }
        for file in [&files.sent_answers, &stored.path] {
            store::check_replaceable(file).with_context(|| format!("{text} was not sent"))?;
        }
        Ok(false)
    }

    /// The lock-out that has not ended yet. Without `--wait`, such a lock-out is an error.
    fn wait_to_sit_out(&self) -> Result<Option<Wait>> {
        let Some(wait) = lock_out::current(self.day.site)? else { return Ok(None) };
        ensure!(
            self.args.wait,
            "{} was not sent: the site has asked for a wait, and {} is left; --wait sits that out",
            self.answer.text,
            in_words(wait.left)
        );
        Ok(Some(wait))
    }

    /// Sends the answer while no other `submit` does. Gives `None` if a new lock-out is in the way.
    fn try_in_turn(&self) -> Result<Option<Verdict>> {
        // The turn is not the lock on `inputs/`, which `--save` must get meanwhile.
        let turn = self.day.site.project.path("inputs/.locks/submit");
        let _turn = take_turn(&turn, "is sending an answer")?;

        // The `submit` that had the turn before may have got a verdict or a lock-out.
        if self.is_known_right()? {
            return Ok(Some(Verdict::RightAlready));
        }
        if lock_out::current(self.day.site)?.is_some() {
            return Ok(None);
        }
        self.send()
    }

    /// Sends the answer and records the reply. Gives `None` if the answer is to be sent again later.
    fn send(&self) -> Result<Option<Verdict>> {
        let client = self.day.site.client()?;
        self.day.site.clock.ensure_unlocked(self.day.day)?;
        let level = self.part.to_string();
        let form = [("level", level.as_str()), ("answer", self.answer.text.as_str())];
        let response = client
            .request(self.day.day, "/answer", &form)
            .context("no verdict came; submit again to learn how it stands")?;

        let token = &client.token;
        match reply::to_answer(&response, token)? {
            ToAnswer::Right => {
                self.record_verdict(SiteVerdict::Right, token);
                Ok(Some(Verdict::Right))
            }
            ToAnswer::Rejected(rejection) => {
                self.record_rejection(&rejection, token);
                Ok(Some(Verdict::Rejected { rejection, token_place: token.place.clone() }))
            }
            ToAnswer::WrongLevel => Ok(Some(self.compare_with_page()?)),
            ToAnswer::TooSoon(wait) => {
                self.prepare_to_try_again(wait, token)?;
                Ok(None)
            }
        }
    }

    fn record_rejection(&self, rejection: &Rejection, token: &Token) {
        if rejection.is_someone_elses {
            // The token may be the wrong one, so the verdict holds for this token alone.
            self.add_to_sent_answers(rejection.verdict, Some(token.fingerprint()));
        } else {
            self.record_verdict(rejection.verdict, token);
        }
        if let Some(wait) = rejection.wait
            && let Err(error) = lock_out::record(self.day.site, token, wait)
        {
            output::note(error);
        }
    }

    /// Records a verdict that holds for every token of the account.
    fn record_verdict(&self, verdict: SiteVerdict, token: &Token) {
        if let Err(error) = self.day.record_sender(token) {
            output::note(format!("the account was not recorded: {error:#}"));
        }
        self.add_to_sent_answers(verdict, None);
    }

    fn add_to_sent_answers(&self, verdict: SiteVerdict, only_for_token: Option<String>) {
        let answer = self.answer.text.clone();
        let sent = SentAnswer { part: self.part, answer, verdict, token: only_for_token };
        if let Err(error) = sent.record(&self.day.files.sent_answers) {
            output::note(format!("the verdict was not recorded for the next submit: {error:#}"));
        }
    }

    /// Records the wait after an answer that came too soon. Fails unless the wait will be sat out.
    fn prepare_to_try_again(&self, wait: Option<Duration>, token: &Token) -> Result<()> {
        const TOO_SOON: &str = "too soon after the last answer, so this one was not judged";
        let Some(wait) = wait else { bail!("{TOO_SOON}; wait a little") };
        let refusal = format!("{TOO_SOON}; wait {}", in_words(wait));
        lock_out::record(self.day.site, token, wait).context(refusal.clone())?;
        ensure!(self.args.wait, refusal);
        Ok(())
    }

    /// Takes the verdict from the page, for a part that was solved in a browser or whose verdict was
    /// lost on the way.
    fn compare_with_page(&self) -> Result<Verdict> {
        const UNSURE: &str = "not judged: this part is solved already, or the one before it is not";
        const SOLVED: &str = "not judged: this part is solved already";
        let day = self.day;
        let page = day.download_page().context(UNSURE)?;
        ensure!(self.part <= page.parts.len(), "not judged: solve part 1 first");
        ensure!(page.accepted(self.part).is_some(), UNSURE);

        // The page's answer counts only beside the input of the same account.
        if !day.files.input.exists() {
            day.fetch_input().context(SOLVED)?;
        }
        let Some(accepted) = day.trusted_answer(&page, self.part).context(SOLVED)? else {
            bail!("{SOLVED}, but {}", day.why_untrusted());
        };
        if same_answer(accepted, &self.answer.text) {
            return Ok(Verdict::RightAlready);
        }
        if let Err(error) = day.learn_from(&page) {
            output::note(error);
        }
        Ok(Verdict::SolvedWith(accepted.to_owned()))
    }
}
