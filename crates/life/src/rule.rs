//! Rules and bounded grids, in the spellings that people use.

use std::fmt;
use std::str::FromStr;

use util::parse::quote;

use crate::error::Error;
use crate::limits::MAX_SIDE;
use crate::symbols::{
    DIGITS, begins_with_any, cut_at_any, has_any, skip_any, skip_space, split_before_any, without,
};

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
        let counts = if live { self.survival } else { self.birth };
        counts.unbounded_shr(neighbours.into()) & 1 == 1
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
            for neighbours in 0..9 {
                if self.next(live, neighbours) {
                    write!(f, "{neighbours}")?;
                }
            }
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

    #[inline(never)]
    fn from_str(text: &str) -> Result<Self, String> {
        let mut plain = String::new();
        for symbol in text.chars() {
            if !symbol.is_whitespace() {
                plain.push(symbol.to_ascii_lowercase());
            }
        }
        Self::parse_plain(&plain)
            .map_err(|why| format!("cannot run the rule {}: {why}", quote(text.trim())))
    }
}

impl RuleAndSurface {
    /// Reads a text that is in lower case and has no spaces.
    fn parse_plain(text: &str) -> Result<Self, &'static str> {
        let (mut rule, surface) = cut_at_any(text, ":").unwrap_or((text, ""));
        if let Some((_, spelled_out)) = NAMES.iter().find(|(name, _)| *name == rule) {
            rule = spelled_out;
        }
        let Some(rule) = parse_rule(rule) else { return Err(family(rule)) };
        Ok(Self { rule, surface: parse_surface(surface)? })
    }

    /// Reads the rule at the start of `text`, where a file may have a comma or a remark after it.
    pub fn at_start_of(text: &str) -> Result<Self, String> {
        /// No rule is longer, even with spaces in it.
        const LONGEST: usize = 100;
        // Golly takes the first word. We also take a rule with spaces in it, as in `B3 / S23`.
        for at in 0..text.len().min(LONGEST) {
            if matches!(text.as_bytes()[at], b' ' | b'\t' | b',' | b';')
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
    let rest = skip_space(rest);
    let grid = cut_at_any(start, ":").map(|(_, grid)| grid);
    let size_is_to_come = grid.is_some_and(|grid| !has_any(grid, DIGITS));
    match rest.as_bytes() {
        [b'/' | b':', ..] | [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b' ', ..] => true,
        // The height of a grid.
        [b',', ..] => {
            grid.is_some()
                && !has_any(start, ",")
                && begins_with_any(skip_space(&rest[1..]), DIGITS)
        }
        // Counts that stand apart from their letter, unless they begin a remark such as `4 cells`.
        [b'0'..=b'9', ..] if !size_is_to_come => {
            let after = skip_any(rest, DIGITS);
            let is_remark =
                after.starts_with(' ') && skip_space(after).starts_with(char::is_alphabetic);
            let has_counts = matches!(start.trim().as_bytes(), [.., b'0'..=b'9']);
            !is_remark && !has_counts
        }
        _ => size_is_to_come,
    }
}

#[inline(never)]
fn parse_rule(text: &str) -> Option<Rule> {
    let (first, second) = halves(text)?;
    // One letter is enough to tell which half is which. Without any, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let birth = counts(birth.strip_prefix('b').unwrap_or(birth))?;
    let survival = counts(survival.strip_prefix('s').unwrap_or(survival))?;
    Some(Rule { birth, survival })
}

/// The halves of a rule, which meet at a slash, an underscore or the second letter. The second half
/// of `b2` is empty.
fn halves(text: &str) -> Option<(&str, &str)> {
    if let Some(halves) = cut_at_any(text, "/") {
        return Some(halves);
    }
    if !begins_with_any(text, "bs") {
        return None;
    }
    if let Some(halves) = cut_at_any(text, "_") {
        return Some(halves);
    }
    let (first_counts, _) = split_before_any(&text[1..], "bs");
    Some(text.split_at(1 + first_counts.len()))
}

/// A bit for each of some digits from 0 to 8.
fn counts(digits: &str) -> Option<u16> {
    let mut all = 0;
    for digit in digits.bytes() {
        all |= 1 << char::from(digit).to_digit(9)?;
    }
    Some(all)
}

/// Names the kind of a rule that is not ours.
#[inline(never)]
fn family(text: &str) -> &'static str {
    let is_rule = |text: &str| parse_rule(text).is_some();
    let slashes = text.len() - without(text, "/").len();
    if text.strip_suffix('v').is_some_and(is_rule) {
        "the von Neumann neighbourhood is not supported"
    } else if text.strip_suffix('h').is_some_and(is_rule) {
        "the hexagonal neighbourhood is not supported"
    } else if text.starts_with('r') && text.contains(",c") {
        "Larger than Life rules are not supported"
    } else if slashes == 2 || text.contains("history") {
        "Generations rules and others with more than two states are not supported"
    } else if text.starts_with("map")
        || (has_any(text, DIGITS) && is_rule(&without(text, "aceijknqrtwyz-")))
    {
        "non-totalistic rules are not supported"
    } else if text.strip_prefix('w').is_some_and(|number| number.parse::<u8>().is_ok()) {
        "Wolfram's one-dimensional rules are not supported"
    } else if matches!(text.as_bytes(), [b'a'..=b'z', b'a'..=b'z' | b'-', ..])
        && !has_any(text, "/")
    {
        "this is a named rule, which Golly looks up in a rule file; only B/S rules such as B3/S23 are supported"
    } else {
        "expected counts from 0 to 8, as in B3/S23 or 23/3"
    }
}

/// Reads what follows the `:` of a rule.
fn parse_surface(text: &str) -> Result<Option<Surface>, &'static str> {
    const EXPECTED: &str = "expected a grid such as :P100,50 or :T100,50";
    // As in Golly, a surface of any shape that has no size is the endless plane.
    let size = if begins_with_any(text, "ptkcs") { &text[1..] } else { text };
    if matches!(size, "" | "0" | "0,0") {
        return Ok(None);
    }
    let (wrap, sides) = match text.split_at_checked(1).ok_or(EXPECTED)? {
        ("p", sides) => (false, sides),
        ("t", sides) if has_any(sides, "+-*") => {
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
    let (width, height) = cut_at_any(sides, ",").unwrap_or((sides, sides));
    Ok(Some(Surface { width: side(width)?, height: side(height)?, wrap }))
}

impl fmt::Display for RuleAndSurface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(f)?;
        if let Some(Surface { width, height, wrap }) = self.surface {
            let shape = if wrap { 'T' } else { 'P' };
            write!(f, ":{shape}{width},{height}")?;
        }
        Ok(())
    }
}
