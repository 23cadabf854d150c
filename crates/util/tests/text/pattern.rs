//! Patterns and words against the values that a text was printed from.

use std::fmt::Debug;

use itertools::Itertools;
use util::parse::{Error, Value, each_line, scan, scan_lines, scan_list, sections, words};
use util::{Point, Point3};

use crate::common::cases;

#[test]
fn printed_values_come_back() {
    cases(|rng| {
        let fixed =
            [(); 5].map(|()| rng.choice([" ", "-", ", ", " -> ", ": é ", "=<", " x"]).unwrap());
        let pattern = format!("at{}.", fixed.join("{}").trim_end());
        let row = |_| {
            let name = rng.choice(["a", "ßb", "Q7"]).unwrap();
            (rng.i64(..) >> rng.u32(..64), name, rng.alphabetic(), rng.u8(..))
        };
        let rows = (0..4).map(row).collect_vec();
        let line = |&(a, b, c, d): &(i64, &str, char, u8)| {
            let holes = [a.to_string(), b.to_owned(), c.to_string(), d.to_string()];
            let line =
                holes.iter().fold(pattern.clone(), |line, value| line.replacen("{}", value, 1));
            format!(" {line} ").replace(' ', rng.choice([" ", "  ", "\t"]).unwrap())
        };
        let text = rows.iter().map(line).join("\r\n\r\n");
        assert_eq!(scan_lines::<(i64, &str, char, u8)>(&text, &pattern).unwrap(), rows, "{text}");

        let text = rows.iter().map(|(a, b, c, d)| format!("{a} {b},{c}, {d}")).join("\n");
        assert_eq!(words::<Vec<(i64, &str, char, u8)>>(&text).unwrap(), rows);
    });
}

#[test]
fn the_shapes_that_puzzles_use() -> Result<(), Error> {
    let (a, b) = (Point::new(9, -1), Point::new(0, 2));
    assert_eq!(scan::<[Point; 2]>("p=< 9, -1> v=<0,2>", "p=<{}> v=<{}>")?, [a, b]);
    assert_eq!(scan::<[Point; 2]>("x=9, y=-1: 0,2", "x={}, y={}: {}")?, [a, b]);
    assert_eq!(scan::<Point3>("1, 2, 3 @", "{} @")?, Point3::new(1, 2, 3));
    assert_eq!(scan::<[&str; 2]>("px{a<2:q,r}", "{}{{}}")?, ["px", "a<2:q,r"]);
    assert_eq!(scan::<[&str; 2]>("light red to a.b.", "{} to {}.")?, ["light red", "a.b"]);
    assert_eq!(scan::<(u8, Vec<u8>)>("Monkey 0:\n  items:", "Monkey {}: items: {}")?, (0, vec![]));
    assert_eq!(scan::<(Option<u8>, f64)>("3 0.5", "{} {}")?, (Some(3), 0.5));
    assert_eq!(scan::<Option<u8>>("size", "size {}")?, None);
    assert_eq!(
        scan_list::<std::ops::RangeInclusive<i8>>("-3--1,2-4\n", ",", "{}-{}")?,
        [-3..=-1, 2..=4]
    );
    let valves = scan_lines::<Vec<String>>(
        "leads to valve A\nlead to valves B, C",
        "lead{_} to valve{_} {}",
    )?;
    assert_eq!(valves, [vec!["A"], vec!["B", "C"]]);
    Ok(())
}

#[test]
fn printed_values_come_back_from_holes_that_touch() {
    cases(|rng| {
        let [before, after] = [(); 2].map(|()| rng.choice(["cm", "é", "a-b", "to x"]).unwrap());
        let (whole, letter) = (rng.i64(..) >> rng.u32(..64), rng.alphanumeric());
        let decimal = f64::from(rng.i32(..)) / 64.0;
        let gap = rng.choice(["", " "]).unwrap();
        let text = format!("{letter}{whole}{gap}{after}");
        assert_eq!(scan(&text, "{}{}{}").ok(), Some((letter, whole, after)), "{text}");
        assert_eq!(scan(&text, "{}{}{_}").ok(), Some((letter, whole)), "{text}");
        let text = format!("<{before}{gap}{whole}{after}{decimal:e}em>");
        let all = (before, whole, after, decimal, "em");
        assert_eq!(scan(&text, "<{}{}{}{}{}>").ok(), Some(all), "{text}");
        assert_eq!(scan(&text, "{_}{}{_}{}{_}").ok(), Some((whole, decimal)), "{text}");
    });
}

