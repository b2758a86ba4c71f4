//! The time for each unit of some class of work. It is level where the clock follows that class.

use super::Times;
use crate::class::Class;

/// A process's time tells of its work once it is this many times its start-up.
const CLEAR_OF_START_UP: f64 = 1.5;

/// At each size that tells, in rising order, the least time without start-up over the class.
pub(super) struct UnitTimes(Vec<UnitTime>);

#[derive(Clone, Copy)]
struct UnitTime {
    size: f64,
    /// The logarithm, since an exponential class overflows.
    ln: f64,
}

/// How the time for each unit changes from one size to a larger one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rise {
    pub from: f64,
    pub to: f64,
    pub factor: f64,
}

impl UnitTimes {
    pub(super) fn new(times: &Times, class: Class) -> Self {
        let unit_time = |size: f64, least: f64| {
            let ln = (least - times.start_up).ln() - class.ln_at(size);
            let tells = least >= CLEAR_OF_START_UP * times.start_up && ln.is_finite();
            tells.then_some(UnitTime { size, ln })
        };
        Self(times.points.iter().filter_map(|it| unit_time(it.size, it.least)).collect())
    }

    /// Only the sizes from this one on.
    pub(super) fn starting_at(mut self, size: f64) -> Self {
        self.0.retain(|it| it.size >= size);
        self
    }

    /// The rise from the cheapest size to the largest. No single size can make it: it takes the
    /// lower of the last two.
    pub(super) fn sure_rise(&self) -> Option<Rise> {
        let [earlier @ .., before, last] = &self.0[..] else { return None };
        Self::rise_from(earlier, UnitTime { ln: before.ln.min(last.ln), ..*last })
    }

    /// The most that it can have risen since the first size. It takes the higher of the last two.
    pub(super) fn most_rise(&self) -> Option<Rise> {
        let [earlier @ .., before, last] = &self.0[..] else { return None };
        let from = earlier.first()?.size;
        let rise = Self::rise_from(earlier, UnitTime { ln: before.ln.max(last.ln), ..*last })?;
        Some(Rise { from, ..rise })
    }

    /// The most that it can have risen over the largest sizes that span this factor.
    pub(super) fn over_the_last(&self, span: f64) -> Option<Rise> {
        let largest = self.0.last()?.size;
        let first = self.0.iter().rposition(|it| span * it.size <= largest)?;
        Self(self.0[first..].to_vec()).most_rise()
    }

    fn rise_from(earlier: &[UnitTime], end: UnitTime) -> Option<Rise> {
        let cheapest = earlier.iter().min_by(|a, b| a.ln.total_cmp(&b.ln))?;
        Some(Rise { from: cheapest.size, to: end.size, factor: (end.ln - cheapest.ln).exp() })
    }
}
