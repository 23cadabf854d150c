//! The client's binary against a stand-in on loopback.

mod fetch;
mod pages;
mod stand_in;
mod streams;
mod submit;
mod tls;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use stand_in::{StandIn, TOKEN, reply};

/// A workspace with the puzzle `p` of 2020/7, and its server.
struct Setup {
    folder: TempDir,
    server: StandIn,
}

/// What was printed on both streams: `Ok` if the command succeeded.
type Outcome = Result<String, String>;

impl Setup {
    fn new(respond: impl FnMut(&str) -> Vec<u8> + Send + 'static) -> Self {
        let setup = Self { folder: tempfile::tempdir().unwrap(), server: StandIn::new(respond) };
        fs::create_dir(setup.path("inputs")).unwrap();
        setup.write("Cargo.toml", "[workspace.package]\nrepository = \"https://example.org/r\"\n");
        let manifest = "[package]\nname = 'p'\ndescription = \"2020, day 7\" # title\n\
            metadata.advent = '2020/7'\n[dependencies]\npuzzle = '1'\n";
        setup.write("crates/p/Cargo.toml", manifest);
        setup.write("crates/p/src/lib.rs", "PUZZLE");
        setup.write("crates/runner/Cargo.toml", "[package]\nname = 'runner'");
        setup
    }

    /// Its server gives these replies in turn to all but requests for the page, which it lacks.
    fn with_replies(replies: &[Vec<u8>]) -> Self {
        let mut replies = Vec::from(replies).into_iter();
        Self::new(move |request| match request.contains("/day/7 ") {
            true => reply(404, ""),
            false => replies.next().unwrap_or_default(),
        })
    }

    fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    /// A file under `inputs/`.
    fn file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path("inputs").join(name)).ok()
    }

    fn command(&self, args: &str) -> Command {
        // Only this command needs no build.
        let mut command = Command::new(match args.starts_with("examples") {
            true => env!("CARGO_BIN_EXE_site"),
            false => env!("CARGO_BIN_EXE_site-steps"),
        });
        self.server.serve(&mut command).current_dir(&self.folder).args(args.split(' '));
        command.env("HOME", self.folder.path()).env("USERPROFILE", self.folder.path());
        command
    }

    fn run(&self, args: &str) -> Outcome {
        outcome(&mut self.command(args), "")
    }

    fn end_lock_out(&self) {
        fs::remove_file(self.path("inputs/.lock-out.toml")).unwrap();
    }

    fn fetch(&self) -> Outcome {
        self.run("fetch p 2020/7")
    }

    fn submit(&self, part: usize, answer: &str) -> Outcome {
        outcome(&mut self.command(&format!("submit p 2020/7 {part}")), answer)
    }
}

fn outcome(command: &mut Command, stdin: &str) -> Outcome {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!text.contains(TOKEN) && matches!(output.status.code(), Some(0 | 1)), "{text}");
    if output.status.success() { Ok(text) } else { Err(text) }
}

#[track_caller]
fn says(outcome: Outcome, phrase: &str) {
    assert!(outcome.as_ref().is_ok_and(|text| text.contains(phrase)), "{outcome:?}");
}

#[track_caller]
fn fails(outcome: Outcome, phrase: &str) {
    assert!(outcome.as_ref().is_err_and(|text| text.contains(phrase)), "{outcome:?}");
}
