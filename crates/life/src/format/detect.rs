//! Telling the format of a file from its first lines.

use puzzle::{Result, Text};
use util::parse::{Error, quote};

use super::{Format, rle};

const FOREIGN: [(&str, &str); 4] = [
    ("#Life 1.05", "Life 1.05"),
    ("#Life 1.06", "Life 1.06"),
    ("[M2]", "macrocell"),
    ("#MCell", "MCell"),
];

pub fn format(text: &mut Text) -> Result<Format> {
    let head = text.peek(Text::MAX_PEEK)?;
    let (is_whole, head) = (head.len() < Text::MAX_PEEK, &head[..head.len().min(Text::MAX_PEEK)]);
    // Comments and rows of one symbol leave the question open.
    let (mut comments, mut hashes, mut dots) = (false, false, false);
    for (line, number) in head.split(|&byte| byte == b'\n').map(String::from_utf8_lossy).zip(1..) {
        let line = line.trim();
        let only = |symbols: &str| line.chars().all(|c| symbols.contains(c));
        let refuse = |message: String| Err(Error::on_line(number, message).into());
        if let Some((_, name)) = FOREIGN.iter().find(|(mark, _)| line.starts_with(mark)) {
            return refuse(format!("{name} files are not supported; save it as RLE"));
        }
        match line.as_bytes() {
            [] => {}
            _ if only("#") => hashes = true,
            _ if only(".") => dots = true,
            _ if only("#.") => return Ok(Format::Picture),
            [b'#', ..] => comments = true,
            [b'!', ..] => return Ok(Format::Cells),
            _ if only(".O*") => return Ok(Format::Cells),
            _ if rle::is_header(line) || is_rle_data(line) => return Ok(Format::Rle),
            // What is left is judge input, or a row with a fault that its reader will name.
            [b'.', ..] if hashes || line.contains('#') => return Ok(Format::Picture),
            [b'.' | b'*', ..] => return Ok(Format::Cells),
            [b'0'..=b'9' | b'-' | b'+', ..] => return Ok(Format::Judge),
            _ => {
                return refuse(format!(
                    "expected a size line `R C`, RLE or a row of cells, found {}",
                    quote(line)
                ));
            }
        }
    }
    Ok(match (comments, hashes, dots) {
        (true, _, false) if !is_whole || !hashes => Format::Rle,
        (false, false, true) if is_whole => Format::Cells,
        (false, false, false) => Format::Judge,
        _ => Format::Picture,
    })
}

/// Whether a line can only be RLE, though it has no header.
fn is_rle_data(line: &str) -> bool {
    let data = line.split('!').next().unwrap_or(line);
    let well_formed = data
        .chars()
        .all(|c| c.is_ascii_digit() || c.is_ascii_uppercase() || "boxyz.$ ".contains(c));
    let counted = data.contains(|c: char| c.is_ascii_digit()) && data.contains(['b', 'o']);
    well_formed && (counted || data.contains('$') || (data != line && data.contains(['b', 'o'])))
}
