//! The reader's quick path: values with one space after each, 64 at a time.

use vector::{Kernel, Lanes};

use crate::row::Row;

const ZEROS: [u8; 8] = *b"0 0 0 0 ";
/// The text of 64 values.
type Block = [[u8; 8]; 16];

/// Sets the cells of `row` from `x` on, and gives how many values it took. Reading stops before a
/// block that holds anything irregular.
pub struct Regular<'a> {
    /// Two bytes for each value.
    pub text: &'a [u8],
    pub row: &'a mut Row,
    pub x: usize,
}

impl Kernel for Regular<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Lanes>(self) -> usize {
        let (blocks, _) = self.text.as_chunks().0.as_chunks();
        let mut taken = 0;
        for block in blocks {
            let Some(bits) = values::<V>(block) else { return taken };
            self.row.set_bits(self.x + taken, bits);
            taken += 64;
        }
        let rest = &self.text[2 * taken..];
        let mut padded = [ZEROS; 16];
        padded.as_flattened_mut()[..rest.len()].copy_from_slice(rest);
        let Some(bits) = values::<V>(&padded) else { return taken };
        self.row.set_bits(self.x + taken, bits);
        self.text.len() / 2
    }
}

/// The values in `block`, if every one is a 0 or a 1 and a space.
#[inline(always)]
fn values<V: Lanes>(block: &Block) -> Option<u64> {
    let mut seen = V::splat(0);
    let mut bits = 0;
    let mut words = [0; 16];
    for index in 0..words.len() {
        words[index] = u64::from_le_bytes(block[index]);
    }
    for index in 0..words.len() / V::LEN {
        let values = V::load(&words[index * V::LEN..]) ^ V::splat(u64::from_le_bytes(ZEROS));
        seen = seen | values;
        bits |= u64::from(values.low_bits_of_u16s()) << (4 * V::LEN * index);
    }
    let irregular = seen & !V::splat(0x0001_0001_0001_0001);
    if irregular.is_zero() { Some(bits) } else { None }
}
