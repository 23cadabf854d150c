//! Numbers, digits and blocks out of text.

use fastrand::Rng;
use util::{Hex, parse};

use crate::races::{Races, lines, list};

pub fn race(races: &mut Races) {
    races.run("`parse::signed`", robots, |text| parse::signed(text).unwrap(), |text| all(text));
    races.run(
        "`parse::unsigned`",
        reports,
        |text| parse::unsigned(text).unwrap(),
        |text| all(text),
    );
    races.run(
        "`each_line` with `signed`",
        reports,
        |text| parse::each_line(text, parse::signed).unwrap(),
        |text| text.lines().map(all).collect(),
    );
    races.run(
        "`parse::array`, for each line",
        robots,
        |text| parse::each_line(text, parse::array::<i64, 4>).unwrap(),
        |text| fours(text),
    );
    races.run(
        "`parse::groups`",
        robots,
        |text| parse::groups::<i64, 4>(text).unwrap(),
        |text| fours(text),
    );
    races.run(
        "`parse::digits`, for each line",
        |rng| lines(|| String::from_iter(list(100, || rng.digit(10)))),
        |text| parse::each_line(text, parse::digits).unwrap(),
        |text| text.lines().map(|line| line.bytes().map(|byte| byte - b'0').collect()).collect(),
    );
    races.run(
        "`parse::blocks`",
        |rng| list(250, || snacks(rng)).join("\n\n"),
        |text| parse::blocks(text).map(str::len).collect::<Vec<_>>(),
        |text| text.split("\n\n").map(str::len).collect(),
    );
    races.run(
        "`each_block` with `signed`",
        |rng| list(250, || snacks(rng)).join("\n\n"),
        |text| parse::each_block(text, parse::signed).unwrap(),
        |text| text.split("\n\n").map(all).collect(),
    );
    races.run(
        "`Hex::parse_pointy`, for each line",
        |rng| lines(|| list(20, || HEX_STEPS[rng.usize(..6)]).concat()),
        |text| parse::each_line(text, Hex::parse_pointy).unwrap(),
        |text| text.lines().map(hex_steps).collect(),
    );
}

/// Lines of places and velocities.
pub fn robots(rng: &mut Rng) -> String {
    lines(|| {
        let [x, y, dx, dy] = [0..101, 0..103, -99..100, -99..100].map(|range| rng.i64(range));
        format!("p={x},{y} v={dx},{dy}")
    })
}

/// Lines of five to eight small numbers.
pub fn reports(rng: &mut Rng) -> String {
    lines(|| list(rng.usize(5..9), || rng.u8(1..100).to_string()).join(" "))
}

/// A block of lines with a number each.
fn snacks(rng: &mut Rng) -> String {
    list(rng.usize(1..15), || rng.u32(1000..60_000).to_string()).join("\n")
}

/// Hands each integer of `text` to `take`.
#[inline]
pub fn integers(text: &str, mut take: impl FnMut(i64)) {
    let mut size = 0;
    let mut sign = 1;
    let mut has_digits = false;
    for byte in text.bytes() {
        if byte.is_ascii_digit() {
            size = size * 10 + i64::from(byte - b'0');
            has_digits = true;
        } else {
            if has_digits {
                take(sign * size);
            }
            size = 0;
            has_digits = false;
            sign = if byte == b'-' { -1 } else { 1 };
        }
    }
    if has_digits {
        take(sign * size);
    }
}

/// Every integer of `text`.
pub fn all(text: &str) -> Vec<i64> {
    let mut numbers = Vec::with_capacity(text.len() / 3 + 1);
    integers(text, |number| numbers.push(number));
    numbers
}

/// The integers of `text`, four at a time.
fn fours(text: &str) -> Vec<[i64; 4]> {
    all(text).as_chunks().0.to_vec()
}

const HEX_STEPS: [&str; 6] = ["ne", "e", "se", "sw", "w", "nw"];

fn hex_steps(line: &str) -> Vec<Hex> {
    let mut steps = Vec::with_capacity(line.len());
    let mut bytes = line.bytes();
    while let Some(byte) = bytes.next() {
        steps.push(match byte {
            b'e' => Hex::new(1, 0),
            b'w' => Hex::new(-1, 0),
            b'n' => Hex::new(i64::from(bytes.next() == Some(b'e')), -1),
            _ => Hex::new(-i64::from(bytes.next() == Some(b'w')), 1),
        });
    }
    steps
}
