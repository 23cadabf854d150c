//! Where a part has no stored answer, the engines are held to each other.

use crate::*;

const DISAGREEMENT: &str = "the engines disagree on part 2: plain gives 15, and fast gives 2; \
    `cargo xtask compare unlucky`";

#[test]
fn check_and_bench_fail_if_two_engines_give_different_answers() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/unlucky.txt", "2 13");
    for stored in ["", "part1 = 2"] {
        sandbox.write("inputs/unlucky.toml", stored);
        sandbox
            .run("check unlucky")
            .has_row(1, "unlucky unlucky 2 fast 15 2 failed")
            .says(DISAGREEMENT);
    }
    sandbox.run("bench unlucky").has_row(1, "unlucky fast failed").says(DISAGREEMENT);

    sandbox.write("inputs/unlucky.txt", "2 12").write("inputs/unlucky.toml", "");
    sandbox.run("check unlucky").has_row(0, "0 passed, 0 failed");
    sandbox.write("inputs/examples/unlucky/a.txt", "2 13");
    sandbox.run("check unlucky").has_row(1, "unlucky a 2 fast 15 2 failed").says(DISAGREEMENT);
}

#[test]
fn an_engine_that_hangs_or_panics_gets_a_short_try_and_fails_nothing() {
    for id in ["sleeps", "panics"] {
        let sandbox = Sandbox::new();
        sandbox.write(format!("inputs/{id}.txt"), "13 2");
        sandbox.run(&format!("check {id}")).has_row(0, "0 passed, 0 failed");
        let json = sandbox.run(&format!("{id} --part 2 --json --CROSS-CHECK")).json();
        assert!(json[0]["answers"][0] == "15" && json[0]["parts"][1]["disagreement"].is_null());
    }
}

#[test]
fn the_site_client_learns_of_an_engine_that_disagrees() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/unlucky.txt", "2 13");
    let json = sandbox.run("unlucky --part 2 --json --CROSS-CHECK").json();
    assert!(json[0]["parts"][1]["disagreement"].as_str().unwrap().starts_with(DISAGREEMENT));
}

#[test]
fn an_engines_second_answer_fails_the_check() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/twice.txt", "1 2").write("inputs/twice.toml", "part1 = 1");
    sandbox.run("check twice").has_row(1, "0 passed, 1 failed").says("a second answer");
}
