//! One variant's values of one metric against size, with all that a verdict on them needs.

use std::sync::OnceLock;

use thetalab_growth::internal::{Spent, Stops};
use thetalab_growth::{Class, Line, Survey, TwoSizeSeries, survey};

use crate::findings::exhibit::Point;
use crate::measurements::Measurements;
use crate::metric::{Metric, Quantity};
use crate::verdicts::doubt::{Crash, Doubt};
use crate::verdicts::stops::stops;

/// One variant's values of one metric against size, fitted once for verdicts, tables and plots.
///
/// In an experiment with two sizes, its points and its fit are those along one line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Series {
    /// The experiment's id.
    pub experiment: String,
    /// The variant's name.
    pub variant: String,
    /// What the values are.
    #[doc(hidden)]
    pub quantity: Quantity,
    /// See [`Measurements::points`].
    pub points: Vec<Point>,
    /// See [`Measurements::lower_bounds`].
    pub lower_bounds: Vec<(f64, f64)>,
    /// See [`Measurements::samples`].
    pub samples: Vec<(f64, f64)>,
    /// The samples as they are judged.
    pub fit: thetalab_growth::Series,
    /// The part of each value that does not grow with the size.
    pub start_up: f64,
    /// The values at every pair of sizes, if there are two.
    #[doc(hidden)]
    pub two_sizes: Option<TwoSizeSeries>,
    /// The line among those pairs that the other fields are of.
    #[doc(hidden)]
    pub line: Option<Line>,
    /// The samples at every pair of sizes, with those of different seeds still apart.
    pub(crate) repeats: Option<TwoSizeSeries>,
    /// The letter that growth is written in, if it is not the claim's own.
    pub(crate) letter: Option<char>,
    /// What keeps the series from deciding any claim.
    pub(crate) doubt: Option<Doubt>,
    /// The runs that were stopped at a cap.
    pub(crate) stops: Stops,
    /// The failure that ended a search above the finished sizes.
    pub(crate) crash: Option<Crash>,
    /// Where the variant's time went.
    pub(crate) spent: Spent,
    /// Whether these are optional counts that ended before the sizes that they need.
    pub(crate) is_cut_short: bool,
    survey: OnceLock<Survey>,
}

impl Series {
    /// `shared` is the line for all variants of an experiment in two sizes.
    pub(crate) fn new(all: &Measurements, metric: &Metric, shared: Option<&Line>) -> Self {
        let experiment = all.experiment;
        let (quantity, letters) = (experiment.quantity(metric), experiment.letters());
        let grid = |samples| Some(TwoSizeSeries::new(quantity.kind, letters?, samples));
        let line = letters.filter(|_| all.disqualified_by().is_none()).and_then(|letters| {
            let own = all.pairs(metric);
            let has_own_points = |line: &&Line| line.points().iter().any(|it| own.contains(it));
            shared.filter(has_own_points).cloned().or_else(|| Line::principal(&own, letters))
        });
        let along = line.as_ref().map_or_else(|| all.clone(), |line| all.along(line));
        let fit = along.series(metric);
        Self {
            experiment: experiment.id.clone(),
            variant: all.variant.name.clone(),
            points: along.points(metric),
            lower_bounds: along.lower_bounds(metric),
            samples: along.samples(metric),
            start_up: fit.start_up(),
            fit,
            two_sizes: match letters.and_then(|letters| Some((letters, all.parts(metric)?))) {
                Some((letters, parts)) => {
                    Some(TwoSizeSeries::of_parts(quantity.kind, letters, parts))
                }
                None => grid(all.averaged(metric)),
            },
            repeats: grid(all.each(metric)),
            line,
            letter: experiment.letter,
            doubt: Doubt::about(all, metric),
            stops: stops(all, metric),
            crash: Crash::of(all),
            spent: along.spent(),
            is_cut_short: all.is_cut_short(metric),
            survey: OnceLock::new(),
            quantity,
        }
    }

    /// The class that the values grow as, if they grow and rule out every other class. A logarithm
    /// is never certain in memory, which allocators and pages bend by as much.
    #[doc(hidden)]
    pub fn certain_growth(&self) -> Option<Class> {
        match self.survey().not_ruled_out[..] {
            [only] if only.grows() && !only.has_logarithm() => Some(only),
            _ => None,
        }
    }

    /// The classes that the values allow, whatever was claimed.
    pub fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| survey(&self.fit))
    }
}
