//! Wrong usage, bad input, limits and failing output.

use super::*;

#[test]
fn wrong_usage_is_status_2() {
    let sandbox = Sandbox::shipped();
    for (args, phrase) in [
        ("day71", "did you mean `day17`"),
        ("lfie --steps 2", "did you mean `life`"),
        ("check dya17", "did you mean `day17`"),
        ("bench lief", "did you mean `life`"),
        ("bench --engine warp", "no engine \"warp\""),
        ("day17 --engine warp", "packed"),
        ("day17 --part 3", "has no part 3"),
        ("day17 --cycles -1", "--cycles"),
        ("day17 --steps 1", "--steps"),
        ("day17 --dims 1", "2 to 1000000"),
        ("day17 --dims 30 --engine bits", "`--engine diagram` can"),
        ("day17 --dims 5 --engine dense", "`--engine bits` can"),
        ("day17 --formula --engine bits", "`--engine diagram`"),
        ("life --part 2", "no part 2"),
        ("life --rule B9/S", "B3/S23"),
        ("life --rule B0/S --edge grow", "B0"),
        ("life --threads 0", "--threads"),
        ("life --max-memory lots", "800M"),
    ] {
        sandbox.run(args).fails(2, phrase);
    }
}

#[test]
fn bad_input_names_the_file_the_line_and_the_cause() {
    let sandbox = Sandbox::shipped();
    for (id, text, message) in [
        ("day17", "##\n#\n", "line 2: expected 2 cells as in line 1, found 1"),
        ("day17", "##\n#\x1b[2J\n", r##"line 2, column 2: expected one of "#.", found '\u{1b}'"##),
        (
            "day17",
            "Day 17\n##\n",
            r##"line 1, column 1: expected one of "#.", found 'D' in "Day 17""##,
        ),
        (
            "day17",
            BLINKER,
            r##"line 1, column 1: expected one of "#.", found '3' in "3 3"; this looks like input for `life`"##,
        ),
        ("life", "2 2\n0 1\n1 2\n", "line 3: expected 0 or 1 as value 2, found \"2\""),
        ("life", "Please log in to get your puzzle input.", "line 1: expected a puzzle input"),
    ] {
        let ran = sandbox
            .write("in.txt", text)
            .run(&format!("{id} in.txt"))
            .fails(1, &format!("in.txt: {message}"));
        assert!(!ran.stderr.contains('\x1b'));
    }
}

#[test]
fn jobs_past_the_limits_are_refused() {
    let sandbox = Sandbox::shipped();
    for (args, text, code, phrase) in [
        ("life", "4000000000 4000000000\n", 1, "line 1: a grid 4000000000 wide"),
        ("life", "1000000 1000000\n0", 1, "--max-memory"),
        ("life", "100000000000o!", 1, "line 1: expected a run of 1 to"),
        ("life --engine bits", "o999999999$o!", 1, "--max-memory"),
        ("life", "x = 1, y = 1, rule = B3/S23:T900000000,900000000\no!", 1, "--max-memory"),
        ("life --steps 1000000000000000001", "o!", 2, "over the limit"),
        ("life --engine bits --steps 100000 --max-memory 1M", "b2o$2o$bo!", 1, "--max-memory"),
        ("day17 --cycles 1000000", GLIDER, 2, "over the limit"),
        ("day17 --dims 1000000000000", GLIDER, 2, "outside the limit"),
        ("day17 --cycles 100000", GLIDER, 1, "--max-memory"),
        ("day17 --dims 100 --cycles 40", GLIDER, 1, "--max-memory"),
        ("day17 --dims 100 --cycles 10 --max-memory 1M", GLIDER, 1, "--max-memory"),
        ("day17 --dims 5 --engine sparse --max-memory 1M", GLIDER, 1, "`--engine bits` can"),
    ] {
        sandbox.pipe(args, text).fails(code, phrase);
    }
    let kept = sandbox.pipe("life --rule B3/S23:P3000 --to judge --json --max-memory 9M", "3o!");
    assert_eq!(kept.says("keeping the answer").code, Some(1));
    let large_answer = "life --rule B3/S23:P3000 --to judge --max-memory 9M";
    let streamed = sandbox.pipe(&format!("{large_answer} --timeout 600"), "3o!");
    assert!(streamed.stdout == sandbox.pipe(large_answer, "3o!").stdout, "{}", streamed.stderr);
    assert_eq!((streamed.code, streamed.stdout.len()), (Some(0), 2 * 3000 * 3000));
    let large = "day17 --dims 4 --cycles 30";
    sandbox.run(&format!("{large} --max-memory 100K")).fails(1, "over the memory limit of 100 KiB");
    assert_eq!(sandbox.run(&format!("{large} --max-memory 10M")).code, Some(0));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::shipped();
    sandbox.write("inputs/day17.txt", GLIDER).write("inputs/life.txt", BLINKER);
    for args in ["day17", "day17 --show", "life", "life --json", "list", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            Ran::from(sandbox.command(args).stdout(writer).output().unwrap()).prints("").stderr,
            ""
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_and_an_endless_input_are_errors() {
    let sandbox = Sandbox::shipped();
    for args in ["day17", "life", "day17 --json", "list", "--help"] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        Ran::from(sandbox.command(args).stdout(full).output().unwrap())
            .fails(1, "cannot write to standard output");
    }
    sandbox.run("day17 /dev/zero").fails(1, "NUL byte");
    sandbox.run("life /dev/zero").fails(1, "NUL byte");
}
