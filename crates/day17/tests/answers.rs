//! Published answers, and the formula held to the counts.

use std::iter::Peekable;
use std::str::Chars;

use day17::PUZZLE;
use num_bigint::BigInt;

const GLIDER: &str = ".#.\n..#\n###\n";

fn answer(input: &str, engine: Option<&str>, options: &[(&str, &str)]) -> String {
    PUZZLE.answers(input, engine, options).unwrap().join(" ")
}

/// The rounds of a random test: a fifth of them, unless `FULL_SWEEPS` is set.
fn rounds(all: usize) -> std::ops::Range<usize> {
    0..if std::env::var_os("FULL_SWEEPS").is_some() { all } else { all / 5 }
}

#[test]
fn the_glider_on_every_engine() {
    for engine in PUZZLE.engines() {
        assert_eq!(answer(GLIDER, Some(engine), &[]), "112 848", "{engine}");
    }
}

/// 5 to 15 dimensions are published in mstksg/advent-of-code-2020. The figure for 20 comes from
/// Michal Marsalek's solver.
#[test]
fn the_glider_in_more_dimensions() {
    let published: [u64; 11] = [
        5760,
        35936,
        178720,
        900288,
        4333056,
        20251648,
        93113856,
        424842240,
        1932496896,
        8778178560,
        39814275072,
    ];
    for (dims, count) in (5..).zip(published).chain([(20, 72668282093568)]) {
        for engine in [None, Some("diagram")] {
            assert_eq!(answer(GLIDER, engine, &[("dims", &dims.to_string())]), count.to_string());
        }
    }
}

#[test]
fn a_pattern_that_dies_or_stands_still_takes_any_number_of_cycles() {
    assert_eq!(answer("##\n##", None, &[("dims", "7"), ("cycles", "100000")]), "4");
    assert_eq!(answer("##", None, &[("dims", "1000"), ("cycles", "100000")]), "0");
    assert_eq!(answer("##", None, &[("formula", "true"), ("cycles", "1000")]), "0");
}

/// Evaluates a formula by the usual rules of arithmetic, knowing nothing of its shape.
struct Evaluator<'a> {
    rest: Peekable<Chars<'a>>,
    d: usize,
}

impl Evaluator<'_> {
    fn expect(&mut self, symbol: char) {
        assert_eq!(self.rest.next(), Some(symbol));
    }

    fn sum(&mut self) -> BigInt {
        let mut sum = self.product();
        while let Some(sign) = self.rest.next_if(|c| "+-".contains(*c)) {
            sum += self.product() * if sign == '-' { -1 } else { 1 };
        }
        sum
    }

    fn product(&mut self) -> BigInt {
        let mut factor = self.atom();
        if self.rest.next_if_eq(&'^').is_some() {
            factor = factor.pow(self.atom().try_into().expect("no negative exponent"));
        }
        if self.rest.next_if_eq(&'*').is_some() { factor * self.product() } else { factor }
    }

    fn sum_between(&mut self, open: char, close: Option<char>) -> BigInt {
        self.expect(open);
        let value = self.sum();
        if let Some(close) = close {
            self.expect(close);
        }
        value
    }

    fn atom(&mut self) -> BigInt {
        match self.rest.next_if(char::is_ascii_alphabetic) {
            Some('d') => self.d.into(),
            Some('C') => {
                let n = self.sum_between('(', None);
                let j = self.sum_between(',', Some(')'));
                (0..u32::try_from(j).unwrap())
                    .fold(1.into(), |product: BigInt, i| product * (&n - i) / (i + 1))
            }
            Some(other) => panic!("unexpected {other}"),
            None if self.rest.peek() == Some(&'(') => self.sum_between('(', Some(')')),
            None => std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit))
                .collect::<String>()
                .parse()
                .unwrap(),
        }
    }
}

#[test]
fn the_formula_gives_the_counts_from_where_it_says() {
    use puzzle::host::{Host, Input, Job};

    struct FirstValid(std::cell::Cell<usize>);
    impl Host for FirstValid {
        fn note(&self, text: &str) {
            self.0.set(util::parse::array::<usize, 1>(text).unwrap()[0]);
        }
    }

    let mut rng = fastrand::Rng::with_seed(1);
    for round in rounds(40) {
        let slice = util::Grid::from_fn(rng.usize(1..7), rng.usize(2..7), |_| {
            if rng.bool() { '#' } else { '.' }
        });
        let slice = slice.to_string();
        let cycles = (round % 7).to_string();
        let options = [("formula".into(), "true".into()), ("cycles".into(), cycles.clone())].into();
        let from = FirstValid(2.into());
        let report = Job { options, ..Job::default() }.run(&PUZZLE, Input::Memory(&slice), &from);
        let formula = report.findings[0].outcome.to_string().replace(' ', "");
        for d in (from.0.get()..).take(4).chain([100, 1000]) {
            let mut evaluator = Evaluator { rest: formula.chars().peekable(), d };
            let count = answer(&slice, None, &[("dims", &d.to_string()), ("cycles", &cycles)]);
            assert_eq!(
                (evaluator.sum().to_string(), evaluator.rest.next()),
                (count, None),
                "{d}D: {formula}"
            );
        }
    }
}

#[test]
fn random_text_is_counted_or_refused_with_a_line() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in rounds(5000) {
        let text: Vec<u8> =
            (0..rng.usize(..14)).map(|_| *rng.choice(b"####....\n\n \r1\xFF").unwrap()).collect();
        match PUZZLE.answers(&text, None, &[("cycles", "0"), ("dims", "3")]) {
            Ok(answers) => {
                assert_eq!(answers, [text.iter().filter(|&&byte| byte == b'#').count().to_string()])
            }
            Err(error) => assert!(error.to_string().starts_with("line "), "{error}"),
        }
    }
}
