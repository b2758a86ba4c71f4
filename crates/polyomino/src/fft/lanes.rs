//! Numbers with a lane for each of several transforms, which all take the same steps.

use std::ops::{Add, Mul, Neg, Sub};

use fearless_simd::prelude::*;
use thetalab_meter::Counted;

/// The lanes of the widest vectors.
const MAX_WIDTH: usize = 8;

/// A way to work on [`Lanes::WIDTH`] doubles at once.
pub(super) trait Lanes: Copy + Send + Sync {
    type Real: Copy
        + Send
        + Sync
        + Add<Output = Self::Real>
        + Sub<Output = Self::Real>
        + Mul<Output = Self::Real>
        + Neg<Output = Self::Real>;
    const WIDTH: usize;

    /// Runs `work`, which must be inlined, with this instruction set switched on.
    fn enabled<R>(self, work: impl FnOnce() -> R) -> R;
    fn splat(self, value: f64) -> Self::Real;
    /// Reads the first `WIDTH` values.
    fn load(self, values: &[f64]) -> Self::Real;
    /// Overwrites the first `WIDTH` values.
    fn store(real: Self::Real, values: &mut [f64]);
    /// `a * b + sum`, fused where the machine can.
    fn mul_add(a: Self::Real, b: Self::Real, sum: Self::Real) -> Self::Real;
    /// Swaps the lanes of `a` whose numbers have `BIT` for those of `b` whose numbers lack it.
    fn exchange<const BIT: usize>(pair: [Self::Real; 2]) -> [Self::Real; 2];

    /// The columns of the square whose rows are `row(0)` to `row(WIDTH - 1)`, and then junk.
    #[inline(always)]
    fn transposed(row: impl Fn(usize) -> Self::Real) -> [Self::Real; MAX_WIDTH] {
        let mut square = [row(0); MAX_WIDTH];
        for (index, real) in square.iter_mut().enumerate().take(Self::WIDTH) {
            *real = row(index);
        }
        exchange_all::<Self, 4>(&mut square);
        exchange_all::<Self, 2>(&mut square);
        exchange_all::<Self, 1>(&mut square);
        square
    }
}

/// Swaps one bit of each value's row number with that of its lane number.
#[inline(always)]
fn exchange_all<L: Lanes, const BIT: usize>(square: &mut [L::Real; MAX_WIDTH]) {
    for row in 0..L::WIDTH {
        if row & BIT != 0 {
            [square[row - BIT], square[row]] = L::exchange::<BIT>([square[row - BIT], square[row]]);
        }
    }
}

/// The widest vectors of an instruction set.
#[derive(Clone, Copy)]
pub(super) struct Vectors<S>(pub S);

impl<S: Simd> Lanes for Vectors<S> {
    type Real = S::f64s;
    const WIDTH: usize = S::f64s::LEN;

    #[inline(always)]
    fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }

    #[inline(always)]
    fn splat(self, value: f64) -> S::f64s {
        S::f64s::splat(self.0, value)
    }

    #[inline(always)]
    fn load(self, values: &[f64]) -> S::f64s {
        S::f64s::from_slice(self.0, &values[..Self::WIDTH])
    }

    #[inline(always)]
    fn store(real: S::f64s, values: &mut [f64]) {
        real.store_slice(&mut values[..Self::WIDTH]);
    }

    #[inline(always)]
    fn mul_add(a: S::f64s, b: S::f64s, sum: S::f64s) -> S::f64s {
        a.mul_add(b, sum)
    }

    #[inline(always)]
    fn exchange<const BIT: usize>([a, b]: [S::f64s; 2]) -> [S::f64s; 2] {
        [
            shuffle::<S>(
                a,
                b,
                #[inline(always)]
                |lane| if lane & BIT == 0 { lane } else { Self::WIDTH + lane - BIT },
            ),
            shuffle::<S>(
                a,
                b,
                #[inline(always)]
                |lane| if lane & BIT == 0 { lane + BIT } else { Self::WIDTH + lane },
            ),
        ]
    }
}

/// Gives each lane that `source` of the lanes of `a` and then `b`. Constants fold to one instruction.
#[inline(always)]
fn shuffle<S: Simd>(a: S::f64s, b: S::f64s, source: impl Fn(usize) -> usize) -> S::f64s {
    let bytes = S::u64s::from_fn(
        a.token(),
        #[inline(always)]
        |lane| {
            u64::from_ne_bytes([0, 1, 2, 3, 4, 5, 6, 7])
                + u64::from_ne_bytes([8; 8]) * source(lane) as u64
        },
    );
    a.concat_swizzle_dyn(b, bytes.to_bytes())
}

/// One lane that counts its arithmetic, so that a count is the same on every machine.
#[derive(Clone, Copy)]
pub(super) struct Counting;

impl Lanes for Counting {
    type Real = Counted<f64>;
    const WIDTH: usize = 1;

    fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    fn splat(self, value: f64) -> Counted<f64> {
        Counted(value)
    }

    fn load(self, values: &[f64]) -> Counted<f64> {
        Counted(values[0])
    }

    fn store(real: Counted<f64>, values: &mut [f64]) {
        values[0] = real.0;
    }

    fn mul_add(a: Counted<f64>, b: Counted<f64>, sum: Counted<f64>) -> Counted<f64> {
        a * b + sum
    }

    fn exchange<const BIT: usize>(pair: [Counted<f64>; 2]) -> [Counted<f64>; 2] {
        pair
    }
}
