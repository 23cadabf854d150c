//! A user's day: adding a puzzle, solving it, breaking it, and sending its answer.

use crate::stand_in::{StandIn, reply};
use crate::*;

const LIB: &str = "crates/y9999-day01/src/lib.rs";
const EXAMPLE: &str = "inputs/examples/y9999-day01/example";
const INPUT: &str = "\u{feff} 10 -3\r\n20\r\n";

#[test]
fn from_a_new_puzzle_to_a_checked_answer() {
    let copy = Copy::new();
    adding_is_all_or_nothing(&copy);
    a_fresh_puzzle_is_clean_and_unsolved(&copy);
    the_example_fails_and_then_passes(&copy);
    #[cfg(unix)]
    run_sees_the_puzzle_alone_but_always_as_it_is(&copy);
    watch_runs_again_on_a_save(&copy);
    a_panic_or_a_broken_crate_stops_nothing_else(&copy);
    fetch_and_submit_use_the_own_input(&copy);
    what_was_shown_is_what_is_sent(&copy);
}

fn adding_is_all_or_nothing(copy: &Copy) {
    let state = || ["Cargo.lock", RUNNER_MANIFEST, REGISTRY].map(|path| copy.read(path));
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
    // A file in the way of the examples makes it fail.
    copy.write("inputs/examples/y9999-day01", "");
    copy.expect("new 9999/1", 1, &["was not added"]);
    assert!(state() == before && !copy.root.join("crates/y9999-day01").exists());
    fs::remove_file(copy.root.join("inputs/examples/y9999-day01")).unwrap();

    copy.expect("run", 2, &["name a puzzle"]);
    copy.write("inputs/y9999-day01.txt", INPUT);
    copy.expect("new 9999/1", 0, &[LIB]);
    assert_eq!(copy.read("inputs/y9999-day01.txt"), INPUT);
}

fn a_fresh_puzzle_is_clean_and_unsolved(copy: &Copy) {
    expect(copy.command(CARGO, "fmt --check -p y9999-day01"), 0, &[]);
    expect(copy.command(CARGO, "clippy --locked -p y9999-day01 -- -D warnings"), 0, &[]);
    copy.expect("run 9999/1", 0, &["Part 1: unsolved Part 2: unsolved"]);
    fs::remove_file(copy.root.join("inputs/y9999-day01.txt")).unwrap();
    copy.expect("run", 0, &["taking y9999-day01", "has no input", "Part 2: unsolved"]);
    copy.write("inputs/y9999-day01.txt", INPUT);
    copy.expect("test y9999-day01", 0, &["tests: none", "result 0 passed, 0 failed"]);
    let mut in_folder = copy.xtask("run --part 1");
    in_folder.current_dir(copy.root.join("crates/day17/src"));
    expect(in_folder, 0, &["taking day17", "112"]);
    copy.expect("run 9999/1 --help", 0, &["Usage: runner y9999-day01"]);
    copy.expect("run y9999-day1", 2, &["did you mean `y9999-day01`"]);
}

