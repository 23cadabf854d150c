//! What passes between the runner and a worker, and its spelling as JSON. Both ends are the same
//! program, so none of this is a promise to anyone.

use std::fmt;
use std::time::Duration;

use anyhow::{Error, anyhow};
use jzon::{JsonValue, object};
use puzzle::host::{Finding, Job, NoPicture, Outcome, OverLimit};
use puzzle::{MemoryLimit, Unfit};

use crate::cell::{duration, nanos};
use crate::frames::Pictures;
use crate::source::{InOwnText, is_in_own_text};

/// The first argument of a worker. No puzzle's id begins with a dash.
pub const WORKER_FLAG: &str = "--worker";

/// What a worker is told, as its argument. The input comes on its standard input.
#[derive(Clone)]
pub struct Order {
    pub id: String,
    pub job: Job,
    pub mode: Mode,
    pub pictures: Pictures,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// For a row of a table: only the findings count.
    Quiet,
    /// A person is watching, so notes, progress and drawings are shown.
    Watched,
    /// Solve it again and again, and send the times.
    Bench,
    /// Solve it again and again, and send where the time goes.
    Profile,
    /// There is no input, and the text is empty.
    NoInput,
}

/// What a worker tells, one to a line.
pub enum Event {
    Found(Finding),
    Drawn(String),
    /// A frame for the terminal. The runner holds that, so it can give it back whatever happens.
    Screen(String),
    /// A run begins. A benchmark has many.
    Began,
    /// What a benchmark or a profile has found.
    Timed(JsonValue),
    /// The last event. A worker that ends without it has crashed.
    Ended(End),
}

#[derive(Default)]
pub struct End {
    pub parse_time: Duration,
    pub total_time: Duration,
    pub peak_memory: Option<u64>,
    pub failure: Option<Error>,
}

/// Why a solver did not return.
#[derive(Debug)]
pub enum CutShort {
    Exited(i32),
    Crashed(String),
    TimedOut(Duration),
    OverMemory(String),
}

impl fmt::Display for CutShort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(status) => write!(f, "the solver called exit({status})"),
            Self::Crashed(cause) => write!(f, "the solver crashed with {cause}"),
            Self::OverMemory(why) => f.write_str(why),
            Self::TimedOut(limit) => write!(f, "timed out after {limit:?}"),
        }
    }
}

impl std::error::Error for CutShort {}

impl End {
    pub fn by(failure: Error) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }
}

impl Order {
    pub fn to_json(&self) -> JsonValue {
        let Job { engine, part, alone, options, memory } = self.job.clone();
        object! {
            id: &*self.id, mode: self.mode as u8, engine: engine, part: part, alone: alone,
            show: self.pictures.show, gif: self.pictures.gif.as_deref(),
            options: options, memory: memory.bytes(),
        }
    }

    pub fn from_json(json: &JsonValue) -> Option<Self> {
        let options = json["options"].entries();
        let job = Job {
            engine: json["engine"].as_str().map(str::to_owned),
            part: json["part"].as_usize(),
            alone: json["alone"].as_bool()?,
            options: options.map(|(name, value)| (name.to_owned(), value.to_string())).collect(),
            memory: MemoryLimit::from_bytes(json["memory"].as_u64()?),
        };
        let pictures =
            Pictures { show: json["show"] == true, gif: json["gif"].as_str().map(str::to_owned) };
        let modes = [Mode::Quiet, Mode::Watched, Mode::Bench, Mode::Profile, Mode::NoInput];
        Some(Self {
            id: json["id"].to_string(),
            job,
            pictures,
            mode: *modes.get(json["mode"].as_usize()?)?,
        })
    }
}

impl Event {
    pub fn found(finding: &Finding) -> JsonValue {
        let &Finding { part, sole, asked, after_failed, ref engine, time, ref outcome } = finding;
        let mut json = object! {
            event: "found", part: part, sole: sole, asked: asked, engine: &**engine, ns: nanos(time),
            after_failed: after_failed,
        };
        match outcome {
            Outcome::Answer(answer) => json["answer"] = answer.as_str().into(),
            Outcome::Failed(error) => json["error"] = error_to_json(error),
            Outcome::Unsolved | Outcome::Streamed => {}
        }
        json
    }

    pub fn ended(end: &End) -> JsonValue {
        object! {
            event: "ended", parse_ns: nanos(end.parse_time), total_ns: nanos(end.total_time),
            peak_memory: end.peak_memory, error: end.failure.as_ref().map(error_to_json),
        }
    }

    pub fn from_json(mut json: JsonValue) -> Option<Self> {
        let error = error_from_json(&json["error"]);
        Some(match json["event"].as_str()? {
            "found" => Self::Found(Finding {
                part: json["part"].as_usize()?,
                sole: json["sole"].as_bool()?,
                asked: json["asked"].as_bool()?,
                after_failed: json["after_failed"].as_usize(),
                engine: json["engine"].to_string(),
                time: duration(&json["ns"])?,
                outcome: match (json["answer"].take_string(), error) {
                    (Some(answer), _) => Outcome::Answer(answer),
                    (_, Some(error)) => Outcome::Failed(error),
                    _ => Outcome::Unsolved,
                },
            }),
            "drawn" => Self::Drawn(json["text"].take_string()?),
            "screen" => Self::Screen(json["text"].take_string()?),
            "began" => Self::Began,
            "timed" => Self::Timed(json["timing"].take()),
            "ended" => Self::Ended(End {
                parse_time: duration(&json["parse_ns"])?,
                total_time: duration(&json["total_ns"])?,
                peak_memory: json["peak_memory"].as_u64(),
                failure: error,
            }),
            _ => return None,
        })
    }
}

/// Keeps the words of an error, and those types that change what the runner does.
fn error_to_json(error: &Error) -> JsonValue {
    let types = [
        error.is::<Unfit>(),
        error.is::<OverLimit>(),
        error.is::<NoPicture>(),
        error.is::<CutShort>(),
        is_in_own_text(error),
    ];
    object! { message: format!("{error:#}"), type: types.iter().position(|&is| is) }
}

fn error_from_json(json: &JsonValue) -> Option<Error> {
    let message = json["message"].as_str()?.to_owned();
    Some(match json["type"].as_u8() {
        Some(0) => Unfit(message).into(),
        Some(1) => OverLimit(message).into(),
        Some(2) => NoPicture(message).into(),
        Some(3) => CutShort::OverMemory(message).into(),
        Some(4) => InOwnText(message).into(),
        _ => anyhow!(message),
    })
}
