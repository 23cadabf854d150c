//! Each format and each quirk of real files, from text to text.

mod common;

use common::{full_sweeps, run, run_long};
use life::PUZZLE;

#[track_caller]
fn refused(input: &str, message: &str) {
    let result = run(input, "");
    assert!(
        result.as_ref().is_err_and(|error| error.contains(message)),
        "{input:?} gave {result:?}"
    );
}

#[test]
fn the_judges_examples() {
    for (before, after) in [
        ("3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n", "0 0 0 0\n1 0 1 0\n0 1 1 0"),
        ("3 3\n0 1 0\n0 1 0\n0 1 0\n", "0 0 0\n1 1 1\n0 0 0"),
        ("2 3\n1 1 0\n1 1 0\n", "1 1 0\n1 1 0"),
        ("1 1\n1\n", "0"),
    ] {
        assert_eq!(run(before, "").unwrap(), after);
    }
}

/// The figures are from the Life Lexicon.
#[test]
fn the_r_pentomino_settles_and_diehard_vanishes() {
    assert_eq!(run_long("b2o$2o$bo!", "steps=1103 count=true").unwrap(), "116");
    assert_ne!(run("6bo$2o$bo3b3o!", "steps=129 count=true").unwrap(), "0");
    assert_eq!(run("6bo$2o$bo3b3o!", "steps=130 count=true").unwrap(), "0");
    assert_eq!(run("6bo$2o$bo3b3o!", "steps=1000000000000 to=judge").unwrap(), "0");
}

#[test]
fn a_glider_is_followed_and_can_be_resumed() {
    let halfway = run_long("#CXRLE Pos=5,-7\nbo$2bo$3o!", "steps=2001").unwrap();
    let end = "#CXRLE Pos=1005,993\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
    assert_eq!(run_long(halfway, "steps=1999").unwrap(), end);
}

#[test]
fn judge_values_may_be_parted_in_many_ways() {
    for text in [
        "2\t3\n1\t0\t1\n0\t1\t1",
        "2,3,\n1,0,1\n0, 1, 1",
        "2;3\n1;0;1\n0;1;1",
        "  2   3\n\n1  0   1 \n\n 0 1 1\n\n",
        "2 3 1 0 1 0 1 1",
        "2 3\n1 0 1 0 1 1\n",
        "2 3\n101\n011",
        "2 3 101 011",
    ] {
        assert_eq!(run(text, "steps=0").unwrap(), "1 0 1\n0 1 1", "{text:?}");
    }
}

#[test]
fn doubtful_judge_input_is_refused() {
    for (text, message) in [
        (
            "My grid\n1 1\n1",
            "line 1: expected a size line `R C`, RLE or a row of cells, found \"My grid\"",
        ),
        ("# grid\n1 1\n1", "line 1: expected the size line"),
        (
            "0 1 0\n0 1 0",
            "line 1: expected the size line `R C`, two numbers from 1 on, found \"0\"",
        ),
        (
            "110\n011",
            "line 1: expected the size line `R C`, two numbers from 1 on, found one number",
        ),
        ("1 1 0\n1 1 0", "is the size line missing?"),
        ("1 1\n1 1", "is the size line missing?"),
        ("-2 2\n", "found \"-2\""),
        ("3 2\n0 1 0\n1 1 0\n", "line 2: expected 2 values, as the size line `3 2` says, found 3"),
        ("2 3\n0 1 0\n1 1\n", "line 3: expected 3 values, as the size line `2 3` says, found 2"),
        ("2 2\n0 1\n", "line 1: the size line `2 2` promises 2 rows, found 1"),
        ("1 2\n0 1\n1 1\n", "line 3: found more rows"),
        ("2 2\n0 1\n0 1 1 0\n", "line 3: expected 2 values"),
        ("2 2 0 1 1", "line 1: expected the size line `R C` alone or with all 4 values, found 3"),
        ("1 3\n10 1\n", "line 2: expected 0, 1 or a whole row of 3 digits, found 2 digits"),
        ("1 2\n0 1.0\n", "line 2: expected 0 or 1 as value 2, found \"1.0\""),
        ("1 2\n0 -1\n", "line 2: expected 0 or 1 as value 2, found \"-1\""),
    ] {
        refused(text, message);
    }
}

