//! One-dimensional transforms, one in each lane.
//!
//! The values are a polynomial modulo `xⁿ - w`, with `w` on the unit circle. That modulus has `r`
//! factors `x^(n/r) - v`, one for each `r`-th root `v` of `w`. A pass takes the remainder by each,
//! until the remainders are the polynomial's values at the `n`-th roots of `w`. They come out
//! shuffled, which does not matter to a pointwise product, and the inverse undoes each pass.
//!
//! rustfft spreads one transform over the lanes and puts its result in order, which is measurably
//! slower here: with it, `fft` takes about 1.4 times as long on AVX2.

use std::array;
use std::f64::consts::TAU;

use super::complex::Complex;
use super::lanes::Lanes;

/// So much stays in the first-level cache for all its remaining passes.
const CACHED_BYTES: usize = 16 << 10;

/// A transform of one length, both ways. Neither way scales its result.
pub(super) struct Transform {
    passes: Vec<Pass>,
}

/// Splits every block into `radix` parts of length `part`.
struct Pass {
    radix: usize,
    part: usize,
    /// For each block, the powers from 1 to `radix - 1` of its first `v`.
    twiddles: Vec<[f64; 2]>,
}

impl Transform {
    /// Modulo `xⁿ - 1`. The length must have no prime factor above 5.
    pub(crate) fn cyclic(length: usize) -> Self {
        Self::new(length, 0)
    }

    /// Modulo `xⁿ - i`, which is how `2n` real numbers behave modulo `x²ⁿ + 1`, if the later half
    /// of them are the imaginary parts.
    pub(crate) fn right_angle(length: usize) -> Self {
        Self::new(length, 1)
    }

    fn new(length: usize, quarter_turns: usize) -> Self {
        // Angles are whole numbers of steps, so that none is rounded before its sine is taken.
        let turn = 4 * length;
        let mut angles = vec![quarter_turns * length];
        let (mut passes, mut part) = (Vec::new(), length);
        // The cheapest radix comes last, where a block is too short to spread the cost of its twiddles.
        let fits = |radix, part: usize| match radix {
            2 => part.trailing_zeros() % 2 == 1,
            _ => part.is_multiple_of(radix),
        };
        while let Some(radix) = [2, 5, 3, 4].into_iter().find(|&radix| fits(radix, part)) {
            part /= radix;
            let powers = |&angle: &usize| (1..radix).map(move |power| power * angle / radix);
            let twiddles = angles.iter().flat_map(powers).map(|it| unit(it, turn)).collect();
            passes.push(Pass { radix, part, twiddles });
            let roots = |&angle: &usize| (0..radix).map(move |k| (angle + k * turn) / radix);
            angles = angles.iter().flat_map(roots).collect();
        }
        assert_eq!(part, 1, "no transform has length {length}");
        Self { passes }
    }

    pub(crate) fn forward<L: Lanes>(&self, lanes: L, values: &mut [Complex<L>]) {
        run::<L, true>(lanes, &self.passes, 0, values);
    }

    /// Undoes [`Transform::forward`], but for a factor of the length.
    pub(crate) fn inverse<L: Lanes>(&self, lanes: L, values: &mut [Complex<L>]) {
        run::<L, false>(lanes, &self.passes, 0, values);
    }
}

/// The point so many steps round the unit circle.
#[inline(always)]
fn unit(steps: usize, turn: usize) -> [f64; 2] {
    let (sine, cosine) = (TAU * (steps as f64 / turn as f64)).sin_cos();
    [cosine, sine]
}

/// Runs `passes` over the values from place `start` on, finishing one block before the next
/// wherever all of them would not fit the cache.
fn run<L: Lanes, const FORWARD: bool>(
    lanes: L,
    passes: &[Pass],
    start: usize,
    values: &mut [Complex<L>],
) {
    let Some((pass, later)) = passes.split_first() else { return };
    if FORWARD {
        pass.run::<L, FORWARD>(lanes, start, values);
    }
    let piece = if size_of_val(values) > CACHED_BYTES { pass.part } else { values.len() };
    for (start, values) in (start..).step_by(piece).zip(values.chunks_exact_mut(piece)) {
        run::<L, FORWARD>(lanes, later, start, values);
    }
    if !FORWARD {
        pass.run::<L, FORWARD>(lanes, start, values);
    }
}

impl Pass {
    fn run<L: Lanes, const FORWARD: bool>(
        &self,
        lanes: L,
        start: usize,
        values: &mut [Complex<L>],
    ) {
        let twiddles = &self.twiddles[start / (self.radix * self.part) * (self.radix - 1)..];
        lanes.enabled(
            #[inline(always)]
            || match (self.radix, self.part) {
                // The last pass is all loop overhead, unless its part is a constant.
                (4, 1) => butterflies::<L, FORWARD, 4>(lanes, twiddles, 1, values),
                (2, part) => butterflies::<L, FORWARD, 2>(lanes, twiddles, part, values),
                (3, part) => butterflies::<L, FORWARD, 3>(lanes, twiddles, part, values),
                (4, part) => butterflies::<L, FORWARD, 4>(lanes, twiddles, part, values),
                (_, part) => butterflies::<L, FORWARD, 5>(lanes, twiddles, part, values),
            },
        );
    }
}