#[test]
fn holes_that_touch() -> Result<(), Error> {
    assert_eq!(scan::<(u32, &str)>("183cm", "{}{}")?, (183, "cm"));
    assert_eq!(scan::<(char, u32)>("R12", "{}{}")?, ('R', 12));
    assert_eq!(scan::<(u32, Option<&str>)>("183", "{}{}")?, (183, None));
    assert_eq!(scan::<(i8, i8)>("12-4", "{}{}")?, (12, -4));
    assert_eq!(scan::<([u8; 2], &str)>("12cm", "{}{}{}")?, ([1, 2], "cm"));
    assert_eq!(scan::<(&str, &str)>("ab12", "{}{}")?, ("a", "b12"));
    assert_eq!(scan::<((u8, &str), [u8; 1])>("10ab12", "{}{}{}")?, ((10, "ab"), [12]));
    assert_eq!(scan::<(char, i8, i8)>("R-5-3", "{}{}-{}")?, ('R', -5, 3));
    assert_eq!(scan::<(Point, char)>("10,-20N", "{}{}")?, (Point::new(10, -20), 'N'));
    assert_eq!(scan::<(Vec<u8>, &str)>("10 20 kg", "{}{}")?, (vec![10, 20], "kg"));
    assert_eq!(scan::<Point>("1 2", "{}{}")?, Point::new(1, 2));
    Ok(())
}

