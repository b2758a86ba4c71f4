//! A series of measurements, fitted once for every question that is asked of it.

use crate::analysis::Analysis;
use crate::class::Class;
use crate::data::{Data, Flaw, by_size_then_value};
use crate::kind::Kind;
use crate::measured::Growth;
use crate::parts::breakdown::Breakdown;
use crate::parts::table::PartCosts;
use crate::reason;
use crate::rule::constants::{
    CLIFF, MIN_SIZES, MIN_SIZES_TO_FIT, MIN_SPAN, VISIBLE, VISIBLE_IN_A_COUNT,
};
use crate::rule::interval::Family;

/// A start-up that drifts with the machine's load looks like slow growth. So the time of a process
/// shows no work if it rises by less than a cliff, and more slowly than this power of `n`.
const MAX_SLOPE_OF_DRIFT: f64 = 0.5;

/// Costs measured at several sizes.
#[derive(Clone, Debug)]
pub struct Series {
    range: Option<(f64, f64)>,
    /// Nothing, if no curve can be fitted. A series with a flaw may still have one.
    pub(crate) analysis: Option<Analysis>,
    /// Nothing, unless the counts are split into parts and have no flaw.
    pub(crate) breakdown: Option<Breakdown>,
    pub(crate) flaw: Option<Flaw>,
    pub(crate) kind: Kind,
    pub(crate) samples: Vec<(f64, f64)>,
}

impl Series {
    /// Gathers `(size, value)` pairs in any order. Pairs of equal size are repeats.
    ///
    /// Any values are accepted. If they are unfit to judge, every verdict is inconclusive and says
    /// why. Sizes under 2, where logarithms vanish, play no part.
    pub fn new(kind: Kind, measurements: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut pairs = Vec::from_iter(measurements);
        pairs.sort_by(by_size_then_value);
        let sizes = || pairs.iter().map(|&(size, _)| size).filter(|n| n.is_finite());
        let range = sizes().next().zip(sizes().next_back());
        let analysis = Data::new(kind, &pairs).and_then(analyse);
        let flaw = analysis.as_ref().map_or_else(|flaw| Some(*flaw), range_flaw);
        Self { range, flaw, analysis: analysis.ok(), breakdown: None, kind, samples: pairs }
    }

    /// Gathers counts that are split into parts, such as functions, so that each part is judged.
    /// Runs of equal size are averaged.
    #[doc(hidden)]
    pub fn of_parts(kind: Kind, samples: impl IntoIterator<Item = (f64, PartCosts)>) -> Self {
        let samples = Vec::from_iter(samples);
        let totals = Self::new(kind, samples.iter().map(|(size, run)| (*size, run.total)));
        let breakdown = totals.flaw.is_none().then(|| Breakdown::new(kind, &samples)).flatten();
        Self { breakdown, ..totals }
    }

    /// The parts, if they decide. An exact formula for the totals tells more than they do.
    pub(crate) fn deciding_parts(&self, analysis: &Analysis) -> Option<&Breakdown> {
        self.breakdown.as_ref().filter(|_| analysis.leading_term().is_none())
    }

    /// Adds the memory in use, as `(size, bytes)` pairs, so that a time is only refuted by a rise
    /// that no cache explains.
    ///
    /// For a process, give its resident memory with start-up. For a call, give the bytes that its
    /// input and its work take. Values that are not times are judged as before.
    #[doc(hidden)]
    pub fn with_memory(mut self, bytes: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.analysis = self.analysis.map(|analysis| analysis.with_memory(bytes));
        self
    }

    /// The part of every value that does not grow with the size. Zero for plain counts.
    #[doc(hidden)]
    pub fn start_up(&self) -> f64 {
        match &self.analysis {
            Some(analysis) if self.kind != Kind::Counts => {
                analysis.curve(analysis.best_class()).parts.start_up
            }
            _ => 0.0,
        }
    }

    /// The smallest and the largest size.
    #[doc(hidden)]
    pub fn range(&self) -> Option<(f64, f64)> {
        self.range
    }

    /// Why the series can settle no claim at all, if so.
    pub fn flaw(&self) -> Option<String> {
        let flaw = self.flaw?;
        let seen =
            self.analysis.as_ref().map(Analysis::best_class).filter(|it| it.is_exponential());
        Some(reason::of_flaw(flaw, self.range, seen.unwrap_or(Class::N)))
    }

    /// Whether the values show none of the work: they are all zero, or never rise above start-up.
    #[doc(hidden)]
    pub fn shows_no_work(&self) -> bool {
        matches!(self.flaw, Some(Flaw::AllZero | Flaw::OnlyStartUp))
    }
}

/// The exponent `a` for which the leading term grows like `n^a`, if there are three sizes to tell.
pub fn exponent(series: &Series) -> Option<Growth> {
    Some(series.analysis.as_ref()?.exponent())
}

fn analyse(data: Data) -> Result<Analysis, Flaw> {
    if data.points.len() < MIN_SIZES_TO_FIT {
        return Err(Flaw::FewSizes(data.points.len()));
    }
    let visible = if data.kind.is_count() { VISIBLE_IN_A_COUNT } else { VISIBLE };
    if data.kind.has_start_up() && data.rise() < 1.0 + visible {
        return Err(Flaw::OnlyStartUp);
    }
    let analysis = Analysis::new(data).ok_or(Flaw::NoFit)?;
    let Analysis { data, fit, .. } = &analysis;
    let best = &fit.interval_of(Family::Polynomial).best;
    let may_be_drift =
        data.is_timed() && data.rise() < CLIFF && fit.slope(best.class) < MAX_SLOPE_OF_DRIFT;
    if data.kind.has_start_up() && (may_be_drift || !fit.beats(best, &analysis.curve(Class::ONE))) {
        return Err(Flaw::OnlyStartUp);
    }
    Ok(analysis)
}

/// Whether the sizes are too few or too close together for a verdict. A wide range of costs is
/// enough, since an exponential has one within a narrow range of sizes.
fn range_flaw(analysis: &Analysis) -> Option<Flaw> {
    let Analysis { data, fit, .. } = analysis;
    let (first, last) = (data.points[0].n, data.last().n);
    let mut span = (last / first).max(data.rise());
    if data.kind == Kind::ProcessCounts {
        // Counts are exact enough to show the work under a far larger start-up.
        let curve = &fit.interval_of(Family::Polynomial).low;
        let work = |n: f64| curve.at(n) - curve.parts.start_up;
        span = span.max(work(last) / work(first));
    }
    match data.points.len() {
        count @ ..MIN_SIZES => Some(Flaw::FewSizes(count)),
        _ => (span < MIN_SPAN).then_some(Flaw::Narrow),
    }
}
