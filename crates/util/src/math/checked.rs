//! Arithmetic on `i64` that panics on overflow in every profile.

const TOO_LARGE: &str = "the result does not fit in i64";

/// A result that was computed in 128 bits.
#[inline]
#[track_caller]
pub(crate) const fn exact(result: i128) -> i64 {
    assert!(result as i64 as i128 == result, "{}", TOO_LARGE);
    result as i64
}

#[inline]
#[track_caller]
pub(crate) const fn sum(a: i64, b: i64) -> i64 {
    a.checked_add(b).expect(TOO_LARGE)
}

#[inline]
#[track_caller]
pub(crate) const fn difference(a: i64, b: i64) -> i64 {
    a.checked_sub(b).expect(TOO_LARGE)
}

#[inline]
#[track_caller]
pub(crate) const fn product(a: i64, b: i64) -> i64 {
    a.checked_mul(b).expect(TOO_LARGE)
}

/// How far apart two numbers are.
#[inline]
#[track_caller]
pub(crate) const fn gap(a: i64, b: i64) -> i64 {
    exact(a.abs_diff(b) as i128)
}
