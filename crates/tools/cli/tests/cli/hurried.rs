//! A puzzle that prints, loops, recurses, exits or shares state gives one answer, and stops no other.

use std::io::{BufRead, BufReader, Read};
use std::process::Child;

use crate::*;

/// A workspace with the input `1 2 7` for each of `ids`.
fn with_inputs(ids: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for id in ids.split_whitespace() {
        sandbox.write(format!("inputs/{id}.txt"), "1 2 7\n");
    }
    sandbox
}

fn add_example(sandbox: &Sandbox, id: &str, text: &str, answers: &str) {
    sandbox.write(format!("inputs/examples/{id}/a.txt"), text);
    sandbox.write(format!("inputs/examples/{id}/a.toml"), answers);
}

/// Reads until a line has `phrase`. It fails if the pipe closes first.
#[track_caller]
fn wait_for(pipe: &mut Option<impl Read>, phrase: &str) {
    // A byte at a time, so that nothing after that line is taken.
    let mut lines = BufReader::with_capacity(1, pipe.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(phrase)), "no line has {phrase:?}");
}

fn finish(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_part_has_one_answer_by_whichever_command() {
    for id in ["shares", "static", "backwards", "chained", "together"] {
        let sandbox = with_inputs(id);
        sandbox.run(id).has_row(0, "Part 1: 7").has_row(0, "Part 2: 21");
        sandbox.run(&format!("{id} --part 1")).prints("7\n");
        sandbox.run(&format!("{id} --part 2")).prints("21\n");
        assert!(sandbox.run(&format!("{id} --part 2 --json")).json()[0]["answers"][0] == "21");
        sandbox.run(&format!("{id} --part 2 --save")).prints("21\n");
        sandbox.run(&format!("check {id}")).has_row(0, &format!("{id} {id} 2 plain 21 21 passed"));
        sandbox.run(&format!("{id} --save"));
        add_example(&sandbox, id, "1 2 7", "part2 = 21");
        sandbox.run(&format!("check {id}")).has_row(0, "3 passed, 0 failed");
    }
}

#[test]
fn an_answer_after_a_failed_part_is_marked_and_a_second_answer_refused() {
    let sandbox = with_inputs("twice");
    sandbox.write("short.txt", "1 2");
    sandbox.run("shares short.txt --part 2").prints("0\n").says("may rely on part 1, which failed");
    assert!(
        sandbox.run("shares short.txt --part 2 --json").json()[0]["parts"][0]["error"].is_string()
    );
    sandbox.run("shares short.txt --part 2 --save").says("part 2 is not saved");
    assert!(!sandbox.path("short.toml").exists());
    sandbox.run("chained short.txt --part 2").fails(1, "needs the result of part 1");
    let ran = sandbox.run("twice --part 1 --json").says("a second answer");
    assert!(ran.code == Some(1) && ran.json()[0]["parts"][0]["answer"].is_null());
}

#[test]
fn answers_outlast_an_exit_after_them() {
    let sandbox = with_inputs("leaves");
    sandbox.run("leaves --save").has_row(0, "Part 1: 10").says("its answer is empty");
    sandbox.run("check leaves").has_row(0, "1 passed, 0 failed");
    let ran = sandbox.pipe("leaves --json", "4 5");
    let json = &ran.json()[0];
    assert!(ran.code == Some(1) && json["answers"][0] == "9", "{json}");
    assert_eq!(json["error"], "standard input: the solver called exit(3)");
}

#[test]
fn what_a_solver_prints_goes_to_standard_error() {
    let sandbox = with_inputs("prints reads");
    for supervised in ["", "--timeout 60"] {
        assert_eq!(
            sandbox.run(&format!("prints --part 1 {supervised}")).prints("10\n").stderr,
            "3\n"
        );
        sandbox.run(&format!("prints --part 2 {supervised}")).prints("").says("[1, 2, 7]");
    }
    let [json] = &sandbox.run("prints --json").says("[1, 2, 7]").json()[..] else { panic!() };
    assert!(json["answers"] == json!(["10", "unsolved"]) && json["parts"][1]["answer"].is_null());
    assert_eq!(sandbox.run("bench prints --json").json().len(), 1);
    sandbox.pipe("reads - --save", "1").fails(2, "beside an input file");
    sandbox.pipe("prints --part 1 --timeout 60", "4 5").prints("9\n");
    sandbox.pipe("reads inputs/reads.txt", "for\nthe solver\n").prints("Part 1: 2\n");
    sandbox.pipe("all reads", "not for the solver\n").has_row(0, "reads plain 0");
}

#[test]
fn bench_shows_what_a_solver_prints_once_and_not_for_each_repeat() {
    let ran = with_inputs("prints").run("bench prints").has_row(0, "prints plain");
    assert_eq!(ran.stderr.matches("[1, 2, 7]").count(), 1);
}

#[test]
fn a_missing_or_empty_input_gives_no_answer() {
    let sandbox = with_inputs("");
    add_example(&sandbox, "cycles", "\u{feff} \r\n", "# part1 = 0");
    for ran in [
        sandbox.run("cycles").fails(1, "has no input"),
        sandbox
            .run("unwritten")
            .prints("Part 1: unsolved\nPart 2: unsolved\n")
            .says("has no input"),
        sandbox.run("all 2023").has_row(0, "first no input"),
        sandbox.run("all unwritten").has_row(0, "unwritten unsolved unsolved"),
        sandbox.run("cycles --example").prints("").says("paste one into"),
        sandbox.run("check cycles --json").prints(""),
        sandbox.write("inputs/cycles.txt", "\n").run("cycles --json").fails(1, "is empty"),
    ] {
        assert!(!ran.stderr.contains("run on empty text"));
    }
    add_example(&sandbox, "cycles", "", "part1 = 3");
    sandbox.run("check cycles").has_row(1, "0 passed, 1 failed").says("a.txt: the input is empty");
}

#[test]
fn a_part_without_a_stored_answer_gets_a_short_try_and_fails_nothing() {
    let sandbox = with_inputs("");
    for (id, answers, row, error) in [
        ("cycles", "part1 = 3", "2 plain failed unchecked", "part 2: timed out after 1s"),
        ("between", "part1 = 3", "2 plain failed unchecked", "part 2: timed out after 1s"),
        ("slow-start", "part2 = 3", "1 plain failed unchecked", "part 1: timed out after 1s"),
        ("exits", "part2 = 3", "1 plain failed unchecked", "part 1: the solver called exit(0)"),
    ] {
        add_example(&sandbox, id, "3", answers);
        let ran = sandbox.run(&format!("{id} --example")).has_row(0, &format!("{id} a {row}"));
        ran.has_row(0, "1 passed, 0 failed").says(error);
    }
    sandbox.run("between --example --part 1").has_row(0, "1 passed, 0 failed");
}

#[test]
fn a_crash_an_exit_or_a_timeout_fails_one_row() {
    let sandbox = with_inputs("deep exits shares");
    sandbox.run("deep --part 1").prints("1000000\n");
    sandbox.write("inputs/exits.toml", "part1 = 10\npart2 = 10");
    let checked = sandbox.run("check exits").says("exits.txt: part 1: the solver called exit(0)");
    checked.has_row(1, "exits exits 1 plain 10 failed failed").has_row(1, "1 passed, 1 failed");
    sandbox.run("exits").fails(1, "exits.txt: part 1: the solver called exit(0)");
    sandbox.run("exits --part 2").fails(1, "part 1, which runs first: the solver called exit(0)");
    sandbox.run("exits --save").fails(1, "exit(0)");
    sandbox.run("bench exits").has_row(1, "exits plain failed").says("exit(0)");
    let all = finish(sandbox.command("all").env("PUZZLES", "deep exits shares").spawn().unwrap())
        .says("deep: inputs")
        .says("stack overflow");
    all.has_row(1, "deep plain 1000000 failed")
        .has_row(1, "exits plain failed")
        .has_row(1, "shares plain 7 21");

    let sandbox = with_inputs("shares");
    sandbox.write("inputs/cycles.txt", "3");
    let all = finish(
        sandbox
            .command("all --timeout 1 --jobs 2")
            .env("PUZZLES", "cycles shares")
            .spawn()
            .unwrap(),
    )
    .says("part 2: timed out after 1s");
    all.has_row(1, "cycles plain 3 failed").has_row(1, "shares plain 7 21");
    sandbox.run("bench cycles --timeout 0.1").has_row(1, "cycles plain failed").says("timed out");
}

#[test]
fn rows_come_as_they_finish_and_a_slow_job_is_named() {
    let sandbox = with_inputs("shares waits first");
    let mut all = sandbox.command("all").env("PUZZLES", "shares waits first").spawn().unwrap();
    wait_for(&mut all.stdout, "shares");
    wait_for(&mut all.stderr, "still running waits");
    sandbox.write("go", "");
    finish(all).has_row(0, "waits plain 10").has_row(0, "first plain 10");
}

/// Standard error closes only when the last process that has it is gone.
#[test]
fn no_child_outlives_the_runner_or_its_timeout() {
    let sandbox = with_inputs("spawns");
    let mut runner = sandbox.command("all spawns").spawn().unwrap();
    wait_for(&mut runner.stderr, "waiting for go");
    runner.kill().unwrap();
    assert_ne!(finish(runner).code, Some(0));
    sandbox.run("spawns --timeout 0.5").fails(1, "timed out after 500ms");

    let mut under_xtask = sandbox.command("spawns");
    let mut runner =
        under_xtask.env("RUNNER_PARENT_PIPE", "1").stdin(Stdio::piped()).spawn().unwrap();
    wait_for(&mut runner.stderr, "waiting for go");
    assert_eq!(finish(runner).code, Some(1));
}

#[test]
fn a_process_that_the_solver_leaves_behind_does_not_hide_its_exit() {
    with_inputs("abandons").run("abandons --timeout 60").fails(1, "the solver called exit(3)");
}

#[test]
fn the_xtasks_open_pipe_is_not_taken_for_the_input() {
    let sandbox = with_inputs("first");
    let mut command = sandbox.command("first");
    let mut runner = command.env("RUNNER_PARENT_PIPE", "1").stdin(Stdio::piped()).spawn().unwrap();
    let _parent_pipe = runner.stdin.take();
    finish(runner).prints("Part 1: 10\n");
}

#[test]
fn totals_are_whole_and_memory_is_the_jobs_own() {
    let sandbox = with_inputs("between shares");
    // The puzzle sleeps for this long outside its parts, so no machine is faster.
    let is_whole = |nanos: &Value| nanos.as_u64().unwrap() >= 50_000_000;
    let holds_64_mib = |json: &Value| json["peak_memory"].as_u64().unwrap() >= 64 << 20;
    let all =
        ["between", "shares"].map(|id| sandbox.run(&format!("all {id} --json")).json().remove(0));
    let of = |id: &str| all.iter().find(|json| json["id"] == id).unwrap();
    assert!(is_whole(&of("between")["elapsed_ns"]) && holds_64_mib(of("between")));
    assert!(!holds_64_mib(of("shares")));
    let bench = &sandbox.run("bench between --json").json()[0];
    assert!(is_whole(&bench["median_ns"]) && holds_64_mib(bench));
    sandbox.run("between --time").says(", other ").says(", total ").says(", peak memory ");
    with_inputs("static").run("bench static").says("may keep state");
}

#[test]
fn saves_at_once_and_an_edit_during_a_run_are_all_kept() {
    let sandbox = with_inputs("options waits");
    let save = |n| sandbox.command(&format!("options --save --force {n}")).spawn().unwrap();
    for running in Vec::from_iter((1..=6).map(save)) {
        finish(running);
    }
    sandbox.run("check options").has_row(0, "6 passed, 0 failed");

    let mut run = sandbox.command("waits --save").spawn().unwrap();
    wait_for(&mut run.stderr, "waiting for go");
    sandbox.write("inputs/waits.toml", "part2 = 5 # typed meanwhile\n").write("go", "");
    finish(run).prints("Part 1: 10\n");
    let saved = sandbox.read("inputs/waits.toml");
    assert!(saved.contains("part2 = 5 # typed meanwhile") && saved.contains("part1 = \"10\""));

    fs::remove_file(sandbox.path("go")).unwrap();
    let mut run = sandbox.command("waits --save").spawn().unwrap();
    wait_for(&mut run.stderr, "waiting for go");
    sandbox.write("inputs/waits.txt", "another input 5").write("go", "");
    finish(run).has_row(1, "Part 1: 10").says("changed during the run");
}

#[test]
fn two_spellings_of_a_number_are_one_case_and_a_read_only_file_stays() {
    let sandbox = with_inputs("options");
    sandbox.write("inputs/options.toml", "options = { size = '+6' }\npart1 = '6/'");
    for options in ["--size 6", "--size 06", "--code 6", "--code 06"] {
        sandbox.run(&format!("options --save {options}"));
    }
    sandbox.run("check options").has_row(0, "3 passed, 0 failed");

    let (path, before) = (sandbox.path("inputs/options.toml"), sandbox.read("inputs/options.toml"));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    sandbox.run("options --save").has_row(1, "Part 1: 0/").says("options.toml: it is read-only");
    assert_eq!(sandbox.read("inputs/options.toml"), before);
}

#[test]
fn a_parse_error_has_the_right_line_or_none() {
    let sandbox = with_inputs("");
    sandbox.pipe("copies", "1\n2\n3 4\n").fails(1, "standard input: line 3: expected 1 numbers");
    sandbox.pipe("copies", "1\n2\n3,0 4\n").fails(1, "standard input: expected 1 numbers");
    sandbox.write("a.txt", "1\n2\n3 4\n").run("bench copies -i a.txt").says("a.txt: line 3: ");
}

#[test]
fn a_year_or_a_day_chooses_puzzles_and_all_marks_them() {
    let sandbox = with_inputs("first second");
    sandbox.run("2023/09").prints("Part 1: 10\n");
    sandbox.run("2023").fails(2, "such as 2023/1");
    sandbox.run("all 2022").fails(2, "no puzzle of 2022");
    sandbox.write("inputs/first.toml", "part1 = 10").write("inputs/second.toml", "part1 = 11");
    for command in ["list", "all", "check", "bench"] {
        let lines = sandbox.run(&format!("{command} 2023 --json")).json();
        assert!(lines.iter().map(|line| &line["id"]).eq(&["first", "second"]), "{command}");
    }
    let all = sandbox.run("all 2023").has_row(1, "2 puzzles in").says("part 1 is stored as 11");
    let ends: Vec<_> = all.stdout.lines().filter_map(|line| line.split("  ").last()).collect();
    assert!(ends[1].ends_with("passed") && ends[2].ends_with("failed"), "{}", all.stdout);
    assert!(all.stdout.ends_with(": 1 passed, 1 failed\n"));
    assert!(sandbox.run("--help").stdout.lines().count() <= 30);
}

#[test]
fn a_picture_counts_as_its_letters() {
    let sandbox = with_inputs("draws");
    sandbox.run("draws").has_row(0, "#..#.####").says("part 1 reads as HL");
    sandbox.write("inputs/draws.toml", "part1 = 'HL'");
    sandbox.run("check draws").has_row(0, "draws draws 1 plain HL HL passed");
    sandbox.write("inputs/draws.toml", "part1 = 'HI'");
    sandbox.run("all draws").has_row(1, "draws plain HL");
}

#[test]
fn proposals_are_tried_and_fail_nothing() {
    let sandbox = with_inputs("");
    let proposal = |(part, input, answer): (u8, &str, &str)| {
        format!("[[proposal]]\npart = {part}\ninput = '{input}'\nanswer = '{answer}'\n")
    };
    let proposals = [(1, "5", "9"), (1, "4 5", "9"), (2, "3", "8")].map(proposal).concat();
    sandbox.write("inputs/cycles.proposals.toml", proposals);
    let ran = sandbox.run("cycles --example").has_row(0, "cycles page, guess 2 1 plain 9 9 agrees");
    ran.has_row(0, "cycles page, guess 3 2 plain 8 failed differs")
        .has_row(0, "0 passed, 0 failed");
    let [small, row] = &sandbox.run("cycles --example --part 1 --json").json()[..] else {
        panic!()
    };
    assert!(small["result"] == "differs" && small["number"] == 1);
    assert!(row["proposed"] == true && row["text"] == "4 5" && row["actual"] == "9");
    sandbox.run("check cycles --json").prints("");

    add_example(&sandbox, "cycles", "1 1", "part1 = 2");
    assert!(!sandbox.run("cycles --example --part 1").stdout.contains("guess"));
}

#[test]
fn hidden_files_are_no_examples() {
    let sandbox = with_inputs("");
    add_example(&sandbox, "first", "1 1", "part1 = 2");
    sandbox.write("inputs/examples/first/._a.txt", b"\0\x05\x16\x07");
    sandbox.write("inputs/examples/first/._a.toml", b"\0\x05\x16\x07");
    sandbox.run("check first").has_row(0, "1 passed, 0 failed");
}

#[test]
fn a_solver_that_eats_memory_is_stopped_at_the_limit() {
    let sandbox = with_inputs("eats");
    let over = "over the memory limit of 30 MiB";
    sandbox.run("eats --max-memory 30M").has_row(1, "Part 1: 1").says(over);
    sandbox
        .run("all eats --max-memory 30M")
        .has_row(1, "eats plain 1 failed")
        .says("part 2: the solver is over");
    sandbox.pipe("eats --part 1 --max-memory 30M --timeout 60", "50").fails(1, over);
    // The 512 MiB of the shipped puzzles do not hold for another.
    sandbox.pipe("eats --part 1 --timeout 60", "530").has_row(0, "530");
}

#[test]
fn a_thread_that_holds_the_streams_hangs_no_run() {
    let sandbox = with_inputs("locks");
    for args in ["locks --time", "locks --time --timeout 60"] {
        sandbox.run(args).prints("Part 1: 10\nPart 2: 10\n").says("total");
    }
}

#[test]
fn a_fault_in_the_solvers_own_text_does_not_blame_the_input() {
    let sandbox = with_inputs("literal");
    for args in ["literal", "literal --timeout 60"] {
        assert!(!sandbox.run(args).fails(1, "40 50").stderr.contains("literal.txt"));
    }
}

#[test]
fn a_large_example_that_differs_is_shown_beside_a_small_one_that_agrees() {
    let sandbox = with_inputs("");
    let proposal = |(input, answer)| {
        format!("[[proposal]]\npart = 1\ninput = '{input}'\nanswer = '{answer}'\n")
    };
    let proposals = [("1 2", 4), ("1 2", 3), ("10 20", 31), ("10 20", 3)].map(proposal).concat();
    sandbox.write("inputs/first.proposals.toml", proposals);
    add_example(&sandbox, "first", "", "# part1 = 0");
    let results = || {
        Vec::from_iter(
            sandbox
                .run("first --example --json")
                .json()
                .iter()
                .map(|row| format!("{} {}", row["input"], row["result"]).replace('"', "")),
        )
    };
    assert_eq!(results(), ["page, guess 2 agrees", "page, guess 3 differs"]);
    add_example(&sandbox, "first", "1 2\r\n", "part1 = 3");
    assert_eq!(results(), ["a passed", "page, guess 3 differs"]);
    sandbox.write("inputs/first.toml", "part1 = 7");
    assert_eq!(results(), ["a passed"]);
}

#[test]
fn an_example_for_part_2_is_judged_after_part_1_unless_that_fails_on_it() {
    let sandbox = with_inputs("");
    add_example(&sandbox, "spoils", "1 2 7", "part2 = 1");
    sandbox.run("spoils --example --part 2").has_row(1, "spoils a 2 plain 1 8 failed");
    add_example(&sandbox, "spoils", "1", "part2 = 1");
    sandbox.run("spoils --example --part 2").has_row(0, "spoils a 2 plain 1 1 passed");
}

#[test]
fn none_fails_a_part_that_was_solved_and_unsolved_does_not() {
    let sandbox = with_inputs("finds");
    add_example(&sandbox, "finds", "1 2", "part1 = 0");
    sandbox.run("finds --example").has_row(0, "finds a 1 plain 0 unsolved unsolved");
    sandbox.write("inputs/finds.txt", "1 2").write("inputs/finds.toml", "part1 = 2\npart2 = 5");
    sandbox.run("finds").prints("Part 1: unsolved\nPart 2: unsolved\n");
    let why = "part 1 is stored as 2, and gives `None`";
    sandbox.run("check finds").has_row(1, "0 passed, 2 failed, 1 unsolved").says(why);
    assert!(
        sandbox.run("all finds").says(why).stdout.ends_with("0 passed, 1 failed, 1 unsolved\n")
    );
    sandbox.run("bench finds").has_row(1, "finds plain failed").says(why);
}

#[test]
fn a_copy_of_a_shipped_puzzle_is_not_trusted() {
    with_inputs("copied").run("copied").fails(1, "the solver called exit(0)");
}
