//! Each command and option, doing what it should.

use crate::*;

#[test]
fn parts_engines_times_and_json() {
    let sandbox = Sandbox::new();
    sandbox.run("life").prints("0 0 0 0\n1 0 1 0\n0 1 1 0\n");
    sandbox.run("day17 --part 2 --engine packed --time").prints("848\n").says("packed: parse ");
    for (args, id, engine, answers) in [
        ("day17", "day17", "bits", &["112", "848"][..]),
        ("day17 --part 2 --stats", "day17", "bits", &["848"]),
        ("day17 --dims 15", "day17", "diagram", &["39814275072"]),
        ("day17 --dims 2 --cycles 1000", "day17", "sparse", &["5"]),
        ("life --engine two-bit", "life", "two-bit", &["0 0 0 0\n1 0 1 0\n0 1 1 0"]),
    ] {
        let [json] = &sandbox.run(&format!("{args} --json")).json()[..] else {
            panic!("expected one line")
        };
        assert!(
            json["id"] == id && json["engine"] == engine && json["answers"].members().eq(answers),
            "{json}"
        );
        assert!(json["elapsed_ns"].as_u64().is_some());
    }
}

#[test]
fn list_and_completions_name_the_puzzles() {
    let sandbox = Sandbox::new();
    sandbox.run("list").has_row(0, "day17 Conway Cubes bits, diagram, packed, sparse, dense");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = sandbox.run(&format!("completions {shell}")).stdout;
        assert!(script.contains("day17") && script.contains("cycles"), "{shell}");
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    for command in ["day17", "life", "list", "all", "check", "bench", "completions"] {
        let help = Sandbox::new().run(&format!("{command} --help")).stdout;
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("runner {command}")));
    }
}

#[test]
fn all_goes_on_after_a_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/day17.txt", "#?");
    sandbox
        .run("all")
        .has_row(1, "day17 failed")
        .has_row(1, "life bits (3 lines)")
        .says("day17.txt: line 1");
}

#[test]
fn saved_answers_are_checked_on_every_engine() {
    let sandbox = Sandbox::new();
    sandbox.run("day17 --save").fails(2, "beside an input file");
    sandbox.write("inputs/day17.txt", GLIDER).write("inputs/life.txt", BLINKER);
    sandbox.run("day17 --save").prints(GLIDER_ANSWERS);
    sandbox.run("day17 --save --dims 15").prints("39814275072\n");
    sandbox.run("life --save --threads 2").prints(BLINKER_TURNED);
    assert!(!sandbox.read("inputs/life.toml").contains("threads"));
    sandbox
        .run("check day17")
        .has_row(0, "day17 day17 2 dense 848 848 passed")
        .has_row(0, "12 passed, 0 failed, 3 skipped");

    sandbox.write("inputs/life.txt", "3 3\n000\n111\n000");
    sandbox.run("check life").has_row(1, "0 passed, 2 failed").has_row(1, "2 1 1 1 0 1 0");
    sandbox.run("life --save").says("part 1 was stored as");
    sandbox.run("check life").has_row(0, "2 passed, 0 failed");
}

#[test]
fn examples_show_expected_beside_actual() {
    let sandbox = Sandbox::new();
    sandbox.run("day17 --example").fails(1, "no examples");
    sandbox.write("inputs/examples/day17/a.txt", GLIDER);
    sandbox
        .run("day17 --example")
        .has_row(0, "day17 a 2 bits 848 unchecked")
        .has_row(0, "0 passed");
    sandbox.write(
        "inputs/examples/day17/a.toml",
        "part1 = 11\noptions = { cycles = 1 }\n[[case]]\npart2 = 1",
    );
    sandbox
        .run("day17 --example")
        .has_row(1, "day17 a cycles=1 1 bits 11 11 passed")
        .has_row(1, "day17 a 2 bits 1 848 failed");
    sandbox
        .write("inputs/examples/day17/b.txt", GLIDER)
        .write("inputs/examples/day17/b.toml", "options = { cycles = 1 }");
    sandbox
        .run("day17 inputs/examples/day17/b.txt")
        .prints(GLIDER_ANSWERS)
        .says("only with --example");
    sandbox.run("day17 --example --part 1").has_row(0, "1 passed, 0 failed");
}

