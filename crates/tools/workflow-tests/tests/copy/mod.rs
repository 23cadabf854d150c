//! A workspace that one test has to itself, and the commands that run in it.
//!
//! It always lies in the same place and keeps its target folder, so only the first run pays for
//! building the dependencies.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, io, thread};

pub struct Copy {
    pub root: PathBuf,
    _turn: File,
}

impl Copy {
    /// An empty folder, in the first of these places that no other test is using.
    pub fn empty(places: &[&str]) -> Self {
        let this = Self::wait_for_one_of(places);
        let _ = fs::remove_dir_all(&this.root);
        fs::create_dir_all(this.root.join("inputs")).unwrap();
        this.install_xtask();
        this
    }

    fn wait_for_one_of(places: &[&str]) -> Self {
        loop {
            for place in places {
                if let Some(this) = Self::take_if_free(place) {
                    return this;
                }
            }
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// The xtask keeps its locks beside its program, so with one program the copies would take turns.
    fn install_xtask(&self) {
        let built = env!("CARGO_BIN_EXE_workflow-tests");
        let own = self.program();
        // macOS checks each new program before its first run, so an equal one stays.
        if fs::read(built).ok() == fs::read(&own).ok() {
            return;
        }
        let _ = fs::remove_file(&own);
        // A link is safer than a copy. Another test's child may inherit a file that is being written,
        // and Linux then refuses to run that file.
        if fs::hard_link(built, &own).is_err() {
            fs::copy(built, &own).unwrap();
        }
    }

    fn take_if_free(place: &str) -> Option<Self> {
        let place = Path::new(env!("CARGO_TARGET_TMPDIR")).join(place);
        fs::create_dir_all(&place).unwrap();
        let turn = File::create(place.join("lock")).unwrap();
        match turn.try_lock() {
            Ok(()) => Some(Self { root: place.join("workspace"), _turn: turn }),
            Err(TryLockError::WouldBlock) => None,
            Err(error) => panic!("cannot lock {}: {error}", place.display()),
        }
    }

    fn program(&self) -> PathBuf {
        self.root.with_file_name(format!("xtask{}", env::consts::EXE_SUFFIX))
    }

    /// `args` is the rest of a command line, as a user would type it, but with no quotes.
    pub fn command(&self, program: impl AsRef<OsStr>, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split(' ')).current_dir(&self.root).stdin(Stdio::null());
        // The tests build often and run little, so all is set for the quickest build.
        command
            .env("CARGO_TARGET_DIR", self.root.with_file_name("target"))
            .env("CARGO_BUILD_BUILD_DIR", self.root.with_file_name("build"))
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_PROFILE_DEV_STRIP", "symbols")
            .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("RUST_BACKTRACE", "0");
        // One test has a dependency that cannot be fetched, and cargo would wait to try it again.
        command.env("CARGO_NET_RETRY", "0");
        // Should a request be made unasked, it goes nowhere.
        command.env("AOC_BASE_URL", "no url").env("ADVENT_OF_CODE_SESSION", "made-up");
        command
    }

    pub fn xtask(&self, args: &str) -> Command {
        self.command(self.program(), args)
    }

    #[track_caller]
    pub fn expect(&self, args: &str, code: i32, phrases: &[&str]) -> String {
        expect(self.xtask(args), code, phrases)
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

/// Runs a command, which must end with this status and print each phrase. Gives all that was
/// printed, with one space between words.
#[track_caller]
pub fn expect(mut command: Command, code: i32, phrases: &[&str]) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let text = console::strip_ansi_codes(&text);
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    assert_eq!(output.status.code(), Some(code), "{command:?} printed\n{text}");
    for phrase in phrases {
        assert!(words.contains(phrase), "{command:?} did not print {phrase:?}, but\n{text}");
    }
    words
}

/// Runs a command whose standard output nobody reads, as after `| head` has ended.
pub fn status_with_closed_pipe(mut command: Command) -> Option<i32> {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    command.stdout(writer).stderr(Stdio::null()).status().unwrap().code()
}
