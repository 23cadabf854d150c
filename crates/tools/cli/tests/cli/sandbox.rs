//! A workspace for one test, and what a run of the runner in it has given.
//!
//! The tests of the shipped puzzles use this file too.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// An empty workspace, and the runner to run in it.
pub struct Sandbox(TempDir, &'static str);

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn with_runner(runner: &'static str) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap(), runner);
        sandbox.write("Cargo.toml", "");
        fs::create_dir(sandbox.path("inputs")).unwrap();
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(self.1);
        command
            .args(args.split_whitespace())
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .env("RUST_BACKTRACE", "0");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        self.command(args).output().unwrap().into()
    }

    pub fn pipe(&self, args: &str, input: &str) -> Ran {
        let mut child = self.command(args).stdin(Stdio::piped()).spawn().unwrap();
        // The runner may be right not to read it.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    pub fn prints(self, stdout: &str) -> Self {
        assert_eq!((self.code, &*self.stdout), (Some(0), stdout), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, phrase: &str) -> Self {
        assert!(self.stderr.contains(phrase), "{phrase:?} is not in {:?}", self.stderr);
        self
    }

    /// Fails with nothing on standard output.
    #[track_caller]
    pub fn fails(self, code: i32, phrase: &str) -> Self {
        assert_eq!((self.code, &*self.stdout), (Some(code), ""), "{}", self.stderr);
        self.says(phrase)
    }

    /// Has this row of a table, however its columns are padded.
    #[track_caller]
    pub fn has_row(self, code: i32, row: &str) -> Self {
        let mut rows =
            self.stdout.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        assert!(rows.any(|line| line.starts_with(row)), "{row:?} is not in\n{}", self.stdout);
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
