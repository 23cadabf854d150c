//! `watch`: what wakes it, and what does not.

use crate::*;

#[test]
fn a_save_of_the_puzzle_or_of_a_shared_crate_ends_a_run_and_starts_the_next() {
    let copy = Copy::with_puzzle(PEBBLES, "2\n3\n");
    copy.expect("new --lib shared", 0, &["cargo add -p ID shared"]);
    let mut watch = Running::new(copy.xtask("watch 2020/7"));
    watch.shows("Part 2: 6");

    copy.write(
        "crates/shared/src/lib.rs",
        "pub fn more() -> i64 { eprintln!(\"parked\"); loop { std::thread::park() } }",
    );
    copy.add_dependency(MANIFEST, "shared.path = '../../crates/shared'");
    copy.edit(LIB, ".product()", ".product::<i64>() + shared::more()");
    watch.shows("parked");
    copy.edit("crates/shared/src/lib.rs", "parked", "parked again");
    watch.shows("parked again");

    // Its output ends only when the solver that hangs is gone too.
    watch.child.kill().unwrap();
    for _line in watch.lines() {}
    assert_eq!(watch.lines.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    copy.expect("remove shared --force", 2, &["y2020-day07 depends on it"]);
}

#[test]
fn what_the_build_reads_is_watched_and_what_the_solver_writes_is_not() {
    let code = r#"#[path = "../../../far away/part.rs"] mod part;
        pub const PUZZLE: puzzle::Puzzle = puzzle::puzzle!(_, part1, _);
        fn part1(_: &str) -> String {
            std::fs::write("crates/y2020-day07/graph.dot", "a -> b").unwrap();
            std::thread::sleep(std::time::Duration::from_millis(200));
            format!("{}{}", include_str!("../../../word.txt"), part::NUMBER)
        }"#;
    let copy = Copy::with_puzzle(code, "1");
    copy.write("far away/part.rs", "pub const NUMBER: u8 = 1;");
    copy.write("word.txt", "a");
    let watch = Running::new(copy.xtask("watch 2020/7"));
    watch.shows("Part 1: a1");
    copy.write("word.txt", "bb");
    watch.shows("Part 1: bb1");
    // The build stops here, and must go on when a file is mended that it has never read.
    copy.write("crates/y2020-day07/src/new.rs", "not Rust");
    copy.edit(
        "far away/part.rs",
        "1;",
        "2;\n#[path = \"../crates/y2020-day07/src/new.rs\"] mod new;",
    );
    watch.shows("could not compile");
    copy.write("crates/y2020-day07/src/new.rs", "");
    watch.shows("Part 1: bb2");
}

#[test]
fn examples_without_an_input_are_no_error() {
    let copy = Copy::with_puzzle(PEBBLES, "");
    fs::remove_file(copy.root.join(OWN_INPUT)).unwrap();
    copy.write(&format!("{EXAMPLES}/example.txt"), "1\n2\n");
    copy.write(&format!("{EXAMPLES}/example.toml"), "part1 = 3\n");
    let watch = Running::new(copy.xtask("watch 2020/7"));
    let round = watch.shows("waiting for a save");
    assert!(round.contains("1 passed") && round.contains("has no input"), "{round}");
    assert!(!round.contains("error"), "{round}");
    copy.write(OWN_INPUT, "4\n5\n");
    watch.shows("Part 2: 20");
    drop(watch);

    // A named file takes the place of the input, and so does a built-in sample.
    fs::rename(copy.root.join(OWN_INPUT), copy.root.join("other.txt")).unwrap();
    let round = Running::new(copy.xtask("watch 2020/7 other.txt")).shows("waiting for a save");
    assert!(round.contains("Part 2: 20"), "{round}");
    copy.edit(LIB, "part1, part2)", "part1, part2).with_sample(\"6\\n7\")");
    let round = Running::new(copy.xtask("watch 2020/7")).shows("waiting for a save");
    assert!(round.contains("Part 2: 42"), "{round}");
}
