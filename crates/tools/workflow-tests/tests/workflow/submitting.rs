//! What `submit` sends, and when it asks first.

use crate::stand_in::{INPUT, StandIn, article, site};
use crate::*;

#[test]
fn what_was_shown_is_what_is_sent() {
    let code = r#"use puzzle::*;
        pub const PUZZLE: Puzzle = Puzzle::new("any", "", &[Engine::new("plain", solve)]);
        fn solve(run: &Run) -> Result<()> {
            let v = run.parse(|text| Ok(util::parse::signed::<i64>(text)?))?;
            let mut a = 0;
            run.part1(|| { print!("{}", v.len()); a = v[2]; Ok(v.iter().sum::<i64>()) });
            run.part2(|| match v[0] {
                1 => Ok(a * 3),
                2 => { println!("{v:?}"); unsolved() }
                _ => { println!("5"); std::process::exit(0) }
            });
            Ok(())
        }"#;
    let copy = Copy::new().with_puzzles(&[("2021/1", code)]);
    let server = StandIn::new(|_| article("That's the right answer"));
    expect(copy.client(&server, "submit 2021/1 1"), 1, &["cargo xtask fetch y2021-day01"]);
    for (input, why) in
        [("1 2", "part 1, which failed"), ("2 2 7", "no answer"), ("3 2 7", "exit(0)")]
    {
        copy.write("inputs/y2021-day01.txt", input);
        expect(copy.client(&server, "submit 2021/1 2"), 1, &[why]);
    }
    assert!(server.requests().is_empty());
    copy.write("inputs/y2021-day01.txt", "1 2 7");
    for (part, form) in [(1, "level=1&answer=10"), (2, "level=2&answer=21")] {
        expect(copy.client(&server, &format!("submit 2021/1 {part}")), 0, &["is right"]);
        assert!(server.requests()[0].ends_with(form));
    }
}

#[test]
fn sources_that_are_moved_back_with_their_old_times_are_built_again() {
    let copy = Copy::with_puzzle(PEBBLES, INPUT);
    let server = StandIn::new(site(0));
    copy.expect("new --lib shared", 0, &[]);
    copy.write(MANIFEST, &(copy.read(MANIFEST) + "shared.path = '../../crates/shared'\n"));
    copy.write("crates/shared/src/lib.rs", "pub fn zero() -> i64 { 0 }");
    copy.edit(LIB, ".product()", ".product::<i64>() + shared::zero()");
    for (part, file, old, new) in
        [(1, LIB, ".sum()", ".count() as i64"), (2, "crates/shared/src/lib.rs", "{ 0", "{ 1")]
    {
        crate::copy(&copy.root.join(file), &copy.root.join("aside.rs"));
        copy.edit(file, old, new);
        let changed = copy.expect(&format!("run 2020/7 --part {part}"), 0, &[]);
        fs::rename(copy.root.join("aside.rs"), copy.root.join(file)).unwrap();
        assert!(!changed.starts_with(stand_in::ANSWERS[part - 1]), "{changed}");
        expect(copy.client(&server, &format!("submit 2020/7 {part}")), 0, &["is right"]);
    }
}

#[test]
fn two_commands_at_once_each_run_their_own_puzzle() {
    let copy = Copy::new().with_puzzles(&[("one", PEBBLES), ("other", ECHO)]);
    copy.write("inputs/one.txt", INPUT);
    copy.write("inputs/other.txt", "echo\necho");
    let run_thrice = |args, answer| {
        for _ in 0..3 {
            copy.expect(args, 0, &[answer]);
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| run_thrice("run other", "Part 1: echo"));
        run_thrice("run one", "Part 1: 100");
    });
}

/// Each part's answer is that line of the input.
const ECHO: &str = "pub const PUZZLE: puzzle::Puzzle = puzzle::puzzle!(_, part1, part2);
fn part1(text: &str) -> &str { text.lines().next().unwrap() }
fn part2(text: &str) -> &str { text.lines().nth(1).unwrap() }";

const ECHO_INPUT: &str = "inputs/y2021-day02.txt";

fn with_echo() -> Copy {
    Copy::new().with_puzzles(&[("2021/2", ECHO)])
}

fn always_wrong() -> StandIn {
    StandIn::new(|_| article("That's not the right answer."))
}

