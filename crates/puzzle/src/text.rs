//! Bytes to text: the one place that knows how people and programs save files.
//!
//! Whatever the source holds, a puzzle sees UTF-8 with `\n` line ends and no byte-order mark.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;
use util::parse;

use crate::report::Cause;
use crate::{MemoryLimit, Result, bail, ensure};

/// A normalised input that is read piece by piece, through one small buffer.
pub struct Text<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    unread: Range<usize>,
    finished: bool,
    after_return: bool,
    bytes_read: u64,
    limit: MemoryLimit,
}

const BUFFER: usize = 64 << 10;

impl<'a> Text<'a> {
    /// The most that [`peek`](Self::peek) can promise.
    pub const MAX_PEEK: usize = BUFFER / 2;

    /// Refuses a source that is empty.
    #[doc(hidden)]
    pub fn open(source: Box<dyn Read + 'a>, limit: MemoryLimit) -> Result<Self> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let source = Box::new(decoder.utf8_passthru(true).strip_bom(true).build(source));
        let (buffer, unread) = (vec![0; BUFFER], 0..0);
        let (finished, after_return, bytes_read) = Default::default();
        let mut text = Self { source, buffer, unread, finished, after_return, bytes_read, limit };
        let head = text.peek(Self::MAX_PEEK)?;
        let is_empty = head.len() < Self::MAX_PEEK && head.trim_ascii().is_empty();
        ensure!(!is_empty, Cause::Empty.error("line 1: the input is empty"));
        Ok(text)
    }

    /// Refuses an input of `bytes` in all, if that is more than even a stream may hold.
    #[doc(hidden)]
    pub fn admit(bytes: u64, limit: MemoryLimit) -> Result<()> {
        let refusal = || format!("the input is larger than 16 times the memory limit of {limit}");
        ensure!(bytes.div_ceil(16) <= limit.bytes(), Cause::OverLimit.error(refusal()));
        Ok(())
    }

    /// The unread bytes in the buffer: at least `want` of them, unless the input ends first.
    #[inline]
    pub fn peek(&mut self, want: usize) -> Result<&[u8]> {
        while self.unread.len() < want.min(Self::MAX_PEEK) && !self.finished {
            self.refill()?;
        }
        Ok(&self.buffer[self.unread.clone()])
    }

    /// Moves past `count` of the bytes that [`peek`](Self::peek) gave.
    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.unread.start = self.unread.end.min(self.unread.start + count);
    }

    /// Reads the next line into `line`, without its end. Gives `false` when none is left.
    pub fn read_line(&mut self, line: &mut Vec<u8>) -> Result<bool> {
        line.clear();
        let found = self.read_until(line, |bytes| bytes.iter().position(|&b| b == b'\n'))?;
        Ok(found || !line.is_empty())
    }

    /// All of the input.
    #[doc(hidden)]
    pub fn into_string(mut self) -> Result<String> {
        let mut all = Vec::new();
        self.read_until(&mut all, |_| None)?;
        String::from_utf8(all).map_err(|error| {
            let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
            let line = 1 + valid.iter().filter(|&&b| b == b'\n').count();
            let message = format!("expected UTF-8 text, found the byte {:#04x}", rest[0]);
            parse::Error::on_line(line, message).into()
        })
    }

    /// Appends to `out` up to the byte that `find` picks, and skips that byte.
    fn read_until(&mut self, out: &mut Vec<u8>, find: fn(&[u8]) -> Option<usize>) -> Result<bool> {
        let limit = self.limit;
        loop {
            let bytes = self.peek(1)?;
            let found = find(bytes);
            let length = found.unwrap_or(bytes.len());
            // Room for a growing buffer, and for what is parsed from it.
            limit.admit(4 * (out.len() + length) as u64, "the text read so far")?;
            out.extend_from_slice(&bytes[..length]);
            self.consume(length + usize::from(found.is_some()));
            if found.is_some() || length == 0 {
                return Ok(found.is_some());
            }
        }
    }

    fn refill(&mut self) -> Result<()> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        let mut count = match self.source.read(&mut self.buffer[self.unread.end..]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            other => other?,
        };
        self.finished = count == 0;
        let fresh = &mut self.buffer[self.unread.end..][..count];
        let offset = self.bytes_read;
        self.bytes_read += count as u64;
        Self::admit(self.bytes_read, self.limit)?;

        // Is there a NUL or a CR? In this form the test vectorises, and most inputs have neither.
        let irregular = fresh.iter().fold(1, |least, &b| least.min(b).min(b ^ b'\r')) == 0;
        if irregular || self.after_return {
            if let Some(at) = fresh.iter().position(|&b| b == 0) {
                let advice = "this is a gzip file; unpack it first, as with `gzip -d`";
                ensure!(!self.buffer.starts_with(&[0x1F, 0x8B]), "byte 1: {advice}");
                let place = offset + at as u64 + 1;
                bail!("byte {place}: expected text, found a NUL byte; save the input as UTF-8");
            }
            count = normalise_line_ends(fresh, &mut self.after_return);
        }
        self.unread.end += count;
        Ok(())
    }
}

/// Turns CRLF and CR into LF in place, and gives the new length.
fn normalise_line_ends(bytes: &mut [u8], after_return: &mut bool) -> usize {
    let mut length = 0;
    for at in 0..bytes.len() {
        let byte = bytes[at];
        bytes[length] = if byte == b'\r' { b'\n' } else { byte };
        length += usize::from(!(byte == b'\n' && *after_return));
        *after_return = byte == b'\r';
    }
    length
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    /// Gives one byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn read(source: impl Read) -> Result<String, String> {
        let text = Text::open(Box::new(source), "1M".parse().unwrap());
        text.and_then(Text::into_string).map_err(|error| error.to_string())
    }

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = "  é 𝄞 \n\nb\n".repeat(6000);
        for end in ["\n", "\r\n", "\r"] {
            let saved = clean.replace('\n', end);
            for bytes in [
                saved.clone().into_bytes(),
                format!("\u{feff}{saved}").into_bytes(),
                utf16(&saved, u16::to_le_bytes),
                utf16(&saved, u16::to_be_bytes),
            ] {
                assert!(read(&bytes[..]).unwrap() == clean);
                assert!(read(Trickle(&bytes)).unwrap() == clean);
            }
        }
    }

    #[test]
    fn what_is_no_input_is_refused_with_its_place() {
        for (bytes, message) in [
            (&b"\xEF\xBB\xBF \r\n"[..], "line 1: the input is empty"),
            (b"a\nb\xE9\n", "line 2: expected UTF-8 text, found the byte 0xe9"),
            (b"\x1F\x8B\x08\0", "this is a gzip file"),
            (b"#\0.\0", "byte 2: expected text, found a NUL byte"),
        ] {
            assert!(read(bytes).unwrap_err().contains(message), "{:?}", read(bytes));
        }
        assert!(read(io::repeat(b'#')).unwrap_err().contains("over the memory limit"));
    }

    #[test]
    fn random_bytes_give_clean_text_or_an_error() {
        let mut rng = fastrand::Rng::with_seed(1);
        let alphabet = b"\xFF\xFE\xEF\xBB\xBF\xD8\xDC\0\r\r\n\naa";
        for _ in 0..5000 {
            let bytes: Vec<u8> =
                (0..rng.usize(..9)).map(|_| *rng.choice(alphabet).unwrap()).collect();
            let result = read(&bytes[..]);
            assert_eq!(result.as_ref().ok(), read(Trickle(&bytes)).as_ref().ok());
            assert!(!result.is_ok_and(|text| text.contains(['\r', '\0'])));
        }
    }
}