#[test]
fn a_fault_anywhere_in_a_long_row_is_found() {
    refused(&format!("2 2\n{}", "0 ".repeat(2 << 20)), "line 2: found far more values");
    let row = "0 1 ".repeat(50);
    for (at, fault) in (0..row.len() - 1).flat_map(|at| [(at, "2"), (at, "!"), (at, "q")]) {
        refused(
            &format!("2 100\n{row}\n{}{fault}{}\n", &row[..at], &row[at + 1..]),
            "line 3: expected 0 or 1",
        );
    }
}

#[test]
fn rle_quirks() {
    for text in [
        &b"x = 3, y = 4, rule = B3/S23\nbo$3o2$o!"[..],
        b"bo$ooo$$o!",
        b"x=3,y=4\nbob$3o$3b$o",
        b"x = 0, y = 0\n$$bo$3o2$o!",
        b"x = 1, y = 1, rule = Life\n3$bo$3o2$o$$! and 3o after it\n5o",
        b"x = 30, y = 40\n.A$3A2$A!",
        b"x = 3, y = 4\nbx$\nxyz2$y!",
        b"# \n#\n#N caf\xE9\n#C x = 9, 3o!\n#D $\n x = 3, y = 4 \n bo$ \n#C inside\n 3o 2\n$o!",
    ] {
        assert_eq!(
            run(text, "steps=0 to=cells").unwrap(),
            ".O.\nOOO\n...\nO..",
            "{}",
            text.escape_ascii()
        );
    }
    assert_eq!(
        run("#N Empty\nx = 0, y = 0\nb!", "").unwrap(),
        "#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n!"
    );
    assert_eq!(run("o12$o!", "steps=0 to=judge").unwrap().lines().count(), 13);
    let long_preamble = format!("{}3o!", "#C words\n".repeat(9000));
    assert_eq!(run(long_preamble, "to=cells").unwrap(), "O\nO\nO");
}

/// Each of these texts has 3 cells in bgolly.
#[test]
fn rle_that_golly_forgives() {
    for text in [
        "03o!",
        "3o3!",
        "x = 3, y = 1\n003o12\n!",
        "x = 3, y = 1\npqw!",
        "x = 3, y = 1\noy\nA!",
        "x = 3, y = 1, rule = B3/S23:\n3o!",
        "x = 3, y = 1, rule = B3/S23:T\n3o!",
        "x = 3, y = 1, rule = B3/S23:P0,0\n3o!",
    ] {
        let expected = "#CXRLE Pos=0,0\nx = 3, y = 1, rule = B3/S23\n3o!";
        assert_eq!(run(text, "steps=0").unwrap(), expected, "{text:?}");
    }
}

#[test]
fn rle_takes_a_position_or_a_rule_from_other_programs_lines() {
    let with = |lines: &str| run(format!("{lines}\nx = 3, y = 1\n3o!"), "steps=0");
    for (lines, position, rule) in [
        ("#R -22 -57", "-22,-57", "B3/S23"),
        ("#N Name\n#P 5 +7", "5,7", "B3/S23"),
        ("#P-1\t2", "-1,2", "B3/S23"),
        ("#P 1 2\n#CXRLE Pos=3,4", "3,4", "B3/S23"),
        ("#CXRLE Pos=3,4\n#R 1 2", "3,4", "B3/S23"),
        ("#R 23/36\n#P 1 2", "1,2", "B36/S23"),
        ("#Rule: HighLife", "0,0", "B36/S23"),
        ("#P\n#R\n#Period 3\n#R and/or more\n#Remark\n#Rule of thumb", "0,0", "B3/S23"),
    ] {
        let expected = format!("#CXRLE Pos={position}\nx = 3, y = 1, rule = {rule}\n3o!");
        assert_eq!(with(lines).unwrap(), expected, "{lines}");
    }
    assert_eq!(
        run("#R -2 0\nx = 1, y = 1, rule = B3/S23:T5,2\no!", "steps=0 to=cells").unwrap(),
        ".....\nO...."
    );
    refused("#P 1\no!", "line 1: expected a place `x y`");
    refused("#R 0 9000000000000000000\no!", "line 1: expected a place `x y` within 2^61");
    refused("#R B2-a/S12\no!", "non-totalistic");
    refused("#P 0 0\n3o$\n#P 9 9\n3o!", "line 3: a position after the first cells");
}

