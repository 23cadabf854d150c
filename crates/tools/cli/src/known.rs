//! What is known of a task's answers before it runs: those that are stored, and those that the site
//! has rejected.

use anyhow::Result;
use puzzle::host::Finding;
use store::{Answers, Options, SentAnswers, Workspace};

use crate::task::Task;
use crate::{input, options};

/// The answers that are stored for a task's input and options.
#[derive(Default)]
pub struct Stored {
    /// Only a file has answers beside it.
    answers: Option<Answers>,
    options: Options,
}

impl Stored {
    pub fn read(task: &Task) -> Result<Self> {
        let Some(file) = task.source.file() else { return Ok(Self::default()) };
        let mut answers = Answers::beside(file)?;
        answers.respell(|stored| options::respelled(&task.puzzle, stored));
        let options = options::stored(&task.puzzle, &task.job.options);
        Ok(Self { answers: Some(answers), options })
    }

    pub fn of_part(&self, part: usize) -> Option<&str> {
        self.answers.as_ref()?.get(&self.options, part)
    }
}

/// What the site has said of the answers that were sent for a task's input.
#[derive(Default)]
pub struct Sent {
    /// `None` if the site knows nothing of this input.
    answers: Option<SentAnswers>,
}

impl Sent {
    /// Only the answers to the user's own input, without options, go to the site.
    pub fn read(task: &Task) -> Result<Self> {
        let has_options = !options::stored(&task.puzzle, &task.job.options).is_empty();
        if has_options || !input::is_own(&task.puzzle, &task.source) {
            return Ok(Self { answers: None });
        }
        let file = Workspace::find().files(task.puzzle.id()).sent_answers;
        Ok(Self { answers: Some(SentAnswers::read(&file)?) })
    }

    /// Says so if a verdict of the site shows the finding's answer to be wrong.
    pub fn rejection(&self, finding: &Finding) -> Option<String> {
        let answer = finding.answer()?;
        let as_sent = util::letters(answer).unwrap_or_else(|| answer.trim().to_owned());
        let rejected = self.answers.as_ref()?.ruling_out(finding.part, &as_sent, None)?;
        Some(format!("the site said that {} is {}", rejected.answer, rejected.verdict))
    }
}
