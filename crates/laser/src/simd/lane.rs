//! The two widths of integer that a band is swept in.

use fearless_simd::prelude::*;

pub(crate) trait Lane: Copy + Default + From<u8> {
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    /// Adds points to values.
    fn add<S: Simd>(values: Self::Vector<S>, points: Self::Vector<S>) -> Self::Vector<S>;
}

/// Holds any score.
impl Lane for i32 {
    type Vector<S: Simd> = S::i32s;

    #[inline(always)]
    fn add<S: Simd>(values: S::i32s, points: S::i32s) -> S::i32s {
        values + points
    }
}

/// Twice as many to a vector. A sum that is too large sticks at the greatest value.
impl Lane for i16 {
    type Vector<S: Simd> = S::i16s;

    #[inline(always)]
    fn add<S: Simd>(values: S::i16s, points: S::i16s) -> S::i16s {
        values.saturating_add(points)
    }
}
