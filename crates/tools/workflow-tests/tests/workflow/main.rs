//! The xtask from the outside, in workspaces that `init` has made from the tools as they are now.
//!
//! There are two places for a workspace, so that two tests run at a time.

mod advent;
mod cargo_test;
mod comparing;
#[path = "../copy/mod.rs"]
mod copy;
mod daily;
mod import;
mod init;
mod lint;
mod manual;
mod owner;
mod parts;
mod profiling;
mod registration;
mod released;
mod removing;
#[path = "../../../site/tests/client/stand_in.rs"]
mod stand_in;
mod submitting;
mod templates;
mod testing;
mod watching;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{env, io, iter, thread};

use copy::{Copy, expect, status_with_closed_pipe};
use stand_in::StandIn;

const REGISTRY: &str = "crates/runner/src/registry.rs";
const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";
const LIB: &str = "crates/y2020-day07/src/lib.rs";
const MANIFEST: &str = "crates/y2020-day07/Cargo.toml";
const OWN_INPUT: &str = "inputs/y2020-day07.txt";
const EXAMPLES: &str = "inputs/examples/y2020-day07";
const CARGO: &str = env!("CARGO");

/// The files that `new 2020/7` writes, apart from the code.
const WRITTEN_BY_NEW: [&str; 7] = [
    "Cargo.lock",
    RUNNER_MANIFEST,
    REGISTRY,
    MANIFEST,
    "inputs/.current",
    "inputs/examples/y2020-day07/example.txt",
    "inputs/examples/y2020-day07/example.toml",
];

/// Sums the numbers of its input, and multiplies them. It prints, and it panics on other text.
const PEBBLES: &str = "use puzzle::{Puzzle, puzzle};
pub const PUZZLE: Puzzle = puzzle!(parse, part1, part2);
fn parse(text: &str) -> Vec<i64> { text.lines().map(|line| dbg!(line).parse().unwrap()).collect() }
fn part1(numbers: &[i64]) -> i64 { numbers.iter().sum() }
fn part2(numbers: &[i64]) -> i64 { numbers.iter().product() }
";

impl Copy {
    fn new() -> Self {
        Self::among(&["first", "second"])
    }

    /// A test that builds what no other test does takes a fixed place, so that its next run finds
    /// that built.
    fn first() -> Self {
        Self::among(&["first"])
    }

    fn second() -> Self {
        Self::among(&["second"])
    }

    /// `init` gives the same files each time, so it runs once and its workspace is copied.
    fn among(places: &[&str]) -> Self {
        static MADE: OnceLock<(Copy, Copy)> = OnceLock::new();
        let (_tools, model) = MADE.get_or_init(|| {
            let tools = Self::clone_in("tools");
            let model = Self::empty(&["model"]);
            tools.init(&model, 0, &["Made"]);
            (tools, model)
        });
        let this = Self::empty(places);
        for entry in fs::read_dir(&model.root).unwrap().flatten() {
            if entry.file_name() != ".git" {
                copy(&entry.path(), &this.root.join(entry.file_name()));
            }
        }
        this
    }

    /// A git repository of the tools and the shipped puzzles, with no puzzle of the user's.
    fn clone_in(place: &str) -> Self {
        let this = Self::empty(&[place]);
        for name in ["day17", "life", "puzzle", "runner", "tools", "util", "vector"] {
            let folder = Path::new("crates").join(name);
            copy(&in_repository(&folder), &this.root.join(&folder));
        }
        for name in ["Cargo.toml", "Cargo.lock", "rustfmt.toml", ".cargo", ".gitignore", "xtask"] {
            copy(&in_repository(name), &this.root.join(name));
        }
        // An edit to one of these tests would give a new commit, and all would be built again.
        fs::remove_dir_all(this.root.join("crates/tools/workflow-tests/tests")).unwrap();
        this.expect("register", 0, &[]);
        this.git("init -q");
        this.commit();
        this
    }

    /// Runs `init` here, for the folder of `new`.
    #[track_caller]
    fn init(&self, new: &Self, code: i32, phrases: &[&str]) {
        let _ = fs::remove_dir(new.root.join("inputs"));
        let mut init = self.xtask("init");
        init.arg(&new.root);
        expect(init, code, phrases);
    }

