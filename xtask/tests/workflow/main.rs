//! A user's day with the xtask, in a copy of the workspace.
//!
//! The copy always lies in the same place and keeps its target folder, so only the first run pays
//! for building the dependencies.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

struct Copy {
    root: PathBuf,
}

impl Copy {
    fn new() -> Self {
        let (from, root) = (
            Path::new(env!("CARGO_MANIFEST_DIR")).join(".."),
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("copy"),
        );
        let _ = fs::remove_dir_all(&root);
        for name in
            ["Cargo.toml", "Cargo.lock", "rustfmt.toml", "crates", "xtask", "inputs/examples"]
        {
            copy(&from.join(name), &root.join(name));
        }
        Self { root }
    }

    fn command(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split(' ')).current_dir(&self.root).stdin(Stdio::null());
        command
            .env("CARGO_TARGET_DIR", self.root.with_file_name("copy-target"))
            .env("RUST_BACKTRACE", "0");
        // Should a request be made unasked, it goes nowhere.
        command.env("AOC_BASE_URL", "no url").env("ADVENT_OF_CODE_SESSION", "made-up");
        command
    }

    fn xtask(&self, args: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_xtask"), args)
    }

    #[track_caller]
    fn expect(&self, args: &str, code: i32, phrases: &[&str]) {
        expect(self.xtask(args), code, phrases);
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    fn write(&self, path: &str, text: &str) {
        fs::write(self.root.join(path), text).unwrap();
    }

    fn edit(&self, old: &str, new: &str) {
        let code = self.read(LIB);
        assert!(code.contains(old), "{old}");
        self.write(LIB, &code.replacen(old, new, 1));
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

#[track_caller]
fn expect(mut command: Command, code: i32, phrases: &[&str]) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        output.status.code() == Some(code) && phrases.iter().all(|phrase| words.contains(phrase)),
        "{}\n{text}",
        output.status
    );
}

// A day that no user can have added yet.
const LIB: &str = "crates/y9999-day01/src/lib.rs";
const EXAMPLE: &str = "inputs/examples/y9999-day01/example";
const REGISTRY: &str = "crates/runner/src/registry.rs";
const CARGO: &str = env!("CARGO");

#[test]
fn from_a_new_puzzle_to_a_checked_answer() {
    let copy = Copy::new();
    adding_is_all_or_nothing(&copy);
    a_fresh_puzzle_is_clean_and_unsolved(&copy);
    the_example_fails_and_then_passes(&copy);
    watch_runs_again_on_a_save(&copy);
    a_panic_or_a_broken_crate_stops_nothing_else(&copy);
    fetch_and_submit_use_the_own_input(&copy);
}

fn adding_is_all_or_nothing(copy: &Copy) {
    let state = || ["Cargo.lock", "crates/runner/Cargo.toml", REGISTRY].map(|path| copy.read(path));
    let before = state();
    for (id, reason) in [
        ("day17", "exists"),
        ("2020/17", "crates/day17"),
        ("clap", "exists"),
        ("fn", "keyword"),
        ("2025/13", "no day 13"),
    ] {
        copy.expect(&format!("new {id}"), 2, &[reason]);
    }
    // A file in the way of the examples makes the very last step fail.
    copy.write("inputs/examples/y9999-day01", "");
    copy.expect("new 9999/1", 1, &["was not added"]);
    assert!(state() == before && !copy.root.join("crates/y9999-day01").exists());
    fs::remove_file(copy.root.join("inputs/examples/y9999-day01")).unwrap();

    copy.write("inputs/y9999-day01.txt", "\u{feff} 10 -3\r\n20\r\n");
    copy.expect("new 9999/1", 0, &[LIB]);
    assert_eq!(copy.read("inputs/y9999-day01.txt"), "\u{feff} 10 -3\r\n20\r\n");
}

fn a_fresh_puzzle_is_clean_and_unsolved(copy: &Copy) {
    expect(copy.command(CARGO, "fmt --check -p y9999-day01"), 0, &[]);
    expect(copy.command(CARGO, "clippy --locked -p y9999-day01 -- -D warnings"), 0, &[]);
    copy.expect("run 9999/1", 0, &["Part 1: unsolved Part 2: unsolved"]);
    copy.expect("test y9999-day01", 0, &["0 passed, 0 failed, 2 unsolved"]);
    copy.expect("run 9999/1 --help", 0, &["Usage: runner y9999-day01"]);
    copy.expect("run y9999-day1", 2, &["did you mean `y9999-day01`"]);
}

