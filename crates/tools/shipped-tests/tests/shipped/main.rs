//! The two shipped puzzles on the command line.

mod cubes;
mod faults;
mod manual;
#[cfg(unix)]
#[path = "../../../cli/tests/cli/on_terminal.rs"]
mod on_terminal;
#[path = "../../../cli/tests/cli/sandbox.rs"]
mod sandbox;

use std::fs;
use std::path::Path;

use serde_json::json;

use sandbox::{Ran, Sandbox};

const GLIDER: &str = ".#.\n..#\n###\n";
const GLIDER_ANSWERS: &str = "Part 1: 112\nPart 2: 848\n";
const BLINKER: &str = "3 3\n0 1 0\n0 1 0\n0 1 0\n";
const BLINKER_TURNED: &str = "0 0 0\n1 1 1\n0 0 0\n";

impl Sandbox {
    fn shipped() -> Self {
        Self::with_runner(env!("CARGO_BIN_EXE_shipped"))
    }
}

#[test]
fn parts_engines_times_and_json() {
    let sandbox = Sandbox::shipped();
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
            json["id"] == id && json["engine"] == engine && json["answers"] == json!(answers),
            "{json}"
        );
        assert!(json["elapsed_ns"].as_u64().is_some());
    }
}

#[test]
fn saved_answers_are_checked_on_every_engine() {
    let sandbox = Sandbox::shipped();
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
    sandbox.run("life --save --force").says("part 1 was stored as");
    sandbox.run("check life").has_row(0, "2 passed, 0 failed");
}

#[test]
fn stats_and_slices_state_their_coordinates() {
    let ran = Sandbox::shipped().run("day17 --part 1 --cycles 1 --stats --show");
    let slices = "z=-1\n#..\n..#\n.#.\n\nz=0\n#.#\n.##\n.#.\n\nz=1\n#..\n..#\n.#.\n\n11\n";
    let ran = ran
        .has_row(0, "1 11 x 0..2, y 1..3, z -1..1 40.74%")
        .has_row(0, "3D: x 0..2 across, y 1..3 down");
    assert!(ran.stdout.ends_with(slices), "{}", ran.stdout);
}

#[test]
fn a_gif_leaves_the_answer_alone_and_replaces_only_a_gif() {
    let sandbox = Sandbox::shipped();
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

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    let sandbox = Sandbox::shipped();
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

#[test]
#[cfg(unix)]
fn lifes_own_animation_gives_the_terminal_back() {
    use nix::sys::signal::Signal::SIGTERM;
    use std::os::unix::process::ExitStatusExt;
    let sandbox = Sandbox::shipped();
    let mut run = on_terminal::OnTerminal::start(sandbox.command("life --show --steps 1000"));
    run.shows("step 0/1000");
    run.signal(SIGTERM);
    assert_eq!(run.end().signal(), Some(SIGTERM as i32));
}

#[test]
fn a_stored_option_that_only_draws_and_a_part_that_is_not_there_fail() {
    for (toml, phrase) in [
        ("part1 = 1\noptions = { stats = true }", "cannot be stored"),
        ("part2 = 1\noptions = { dims = 3 }", "has no part 2"),
    ] {
        let sandbox = Sandbox::shipped();
        sandbox
            .write("inputs/examples/day17/a.txt", GLIDER)
            .write("inputs/examples/day17/a.toml", toml);
        assert_eq!(sandbox.run("check day17").says(phrase).code, Some(1));
    }
}

#[test]
fn compare_finds_the_classic_mistake_on_a_generated_grid_of_at_most_3_by_3() {
    // The first input shows no fault. The second does, but its size line keeps it from shrinking.
    for input in ["1 1\n0\n", "3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n"] {
        let sandbox = Sandbox::shipped();
        let ran = sandbox.write("inputs/mistaken.txt", input).run("compare mistaken --json");
        let object = &ran.says("a generated input").json()[0];
        assert_ne!(object["answers"]["bits"], object["answers"]["classic"]);
        let size_line = object["input"].as_str().unwrap().lines().next().unwrap();
        assert!(size_line.split(' ').all(|side| side.parse::<u8>().unwrap() <= 3), "{object}");
    }
}
