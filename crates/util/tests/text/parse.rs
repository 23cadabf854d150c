//! Numbers and grids out of tidy, untidy and random text.

use util::{Grid, Point, parse};

fn lights(text: &str) -> Result<String, String> {
    let grid = Grid::parse(text, |c| "#.".contains(c).then_some(c));
    grid.map(|grid| grid.to_string()).map_err(|error| error.to_string())
}

#[test]
fn padding_around_a_grid_is_dropped() {
    for text in ["#.\n.#", "\n \n#.\n.#\n\n\n", "#.  \r\n.#\t\r\n", "    #.\n    .#\n"] {
        assert_eq!(lights(text).unwrap(), "#.\n.#", "{text:?}");
    }
}

#[test]
fn a_faulty_grid_names_the_place_and_the_cause() {
    for (text, message) in [
        (" \n", "line 1: expected a grid, found no rows"),
        ("\n#.\n#..", "line 3: expected 2 cells as in line 2, found 3"),
        ("#.\n\n#.", "line 3: expected one grid, found another row after a blank line"),
        (" #\n# ", "line 2: expected an indentation of 1 as in line 1, found 0"),
        (" ..\n .é", r##"line 2, column 3: expected one of "#.", found 'é' in ".é""##),
    ] {
        assert_eq!(lights(text).unwrap_err(), message);
    }
}

#[test]
fn a_fault_is_the_inputs_only_if_it_can_be_traced_there() {
    // The text after the input starts where the input ends, as the next literal of a program may.
    let (input, neighbour) = "7\n\n#.\n#\n\nA 3,0 4\nx1".split_at(17);
    let (block, line) = (&input[3..7], &input[9..16]);
    let digits = |text: &str| parse::digits(text).unwrap_err();
    let grid = |text: &str| Grid::parse(text, Some).unwrap_err();
    let own = |message: &str, text: &str| format!("{message} (in the solver's own text {text:?})");
    let ragged = "expected 2 cells as in the first row, found 1";
    for (mut error, is_foreign, message) in [
        (digits(line), false, "line 6, column 1: expected a digit, found 'A'".to_owned()),
        (grid(block), false, "line 4: expected 2 cells as in line 3, found 1".to_owned()),
        (
            digits(&line.replace(',', "").to_lowercase()),
            false,
            "expected a digit, found 'a'".into(),
        ),
        (grid(&block.replace('.', "#")), false, ragged.to_owned()),
        (digits("1\n2 A\n3"), true, own("expected a digit, found 'A'", "2 A")),
        (digits("A"), true, own("expected a digit, found 'A'", "A")),
        (digits(neighbour), true, own("expected a digit, found 'x'", "x1")),
        (grid("..\n."), true, own(ragged, ".")),
        (grid(""), true, own("expected a grid, found no rows", "")),
        (
            parse::words::<[u8; 2]>("5 x").unwrap_err(),
            true,
            own(r#"expected a whole number, found "x""#, "5 x"),
        ),
        (parse::Error::on_line(2, "too long"), false, "line 2: too long".to_owned()),
    ] {
        error.locate_or_forget(input);
        assert_eq!((error.is_foreign(), error.to_string()), (is_foreign, message));
    }
}

#[test]
fn signs_and_extremes() {
    assert_eq!(parse::signed::<i64>("-1--2,-3-4 - 5").unwrap(), [-1, -2, -3, 4, 5]);
    assert_eq!(parse::signed::<i8>("-128 +127").unwrap(), [-128, 127]);
    assert!(parse::signed::<u8>("-1").is_err());
    assert!(parse::unsigned::<u64>("18446744073709551616").is_err());
    let error = parse::groups::<u8, 2>("1 2\n3").unwrap_err();
    assert!(error.to_string().starts_with("line 2, column 1: expected numbers in groups of 2"));
}

#[test]
fn numbers_come_back_out_of_noise() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let numbers: Vec<i64> = (0..rng.usize(..6)).map(|_| rng.i64(..) >> rng.u32(..64)).collect();
        let mut noise = || rng.choice([" ", ",", "\n", " -> ", "é=", "a-b "]).unwrap();
        let text: String = numbers.iter().map(|n| format!("{}{n}", noise())).collect();
        assert_eq!(parse::signed::<i64>(&text).unwrap(), numbers, "{text:?}");
    }
}

#[test]
fn random_text_gives_a_value_or_an_error_with_a_line() {
    let mut rng = fastrand::Rng::with_seed(2);
    let alphabet: Vec<char> = "#.#.019-- \t\n\n\ré\u{a0}".chars().collect();
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(..12)).map(|_| rng.choice(&alphabet).unwrap()).collect();
        let errors = [
            Grid::parse(&text, Some).err(),
            Grid::parse_with_spaces(&text, |c| c.to_digit(10)).err(),
            parse::groups::<i8, 2>(&text).err(),
            parse::array::<u8, 1>(&text).err(),
            parse::digits(&text).err(),
        ];
        assert!(errors.iter().flatten().all(|error| error.to_string().starts_with("line ")));
        assert!(parse::blocks(&text).all(|block| !block.trim().is_empty()));
    }
}