#[test]
fn with_no_terminal_a_doubtful_answer_is_sent_only_with_yes() {
    let copy = with_echo();
    let server = always_wrong();
    let submit =
        |args, said| expect(copy.client(&server, &format!("submit 2021/2 {args}")), 1, said);
    copy.write(ECHO_INPUT, "NaN\nNaN");
    submit("2", &["\"NaN\" is doubtful", "the answer of part 1 too", "no number", "--yes sends"]);
    copy.write(ECHO_INPUT, " \n1");
    submit("1", &["it is empty", "nothing was sent"]);

    copy.write(ECHO_INPUT, "21\n22");
    copy.write("inputs/examples/y2021-day02/example.txt", "5");
    copy.write("inputs/examples/y2021-day02/example.toml", "part1 = 6");
    submit("1", &["it gives 5, and not 6", "nothing was sent"]);
    copy.write("inputs/examples/y2021-day02/example.toml", "part1 = ");
    submit("1", &["the examples could not be run", "nothing was sent"]);
    copy.write("inputs/examples/y2021-day02/example.toml", "part1 = 5");
    copy.write("inputs/y2021-day02.proposals.toml", "[[proposal]]\npart = ");
    submit("1", &["the examples could not be run", "proposals.toml", "nothing was sent"]);
    assert!(server.requests().is_empty());
    submit("1 --yes", &["21 is wrong"]);
}

#[test]
fn engines_that_disagree_are_a_doubt_and_a_line_is_stored_as_it_was_sent() {
    let code = r#"use puzzle::*;
        pub const PUZZLE: Puzzle = puzzle!(_, first, _).with_engine("naive", solver!(_, last, _));
        fn first(text: &str) -> &str { text.lines().next().unwrap() }
        fn last(text: &str) -> &str { text.lines().last().unwrap() }"#;
    let copy = Copy::new().with_puzzles(&[("2021/2", code)]);
    let server = StandIn::new(|_| article("That's the right answer"));
    copy.write(ECHO_INPUT, "100\n99\n");
    let said = ["the engines disagree", "cargo xtask compare y2021-day02", "nothing was sent"];
    expect(copy.client(&server, "submit 2021/2 1"), 1, &said);
    assert!(server.requests().is_empty());

    copy.write(ECHO_INPUT, "100 \n100\n");
    expect(copy.client(&server, "submit 2021/2 1"), 0, &["100 is right"]);
    assert!(copy.read("inputs/y2021-day02.toml").contains("part1 = \"100\""));
}

#[test]
fn a_text_by_hand_is_sent_and_a_picture_is_stored_as_itself() {
    let code = r##"pub const PUZZLE: puzzle::Puzzle = puzzle::puzzle!(_, part1, part2);
        fn part1(_: &str) -> &str { "#.\n##" }
        fn part2(_: &str) -> u8 { panic!("gave up") }"##;
    let copy = Copy::new().with_puzzles(&[("2021/5", code)]);
    let server = StandIn::new(|_| article("That's the right answer"));
    copy.write("inputs/y2021-day05.txt", "1");
    expect(copy.client(&server, "submit 2021/5 1"), 1, &["--as TEXT"]);
    expect(copy.client(&server, "submit 2021/5 1 --as L"), 0, &["L is right"]);
    expect(copy.client(&server, "submit 2021/5 2 --as 0"), 1, &["it is 0"]);
    expect(copy.client(&server, "submit 2021/5 2 --as -7"), 0, &["-7 is right"]);
    let answers = copy.read("inputs/y2021-day05.toml");
    assert!(answers.contains("#.\n##") && answers.contains("part2 = \"-7\""), "{answers}");
}

#[test]
#[cfg(unix)]
fn at_a_terminal_it_asks_only_in_doubt_and_no_is_the_default() {
    let copy = with_echo();
    let server = always_wrong();
    // The closure gives whether `submit` has asked, and whether it has sent the answer.
    let submit = |answer: &str, args: &str, typed: &str, why: &str| {
        copy.write(ECHO_INPUT, answer);
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut keyboard = File::from(terminal.master);
        keyboard.write_all(typed.as_bytes()).unwrap();
        let mut command = copy.client(&server, &format!("submit 2021/2 1{args}"));
        command.stdin(terminal.slave);
        let has_asked = expect(command, 1, &[why]).contains("[y/N]");
        let has_sent = !server.requests().is_empty();
        (has_asked, has_sent)
    };
    assert_eq!(submit("Some(5)", "", "\n", "a debug print"), (true, false));
    assert_eq!(submit("0", "", "y\n", "it is 0"), (true, true));
    assert_eq!(submit("inf", " --yes", "", "no number"), (false, true));

    copy.write(
        "inputs/y2021-day02.proposals.toml",
        "[[proposal]]\npart = 1\ninput = '3'\nanswer = '4'",
    );
    assert_eq!(submit("21", "", "n\n", "likeliest example: it gives 3, and not 4"), (true, false));
    copy.write("inputs/examples/y2021-day02/example.txt", "5");
    copy.write("inputs/examples/y2021-day02/example.toml", "part1 = 6");
    assert_eq!(
        submit("21", "", "\n", "the example example fails: it gives 5, and not 6"),
        (true, false)
    );
    copy.write("inputs/examples/y2021-day02/example.toml", "part1 = 5");
    assert_eq!(submit("5", "", "\n", "the answer of an example"), (true, false));
    assert_eq!(submit("21", "", "", "21 is wrong"), (false, true));
}
