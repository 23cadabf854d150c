//! Which input is taken.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::*;

#[test]
fn a_named_file_then_standard_input_then_the_own_input_then_the_sample() {
    let sandbox = Sandbox::new();
    sandbox.run("day17").prints(GLIDER_ANSWERS).says("built-in sample").says("day17.txt");
    let count = "day17 --cycles 0 --part 1";
    sandbox.write("inputs/day17.txt", "#").write("named.txt", "###");
    assert_eq!(sandbox.pipe(count, "").prints("1\n").stderr, "");
    sandbox.pipe(count, "##").prints("2\n");
    sandbox.pipe(&format!("{count} -"), "##").prints("2\n");
    sandbox.pipe(&format!("{count} named.txt"), "##").prints("3\n");
    sandbox.pipe(&format!("{count} -i named.txt"), "##").prints("3\n");

    let redirected = fs::File::open(sandbox.path("named.txt")).unwrap();
    Ran::from(sandbox.command(count).stdin(redirected).output().unwrap()).prints("3\n");
    sandbox.write("crates/deep/Cargo.toml", "");
    Ran::from(sandbox.command(count).current_dir(sandbox.path("crates/deep")).output().unwrap())
        .prints("1\n");
}

#[test]
fn a_missing_or_empty_input_is_never_a_fallback() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.txt", "").write("inputs/life.txt", "\n");
    sandbox.run("day17 missing.txt").fails(1, "missing.txt");
    sandbox.run("day17 empty.txt").fails(1, "empty.txt: line 1: the input is empty");
    sandbox.run("day17 -").fails(1, "standard input: line 1: the input is empty");
    sandbox.run("life").fails(1, "life.txt: line 1: the input is empty");
}

#[test]
fn only_solving_reads_standard_input() {
    Sandbox::new().pipe("all", "junk").has_row(0, "day17 bits 112 848");
}

#[test]
fn a_silent_pipe_is_said_and_waited_for() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("life").stdin(Stdio::piped()).spawn().unwrap();
    let mut note = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut note).unwrap();
    assert!(note.contains("waiting for the input on standard input"));
    child.stdin.take().unwrap().write_all(BLINKER.as_bytes()).unwrap();
    Ran::from(child.wait_with_output().unwrap()).prints(BLINKER_TURNED);
}

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    let sandbox = Sandbox::new();
    for (id, clean, expected) in [
        ("day17", GLIDER, GLIDER_ANSWERS),
        ("life", BLINKER, BLINKER_TURNED),
        ("life", "!Blinker\n.O\n.O\n.O\n", "OOO\n"),
        ("life", ".#\n.#\n.#\n", "###\n"),
        (
            "life",
            "#C Blinker\nx = 1, y = 3\no$o$\no!\n",
            "#CXRLE Pos=-1,1\nx = 3, y = 1, rule = B3/S23\n3o!\n",
        ),
    ] {
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let texts = [
            clean.replace('\n', "\r"),
            clean.trim_end().to_owned(),
            format!("\n \n{clean}\n\n"),
            clean.replace('\n', " \t\n"),
            clean.lines().map(|line| format!("    {line}\n")).collect(),
            clean.lines().map(|line| format!("\u{a0}\u{a0}{line}\u{a0}\n")).collect(),
            windows.clone(),
        ];
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in texts.into_iter().map(String::into_bytes).chain([utf16]) {
            let name = "mes données/entrée 1.txt";
            Ran::from(sandbox.write(name, bytes).command(id).arg(name).output().unwrap())
                .prints(expected);
        }
    }
}
