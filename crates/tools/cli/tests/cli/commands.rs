//! Each command and option, doing what it should.

use crate::*;

#[test]
fn a_part_an_engine_the_times_and_json() {
    let sandbox = Sandbox::new();
    sandbox.run("tally --part 2 --engine loop --time").prints("3\n").says("loop: parse ");
    let [json] = &sandbox.run("tally --times 2 --json").json()[..] else {
        panic!("expected one line")
    };
    assert!(
        json["id"] == "tally"
            && json["engine"] == "product"
            && json["answers"] == json!(["12", "3"])
    );
    assert!(json["elapsed_ns"].as_u64().is_some());
}

#[test]
fn list_and_completions_name_the_puzzles() {
    let sandbox = Sandbox::new();
    sandbox.run("list").has_row(0, "tally Tally product, loop");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = sandbox.run(&format!("completions {shell}")).stdout;
        assert!(script.contains("tally") && script.contains("times"), "{shell}");
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    for command in ["tally", "list", "all", "check", "compare", "bench", "completions"] {
        let help = Sandbox::new().run(&format!("{command} --help")).stdout;
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("runner {command}")));
    }
}

#[test]
fn all_goes_on_after_a_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/first.txt", "1\n99999999999999999999").write("inputs/second.txt", "4");
    sandbox
        .run("all 2023")
        .has_row(1, "first failed")
        .has_row(1, "second plain 4")
        .says("first.txt: line 2");
}

#[test]
fn saved_answers_are_checked_on_every_engine_that_fits() {
    let sandbox = Sandbox::new();
    sandbox.run("tally --save").fails(2, "beside an input file");
    sandbox.write("inputs/tally.txt", "1 2 3").run("tally --save").prints(SAMPLE_ANSWERS);
    sandbox.run("tally --save --times 1000 --part 1").prints("6000\n");
    sandbox
        .run("check tally")
        .has_row(0, "tally tally 2 loop 3 3 passed")
        .has_row(0, "5 passed, 0 failed, 1 skipped");
    assert_eq!(sandbox.read("inputs/.stars.toml"), "format = 1\n\n[stars]\ntally = 2\n");
}

#[test]
fn further_inputs_are_checked_and_win_no_star() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/first.txt", "1").write("inputs/first/friend.txt", "4 5");
    sandbox.run("check first").has_row(0, "first friend 1 plain 9 unchecked");
    sandbox.run("first inputs/first/friend.txt --save").prints("Part 1: 9\n");
    sandbox.write("inputs/first/other.txt", "4").write("inputs/first/other.toml", "part1 = 5");
    sandbox
        .run("check first")
        .has_row(1, "first friend 1 plain 9 9 passed")
        .has_row(1, "first other 1 plain 5 4 failed");
    sandbox.run("first --example").fails(1, "no examples");
    assert!(!sandbox.path("inputs/.stars.toml").exists());
}

#[test]
fn examples_show_expected_beside_actual() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/examples/tally/a.txt", "1 2 3");
    sandbox
        .run("tally --example")
        .has_row(0, "tally a 2 product 3 unchecked")
        .has_row(0, "0 passed");
    sandbox.write(
        "inputs/examples/tally/a.toml",
        "part1 = 12\noptions = { times = 2 }\n[[case]]\npart2 = 1",
    );
    let ran = sandbox.run("tally --example").has_row(1, "tally a times=2 1 product 12 12 passed");
    ran.has_row(1, "tally a 2 product 1 3 failed");
    sandbox
        .write("inputs/examples/tally/b.txt", "1 2 3")
        .write("inputs/examples/tally/b.toml", "options = { times = 2 }");
    sandbox
        .run("tally inputs/examples/tally/b.txt")
        .prints(SAMPLE_ANSWERS)
        .says("only with --example");
    sandbox.run("tally --example --part 1").has_row(0, "1 passed, 0 failed");
}

#[test]
fn an_example_is_tried_with_an_option_that_is_not_stored_yet() {
    let sandbox = Sandbox::new();
    sandbox
        .write("inputs/examples/tally/a.txt", "1 2 3")
        .write("inputs/examples/tally/a.toml", "part1 = 12");
    sandbox.run("tally --example --times 2").has_row(0, "tally a times=2 1 product 12 12 passed");
    // An answer that was stored for another value says nothing about this one.
    sandbox.write("inputs/examples/tally/a.toml", "part1 = 12\noptions = { times = 2 }");
    sandbox.run("tally --example --times 3").has_row(0, "tally a times=3 1 product 18 unchecked");
}

#[test]
fn stored_answers_that_cannot_be_checked_fail() {
    for (name, toml, phrase) in [
        ("a.toml", "part1 = 1\noptions = { tmies = 1 }", "a.toml: tally has no option \"tmies\""),
        ("a.toml", "part1 = 1\noptions = { times = 'x' }", "invalid value \"x\" for times"),
        ("a.toml", "answer = 1", "a.toml: line 1: expected part1"),
        ("renamed.toml", "part1 = 1", "renamed.txt"),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .write("inputs/examples/tally/a.txt", "1")
            .write(format!("inputs/examples/tally/{name}"), toml);
        assert_eq!(sandbox.run("check tally").says(phrase).code, Some(1));
    }
}

/// The registry refuses some names, and the xtask some ids. Both lists are held to the real command.
#[test]
fn every_name_that_the_runner_takes_is_reserved() {
    let sandbox = Sandbox::new();
    let listed = |args: &str, heading: &str| -> Vec<String> {
        let help = sandbox.run(args).stdout;
        let section = help.split_once(heading).unwrap().1.split("\n\n").next().unwrap();
        let name = |line: &str| {
            let word = line.split_whitespace().find(|word| !word.ends_with(','))?;
            Some(word.trim_start_matches('-').to_owned())
        };
        section.lines().filter_map(name).collect()
    };
    let options =
        [listed("tally --help", "\nOptions:"), listed("bench tally --help", "\nOptions:")];
    let is_refused = |name| {
        const ENGINES: &[puzzle::Engine] = &[puzzle::Engine::new("", |_| Ok(()))];
        let register = || {
            let option: &'static puzzle::AnyOpt = Box::leak(Box::new(puzzle::Opt::flag(name, "")));
            let puzzle = puzzle::Puzzle::new("", "", ENGINES).with_options(vec![option].leak());
            cli::register(puzzle, "", None);
        };
        std::panic::catch_unwind(register).is_err()
    };
    // The last two are the xtask's.
    for name in options.concat().into_iter().chain(["debug".into(), "release".into()]) {
        let taken: &'static str = name.leak();
        assert_eq!(is_refused(taken), !["force", "show", "gif"].contains(&taken), "--{taken}");
    }
    let commands = listed("--help", "\nCommands:");
    assert_eq!(commands, cli_base::RUNNER_COMMANDS);
}