#[test]
fn stored_answers_that_cannot_be_checked_fail() {
    for (name, toml, phrase) in [
        ("a.toml", "part1 = 1\noptions = { cylces = 1 }", "a.toml: day17 has no option \"cylces\""),
        ("a.toml", "part1 = 1\noptions = { cycles = 'x' }", "invalid value \"x\" for cycles"),
        ("a.toml", "part1 = 1\noptions = { gif = 'a.gif' }", "cannot be stored"),
        ("a.toml", "part2 = 1\noptions = { dims = 3 }", "has no part 2"),
        ("a.toml", "answer = 1", "a.toml: line 1: expected part1"),
        ("renamed.toml", "part1 = 1", "renamed.txt"),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .write("inputs/examples/day17/a.txt", GLIDER)
            .write(format!("inputs/examples/day17/{name}"), toml);
        assert_eq!(sandbox.run("check day17").says(phrase).code, Some(1));
    }
}

#[test]
fn bench_reports_each_engine_that_fits() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", "#");
    let lines = sandbox
        .run("bench day17 -i one.txt --dims 7 --cycles 1 --json")
        .says("packed is left out")
        .json();
    assert!(lines.iter().map(|line| &line["engine"]).eq(&["bits", "diagram"]));
    assert!(lines.iter().all(|line| line["id"] == "day17" && line["median_ns"].as_u64().is_some()));
    sandbox.run("bench --engine two-bit").has_row(0, "life two-bit");
}

#[test]
fn stats_and_slices_state_their_coordinates() {
    let ran = Sandbox::new().run("day17 --part 1 --cycles 1 --stats --show");
    let slices = "z=-1\n#..\n..#\n.#.\n\nz=0\n#.#\n.##\n.#.\n\nz=1\n#..\n..#\n.#.\n\n11\n";
    let ran = ran
        .has_row(0, "1 11 x 0..2, y 1..3, z -1..1 40.74%")
        .has_row(0, "3D: x 0..2 across, y 1..3 down");
    assert!(ran.stdout.ends_with(slices), "{}", ran.stdout);
}

#[test]
fn a_gif_leaves_the_answer_alone_and_replaces_only_a_gif() {
    let sandbox = Sandbox::new();
    sandbox.run("day17 --gif a.gif").prints(GLIDER_ANSWERS);
    let cubes = sandbox.read("a.gif");
    sandbox
        .pipe("life --gif a.gif --show", BLINKER)
        .prints(BLINKER_TURNED)
        .says("--show needs a terminal");
    assert!(
        cubes.starts_with("GIF89a")
            && sandbox.read("a.gif").starts_with("GIF89a")
            && sandbox.read("a.gif") != cubes
    );
    sandbox.write("notes.txt", "mine").run("life --gif notes.txt").fails(1, "no GIF");
    assert_eq!(sandbox.read("notes.txt"), "mine");
}

/// `Opt::new` refuses some names, and the xtask some ids. Both lists are held to the real command.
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
        [listed("day17 --help", "\nOptions:"), listed("bench day17 --help", "\nOptions:")];
    for name in options.concat() {
        let taken: &'static str = name.leak();
        let is_refused = std::panic::catch_unwind(|| puzzle::Opt::flag(taken, "")).is_err();
        // A puzzle may have had this name before the runner did, and keeps it.
        assert_eq!(is_refused, taken != "timeout", "--{taken}");
    }
    let mut commands = listed("--help", "\nCommands:");
    commands.retain(|name| name != "day17" && name != "life");
    assert_eq!(commands, store::RUNNER_COMMANDS);
}
