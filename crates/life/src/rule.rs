//! Rules and bounded grids, in the spellings that people use.

use std::fmt;
use std::str::FromStr;

use util::parse::quote;

use crate::error::Error;
use crate::limits::MAX_SIDE;

/// Which numbers of live neighbours give birth, and which let a cell survive.
///
/// ```
/// let high_life: life::Rule = "23/36".parse()?;
/// assert_eq!(high_life.to_string(), "B36/S23");
/// assert!(high_life.next(false, 6) && !life::Rule::LIFE.next(false, 6));
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// In both fields, bit n stands for n neighbours.
    birth: u16,
    survival: u16,
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a dead cell among dead ones comes alive.
    pub(crate) fn has_b0(self) -> bool {
        self.next(false, 0)
    }

    /// Whether a cell is live in the next generation.
    #[inline]
    pub fn next(self, live: bool, neighbours: u8) -> bool {
        (if live { self.survival } else { self.birth }).unbounded_shr(neighbours.into()) & 1 == 1
    }
}

impl FromStr for Rule {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        match text.parse() {
            Ok(RuleAndSurface { rule, surface: None }) => Ok(rule),
            Ok(_) => Err(Error::unreadable("expected a rule alone, found a grid after its `:`")),
            Err(message) => Err(Error::Unreadable { message }),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, live) in [("B", false), ("/S", true)] {
            f.write_str(prefix)?;
            (0..=8).filter(|&n| self.next(live, n)).try_for_each(|n| write!(f, "{n}"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Rule {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What lies past the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edge {
    /// Everything outside the grid is dead.
    Dead,
    /// The grid is a torus.
    Wrap,
    /// The plane has no end.
    Grow,
}

impl FromStr for Edge {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "dead" => Ok(Self::Dead),
            "wrap" => Ok(Self::Wrap),
            "grow" => Ok(Self::Grow),
            _ => Err(Error::unreadable("expected dead, wrap or grow")),
        }
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Grow => "grow",
        })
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
pub struct RuleAndSurface {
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

impl FromStr for RuleAndSurface {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain: String = text.to_lowercase().split_whitespace().collect();
        let (rule, surface) = plain.split_once(':').unwrap_or((&plain, ""));
        let rule = NAMES.iter().find(|(name, _)| *name == rule).map_or(rule, |(_, rule)| rule);
        let parse = || {
            let rule = parse_rule(rule).ok_or_else(|| family(rule))?;
            Ok(Self { rule, surface: parse_surface(surface)? })
        };
        parse().map_err(|why: &str| format!("cannot run the rule {}: {why}", quote(text.trim())))
    }
}

impl RuleAndSurface {
    /// Reads the rule at the start of `text`, where a file may have a comma or a remark after it.
    pub fn at_start_of(text: &str) -> Result<Self, String> {
        /// No rule is longer, even with spaces in it.
        const LONGEST: usize = 100;
        // Golly takes the first word. We also take a rule with spaces in it, as in `B3 / S23`.
        for (at, byte) in text.bytes().enumerate().take(LONGEST) {
            if matches!(byte, b' ' | b'\t' | b',' | b';')
                && !continues(&text[..at], &text[at..])
                && let Ok(stated) = text[..at].parse()
            {
                return Ok(stated);
            }
        }
        text.parse()
    }
}

/// Whether the `rest` of a line belongs to the rule whose `start` is before it.
fn continues(start: &str, rest: &str) -> bool {
    let is_number = |text: &str| text.trim_start().starts_with(|c: char| c.is_ascii_digit());
    match rest.trim_start().as_bytes() {
        [b'/' | b':', ..] | [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b' ', ..] => true,
        // The height of a grid.
        [b',', ..] => {
            start.contains(':') && !start.contains(',') && is_number(&rest.trim_start()[1..])
        }
        // A grid whose size is still to come.
        _ if start.split_once(':').is_some_and(|(_, grid)| !grid.contains(char::is_numeric)) => {
            true
        }
        // Counts that stand apart from their letter, unless they begin a remark such as `4 cells`.
        [b'0'..=b'9', ..] => {
            let after = rest.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
            let is_remark =
                after.starts_with(' ') && after.trim_start().starts_with(char::is_alphabetic);
            !is_remark && !start.trim_end().ends_with(|c: char| c.is_ascii_digit())
        }
        _ => false,
    }
}

fn parse_rule(text: &str) -> Option<Rule> {
    // The halves meet at a slash, or else at the second letter. `B2` has only one.
    let second_letter = || text.get(1..)?.find(['b', 's']).map(|at| text.split_at(at + 1));
    let lettered = text.starts_with(['b', 's']);
    let (first, second) = match text.split_once('/') {
        Some(halves) => halves,
        None if lettered => text.split_once('_').or_else(second_letter).unwrap_or((text, "")),
        None => return None,
    };
    // One letter is enough to tell which half is which. Without any, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Some(Rule { birth: counts(birth, 'b')?, survival: counts(survival, 's')? })
}

/// A bit for each digit in one half of a rule, which may begin with its `letter`.
fn counts(half: &str, letter: char) -> Option<u16> {
    let mut digits = half.strip_prefix(letter).unwrap_or(half).chars();
    digits.try_fold(0, |all, digit| Some(all | 1 << digit.to_digit(9)?))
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
        || (text.contains(|c: char| c.is_ascii_digit())
            && is_rule(&without(text, "aceijknqrtwyz-")))
    {
        "non-totalistic rules are not supported"
    } else if text.strip_prefix('w').is_some_and(|number| number.parse::<u8>().is_ok()) {
        "Wolfram's one-dimensional rules are not supported"
    } else if matches!(text.as_bytes(), [b'a'..=b'z', b'a'..=b'z' | b'-', ..])
        && !text.contains('/')
    {
        "this is a named rule, which Golly looks up in a rule file; only B/S rules such as B3/S23 are supported"
    } else {
        "expected counts from 0 to 8, as in B3/S23 or 23/3"
    }
}

/// `text` without any of the `symbols`.
pub fn without(text: &str, symbols: &str) -> String {
    let mut rest = text.to_owned();
    rest.retain(|symbol| !symbols.contains(symbol));
    rest
}

/// Reads what follows the `:` of a rule.
fn parse_surface(text: &str) -> Result<Option<Surface>, &'static str> {
    const EXPECTED: &str = "expected a grid such as :P100,50 or :T100,50";
    // As in Golly, a surface of any shape that has no size is the endless plane.
    if matches!(text.strip_prefix(['p', 't', 'k', 'c', 's']).unwrap_or(text), "" | "0" | "0,0") {
        return Ok(None);
    }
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
    Ok(Some(Surface { width: side(width)?, height: side(height)?, wrap }))
}

impl fmt::Display for RuleAndSurface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(f)?;
        self.surface.map_or(Ok(()), |Surface { width, height, wrap }| {
            write!(f, ":{}{width},{height}", if wrap { 'T' } else { 'P' })
        })
    }
}