#[test]
fn a_fault_names_the_place_and_the_cause() {
    let moves =
        |line| scan_lines::<(u8, char)>(&format!("go 1 to a!\n{line}"), "go {} to {}!").err();
    let pairs = |text| each_line(text, words::<(u8, u8)>).err();
    for (error, message) in [
        (moves("went 1"), r#"line 2, column 1: expected "go " at the start of "went 1""#),
        (moves("go 1 at a!"), r#"line 2, column 4: expected " to " in "1 at a!""#),
        (moves("go 1 to a! b"), r#"line 2, column 9: expected "!" at the end of "a! b""#),
        (moves("go -1 to a!"), r#"line 2, column 4: "-1" does not fit in u8"#),
        (moves("go 1 2 to a!"), r#"line 2, column 4: expected a whole number, found "1 2""#),
        (moves("go 1 to ab!"), r#"line 2, column 9: expected one character, found "ab""#),
        (
            scan::<[&str; 2]>("a ->", "{} -> {}").err(),
            r#"line 1, column 5: expected some text after "a ->""#,
        ),
        (pairs("1 2\n3"), r#"line 2, column 2: expected a whole number after "3""#),
        (pairs("1 2\n3 4 5"), r#"line 2, column 5: expected no more values, found "5""#),
        (
            scan::<Vec<u8>>("a:\n1 x", "a: {}").err(),
            r#"line 2, column 3: expected a whole number, found "x""#,
        ),
        (
            scan::<Point>("1,2,3", "{}").err(),
            r#"line 1, column 5: expected no more values, found "3""#,
        ),
        (
            scan::<(u8, &str)>("183", "{}{}").err(),
            r#"line 1, column 4: expected some text after "183""#,
        ),
        (
            scan::<(u8, &str)>("cm", "{}{}").err(),
            r#"line 1, column 1: expected a whole number, found "cm""#,
        ),
        (words::<f64>("1e999").err(), r#"line 1, column 1: "1e999" does not fit in f64"#),
        (scan::<u8>("a b", "a").err(), r#"line 1, column 2: expected nothing more, found " b""#),
        (
            sections::<2>("a\n\nb\n\nc").err(),
            "line 5: expected 2 blocks between blank lines, found 3",
        ),
    ] {
        assert_eq!(error.unwrap().to_string(), message);
    }
}

#[test]
fn doubled_braces_are_the_fault_of_the_pattern() {
    let input = "px{1,2}\nqs{3,4}\n";
    type Rule<'a> = (&'a str, u8, u8);
    for (error, twice, once) in [
        (scan::<Rule>(&input[..7], "{}{{{},{}}}").err(), "{{", "{"),
        (scan_lines::<Rule>(input, "{}{{{},{}}}").err(), "{{", "{"),
        (scan_list::<Rule>(input, "\n", "{}{{},{}}}").err(), "}}", "}"),
        (each_line(input, |line| scan::<Point>(&line[2..], "{{{},{}}}")).err(), "{{", "{"),
    ] {
        let mut error = error.unwrap();
        error.locate_or_forget(input);
        let message = format!(
            "the pattern has {twice:?} where the text has {once:?}; a brace in a pattern matches \
             itself, so do not double it as in `format!`"
        );
        assert_eq!((error.is_foreign(), error.to_string()), (true, message));
    }
    // A text may well have two braces, and then a line with one is the input's fault.
    assert_eq!(scan::<u8>("{{7}}", "{{{}}}").unwrap(), 7);
    let error = scan_lines::<u8>("{{7}}\n{8}", "{{{}}}").unwrap_err();
    assert!(!error.is_foreign() && error.to_string().starts_with("line 2, "), "{error}");
}

/// `scan_lines` finds the end of a line while it reads the holes, unless the line starts with white
/// space. So a no-break space makes it cut the line out first, which must change nothing.
#[test]
fn a_line_reads_the_same_whether_or_not_it_is_cut_out_first() {
    fn agree<T: for<'a> Value<'a> + PartialEq + Debug>(line: &str, pattern: &str) {
        let cut_out = scan_lines::<T>(&format!("\u{a0}{line}"), pattern).ok();
        for end in ["", "\n", "\r\n"] {
            let in_place = scan_lines::<T>(&format!("{line}{end}"), pattern).ok();
            assert_eq!(in_place, cut_out, "{line:?} {pattern:?}");
        }
    }
    cases(|rng| {
        for _ in 0..40 {
            let fixed = ["", "", " ", " ", ",", "-", "a", "1", ", ", " a ", "é", "{_}"];
            let fixed = [(); 3].map(|()| rng.choice(fixed).unwrap());
            let values = ["1", "-23", "200", "a", "ab", " 4", "5 ", "-", "1,2", "+6", "", "é"];
            let [a, b] = [(); 2].map(|()| rng.choice(values).unwrap());
            let line = [fixed[0], a, fixed[1], b, fixed[2]].concat().replace("{_}", "");
            let pattern = fixed.join("{}");
            agree::<(i8, u8)>(&line, &pattern);
            agree::<Point>(&line, &pattern);
            agree::<[String; 2]>(&line, &pattern);
            agree::<(char, i64)>(&line, &pattern);
            agree::<(char, String)>(&line, &pattern);
            agree::<(String, i64)>(&line, &pattern);
            agree::<(i64, char)>(&line, &pattern);
        }
    });
    // A pattern never reaches into the next line, and a long number never wraps around.
    assert!(scan_lines::<(u8, u8)>("1\n2\n", "{}\n{}").is_err());
    assert!(scan_lines::<i64>("18446744073709551617\n", "{}").is_err());
    assert_eq!(scan_lines::<u64>("18446744073709551615\n", "{}").unwrap(), [u64::MAX]);
}

#[test]
fn any_text_and_any_pattern_give_a_value_or_an_error_with_a_line() {
    cases(|rng| {
        for _ in 0..40 {
            let mut random =
                |parts: &[&str]| (0..rng.usize(..7)).map(|_| rng.choice(parts).unwrap()).join("");
            let text = random(&["1", "-", " ", "\n", "é", ",", "\u{a0}", "{", ".", "e"]);
            let pattern = random(&["{}", "{}", "{_}", " ", "é", ",", "{", "}"]);
            let errors = [
                scan::<(Option<i8>, Vec<Option<char>>)>(&text, &pattern).err(),
                scan::<(&str, f64, Point)>(&text, &pattern).err(),
                scan_lines::<Vec<Vec<Point>>>(&text, &pattern).err(),
                scan_list::<[&str; 2]>(&text, "-", &pattern).err(),
                words::<(Point, Option<f64>)>(&text).err(),
            ];
            for mut error in errors.into_iter().flatten() {
                error.locate_or_forget(&text);
                let start = if error.is_foreign() { "the pattern has " } else { "line " };
                assert!(error.to_string().starts_with(start), "{text:?} {pattern:?} {error}");
            }
        }
    });
}
