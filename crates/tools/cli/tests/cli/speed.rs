//! `bench`. No test here asks that anything be quick.

use crate::*;

#[test]
fn bench_reports_each_engine_that_fits() {
    let lines =
        Sandbox::new().run("bench tally --times 1000 --json").says("loop is left out").json();
    let [line] = &lines[..] else { panic!("expected one line") };
    assert!(line["engine"] == "product" && line["median_ns"].as_u64().is_some());
}

#[test]
fn bench_compares_a_job_with_its_last_and_fails_a_wrong_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/first.txt", "1 2");
    let bench = || sandbox.run("bench first --json").json().remove(0);
    let (once, again) = (bench(), bench());
    assert!(
        once.get("previous_median_ns") == Some(&Value::Null) && once["fresh_processes"] == false
    );
    assert_eq!(again["previous_median_ns"], once["median_ns"]);

    sandbox.write("inputs/first.txt", "1 3");
    assert!(bench()["previous_median_ns"].is_null());
    sandbox.write("inputs/first.toml", "part1 = 3");
    let failed = sandbox.run("bench first").has_row(1, "first plain failed");
    failed.says("part 1 is stored as 3, and gives 4");
}

#[test]
fn a_solver_that_keeps_its_result_is_timed_in_fresh_processes() {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("inputs/caches.txt", "1 2").run("bench caches --json");
    let row = &ran.says("each run gets a fresh process").json()[0];
    // The solver sleeps for this long, so no machine is faster.
    assert!(
        row["median_ns"].as_u64() >= Some(30_000_000) && row["fresh_processes"] == true,
        "{row}"
    );
}
