//! Patterns with each kind of hole, and words.

use fastrand::Rng;
use util::Point;
use util::parse::{each_line, scan, scan_lines, scan_list, words};

use crate::numbers::{all, reports, robots};
use crate::races::{Races, lines, list};

pub fn race(races: &mut Races) {
    race_number_holes(races);
    race_other_holes(races);
    race_words(races);
}

fn race_number_holes(races: &mut Races) {
    races.run(
        "`scan_lines`, numbers",
        robots,
        |text| scan_lines::<(i64, i64, i64, i64)>(text, "p={},{} v={},{}").unwrap(),
        |text| all(text).as_chunks::<4>().0.iter().map(|&numbers| numbers.into()).collect(),
    );
    races.run(
        "`scan_lines`, points",
        robots,
        |text| scan_lines::<(Point, Point)>(text, "p={} v={}").unwrap(),
        |text| all(text).as_chunks().0.iter().map(two_points).collect(),
    );
    races.run(
        "`scan`, a long pattern for each line",
        sensors,
        |text| text.lines().map(|line| scan(line, SENSOR).unwrap()).collect::<Vec<_>>(),
        |text| all(text).as_chunks().0.iter().map(two_points).collect(),
    );
    races.run(
        "`scan_list`",
        |rng| list(1000, || format!("{}-{}", rng.u32(..), rng.u32(..))).join(","),
        |text| scan_list::<[i64; 2]>(text, ",", "{}-{}").unwrap(),
        |text| all(text).as_chunks().0.iter().map(|&[first, last]| [first, -last]).collect(),
    );
}

fn race_other_holes(races: &mut Races) {
    races.run(
        "`scan_lines`, `Vec`s",
        cards,
        |text| scan_lines::<Card>(text, "Card {}: {} | {}").unwrap(),
        |text| text.lines().map(card).collect(),
    );
    races.run(
        "`scan_lines`, text",
        |rng| lines(|| format!("{} to {} = {}", name(rng), name(rng), rng.u8(..))),
        |text| checksum(scan_lines(text, "{} to {} = {}").unwrap()),
        |text| checksum(text.lines().map(road).collect()),
    );
    races.run(
        "`scan_lines`, holes that touch",
        |rng| lines(|| format!("{}{}", rng.choice(['L', 'R']).unwrap(), rng.u32(1..1000))),
        |text| scan_lines::<(char, u32)>(text, "{}{}").unwrap(),
        |text| text.lines().map(turn).collect(),
    );
    races.run(
        "`scan_lines`, `f64`",
        |rng| lines(|| format!("{:.3} @ {:.1}", 1000.0 * rng.f64(), 50.0 * rng.f64())),
        |text| scan_lines::<[f64; 2]>(text, "{} @ {}").unwrap(),
        |text| text.lines().map(decimals).collect(),
    );
    races.run(
        "`scan_lines`, a dropped hole",
        |rng| lines(|| format!("{} {}: {}", name(rng), name(rng), rng.u16(..))),
        |text| scan_lines::<u32>(text, "{_}: {}").unwrap(),
        |text| text.lines().map(|line| number(&line[line.find(':').unwrap() + 2..])).collect(),
    );
}

fn race_words(races: &mut Races) {
    races.run(
        "`words`, an instruction",
        |rng| lines(|| if rng.bool() { name(rng) } else { format!("addx {}", rng.i8(..)) }),
        |text| total_of(each_line(text, words).unwrap()),
        |text| total_of(text.lines().map(instruction).collect()),
    );
    races.run(
        "`words`, a `Vec`",
        reports,
        |text| each_line(text, words::<Vec<i64>>).unwrap(),
        |text| text.lines().map(all).collect(),
    );
}

const SENSOR: &str = "Probe at x={}, y={}: the nearest signal is at x={}, y={}";

fn sensors(rng: &mut Rng) -> String {
    lines(|| {
        let mut line = SENSOR.to_owned();
        for _ in 0..4 {
            line = line.replacen("{}", &rng.i32(-500_000..4_000_000).to_string(), 1);
        }
        line
    })
}

fn cards(rng: &mut Rng) -> String {
    let mut numbers = |count| list(count, || format!("{:2}", rng.u8(1..100))).join(" ");
    lines(|| format!("Card {}: {} | {}", numbers(1), numbers(10), numbers(25)))
}

fn name(rng: &mut Rng) -> String {
    String::from_iter(list(rng.usize(3..10), || rng.lowercase()))
}

fn two_points(&[x, y, dx, dy]: &[i64; 4]) -> (Point, Point) {
    (Point::new(x, y), Point::new(dx, dy))
}

fn number(digits: &str) -> u32 {
    digits.bytes().fold(0, |number, digit| number * 10 + u32::from(digit - b'0'))
}

type Card = (u32, Vec<i64>, Vec<i64>);

fn card(line: &str) -> Card {
    let (title, numbers) = line.split_once(':').unwrap();
    let (wins, own) = numbers.split_once('|').unwrap();
    (number(title["Card".len()..].trim_ascii_start()), all(wins), all(own))
}

fn road(line: &str) -> (&str, &str, u32) {
    let mut words = line.split_ascii_whitespace();
    (words.next().unwrap(), words.nth(1).unwrap(), number(words.nth(1).unwrap()))
}

fn checksum(roads: Vec<(&str, &str, u32)>) -> usize {
    roads.iter().map(|&(from, to, length)| from.len() * to.len() + length as usize).sum()
}

fn decimals(line: &str) -> [f64; 2] {
    let (first, rest) = line.split_once(' ').unwrap();
    [first.parse().unwrap(), rest["@ ".len()..].parse().unwrap()]
}

fn turn(line: &str) -> (char, u32) {
    (line.as_bytes()[0].into(), number(&line[1..]))
}

fn instruction(line: &str) -> (&str, Option<i64>) {
    let mut words = line.split_ascii_whitespace();
    (words.next().unwrap(), words.next().map(|word| word.parse().unwrap()))
}

fn total_of(program: Vec<(&str, Option<i64>)>) -> i64 {
    program.iter().map(|(name, argument)| name.len() as i64 + argument.unwrap_or(0)).sum()
}