#[test]
fn rle_that_is_cut_off_is_refused() {
    refused("x = 3, y = 3\nbo$2bo", "line 2: the pattern ends without `!` in row 2 of 3");
    refused("x = 3, y = 3\n", "line 1: the pattern ends without `!` in row 1 of 3");
    assert_eq!(run("x = 3, y = 3\nbo$2bo!", "steps=0 count=true").unwrap(), "2");
}

#[test]
fn rle_that_is_cut_off_before_the_cells_of_its_last_row_is_refused() {
    for cells in ["bo$2bo$", "bo$2bo$\n", "bo2$", "bo$2bo$2b"] {
        refused(&format!("x = 3, y = 3\n{cells}"), "the pattern ends without `!` in row 3 of 3");
    }
    refused("x = 3, y = 1\n", "the pattern ends without `!` in row 1 of 1");
    for (cells, population) in [("bo$2bo$3o", "5"), ("bo$2bo$3b", "2"), ("bo$2bo2$", "2")] {
        let text = format!("x = 3, y = 3\n{cells}");
        assert_eq!(run(text, "steps=0 count=true").unwrap(), population);
    }
}

#[test]
fn a_comment_does_not_replace_the_rule_of_an_rle_file() {
    for (lines, rule) in [
        ("x = 3, y = 1, rule = B3/S23\n#R 23/36", "B3/S23"),
        ("x = 3, y = 1, rule = B3/S23\n#r 23/36", "B3/S23"),
        ("x = 3, y = 1, rule = B3/S23:T9,7\n#R B2-a/S12", "B3/S23:T9,7"),
        ("#r 23/36\nx = 3, y = 1, rule = B3/S23", "B3/S23"),
        ("#r 23/36\n#r 23/3\nx = 3, y = 1", "B36/S23"),
        ("x = 3, y = 1\n#r 23/36", "B36/S23"),
    ] {
        let written = run(format!("{lines}\n3o!"), "steps=0").unwrap();
        assert!(written.ends_with(&format!("rule = {rule}\n3o!")), "{lines} gave {written}");
    }
}

#[test]
fn a_comment_may_look_like_a_row_of_a_picture() {
    for text in [
        "#...\nx = 3, y = 1\n3o!",
        "#.#.#\n#C words\n####\nx = 3, y = 1\n3o!",
        "#...\n3o!",
        "#...\n#P 0 0\n***",
    ] {
        assert_eq!(run(text, "steps=0 to=cells").unwrap(), "OOO", "{text:?}");
    }
    assert_eq!(run("#..\n#..\n#..", "").unwrap(), "###");
    for row in [".x.", ".$.", "$..", "O..", "1..", "?.."] {
        refused(&format!("#..\n{row}\n..#"), "line 2, column");
    }
}

#[test]
fn xlife_files_are_refused_by_name() {
    for (text, line) in [
        ("#B a\n#P\n**\n#E\n#I :a 0 0\n#I :a 10 0", 1),
        ("#P\n**\n#B a\n#P\n**\n#E", 3),
        ("#P\n**\n#I glider 10 -5 1 1 0", 3),
        ("#Life 1.05\n#P\n**\n#E", 4),
        ("#N Fleet\n#I glider", 2),
        ("#B a\nx = 2, y = 1\n2o!\n#E\n#I :a 0 0", 1),
        ("x = 2, y = 1\n#I glider 9 9\n2o!", 2),
        ("#R\n0 1\n1 1", 2),
        ("#A\n-3 1\n1 1", 2),
        ("#N Pair\n#R 4 4\n0 1\n1 1", 3),
        ("#P\n**\n#R\n5 5", 4),
        ("#P\n**\n#R 4 4\n5 5", 3),
    ] {
        refused(text, &format!("line {line}: Xlife"));
    }
    let remarks = "#B is for Bill\n#I found it in 1971\n#E pluribus unum\n#In 2 3";
    for text in [format!("{remarks}\n2o!"), format!("#Life 1.05\n{remarks}\n**")] {
        assert_eq!(run(text, "steps=0 count=true").unwrap(), "2");
    }
}

