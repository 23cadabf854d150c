//! Asks cargo how it would run each test, so that we can run them on all cores and under a deadline.
//!
//! `cargo test` lets its caller name a program to start in place of each test program, and one in
//! place of rustdoc. We name the xtask for both. Started so, it only prints the command that it
//! stands for, with the folder and the environment that cargo has chosen.

use std::env;
use std::ffi::OsString;
use std::process::{Command, ExitCode, Stdio};

use anyhow::Result;
use cli_base::output;
use jzon::JsonValue;
use toml_edit::Array;

use crate::cargo::cargo;

/// Set while cargo starts us in another program's place. It holds the name of the real rustdoc.
const DESCRIBE: &str = "XTASK_DESCRIBE";

/// `cargo test ARGS`, which builds the tests and prints a line of JSON for each program.
pub fn cargo_test(args: &str) -> Result<Command> {
    let (xtask, mut command) = (env::current_exe()?, cargo(&format!("test {args}")));
    let runner = Array::from_iter([&*xtask.to_string_lossy()]);
    command.arg(format!("--config=target.'cfg(all())'.runner={runner}"));
    command.env("RUSTDOC", xtask).env(DESCRIBE, env::var_os("RUSTDOC").unwrap_or("rustdoc".into()));
    Ok(command)
}

/// Prints that line, if this process was started for it.
pub fn describe_if_asked() -> Option<Result<ExitCode>> {
    let text = |word: OsString| word.to_string_lossy().into_owned();
    let rustdoc = text(env::var_os(DESCRIBE)?);
    let mut words: Vec<String> = env::args_os().skip(1).map(text).collect();
    let is_doc = words.first()?.starts_with('-');
    if is_doc {
        // Cargo has told rustdoc to start us too, in place of each doc test.
        if let Some(at) = words.iter().position(|word| word == "--test-runtool") {
            words.drain(at..at + 2);
        }
        words.insert(0, rustdoc.clone());
    }
    let folder = text(env::current_dir().ok()?.into());
    let mut line = jzon::object! { test: words, is_doc: is_doc, folder: folder };
    for (name, value) in env::vars_os() {
        // What is not Unicode is none of cargo's, and the test inherits it from us.
        if let Some((name, value)) = name.to_str().zip(value.to_str()) {
            line["env"][name] = value.into();
        }
    }
    line["env"]["RUSTDOC"] = rustdoc.into();
    line["env"].remove(DESCRIBE);
    Some(output::print(line).map(|()| ExitCode::SUCCESS))
}

/// One program with tests of a crate: its unit tests, an integration test, or its doc tests.
pub struct TestProgram {
    pub id: String,
    pub is_doc: bool,
    pub command: Command,
}

impl TestProgram {
    pub fn from_json(line: &JsonValue) -> Option<Self> {
        let mut words = line["test"].members().filter_map(JsonValue::as_str);
        let mut command = Command::new(words.next()?);
        command.args(words).current_dir(line["folder"].as_str()?).stdin(Stdio::null());
        command.envs(line["env"].entries().map(|(name, value)| (name, value.to_string())));
        let id = line["env"]["CARGO_PKG_NAME"].as_str()?.to_owned();
        Some(Self { id, is_doc: line["is_doc"] == true, command })
    }
}
