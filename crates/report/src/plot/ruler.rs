//! One axis: its range, its ticks and their labels.

use thetalab_results::{Axis, Scale, Unit};

use crate::units::{human, scientific};

/// The share of the data's extent that is left free at each end.
const PADDING: f64 = 0.04;

/// Larger magnitudes would overflow once padded.
const LARGEST: f64 = 1e200;

/// Counts up to this are written in full, and larger ones as powers.
const LARGEST_IN_FULL: f64 = 999_999.0;

/// Where a value lies along an axis, in units of its own. None if the axis has no such place.
pub(super) fn place(scale: Scale, value: f64) -> Option<f64> {
    match scale {
        Scale::Linear => (value.abs() < LARGEST).then_some(value),
        Scale::Log => (LARGEST.recip()..LARGEST).contains(&value).then(|| value.log10()),
    }
}

/// An axis over [places](place). It never clamps, and always has a finite, positive length.
#[derive(Clone, Debug)]
pub(super) struct Ruler {
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Ruler {
    /// An axis of sizes, whose ticks are powers of two if the sizes are.
    pub fn across(axis: &Axis, values: &[f64], most: usize) -> Self {
        let doubling =
            axis.unit == Unit::Count && axis.scale == Scale::Log && are_doublings(values);
        Self::new(axis, values, most, doubling || axis.unit == Unit::Bytes)
    }

    pub fn up(axis: &Axis, values: &[f64], most: usize) -> Self {
        Self::new(axis, values, most, axis.unit == Unit::Bytes)
    }

    /// An axis that holds all of `values`, with at most about `most` ticks.
    fn new(axis: &Axis, values: &[f64], most: usize, binary: bool) -> Self {
        let places = values.iter().filter_map(|&value| place(axis.scale, value));
        let extent = places.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = extent.unwrap_or((0.0, 1.0));
        // Any shorter, and neighbouring labels would be the same to three digits.
        let shortest = match axis.scale {
            Scale::Log => 0.3,
            Scale::Linear if high == 0.0 && low == 0.0 => 1.0,
            Scale::Linear => (0.1 * high.abs().max(low.abs())).max(LARGEST.recip()),
        };
        let reach = (high - low).max(shortest) * (0.5 + PADDING);
        let (low, high) = (low.midpoint(high) - reach, low.midpoint(high) + reach);

        let whole = values.iter().all(|value| value.fract() == 0.0) && axis.unit == Unit::Count;
        let even = |low, high| even_ticks(low, high, most, binary, whole);
        let ticks = match axis.scale {
            Scale::Linear => even(low, high),
            Scale::Log => log_ticks(low, high, most, binary)
                .unwrap_or_else(|| even(10f64.powf(low), 10f64.powf(high))),
        };
        let powers = axis.unit == Unit::Count
            && ticks
                .iter()
                .any(|tick| *tick != 0.0 && !(1e-3..=LARGEST_IN_FULL).contains(&tick.abs()));
        let label = |value: f64| match value.log2() {
            _ if !powers || value == 0.0 => human(value, axis.unit),
            exponent if binary && exponent.fract() == 0.0 => format!("2^{exponent}"),
            _ => scientific(value),
        };
        let ticks =
            ticks.into_iter().filter_map(|tick| Some((place(axis.scale, tick)?, label(tick))));
        Self { low, high, ticks: ticks.collect() }
    }
}

/// Whether the values come from a ladder of powers of two, perhaps with rungs between them.
fn are_doublings(values: &[f64]) -> bool {
    let exact = values.iter().filter(|value| **value > 4.0 && value.log2().fract() == 0.0).count();
    exact >= 2 && 3 * exact >= values.iter().filter(|value| **value > 4.0).count()
}

/// Round values from `10^low` to `10^high`, unless the range is too narrow to hold three.
fn log_ticks(low: f64, high: f64, most: usize, binary: bool) -> Option<Vec<f64>> {
    let base: f64 = if binary { 2.0 } else { 10.0 };
    let (first, last) = ((low / base.log10()).floor() as i32, (high / base.log10()).ceil() as i32);
    let ticks = |stride: i32, multiples: &[f64]| -> Vec<f64> {
        let powers =
            (first..=last).filter(|power| power % stride == 0).map(|power| base.powi(power));
        let all = powers.flat_map(|power| multiples.iter().map(move |multiple| multiple * power));
        all.filter(|tick| (low..=high).contains(&tick.log10())).collect()
    };
    let fine = (!binary && ticks(1, &[1.0]).len() < 3).then(|| ticks(1, &[1.0, 2.0, 5.0]));
    let mut choices = fine.into_iter().chain((1..).map(|stride| ticks(stride, &[1.0])));
    let narrow = high - low < 1.0;
    choices.find(|ticks| ticks.len() <= most).filter(|ticks| ticks.len() >= 3 || !narrow)
}

/// Multiples of a round step.
fn even_ticks(low: f64, high: f64, most: usize, binary: bool, whole: bool) -> Vec<f64> {
    let least = ((high - low) / most as f64).max(if whole { 1.0 } else { 0.0 });
    let decade = 10f64.powf(least.log10().floor());
    let decimal =
        [1.0, 2.0, 5.0].map(|digit| digit * decade).into_iter().find(|&step| step >= least);
    let step = if binary { least.log2().ceil().exp2() } else { decimal.unwrap_or(10.0 * decade) };
    ((low / step).ceil() as i64..=(high / step).floor() as i64).map(|k| k as f64 * step).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn labels(axis: &Axis, values: &[f64]) -> Vec<String> {
        Ruler::across(axis, values, 7).ticks.into_iter().map(|tick| tick.1).collect()
    }

    #[test]
    fn ticks_are_round_in_their_own_unit() {
        let log = |unit| Axis::log("", unit);
        assert_eq!(labels(&log(Unit::Seconds), &[1e-6, 1e-3]), ["1 µs", "10 µs", "100 µs", "1 ms"]);
        assert_eq!(labels(&log(Unit::Bytes), &[1024.0, 4096.0]), ["1 KiB", "2 KiB", "4 KiB"]);
        assert_eq!(labels(&log(Unit::Count), &[8.0, 16.0, 32.0]), ["8", "16", "32"]);
        assert_eq!(labels(&log(Unit::Count), &[1e5, 1e8]), ["10^5", "10^6", "10^7", "10^8"]);
        assert_eq!(labels(&Axis::linear("", Unit::Count), &[1.0, 3.0]), ["1", "2", "3"]);
    }

    #[test]
    fn a_log_axis_with_no_power_of_ten_has_ticks() {
        assert_eq!(
            labels(&Axis::log("", Unit::Count), &[300.0, 700.0]),
            ["300", "400", "500", "600", "700"]
        );
    }

    proptest! {
        #[test]
        fn any_values_give_a_sound_axis(values in prop::collection::vec(prop::num::f64::ANY, 0..4)) {
            for axis in [Axis::log("", Unit::Count), Axis::linear("", Unit::Bytes)] {
                let Ruler { low, high, ticks } = Ruler::across(&axis, &values, 7);
                prop_assert!(low < high && (high - low).is_finite());
                prop_assert!((1..=8).contains(&ticks.len()));
                let mut places = values.iter().filter_map(|&value| place(axis.scale, value));
                prop_assert!(places.all(|at| low < at && at < high));
            }
        }
    }
}