#[test]
fn the_last_rule_of_life_1_05_holds_and_n_is_the_normal_one() {
    for (lines, rule) in [("#R 23/36\n#N", "B3/S23"), ("#N\n#R 23/36", "B36/S23")] {
        let written = run(format!("#Life 1.05\n{lines}\n#P 0 0\n***"), "steps=0").unwrap();
        assert!(written.ends_with(&format!("rule = {rule}\n3o!")), "{lines} gave {written}");
    }
}

/// The reader has a quick way for plain runs, and must hand over to the full one at any byte.
#[test]
fn rle_is_the_same_with_any_counts_and_line_breaks() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut text = "x = 0, y = 0\n".to_owned();
        let mut places = "#Life 1.06\n".to_owned();
        let (mut x, mut y) = (0, 0);
        for _ in 0..rng.usize(1..150) {
            let symbol = *rng.choice(b"bbbbbbbboooooooo.Ax$").unwrap();
            let is_live = b"oAx".contains(&symbol);
            let digits = if rng.u32(..8) > 0 {
                1
            } else if is_live {
                2
            } else {
                rng.u32(1..13)
            };
            let count = rng.u64(1..10u64.pow(digits));
            let zeros = if rng.u32(..20) == 0 { "00" } else { "" };
            // A count keeps `x` and `A` from making one state.
            let written =
                if count > 1 || symbol == b'A' { format!("{zeros}{count}") } else { String::new() };
            for character in written.chars().chain([char::from(symbol)]) {
                text.push(character);
                if rng.u32(..100) == 0 {
                    text.push('\n');
                }
            }
            if is_live {
                places.extend((x..x + count).map(|x| format!("{x} {y}\n")));
            }
            (x, y) = if symbol == b'$' { (0, y + count) } else { (x + count, y) };
        }
        let read = |text: &str| PUZZLE.answers(text, None, &[("steps", "0")]).unwrap();
        assert_eq!(read(&text), read(&places), "{text}");
    }
}

#[test]
fn a_rule_or_a_generation_needs_no_space_before_it() {
    let cells = "$.***$.*.*$.*$\n4 0 0 0 1";
    assert_eq!(run(format!("[M2]\n#RB36/S23\n{cells}"), "count=true").unwrap(), "8");
    assert!(run(format!("[M2]\n#G100\n#Gliders\n{cells}"), "").unwrap().contains("\n#G 101\n"));
    for file in [format!("[M2]\n#R?\n{cells}"), "#Life 1.05\n#R?\n*".into(), "#r?\no!".into()] {
        let with = |line| run(file.replace('?', line), "steps=0 to=rle");
        for rule in ["B36/S23", "b36/s23", "S23/B36", "23/36", "HighLife", "ule: B36/S23"] {
            assert!(with(rule).unwrap().contains("rule = B36/S23\n"), "{file} {rule}");
        }
        for word in ["emark", "ules apply", "ule of thumb"] {
            assert!(with(word).unwrap().contains("rule = B3/S23\n"), "{file} {word}");
        }
        assert!(with("ule: B2-a/S12").unwrap_err().contains("non-totalistic"), "{file}");
        assert!(with("WireWorld").unwrap_err().contains("named rule"));
    }
}

#[test]
fn history_rules_lose_their_marks() {
    for (rule, plain) in [
        ("LifeHistory", "B3/S23"),
        ("lifehistory:T9,7", "B3/S23:T9,7"),
        ("B36/S23History, a remark", "B36/S23"),
    ] {
        assert_eq!(
            run(format!("x = 7, y = 2, rule = {rule}\n.ABCD2E$2B2DA!"), "to=rle"),
            Ok(run(format!("x = 7, y = 2, rule = {plain}\nbobob2o$4bo!"), "").unwrap())
        );
    }
    let macrocell = "[M2]\n#R LifeHistory\n1 1 2 3 4\n1 0 5 2 5\n2 1 2 0 0";
    assert_eq!(run(macrocell, "steps=0 to=cells").unwrap(), "O..O\nO..O");
    refused("x = 2, y = 1, rule = LifeHistory\nAF!", "line 2: the boundary state 6");
    refused("[M2]\n#R LifeHistory\n1 1 6 0 0", "line 3: the boundary state 6");
    refused(
        "x = 2, y = 1, rule = LifeHistory\nAG!",
        "line 2: a History rule has the states 0 to 6",
    );
    refused("x = 2, y = 1, rule = Life with history\nAB!", "more than two states");
}

