//! The operators that every kind of point has. Each operator works on one coordinate at a time.

/// Gives a struct of `i64` fields `+`, `-`, `*` and `/` by a number, `+=`, `-=` and `sum`, and
/// private helpers that compute without wrapping.
macro_rules! arithmetic {
    ($point:ident { $($axis:ident),+ }: $count:literal) => {
        impl $point {
            /// The coordinates, in a type that holds any sum or product of two.
            #[inline]
            pub(crate) const fn wide(self) -> [i128; $count] {
                [$(self.$axis as i128),+]
            }

            /// The point with these coordinates. Panics if one is beyond `i64`.
            #[inline]
            #[track_caller]
            pub(crate) const fn exact([$($axis),+]: [i128; $count]) -> Self {
                Self { $($axis: crate::math::exact($axis)),+ }
            }

            /// `self + other`, which panics on overflow in every profile.
            #[inline]
            pub(crate) fn plus(self, other: Self) -> Self {
                Self { $($axis: crate::math::sum(self.$axis, other.$axis)),+ }
            }
        }

        impl std::ops::Add for $point {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis + other.$axis),+ }
            }
        }

        impl std::ops::Sub for $point {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis - other.$axis),+ }
            }
        }

        impl std::ops::Mul<i64> for $point {
            type Output = Self;
            #[inline]
            fn mul(self, factor: i64) -> Self {
                Self { $($axis: self.$axis * factor),+ }
            }
        }

        impl std::ops::Div<i64> for $point {
            type Output = Self;
            #[inline]
            fn div(self, divisor: i64) -> Self {
                Self { $($axis: self.$axis / divisor),+ }
            }
        }

        impl std::ops::Neg for $point {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                self * -1
            }
        }

        impl std::ops::AddAssign for $point {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl std::ops::SubAssign for $point {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        /// Adds up points, or references to them.
        impl<P: AsRef<$point>> std::iter::Sum<P> for $point {
            fn sum<I: Iterator<Item = P>>(points: I) -> Self {
                points.fold(Self::ORIGIN, |sum, point| sum.plus(*point.as_ref()))
            }
        }

        /// Lets a function take points and references to points alike.
        impl AsRef<$point> for $point {
            #[inline]
            fn as_ref(&self) -> &Self {
                self
            }
        }
    };
}

pub(super) use arithmetic;
