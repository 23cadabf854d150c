//! The lines of an RLE file that hold no cells: the header, and those that begin with `#`.

use puzzle::{Result, anyhow, bail, ensure};
use util::parse::{self, quote};

use super::{MAX_COUNT, Reader};
use crate::format::{expect_place, point, xlife};
use crate::limits::PLANE_LEVEL;
use crate::symbols::{begins_with_any, cut_at_any, has_any, skip_any, skip_space};

/// Whether a line begins `x =`. A line of cells can begin with an `x` too.
pub fn is_header(line: &str) -> bool {
    begins_with_any(line, "xX") && skip_space(&line[1..]).starts_with('=')
}

impl Reader {
    /// Reads a line such as `x = 3, y = 3, rule = B3/S23`.
    #[inline(never)]
    pub(super) fn header(&mut self, line: &str) -> Result<()> {
        let malformed = || {
            anyhow!(
                "expected a header such as `x = 3, y = 3, rule = B3/S23`, found {}",
                quote(line)
            )
        };
        let rule_start =
            line.as_bytes().windows(4).position(|word| word.eq_ignore_ascii_case(b"rule"));
        let (size, rule) = line.split_at(rule_start.unwrap_or(line.len()));
        let [width, height] = parse_size(size).ok_or_else(malformed)?;
        ensure!(
            width <= MAX_COUNT && height <= MAX_COUNT,
            "the size {width} by {height} is over the limit of 2^{PLANE_LEVEL} cells a side"
        );
        self.head.size = (width, height);
        self.live.stated_height = height;
        self.begun = true;
        if rule.is_empty() {
            return Ok(());
        }
        let (_, rule) = cut_at_any(rule, "=").ok_or_else(malformed)?;
        self.head.set_rule(rule)
    }

    /// Reads a line that begins with `#`.
    #[inline(never)]
    pub(super) fn comment(&mut self, line: &str) -> Result<()> {
        if xlife::is_block_command(line.trim()) {
            bail!(xlife::BLOCKS);
        }
        if line.starts_with("#CXRLE") {
            return self.extensions(line);
        }
        let Some((tag, rest)) = line.split_at_checked(2) else { return Ok(()) };
        // Xlife and Life32 give the top-left cell after `#P` or `#R`. Other programs give the rule.
        let is_place = begins_with_any(skip_space(rest), "0123456789+-") && !has_any(rest, "/");
        // As in Golly, a comment does not replace a rule that the file has stated already.
        let wants_rule = self.head.rule.is_none();
        match tag {
            "#P" | "#R" if is_place => self.position(line),
            "#R" if wants_rule => self.head.set_rule_if_any(rest),
            "#r" if wants_rule && !rest.is_empty() => self.head.set_rule_unless_remark(rest),
            _ => Ok(()),
        }
    }

    /// Reads `#P x y` or `#R x y`.
    fn position(&mut self, line: &str) -> Result<()> {
        ensure!(
            self.at == (0, 0),
            "a position after the first cells is not supported, found {}",
            quote(line)
        );
        let place = expect_place(&line[2..])?;
        // Golly reads only `#CXRLE Pos`, so that line decides where a file has both.
        self.head.position.get_or_insert(place);
        Ok(())
    }

    /// Reads `#CXRLE Pos=x,y Gen=n`. Any other key is ignored.
    fn extensions(&mut self, line: &str) -> Result<()> {
        let pairs = &line["#CXRLE".len()..];
        if let Some(place) = value_of("Pos", pairs) {
            let Some(place) = parse::array(place).ok().and_then(point) else {
                bail!("expected Pos=x,y within 2^61, found {}", quote(line));
            };
            self.head.position = Some(place);
        }
        if let Some(generation) = value_of("Gen", pairs) {
            self.head.set_generation(generation)?;
        }
        Ok(())
    }
}

/// The width and the height in a text such as `x = 3, y = 3,`.
fn parse_size(text: &str) -> Option<[usize; 2]> {
    let mut shape = String::new();
    for symbol in text.chars() {
        if !symbol.is_ascii_digit() && !symbol.is_whitespace() && symbol != ',' {
            shape.push(symbol.to_ascii_lowercase());
        }
    }
    if shape != "x=y=" {
        return None;
    }
    let [width, height]: [i64; 2] = parse::array(text).ok()?;
    Some([width.try_into().ok()?, height.try_into().ok()?])
}

/// The value of `key` in a list such as `Pos=5,7 Gen=3`.
#[inline(never)]
fn value_of<'a>(key: &str, pairs: &'a str) -> Option<&'a str> {
    let value = skip_any(after_word(key, pairs)?, " =");
    // The value ends where the next word begins.
    let is_word_start = |pair: &[u8]| matches!(pair, [b' ' | b'\t', b'A'..=b'z']);
    let end = value.as_bytes().windows(2).position(is_word_start).unwrap_or(value.len());
    Some(value[..end].trim_end_matches([',', ' ']))
}

/// What follows `word` in `text`, at the first place where it is no part of a longer word.
fn after_word<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let bytes = text.as_bytes();
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
    for start in 0..bytes.len() {
        let end = start + word.len();
        let stands_alone = (start == 0 || !is_letter(start - 1)) && !is_letter(end);
        if stands_alone && bytes[start..].starts_with(word.as_bytes()) {
            return Some(&text[end..]);
        }
    }
    None
}