#[test]
fn every_form_of_the_minus_sign_is_read_as_one() -> Result<(), parse::Error> {
    for minus in ["-", "\u{2212}", "\u{fe63}", "\u{ff0d}", "\u{2010}", "\u{2011}"] {
        let with = |text: &str| text.replace('-', minus);
        assert_eq!(parse::signed::<i32>(&with("3 -5 1-2 -1--2"))?, [3, -5, 1, 2, -1, -2]);
        assert_eq!(parse::signed::<i64>(&with("-9223372036854775808"))?, [i64::MIN]);
        assert_eq!(parse::array::<i8, 2>(&with("x=-128, y=4"))?, [-128, 4]);
        assert_eq!(parse::groups::<i8, 2>(&with("-1,2\n3,-4"))?, [[-1, 2], [3, -4]]);
        assert_eq!(parse::unsigned::<u8>(&with("room-12, 3-4"))?, [12, 3, 4]);
        assert_eq!(parse::words::<(i32, f64)>(&with("-5 -25e-2"))?, (-5, -0.25));
        assert_eq!(parse::scan::<Point>(&with("<-1, -2>"), "<{}>")?, Point::new(-1, -2));
        assert_eq!(parse::scan::<i32>(&with("x=-5"), "{_}{}")?, -5);
        assert_eq!(parse::scan::<f64>(&with("-5e-1m"), "{}{_}")?, -0.5);
        assert_eq!(parse::scan::<(&str, i32)>(&with("ab-5"), "{}{}")?, ("ab", -5));
        assert_eq!(parse::scan::<(i32, i32)>(&with("12-5"), "{}{}")?, (12, -5));
        assert_eq!(parse::scan::<Vec<i32>>(&with("1\u{a0}-2 kg"), "{}{_}")?, [1, -2]);

        let text = with("-1");
        let too_low = format!("line 1, column 1: {text:?} does not fit in u8");
        assert_eq!(parse::signed::<u8>(&text).unwrap_err().to_string(), too_low);
        assert_eq!(parse::words::<u8>(&text).unwrap_err().to_string(), too_low);
        let left_over = parse::groups::<i8, 2>(&with("1 2 -3")).unwrap_err();
        assert!(left_over.to_string().starts_with("line 1, column 5: "), "{left_over}");
    }
    Ok(())
}

#[test]
fn unsigned_does_not_drop_a_sign() {
    for text in ["3 -5", "3,\u{2212}5", "y=-5", "<(-5"] {
        assert_eq!(
            parse::unsigned::<i32>(text).unwrap_err().to_string(),
            "line 1, column 3: found a negative number; `parse::signed` reads those"
        );
    }
    assert_eq!(parse::unsigned::<u8>("a-1 (2)-3 4--5 6 - 7").unwrap(), [1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_character_that_leaves_a_number_in_doubt_is_named() {
    let dash = "may be a minus sign or a dash";
    let digit = "is not one of the digits 0 to 9";
    let hidden = "may be part of a number or stand between two";
    for (text, code, cause) in [
        ("x \u{2013}5", "2013", dash),
        ("so\u{2014}5", "2014", dash),
        ("x \u{2013}\u{200e}5", "2013", dash),
        ("x \u{ff11}2", "FF11", digit),
        ("x1\u{663}", "0663", digit),
        ("10²", "00B2", digit),
        ("x1\u{202f}000", "202F", hidden),
        ("x-\u{200e}\u{200b}5", "200E", hidden),
    ] {
        for error in [
            parse::signed::<i32>(text).unwrap_err(),
            parse::unsigned::<u32>(text).unwrap_err(),
            parse::array::<i32, 1>(text).unwrap_err(),
            parse::scan::<i32>(text, "{_}{}{_}").unwrap_err(),
            parse::scan::<(&str, i32)>(text, "{}{}").unwrap_err(),
        ] {
            let message = error.to_string();
            assert!(message.starts_with("line 1, column 3: "), "{message}");
            assert!(message.contains(&format!("(U+{code}) {cause}")), "{message}");
        }
    }
    // In these places the same characters leave no doubt.
    let text = "\u{feff}3\u{2013}5 \u{2014} 7\u{200b} km";
    assert_eq!(parse::signed::<i32>(text).unwrap(), [3, 5, 7]);
    assert_eq!(parse::words::<[i32; 2]>("3 \u{2013}5").unwrap(), [3, -5]);
}
