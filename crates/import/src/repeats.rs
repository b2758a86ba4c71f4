//! Tells repeats of one program from the measurements of another, where no name does.

use std::collections::BTreeMap;

/// Values within this factor of each other may be repeats.
pub(crate) const REPEAT_SPREAD: f64 = 1.5;
/// Fewer sizes than this cannot show that two runs differ.
const FEWEST_COMPARED: usize = 3;

/// A point as a key. The bits of positive numbers sort as the numbers do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    second_size: u64,
    size: u64,
}

impl Point {
    /// The second size is 0 where there is only one.
    pub(crate) fn new([size, second_size]: [f64; 2]) -> Self {
        Self { second_size: second_size.to_bits(), size: size.to_bits() }
    }
}

/// The least value at each point.
#[derive(Default)]
pub(crate) struct Curve(BTreeMap<Point, f64>);

impl Curve {
    pub(crate) fn add(&mut self, point: Point, value: f64) {
        self.0.entry(point).and_modify(|least| *least = least.min(value)).or_insert(value);
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        other.0.into_iter().for_each(|(point, value)| self.add(point, value));
    }

    pub(crate) fn points(&self) -> usize {
        self.0.len()
    }

    /// Whether most of its values are far from the `earlier` ones, or it draws away from them at
    /// the largest sizes, as it does where start-up hides the difference at first.
    pub(crate) fn differs_from(&self, earlier: &Self) -> bool {
        let ratios =
            Vec::from_iter(self.0.iter().filter_map(|(&at, &value)| earlier.ratio(at, value)));
        if ratios.len() < FEWEST_COMPARED {
            return false;
        }
        let far = ratios.iter().filter(|&&ratio| ratio.max(ratio.recip()) > REPEAT_SPREAD).count();
        let (next_to_last, last) = (ratios[ratios.len() - 2], ratios[ratios.len() - 1]);
        let draws_away =
            |first: f64, then: f64| first > REPEAT_SPREAD && then > REPEAT_SPREAD.powi(2);
        2 * far > ratios.len()
            || draws_away(next_to_last, last)
            || draws_away(next_to_last.recip(), last.recip())
    }

    /// `value` over the nearest value that this curve allows at `point`. Between two of its sizes
    /// it allows anything between their values, and past its ends anything that goes on rising.
    fn ratio(&self, point: Point, value: f64) -> Option<f64> {
        let in_line = |(other, &value): (&Point, &f64)| {
            (other.second_size == point.second_size).then_some(value)
        };
        let below = self.0.range(..=point).next_back().and_then(in_line);
        let above = self.0.range(point..).next().and_then(in_line);
        let rises = self.0.values().next() < self.0.values().next_back();
        let allowed = match (below, above) {
            (Some(below), Some(above)) => value.max(below.min(above)).min(below.max(above)),
            (Some(below), None) if rises => value.max(below),
            (None, Some(above)) if rises => value.min(above),
            _ => return None,
        };
        // A time under the clock's least step shows nothing.
        (value > 0.0 && allowed > 0.0).then(|| value / allowed)
    }
}
