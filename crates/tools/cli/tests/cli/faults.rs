//! Wrong usage and failing output.

use crate::*;

#[test]
fn wrong_usage_is_status_2() {
    let sandbox = Sandbox::new();
    for (args, phrase) in [
        ("tlaly --times 2", "did you mean `tally`"),
        ("check taly", "did you mean `tally`"),
        ("bench --engine warp", "no engine \"warp\""),
        ("tally --part 3", "has no part 3"),
        ("tally --part 4", "1..=3"),
        ("tally --force", "--save"),
        ("tally --times x", "--times"),
        ("tally --times 101 --engine loop --part 1", "at most 100"),
        ("tally --max-memory lots", "800M"),
    ] {
        sandbox.run(args).fails(2, phrase);
    }
}

#[test]
fn a_closed_pipe_hides_no_failure_and_loses_no_save() {
    let sandbox = Sandbox::new();
    let unread = |args: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Ran::from(sandbox.command(args).stdout(writer).output().unwrap())
    };
    sandbox.write("inputs/tally.txt", "1 2 3").write("inputs/tally.toml", "part1 = 6");
    assert_eq!(unread("check tally").code, Some(0));
    assert_eq!(unread("tally --save").code, Some(0));
    assert!(sandbox.read("inputs/tally.toml").contains("part2"));

    sandbox.write("inputs/tally.toml", "part1 = 6\npart2 = 4").write("inputs/twice.txt", "1 2");
    for args in ["check tally", "check tally --json", "all tally", "bench tally", "twice"] {
        assert_eq!(unread(args).code, Some(1), "{args}");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/tally.txt", "1");
    for args in ["tally", "tally --json", "list", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(sandbox.command(args).stdout(writer).output().unwrap());
        assert_eq!(ran.prints("").stderr, "");
    }
}
