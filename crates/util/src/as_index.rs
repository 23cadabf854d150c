//! Lets small numbers index a list, in code that knows no more of its keys than `Hash` and `Eq`.
//!
//! An integer or a `char` hashes itself by handing its bytes to the hasher, once. So a hasher that
//! only listens learns the number, and the compiler leaves nothing of the detour.

use std::hash::{Hash, Hasher};

/// The number that `key` hashes as, if that is just one integer. A negative number wraps around.
/// Equal keys give the same result. So may different keys, and a list must therefore keep each key
/// to compare it.
#[inline(always)]
pub(crate) fn as_index(key: &impl Hash) -> Option<usize> {
    let mut listener = Listener { writes: 0, number: None };
    key.hash(&mut listener);
    if listener.writes != 1 {
        return None;
    }
    Some(listener.number? as usize)
}

struct Listener {
    writes: usize,
    number: Option<i64>,
}

impl Hasher for Listener {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.writes = self.writes.saturating_add(1);
        self.number = match *bytes {
            [a] => Some(a.into()),
            [a, b] => Some(i16::from_ne_bytes([a, b]).into()),
            [a, b, c, d] => Some(i32::from_ne_bytes([a, b, c, d]).into()),
            _ => bytes.try_into().ok().map(i64::from_ne_bytes),
        };
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.number.unwrap_or(0).cast_unsigned()
    }
}
