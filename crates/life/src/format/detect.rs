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
    let (head, mut so_far) = (&head[..head.len().min(Text::MAX_PEEK)], None);
    for (line, number) in head.split(|&byte| byte == b'\n').zip(1..) {
        let line = String::from_utf8_lossy(line);
        let line = line.trim();
        let only = |symbols: &str| line.chars().all(|c| symbols.contains(c));
        if let Some((_, name)) = FOREIGN.iter().find(|(mark, _)| line.starts_with(mark)) {
            return Err(Error::on_line(
                number,
                format!("{name} files are not supported; save it as RLE"),
            )
            .into());
        }
        // Rows of one symbol and `#` comments leave the question open.
        so_far = match line.as_bytes() {
            [] => so_far,
            _ if only("#") => so_far.or(Some(Format::Picture)),
            _ if only(".") => so_far.or(Some(Format::Cells)),
            [b'#', b'.' | b'#', ..] | [b'.', ..]
                if line.contains('#')
                    && (only("#.") || so_far != Some(Format::Rle))
                    && !line.contains(' ') =>
            {
                return Ok(Format::Picture);
            }
            [b'#', ..] => Some(Format::Rle),
            [b'!', ..] if so_far == Some(Format::Rle) => return Ok(Format::Rle),
            [b'!', ..] => return Ok(Format::Cells),
            _ if rle::is_header(line.as_bytes()) || is_rle_data(line) => return Ok(Format::Rle),
            [b'.' | b'O' | b'*', ..] if so_far == Some(Format::Picture) => {
                return Ok(Format::Picture);
            }
            [b'.' | b'*', ..] => return Ok(Format::Cells),
            _ if only(".O*") => return Ok(Format::Cells),
            [b'0'..=b'9' | b'-' | b'+', ..] => return Ok(Format::Judge),
            _ => {
                let message = format!(
                    "expected a size line `R C`, RLE or a row of cells, found {}",
                    quote(line)
                );
                return Err(Error::on_line(number, message).into());
            }
        };
        if so_far == Some(Format::Cells) && line.starts_with('#') {
            return Ok(Format::Picture);
        }
    }
    Ok(so_far.unwrap_or(Format::Judge))
}

/// Whether a line can only be RLE, though it has no header.
fn is_rle_data(line: &str) -> bool {
    let data = line.split('!').next().unwrap_or(line);
    let well_formed = data
        .chars()
        .all(|c| c.is_ascii_digit() || c.is_ascii_uppercase() || "boxyz.$ ".contains(c));
    let counted = data.contains(|c: char| c.is_ascii_digit()) && data.contains(['b', 'o']);
    well_formed && (line.contains(['$', '!']) || counted || data.chars().all(|c| "bo".contains(c)))
}
