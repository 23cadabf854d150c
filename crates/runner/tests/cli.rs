//! The real binary, with every registered puzzle linked in. All else is tested in
//! `xtask/runner-tests`, on runners that hold no puzzle of the user's.

#[path = "../src/registry.rs"]
mod registry;

use std::process::Command;

#[test]
fn the_runner_lists_every_registered_puzzle() {
    let output = Command::new(env!("CARGO_BIN_EXE_runner")).arg("list").output().unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    let mut ids: Vec<&str> = table.lines().filter_map(|row| row.split(' ').next()).collect();
    ids[1..].sort_unstable();
    let registered = registry::PUZZLES.iter().map(|puzzle| puzzle.id());
    assert_eq!(ids, Vec::from_iter(["id"].into_iter().chain(registered)));
}
