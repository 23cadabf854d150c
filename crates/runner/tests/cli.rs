//! The real binary, with every registered puzzle linked in. All else is tested in
//! `xtask/runner-tests`, on runners that hold no puzzle of the user's.

use std::process::Command;

#[test]
fn day17_solves_its_sample() {
    let no_inputs = tempfile::tempdir().unwrap();
    let mut runner = Command::new(env!("CARGO_BIN_EXE_runner"));
    let output = runner.arg("day17").current_dir(&no_inputs).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "Part 1: 112\nPart 2: 848\n");
}
