//! One axis: its range, its ticks and their labels.

use thetalab_results::{Axis, Scale, Unit};

use crate::scene::font;
use crate::text::Text;
use crate::units::{human, scientific};

/// The share of the data's extent that is left free at each end.
const PADDING: f64 = 0.04;

/// Larger magnitudes would overflow once padded.
const LARGEST: f64 = 1e200;

/// Counts up to this are written in full, and larger ones as powers.
const LARGEST_IN_FULL: f64 = 999_999.0;
/// The same for powers of two, which few readers know by sight any further.
const LARGEST_BINARY_IN_FULL: f64 = 65_536.0;

/// Where a value lies along an axis, in units of its own. None if the axis has no such place.
pub(super) fn place(scale: Scale, value: f64) -> Option<f64> {
    match scale {
        Scale::Linear => (value.abs() < LARGEST).then_some(value),
        Scale::Log => (LARGEST.recip()..LARGEST).contains(&value).then(|| value.log10()),
    }
}

/// The size of a tick's label.
pub(super) const TICK_TEXT: i32 = 24;

/// The least space between two labels. It allows for an SVG that is shown in a wider font.
const GAP: f64 = 18.0;

/// More ticks than one in so many units are clutter, even if their labels fit.
const ROOM_ACROSS: i32 = 72;
const ROOM_UP: i32 = 44;
const MOST_TICKS: i32 = 10;

/// An axis over [places](place). It never clamps, its ends are finite and apart, and its labels never touch.
#[derive(Clone, Debug)]
pub(super) struct Ruler {
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<Tick>,
    /// In units. It is less than was offered if the last label needs the rest.
    pub length: i32,
}

#[derive(Clone, Debug)]
pub(super) struct Tick {
    pub place: f64,
    pub label: Text,
}

/// What an axis may take up, and how it is ticked.
struct Layout {
    length: i32,
    /// The units that are free beyond its end.
    margin: i32,
    room_a_tick: i32,
    /// The units that a label takes along the axis.
    extent: fn(&Text) -> i32,
    /// The fewest decades that it spans if it is logarithmic.
    fewest_decades: f64,
    /// Whether ticks are at powers of two.
    binary: bool,
}

impl Ruler {
    /// An axis of sizes, whose ticks are powers of two if the sizes are.
    pub fn across(axis: &Axis, values: &[f64], length: i32, margin: i32) -> Self {
        let doubling =
            axis.unit == Unit::Count && axis.scale == Scale::Log && are_doublings(values);
        let layout = Layout {
            length,
            margin,
            room_a_tick: ROOM_ACROSS,
            extent: |label| font::width(label, TICK_TEXT),
            // Any fewer, and neighbouring labels would be the same to three digits.
            fewest_decades: 0.04,
            binary: doubling || axis.unit == Unit::Bytes,
        };
        Self::new(axis, values, &layout)
    }

    pub fn up(axis: &Axis, values: &[f64], length: i32) -> Self {
        let layout = Layout {
            length,
            margin: TICK_TEXT,
            room_a_tick: ROOM_UP,
            extent: |_| TICK_TEXT,
            // A factor of two, so that a level curve does not show its noise as a landscape.
            fewest_decades: 0.3,
            binary: axis.unit == Unit::Bytes,
        };
        Self::new(axis, values, &layout)
    }

    /// An axis that holds all of `values`, with the roundest ticks whose labels fit.
    fn new(axis: &Axis, values: &[f64], layout: &Layout) -> Self {
        let places = values.iter().filter_map(|&value| place(axis.scale, value));
        let extent = places.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = extent.unwrap_or((0.0, 1.0));
        let shortest = match axis.scale {
            Scale::Log => layout.fewest_decades,
            Scale::Linear if high == 0.0 && low == 0.0 => 1.0,
            Scale::Linear => (0.1 * high.abs().max(low.abs())).max(LARGEST.recip()),
        };
        let reach = (high - low).max(shortest) * (0.5 + PADDING);
        let (low, high) = (low.midpoint(high) - reach, low.midpoint(high) + reach);
        let bare = Self { low, high, ticks: Vec::new(), length: layout.length };

        let most = (layout.length / layout.room_a_tick).clamp(3, MOST_TICKS) as usize;
        let whole = values.iter().all(|value| value.fract() == 0.0) && axis.unit == Unit::Count;
        let even = |low, high| {
            (1..=most).rev().map(move |count| even_ticks(low, high, count, layout.binary, whole))
        };
        let mut choices = Vec::new();
        match axis.scale {
            Scale::Linear => choices.extend(even(low, high)),
            Scale::Log => {
                choices.extend(log_ticks(low, high, layout.binary));
                // Less than a decade is nearly linear, and may hold no round power.
                if high - low < 1.0 {
                    choices.extend(even(10f64.powf(low), 10f64.powf(high)));
                }
            }
        }
        // Three ticks show the scale. Powers are shorter than numbers in full, but harder to read.
        let fitting = |fewest: usize, as_powers: bool| {
            let mut choices = choices.iter().filter(|ticks| (fewest..=most).contains(&ticks.len()));
            choices.find_map(|ticks| {
                bare.with(labelled(axis, ticks, layout.binary, as_powers), layout)
            })
        };
        let best = [3, 2, 1]
            .into_iter()
            .find_map(|fewest| fitting(fewest, false).or_else(|| fitting(fewest, true)));
        best.unwrap_or(bare)
    }

