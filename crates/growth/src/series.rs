//! A series of measurements, fitted once for every question that is asked of it.

use crate::analysis::Analysis;
use crate::class::Class;
use crate::data::{Data, Flaw};
use crate::kind::Kind;
use crate::measured::{Growth, Scale};
use crate::reason;
use crate::rule::constants::{CLIFF, MIN_SIZES, VISIBLE, VISIBLE_IN_A_COUNT};

/// Costs measured at several sizes.
#[derive(Clone, Debug)]
pub struct Series {
    range: Option<(f64, f64)>,
    /// Three sizes are enough for this, though not for a verdict.
    pub(crate) analysis: Option<Analysis>,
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
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let sizes = || pairs.iter().map(|pair| pair.0).filter(|n| n.is_finite());
        let range = sizes().next().zip(sizes().next_back());
        let analysis = Data::new(kind, &pairs).and_then(analyse);
        let flaw = analysis.as_ref().map_or_else(|flaw| Some(*flaw), shortfall);
        Self { range, flaw, analysis: analysis.ok(), kind, samples: pairs }
    }

    /// The part of every value that does not grow with the size. Zero for plain counts.
    pub fn start_up(&self) -> f64 {
        let measured = self.analysis.iter().filter(|it| it.data.kind != Kind::Counts);
        measured.map(|found| found.curve(found.best_class()).parts.start_up).next().unwrap_or(0.0)
    }

    /// The smallest and the largest size.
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
    pub fn shows_no_work(&self) -> bool {
        matches!(self.flaw, Some(Flaw::AllZero | Flaw::Buried))
    }
}

/// The exponent `a` for which the leading term grows like `n^a`, if there are three sizes to tell.
pub fn exponent(series: &Series) -> Option<Growth> {
    Some(series.analysis.as_ref()?.growth(false, Some(Scale::Exponent), Class::ONE))
}

fn analyse(data: Data) -> Result<Analysis, Flaw> {
    if data.points.len() < MIN_SIZES - 1 {
        return Err(Flaw::FewSizes(data.points.len()));
    }
    let visible = if data.kind.is_count() { VISIBLE_IN_A_COUNT } else { VISIBLE };
    if data.kind.has_start_up() && data.rise() < 1.0 + visible {
        return Err(Flaw::Buried);
    }
    let analysis = Analysis::new(data).ok_or(Flaw::Wild)?;
    let Analysis { data, fit, .. } = &analysis;
    let best = &fit.interval_of(false)[1];
    // A start-up that drifts with the machine's load looks like slow growth.
    let may_be_drift = data.is_timed() && data.rise() < CLIFF && fit.slope(best.class) < 0.5;
    if data.kind.has_start_up() && (may_be_drift || !fit.beats(best, &analysis.curve(Class::ONE))) {
        return Err(Flaw::Buried);
    }
    Ok(analysis)
}

/// What keeps data that can be fitted from getting a verdict. An exponential has a wide range of
/// costs within a narrow one of sizes.
fn shortfall(analysis: &Analysis) -> Option<Flaw> {
    let Analysis { data, fit, .. } = analysis;
    let (first, last) = (data.points[0].n, data.last().n);
    let mut span = (last / first).max(data.rise());
    if data.kind == Kind::ProcessCounts {
        // Counts are exact enough to show the work under a far larger start-up.
        let curve = &fit.interval_of(false)[0];
        let work = |n: f64| curve.at(n) - curve.parts.start_up;
        span = span.max(work(last) / work(first));
    }
    match data.points.len() {
        count @ ..MIN_SIZES => Some(Flaw::FewSizes(count)),
        _ => (span < MIN_SIZES as f64).then_some(Flaw::Narrow),
    }
}
