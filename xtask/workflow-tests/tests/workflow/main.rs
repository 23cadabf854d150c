//! The xtask from the outside, in a copy of the workspace that has no puzzle of the user's.
//!
//! There are two copies, and one test has each at a time. A copy always lies in the same place and
//! keeps its target folder, so only the first run pays for building the dependencies. No test builds
//! a shipped puzzle, so they pass without those too.

mod advent;
mod daily;
mod import;
mod owner;
mod registration;
#[path = "../../../site/tests/client/stand_in.rs"]
mod stand_in;
mod submitting;
mod testing;
mod watching;

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, io, iter, thread};

const SHIPPED: [&str; 2] = ["day17", "life"];
const REGISTRY: &str = "crates/runner/src/registry.rs";
const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";
const LIB: &str = "crates/y2020-day07/src/lib.rs";
const MANIFEST: &str = "crates/y2020-day07/Cargo.toml";
const OWN_INPUT: &str = "inputs/y2020-day07.txt";
const EXAMPLES: &str = "inputs/examples/y2020-day07";
const CARGO: &str = env!("CARGO");

/// Sums the numbers of its input, and multiplies them. It prints, and it panics on other text.
const PEBBLES: &str = "use puzzle::{Puzzle, puzzle};
pub const PUZZLE: Puzzle = puzzle!(parse, part1, part2);
fn parse(text: &str) -> Vec<i64> { text.lines().map(|line| dbg!(line).parse().unwrap()).collect() }
fn part1(numbers: &[i64]) -> i64 { numbers.iter().sum() }
fn part2(numbers: &[i64]) -> i64 { numbers.iter().product() }
";

struct Copy {
    root: PathBuf,
    _turn: File,
}

impl Copy {
    /// An empty folder, in the first of these places that no other test is using.
    fn empty(places: &[&str]) -> Self {
        let take = |name: &&str| {
            let place = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
            fs::create_dir_all(&place).unwrap();
            let turn = File::create(place.join("lock")).unwrap();
            match turn.try_lock() {
                Ok(()) => Some(Self { root: place.join("workspace"), _turn: turn }),
                Err(TryLockError::WouldBlock) => None,
                Err(error) => panic!("cannot lock {}: {error}", place.display()),
            }
        };
        let this = loop {
            match places.iter().find_map(take) {
                Some(this) => break this,
                None => thread::sleep(Duration::from_millis(20)),
            }
        };
        let _ = fs::remove_dir_all(&this.root);
        fs::create_dir_all(this.root.join("inputs")).unwrap();
        // The xtask keeps its locks beside its program, so with one program the copies would take turns.
        let (built, own) = (env!("CARGO_BIN_EXE_workflow-tests"), this.program());
        let _ = fs::remove_file(&own);
        fs::hard_link(built, &own).or_else(|_| fs::copy(built, &own).map(drop)).unwrap();
        this
    }

    fn new() -> Self {
        Self::among(&["light", "heavy"])
    }

    /// For a test that builds what no other does, and should find that built in the next run.
    fn heavy() -> Self {
        Self::among(&["heavy"])
    }

    fn among(places: &[&str]) -> Self {
        let (this, from) =
            (Self::empty(places), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
        let crates = ["puzzle", "runner", "util"]
            .iter()
            .chain(&SHIPPED)
            .map(|name| format!("crates/{name}"));
        let others = ["Cargo.toml", "Cargo.lock", "rustfmt.toml", ".cargo", ".gitignore", "xtask"];
        for name in crates.chain(others.map(String::from)).filter(|name| from.join(name).exists()) {
            copy(&from.join(&name), &this.root.join(&name));
        }
        // Registering gives the same files each time.
        static REGISTERED: OnceLock<[(&str, String); 3]> = OnceLock::new();
        let registered = REGISTERED.get_or_init(|| {
            this.expect("register", 0, &[]);
            ["Cargo.lock", RUNNER_MANIFEST, REGISTRY].map(|path| (path, this.read(path)))
        });
        registered.iter().for_each(|(path, text)| this.write(path, text));
        this
    }

    /// A copy with the puzzle of 2020/7, which has this code and this input.
    fn with_puzzle(code: &str, input: &str) -> Self {
        let this = Self::new();
        static ADDED: OnceLock<Vec<(String, String)>> = OnceLock::new();
        let added = ADDED.get_or_init(|| {
            this.expect("new 2020/7", 0, &[]);
            let examples = ["txt", "toml"].map(|ending| format!("{EXAMPLES}/example.{ending}"));
            let paths = ["Cargo.lock", RUNNER_MANIFEST, REGISTRY, MANIFEST, "inputs/.current"];
            let paths = paths.map(String::from).into_iter().chain(examples);
            paths.map(|path| (path.clone(), this.read(&path))).collect()
        });
        added.iter().for_each(|(path, text)| this.write(path, text));
        this.write(LIB, code);
        this.write(OWN_INPUT, input);
        this
    }

    fn program(&self) -> PathBuf {
        self.root.with_file_name(format!("xtask{}", env::consts::EXE_SUFFIX))
    }

    fn command(&self, program: impl AsRef<OsStr>, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split(' ')).current_dir(&self.root).stdin(Stdio::null());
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

    fn xtask(&self, args: &str) -> Command {
        self.command(self.program(), args)
    }

    /// The xtask, with a stand-in for the site.
    fn online(&self, server: &stand_in::StandIn, args: &str) -> Command {
        let mut command = self.xtask(args);
        server.serve(&mut command);
        command
    }

    #[track_caller]
    fn expect(&self, args: &str, code: i32, phrases: &[&str]) -> String {
        expect(self.xtask(args), code, phrases)
    }

    fn git(&self, args: &str) -> String {
        let who = "-c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false";
        expect(self.command("git", &format!("{who} {args}")), 0, &[])
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[track_caller]
    fn edit(&self, path: &str, old: &str, new: &str) {
        let code = self.read(path);
        assert!(code.contains(old), "{old}");
        self.write(path, &code.replacen(old, new, 1));
    }
}

/// A command that runs until it is dropped, such as `watch`.
struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    fn new(mut command: Command) -> Self {
        let ((reader, writer), (sender, lines)) = (io::pipe().unwrap(), mpsc::channel());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        thread::spawn(move || {
            BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { child, lines }
    }

    /// The lines to come. They end when all who write them are gone, or after a long silence.
    fn lines(&self) -> impl Iterator<Item = String> {
        iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(300)).ok())
    }

    #[track_caller]
    fn shows(&self, phrase: &str) {
        let mut seen = String::new();
        let found = self
            .lines()
            .inspect(|line| seen += &format!("{line}\n"))
            .any(|line| line.contains(phrase));
        assert!(found, "{phrase:?} is not in\n{seen}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Keeps the times of the files, so that cargo does not build them again.
fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    if from.is_dir() {
        return fs::read_dir(from)
            .unwrap()
            .flatten()
            .for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    }
    let mut file = File::create(to).unwrap();
    file.write_all(&fs::read(from).unwrap()).unwrap();
    file.set_modified(from.metadata().unwrap().modified().unwrap()).unwrap();
}

/// Gives all that was printed, with one space between words.
#[track_caller]
fn expect(mut command: Command, code: i32, phrases: &[&str]) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let words = console::strip_ansi_codes(&text).split_whitespace().collect::<Vec<_>>().join(" ");
    let missing = phrases.iter().find(|&phrase| !words.contains(phrase));
    let is_right = output.status.code() == Some(code) && missing.is_none();
    assert!(is_right, "{}, and missing is {missing:?}\n{text}", output.status);
    words
}