/// The cells and their places are bgolly's.
#[test]
fn david_bells_format() {
    for offset in ["2k@!", "1k3h@!", "19h@!"] {
        let text = format!("! \"a\" (cells 7)\n! me@home\n{offset}\n12.OOO\n\n!inside\n2O.O2.1O\n");
        let expected = "#CXRLE Pos=0,1\nx = 15, y = 3, rule = B3/S23\n12b3o2$2obo2bo!";
        assert_eq!(run(text, "steps=0 to=rle").unwrap(), expected);
    }
    assert_eq!(run("!No offset\n3O", "").unwrap(), "O\nO\nO");
    assert_eq!(run("!Sparse\n3O999999990.3O", "steps=0 count=true").unwrap(), "6");
    refused("!x\nOO12", "line 2: expected `.` or `O` after the count");
    refused("!x\n0O", "line 2: expected counts from 1 on");
    refused("!x\nO99999999999999999999999.O", "line 2: expected counts from 1 on");
    refused("!x\n2k@!\n", "found only comments");
    refused(".O.\n.2O", "line 2: expected `.` or `O`, found '2'");
}

#[test]
fn rules_in_every_spelling() {
    for (spellings, rule) in [
        (&["b3/s23", "23/3", "s23/b3", "b3s23", "S32B3", "Life", "B3 / S23"][..], "B3/S23"),
        (
            &["B3/23", "3/S23", "S23/3", "23/B3", "B3_S23", "B3 S23", "B 3/S 23", "Conway's Life"],
            "B3/S23",
        ),
        (
            &["B3/S23,", "B3/S23 4 gliders", "B3/S23, by=me", "B3/S23,by=me", "Life is long"],
            "B3/S23",
        ),
        (
            &["B3/S23:T9,7,", "B3/S23:T9,7, 5 cells", "B3/S23 : T 9 , 7 wide", "Life:T9, 7 wide"],
            "B3/S23:T9,7",
        ),
        (&["Day & Night", "day and night, a remark"], "B3678/S34678"),
        (&["B2/S", "/2", "B2", "seeds", "B2/S by me", "B2/S 4 cells"], "B2/S"),
        (&["23/36:t8", "HighLife:T8,8", "23/36: T 8 wide"], "B36/S23:T8,8"),
        (&["B0/S8:P5,4"], "B0/S8:P5,4"),
    ] {
        for spelling in spellings {
            for text in [
                format!("x = 1, y = 1, rule = {spelling}\no!"),
                format!("#remark\n#r\t{spelling}\no!"),
            ] {
                assert!(
                    run(text, "steps=0").unwrap().contains(&format!("rule = {rule}\n")),
                    "{spelling}"
                );
            }
        }
    }
    assert!(
        run("x = 1, y = 1, rule = B3/S23:T5,6\no!", "rule=B1/S").unwrap().contains("B1/S:T5,6")
    );
}

#[test]
fn bounded_grids_are_placed_as_in_golly() {
    let shown = |text: &str| run(text, "steps=0 to=cells").unwrap();
    assert_eq!(shown("x = 3, y = 1, rule = B3/S23:P6,3\nobo!"), "......\n..O.O.\n......");
    assert_eq!(
        shown("#CXRLE Pos=-2,0 Gen=7\nx = 1, y = 1, rule = B3/S23:T5,2\no!"),
        ".....\nO...."
    );
    // A pattern is centred only if both stated sides fit. These patterns would be one row lower
    // otherwise.
    for size in ["x = 9, y = 1", "x = 3, y = 9", "x = 0, y = 1"] {
        let text = format!("{size}, rule = B3/S23:P7,7\n3o!");
        assert!(shown(&text).starts_with("OOO....\n"));
        assert_eq!(run(text, "steps=2 count=true").unwrap(), "0");
    }
    refused("#CXRLE Pos=2,0\nx = 2, y = 1, rule = B3/S23:T5,2\n2o!", "from 2,0 to 3,0 do not fit");
    assert_eq!(run("x = 4, y = 2\no!", "steps=0 edge=dead to=cells").unwrap(), "O...\n....");
    assert_eq!(
        run("x = 3, y = 1, rule = B3/S23:P3,1\n3o!", "edge=grow to=cells").unwrap(),
        "O\nO\nO"
    );
    assert_eq!(
        run("1 2\n1 0", "steps=0 to=rle").unwrap(),
        "#CXRLE Pos=-1,0\nx = 1, y = 1, rule = B3/S23:P2,1\no!"
    );
}

