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