#[inline(always)]
fn butterflies<L: Lanes, const FORWARD: bool, const RADIX: usize>(
    lanes: L,
    twiddles: &[[f64; 2]],
    part: usize,
    values: &mut [Complex<L>],
) {
    for (block, twiddles) in
        values.chunks_exact_mut(RADIX * part).zip(twiddles.chunks_exact(RADIX - 1))
    {
        let mut powers = [Complex::zero(lanes); RADIX];
        for k in 1..RADIX {
            powers[k] = Complex::splat(lanes, twiddles[k - 1]);
        }
        let mut parts = block.chunks_exact_mut(part);
        let parts: [_; RADIX] = array::from_fn(|_| parts.next().expect("a block has RADIX parts"));
        #[allow(clippy::needless_range_loop, reason = "a butterfly takes this place of every part")]
        for place in 0..part {
            let mut inputs = [parts[0][place]; RADIX];
            for k in 1..RADIX {
                inputs[k] = match FORWARD {
                    true => parts[k][place].times(powers[k]),
                    // The inverse DFT is the forward one with its inputs in the opposite order.
                    false => parts[RADIX - k][place],
                };
            }
            let outputs = dft(lanes, inputs);
            parts[0][place] = outputs[0];
            for k in 1..RADIX {
                parts[k][place] =
                    if FORWARD { outputs[k] } else { outputs[k].times_conjugate(powers[k]) };
            }
        }
    }
}

/// The polynomial with these coefficients, at each `RADIX`-th root of 1.
#[inline(always)]
fn dft<L: Lanes, const RADIX: usize>(
    lanes: L,
    mut values: [Complex<L>; RADIX],
) -> [Complex<L>; RADIX] {
    match values[..] {
        [a, b] => values.copy_from_slice(&a.plus_and_minus(b)),
        [a, b, c] => values.copy_from_slice(&dft3(lanes, [a, b, c])),
        [a, b, c, d] => values.copy_from_slice(&dft4([a, b, c, d])),
        [a, b, c, d, e] => values.copy_from_slice(&dft5(lanes, [a, b, c, d, e])),
        _ => unreachable!("a radix is 2, 3, 4 or 5"),
    }
    values
}

#[inline(always)]
fn dft3<L: Lanes>(lanes: L, [a, b, c]: [Complex<L>; 3]) -> [Complex<L>; 3] {
    let [cosine, sine] = unit(1, 3);
    let [sum, difference] = b.plus_and_minus(c);
    let even = a.plus_scaled(sum, lanes.splat(cosine));
    let [first, second] = even.plus_and_minus_i(difference.scaled(lanes.splat(sine)));
    [a + sum, first, second]
}

#[inline(always)]
fn dft4<L: Lanes>([a, b, c, d]: [Complex<L>; 4]) -> [Complex<L>; 4] {
    let ([even_sum, even_difference], [odd_sum, odd_difference]) =
        (a.plus_and_minus(c), b.plus_and_minus(d));
    let [zeroth, second] = even_sum.plus_and_minus(odd_sum);
    let [first, third] = even_difference.plus_and_minus_i(odd_difference);
    [zeroth, first, second, third]
}

#[inline(always)]
fn dft5<L: Lanes>(lanes: L, [a, b, c, d, e]: [Complex<L>; 5]) -> [Complex<L>; 5] {
    let [near, far] = [Complex::splat(lanes, unit(1, 5)), Complex::splat(lanes, unit(2, 5))];
    let ([outer_sum, outer_difference], [inner_sum, inner_difference]) =
        (b.plus_and_minus(e), c.plus_and_minus(d));
    let even = a.plus_scaled(outer_sum, near.re).plus_scaled(inner_sum, far.re);
    let odd = outer_difference.scaled(near.im).plus_scaled(inner_difference, far.im);
    let [first, fourth] = even.plus_and_minus_i(odd);
    let even = a.plus_scaled(outer_sum, far.re).plus_scaled(inner_sum, near.re);
    let odd = outer_difference.scaled(far.im).plus_scaled(inner_difference, -near.im);
    let [second, third] = even.plus_and_minus_i(odd);
    [a + outer_sum + inner_sum, first, second, third, fourth]
}

#[cfg(test)]
mod tests {
    use super::super::lanes::Counting;
    use super::*;

    #[test]
    fn a_product_of_spectra_is_the_product_of_the_polynomials() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in [1, 2, 3, 4, 5, 8, 30, 64, 90, 108, 2048, 2880] {
            for (transform, wrap) in [
                (Transform::cyclic(length), [1.0, 0.0]),
                (Transform::right_angle(length), [0.0, 1.0]),
            ] {
                let number = |parts| Complex::splat(Counting, parts);
                let given: Vec<_> = (0..length).map(|_| number([rng.f64(), rng.f64()])).collect();
                let shift = rng.usize(..length);
                let (mut values, mut power) = (given.clone(), Complex::zeros(Counting, length));
                power[shift] = number([1.0 / length as f64, 0.0]);

                transform.forward(Counting, &mut values);
                transform.forward(Counting, &mut power);
                values.iter_mut().zip(power).for_each(|(value, by)| *value = value.times(by));
                transform.inverse(Counting, &mut values);

                for (place, value) in (shift..).zip(given) {
                    let expected = if place < length { value } else { value.times(number(wrap)) };
                    let error = values[place % length] - expected;
                    assert!(error.re.0.hypot(error.im.0) < 1e-13, "length {length}, at {place}");
                }
            }
        }
    }
}
