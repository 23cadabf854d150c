//! The commands for Advent of Code, against a stand-in. The client's own tests have its other replies.

use std::time::UNIX_EPOCH;

use crate::stand_in::{INPUT, StandIn, page, reply, site};
use crate::*;

/// `start`, so many seconds before 2020/7 unlocks.
fn start_early(copy: &Copy, server: &StandIn, seconds: u64) -> Command {
    let unlocks = "2020/7".parse::<store::Day>().unwrap().unlocks();
    let now = unlocks.duration_since(UNIX_EPOCH).unwrap().as_secs() - seconds;
    let mut command = copy.online(server, "start");
    command.env("AOC_TEST_NOW", now.to_string());
    command
}

#[test]
fn from_nothing_to_two_stars() {
    let copy = Copy::new();
    let server = StandIn::new(site(0));
    let start = Running::new(start_early(&copy, &server, 0));
    start.shows("What do your pebbles weigh together?");
    start.shows("Part 1: unsolved");

    copy.write(LIB, PEBBLES);
    start.shows("agrees");
    start.shows("Part 1: 100");
    let said = ["taking y2020-day07", "taking part 1", "100 is right", "turns out to multiply"];
    expect(copy.online(&server, "submit"), 0, &said);
    start.shows("Part 2: 14000");
    expect(copy.online(&server, "submit"), 0, &["14000 is right", "now a test of part 2"]);
    drop(start);

    assert_eq!(copy.read(&format!("{EXAMPLES}/page-1.txt")), "3\n4\n5\n");
    assert!(!copy.root.join(EXAMPLES).join("page-2.txt").exists());
    copy.expect("run --example", 0, &["12 12 passed", "60 60 passed"]);
    copy.expect("status --json", 0, &[r#""day":"2020/7","stars":2"#]);
    assert!(copy.read(MANIFEST).contains("Pebbles"));
    expect(copy.online(&server, "start 2020/7 --no-watch"), 0, &["Part Two"]);
    expect(copy.online(&server, "read"), 0, &["Day 7: Pebbles", "Part Two"]);
    let paths = ["", "/input", "/answer", "", "/answer"].map(|end| format!("/2020/day/7{end}"));
    assert_eq!(server.paths(), paths);
}

#[test]
fn without_a_token_the_crate_is_still_added() {
    let copy = Copy::new();
    let server = StandIn::new(site(0));
    let mut start = copy.client(&server, "start 2020/1");
    // The user's token may be in their home, and cargo's files are.
    for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
        start.env(name, env::var_os(name).unwrap_or(env::home_dir().unwrap().join(folder).into()));
    }
    start.env("HOME", &copy.root).env("USERPROFILE", &copy.root);
    start.env_remove("ADVENT_OF_CODE_SESSION");
    expect(start, 1, &["Added y2020-day01", "in AOC_SESSION"]);
    expect(copy.client(&server, "start 9999/1"), 1, &["9999/1 unlocks"]);
    copy.expect("start 2020/26", 2, &["no day 26"]);
    assert!(!copy.root.join("crates/y9999-day01").exists() && server.requests().is_empty());
}

#[test]
fn a_dead_cookie_stops_start_and_an_unknown_layout_does_not() {
    let copy = Copy::new();
    let mut start = copy.client(&StandIn::new(site(0)), "start 2020/7");
    start.env("ADVENT_OF_CODE_SESSION", "dead");
    expect(start, 1, &["the token in ADVENT_OF_CODE_SESSION; log in again"]);

    let server = StandIn::new(|request| {
        let body = if request.contains("/input ") { INPUT } else { "<h1>A new look</h1>" };
        reply(200, body)
    });
    expect(copy.client(&server, "start 2020/7 --no-watch"), 0, &["unknown layout"]);
    assert_eq!(copy.read(OWN_INPUT), INPUT);
    copy.write("saved.html", &page(0));
    copy.expect("examples 2020/7 --page saved.html", 0, &["Part 1 may give 12"]);
    assert!(copy.read("inputs/y2020-day07.proposals.toml").contains("12"));
}

#[test]
fn a_countdown_ends_when_the_xtask_is_killed() {
    let copy = Copy::new();
    let server = StandIn::new(site(0));
    let mut start = Running::new(start_early(&copy, &server, 1800));
    start.shows("2020/7 unlocks on 7 December at 05:00 UTC, in ");
    start.child.kill().unwrap();
    // The output ends only when the client, which writes it too, has gone.
    for _line in start.lines() {}
    assert_eq!(start.lines.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    assert!(server.requests().is_empty());
}

#[test]
fn a_year_is_interrupted_and_resumed() {
    let copy = Copy::new();
    for name in ["2019/1", "2019/2", "maze"] {
        copy.add(name);
    }
    copy.expect("fetch maze", 2, &["no day of Advent of Code"]);
    copy.write("inputs/y2019-day01.txt", INPUT);
    let mut respond = site(2);
    let (asked, was_asked) = mpsc::channel();
    let stalling = StandIn::new(move |request| {
        while request.contains("/day/2 ") {
            let _ = asked.send(());
            thread::park();
        }
        respond(request)
    });
    let fetch = Running::new(copy.client(&stalling, "fetch 2019"));
    was_asked.recv_timeout(Duration::from_secs(600)).unwrap();
    drop(fetch);
    // The pasted input is compared with the account's, before that account's answers are stored.
    let paths = ["1", "1/input", "2/input", "2"].map(|end| format!("/2019/day/{end}"));
    assert_eq!(stalling.paths(), paths);

    let server = StandIn::new(site(2));
    expect(copy.client(&server, "fetch 2019"), 0, &["accepted 14000 for part 2"]);
    assert_eq!(server.paths(), ["/2019/day/2"]);
    assert!(copy.read("inputs/y2019-day01.toml").contains("part1 = \"100\""));
}

#[test]
fn a_guess_is_stored_beside_the_users_own_examples() {
    let copy = Copy::new().with_puzzles(&[("2021/3", PEBBLES)]);
    let examples = "inputs/examples/y2021-day03";
    let server = StandIn::new(site(0));
    copy.write("inputs/y2021-day03.txt", INPUT);
    let own = [("page-1.txt", "1\n1\n"), ("page-1.toml", "part1 = 2 # mine\n")];
    for (name, text) in own {
        copy.write(&format!("{examples}/{name}"), text);
    }
    expect(
        copy.client(&server, "submit 2021/3 1"),
        0,
        &["is right", "page-2.txt is now a test of part 1"],
    );
    for (name, text) in own {
        assert_eq!(copy.read(&format!("{examples}/{name}")), text);
    }
}
