//! Any processor but those of `x86.rs` and `arm.rs`. Such a processor has only the portable level.

use crate::Kernel;

/// Does nothing, since stable Rust has no portable way to start loading a cache line.
#[inline(always)]
pub fn prefetch<T>(_value: &T) {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detected {}

impl Detected {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {}
    }

    pub(crate) fn lanes(self) -> usize {
        match self {}
    }

    pub(crate) fn run<K: Kernel>(self, _kernel: K) -> K::Output {
        match self {}
    }
}
