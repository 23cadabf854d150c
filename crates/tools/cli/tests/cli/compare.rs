//! `compare`: an input on which two engines disagree, made small.

use crate::*;

/// The numbers from 100 to 1099, with `unusual` in the middle.
fn numbers_around(unusual: &str) -> String {
    let numbers = |range: std::ops::Range<u32>| String::from_iter(range.map(|n| format!("{n}\n")));
    format!("{}{unusual}\n{}", numbers(100..600), numbers(600..1100))
}

#[test]
fn a_disagreement_is_shrunk_shown_and_saved_with_the_command_that_runs_it() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/examples/unlucky/a.txt", "1 2");
    sandbox.write("inputs/unlucky.txt", numbers_around("13").replace('\n', "\r\n"));
    let ran = sandbox.run("compare unlucky").has_row(1, "plain 13").has_row(1, "fast 0");
    assert!(ran.stdout.contains("part 2 of inputs") && ran.stdout.contains("may break a promise"));
    assert!(!ran.stderr.contains("parsing"), "{}", ran.stderr);
    assert_eq!(sandbox.read("inputs/unlucky.small.txt"), "13\n");

    let command = ran.stdout.lines().find_map(|line| line.trim().strip_prefix("cargo xtask run "));
    sandbox.run(command.unwrap()).prints("13\n");
}

#[test]
fn json_has_the_small_input_or_nulls() {
    let sandbox = Sandbox::new();
    sandbox.write("named.txt", "5 13 7 13");
    let ran = sandbox.run("compare unlucky named.txt --json --skip 1").says("--skip=1");
    let [object] = &ran.json()[..] else { panic!("expected one object") };
    assert_eq!((ran.code, &object["id"], &object["part"]), (Some(1), &json!("unlucky"), &json!(2)));
    assert_eq!(object["answers"], json!({ "plain": "13", "fast": "0" }));
    assert_eq!(object["input"], sandbox.read("inputs/unlucky.small.txt"));
    assert_eq!(object["input"].as_str().unwrap().len(), "7 13".len());

    for args in ["unlucky named.txt --part 1", "agrees named.txt"] {
        let ran = sandbox.run(&format!("compare {args} --json"));
        let object = &ran.json()[0];
        assert_eq!(ran.code, Some(0));
        assert!(
            ["part", "input", "answers"].iter().all(|&key| object.get(key) == Some(&Value::Null))
        );
    }
}

#[test]
fn a_panic_stays_that_panic() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/panics.txt", numbers_around("13"));
    let ran = sandbox.run("compare panics").has_row(1, "fast none: panicked: oops");
    assert!(ran.stdout.contains("rivals.rs:"), "{}", ran.stdout);
    // One number would be smaller, and panics with the same words in another place.
    let small = sandbox.read("inputs/panics.small.txt");
    assert!(small.lines().count() == 2 && small.lines().any(|line| line == "13"), "{small}");
}

#[test]
fn a_candidate_on_which_an_engine_loops_is_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/sleeps.txt", "4\n5\n13\n6\n");
    sandbox.run("compare sleeps").has_row(1, "The engines disagree");
    let small = sandbox.read("inputs/sleeps.small.txt");
    assert!(small.lines().count() == 2 && small.ends_with("\n13\n"), "{small}");
}

#[test]
fn further_inputs_and_a_parts_own_input_are_compared() {
    for name in ["unlucky/friend.txt", "unlucky.part2.txt"] {
        let sandbox = Sandbox::new();
        sandbox.write("inputs/unlucky.txt", "1 2").write(format!("inputs/{name}"), "1 13");
        sandbox.run("compare unlucky").has_row(1, "plain 13");
    }
}

#[test]
fn a_generator_finds_a_fault_with_no_input_at_all() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("compare random").has_row(1, "plain 13").says("a generated input");
    assert!(!ran.stderr.contains("generating"), "{}", ran.stderr);
    sandbox.run("compare barren").fails(1, "the generator, at size 1: panicked").says("no idea");
}

#[test]
fn nothing_to_compare_is_no_pass() {
    let sandbox = Sandbox::new();
    sandbox.run("compare first").fails(2, ".with_engine(");
    sandbox.run("compare agrees").fails(1, "nothing was compared");
    sandbox.run("compare agrees missing.txt").fails(1, "missing.txt");
    sandbox.write("inputs/agrees.txt", "no digit").write("inputs/sleeps.txt", "13");
    sandbox.run("compare agrees").fails(1, "there is no number");
    let ran = sandbox.run("compare sleeps --part 2 --timeout 0.2").fails(1, "nothing was compared");
    ran.says("did not finish");
}

#[test]
#[cfg(unix)]
fn ctrl_c_gives_the_smallest_input_so_far() {
    use nix::sys::signal::{Signal, kill};
    let sandbox = Sandbox::new();
    sandbox.write("inputs/dawdles.txt", numbers_around("1"));
    // A job in a shell's background ignores the signal, and so would a runner that it starts.
    let _handler = signal_hook::iterator::Signals::new([Signal::SIGINT as i32]).unwrap();
    let child = sandbox.command("compare dawdles --json").spawn().unwrap();
    while !sandbox.path("short").exists() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kill(nix::unistd::Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();

    let ran = Ran::from(child.wait_with_output().unwrap());
    let small = sandbox.read("inputs/dawdles.small.txt");
    assert!(ran.code == Some(1) && ran.json()[0]["input"] == small);
    // Left alone, the shrinker would go on to a hundred numbers of one digit.
    assert!((300..2500).contains(&small.len()), "{}", small.len());
}

#[test]
fn two_answers_on_the_real_input_are_preferred_to_a_panic_on_an_example() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/examples/panics/a.txt", "5").write("inputs/panics.txt", "1 -1");
    sandbox.run("compare panics").has_row(1, "plain 0").has_row(1, "fast 2");
}
