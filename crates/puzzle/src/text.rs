//! Bytes to text: the one place that knows how people and programs save files.
//!
//! Whatever the source holds, a puzzle sees UTF-8 with `\n` line ends and no byte-order mark.

use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::string::FromUtf8Error;

use encoding_rs_io::DecodeReaderBytesBuilder;
use util::parse;

use crate::report::Cause;
use crate::{Error, MemoryLimit, Result, anyhow};

/// A normalised input that is read piece by piece, through one small buffer.
pub struct Text<'a> {
    /// The bytes in UTF-8 and without a byte-order mark, but with the line ends as they were saved.
    source: Box<dyn Read + 'a>,
    /// The bytes that were consumed, then the unread ones, and then free room.
    buffer: Vec<u8>,
    /// Where the unread bytes are in `buffer`.
    unread: Range<usize>,
    /// Whether the source has ended.
    finished: bool,
    /// Whether the last byte from the source was a CR. An LF that comes next belongs to it.
    after_return: bool,
    /// How many bytes have come from the source.
    bytes_read: u64,
    limit: MemoryLimit,
}

const BUFFER: usize = 64 << 10;

impl<'a> Text<'a> {
    /// The most that [`peek`](Self::peek) can promise.
    pub const MAX_PEEK: usize = BUFFER / 2;

    /// Begins to read `source`. A source that holds nothing but white space is refused.
    #[doc(hidden)]
    pub fn open(source: Box<dyn Read + 'a>, limit: MemoryLimit) -> Result<Self> {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let mut text = Self {
            source: Box::new(decoder),
            buffer: vec![0; BUFFER],
            unread: 0..0,
            finished: false,
            after_return: false,
            bytes_read: 0,
            limit,
        };
        let head = text.peek(Self::MAX_PEEK)?;
        let is_whole_input = head.len() < Self::MAX_PEEK;
        if is_whole_input && head.trim_ascii().is_empty() {
            return Err(Cause::Empty.error("line 1: the input is empty"));
        }
        Ok(text)
    }

    /// Refuses an input of `bytes` in all, if that is more than even a stream may hold.
    #[doc(hidden)]
    pub fn admit(bytes: u64, limit: MemoryLimit) -> Result<()> {
        if bytes.div_ceil(16) > limit.bytes() {
            let refusal = format!("the input is larger than 16 times the memory limit of {limit}");
            return Err(Cause::OverLimit.error(refusal));
        }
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
        let limit = self.limit;
        loop {
            let bytes = self.peek(1)?;
            if bytes.is_empty() {
                // The last line need not have an end.
                return Ok(!line.is_empty());
            }
            if let Some(end) = bytes.iter().position(|&byte| byte == b'\n') {
                append(line, &bytes[..end], limit)?;
                self.consume(end + 1);
                return Ok(true);
            }
            let count = bytes.len();
            append(line, bytes, limit)?;
            self.consume(count);
        }
    }

    /// All of the input.
    #[doc(hidden)]
    pub fn into_string(mut self) -> Result<String> {
        let limit = self.limit;
        let mut all = Vec::new();
        loop {
            let bytes = self.peek(1)?;
            if bytes.is_empty() {
                break;
            }
            let count = bytes.len();
            append(&mut all, bytes, limit)?;
            self.consume(count);
        }
        String::from_utf8(all).map_err(|error| not_utf8(&error).into())
    }

    /// Moves the unread bytes to the front of the buffer, and reads once from the source behind them.
    fn refill(&mut self) -> Result<()> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();

        let count = match self.source.read(&mut self.buffer[self.unread.end..]) {
            Ok(count) => count,
            // The caller tries again.
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(error.into()),
        };
        self.finished = count == 0;
        let read_before = self.bytes_read;
        self.bytes_read += count as u64;
        Self::admit(self.bytes_read, self.limit)?;

        let fresh = &mut self.buffer[self.unread.end..][..count];
        if !self.after_return && !has_nul_or_return(fresh) {
            // Most inputs have neither, and their bytes stay as they are.
            self.unread.end += count;
            return Ok(());
        }
        if let Some(index) = fresh.iter().position(|&byte| byte == 0) {
            return Err(self.not_text(read_before + index as u64));
        }
        self.unread.end += normalise_line_ends(fresh, &mut self.after_return);
        Ok(())
    }

    /// The error for a NUL byte that has `offset` bytes before it.
    fn not_text(&self, offset: u64) -> Error {
        const GZIP_SIGNATURE: [u8; 2] = [0x1F, 0x8B];
        if self.buffer.starts_with(&GZIP_SIGNATURE) {
            return anyhow!("byte 1: this is a gzip file; unpack it first, as with `gzip -d`");
        }
        let place = offset + 1;
        anyhow!("byte {place}: expected text, found a NUL byte; save the input as UTF-8")
    }
}

/// Appends `bytes` to `text`, if the memory limit has room for that.
fn append(text: &mut Vec<u8>, bytes: &[u8], limit: MemoryLimit) -> Result<()> {
    let length = (text.len() + bytes.len()) as u64;
    // Four times the length leaves room for a growing buffer, and for what is parsed from it.
    limit.admit(4 * length, "the text read so far")?;
    text.extend_from_slice(bytes);
    Ok(())
}

/// An error that names the first byte which is no UTF-8, and its line.
fn not_utf8(error: &FromUtf8Error) -> parse::Error {
    let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
    let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
    parse::Error::on_line(line, format!("expected UTF-8 text, found the byte {:#04x}", rest[0]))
}

/// Whether any byte is a NUL or a CR.
///
/// Just for those two, `byte` or `byte ^ b'\r'` is 0. The compiler turns a search for the least value
/// into vector instructions, which it does not do for a loop that stops early.
fn has_nul_or_return(bytes: &[u8]) -> bool {
    let mut least = u8::MAX;
    for &byte in bytes {
        least = least.min(byte).min(byte ^ b'\r');
    }
    least == 0
}

/// Turns CRLF and CR into LF in place, and gives the new length.
fn normalise_line_ends(bytes: &mut [u8], after_return: &mut bool) -> usize {
    let mut length = 0;
    for index in 0..bytes.len() {
        let byte = bytes[index];
        let is_end_of_crlf = byte == b'\n' && *after_return;
        // Each byte is written, which spares a branch. The next byte overwrites the LF of a CRLF.
        bytes[length] = if byte == b'\r' { b'\n' } else { byte };
        length += usize::from(!is_end_of_crlf);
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
    fn lines_are_whole_across_the_end_of_the_buffer() {
        let long = "#".repeat(2 * BUFFER);
        for last_end in ["", "\r\n"] {
            let saved = format!("a\r\n\r\n{long}\r\nlast{last_end}");
            let mut text = Text::open(Box::new(saved.as_bytes()), MemoryLimit::default()).unwrap();
            let mut line = Vec::new();
            for expected in ["a", "", &long, "last"] {
                assert!(text.read_line(&mut line).unwrap());
                assert!(line == expected.as_bytes());
            }
            assert!(!text.read_line(&mut line).unwrap());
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