    /// The axis with these ticks, if their labels differ and keep their distance.
    fn with(&self, ticks: Vec<Tick>, layout: &Layout) -> Option<Self> {
        let share = |tick: &Tick| (tick.place - self.low) / (self.high - self.low);
        let half = |tick: &Tick| f64::from((layout.extent)(&tick.label)) / 2.0;
        let last = ticks.last()?;
        let longest = (f64::from(layout.length + layout.margin) - half(last)) / share(last);
        let length = longest.min(f64::from(layout.length)).floor();
        let are_apart = |one: &Tick, next: &Tick| {
            one.label != next.label
                && (share(next) - share(one)) * length >= half(one) + GAP + half(next)
        };
        let fits = ticks.windows(2).all(|pair| are_apart(&pair[0], &pair[1]));
        fits.then_some(Self { ticks, length: length as i32, ..*self })
    }
}

/// Counts are written as powers if that is asked for, or if any of them is too long in full.
fn labelled(axis: &Axis, values: &[f64], binary: bool, as_powers: bool) -> Vec<Tick> {
    let largest = if binary { LARGEST_BINARY_IN_FULL } else { LARGEST_IN_FULL };
    let is_long = |value: &f64| *value != 0.0 && !(1e-3..=largest).contains(&value.abs());
    let powers = axis.unit == Unit::Count && (as_powers || values.iter().any(is_long));
    let label = |value: f64| match value.log2() {
        _ if !powers || value == 0.0 => human(value, axis.unit),
        exponent if binary && exponent.fract() == 0.0 => format!("2^{exponent}"),
        _ => scientific(value),
    };
    let tick = |&value: &f64| {
        Some(Tick { place: place(axis.scale, value)?, label: Text::math(label(value)) })
    };
    values.iter().filter_map(tick).collect()
}

/// Whether the values come from a ladder of powers of two, perhaps with rungs between them.
fn are_doublings(values: &[f64]) -> bool {
    let exact = values.iter().filter(|value| **value > 4.0 && value.log2().fract() == 0.0).count();
    exact >= 2 && 3 * exact >= values.iter().filter(|value| **value > 4.0).count()
}

/// Lists of round values from `10^low` to `10^high`, the best first: each power, the powers with
/// values between them, and then ever fewer of the powers.
fn log_ticks(low: f64, high: f64, binary: bool) -> Vec<Vec<f64>> {
    let base: f64 = if binary { 2.0 } else { 10.0 };
    let (first, last) = ((low / base.log10()).floor() as i32, (high / base.log10()).ceil() as i32);
    let ticks = |start: i32, stride: i32, multiples: &[f64]| -> Vec<f64> {
        let powers = (start..=last).step_by(stride as usize).map(|power| base.powi(power));
        let all = powers.flat_map(|power| multiples.iter().map(move |multiple| multiple * power));
        all.filter(|tick| (low..=high).contains(&tick.log10())).collect()
    };
    let mut choices = vec![ticks(first, 1, &[1.0])];
    if !binary {
        choices.extend([ticks(first, 1, &[1.0, 2.0, 5.0]), ticks(first, 1, &[1.0, 3.0])]);
    }
    for stride in 2..=last - first {
        // Exponents that are multiples of the stride are rounder, but may leave room for one less.
        let starts = [first - first.rem_euclid(stride), first + 1];
        choices.extend(starts.map(|start| ticks(start, stride, &[1.0])));
    }
    choices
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
        labels_within(700, axis, values)
    }

    fn labels_within(length: i32, axis: &Axis, values: &[f64]) -> Vec<String> {
        let ticks = Ruler::across(axis, values, length, 30).ticks;
        ticks.iter().map(|tick| tick.label.write(str::to_owned, "^", "")).collect()
    }

    #[test]
    fn a_short_axis_keeps_three_ticks_by_writing_powers() {
        let (axis, values) = (Axis::log("", Unit::Count), [1e3, 1e5]);
        assert_eq!(labels_within(400, &axis, &values), ["1,000", "10,000", "100,000"]);
        assert_eq!(labels_within(170, &axis, &values), ["10^3", "10^4", "10^5"]);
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
        let labels = labels_within(500, &Axis::log("", Unit::Count), &[300.0, 700.0]);
        assert_eq!(labels, ["300", "400", "500", "600", "700"]);
    }

    proptest! {
        #[test]
        fn any_values_give_a_sound_axis(values in prop::collection::vec(prop::num::f64::ANY, 0..4)) {
            for axis in [Axis::log("", Unit::Count), Axis::linear("", Unit::Bytes)] {
                let Ruler { low, high, ticks, .. } = Ruler::across(&axis, &values, 700, 30);
                prop_assert!(low < high && (high - low).is_finite());
                prop_assert!((1..=MOST_TICKS as usize).contains(&ticks.len()));
                let mut places = values.iter().filter_map(|&value| place(axis.scale, value));
                prop_assert!(places.all(|at| low < at && at < high));
            }
        }
    }
}