fn the_example_fails_and_then_passes(copy: &Copy) {
    copy.write(&format!("{EXAMPLE}.txt"), "1 2\n3\n");
    copy.write(&format!("{EXAMPLE}.toml"), "part1 = 6\n");
    copy.edit("part1(_input", "part1(input");
    copy.edit("puzzle::unsolved()", "Ok(util::parse::signed::<i64>(input[0])?.iter().sum())");
    copy.expect("run 9999/1 --example", 1, &["6 3 failed"]);
    copy.edit("input[0]", "&input.join(\" \")");
    copy.expect("run 9999/1 --example", 0, &["6 6 passed", "1 unsolved"]);
    copy.expect("run 9999/1 --save", 0, &["Part 1: 27 Part 2: unsolved"]);
    copy.expect("test 9999/1", 0, &["2 passed, 0 failed"]);
}

fn watch_runs_again_on_a_save(copy: &Copy) {
    let mut watch =
        copy.xtask("watch 9999/1").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let stdout = BufReader::new(watch.stdout.take().unwrap());
    thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    let shows = |wanted: &str| {
        std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(120)).ok())
            .any(|line| line == wanted)
    };
    let first = shows("Part 2: unsolved");
    copy.edit("puzzle::unsolved()", "Ok(_input[0].len() as i64)");
    // The leading space is kept, and the byte-order mark and the CR are not.
    let second = shows("Part 2: 6");
    watch.kill().unwrap();
    watch.wait().unwrap();
    assert!(first && second);
}

fn a_panic_or_a_broken_crate_stops_nothing_else(copy: &Copy) {
    copy.edit(".iter().sum()", ".iter().fold(i64::MAX, |sum, n| sum + n)");
    copy.expect("run 9999/1", 1, &["part 1: panicked: attempt to add with overflow", "Part 2: 6"]);
    copy.write(LIB, "this is not Rust");
    copy.expect("run 9999/1", 101, &["could not compile"]);
    copy.expect("test 9999/1", 1, &["could not compile"]);
    copy.expect("run day17", 0, &["Part 1: 112 Part 2: 848"]);
}

fn fetch_and_submit_use_the_own_input(copy: &Copy) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let base = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for (body, stream) in
            ["###\n", "<article>That's the right answer</article>"].iter().zip(listener.incoming())
        {
            let mut stream = stream.unwrap();
            stream.read_exact(&mut [0]).unwrap();
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len())
                .unwrap();
            let _ = stream.read_to_end(&mut Vec::new());
        }
    });
    let on_loopback = |args: &str, phrase: &str| {
        let _ = fs::remove_file(copy.root.join("inputs/.last-request"));
        let mut command = copy.xtask(args);
        command.env("AOC_BASE_URL", &base);
        expect(command, 0, &[phrase]);
    };
    copy.expect("submit day17 1", 1, &["cargo xtask fetch day17"]);
    copy.expect("fetch life", 2, &["no day of Advent of Code"]);
    on_loopback("fetch 2020/17", "Saved");
    on_loopback("submit day17 1", "is right");
    copy.expect(
        "run day17 --part 1",
        0,
        &[copy.read("inputs/day17.toml").split('"').nth(1).unwrap()],
    );
}

/// `test-all` in the real workspace would run this very test, so it gets a tiny one.
#[test]
fn test_all_tests_the_rest_and_names_a_broken_crate() {
    let copy = Copy { root: Path::new(env!("CARGO_TARGET_TMPDIR")).join("tiny/workspace") };
    let _ = fs::remove_dir_all(&copy.root);
    let runner = "[[bin]]\nname = 'solo'\npath = 'src/solo.rs'\n[features]\nsolo = []\ndefault = ['broken', 'good']\n\
        [dependencies]\nbroken = { path = '../broken', optional = true }\ngood = { path = '../good', optional = true }";
    let tested = "#[test] fn adds() { assert_eq!(1 + 1, 2); }";
    for (path, manifest, code) in [
        ("crates/broken", "", "?"),
        ("crates/good", "", tested),
        ("crates/runner", runner, tested),
        ("xtask", "", ""),
    ] {
        fs::create_dir_all(copy.root.join(path).join("src")).unwrap();
        let name = path.trim_start_matches("crates/");
        copy.write(
            &format!("{path}/Cargo.toml"),
            &format!("[package]\nname = '{name}'\nedition = '2024'\n{manifest}"),
        );
        copy.write(&format!("{path}/src/lib.rs"), code);
    }
    copy.write(
        "crates/runner/src/solo.rs",
        "fn main() { println!(\"3 passed, 0 failed, 1 unsolved\") }",
    );
    copy.write("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['crates/*', 'xtask']");
    fs::create_dir(copy.root.join("inputs")).unwrap();
    let rows =
        ["broken FAILED", "does not compile good ok", "1 passed 3 passed, 1 unsolved runner ok"];
    copy.expect(
        "test-all",
        1,
        &[&rows[..], &["5 passed, 1 failed", "these crates failed: broken"]].concat(),
    );
}
