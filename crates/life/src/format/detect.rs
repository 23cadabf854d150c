//! Telling the format of a file from its first lines.

use puzzle::{Result, Text};
use util::parse::{Error, quote};

use super::{Format, cells, rle};

pub enum Found {
    Is(Format),
    /// Life 1.05 or 1.06.
    Lif,
}

pub fn format(text: &mut Text) -> Result<Found> {
    let head = text.peek(Text::MAX_PEEK)?;
    let (is_whole, head) = (head.len() < Text::MAX_PEEK, &head[..head.len().min(Text::MAX_PEEK)]);
    // Comments and rows of one symbol leave the question open.
    let (mut comments, mut blocks, mut hashes, mut dots) = (false, false, false, false);
    for (line, number) in head.split(|&byte| byte == b'\n').map(String::from_utf8_lossy).zip(1..) {
        let line = line.trim();
        let only = |symbols: &str| line.chars().all(|c| symbols.contains(c));
        let refuse = |message: String| Err(Error::on_line(number, message).into());
        match line.as_bytes() {
            [] => {}
            _ if line.starts_with("#Life 1.0") => return Ok(Found::Lif),
            _ if line.starts_with("[M2]") => return Ok(Found::Is(Format::Macrocell)),
            _ if line.starts_with("#MCell") => {
                return refuse("MCell files are not supported; save it as RLE".to_owned());
            }
            [b'[', ..] => return Ok(Found::Is(Format::Json)),
            _ if only("#") => hashes = true,
            _ if only(".") => dots = true,
            _ if only("#.") => return Ok(Found::Is(Format::Picture)),
            [b'#', ..] => (comments, blocks) = (true, blocks || line.starts_with("#P")),
            // Old files have blocks of rows without the line that names Life 1.05.
            _ if blocks && only(".*") => return Ok(Found::Lif),
            _ if line.starts_with('!') || cells::is_offset(line) => {
                return Ok(Found::Is(Format::Cells));
            }
            row if row.iter().all(|&symbol| symbol == b'.' || cells::is_live(symbol)) => {
                return Ok(Found::Is(Format::Cells));
            }
            _ if rle::is_header(line) || is_rle_data(line) => return Ok(Found::Is(Format::Rle)),
            // What is left is judge input, or a row with a fault that its reader will name.
            [b'.', ..] if hashes || line.contains('#') => return Ok(Found::Is(Format::Picture)),
            [b'.' | b'*', ..] => return Ok(Found::Is(Format::Cells)),
            [b'0'..=b'9' | b'-' | b'+', ..] => return Ok(Found::Is(Format::Judge)),
            _ => {
                return refuse(format!(
                    "expected a size line `R C`, RLE or a row of cells, found {}",
                    quote(line)
                ));
            }
        }
    }
    Ok(Found::Is(match (comments, hashes, dots) {
        (true, _, false) if !is_whole || !hashes => Format::Rle,
        (false, false, true) if is_whole => Format::Cells,
        (false, false, false) => Format::Judge,
        _ => Format::Picture,
    }))
}

/// Whether a line can only be RLE, though it has no header.
fn is_rle_data(line: &str) -> bool {
    let data = line.split('!').next().unwrap_or(line);
    let well_formed = data
        .chars()
        .all(|c| c.is_ascii_digit() || c.is_ascii_uppercase() || "boxyz.$ ".contains(c));
    let counted = data.contains(|c: char| c.is_ascii_digit()) && data.contains(['b', 'o']);
    well_formed
        && (counted || data.contains('$') || (data != line && data.contains(char::is_lowercase)))
}
