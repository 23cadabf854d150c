//! The lines of JSON that the runner prints and the xtask reads. Their keys are in `docs/commands.md`.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use store::Times;

use crate::difference::Difference;

/// How a finding compares with the answer that is expected of it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passed,
    #[default]
    Failed,
    Unsolved,
    /// There is no stored answer to compare with.
    Unchecked,
    /// The engine cannot run the case.
    Skipped,
    /// The solver gives the answer of a guessed example.
    Agrees,
    /// The solver gives another answer, and the guess may well be the wrong one.
    Differs,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How often each verdict was given.
#[derive(Default)]
pub struct Totals(BTreeMap<Verdict, usize>);

impl Totals {
    pub fn add(&mut self, verdict: Verdict, count: usize) {
        *self.0.entry(verdict).or_default() += count;
    }

    pub fn of(&self, verdict: Verdict) -> usize {
        self.0.get(&verdict).copied().unwrap_or(0)
    }

    /// As in `3 passed, 1 unsolved`. A verdict that was never given is left out.
    pub fn in_words(&self) -> String {
        self.in_words_with(&[])
    }

    /// Like [`in_words`](Self::in_words), but the verdicts in `always` are shown even at 0.
    pub fn in_words_with(&self, always: &[Verdict]) -> String {
        use Verdict::{Failed, Passed, Skipped, Unchecked, Unsolved};
        let mut counts = Vec::new();
        for verdict in [Passed, Failed, Unsolved, Unchecked, Skipped] {
            if self.of(verdict) > 0 || always.contains(&verdict) {
                counts.push(format!("{} {verdict}", self.of(verdict)));
            }
        }
        if counts.is_empty() { "none".to_owned() } else { counts.join(", ") }
    }
}

/// One part of one input on one engine, from `check` or `--example`. A file that cannot be checked
/// gives a row with no `part`.
#[derive(Default, Serialize, Deserialize)]
pub struct CheckRow {
    pub id: String,
    pub input: Option<String>,
    pub part: Option<usize>,
    pub engine: Option<String>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub result: Verdict,
    pub error: Option<String>,
    /// Whether the example is a guess from the page. Only a guess has a `text` and a `number`.
    pub proposed: bool,
    pub text: Option<String>,
    pub number: Option<usize>,
}

impl CheckRow {
    /// The input, the part, the engine, the expected answer and the actual one, as people read them.
    pub fn texts(&self) -> [String; 5] {
        let no_answer = if self.error.is_some() { "failed" } else { "unsolved" };
        let part = self.part.map(|part| part.to_string());
        let actual = self.actual.clone().or(Some(no_answer.to_owned()));
        let texts = [&self.input, &part, &self.engine, &self.expected, &actual];
        texts.map(|text| text.clone().unwrap_or_default())
    }
}

/// Says why a row has not passed.
impl fmt::Display for CheckRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(error) = &self.error {
            return f.write_str(error);
        }
        let [input, part, engine, expected, actual] = self.texts();
        let difference = Difference::between(&expected, &actual);
        write!(f, "{input}, part {part}, {engine}: {difference}")
    }
}

/// One engine's times, from `bench`.
#[derive(Default, Serialize, Deserialize)]
pub struct BenchRow {
    pub id: String,
    pub engine: String,
    #[serde(flatten)]
    pub times: Times,
    pub parse_ns: u64,
    pub part1_ns: Option<u64>,
    pub part2_ns: Option<u64>,
    pub part3_ns: Option<u64>,
    pub runs: usize,
    pub peak_memory: Option<u64>,
    pub previous_median_ns: Option<u64>,
    /// Whether each run had a new process, because the solver keeps results from one run to the next.
    pub fresh_processes: bool,
}

impl BenchRow {
    /// The median times of the whole run, of parsing, and of each part.
    pub fn stages(&self) -> [Option<u64>; 5] {
        let Self { times, parse_ns, part1_ns, part2_ns, part3_ns, .. } = *self;
        [Some(times.median_ns), Some(parse_ns), part1_ns, part2_ns, part3_ns]
    }

    /// One of the times, as a table shows it.
    pub fn cell(nanos: Option<u64>) -> String {
        nanos.map_or("-".to_owned(), |nanos| format!("{:.1?}", Duration::from_nanos(nanos)))
    }
}

/// A solved job, from `runner ID` or `runner all`. Each of the two adds keys of its own.
#[derive(Serialize, Deserialize)]
pub struct Solved {
    pub id: String,
    pub engine: String,
    /// The answer of each part that was asked for, or the word that stands in its place.
    pub answers: Vec<String>,
    pub elapsed_ns: u64,
    pub peak_memory: Option<u64>,
    pub parts: Vec<SolvedPart>,
}

/// One part that ran. Here a failure can be told from the answer "failed".
#[derive(Serialize, Deserialize)]
pub struct SolvedPart {
    pub part: usize,
    pub answer: Option<String>,
    /// What the answer reads as, if it is a picture of capitals.
    pub letters: Option<String>,
    pub error: Option<String>,
    pub elapsed_ns: u64,
    /// An earlier part that failed, and that this one may rely on.
    pub after_failed: Option<usize>,
    /// With the flag `--CROSS-CHECK`, a sentence about another engine that gives another answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub disagreement: Option<String>,
}