#[test]
fn what_is_not_run_is_refused_by_name() {
    for (rule, name) in [
        ("B3/S23:K9*,9", "Klein bottle"),
        ("B3/S23:C9,9", "cross-surface"),
        ("B3/S23:S9", "sphere"),
        ("B3/S23:T9,0", "side of 0"),
        ("B3/S23:T9+1,9", "shifted torus"),
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("B2-a/S12", "non-totalistic"),
        ("345/2/4", "Generations"),
        ("LifeHistory:K9*,9", "Klein bottle"),
        ("WireWorldHistory", "more than two states"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("WireWorld", "\"WireWorld\": this is a named rule"),
        ("Codd", "named rule"),
        ("Banks-I", "named rule"),
        ("Byl-Loop, a remark", "named rule"),
        ("tlife", "named rule"),
        ("W110", "one-dimensional"),
        ("B9/S", "counts from 0 to 8"),
        ("B3/B4", "counts from 0 to 8"),
    ] {
        refused(&format!("x = 1, y = 1, rule = {rule}\no!"), name);
    }
    for (text, message) in [
        ("#MCell 4.20\n#L 3A", "line 1: MCell"),
        ("x = 2, y = 1\nAB!", "line 2: patterns with more than two states"),
        ("x = 2, y = 1\no?!", "line 2: expected a count"),
        ("x = 2, y = 1\no$1 2o!", "line 2: expected a count"),
        ("x = 2, y = 1\no$12", "line 2: the pattern ends in the middle of a run"),
        ("x = -2, y = 1\no!", "line 1: expected a header"),
        ("#C nothing here\n", "found only comments"),
        ("!nothing here\n", "found only comments"),
        ("bo$0o!", "line 1: expected a run of 1 to"),
        ("bo$99999999999999999999999o!", "line 1: expected a run of 1 to"),
        ("x = 2, y = 1\no$1 \n2o!", "line 3: expected a count"),
        ("x = 1, y = 1\nyA!", "line 2: patterns with more than two states are not supported"),
        ("x = 2, y = 1\n2pB!", "found state 26"),
        ("yA!", "found state 241"),
        ("#N glider\n!comment\nbo$2bo$3o!", "line 1: expected `.` or `O`"),
        ("2024!\n1 1\n1", "line 1: expected the size line"),
        ("bb\noo\n", "line 1: expected a size line"),
        ("#r B3/S23:P18446744073709551615\no!", "over the limit"),
        ("x = 1, y = 1, rule = B03/S23\no!", "B0"),
    ] {
        refused(text, message);
    }
}

#[test]
fn plaintext_and_pictures() {
    for text in [
        "!Name: x\n!\n.O\n\n*.O\n",
        ".O.\n...\nO.O",
        "...\n.O\n!inside\n\nO.O..\n\n",
        "...\n.#.\n...\n#.#",
        ".o\n\no.o",
        "!x\n.X.\n...\nx.X",
    ] {
        assert_eq!(run(text, "steps=0 to=cells").unwrap(), ".O.\n...\nO.O", "{text:?}");
    }
    assert_eq!(run(format!("{}###", "...\n".repeat(20_000)), "").unwrap(), "#\n#\n#");
    assert_eq!(run("###", "").unwrap(), "#\n#\n#");
    refused("!x\n.O\n.é", "line 3: expected `.` or `O`, found 'é'");
    refused("OO\n O", "line 2: expected the indentation");
    assert_eq!(run(format!("{}OOO", "...\n".repeat(20_000)), "").unwrap(), "O\nO\nO");
    refused(&format!("{}###\n##", "...\n".repeat(20_000)), "line 20002: expected 3 cells");
    refused("#.#\n#.", "line 2: expected 3 cells");
    refused("#x#\n#..\n###", "line 1, column 2");
    refused("#x#\n...\n", "line 1, column 2");
    refused("###\n#x#\n###", "line 2, column 2");
}

#[test]
fn the_generation_is_carried_on_and_other_keys_are_passed_over() {
    for keys in [
        "Pos=5,7 Gen=40",
        "Position=1,1 Pos 5 7 Gen=40",
        "Foo=3 Gen=40 Pos=5,7 Bar=1,2",
        "Pos = 5, 7  Gen = 40",
        "Pos=5,7\n#CXRLE Gen=40",
    ] {
        let text = format!("#CXRLE {keys}\n3o!");
        assert!(run(&text, "steps=2").unwrap().starts_with("#CXRLE Pos=5,7 Gen=42\n"), "{keys}");
        let macrocell = run(&text, "steps=2 to=mc").unwrap();
        assert!(run(macrocell, "steps=2 to=rle").unwrap().starts_with("#CXRLE Pos=5,7 Gen=44\n"));
    }
    assert!(run("#CXRLE Pos=5,7 Foo=3\n3o!", "steps=2").unwrap().starts_with("#CXRLE Pos=5,7\n"));
    assert!(
        run("#CXRLE Gen=99999999999999999999\n3o!", "")
            .unwrap()
            .contains("Gen=100000000000000000000\n")
    );
    refused("#CXRLE Gen=-1\n3o!", "line 1: expected a generation");
    refused("#CXRLE Pos=5\n3o!", "line 1: expected Pos=x,y");
}

#[test]
fn json_rows_are_the_judges_problem() {
    for text in [
        "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]",
        " [\n  [0, 1, 0],\n  [0, 0, 1,],\n\t[1,1,1], [0,0,0],\n]\n",
    ] {
        assert_eq!(run(text, "").unwrap(), "[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]");
    }
    assert_eq!(run("[[1,1,1]]", "to=judge").unwrap(), "0 1 0");
    assert_eq!(run("3o!", "to=json").unwrap(), "[[1],[1],[1]]");
    for (text, message) in [
        ("[]", "line 1: expected `[` to begin row 1"),
        ("[[]]", "line 1: expected 0 or 1 as value 1 of row 1"),
        ("[0,1]", "line 1: expected `[` to begin row 1"),
        ("[[0,1],\n[1]]", "line 2: expected 2 values in row 2, as in the first, found 1"),
        ("[[0,1],\n[1,2]]", "line 2: expected 0 or 1 as value 2 of row 2, found \"2]]\""),
        ("[[0,10]]", "line 1: expected `,` or `]` after value 2 of row 1"),
        ("[[0,1][1,1]]", "line 1: expected `,` or `]` after row 1"),
        ("[[0,1]", "line 1: the rows end without"),
        ("[[1]]\n[[1]]", "line 2: expected nothing after"),
    ] {
        refused(text, message);
    }
}

#[test]
fn life_1_05_and_1_06() {
    for text in [
        "#Life 1.05\n#D Two blocks\n#R 23/36\n#P -1 -1\n.*\n\n.\n*.*\n#P 5 1\n**\n",
        "#R B36/S23\n#P 5 1\n**\n#P -1 -1\n.*\n.\n*.*\n",
        "#Life 1.06\n#R 23/36\n6 1\n0 -1\n1\t1\n-1  1\n5 1\n5 1\n",
    ] {
        let expected = "#CXRLE Pos=-1,-1\nx = 8, y = 3, rule = B36/S23\nbo2$obo3b2o!";
        assert_eq!(run(text, "steps=0").unwrap(), expected);
    }
    assert_eq!(run("#Life 1.05\n#N\n#P\n***", "to=cells edge=dead").unwrap(), ".O.");
    refused("#Life 1.05\n#P 1\n*", "line 2: expected a place `x y`");
    refused("#Life 1.05\n*?*", "line 2: expected a row of `.` and `*`");
    refused("#Life 1.06\n1 2 3", "line 2: expected a place `x y`");
    refused("#Life 1.06\n0 9000000000000000000", "line 2: expected a place `x y`");
}

/// The places are those that Golly 3.3 gives such files.
#[test]
fn macrocell_files() {
    let blinker = "#CXRLE Pos=6,6\nx = 1, y = 3, rule = B3/S23\no$o$o!";
    let small = "[M2] (golly 3.3)\n#C A blinker\n$$$$$......*$......*$......*$\n4 0 0 0 1\n";
    assert_eq!(run(small, "steps=0 to=rle").unwrap(), blinker);
    let written =
        "[M2] (life)\n#R B3/S23\n$$$$$......*$......*$......*$\n4 1 0 0 0\n5 2 0 0 0\n6 0 0 0 3";
    assert_eq!(run(small, "steps=2").unwrap(), written);
    assert_eq!(
        run("[M2]\n1 0 1 1 1\n2 1 0 0 1", "steps=0 to=cells").unwrap(),
        ".O..\nOO..\n...O\n..OO"
    );
    assert_eq!(run("[M2]\n#R B3/S23:T4,3\n", "to=cells").unwrap(), "....\n....\n....");
    let far: String = (4..70).map(|level| format!("{level} {} 0 0 0\n", level - 3)).collect();
    for (text, message) in [
        ("*$\n4 2 0 0 0", "line 3: expected 2 to be an earlier square of level 3"),
        ("*$\n5 1 0 0 0", "line 3: expected 1 to be an earlier square of level 4"),
        ("*$\n4 1 0 0", "line 3: expected a level and four numbers"),
        ("*********$", "line 2: expected up to 8 rows"),
        ("$$$$$$$$*", "line 2: expected up to 8 rows"),
        ("1 0 2 0 0", "line 2: patterns with more than two states"),
        ("#R WireWorld", "line 2: cannot run the rule"),
        ("#FRAMES 2 0 2^0", "line 2: timelines"),
        (&format!("*$\n{far}"), "over the limit of 2^61"),
    ] {
        refused(&format!("[M2]\n{text}"), message);
    }
}

#[test]
fn damaged_files_are_run_or_refused() {
    let seeds = [
        "2 9\n0 1 0 1 0 1 0 1 1\n1 1 1 0 0 0 1 1 0\n",
        "#CXRLE Pos=-3,-2\nx = 3, y = 3, rule = B36/S23:T9,7\nbo$2bo$3o!\n",
        "#r 23/3\n12bo3$2o!",
        "!c\n.O\n\nOO.\n",
        "!c\n1k2h@!\n12.3O\n",
        "x = 4, y = 1, rule = LifeHistory\n.A2BC!",
        ".#.\n###\n",
        "[[0,1,0],\n [1,1,0]]",
        "#Life 1.05\n#R 23/3\n#P -1 9\n.*\n**.*\n",
        "#Life 1.06\n0 -1\n19 0\n",
        "[M2]\n#R B3/S23\n#G 9\n.*$..*$***$\n4 0 1 0 1\n5 2 0 0 2\n6 3 0 3 0\n9 0 0 0 0\n",
        "[M2]\n1 0 1 1 0\n2 1 0 0 1\n3 2 0 0 2\n",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let rounds = if full_sweeps() { 40_000 } else { 4000 };
    let mut accepted = 0;
    for _ in 0..rounds {
        let mut text = rng.choice(seeds).unwrap().as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            let byte = *rng.choice(b"0019 \n\n.#O!$box=,:-/[]*\xC3").unwrap();
            text.drain(at..at + rng.usize(..2));
            if rng.bool() {
                text.insert(at, byte);
            }
        }
        match PUZZLE.answers(&text, None, &[("to", "rle"), ("steps", "0")]) {
            Ok(rle) => {
                accepted += 1;
                assert_eq!(PUZZLE.answers(&rle[0], None, &[("steps", "0")]).unwrap(), rle);
            }
            Err(error) => {
                let message = format!("{error:#}");
                assert!(
                    ["line ", "do not fit", "B0"].iter().any(|known| message.contains(known)),
                    "{message}"
                );
            }
        }
    }
    assert!(accepted > rounds / 20);
}
