//! A judge's samples, `NAME.in` with `NAME.out` or `NAME.ans`, are examples.

use crate::*;

const FOLDER: &str = "inputs/examples/first";

/// A workspace with these files among the examples of `first`, which adds numbers up.
fn with_examples(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        sandbox.write(format!("{FOLDER}/{name}"), text);
    }
    sandbox
}

/// Checks that a run has failed, and that its output has each phrase.
#[track_caller]
fn assert_fails_with(ran: Ran, phrases: &[&str]) {
    let output = ran.stdout + &ran.stderr;
    assert_eq!(ran.code, Some(1), "{output}");
    for phrase in phrases {
        assert!(output.contains(phrase), "{phrase:?} is not in\n{output}");
    }
}

#[test]
fn samples_are_checked_with_the_other_examples_in_the_order_of_their_names() {
    let sandbox = with_examples(&[
        ("third.in", "4 5\n"),
        ("third.ans", "9\n"),
        ("second.txt", "7\n"),
        ("second.toml", "part1 = 7"),
        ("early.in", "1 2 3\n"),
        ("early.out", "6\n"),
    ]);
    let ran = sandbox.run("check first").has_row(0, "3 passed, 0 failed");
    let places = ["early", "second", "third"].map(|name| ran.stdout.find(name).unwrap());
    assert!(places.is_sorted(), "{}", ran.stdout);
    sandbox.run("first --example").has_row(0, "3 passed, 0 failed");
}

#[test]
fn a_wrong_answer_to_a_sample_fails() {
    let sandbox = with_examples(&[("1.in", "1 2 3\n"), ("1.out", "777\n")]);
    sandbox.run("check first").has_row(1, "first 1 1 plain 777 6 failed");
    sandbox.run("first --example").has_row(1, "0 passed, 1 failed");
}

#[test]
fn a_sample_that_powershell_wrote_is_read() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let sandbox = Sandbox::new();
    sandbox.write(format!("{FOLDER}/1.in"), utf16("\u{feff}1 2 3\r\n"));
    sandbox.write(format!("{FOLDER}/1.out"), utf16("\u{feff}6\r\n"));
    sandbox.run("check first").has_row(0, "1 passed, 0 failed");
}

#[test]
fn a_sample_without_an_answer_is_run() {
    let sandbox = with_examples(&[("1.in", "400 56\n")]);
    let ran = sandbox.run("first --example");
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    assert!(ran.stdout.contains("456"), "{}", ran.stdout);
}

#[test]
fn an_answer_without_its_sample_fails() {
    let sandbox = with_examples(&[("1.ans", "6\n")]);
    assert_fails_with(sandbox.run("check first"), &["1.ans", "1.in", "is missing"]);
}

#[test]
fn a_program_or_a_solvers_own_output_is_no_answer() {
    let sandbox = with_examples(&[
        ("a.out", "\x7fELF\x02\x01\x01\0"),
        ("mine.txt", "1 2 3\n"),
        ("mine.toml", "part1 = 6"),
        ("mine.out", "Part 1: 5\n"),
    ]);
    sandbox.run("check first").has_row(0, "1 passed, 0 failed");
}

#[test]
fn two_files_that_give_different_answers_are_both_named() {
    for (other, text) in [("1.ans", "7\n"), ("1.in.toml", "part1 = 7")] {
        let sandbox = with_examples(&[("1.in", "1 2 3\n"), ("1.out", "6\n"), (other, text)]);
        assert_fails_with(sandbox.run("check first"), &["1.out", other, "different answers"]);
    }
}

#[test]
fn saving_never_changes_or_contradicts_the_judges_answer() {
    let sandbox = with_examples(&[("1.in", "1 2 3\n"), ("1.out", "777\r\n")]);
    let save = format!("first {FOLDER}/1.in --save");
    assert_fails_with(sandbox.run(&save), &["777", "the judge's answer stays"]);
    assert_fails_with(sandbox.run(&format!("{save} --force")), &["1.out"]);
    assert_eq!(sandbox.read(&format!("{FOLDER}/1.out")), "777\r\n");
    assert!(!sandbox.path(format!("{FOLDER}/1.in.toml")).exists());
}

#[test]
fn saving_stores_only_what_the_judge_does_not_give() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/examples/tally/1.in", "1 2 3\n");
    sandbox.write("inputs/examples/tally/1.out", "6\n");
    sandbox.run("tally inputs/examples/tally/1.in --save").prints(SAMPLE_ANSWERS);
    let saved = sandbox.read("inputs/examples/tally/1.in.toml");
    assert!(saved.contains("part2 = \"3\"") && !saved.contains("part1"), "{saved}");
    sandbox.run("check tally").has_row(0, "4 passed, 0 failed");
}

#[test]
fn saving_what_the_judge_expects_names_the_judges_file() {
    let sandbox = with_examples(&[("1.in", "1 2 3\n"), ("1.out", "6\n")]);
    let ran = sandbox.run(&format!("first {FOLDER}/1.in --save")).says("1.out");
    assert!(!ran.stderr.contains("1.in.toml"), "{}", ran.stderr);
}
