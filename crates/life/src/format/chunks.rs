//! The buffer that every writer fills.

use std::fmt;

/// Gathers ASCII into pieces that are worth a system call.
pub struct Chunks<'a> {
    pub bytes: Vec<u8>,
    f: &'a mut dyn fmt::Write,
}

impl<'a> Chunks<'a> {
    /// Two pieces of this size still fit the 64 KiB of a pipe.
    const SIZE: usize = 30 << 10;
    /// No writer adds more between two looks at the size, so the buffer need not grow.
    const MOST_ADDED: usize = 256;

    pub fn new(f: &'a mut dyn fmt::Write) -> Self {
        Self { bytes: Vec::with_capacity(2 * Self::SIZE), f }
    }

    /// Ends a line. A piece that ends with a line passes a line buffer in one go.
    pub fn end_line(&mut self) -> fmt::Result {
        self.bytes.push(b'\n');
        if self.bytes.len() >= Self::SIZE { self.flush() } else { Ok(()) }
    }

    /// Keeps the buffer small within a very long line.
    #[inline]
    pub fn flush_if_full(&mut self) -> fmt::Result {
        if self.bytes.len() >= 2 * Self::SIZE - Self::MOST_ADDED { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> fmt::Result {
        self.f.write_str(str::from_utf8(&self.bytes).map_err(|_| fmt::Error)?)?;
        self.bytes.clear();
        Ok(())
    }
}

impl fmt::Write for Chunks<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.bytes.extend_from_slice(text.as_bytes());
        Ok(())
    }
}