fn the_example_fails_and_then_passes(copy: &Copy) {
    copy.write(&format!("{EXAMPLE}.txt"), "1 2\n3\n");
    copy.write(&format!("{EXAMPLE}.toml"), "part1 = 6\n");
    copy.edit(LIB, "part1(_input", "part1(input");
    copy.edit(LIB, "puzzle::unsolved()", "Ok(util::parse::signed::<i64>(input[0])?.iter().sum())");
    copy.expect("run 9999/1 --example", 1, &["6 3 failed"]);
    copy.edit(LIB, "input[0]", "&input.join(\" \")");
    copy.expect("run 9999/1 --example", 0, &["6 6 passed", "1 unsolved"]);
    copy.expect("run 9999/1 --save", 0, &["Part 1: 27 Part 2: unsolved"]);
    copy.expect("test 9999/1", 0, &["2 passed, 0 failed"]);
    copy.expect("status --json", 0, &[r#"{"id":"y9999-day01","day":"9999/1","stars":1}"#]);
    copy.expect("status 9999", 0, &["December 9999 1 of 24"]);
}

#[cfg(unix)]
fn run_sees_the_puzzle_alone_but_always_as_it_is(copy: &Copy) {
    // Cargo would stop at this manifest, if it read it.
    copy.write("crates/other/Cargo.toml", "[package");
    copy.expect("run y9999-day01", 0, &["Part 1: 27"]);
    fs::remove_dir_all(copy.root.join("crates/other")).unwrap();

    // A copy of the target folder that followed its links has code that goes stale.
    let link = copy.root.with_file_name("target").join("excerpts/y9999-day01/crates");
    fs::remove_file(&link).unwrap();
    crate::copy(&copy.root.join("crates"), &link);
    let (manifest, code) = ("crates/y9999-day01/Cargo.toml", copy.read(LIB));
    copy.edit(LIB, ".iter().sum()", ".iter().product()");
    copy.expect("run 9999/1", 0, &["Part 1: -600"]);

    // Only the real workspace reaches a crate outside it.
    let plain = copy.read(manifest);
    copy.write("../afar/Cargo.toml", "[package]\nname = 'afar'\nedition = '2024'\n[workspace]");
    copy.write("../afar/src/lib.rs", "pub const ONE: i64 = 1;");
    copy.write(manifest, &format!("{plain}afar.path = '../../../afar'\n"));
    copy.edit(LIB, ".product()", ".product::<i64>() + afar::ONE");
    copy.expect("run 9999/1", 0, &["Part 1: -599"]);
    copy.write(manifest, &plain);
    copy.write(LIB, &code);
}

fn watch_runs_again_on_a_save(copy: &Copy) {
    let mut watch = Running::new(copy.xtask("watch 9999/1"));
    watch.shows("Part 2: unsolved");
    copy.edit(LIB, "puzzle::unsolved()", "Ok(_input[0].len() as i64)");
    // The leading space is kept, and the byte-order mark and the CR are not.
    watch.shows("Part 2: 6");

    copy.expect("new --lib shared", 0, &["cargo add -p ID shared"]);
    copy.write("crates/shared/src/lib.rs", "pub fn more() -> i64 { 1 }");
    expect(copy.command(CARGO, "add --offline -p y9999-day01 shared"), 0, &[]);
    copy.edit(LIB, "as i64)", "as i64 + shared::more())");
    watch.shows("Part 2: 7");
    copy.edit("crates/shared/src/lib.rs", "1", "loop { std::thread::park() }");
    watch.shows("part 2: timed out");
    watch.shows("Part 1: 27");
    copy.edit("crates/shared/src/lib.rs", "loop", "eprintln!(\"parked\"); loop");
    watch.shows("parked");
    watch.shows("==== y9999-day01: input");
    watch.shows("parked");

    // Its output ends only when the solver that hangs is gone too.
    watch.child.kill().unwrap();
    watch.lines().for_each(drop);
    assert_eq!(watch.lines.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    copy.write("crates/shared/src/lib.rs", "pub fn more() -> i64 { 0 }");
    copy.expect("remove shared --force", 2, &["y9999-day01 depends on it"]);
}

fn a_panic_or_a_broken_crate_stops_nothing_else(copy: &Copy) {
    copy.edit(LIB, ".iter().sum()", ".iter().fold(i64::MAX, |sum, n| sum + n)");
    copy.expect("run 9999/1", 1, &["part 1: panicked: attempt to add with overflow", "Part 2: 6"]);
    copy.write(LIB, "this is not Rust");
    copy.expect("run 9999/1", 101, &["could not compile"]);
    copy.expect("test 9999/1", 1, &["could not compile"]);
    copy.expect("run day17", 0, &["Part 1: 112 Part 2: 848"]);
}

fn fetch_and_submit_use_the_own_input(copy: &Copy) {
    copy.expect("submit day17 1", 1, &["cargo xtask fetch day17"]);
    copy.expect("fetch life", 2, &["no day of Advent of Code"]);
    with_reply(copy, "###\n", "fetch 2020/17", 0, "Saved");
    let sent = with_reply(copy, RIGHT, "submit day17 1", 0, "is right");
    copy.expect("run day17 --part 1", 0, &[sent[0].split_once("answer=").unwrap().1]);
}

const RIGHT: &str = "<article>That's the right answer</article>";

/// Runs the xtask against a server that always replies with `body`, and gives the requests.
#[track_caller]
fn with_reply(copy: &Copy, body: &'static str, args: &str, code: i32, phrase: &str) -> Vec<String> {
    let (server, mut command) = (StandIn::new(|_| reply(200, body)), copy.xtask(args));
    server.serve(&mut command);
    expect(command, code, &[phrase]);
    server.requests()
}

fn what_was_shown_is_what_is_sent(copy: &Copy) {
    copy.expect("new 2015/1", 0, &[]);
    copy.write(
        "crates/y2015-day01/src/lib.rs",
        r#"use puzzle::*;
        pub const PUZZLE: Puzzle = Puzzle::new("y2015-day01", "", &[Engine::new("plain", solve)]);
        fn solve(run: &Run) -> Result<()> {
            let v = run.parse(|text| Ok(util::parse::signed::<i64>(text)?))?;
            let mut a = 0;
            run.part1(|| { print!("{}", v.len()); a = v[2]; Ok(v.iter().sum::<i64>()) });
            run.part2(|| match v[0] {
                1 => Ok(a * 3),
                2 => { println!("{v:?}"); unsolved() }
                _ => { println!("5"); std::process::exit(0) }
            });
            Ok(())
        }"#,
    );
    for (input, why) in
        [("1 2", "part 1, which failed"), ("2 2 7", "no answer"), ("3 2 7", "exit(0)")]
    {
        copy.write("inputs/y2015-day01.txt", input);
        assert!(with_reply(copy, RIGHT, "submit 2015/1 2", 1, why).is_empty());
    }
    copy.write("inputs/y2015-day01.txt", "1 2 7");
    for (part, form) in [(1, "level=1&answer=10"), (2, "level=2&answer=21")] {
        let sent = with_reply(copy, RIGHT, &format!("submit 2015/1 {part}"), 0, "is right");
        assert!(sent[0].ends_with(form), "{sent:?}");
    }
}
