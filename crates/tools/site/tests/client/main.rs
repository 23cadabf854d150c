//! The client's binary against a stand-in on loopback.

mod accounts;
mod fetch;
mod pages;
mod stand_in;
mod streams;
mod submit;
mod tls;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;

use stand_in::{StandIn, TOKEN, reply};

/// The client keeps its notes about builds beside itself, so the tests run a copy in a folder of theirs.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let built = Path::new(env!("CARGO_BIN_EXE_site"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("site-tests/debug");
    fs::create_dir_all(&folder).unwrap();
    let copy = folder.join(built.file_name().unwrap());
    fs::copy(built, &copy).unwrap();
    copy
});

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
        setup.add("p", "2020/7");
        setup.write(
            "crates/runner/Cargo.toml",
            "[package]\nname = 'runner'\n[dependencies]\nprofiler = '1'",
        );
        setup.write("crates/runner/src/registry.rs", "");
        setup
    }

    /// Adds a puzzle that cannot be built, which only `submit` without `--as` would need.
    fn add(&self, id: &str, day: &str) {
        let title = day.replace('/', ", day ");
        let manifest = format!(
            "[package]\nname = '{id}'\ndescription = \"{title}\" # title\n\
             metadata.advent = '{day}'\n[dependencies]\npuzzle = '1'\n"
        );
        self.write(&format!("crates/{id}/Cargo.toml"), &manifest);
        self.write(&format!("crates/{id}/src/lib.rs"), "pub const PUZZLE: () = ();");
    }

    /// The server has no page, and answers all other requests with these replies in turn.
    fn with_replies(replies: &[Vec<u8>]) -> Self {
        let mut replies = Vec::from(replies).into_iter();
        Self::new(move |request| {
            if request.contains("/day/7 ") {
                return reply(404, "");
            }
            replies.next().unwrap_or_default()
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
        let mut command = Command::new(&*PROGRAM);
        // With no cargo to be found, a build fails at once.
        command.env("CARGO", self.path("no-cargo"));
        self.server.serve(&mut command).current_dir(&self.folder).args(args.split(' '));
        command.env("HOME", self.folder.path()).env("USERPROFILE", self.folder.path());
        command
    }

    fn run(&self, args: &str) -> Outcome {
        outcome(&mut self.command(args))
    }

    fn end_lock_out(&self) {
        fs::remove_file(self.path("inputs/.lock-out.toml")).unwrap();
    }

    fn fetch(&self) -> Outcome {
        self.run("fetch p")
    }

    fn submit(&self, part: usize, answer: &str) -> Outcome {
        outcome(self.command(&format!("submit p {part} --yes --as")).arg(answer))
    }
}

fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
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
