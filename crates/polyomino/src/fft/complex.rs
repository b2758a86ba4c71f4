//! Complex numbers in lanes. Real and imaginary parts have a vector each, so nothing is shuffled.

use std::ops::{Add, Sub};

use rayon::prelude::*;
use thetalab_meter::internal::prefer_huge_pages;

use super::lanes::Lanes;

/// From a buffer of this size on, the threads share its page faults.
const LEAST_PARALLEL_BYTES: usize = 8 << 20;

#[derive(Clone, Copy)]
pub(super) struct Complex<L: Lanes> {
    pub re: L::Real,
    pub im: L::Real,
}

impl<L: Lanes> Complex<L> {
    #[inline(always)]
    pub(crate) fn splat(lanes: L, [re, im]: [f64; 2]) -> Self {
        Self { re: lanes.splat(re), im: lanes.splat(im) }
    }

    #[inline(always)]
    pub(crate) fn zero(lanes: L) -> Self {
        Self::splat(lanes, [0.0; 2])
    }

    pub(crate) fn zeros(lanes: L, length: usize) -> Vec<Self> {
        let mut values = Vec::with_capacity(length);
        prefer_huge_pages(values.spare_capacity_mut());
        if length * size_of::<Self>() < LEAST_PARALLEL_BYTES {
            values.resize(length, Self::zero(lanes));
        } else {
            values.par_extend(rayon::iter::repeat_n(Self::zero(lanes), length));
        }
        values
    }

    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        Self {
            re: L::mul_add(self.re, other.re, -(self.im * other.im)),
            im: L::mul_add(self.re, other.im, self.im * other.re),
        }
    }

    #[inline(always)]
    pub(crate) fn times_conjugate(self, other: Self) -> Self {
        Self {
            re: L::mul_add(self.re, other.re, self.im * other.im),
            im: L::mul_add(self.im, other.re, -(self.re * other.im)),
        }
    }

    #[inline(always)]
    pub(crate) fn scaled(self, factor: L::Real) -> Self {
        Self { re: self.re * factor, im: self.im * factor }
    }

    #[inline(always)]
    pub(crate) fn plus_scaled(self, other: Self, factor: L::Real) -> Self {
        Self {
            re: L::mul_add(other.re, factor, self.re),
            im: L::mul_add(other.im, factor, self.im),
        }
    }

    /// `self + other` and `self - other`.
    #[inline(always)]
    pub(crate) fn plus_and_minus(self, other: Self) -> [Self; 2] {
        [self + other, self - other]
    }

    /// `self + i * other` and `self - i * other`.
    #[inline(always)]
    pub(crate) fn plus_and_minus_i(self, other: Self) -> [Self; 2] {
        [
            Self { re: self.re - other.im, im: self.im + other.re },
            Self { re: self.re + other.im, im: self.im - other.re },
        ]
    }

    /// Copies a square of lanes, with its rows for columns.
    #[inline(always)]
    pub(crate) fn transpose(from: &[Self], to: &mut [Self]) {
        let (from, to) = (&from[..L::WIDTH], &mut to[..L::WIDTH]);
        for (to, re) in to.iter_mut().zip(L::transposed(|row| from[row].re)) {
            to.re = re;
        }
        for (to, im) in to.iter_mut().zip(L::transposed(|row| from[row].im)) {
            to.im = im;
        }
    }
}

impl<L: Lanes> Add for Complex<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl<L: Lanes> Sub for Complex<L> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }
}
