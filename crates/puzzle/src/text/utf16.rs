//! UTF-16, as PowerShell's `>` writes it.

use std::io::{self, BufReader, ErrorKind, Read};

/// Reads UTF-16 as UTF-8. The buffer that it is given must have room for any one character.
pub struct Utf16<R> {
    bytes: io::Bytes<BufReader<R>>,
    unit: fn([u8; 2]) -> u16,
    /// How many bytes of the file lie behind, the byte-order mark included.
    offset: u64,
}

impl<R: Read> Utf16<R> {
    pub fn new(source: R, unit: fn([u8; 2]) -> u16) -> Self {
        Self { bytes: BufReader::new(source).bytes(), unit, offset: 2 }
    }

    fn broken(&self) -> io::Error {
        let message = format!("byte {}: expected UTF-16, found half a character", self.offset);
        io::Error::new(ErrorKind::InvalidData, message)
    }

    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        let second = self.bytes.next().transpose()?.ok_or_else(|| self.broken())?;
        self.offset += 2;
        Ok(Some((self.unit)([first, second])))
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = 0;
        while length + 4 <= buffer.len()
            && let Some(first) = self.next_unit()?
        {
            let second = if (0xD800..0xDC00).contains(&first) { self.next_unit()? } else { None };
            let decoded = char::decode_utf16([first].into_iter().chain(second)).next();
            let character = decoded.and_then(Result::ok).ok_or_else(|| self.broken())?;
            length += character.encode_utf8(&mut buffer[length..]).len();
        }
        Ok(length)
    }
}
