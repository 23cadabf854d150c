//! An answer as a string, which may be far larger than the value that it is made from.

use std::fmt::{self, Display, Write};

use crate::{Context, Error, MemoryLimit, Result};

/// A string needs room to grow, and it is copied into JSON or TOML.
const BYTES_PER_BYTE: u64 = 6;

/// Does what `to_string` does, but gives an error in place of a string that outgrows the limit.
pub(crate) fn to_string(answer: &dyn Display, memory: MemoryLimit) -> Result<String> {
    let mut collector = Collector { text: String::new(), memory, refusal: None };
    let written = write!(collector, "{answer}");
    if let Some(refusal) = collector.refusal {
        return Err(refusal);
    }
    written.context("the answer cannot be displayed")?;
    Ok(collector.text)
}

struct Collector {
    text: String,
    memory: MemoryLimit,
    /// A `fmt::Error` holds no reason, so the reason is kept here.
    refusal: Option<Error>,
}

impl Write for Collector {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let needed = BYTES_PER_BYTE * (self.text.len() + more.len()) as u64;
        if let Err(refusal) = self.memory.admit(needed, "keeping the answer so far") {
            self.refusal = Some(refusal);
            return Err(fmt::Error);
        }
        self.text.push_str(more);
        Ok(())
    }
}
