//! Conway Cubes at its limits: pictures that are too large, and jobs that only one engine can do.

use super::*;

/// Two gliders that fly apart, so that their picture grows and their work does not.
const PARTING: &str = "###....\n#......\n.#.....\n.....#.\n......#\n....###\n";

impl Ran {
    #[track_caller]
    fn does_not_say(self, phrase: &str) -> Self {
        assert!(!self.stderr.contains(phrase), "{phrase:?} is in {:?}", self.stderr);
        self
    }

    /// Prints `answers`, and fails all the same.
    #[track_caller]
    fn answers_but_fails(self, answers: &str, code: i32, phrase: &str) -> Self {
        assert_eq!((self.code, &*self.stdout), (Some(code), answers), "{}", self.stderr);
        self.says(phrase)
    }
}

#[test]
fn an_empty_grid_takes_the_most_cycles() {
    let empty = "........\n".repeat(8);
    Sandbox::shipped().pipe("day17 --cycles 100000", &empty).prints("Part 1: 0\nPart 2: 0\n");
}

#[test]
fn a_refusal_of_sparse_says_what_bits_needs() {
    let sandbox = Sandbox::shipped();
    sandbox
        .run("day17 --dims 4 --cycles 200")
        .fails(1, "`sparse` cannot do 200 cycles in 4 dimensions: at its rate of growth")
        .says("`bits` needs 795.7 MiB");
    sandbox
        .run("day17 --dims 4 --cycles 200 --engine bits")
        .fails(1, "(`--engine sparse` can, if few cubes stay active): it needs 795.7 MiB");
}

#[test]
fn a_gif_that_no_memory_can_help_leaves_the_answer_and_the_old_file() {
    let sandbox = Sandbox::shipped();
    sandbox.write("glider.txt", GLIDER).write("parting.txt", PARTING).write("a.gif", "GIF89a");
    for (job, code, phrase) in [
        (
            "glider.txt --dims 3 --cycles 60 --max-memory 1M",
            1,
            "the limit is 4096 a side; --cycles",
        ),
        ("glider.txt --cycles 40 --max-memory 4M", 1, "the limit is 4096 a side; --cycles"),
        ("glider.txt --cycles 40 --timeout 600", 1, "the limit is 4096 a side; --cycles"),
    ] {
        let answers = sandbox.run(&format!("day17 {job}")).stdout;
        sandbox
            .run(&format!("day17 {job} --gif a.gif"))
            .answers_but_fails(&answers, code, "error: a.gif is not written: ")
            .says(phrase)
            .does_not_say("--max-memory")
            .does_not_say(".txt:");
        assert!(!answers.is_empty() && sandbox.read("a.gif") == "GIF89a");
    }
    let ran = sandbox.run("day17 glider.txt --cycles 60 --part 1 --gif a.gif --json --save");
    let answer = ran.says("a.gif is not written").json()[0]["answers"][0].to_string();
    assert!(sandbox.read("glider.toml").contains(&format!("part1 = {answer}")));
}

#[test]
fn the_cycles_that_a_gif_is_said_to_hold_fit() {
    let sandbox = Sandbox::shipped();
    let rows = ["###", "#..", ".#."].map(|row| format!("{row}{}##\n", ".".repeat(4072)));
    sandbox.write("wide.txt", rows.concat());
    let job = |cycles| format!("day17 wide.txt --dims 2 --gif a.gif --cycles {cycles}");
    let refusal = sandbox.run(&job(100)).stderr;
    let most = refusal.rsplit(' ').nth(1).unwrap().parse::<usize>().unwrap();
    assert_eq!(sandbox.run(&job(most + 1)).code, Some(1));
    assert_eq!(sandbox.run(&job(most)).code, Some(0));
}

#[test]
fn pictures_and_tables_count_against_the_memory_limit() {
    let sandbox = Sandbox::shipped();
    sandbox.write("parting.txt", PARTING);
    let (job, limit) = ("day17 parting.txt --dims 2 --engine sparse", "--max-memory 20K");
    for (view, code, phrase) in [
        ("--cycles 1000 --show", 1, "--show needs"),
        ("--cycles 1000 --stats", 1, "--stats so far needs"),
        ("--cycles 4 --gif a.gif", 1, "a.gif is not written: the animation so far needs"),
    ] {
        let ran = sandbox.run(&format!("{job} {view} {limit}"));
        ran.answers_but_fails("10\n", code, phrase).says("--max-memory");
        assert_eq!(sandbox.run(&format!("{job} {view} --max-memory 1M")).code, Some(0));
    }
}

/// At 24 bytes a cube, this picture would not fit. Its text comes in many pieces.
#[test]
fn a_picture_takes_a_bit_a_cube() {
    let ran = Sandbox::shipped().run("day17 --dims 4 --cycles 24 --show --max-memory 600K");
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    let blocks: Vec<&str> = ran.stdout.split("\n\n").collect();
    let [_title, slices @ .., answer] = &blocks[..] else { panic!("{}", ran.stdout) };
    let shape = |slice: &str| slice.lines().skip(1).map(str::len).collect::<Vec<_>>();
    assert!(slices.iter().all(|slice| slice.starts_with("z=") && shape(slice) == shape(slices[0])));
    assert_eq!(ran.stdout.matches('#').count().to_string(), answer.trim());
}
