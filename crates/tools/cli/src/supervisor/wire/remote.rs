//! Tells serde how to send the types of `puzzle`, which does not depend on serde.
//!
//! No value has any of the types here. Each names the fields of the real type for serde's `remote`
//! attribute, and the compiler checks that the two match.

use std::collections::BTreeMap;
use std::time::Duration;

use puzzle::host;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(remote = "host::Job")]
pub struct Job {
    engine: Option<String>,
    #[serde(with = "Parts")]
    parts: host::Parts,
    options: BTreeMap<String, String>,
    #[serde(with = "memory_limit")]
    memory: puzzle::MemoryLimit,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "host::Parts")]
struct Parts {
    named: Vec<usize>,
    left_out: Vec<usize>,
}

/// A memory limit is sent as its number of bytes.
mod memory_limit {
    use puzzle::MemoryLimit;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(limit: &MemoryLimit, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(limit.bytes())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<MemoryLimit, D::Error> {
        u64::deserialize(deserializer).map(MemoryLimit::from_bytes)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "host::Finding")]
pub struct Finding {
    part: usize,
    sole: bool,
    asked: bool,
    after_failed: Option<usize>,
    engine: String,
    time: Duration,
    #[serde(with = "Outcome")]
    outcome: host::Outcome,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "host::Outcome")]
enum Outcome {
    Answer(String),
    Streamed,
    Unsolved,
    NoAnswer,
    Failed(#[serde(with = "Failure")] host::Failure),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "host::Failure")]
pub struct Failure {
    #[serde(with = "Cause")]
    cause: host::Cause,
    message: String,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "host::Cause")]
enum Cause {
    Error,
    OwnText,
    Empty,
    Unfit,
    OverLimit,
    OutOfMemory,
    NoPicture,
    TimedOut,
    Crashed,
    Exited(i32),
}
