//! The runner from the outside: arguments, input, output and exit status.
//!
//! Every test runs in a folder of its own, so the user's inputs play no part.

mod commands;
mod compare;
mod differences;
mod engines;
mod faults;
mod frames;
mod hurried;
mod inputs;
#[cfg(unix)]
mod on_terminal;
mod parts;
mod samples;
mod sandbox;
mod saving;
mod speed;
#[cfg(unix)]
mod terminal;

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use sandbox::{Ran, Sandbox};

const SAMPLE_ANSWERS: &str = "Part 1: 6\nPart 2: 3\n";

impl Sandbox {
    fn new() -> Self {
        Self::with_runner(env!("CARGO_BIN_EXE_hurried"))
    }
}