    fn commit(&self) {
        self.git("add --all");
        self.git("commit -qm change");
    }

    /// A copy with the puzzle of 2020/7, which has this code and this input.
    fn with_puzzle(code: &str, input: &str) -> Self {
        // `new` writes the same files each time, so it runs once and their texts are kept.
        static TEXTS: OnceLock<[String; WRITTEN_BY_NEW.len()]> = OnceLock::new();
        let this = Self::new();
        let texts = TEXTS.get_or_init(|| {
            this.expect("new 2020/7", 0, &[]);
            WRITTEN_BY_NEW.map(|path| this.read(path))
        });
        for (path, text) in iter::zip(WRITTEN_BY_NEW, texts) {
            this.write(path, text);
        }
        this.write(LIB, code);
        this.write(OWN_INPUT, input);
        this
    }

    /// Adds these puzzles, each a name and its code.
    fn with_puzzles(self, puzzles: &[(&str, &str)]) -> Self {
        for (name, code) in puzzles {
            self.write(&format!("crates/{}/src/lib.rs", self.add(name)), code);
        }
        self
    }

    /// Adds a puzzle with `new NAME`, and gives its id.
    fn add(&self, name: &str) -> String {
        self.expect(&format!("new {name}"), 0, &[]);
        self.read("inputs/.current").trim().to_owned()
    }

    /// The xtask, with a stand-in for the site.
    fn online(&self, server: &StandIn, args: &str) -> Command {
        let mut command = self.xtask(args);
        server.serve(&mut command);
        command
    }

    /// The site client, with a stand-in for the site. The first command in a copy goes through the
    /// xtask, which builds the client. Later ones start the client directly, to save a call of cargo.
    fn client(&self, server: &StandIn, args: &str) -> Command {
        static BUILT_IN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        let is_first = BUILT_IN.lock().unwrap().insert(self.root.clone());
        if is_first {
            return self.online(server, args);
        }
        let mut command = self.command(self.root.with_file_name("target/debug/site"), args);
        server.serve(&mut command);
        command
    }

    fn git(&self, args: &str) -> String {
        let who = "-c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false";
        let mut git = self.command("git", &format!("{who} {args}"));
        // With a fixed date, the same files give the same commit, whose build cargo keeps.
        let date = "2020-12-07T05:00Z";
        git.env("GIT_AUTHOR_DATE", date).env("GIT_COMMITTER_DATE", date);
        expect(git, 0, &[])
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    fn append(&self, path: &str, text: &str) {
        self.write(path, &(self.read(path) + text));
    }

    /// Gives a crate one more line under `[dependencies]`.
    #[track_caller]
    fn add_dependency(&self, manifest: &str, line: &str) {
        self.edit(manifest, "\n[dependencies]\n", &format!("\n[dependencies]\n{line}\n"));
    }

    /// Fails unless cargo can read and resolve the whole workspace, without a warning.
    #[track_caller]
    fn assert_cargo_starts(&self) {
        let tree = expect(self.command(CARGO, "tree --workspace --depth 0"), 0, &[]);
        assert!(!tree.contains("warning"), "{tree}");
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
        let (reader, writer) = io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in BufReader::new(reader).lines() {
                if sender.send(line.unwrap()).is_err() {
                    break;
                }
            }
        });
        Self { child, lines }
    }

    /// The lines to come. They end when all who write them are gone, or after a long silence.
    fn lines(&self) -> impl Iterator<Item = String> {
        iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(300)).ok())
    }

    /// Waits for a line with this phrase, and gives all that was printed until then.
    #[track_caller]
    fn shows(&self, phrase: &str) -> String {
        let mut seen = String::new();
        for line in self.lines() {
            seen += &format!("{line}\n");
            if line.contains(phrase) {
                return seen;
            }
        }
        panic!("{phrase:?} is not in\n{seen}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A path from the root of the repository that these tests lie in.
fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(path)
}

/// Copies a file or a folder. The files keep their times, so that cargo does not build them again.
fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    if from.is_dir() {
        for entry in fs::read_dir(from).unwrap().flatten() {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
        return;
    }
    let mut file = File::create(to).unwrap();
    file.write_all(&fs::read(from).unwrap()).unwrap();
    file.set_modified(from.metadata().unwrap().modified().unwrap()).unwrap();
}
