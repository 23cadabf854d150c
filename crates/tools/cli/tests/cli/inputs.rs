//! Which input is taken.

use std::io::{BufRead, BufReader};

use crate::*;

#[test]
fn a_named_file_then_standard_input_then_the_own_input_then_the_sample() {
    let sandbox = Sandbox::new();
    sandbox.run("tally").prints(SAMPLE_ANSWERS).says("built-in sample").says("tally.txt");
    let sum = "tally --part 1";
    sandbox.write("inputs/tally.txt", "1").write("named.txt", "3");
    assert_eq!(sandbox.pipe(sum, "").prints("1\n").stderr, "");
    sandbox.pipe(sum, "2").prints("2\n").says("standard input in place of");
    assert_eq!(sandbox.pipe(&format!("{sum} -"), "2").prints("2\n").stderr, "");
    sandbox.pipe(&format!("{sum} named.txt"), "2").prints("3\n");
    sandbox.pipe(&format!("{sum} -i named.txt"), "2").prints("3\n");

    let redirected = fs::File::open(sandbox.path("named.txt")).unwrap();
    Ran::from(sandbox.command(sum).stdin(redirected).output().unwrap()).prints("3\n");
    sandbox.write("crates/deep/Cargo.toml", "");
    Ran::from(sandbox.command(sum).current_dir(sandbox.path("crates/deep")).output().unwrap())
        .prints("1\n");
}

#[test]
fn a_missing_or_empty_input_is_never_a_fallback() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.txt", "").write("inputs/tally.txt", "\n");
    sandbox.run("tally missing.txt").fails(1, "missing.txt");
    sandbox.run("tally empty.txt").fails(1, "empty.txt: line 1: the input is empty");
    sandbox.run("tally -").fails(1, "standard input: line 1: the input is empty");
    sandbox.run("tally").fails(1, "tally.txt: line 1: the input is empty");
}

#[test]
fn only_solving_reads_standard_input() {
    Sandbox::new().pipe("all tally", "7").has_row(0, "tally product 6 3");
}

#[test]
fn a_silent_pipe_is_said_and_waited_for() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("tally").stdin(Stdio::piped()).spawn().unwrap();
    let mut note = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut note).unwrap();
    assert!(note.contains("waiting for the input on standard input"));
    child.stdin.take().unwrap().write_all(b"1 2 3").unwrap();
    Ran::from(child.wait_with_output().unwrap()).prints(SAMPLE_ANSWERS);
}
