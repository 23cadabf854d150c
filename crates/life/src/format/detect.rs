//! Telling the format of a file from its first lines.

use puzzle::{Result, Text, bail};
use util::parse::quote;

use super::{Format, cells, on_line, parse_place, rle, xlife};
use crate::symbols::{DIGITS, begins_with_any, has_any, is_made_of, split_before_any};

pub enum Found {
    Is(Format),
    /// Life 1.05 or 1.06.
    Lif,
}

/// The lines so far that leave the format open.
#[derive(Default)]
struct Opening {
    has_comments: bool,
    /// Whether a comment begins with `#P`, as a block of Life 1.05 does.
    has_blocks: bool,
    /// Whether a comment is one with which Xlife begins a section.
    has_sections: bool,
    /// Whether a line such as `#..#` has come, which is a row of a picture or a comment.
    has_hash_rows: bool,
    /// Whether a row of dots has come, which is a row of a picture or of plaintext.
    has_dot_rows: bool,
}

#[inline(never)]
pub fn format(text: &mut Text) -> Result<Found> {
    let head = text.peek(Text::MAX_PEEK)?;
    let head = &head[..head.len().min(Text::MAX_PEEK)];
    let mut opening = Opening::default();
    for (index, line) in head.split(|&byte| byte == b'\n').enumerate() {
        let line = String::from_utf8_lossy(line);
        if let Some(found) = on_line(index + 1, opening.take(line.trim()))? {
            return Ok(found);
        }
    }
    if head.len() < Text::MAX_PEEK {
        Ok(Found::Is(opening.format_of_whole_file()))
    } else {
        Ok(Found::Is(opening.format_of_longer_file()))
    }
}

impl Opening {
    /// Takes the next line, and gives the format if that line settles it.
    #[inline(never)]
    fn take(&mut self, line: &str) -> Result<Option<Found>> {
        if line.starts_with("#Life 1.0") {
            return Ok(Some(Found::Lif));
        }
        if line.starts_with('#') {
            self.take_hash_line(line)?;
            return Ok(None);
        }
        if is_made_of(line, ".") {
            self.has_dot_rows |= !line.is_empty();
            return Ok(None);
        }
        // Old files have blocks of rows without the line that names Life 1.05.
        if self.has_blocks && is_made_of(line, ".*") {
            return Ok(Some(Found::Lif));
        }
        if self.has_sections && parse_place(line).is_some() {
            bail!(xlife::LISTS);
        }
        Ok(Some(Found::Is(self.format_of(line)?)))
    }

    fn take_hash_line(&mut self, line: &str) -> Result<()> {
        if line.starts_with("#MCell") {
            bail!("MCell files are not supported; save it as RLE");
        }
        if xlife::is_block_command(line) {
            bail!(xlife::BLOCKS);
        }
        if is_made_of(line, "#.") {
            self.has_hash_rows = true;
        } else {
            self.has_comments = true;
            self.has_blocks |= line.starts_with("#P");
            self.has_sections |= xlife::begins_section(line);
        }
        Ok(())
    }

    /// The format whose cells begin with `line`. A row with a fault goes to the reader of the
    /// likeliest format, which names the fault.
    fn format_of(&self, line: &str) -> Result<Format> {
        let is_plaintext = line.starts_with('!')
            || cells::is_offset(line)
            || line.bytes().all(|symbol| symbol == b'.' || cells::is_live(symbol));
        let begins_as_picture = line.starts_with('.') && (self.has_hash_rows || has_any(line, "#"));
        // Below rows such as `#..`, a line such as `$..` is more likely a slip in a picture than RLE.
        let may_be_rle = !self.has_hash_rows || has_any(line, "boA");
        let is_rle = rle::is_header(line) || (may_be_rle && is_rle_data(line));
        let format = if line.starts_with("[M2]") {
            Format::Macrocell
        } else if line.starts_with('[') {
            Format::Json
        } else if is_rle {
            Format::Rle
        } else if begins_as_picture || (self.has_hash_rows && !self.has_comments) {
            Format::Picture
        } else if is_plaintext || begins_with_any(line, ".*") {
            Format::Cells
        } else if begins_with_any(line, "0123456789-+") {
            Format::Judge
        } else {
            bail!("expected a size line `R C`, RLE or a row of cells, found {}", quote(line));
        };
        Ok(format)
    }

    /// The format of a file that has no other lines than these.
    fn format_of_whole_file(&self) -> Format {
        if self.has_hash_rows || (self.has_comments && self.has_dot_rows) {
            Format::Picture
        } else if self.has_comments {
            Format::Rle
        } else if self.has_dot_rows {
            Format::Cells
        } else {
            Format::Judge
        }
    }

    /// The format of a file that goes on past what can be looked at. The reader of pictures takes
    /// plaintext too.
    fn format_of_longer_file(&self) -> Format {
        if self.has_comments && !self.has_dot_rows {
            Format::Rle
        } else if self.has_hash_rows || self.has_dot_rows {
            Format::Picture
        } else {
            Format::Judge
        }
    }
}

/// Whether a line can only be RLE, though it has no header.
fn is_rle_data(line: &str) -> bool {
    let (data, end) = split_before_any(line, "!");
    let is_symbol = |byte| matches!(byte, b'0'..=b'9' | b'A'..=b'Z' | b'b' | b'o' | b'x'..=b'z' | b'.' | b'$' | b' ');
    if !data.bytes().all(is_symbol) {
        return false;
    }
    let has_counted_run = has_any(data, DIGITS) && has_any(data, "bo");
    let has_last_run = !end.is_empty() && has_any(data, "boxyz");
    has_counted_run || has_last_run || has_any(data, "$")
}
