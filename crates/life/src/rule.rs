//! Rules and bounded grids, in the spellings that people use.

use std::fmt;
use std::str::FromStr;

use util::parse::quote;

use crate::board::MAX_SIDE;

/// Which numbers of live neighbours give birth, and which let a cell survive: a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

impl Rule {
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a cell is live in the next generation.
    #[inline]
    pub fn next(self, live: bool, neighbours: u8) -> bool {
        (if live { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }
}

/// A grid with edges, as in `:P100,50` for a plane and `:T100,50` for a torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    pub width: usize,
    pub height: usize,
    pub wrap: bool,
}

/// A rule with the surface that it names, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelling {
    pub rule: Rule,
    pub surface: Option<Surface>,
}

const NAMES: [(&str, &str); 7] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conway'slife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("day&night", "b3678/s34678"),
    ("dayandnight", "b3678/s34678"),
];

impl FromStr for Spelling {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain: String = text.to_lowercase().split_whitespace().collect();
        let (rule, surface) = plain.split_once(':').map_or((&*plain, None), |(a, b)| (a, Some(b)));
        let rule = NAMES.iter().find(|(name, _)| *name == rule).map_or(rule, |(_, rule)| rule);
        let parse = || {
            let rule = parse_rule(rule).ok_or_else(|| family(rule))?;
            Ok(Self { rule, surface: surface.map(parse_surface).transpose()? })
        };
        parse().map_err(|why: &str| format!("cannot run the rule {}: {why}", quote(text.trim())))
    }
}

fn parse_rule(text: &str) -> Option<Rule> {
    let counts =
        |digits: &str| digits.chars().try_fold(0, |all, digit| Some(all | 1 << digit.to_digit(9)?));
    let halves = |text: &str, letter: char| {
        let (first, second) = text.split_once(letter).unwrap_or((text, ""));
        Some((counts(first.strip_suffix(['/', '_']).unwrap_or(first))?, counts(second)?))
    };
    let (birth, survival) = if let Some(rest) = text.strip_prefix('b') {
        halves(rest, 's')?
    } else if let Some(rest) = text.strip_prefix('s') {
        halves(rest, 'b').map(|(survival, birth)| (birth, survival))?
    } else {
        // Without letters, survival comes first.
        let (survival, birth) = text.split_once('/')?;
        (counts(birth)?, counts(survival)?)
    };
    Some(Rule { birth, survival })
}

/// Names the kind of a rule that is not ours.
fn family(text: &str) -> &'static str {
    let is_rule = |text: &str| parse_rule(text).is_some();
    if text.strip_suffix('v').is_some_and(is_rule) {
        "the von Neumann neighbourhood is not supported"
    } else if text.strip_suffix('h').is_some_and(is_rule) {
        "the hexagonal neighbourhood is not supported"
    } else if text.starts_with('r') && text.contains(",c") {
        "Larger than Life rules are not supported"
    } else if text.matches('/').count() == 2 || text.contains("history") {
        "Generations rules and others with more than two states are not supported"
    } else if text.starts_with("map")
        || is_rule(&text.replace(|c| "aceijknqrtwyz-".contains(c), ""))
    {
        "non-totalistic rules are not supported"
    } else {
        "expected counts from 0 to 8, as in B3/S23 or 23/3"
    }
}

fn parse_surface(text: &str) -> Result<Surface, &'static str> {
    const EXPECTED: &str = "expected a grid such as :P100,50 or :T100,50";
    let (wrap, sides) = match text.split_at_checked(1).ok_or(EXPECTED)? {
        ("p", sides) => (false, sides),
        ("t", sides) if sides.contains(['+', '-', '*']) => {
            return Err("a shifted torus is not supported");
        }
        ("t", sides) => (true, sides),
        ("k", _) => return Err("a Klein bottle is not supported"),
        ("c", _) => return Err("a cross-surface is not supported"),
        ("s", _) => return Err("a sphere is not supported"),
        _ => return Err(EXPECTED),
    };
    let side = |text: &str| match text.parse() {
        Ok(0) => Err("an endless side of 0 is not supported"),
        Ok(side) if side > MAX_SIDE => Err("a side is over the limit of 1000000000 cells"),
        side => side.map_err(|_| EXPECTED),
    };
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    Ok(Surface { width: side(width)?, height: side(height)?, wrap })
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, live) in [("B", false), ("/S", true)] {
            f.write_str(prefix)?;
            (0..=8).filter(|&n| self.rule.next(live, n)).try_for_each(|n| write!(f, "{n}"))?;
        }
        self.surface.map_or(Ok(()), |Surface { width, height, wrap }| {
            write!(f, ":{}{width},{height}", if wrap { 'T' } else { 'P' })
        })
    }
}
